//! Time, size and chance, as types.

use derive_more::{Add, AddAssign, Sub, SubAssign, Sum};

/// The one generator in use. It is named, because the library's default ones differ between platforms.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

/// An amount of modelled memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, AddAssign, Sub, SubAssign, Sum)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn times(self, count: u64) -> Bytes {
        Bytes(self.0 * count)
    }

    /// How far this is above `other`, or zero.
    pub fn above(self, other: Bytes) -> Bytes {
        Bytes(self.0.saturating_sub(other.0))
    }
}

/// A Unix time or a span in milliseconds: the unit of deadlines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, AddAssign, Sub, SubAssign)]
pub struct Millis(pub i64);

/// A Unix time or a span in nanoseconds: the unit of the clock, since much work costs under a microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, AddAssign, Sub, SubAssign, Sum)]
pub struct Nanos(pub i64);

impl Nanos {
    pub const NEVER: Nanos = Nanos(i64::MAX);

    pub const fn from_micros(micros: i64) -> Nanos {
        Nanos(micros * 1_000)
    }

    pub const fn from_millis(millis: i64) -> Nanos {
        Nanos(millis * 1_000_000)
    }

    pub const fn from_secs(secs: i64) -> Nanos {
        Nanos(secs * 1_000_000_000)
    }

    pub const fn micros(self) -> i64 {
        self.0 / 1_000
    }

    pub const fn millis(self) -> Millis {
        Millis(self.0 / 1_000_000)
    }

    pub const fn secs(self) -> i64 {
        self.0 / 1_000_000_000
    }

    pub const fn times(self, count: u64) -> Nanos {
        Nanos(self.0 * count as i64)
    }
}
