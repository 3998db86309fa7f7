//! Recording a key's uses in the 24 bits of its object, in whichever way the policy will read them.

use std::ops::DerefMut;

use super::{lfu, lru};
use crate::keyspace::{Keyspace, Report};
use crate::store::{LruField, Subject};
use crate::units::Millis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UsageStep {
    /// A use found that the LFU counter had lost points.
    Decayed { subject: Subject, idle_minutes: u16, from: u8, to: u8 },
    /// The LFU counter rises if `roll`, from 0 to 1, is below 1 / `odds`.
    Rolled { subject: Subject, counter: u8, odds: u64, roll: f64, won: bool },
    /// A use stored the 24 bits.
    Touched { subject: Subject, before: LruField, after: LruField },
    /// A use was not recorded, because a child lives and the key's page would have to be copied.
    Untouched { subject: Subject },
    /// A lookup was not recorded, because the policy goes by the last write.
    Ignored { subject: Subject },
}

/// The part of `lookupKey` that records a use.
#[inline]
pub(crate) fn touch(server: &mut (impl DerefMut<Target = Keyspace> + Report<UsageStep>), subject: Subject) {
    if server.config.policy.is_lrm() {
        return server.report(UsageStep::Ignored { subject });
    }
    if server.has_child() {
        return server.report(UsageStep::Untouched { subject });
    }
    let before = server.lru_field(subject);
    let after = if server.config.policy.is_lfu() { lfu::count_use(server, subject, before) } else { server.lru_clock };
    server.set_lru_field(subject, after);
    server.report(UsageStep::Touched { subject, before, after });
}

/// A write under LRM.
pub(crate) fn stamp(server: &mut (impl DerefMut<Target = Keyspace> + Report<UsageStep>), subject: Subject) {
    let (before, after) = (server.lru_field(subject), server.lru_clock);
    server.set_lru_field(subject, after);
    server.report(UsageStep::Touched { subject, before, after });
}

/// `initObjectLRUOrLFU`.
#[inline]
pub(crate) fn new_field(keyspace: &Keyspace) -> LruField {
    if keyspace.config.policy.is_lfu() {
        lfu::pack(lfu::minute(keyspace.now), lfu::INITIAL_COUNTER)
    } else {
        keyspace.lru_clock
    }
}

impl Keyspace {
    #[inline]
    pub fn idle_time(&self, subject: Subject) -> Millis {
        lru::idle(self.lru_field(subject), self.lru_clock, self.version)
    }

    /// The LFU counter, after decay.
    #[inline]
    pub fn frequency(&self, subject: Subject) -> u8 {
        lfu::decayed(self.lru_field(subject), lfu::minute(self.now), self.config.lfu_decay_time, self.version)
    }

    /// Valkey writes the decayed counter back whenever it reads it, with a new stamp. Minutes that had not yet added
    /// up to a point are forgotten.
    #[inline]
    pub(crate) fn note_frequency_read(&mut self, subject: Subject) {
        if self.rules().is_valkey() && self.config.policy.is_lfu() {
            self.set_lru_field(subject, lfu::pack(lfu::minute(self.now), self.frequency(subject)));
        }
    }
}
