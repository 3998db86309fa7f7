//! The cron: the timer that ticks `hz` times a second and does the server's housekeeping.

use crate::config::MAX_HZ;
use crate::cost;
use crate::evict::lru;
use crate::expire::active::{Cycle, DATABASES_PER_CYCLE, Expiring, active_expire_cycle};
use crate::keyspace::Keyspace;
use crate::persistence::{self, Persisting};
use crate::profile::Feature;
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
        resize_tables(server);
        if server.config.active_rehashing {
            rehash_tables(server);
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
    let is_dynamic = keyspace.config.dynamic_hz && keyspace.version.has(Feature::DynamicHz);
    while is_dynamic && connections / hz > CLIENTS_PER_TICK && hz < MAX_HZ {
        hz = (hz * 2).min(MAX_HZ);
    }
    hz
}

/// `tryResizeHashTables`, for the databases whose turn it is.
fn resize_tables(server: &mut impl Ticking) {
    let headroom = server.headroom();
    let first = server.cron().next_shrink_db;
    let databases = server.config.databases;
    for (index, db) in server.dbs.iter_mut().enumerate() {
        if (index + databases - first) % databases < DATABASES_PER_CYCLE {
            db.resize_tables(headroom);
        }
    }
    server.cron().next_shrink_db = (first + databases.min(DATABASES_PER_CYCLE)) % databases;
}

/// `incrementallyRehash`: gives a millisecond to the tables, so that a resize ends even if no command comes. Up to 7.2
/// it all goes to one. Valkey's share is 1% of a tick, which at the default `hz` is the same.
fn rehash_tables(server: &mut impl Ticking) {
    let rules = server.rules();
    let until = server.now + if rules.is_valkey() { Nanos(server.tick_period().0 / 100) } else { REHASH_BUDGET };
    let (first, databases) = (server.cron().next_rehash_db, server.dbs.len());

    for (db, which) in (first..databases).chain(0..first).flat_map(|db| [(db, Which::Main), (db, Which::Expires)]) {
        let Keyspace { dbs, now, .. } = &mut **server;
        let (dict, entries) = dbs[db].dict_mut(which);
        if !dict.is_rehashing() {
            continue;
        }
        while dict.is_rehashing() && *now <= until {
            let done = dict.rehash(REHASH_BATCH, entries);
            *now += cost::REHASH_KEY.times(done.keys.into()) + cost::REHASH_BUCKET.times(done.empty_buckets.into());
        }
        server.cron().next_rehash_db = db;
        if !rules.rehashes_all_tables || server.now > until {
            return;
        }
    }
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
