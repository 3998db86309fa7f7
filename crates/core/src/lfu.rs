//! LFU in the same 24 bits: 16 for the minute of the last use, 8 for a counter that grows logarithmically.

use crate::Nanos;
use crate::lru::LruField;

/// A new key starts above zero, or it would be the first to go before anyone could read it.
pub const INITIAL_COUNTER: u8 = 5;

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

/// Minute boundaries passed since the stamp. Across a wrap, Redis counts one short.
pub fn idle_minutes(field: LruField, minute: u16) -> u16 {
    let stamp = stamp(field);
    if minute >= stamp { minute - stamp } else { u16::MAX - stamp + minute }
}

/// The counter, less a point for every `decay_time` idle minutes. No timer does this: it is worked out when needed.
pub fn decayed(field: LruField, minute: u16, decay_time: u32) -> u8 {
    let lost = u32::from(idle_minutes(field, minute)).checked_div(decay_time).unwrap_or(0);
    u32::from(counter(field)).saturating_sub(lost) as u8
}

/// An access raises the counter one time in this many.
pub fn odds(counter: u8, log_factor: u32) -> u64 {
    u64::from(counter.saturating_sub(INITIAL_COUNTER)) * u64::from(log_factor) + 1
}
