//! A database's list of the hashes whose fields have deadlines. Such a hash is not in `expires`.

use std::collections::VecDeque;

use indexmap::IndexMap;

use super::Key;
use super::dict::{Dict, Which};
use super::entry::Entries;
use super::object::Object;
use super::value::Hasher;
use crate::profile::Table;
use crate::units::{Bytes, Millis};

/// `HASH_NEW_EXPIRE_DIFF_THRESHOLD`: for a smaller gain, Redis does not move a hash up the line.
const LEAST_GAIN: Millis = Millis(4000);

#[derive(Clone, Debug)]
pub enum HashIndex {
    /// Redis keeps them in the order of their first deadlines, so it knows which are due.
    Ordered(Ordered),
    /// Valkey keeps them in a third table, in no order, and has to look.
    Scanned(Box<Scanned>),
}

#[derive(Clone, Debug, Default)]
pub struct Ordered {
    line: VecDeque<(Millis, Key)>,
    /// The hashes that stand in line by a later time than their first deadline.
    late: IndexMap<Key, Millis, Hasher>,
}

#[derive(Clone, Debug)]
pub struct Scanned {
    dict: Dict,
    entries: Entries,
    pub cursor: u32,
}

impl HashIndex {
    pub(super) fn new(table: Table, hash_seed: u64) -> HashIndex {
        if table != Table::Buckets {
            return HashIndex::Ordered(Ordered::default());
        }
        let (dict, entries) = (Dict::new(Which::Main, table), Entries::new(hash_seed));
        HashIndex::Scanned(Box::new(Scanned { dict, entries, cursor: 0 }))
    }

    pub fn count(&self) -> usize {
        match self {
            HashIndex::Ordered(hashes) => hashes.line.len(),
            HashIndex::Scanned(table) => table.dict.len() as usize,
        }
    }

    /// In the order in which the cycle comes to them.
    pub fn keys(&self) -> Box<dyn Iterator<Item = Key> + '_> {
        match self {
            HashIndex::Ordered(hashes) => Box::new(hashes.line.iter().map(|&(_, key)| key)),
            HashIndex::Scanned(table) => {
                let cursors = std::iter::successors(Some(0), |&at| Some(table.scan(at).1).filter(|&next| next != 0));
                Box::new(cursors.flat_map(|cursor| table.scan(cursor).0))
            }
        }
    }

    pub(crate) fn cursor(&self) -> u32 {
        if let HashIndex::Scanned(table) = self { table.cursor } else { 0 }
    }

    pub fn memory(&self) -> Bytes {
        if let HashIndex::Scanned(table) = self { table.dict.memory() } else { Bytes(0) }
    }

    /// Follows a change of a hash's first deadline.
    pub(super) fn update(&mut self, key: Key, before: Option<Millis>, after: Option<Millis>) {
        match (self, before, after) {
            (HashIndex::Ordered(hashes), ..) => hashes.update(key, before, after),
            (HashIndex::Scanned(table), None, Some(_)) => table.add(key),
            (HashIndex::Scanned(table), Some(_), None) => table.remove(key),
            (HashIndex::Scanned(_), ..) => {}
        }
    }
}

impl Ordered {
    /// The hash at the front, unless it is waiting out a later time than its first deadline.
    pub(crate) fn next(&self, now: Millis) -> Option<Key> {
        let &(listed, key) = self.line.front()?;
        (listed < now || !self.late.contains_key(&key)).then_some(key)
    }

    fn update(&mut self, key: Key, before: Option<Millis>, after: Option<Millis>) {
        let listed = self.late.swap_remove(&key).or(before);
        if let (Some(listed), Some(after)) = (listed, after)
            && after < listed
            && listed - after < LEAST_GAIN
        {
            self.late.insert(key, listed);
            return;
        }
        if let Some(listed) = listed {
            self.line.remove(self.line.partition_point(|&other| other < (listed, key)));
        }
        if let Some(after) = after {
            self.line.insert(self.line.partition_point(|&other| other < (after, key)), (after, key));
        }
    }
}

impl Scanned {
    /// The hashes of one chain, and the next cursor.
    pub(crate) fn scan(&self, cursor: u32) -> (Vec<Key>, u32) {
        let (places, next) = self.dict.scan(cursor);
        (places.flat_map(|place| self.dict.chain(place, &self.entries)).map(|id| self.entries[id].key).collect(), next)
    }

    fn add(&mut self, key: Key) {
        let id = self.entries.add(key, Object::NONE);
        self.dict.insert(id, &mut self.entries, Bytes(u64::MAX));
        self.finish_rehash();
    }

    fn remove(&mut self, key: Key) {
        let (_, id) = self.dict.locate(key, &self.entries).expect("a hash with a deadline is listed");
        self.dict.remove(id, &mut self.entries);
        self.entries.release(id);
        self.dict.shrink_if_sparse(Bytes(u64::MAX));
        self.finish_rehash();
    }

    /// Nothing shows this table's rehash, so it is done at once.
    fn finish_rehash(&mut self) {
        while self.dict.is_rehashing() {
            self.dict.rehash(100, &mut self.entries);
        }
    }
}
