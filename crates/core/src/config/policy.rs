//! The values of `maxmemory-policy`: which keys may go, and which of them goes first.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::profile::{Feature, Version};
use crate::store::Which;

/// In the order that Redis lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Policy {
    VolatileLru,
    VolatileLfu,
    VolatileRandom,
    VolatileTtl,
    VolatileLrm,
    AllkeysLru,
    AllkeysLfu,
    AllkeysRandom,
    AllkeysLrm,
    #[strum(serialize = "noeviction")]
    NoEviction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Lru,
    Lfu,
    Random,
    Ttl,
    /// Least recently modified: LRU's clock, which only a write sets.
    Lrm,
}

impl Ranking {
    /// Whether it goes through the pool.
    pub fn is_scored(self) -> bool {
        self != Ranking::Random
    }
}

impl Policy {
    /// Those that a version has.
    pub fn all_in(version: Version) -> impl Iterator<Item = Policy> + Clone {
        Policy::VARIANTS.iter().copied().filter(move |policy| policy.is_in(version))
    }

    pub fn is_in(self, version: Version) -> bool {
        !self.is_lrm() || version.has(Feature::Lrm)
    }

    /// The same, in the order in which they are offered.
    pub fn allkeys_first(version: Version) -> impl Iterator<Item = Policy> + Clone {
        let all = Policy::all_in(version);
        all.clone().filter(|policy| !policy.is_volatile()).chain(all.filter(|policy| policy.is_volatile()))
    }

    /// The one that chooses so among these keys, if there is one.
    pub fn with(which: Which, ranking: Ranking) -> Option<Policy> {
        Policy::VARIANTS.iter().copied().find(|policy| policy.rule() == Some((which, ranking)))
    }

    pub fn named(name: &[u8]) -> Option<Policy> {
        str::from_utf8(name).ok()?.parse().ok()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Which dict the victim comes from, and how it is chosen.
    #[inline]
    pub fn rule(self) -> Option<(Which, Ranking)> {
        match self {
            Policy::VolatileLru => Some((Which::Expires, Ranking::Lru)),
            Policy::VolatileLfu => Some((Which::Expires, Ranking::Lfu)),
            Policy::VolatileRandom => Some((Which::Expires, Ranking::Random)),
            Policy::VolatileTtl => Some((Which::Expires, Ranking::Ttl)),
            Policy::AllkeysLru => Some((Which::Main, Ranking::Lru)),
            Policy::AllkeysLfu => Some((Which::Main, Ranking::Lfu)),
            Policy::AllkeysRandom => Some((Which::Main, Ranking::Random)),
            Policy::VolatileLrm => Some((Which::Expires, Ranking::Lrm)),
            Policy::AllkeysLrm => Some((Which::Main, Ranking::Lrm)),
            Policy::NoEviction => None,
        }
    }

    #[inline]
    pub fn ranking(self) -> Option<Ranking> {
        self.rule().map(|(_, ranking)| ranking)
    }

    /// Whether it evicts only keys that have a deadline.
    pub fn is_volatile(self) -> bool {
        self.rule().is_some_and(|(which, _)| which == Which::Expires)
    }

    pub fn is_lru(self) -> bool {
        self.ranking() == Some(Ranking::Lru)
    }

    #[inline]
    pub fn is_lfu(self) -> bool {
        self.ranking() == Some(Ranking::Lfu)
    }

    #[inline]
    pub fn is_lrm(self) -> bool {
        matches!(self, Policy::VolatileLrm | Policy::AllkeysLrm)
    }

    /// Whether it ranks keys by their 24 bits.
    pub fn ranks_by_use(self) -> bool {
        self.is_lru() || self.is_lfu() || self.is_lrm()
    }
}
