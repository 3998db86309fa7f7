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
}

/// The part of `lookupKey` that records a use.
#[inline]
pub(crate) fn touch(server: &mut (impl DerefMut<Target = Keyspace> + Report<UsageStep>), subject: Subject) {
    if server.has_child() {
        return server.report(UsageStep::Untouched { subject });
    }
    let before = server.lru_field(subject);
    let after = if server.config.policy.is_lfu() { lfu::count_use(server, subject, before) } else { server.lru_clock };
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
        lru::idle(self.lru_field(subject), self.lru_clock)
    }

    /// The LFU counter, after decay.
    #[inline]
    pub fn frequency(&self, subject: Subject) -> u8 {
        lfu::decayed(self.lru_field(subject), lfu::minute(self.now), self.config.lfu_decay_time)
    }
}
