//! The cron: the timer that ticks `hz` times a second and does the server's housekeeping.

use crate::config::MAX_HZ;
use crate::cost;
use crate::evict::lru;
use crate::expire::active::{Cycle, DATABASES_PER_CYCLE, Expiring, active_expire_cycle};
use crate::keyspace::Keyspace;
use crate::persistence::{self, Persisting};
use crate::store::Which;
use crate::units::Nanos;

/// `MAX_CLIENTS_PER_CLOCK_TICK`.
const CLIENTS_PER_TICK: u32 = 200;
const REHASH_BUDGET: Nanos = Nanos::from_millis(1);
/// The rehash looks at the clock after this many steps.
const REHASH_BATCH: u32 = 100;

/// `serverCron`.
pub(crate) fn tick(server: &mut impl Ticking) {
    server.cron().ticks += 1;
    server.hz = rate(server, server.connections());
    server.lru_clock = lru::clock(server.now);
    server.note_peak();

    // `databasesCron`
    if server.sweeps() {
        active_expire_cycle(server, Cycle::Slow);
    }
    if !server.has_child() {
        shrink_tables(server);
        if server.config.active_rehashing {
            rehash_one_table(server);
        }
    }

    server.forget_freed();
    persistence::tend(server);

    // The wait starts when this tick ends, so a cycle that takes 25 ms makes the period 125 ms.
    server.cron().next_tick = Nanos::from_millis(server.now.millis().0) + server.tick_period();
}

/// `dynamic-hz` doubles the rate until a tick has few enough clients to look after.
fn rate(keyspace: &Keyspace, connections: u32) -> u32 {
    let mut hz = keyspace.config.hz;
    while keyspace.config.dynamic_hz && connections / hz > CLIENTS_PER_TICK && hz < MAX_HZ {
        hz = (hz * 2).min(MAX_HZ);
    }
    hz
}

/// `tryResizeHashTables`, for the databases whose turn it is.
fn shrink_tables(server: &mut impl Ticking) {
    let first = server.cron().next_shrink_db;
    let databases = server.config.databases;
    for (index, db) in server.dbs.iter_mut().enumerate() {
        if (index + databases - first) % databases < DATABASES_PER_CYCLE {
            db.shrink_sparse_tables();
        }
    }
    server.cron().next_shrink_db = (first + databases.min(DATABASES_PER_CYCLE)) % databases;
}

/// `incrementallyRehash`: gives a millisecond to one table, so that a resize ends even if no command comes.
fn rehash_one_table(server: &mut impl Ticking) {
    let first = server.cron().next_rehash_db;
    let Keyspace { dbs, now, .. } = &mut **server;
    let mut tables = (first..dbs.len()).chain(0..first).flat_map(|db| [(db, Which::Main), (db, Which::Expires)]);
    let Some((db, which)) = tables.find(|&(db, which)| dbs[db].dict(which).is_rehashing()) else { return };

    let start = *now;
    let (dict, entries) = dbs[db].dict_mut(which);
    while dict.is_rehashing() && *now - start <= REHASH_BUDGET {
        let done = dict.rehash(REHASH_BATCH, entries);
        *now += cost::REHASH_KEY.times(done.keys.into()) + cost::REHASH_BUCKET.times(done.empty_buckets.into());
    }
    server.cron().next_rehash_db = db;
}

/// What one tick leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Cron {
    pub next_tick: Nanos,
    pub ticks: u64,
    pub(crate) next_shrink_db: usize,
    next_rehash_db: usize,
}

impl Cron {
    /// As the process starts.
    pub(crate) fn start(keyspace: &mut Keyspace) -> Cron {
        keyspace.hz = keyspace.config.hz;
        keyspace.lru_clock = lru::clock(keyspace.now);
        keyspace.shared_fields.created = keyspace.lru_clock;
        Cron { next_tick: keyspace.now + keyspace.tick_period(), ..Cron::default() }
    }
}

/// What the cron needs of a server.
pub(crate) trait Ticking: Expiring + Persisting {
    fn cron(&mut self) -> &mut Cron;

    fn connections(&self) -> u32;

    fn sweeps(&self) -> bool;
}

impl Keyspace {
    pub fn tick_period(&self) -> Nanos {
        Nanos::from_millis((1000 / self.hz).into())
    }
}
