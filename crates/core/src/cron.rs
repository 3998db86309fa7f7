//! The cron: the timer that ticks `hz` times a second and does the server's housekeeping.

use crate::dict::Which;
use crate::expire::{Cycle, DATABASES_PER_CYCLE};
use crate::lru::{self, LruField};
use crate::{Nanos, Observer, Server, cost};

pub const MAX_HZ: u32 = 500;
const CLIENTS_PER_TICK: u32 = 200;
const REHASH_BUDGET: Nanos = Nanos::from_millis(1);

#[derive(Clone, Debug)]
pub struct Cron {
    /// The rate in force, which `dynamic-hz` may have raised.
    pub hz: u32,
    pub next_tick: Nanos,
    pub ticks: u64,
    /// Accesses copy this rather than read the time, so it can lag by a tick.
    pub lru_clock: LruField,
    pub(crate) next_shrink_db: usize,
    next_rehash_db: usize,
}

impl Cron {
    pub(crate) fn new(start: Nanos, hz: u32) -> Cron {
        let lru_clock = lru::clock(start);
        let mut cron = Cron { hz, next_tick: start, ticks: 0, lru_clock, next_shrink_db: 0, next_rehash_db: 0 };
        cron.next_tick += cron.period();
        cron
    }

    pub fn period(&self) -> Nanos {
        Nanos::from_millis((1000 / self.hz).into())
    }
}

impl Server {
    pub fn tick<O: Observer + ?Sized>(&mut self, o: &mut O) {
        self.cron.ticks += 1;
        self.cron.hz = self.config.hz;
        while self.config.dynamic_hz && self.clients / self.cron.hz > CLIENTS_PER_TICK && self.cron.hz < MAX_HZ {
            self.cron.hz = (self.cron.hz * 2).min(MAX_HZ);
        }
        self.cron.lru_clock = lru::clock(self.now);
        self.stats.peak_memory = self.stats.peak_memory.max(self.used_memory());

        if self.sweeps() {
            self.expire_cycle(Cycle::Slow, o);
        }
        if self.child.is_none() {
            self.shrink_tables();
            if self.config.active_rehashing {
                self.rehash_one_table();
            }
        }
        self.reclaimer.forget_finished(self.now);
        self.reap(o);
        if self.child.is_none() && self.wants_rewrite() {
            self.rewrite_aof(o);
        }
        if self.child.is_none() && self.disk.save_is_due {
            self.save_in_background(o);
        }

        // The wait starts when this tick ends, so a cycle that takes 25 ms makes the period 125 ms.
        self.cron.next_tick = Nanos::from_millis(self.now.millis().0) + self.cron.period();
    }

    fn shrink_tables(&mut self) {
        let (first, databases) = (self.cron.next_shrink_db, self.config.databases);
        for (index, db) in self.dbs.iter_mut().enumerate() {
            if (index + databases - first) % databases < DATABASES_PER_CYCLE {
                for which in [Which::Main, Which::Expires] {
                    if db.dict(which).wants_shrink() {
                        db.dict_mut(which).0.shrink();
                    }
                }
            }
        }
        self.cron.next_shrink_db = (first + databases.min(DATABASES_PER_CYCLE)) % databases;
    }

    /// Gives a millisecond to one table, so that a resize ends even if no command comes.
    fn rehash_one_table(&mut self) {
        let turns = (self.cron.next_rehash_db..self.dbs.len()).chain(0..self.cron.next_rehash_db);
        let mut tables = turns.flat_map(|db| [(db, Which::Main), (db, Which::Expires)]);
        let Some((db, which)) = tables.find(|&(db, which)| self.dbs[db].dict(which).is_rehashing()) else { return };
        self.cron.next_rehash_db = db;

        let ((dict, entries), start) = (self.dbs[db].dict_mut(which), self.now);
        while dict.is_rehashing() && self.now - start <= REHASH_BUDGET {
            let done = dict.rehash(100, entries);
            self.now += cost::REHASH_KEY.times(done.keys.into()) + cost::REHASH_BUCKET.times(done.empty_buckets.into());
        }
    }
}
