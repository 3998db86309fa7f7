//! The three kinds of hash table: what each takes, and the sizes that it moves between.

use crate::units::Bytes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// Up to Redis 7.2: a bucket points at a chain of entries, one for each key.
    Entries,
    /// Redis 8: a bucket points straight at a key, and only the other keys of its chain need a link.
    Links,
    /// Valkey: a bucket is one cache line with seven places. A full one gives its last place to a child bucket.
    Buckets,
}

/// `ENTRIES_PER_BUCKET`.
pub const PLACES_A_BUCKET: u32 = 7;
const CACHE_LINE: Bytes = Bytes(64);
/// A key and the next link.
pub(crate) const LINK: Bytes = Bytes(16);

impl Table {
    #[inline]
    pub fn bucket(self) -> Bytes {
        if self == Table::Buckets { CACHE_LINE } else { Bytes(8) }
    }

    /// The keys to a bucket at which it is full.
    #[inline]
    pub fn places(self) -> u32 {
        if self == Table::Buckets { PLACES_A_BUCKET } else { 1 }
    }

    /// `DICT_HT_INITIAL_SIZE`.
    pub fn smallest(self) -> u32 {
        if self == Table::Buckets { 1 } else { 4 }
    }

    /// The buckets that a resize gives it for so many keys. Valkey leaves it at most 91% full.
    pub fn size_for(self, keys: u32) -> u32 {
        let least = if self == Table::Buckets { (u64::from(keys) * 5).div_ceil(32) as u32 } else { keys };
        least.max(self.smallest()).next_power_of_two()
    }

    /// Whether so few keys make it shrink: under 10% of its places, or in turn up to an eighth, and up to 13%.
    pub fn is_sparse(self, keys: u32, buckets: u32) -> bool {
        let [keys, places] = [u64::from(keys), u64::from(buckets) * u64::from(self.places())];
        buckets > self.smallest()
            && match self {
                Table::Entries => keys * 10 < places,
                Table::Links => keys * 8 <= places,
                Table::Buckets => keys * 100 <= places * 13,
            }
    }

    /// The links or child buckets of a chain of so many keys.
    pub fn chain(self, keys: u32) -> Bytes {
        match self {
            Table::Links => LINK.times(keys.saturating_sub(1).into()),
            Table::Buckets if keys > PLACES_A_BUCKET => CACHE_LINE.times(((keys - 2) / (PLACES_A_BUCKET - 1)).into()),
            Table::Entries | Table::Buckets => Bytes(0),
        }
    }

    /// The same for a whole table, on average. The lengths of its chains follow Poisson's distribution.
    pub fn expected_chains(self, keys: u32, buckets: u32) -> Bytes {
        const LONGEST_LIKELY: u32 = 64;
        let load = f64::from(keys) / f64::from(buckets.max(1));
        let mut chance = libm::exp(-load);
        let mut bytes = 0.0;
        for length in 1..=keys.min(LONGEST_LIKELY) {
            chance *= load / f64::from(length);
            bytes += chance * self.chain(length).0 as f64;
        }
        Bytes((bytes * f64::from(buckets)) as u64)
    }

    /// All of a table that has grown to hold so many keys.
    pub fn expected(self, keys: u64) -> Bytes {
        let keys = keys as u32;
        let buckets = keys.div_ceil(self.places()).next_power_of_two();
        let chains = if self == Table::Entries { Bytes(0) } else { self.expected_chains(keys, buckets) };
        self.bucket().times(buckets.into()) + chains
    }
}
