//! LFU in the same 24 bits: 16 for the minute of the last use, 8 for a counter that grows logarithmically.

use std::ops::DerefMut;

use rand::RngExt;

use super::UsageStep;
use crate::keyspace::{Keyspace, Report};
use crate::profile::Version;
use crate::store::{LruField, Subject};
use crate::units::Nanos;

/// `LFU_INIT_VAL`. A new key starts above zero, or it would be the first to go before anyone could read it.
pub const INITIAL_COUNTER: u8 = 5;

/// `updateLFU`: decay first, then a chance to count this use.
#[inline]
pub(super) fn count_use(
    server: &mut (impl DerefMut<Target = Keyspace> + Report<UsageStep>),
    subject: Subject,
    field: LruField,
) -> LruField {
    let minute = minute(server.now);
    let stored = counter(field);
    let counter = decayed(field, minute, server.config.lfu_decay_time, server.version);
    if counter < stored {
        let idle_minutes = idle_minutes(field, minute, server.version);
        server.report(UsageStep::Decayed { subject, idle_minutes, from: stored, to: counter });
    }
    pack(minute, roll(server, subject, counter))
}

/// `LFULogIncr`: the higher a counter is, the less likely it is to rise.
#[inline]
fn roll(server: &mut (impl DerefMut<Target = Keyspace> + Report<UsageStep>), subject: Subject, counter: u8) -> u8 {
    if counter == u8::MAX {
        return counter;
    }
    let odds = odds(counter, server.config.lfu_log_factor);
    let roll: f64 = server.dice.random();
    let won = roll * (odds as f64) < 1.0;
    server.report(UsageStep::Rolled { subject, counter, odds, roll, won });
    counter + u8::from(won)
}

/// Unix minutes, cut to 16 bits: it wraps every 45 days.
pub fn minute(now: Nanos) -> u16 {
    (now.secs() / 60) as u16
}

pub fn pack(minute: u16, counter: u8) -> LruField {
    LruField(u32::from(minute) << 8 | u32::from(counter))
}

pub fn stamp(field: LruField) -> u16 {
    (field.0 >> 8) as u16
}

pub fn counter(field: LruField) -> u8 {
    field.0 as u8
}

/// `LFUTimeElapsed`: minute boundaries passed since the stamp. Across a wrap, Redis counts one short.
pub fn idle_minutes(field: LruField, minute: u16, version: Version) -> u16 {
    let (minutes, has_wrapped) = minute.overflowing_sub(stamp(field));
    minutes - u16::from(has_wrapped && !version.rules().is_valkey())
}

/// `LFUDecrAndReturn`: the counter, less a point for every `decay_time` idle minutes. No timer does this: it is worked
/// out when needed.
#[inline]
pub fn decayed(field: LruField, minute: u16, decay_time: u32, version: Version) -> u8 {
    let lost = u32::from(idle_minutes(field, minute, version)).checked_div(decay_time).unwrap_or(0);
    u32::from(counter(field)).saturating_sub(lost) as u8
}

/// An access raises the counter one time in this many.
pub fn odds(counter: u8, log_factor: u32) -> u64 {
    u64::from(counter.saturating_sub(INITIAL_COUNTER)) * u64::from(log_factor) + 1
}
