//! Stopping, and loading the data again.
//!
//! Nothing expires while a server loads. Only a primary that reads an RDB may leave out keys whose time has passed:
//! a later line of an AOF may still save such a key, and a replica leaves the decision to its primary.

use std::mem::take;

use crate::dict::Which;
use crate::disk::{Disk, Snapshot};
use crate::journal::Source;
use crate::lru::LruField;
use crate::{Nanos, Observer, Server, Step, Subject, cost, lfu, lru};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    Rdb,
    Aof,
    /// The RDB of a full sync.
    Sync,
}

/// What the last load came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    pub file: Option<File>,
    pub kept: u64,
    pub dropped: u64,
    pub replayed: u64,
}

impl Server {
    #[inline]
    pub fn is_loading(&self) -> bool {
        self.source == Source::File
    }

    /// The process ends, without a last save. Its settings and files stay.
    pub fn stop(&mut self, o: &mut dyn Observer) {
        o.step(self, Step::Stopping);
        let mut next = self.sibling(self.role, Nanos(0), 0);
        (next.config, next.clients, next.shard) = (self.config.clone(), self.clients, self.shard.take());
        (next.names, next.disk, next.is_down) = (take(&mut self.names), take(&mut self.disk), true);
        next.disk = Disk { rdb: next.disk.rdb, aof: next.disk.aof, ..Disk::default() };
        next.cron.next_tick = Nanos::NEVER;
        *self = next;
    }

    /// Starts a stopped server: from the AOF if `appendonly` is on, and otherwise from the RDB.
    pub fn boot(&mut self, o: &mut dyn Observer) {
        (self.is_down, self.booted, self.source) = (false, self.now, Source::File);
        self.restart_cron();
        match (self.disk.aof.clone().filter(|_| self.config.append_only), self.disk.rdb.clone()) {
            (Some(aof), _) => {
                self.load(File::Aof, &aof.base, o);
                for record in aof.records() {
                    self.obey(record, o);
                    self.loaded.replayed += 1;
                    o.step(self, Step::Replayed);
                }
                self.stats = Default::default();
            }
            (None, Some(rdb)) => self.load(File::Rdb, &rdb, o),
            (None, None) => {}
        }
        self.finish_loading(o);
    }

    pub(crate) fn load_from_primary(&mut self, snapshot: &Snapshot, o: &mut dyn Observer) {
        (0..self.dbs.len()).for_each(|db| self.flush(db, false, o));
        self.source = Source::File;
        self.load(File::Sync, snapshot, o);
        self.finish_loading(o);
    }

    fn finish_loading(&mut self, o: &mut dyn Observer) {
        (self.source, self.cron.lru_clock) = (Source::Client, lru::clock(self.now));
        o.step(self, Step::LoadEnded);
    }

    fn load(&mut self, file: File, Snapshot(saved): &Snapshot, o: &mut dyn Observer) {
        self.loaded = Loaded { file: Some(file), ..Loaded::default() };
        o.step(self, Step::LoadStarted);
        let (now, selected, drops) = (self.now.millis(), self.selected, file == File::Rdb && !self.is_replica());
        for (db, keys) in saved.dbs.iter().enumerate() {
            self.select(db);
            // The file begins with each table's size, so that no rehash is needed.
            for which in [Which::Main, Which::Expires] {
                self.dbs[db].dict_mut(which).0.reserve(keys.dict(which).len());
            }
            for (id, entry) in keys.iter(Which::Main) {
                let (key, deadline) = (self.names.adopt(entry.key, &saved.names), entry.deadline());
                let (expired, value) = (entry.is_expired(now), keys.value(id));
                self.now += cost::LOAD_KEY + cost::LOAD_BYTE.times(value.memory().0);
                let kept = !(expired && drops);
                if kept {
                    let subject = self.add(key, value.reread(self.shares_integers()), o);
                    self.set_deadline(subject, deadline, o);
                    if let Some(field) = self.saved_use(saved, saved.subject(db, id)) {
                        self.set_lru_field(subject, field);
                    }
                }
                *if kept { &mut self.loaded.kept } else { &mut self.loaded.dropped } += 1;
                o.step(self, Step::KeyLoaded { db, key, deadline, expired, kept });
            }
        }
        self.selected = selected;
    }

    /// A file has each key's idle time or its counter, if the policy was using one. Time spent down does not count.
    fn saved_use(&self, saved: &Server, subject: Subject) -> Option<LruField> {
        match (saved.config.policy, self.config.policy) {
            (then, now) if then.is_lfu() && now.is_lfu() => {
                Some(lfu::pack(lfu::minute(self.now), saved.frequency(subject)))
            }
            (then, now) if then.is_lru() && !now.is_lfu() => {
                Some(lru::clock(self.now - Nanos::from_millis(saved.idle_time(subject).0)))
            }
            _ => None,
        }
    }
}
