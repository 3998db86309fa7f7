//! Closing clients whose buffers have grown, so that keys need not be evicted for them.

use super::Evicting;
use crate::buffers::BufferStep;
use crate::config::ClientLimit;
use crate::keyspace::Keyspace;
use crate::profile::Feature;
use crate::units::Bytes;

/// A lower limit would close the very client that came to correct it.
const LOWEST_LIMIT: Bytes = Bytes(128 << 10);

/// `evictClients`: the largest go first. It runs before the eviction of keys.
#[cold]
pub(crate) fn evict_clients(server: &mut impl Evicting) {
    let Some(limit) = server.client_limit() else { return };
    let version = server.version;
    while server.client_memory() >= limit {
        let readers = server.readers.list().iter();
        let Some((held, client)) = readers.map(|reader| (reader.charge(version), reader.number)).max() else { return };
        server.readers.close(version, |number| number == client);
        server.stats.evicted_clients += 1;
        server.report(BufferStep::Closed { held, limit });
    }
}

impl Keyspace {
    /// `getClientEvictionLimit`. By default there is none.
    pub fn client_limit(&self) -> Option<Bytes> {
        let limit = match self.config.client_limit {
            ClientLimit::Bytes(bytes) => bytes,
            ClientLimit::Percent(percent) => {
                Bytes((u128::from(self.config.maxmemory.0) * u128::from(percent) / 100) as u64)
            }
        };
        (limit > Bytes(0) && self.version.has(Feature::ClientEviction)).then(|| limit.max(LOWEST_LIMIT))
    }

    /// `mem_clients_normal`, of the clients that are stalled.
    pub fn client_memory(&self) -> Bytes {
        self.readers.list().iter().map(|reader| reader.charge(self.version)).sum()
    }
}
