//! The keys of a server, with what Redis knows of each and what only the ledger does.

use keyfall_core::config::Ranking;
use keyfall_core::store::Names;
use keyfall_core::{Bytes, Cause, Key, Millis, Server, Subject, Which};
use keyfall_sim::redis_cli;

use super::{Activity, Ledger, MOST_KEYS_DRAWN, State};

/// Families are numbered by the first of this many stems that each has.
const STEMS_READ: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Portrait {
    pub db: usize,
    pub key: Key,
    /// Keys with one prefix are a family. Families are numbered in the order that the server met them.
    pub family: usize,
    pub state: State,
    /// The event has looked at it, chosen it or removed it.
    pub is_featured: bool,
    /// In the main dict. During a rehash, those of the second array follow those of the first.
    pub bucket: u32,
    /// The number of its record in the simulation's own memory. It stays the same, and a later key may get it.
    pub record: usize,
    pub size: Bytes,
    pub born: Millis,
    pub deadline: Option<Millis>,
    /// Its 24 bits, read as LRU and as LFU read them. Only the reading of the policy in force means anything.
    pub idle: Millis,
    pub counter: u8,
    /// Its value is a shared integer, so those bits are not its own.
    pub is_shared: bool,
    /// The true order of last use, with the latest highest, and the true number of uses.
    pub recency: u32,
    pub uses: u32,
    /// The true order of last change.
    pub freshness: u32,
}

/// Every key, or an even share of very many, with those that the event is about. In order of database and key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    pub keys: Vec<Portrait>,
    /// No key is left out.
    pub is_whole: bool,
    /// The prefix of each.
    pub families: Vec<String>,
}

impl Portrait {
    fn of(subject: Subject, server: &Server, ledger: &Ledger) -> Portrait {
        let db = &server.dbs()[subject.db];
        let entry = &db.entries[subject.id];
        let main = db.dict(Which::Main);
        let place = main.locate(subject.key, &db.entries).map(|(place, _)| place);
        Portrait {
            bucket: place.map_or(0, |place| place.bucket + place.array as u32 * main.sizes()[0]),
            record: subject.id.index(),
            db: subject.db,
            key: subject.key,
            family: 0,
            state: if entry.is_expired(server.now().millis()) { State::Stale } else { State::Alive },
            is_featured: false,
            size: db.memory_of(subject.id, server.names()),
            born: ledger.born(subject, server),
            deadline: entry.deadline(),
            idle: server.idle_time(subject),
            counter: server.frequency(subject),
            is_shared: entry.object.is_shared(),
            recency: ledger.recency(subject),
            uses: ledger.count(subject),
            freshness: ledger.freshness(subject),
        }
    }

    /// What a policy values it at. Random eviction values none, and is held against LRU.
    pub fn worth(&self, ranking: Ranking, now: Millis) -> i64 {
        match ranking {
            Ranking::Lru | Ranking::Lrm | Ranking::Random => -self.idle.0,
            Ranking::Lfu => self.counter.into(),
            Ranking::Ttl => self.deadline.map_or(0, |deadline| (deadline - now).0.max(0)),
        }
    }

    /// A key as it is being removed.
    pub(crate) fn last(subject: Subject, cause: Cause, server: &Server, ledger: &Ledger) -> Portrait {
        Portrait { state: State::Gone(cause), ..Portrait::of(subject, server, ledger) }
    }
}

impl Census {
    pub(super) fn take(activity: &Activity, server: &Server, ledger: &Ledger) -> Census {
        // A power of two, so that the same keys stay in sight while the count changes a little.
        let stride = server.count(Which::Main).div_ceil(MOST_KEYS_DRAWN.into()).next_power_of_two() as usize;
        let featured = activity.featured_keys(server);
        let mut keys = Vec::new();
        for (db, its) in server.dbs().iter().enumerate() {
            let some = its.entries.every(stride);
            let named = featured.iter().filter_map(|&key| Some((its.peek(key)?, key)));
            // A small expires dict is drawn key by key, however large the main one is.
            let is_drawn = stride > 1 && its.dict(Which::Expires).len() <= MOST_KEYS_DRAWN;
            let expires = its.dict(Which::Expires);
            let timed = is_drawn.then(|| expires.places().flat_map(|place| expires.chain(place, &its.entries)));
            let timed = timed.into_iter().flatten().map(|id| (id, its.entries[id].key));
            let subjects = some.map(|(id, entry)| (id, entry.key)).chain(named).chain(timed).map(|(id, key)| Subject {
                db,
                key,
                id,
            });
            keys.extend(subjects.map(|subject| Portrait::of(subject, server, ledger)));
        }
        let gone = activity.removed.iter().rev().filter(|key| stride == 1 || featured.contains(&key.key));
        keys.extend(gone.cloned());
        // A key that went and came back is there as it is now.
        keys.sort_unstable_by_key(|key| (key.db, key.key, matches!(key.state, State::Gone(_))));
        keys.dedup_by_key(|key| (key.db, key.key));

        let families = families(server.names());
        for key in &mut keys {
            let name = server.names().spell(key.key);
            key.family = families.iter().position(|&family| family == prefix(&name)).unwrap_or(families.len());
            key.is_featured = featured.contains(&key.key);
        }
        let families = families.iter().map(|prefix| redis_cli::brief(prefix, 12)).collect();
        Census { keys, is_whole: stride == 1, families }
    }

    pub fn family_of(&self, name: &[u8]) -> usize {
        let prefix = redis_cli::brief(prefix(name), 12);
        self.families.iter().position(|family| *family == prefix).unwrap_or(self.families.len())
    }

    /// The keys that are still in memory.
    pub fn residents(&self) -> impl Iterator<Item = &Portrait> {
        self.keys.iter().filter(|key| !matches!(key.state, State::Gone(_)))
    }

    pub fn find(&self, db: usize, key: Key) -> Option<&Portrait> {
        self.keys.binary_search_by_key(&(db, key), |its| (its.db, its.key)).ok().map(|index| &self.keys[index])
    }
}

/// Up to the first colon or digit.
fn prefix(name: &[u8]) -> &[u8] {
    name.split(|&byte| byte == b':' || byte.is_ascii_digit()).next().unwrap_or(name)
}

fn families(names: &Names) -> Vec<&[u8]> {
    let mut families = Vec::new();
    for family in names.stem_texts().take(STEMS_READ).map(prefix) {
        if !families.contains(&family) {
            families.push(family);
        }
    }
    families
}
