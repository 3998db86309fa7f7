//! A database: the main dict, the expires dict, and the memory that they hold.

mod changes;

use std::borrow::Cow;

use super::dict::{Dict, Resizing, Which};
use super::entry::{Entries, Entry, EntryId};
use super::hash_index::HashIndex;
use super::name::Key;
use super::object::Heap;
use super::slabs::Slabs;
use super::value::{Encoding, Type, Value};
use crate::profile::Layout;
use crate::units::{Bytes, Millis};

/// The expiry cycle passes over a table with fewer keys than this in a hundred buckets, until it has been shrunk.
const LEAST_PERCENT_TO_SAMPLE: u64 = 1;

#[derive(Clone, Debug)]
pub struct Db {
    pub entries: Entries,
    dicts: [Dict; 2],
    pub timed_hashes: HashIndex,
    /// Followed only on request, since it costs time.
    pub slabs: Option<Slabs>,
    heap: Heap,
    layout: &'static Layout,
    /// Everything but the two dicts.
    data: Bytes,
    /// A running estimate, from the live keys that the expiry cycle happens to sample.
    pub avg_ttl: Millis,
    /// Where the expiry cycle's scan goes on.
    pub expires_cursor: u32,
}

impl Db {
    pub(crate) fn new(hash_seed: u64, layout: &'static Layout) -> Db {
        Db {
            entries: Entries::new(hash_seed),
            dicts: [Which::Main, Which::Expires].map(|which| Dict::new(which, layout.table)),
            timed_hashes: HashIndex::new(layout.table, hash_seed),
            slabs: None,
            heap: Heap::default(),
            layout,
            data: Bytes(0),
            avg_ttl: Millis(0),
            expires_cursor: 0,
        }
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

    pub(crate) fn resize_tables(&mut self, headroom: Bytes) {
        self.dicts.iter_mut().for_each(|dict| dict.resize_if_due(headroom));
    }

    /// The allocations of its collections.
    pub(crate) fn parts(&self) -> u64 {
        self.heap.parts()
    }

    pub fn is_worth_sampling(&self) -> bool {
        let expires = self.dict(Which::Expires);
        !expires.is_empty() && !expires.is_emptier_than(LEAST_PERCENT_TO_SAMPLE)
    }

    pub(crate) fn real_bytes(&self) -> Bytes {
        let buckets: usize = self.dicts.iter().map(|dict| dict.slots() as usize).sum();
        let tables = self.entries.capacity() * size_of::<Entry>() + buckets * size_of::<EntryId>();
        Bytes(tables as u64) + self.heap.real_bytes + self.slabs.as_ref().map_or(Bytes(0), Slabs::real_bytes)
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

    pub(crate) fn holds_value(&self, id: EntryId) -> bool {
        self.entries[id].object.shape().holds_value
    }

    pub(crate) fn encoding(&self, id: EntryId) -> Encoding {
        if self.holds_value(id) { Encoding::Embstr } else { self.value(id).encoding() }
    }

    /// The two dicts, without the entries that 7.2 has for each key.
    #[inline]
    pub fn bucket_memory(&self) -> Bytes {
        self.dicts[0].memory() + self.dicts[1].memory()
    }

    #[inline]
    pub fn memory(&self) -> Bytes {
        self.data + self.bucket_memory()
    }

    #[inline(always)]
    pub(crate) fn find(&mut self, which: Which, key: Key) -> Option<EntryId> {
        self.dicts[which as usize].rehash_step_at(key, &mut self.entries);
        self.dict(which).locate(key, &self.entries).map(|(_, id)| id)
    }

    #[inline]
    pub(crate) fn rehash_step(&mut self, which: Which) {
        self.dicts[which as usize].rehash_step(&mut self.entries);
    }
}
