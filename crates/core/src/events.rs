//! What a driver can make a server do besides run a client's commands: its timers, a restart, and its side of
//! replication and of a migration.

use std::ops::RangeInclusive;

use crate::client::Client;
use crate::cluster::{Migration, migration};
use crate::cron;
use crate::evict::{self, lru};
use crate::expire::active::{Cycle, active_expire_cycle};
use crate::keyspace::{self, Report, Source, Stats};
use crate::persistence::load::load;
use crate::persistence::{self, File, PersistenceStep, Persisting, Snapshot};
use crate::replication::{Backlog, Expiry, Record, Write};
use crate::server::{Observed, Observer, Server};

impl Server {
    pub fn tick<O: Observer + ?Sized>(&mut self, observer: &mut O) {
        cron::tick(&mut self.observed(observer));
    }

    pub fn fast_cycle<O: Observer + ?Sized>(&mut self, observer: &mut O) {
        active_expire_cycle(&mut self.observed(observer), Cycle::Fast);
    }

    pub fn eviction_timer<O: Observer + ?Sized>(&mut self, observer: &mut O) {
        evict::run_timer(&mut self.observed(observer));
    }

    /// The process ends, without a last save.
    pub fn stop(&mut self, observer: &mut dyn Observer) {
        observer.step(self, PersistenceStep::Stopping.into());
        self.end_process();
    }

    /// Starts a stopped server. `loadDataFromDisk` reads the AOF if `appendonly` is on, and otherwise the RDB.
    pub fn boot(&mut self, observer: &mut dyn Observer) {
        self.start_process();
        self.observed(observer).source = Source::File;
        if let Some(aof) = self.aof().filter(|_| self.config.append_only).cloned() {
            load(&mut self.observed(observer), File::Aof, &aof.base);
            for record in aof.records() {
                self.apply(record, observer);
                let server = &mut self.observed(observer);
                server.persistence().loaded.replayed += 1;
                server.report(PersistenceStep::Replayed);
            }
            self.observed(observer).stats = Stats::default();
        } else if let Some(rdb) = self.persistence().rdb.clone() {
            load(&mut self.observed(observer), File::Rdb, &rdb);
        }
        finish_loading(&mut self.observed(observer));
    }

    /// A full sync: the replica drops what it had, and loads an RDB of its primary.
    pub fn synchronise(&mut self, snapshot: &Snapshot, observer: &mut dyn Observer) {
        let server = &mut self.observed(observer);
        server.replication.backlog = None;
        for db in 0..server.dbs.len() {
            keyspace::flush(server, db, false);
        }
        server.source = Source::File;
        load(server, File::Sync, snapshot);
        finish_loading(server);

        server.replication.backlog = Some(Backlog::default());
        if server.config.append_only {
            persistence::rewrite_aof(server);
        }
    }

    /// Carries out what the primary sent.
    pub fn replicate(&mut self, record: &Record, observer: &mut dyn Observer) {
        self.observed(observer).source = Source::Primary;
        self.apply(record, observer);
        let server = &mut self.observed(observer);
        server.extend_backlog(&record.write);
        server.source = Source::Client;
    }

    pub fn take_in(&mut self, migration: &Migration, observer: &mut dyn Observer) {
        migration::take_in(&mut self.observed(observer), migration);
    }

    pub fn give_up(&mut self, slots: &RangeInclusive<u16>, observer: &mut dyn Observer) {
        migration::give_up(&mut self.observed(observer), slots);
    }

    /// Runs a write from the primary or the AOF, on a connection of its own.
    fn apply(&mut self, record: &Record, observer: &mut dyn Observer) {
        let server = &mut self.observed(observer);
        server.open_db(record.db);
        let own_client = std::mem::replace(server.client(), Client { db: record.db, ..Client::default() });
        match record.write {
            Write::Command(ref args) => drop(self.execute(args, observer)),
            Write::Store { key, ref value, expiry } => {
                let deadline = expiry.map(|expiry| match expiry {
                    Expiry::Deadline(deadline) => deadline,
                    Expiry::Ttl(ttl) => self.now.millis() + ttl,
                });
                let _ = self.store(key, value.clone(), deadline, observer);
            }
            Write::Remove { key, lazily, .. } => drop(self.delete(key, lazily, observer)),
        }
        *self.observed(observer).client() = own_client;
    }
}

fn finish_loading(server: &mut Observed<impl Observer + ?Sized>) {
    server.source = Source::Client;
    server.lru_clock = lru::clock(server.now);
    server.report(PersistenceStep::LoadEnded);
}
