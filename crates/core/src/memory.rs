//! What `used_memory` counts on a 64-bit Redis 7.2 with its bundled jemalloc.

use crate::{Bytes, Server};

/// An empty server with one client. It counts against `maxmemory` like anything else.
pub const EMPTY_SERVER: Bytes = Bytes(955_984);
pub const DICT_ENTRY: Bytes = Bytes(24);
pub const OBJECT: Bytes = Bytes(16);

/// What the allocator hands out for a request: steps of 8 up to 64, then four steps to each doubling.
pub fn allocation(request: u64) -> Bytes {
    let step = if request <= 64 { 8 } else { request.next_power_of_two() / 8 };
    Bytes((request + step - 1) & !(step - 1))
}

/// The header of a Redis string (an sds) that can hold `length` bytes.
pub(crate) fn sds_header(length: u64) -> u64 {
    match length {
        1..32 => 1,
        0 | 32..256 => 3,
        256..65_536 => 5,
        _ => 9,
    }
}

/// A Redis string: header, bytes, and a closing zero.
pub fn sds(length: u64) -> Bytes {
    allocation(sds_header(length) + length + 1)
}

/// `used_memory`, by what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breakdown {
    /// The empty server, and any backlog.
    pub server: Bytes,
    pub tables: Bytes,
    pub live: Bytes,
    pub expired: Bytes,
}

impl Breakdown {
    pub fn total(&self) -> Bytes {
        self.server + self.tables + self.live + self.expired
    }
}

impl Server {
    #[inline]
    pub fn used_memory(&self) -> Bytes {
        let data: Bytes = self.dbs.iter().map(|db| db.memory()).sum();
        EMPTY_SERVER + self.backlog_memory() + data + self.reclaimer.held(self.now)
    }

    /// Strictly above: a server exactly at its limit is not over it.
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.config.maxmemory > Bytes(0) && self.used_memory() > self.config.maxmemory
    }

    /// The most that a growing table should allocate.
    pub(crate) fn headroom(&self) -> Bytes {
        if self.config.maxmemory > Bytes(0) && self.rules().growth_minds_limit {
            self.config.maxmemory.above(self.used_memory())
        } else {
            Bytes(u64::MAX)
        }
    }

    /// Visits every key, so it tells what Redis itself does not know.
    pub fn memory_breakdown(&self) -> Breakdown {
        let now = self.now.millis();
        let tables = self.dbs.iter().map(|db| db.bucket_memory()).sum();
        let expired = self.dbs.iter().flat_map(|db| db.stale(now).map(|id| db.memory_of(id, &self.names))).sum();
        let server = EMPTY_SERVER + self.backlog_memory();
        Breakdown { server, tables, live: self.used_memory() - server - tables - expired, expired }
    }
}
