//! The server's state. The algorithms that change it each have a module of their own.

use std::collections::BTreeMap;

use derive_more::{Add, Sum};
use rand::{Rng, SeedableRng};

use crate::allowance::Allowance;
use crate::cluster::Shard;
use crate::commands::Transaction;
use crate::cron::Cron;
use crate::db::Db;
use crate::dict::{Resizing, Which};
use crate::disk::Disk;
use crate::entry::EntryId;
use crate::evict::Evictor;
use crate::expire::Sweeper;
use crate::fork::Child;
use crate::journal::{Record, Source};
use crate::lazyfree::Reclaimer;
use crate::lru::LruField;
use crate::name::Names;
use crate::notify::Feed;
use crate::profile::Profile;
use crate::replica::Role;
use crate::restart::Loaded;
use crate::{Bytes, Config, Dice, Millis, Nanos, Subject, Version};

#[derive(Clone, Debug)]
pub struct Server {
    pub version: Version,
    pub config: Config,
    /// Connected clients, which only `dynamic-hz` cares about.
    pub clients: u32,
    pub names: Names,
    pub stats: Stats,
    pub cron: Cron,
    pub sweeper: Sweeper,
    pub evictor: Evictor,
    pub reclaimer: Reclaimer,
    pub feed: Feed,
    pub role: Role,
    /// With a replica attached, the writes that the driver has yet to take to it.
    pub stream: Option<Vec<Record>>,
    /// How much of its backlog is filled, once it has one.
    pub(crate) backlog: Option<Bytes>,
    pub allowance: Allowance,
    pub shard: Option<Shard>,
    pub disk: Disk,
    pub child: Option<Child>,
    pub loaded: Loaded,
    pub is_down: bool,
    pub(crate) source: Source,
    /// The databases up to the highest ever selected. The rest are empty, and take no room here.
    pub(crate) dbs: Vec<Db>,
    pub(crate) selected: usize,
    pub(crate) transaction: Option<Transaction>,
    /// EXEC is running its queue.
    pub(crate) is_executing: bool,
    /// When the simulation began, and when this process did.
    pub(crate) origin: Nanos,
    pub(crate) booted: Nanos,
    pub(crate) now: Nanos,
    /// The time as the running command sees it: frozen, so that a key cannot expire halfway through.
    pub(crate) command_time: Millis,
    /// The 24 bits of the shared integers that have been used.
    pub(crate) shared_fields: BTreeMap<u16, LruField>,
    pub(crate) dice: Dice,
    pub(crate) seed: u64,
}

/// The counters behind INFO.
#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sum)]
pub struct Stats {
    pub commands: u64,
    pub error_replies: u64,
    pub hits: u64,
    pub misses: u64,
    pub expired_keys: u64,
    pub evicted_keys: u64,
    pub refused_commands: u64,
    /// The share of sampled keys that had expired, from 0 to 1, smoothed over cycles.
    pub stale_estimate: f64,
    pub cycles_out_of_time: u64,
    pub cycle_time: Nanos,
    /// Time spent over the limit with eviction unfinished or failing.
    pub time_over_limit: Nanos,
    pub peak_memory: Bytes,
    /// Objects given to the background thread, and the time that the main one spent freeing big values.
    pub handed_over: u64,
    pub time_freeing: Nanos,
    pub latest_fork: Nanos,
    /// The most that was copied during the last BGSAVE.
    pub latest_copied: Bytes,
}

impl Server {
    pub const DEFAULT_SEED: u64 = 1;
    pub const DEFAULT_START: Nanos = Nanos::from_secs(1_800_000_000);

    pub fn new(start: Nanos, seed: u64) -> Server {
        let config = Config::default();
        let mut server = Server {
            version: Version::default(),
            cron: Cron::new(start, config.hz),
            config,
            clients: 1,
            names: Names::default(),
            stats: Stats::default(),
            sweeper: Sweeper::default(),
            evictor: Evictor::default(),
            reclaimer: Reclaimer::default(),
            feed: Feed::default(),
            role: Role::Primary,
            stream: None,
            backlog: None,
            allowance: Allowance::default(),
            shard: None,
            disk: Disk::default(),
            child: None,
            loaded: Loaded::default(),
            is_down: false,
            source: Source::Client,
            dbs: Vec::new(),
            selected: 0,
            transaction: None,
            is_executing: false,
            origin: start,
            booted: start,
            now: start,
            command_time: start.millis(),
            shared_fields: BTreeMap::new(),
            dice: Dice::seed_from_u64(seed),
            seed,
        };
        server.select(0);
        server
    }

    /// Draws new random numbers from here on. A database that has tables keeps its hash.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.dice = Dice::seed_from_u64(seed);
        let fresh = self.empty_db();
        self.dbs.iter_mut().filter(|db| db.memory() == Bytes(0)).for_each(|db| *db = fresh.clone());
    }

    /// Moves the start of a server that has not yet done anything.
    pub fn start_at(&mut self, start: Nanos) {
        (self.origin, self.booted, self.now) = (start, start, start);
        self.restart_cron();
    }

    pub(crate) fn restart_cron(&mut self) {
        self.cron = Cron::new(self.now, self.config.hz);
    }

    pub fn rules(&self) -> &'static Profile {
        self.version.profile()
    }

    pub fn now(&self) -> Nanos {
        self.now
    }

    pub fn origin(&self) -> Nanos {
        self.origin
    }

    /// Waits with nothing to do. The driver runs any timer that falls due on the way.
    pub fn sleep_until(&mut self, time: Nanos) {
        self.now = self.now.max(time);
    }

    pub fn dbs(&self) -> &[Db] {
        &self.dbs
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn in_transaction(&self) -> bool {
        self.transaction.is_some()
    }

    /// Entries of one kind of dict, over all databases.
    pub fn count(&self, which: Which) -> u64 {
        self.dbs.iter().map(|db| u64::from(db.dict(which).len())).sum()
    }

    /// How many keys are past their deadline but still here. It visits every key.
    pub fn count_stale(&self) -> usize {
        self.dbs.iter().map(|db| db.stale(self.now.millis()).count()).sum()
    }

    pub(crate) fn select(&mut self, db: usize) {
        if db >= self.dbs.len() {
            self.dbs.resize(db + 1, self.empty_db());
        }
        self.selected = db;
    }

    pub(crate) fn empty_db(&self) -> Db {
        let mut db = Db::new(Dice::seed_from_u64(!self.seed).next_u64());
        db.set_resizing(self.resizing());
        db
    }

    pub(crate) fn resizing(&self) -> Resizing {
        match (&self.child, self.rules().fork_pauses_rehash) {
            (None, _) => Resizing::Freely,
            (Some(_), false) => Resizing::StartNone,
            (Some(_), true) => Resizing::Paused,
        }
    }

    #[inline]
    pub(crate) fn subject(&self, db: usize, id: EntryId) -> Subject {
        Subject { db, key: self.dbs[db].entries[id].key, id }
    }
}

impl Default for Server {
    fn default() -> Server {
        Server::new(Server::DEFAULT_START, Server::DEFAULT_SEED)
    }
}
