//! LRU without a list: each object keeps the second of its last use, in 24 bits.

use crate::{Millis, Nanos};

const MAX: u32 = (1 << 24) - 1;

/// The 24 bits in every object. An LFU policy reads them as a minute and a counter; every other as a clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LruField(pub u32);

/// Unix seconds, cut to 24 bits: it wraps every 194 days.
pub fn clock(now: Nanos) -> LruField {
    LruField(now.secs() as u32 & MAX)
}

/// A field that seems to lie in the future is taken to be from before one wrap. Redis counts that one second short.
pub fn idle(field: LruField, clock: LruField) -> Millis {
    let seconds = if clock.0 >= field.0 { clock.0 - field.0 } else { clock.0 + MAX - field.0 };
    Millis(i64::from(seconds) * 1000)
}
