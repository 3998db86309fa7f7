//! The hashes whose fields have deadlines.

use keyfall_core::store::Value;
use keyfall_core::{Cause, Key, Millis, Server, Subject, Which};

use super::{Activity, State};

#[derive(Clone, Debug, PartialEq)]
pub struct TimedHash {
    pub db: usize,
    pub key: Key,
    /// Its first few: those with deadlines, soonest first, and then the rest.
    pub fields: Vec<TimedField>,
    pub count: usize,
    /// The event has come to it.
    pub is_visited: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimedField {
    pub name: Vec<u8>,
    pub deadline: Option<Millis>,
    pub state: State,
}

impl TimedHash {
    pub(crate) const MOST: usize = 240;
    const MOST_FIELDS: usize = 8;
    /// Among so few keys, the hashes that have no deadline are shown too.
    const FEW_KEYS: u64 = 8;

    pub(crate) fn of(subject: Subject, server: &Server) -> Option<TimedHash> {
        let Value::Hash(hash) = &*server.dbs()[subject.db].value(subject.id) else { return None };
        let fields = hash.by_deadline().take(TimedHash::MOST_FIELDS).map(|(name, field)| TimedField {
            name: name.clone(),
            deadline: field.deadline,
            state: if field.is_expired(server.now().millis()) { State::Stale } else { State::Alive },
        });
        Some(TimedHash {
            db: subject.db,
            key: subject.key,
            fields: fields.collect(),
            count: hash.len(),
            is_visited: false,
        })
    }

    pub(crate) fn is(&self, subject: Subject) -> bool {
        (self.db, self.key) == (subject.db, subject.key)
    }

    /// Those that the event has met, as they were then, and the others in the order in which the cycle comes to them.
    pub(super) fn all(activity: &Activity, server: &Server) -> Vec<TimedHash> {
        let find = |db: usize, key: Key| Some(Subject { db, key, id: server.dbs()[db].peek(key)? });
        let mut hashes = activity.hashes.clone();
        for hash in &mut hashes {
            hash.is_visited = true;
            let now = find(hash.db, hash.key).map(|subject| server.dbs()[hash.db].value(subject.id));
            for field in hash.fields.iter_mut().filter(|field| field.state == State::Stale) {
                if !matches!(now.as_deref(), Some(Value::Hash(now)) if now.get(&field.name).is_some()) {
                    field.state = State::Gone(Cause::ActiveExpiry);
                }
            }
        }
        let listed =
            server.dbs().iter().enumerate().flat_map(|(db, its)| its.timed_hashes.keys().map(move |key| (db, key)));
        let mut others: Box<dyn Iterator<Item = Subject>> = Box::new(listed.filter_map(|(db, key)| find(db, key)));
        // A hash whose last deadline has gone would seem to have gone with it.
        if server.stats().expired_fields > 0 && server.count(Which::Main) <= TimedHash::FEW_KEYS {
            let keys =
                server.dbs().iter().enumerate().flat_map(|(db, its)| {
                    its.iter(Which::Main).map(move |(id, entry)| Subject { db, key: entry.key, id })
                });
            others = Box::new(keys);
        }
        let others = others.filter(|&subject| !activity.hashes.iter().any(|hash| hash.is(subject)));
        hashes.extend(others.take(TimedHash::MOST - hashes.len()).filter_map(|subject| TimedHash::of(subject, server)));
        hashes.sort_by_cached_key(|hash| hash.turn(server));
        hashes
    }

    fn turn(&self, server: &Server) -> i64 {
        match server.rules().is_valkey() {
            true => server.dbs()[self.db].entries.hash(self.key).reverse_bits().into(),
            false => self.fields.first().and_then(|field| field.deadline).map_or(i64::MAX, |deadline| deadline.0),
        }
    }
}
