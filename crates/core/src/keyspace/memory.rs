//! `used_memory`, and how it stands to `maxmemory`.

use super::Keyspace;
use crate::store::Db;
use crate::units::Bytes;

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

impl Keyspace {
    #[inline(always)]
    pub fn used_memory(&self) -> Bytes {
        let data: Bytes = self.dbs.iter().map(Db::memory).sum();
        self.layout().empty_server + self.backlog_memory() + data + self.lazyfree.held(self.now)
    }

    #[inline]
    pub fn backlog_memory(&self) -> Bytes {
        self.replication.backlog.map_or(Bytes(0), |backlog| backlog.memory(&self.config, self.version))
    }

    #[inline]
    pub fn has_limit(&self) -> bool {
        self.config.maxmemory > Bytes(0)
    }

    /// `getMaxmemoryState`: what is used, if that is over the limit. A server exactly at its limit is not over it.
    #[inline(always)]
    pub(crate) fn used_over_limit(&self) -> Option<Bytes> {
        self.has_limit().then(|| self.used_memory()).filter(|&used| used > self.config.maxmemory)
    }

    pub fn is_over_limit(&self) -> bool {
        self.used_over_limit().is_some()
    }

    /// `dictExpandAllowed`: the most that a growing table should allocate.
    #[inline]
    pub(super) fn headroom(&self) -> Bytes {
        if self.has_limit() && self.rules().growth_minds_limit {
            self.config.maxmemory.above(self.used_memory())
        } else {
            Bytes(u64::MAX)
        }
    }

    pub(crate) fn note_peak(&mut self) {
        self.stats.peak_memory = self.stats.peak_memory.max(self.used_memory());
    }

    /// Visits every key, so it tells what Redis itself does not know.
    pub fn memory_breakdown(&self) -> Breakdown {
        let now = self.now.millis();
        let tables = self.dbs.iter().map(Db::bucket_memory).sum();
        let expired = self.dbs.iter().flat_map(|db| db.stale(now).map(|id| db.memory_of(id, &self.names))).sum();
        let server = self.layout().empty_server + self.backlog_memory();
        Breakdown { server, tables, live: self.used_memory() - server - tables - expired, expired }
    }
}
