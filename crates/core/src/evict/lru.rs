//! LRU without a list: each object keeps the second of its last use, in 24 bits.

use crate::profile::Version;
use crate::store::LruField;
use crate::units::{Millis, Nanos};

/// `LRU_CLOCK_MAX`.
const CLOCK_MAX: u32 = (1 << 24) - 1;

/// `getLRUClock`: Unix seconds, cut to 24 bits: it wraps every 194 days.
pub fn clock(now: Nanos) -> LruField {
    LruField(now.secs() as u32 & CLOCK_MAX)
}

/// `estimateObjectIdleTime`. A field that seems to lie in the future is taken to be from before one wrap, which Redis
/// counts one second short, and Valkey in full.
#[inline]
pub fn idle(field: LruField, clock: LruField, version: Version) -> Millis {
    let lap = || CLOCK_MAX + u32::from(version.rules().is_valkey());
    let seconds = if clock.0 >= field.0 { clock.0 - field.0 } else { clock.0 + lap() - field.0 };
    Millis(i64::from(seconds) * 1000)
}
