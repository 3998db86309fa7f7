//! The size of the dict inside a large set or hash.

use crate::profile::Layout;
use crate::units::Bytes;

const SMALLEST: usize = 4;
/// It shrinks once fewer than one bucket in this many would be used.
const SPARSEST: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Table {
    buckets: usize,
    /// The most entries that it has had at this size.
    fullest: usize,
}

impl Table {
    /// Follows a change in the count of entries.
    pub fn fit(&mut self, entries: usize) {
        if entries > self.buckets || entries * SPARSEST < self.buckets {
            self.buckets = entries.max(SMALLEST).next_power_of_two();
            self.fullest = 0;
        }
        self.fullest = self.fullest.max(entries);
    }

    /// Without its entries.
    pub fn memory(self, layout: &Layout) -> Bytes {
        layout.dict_header + layout.bucket.times(self.buckets as u64)
    }

    /// How many of so many entries are expected to have had another behind them in their bucket, since it was resized.
    pub fn chained(self, entries: usize) -> u64 {
        let buckets = self.buckets as f64;
        let fullest = self.fullest.max(1) as f64;
        let used = buckets * (1.0 - libm::pow(1.0 - 1.0 / buckets, fullest));
        (entries as f64 * (1.0 - used / fullest)).round() as u64
    }
}
