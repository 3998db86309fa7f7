//! The size of the dict inside a large set, hash or sorted set.

use crate::profile::table::LINK;
use crate::profile::{self, Layout};
use crate::units::Bytes;

#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub layout: &'static Layout,
    entries: u32,
    buckets: u32,
    /// The most entries that it has had at this size.
    fullest: u32,
}

impl Table {
    pub fn new(layout: &'static Layout) -> Table {
        Table { layout, entries: 0, buckets: 0, fullest: 0 }
    }

    /// Follows a change in the count of entries.
    pub fn fit(&mut self, entries: usize) {
        let kind = self.layout.table;
        self.entries = entries as u32;
        if self.entries > self.buckets * kind.places() || kind.is_sparse(self.entries, self.buckets) {
            self.buckets = kind.size_for(self.entries);
            self.fullest = 0;
        }
        self.fullest = self.fullest.max(self.entries);
    }

    fn array(self) -> Bytes {
        let header = match self.layout.table {
            profile::Table::Entries => Bytes(56),
            profile::Table::Links => Bytes(64),
            profile::Table::Buckets => Bytes(80),
        };
        header + self.layout.table.bucket().times(self.buckets.into())
    }

    /// With an entry for each key and its value, where the version has those.
    pub fn memory(self) -> Bytes {
        match self.layout.table {
            profile::Table::Entries => self.reported_memory(),
            kind => self.array() + kind.expected_chains(self.entries, self.buckets),
        }
    }

    /// Of a set, whose keys have no values. Even in 7.2, the last member of a chain then needs no entry.
    pub fn memory_without_values(self) -> Bytes {
        if self.layout.table == profile::Table::Entries {
            self.array() + LINK.times(self.chained())
        } else {
            self.memory()
        }
    }

    /// Redis's MEMORY USAGE takes every key to have a whole entry.
    pub fn reported_memory(self) -> Bytes {
        match self.layout.table {
            profile::Table::Buckets => self.memory(),
            _ => self.array() + self.layout.dict_entry.times(self.entries.into()),
        }
    }

    /// How many entries are expected to have had another behind them in their bucket, since it was resized.
    fn chained(self) -> u64 {
        let buckets = f64::from(self.buckets);
        let fullest = f64::from(self.fullest.max(1));
        let used = buckets * (1.0 - libm::pow(1.0 - 1.0 / buckets, fullest));
        (f64::from(self.entries) * (1.0 - used / fullest)).round() as u64
    }
}
