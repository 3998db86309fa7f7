//! How hard the expiry cycle tries: its famous numbers, and what `active-expire-effort` adds to each.

use derive_more::AddAssign;

use crate::keyspace::Keyspace;
use crate::profile::Sweep;
use crate::units::Nanos;

/// `ACTIVE_EXPIRE_CYCLE_KEYS_PER_LOOP`.
pub const KEYS_PER_ROUND: u32 = 20;
/// `ACTIVE_EXPIRE_CYCLE_SLOW_TIME_PERC`: the share of a tick's period that a slow cycle may take.
pub const SLOW_CYCLE_PERCENT: u32 = 25;
/// `ACTIVE_EXPIRE_CYCLE_FAST_DURATION`.
pub const FAST_CYCLE_MICROS: u32 = 1000;
/// `ACTIVE_EXPIRE_CYCLE_ACCEPTABLE_STALE`: a round with no more than this share expired is the last.
pub const ACCEPTABLE_STALE_PERCENT: u32 = 10;
/// The same in 5.0, as a count. This is the "25%" of most tutorials.
pub const ACCEPTABLE_STALE_KEYS: u32 = KEYS_PER_ROUND / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub keys_per_round: u32,
    pub threshold: Threshold,
    pub slow_percent: u32,
    pub slow_budget: Nanos,
    pub fast_budget: Nanos,
}

impl Keyspace {
    pub fn effort(&self) -> Effort {
        let (extra, threshold) = match self.rules().sweep {
            Sweep::Random => (0, Threshold::Keys(ACCEPTABLE_STALE_KEYS)),
            Sweep::Cursor => {
                let extra = self.config.effort - 1;
                (extra, Threshold::Percent(ACCEPTABLE_STALE_PERCENT - extra))
            }
        };
        let slow_percent = SLOW_CYCLE_PERCENT + 2 * extra;
        Effort {
            keys_per_round: KEYS_PER_ROUND + KEYS_PER_ROUND / 4 * extra,
            threshold,
            slow_percent,
            slow_budget: Nanos::from_micros((slow_percent * 1_000_000 / self.hz / 100).into()),
            fast_budget: Nanos::from_micros((FAST_CYCLE_MICROS + FAST_CYCLE_MICROS / 4 * extra).into()),
        }
    }
}

/// What a round or a cycle found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign)]
pub struct Tally {
    pub sampled: u32,
    pub expired: u32,
}

impl Tally {
    /// Rounded down, as Redis does: 2 of 19 is 10%.
    pub fn percent(self) -> u32 {
        (u64::from(self.expired) * 100).checked_div(self.sampled.into()).unwrap_or(0) as u32
    }
}

/// When a round is followed by another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    Keys(u32),
    Percent(u32),
}

impl Threshold {
    pub fn is_passed(self, tally: Tally) -> bool {
        match self {
            Threshold::Keys(keys) => tally.expired > keys,
            Threshold::Percent(percent) => tally.sampled == 0 || tally.percent() > percent,
        }
    }
}
