//! A database: the main dict, the expires dict, and the memory that they hold.

use std::borrow::Cow;

use super::dict::{Dict, Resizing, Which};
use super::entry::{Entries, Entry, EntryId};
use super::name::{Key, Names};
use super::object::{Heap, LruField, Object};
use super::value::{Type, Value};
use crate::profile::Layout;
use crate::units::{Bytes, Millis};

/// The expiry cycle passes over a table with fewer keys than this in a hundred buckets, until it has been shrunk.
const LEAST_PERCENT_TO_SAMPLE: u64 = 1;

#[derive(Clone, Debug)]
pub struct Db {
    pub entries: Entries,
    dicts: [Dict; 2],
    heap: Heap,
    layout: &'static Layout,
    /// Everything but the bucket arrays.
    data: Bytes,
    /// A running estimate, from the live keys that the expiry cycle happens to sample.
    pub avg_ttl: Millis,
    /// Where the expiry cycle's scan goes on.
    pub expires_cursor: u32,
}

impl Db {
    pub(crate) fn new(hash_seed: u64, layout: &'static Layout) -> Db {
        let mut entries = Entries::default();
        entries.hash_seed = hash_seed;
        let dicts = [Which::Main, Which::Expires].map(|which| Dict::new(which, layout.bucket));
        Db { entries, dicts, heap: Heap::default(), layout, data: Bytes(0), avg_ttl: Millis(0), expires_cursor: 0 }
    }

    pub fn dict(&self, which: Which) -> &Dict {
        &self.dicts[which as usize]
    }

    pub(crate) fn dict_mut(&mut self, which: Which) -> (&mut Dict, &mut Entries) {
        (&mut self.dicts[which as usize], &mut self.entries)
    }

    pub(crate) fn set_resizing(&mut self, resizing: Resizing) {
        self.dicts.iter_mut().for_each(|dict| dict.resizing = resizing);
    }

    pub(crate) fn pause_rehash(&mut self, which: Which, is_paused: bool) {
        self.dicts[which as usize].rehash_paused = is_paused;
    }

    pub(crate) fn reserve(&mut self, which: Which, keys: u32) {
        self.dicts[which as usize].reserve(keys);
    }

    pub(crate) fn shrink_sparse_tables(&mut self) {
        self.dicts.iter_mut().filter(|dict| dict.wants_shrink()).for_each(Dict::shrink);
    }

    /// The allocations of its collections.
    pub(crate) fn parts(&self) -> u64 {
        self.heap.parts()
    }

    pub fn is_worth_sampling(&self) -> bool {
        let expires = self.dict(Which::Expires);
        !expires.is_empty() && !expires.is_emptier_than(LEAST_PERCENT_TO_SAMPLE)
    }

    /// A bucket here is half the size of Redis's.
    pub(crate) fn real_bytes(&self) -> Bytes {
        Bytes(self.entries.capacity() as u64 * size_of::<Entry>() as u64 + self.bucket_memory().0 / 2)
            + self.heap.real_bytes
    }

    /// The keys that are past their deadline but still here.
    pub fn stale(&self, now: Millis) -> impl Iterator<Item = EntryId> {
        self.entries.iter().filter(move |(_, entry)| entry.is_expired(now)).map(|(id, _)| id)
    }

    /// The keys of one dict in the order of memory, which is many times faster than that of buckets.
    pub fn members(&self, which: Which) -> impl Iterator<Item = (EntryId, &Entry)> {
        self.entries.iter().filter(move |(_, entry)| which == Which::Main || entry.deadline().is_some())
    }

    /// In the order of buckets.
    pub fn iter(&self, which: Which) -> impl Iterator<Item = (EntryId, &Entry)> {
        self.dict(which).iter(&self.entries).map(|id| (id, &self.entries[id]))
    }

    /// Finds a key and changes nothing, as no command could.
    pub fn peek(&self, key: Key) -> Option<EntryId> {
        self.dict(Which::Main).locate(key, &self.entries).map(|(_, id)| id)
    }

    pub fn value(&self, id: EntryId) -> Cow<'_, Value> {
        self.heap.get(self.entries[id].object.value)
    }

    #[inline]
    pub(crate) fn kind(&self, id: EntryId) -> Type {
        self.heap.kind(self.entries[id].object.value)
    }

    pub fn bucket_memory(&self) -> Bytes {
        self.layout.bucket.times(self.dicts.iter().map(|dict| u64::from(dict.slots())).sum())
    }

    #[inline]
    pub fn memory(&self) -> Bytes {
        self.data + self.bucket_memory()
    }

    /// What deleting this key would free.
    pub fn memory_of(&self, id: EntryId, names: &Names) -> Bytes {
        let entry = &self.entries[id];
        let in_expires = entry.deadline().map_or(Bytes(0), |_| self.layout.dict_entry);
        self.layout.key(names.length(entry.key)) + self.value(id).memory(self.layout) + in_expires
    }

    #[inline(always)]
    pub(crate) fn find(&mut self, which: Which, key: Key) -> Option<EntryId> {
        self.rehash_step(which);
        self.dict(which).locate(key, &self.entries).map(|(_, id)| id)
    }

    #[inline]
    pub(crate) fn rehash_step(&mut self, which: Which) {
        self.dicts[which as usize].rehash_step(&mut self.entries);
    }

    pub(crate) fn add(&mut self, key: Key, value: Value, lru: LruField, names: &Names, headroom: Bytes) -> EntryId {
        self.data += self.layout.key(names.length(key)) + value.memory(self.layout);
        let id = self.entries.add(key, Object { lru, value: self.heap.store(value) });
        self.dicts[Which::Main as usize].insert(id, &mut self.entries, headroom);
        id
    }

    /// Changes a key's value in place, keeping the books.
    pub(crate) fn edit<T>(&mut self, id: EntryId, change: impl FnOnce(&mut Value) -> T) -> T {
        let object = &mut self.entries[id].object;
        let mut value = self.heap.take(object.value);
        self.data -= value.memory(self.layout);
        let result = change(&mut value);
        self.data += value.memory(self.layout);
        object.value = self.heap.store(value);
        result
    }

    pub(crate) fn set_deadline(&mut self, id: EntryId, deadline: Option<Millis>, headroom: Bytes) {
        let (expires, entries) = self.dict_mut(Which::Expires);
        match (entries[id].deadline(), deadline) {
            (None, Some(_)) => {
                expires.insert(id, entries, headroom);
                self.data += self.layout.dict_entry;
            }
            (Some(_), Some(_)) => expires.prepare_insert(entries, headroom),
            (Some(_), None) => {
                expires.remove(id, entries);
                self.data -= self.layout.dict_entry;
            }
            (None, None) => expires.rehash_step(entries),
        }
        self.entries[id].set_deadline(deadline);
    }

    pub(crate) fn remove(&mut self, id: EntryId, names: &Names) -> Value {
        self.set_deadline(id, None, Bytes(0));
        self.dicts[Which::Main as usize].remove(id, &mut self.entries);
        self.entries.release(id);
        let Entry { key, object, .. } = self.entries[id];
        let value = self.heap.take(object.value);
        self.data -= self.layout.key(names.length(key)) + value.memory(self.layout);
        value
    }
}
