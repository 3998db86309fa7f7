//! Where a database keeps its keys: 32 real bytes each, in chunks, with no allocation per key.
//!
//! Redis allocates one entry in each dict. Here one record holds both entries' links.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::Key;
use super::object::Object;
use crate::units::Millis;

const CHUNK: usize = 1 << 16;
const NO_DEADLINE: Millis = Millis(-1);
/// In place of a deadline, marks a record that is not in use.
const VACANT: Millis = Millis(-2);

/// Names a key's record for as long as the key lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId(NonZeroU32);

impl EntryId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct Entry {
    pub key: Key,
    pub object: Object,
    deadline: Millis,
    /// The next entry in this one's chain, in the main dict and in expires.
    pub(crate) next: [Option<EntryId>; 2],
}

const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    pub fn deadline(&self) -> Option<Millis> {
        (self.deadline != NO_DEADLINE).then_some(self.deadline)
    }

    /// A key is still alive during the very millisecond of its deadline.
    pub fn is_expired(&self, now: Millis) -> bool {
        self.deadline().is_some_and(|deadline| now > deadline)
    }

    pub(crate) fn set_deadline(&mut self, deadline: Option<Millis>) {
        self.deadline = deadline.unwrap_or(NO_DEADLINE);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Entries {
    chunks: Vec<Vec<Entry>>,
    /// Records given back, chained through their first link.
    free: Option<EntryId>,
    hash_seed: u64,
}

impl Entries {
    pub(crate) fn new(hash_seed: u64) -> Entries {
        Entries { hash_seed, ..Entries::default() }
    }
    /// Stands in for Redis's keyed SipHash: any well-mixed keyed hash spreads keys the same way.
    pub fn hash(&self, key: Key) -> u32 {
        let mixed = (key.bits() ^ self.hash_seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    /// How many records there are, in use or not.
    pub fn capacity(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    /// Every key, in the order of memory. That is many times faster than following chains.
    pub fn iter(&self) -> impl Iterator<Item = (EntryId, &Entry)> {
        let records = self.chunks.iter().flatten().enumerate().filter(|(_, entry)| entry.deadline != VACANT);
        records.map(|(index, entry)| (EntryId(NonZeroU32::MIN.saturating_add(index as u32)), entry))
    }

    /// The keys among every `stride`th record, without reading the rest.
    pub fn every(&self, stride: usize) -> impl Iterator<Item = (EntryId, &Entry)> {
        let records = self.chunks.iter().flatten().enumerate().step_by(stride);
        let records = records.filter(|(_, entry)| entry.deadline != VACANT);
        records.map(|(index, entry)| (EntryId(NonZeroU32::MIN.saturating_add(index as u32)), entry))
    }

    pub(crate) fn add(&mut self, key: Key, object: Object) -> EntryId {
        let entry = Entry { key, object, deadline: NO_DEADLINE, next: [None; 2] };
        if let Some(id) = self.free {
            self.free = std::mem::replace(&mut self[id], entry).next[0];
            return id;
        }
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < CHUNK => chunk.push(entry),
            _ => self.chunks.push(vec![entry]),
        }
        EntryId(NonZeroU32::new(self.capacity() as u32).expect("a record was just added"))
    }

    pub(crate) fn release(&mut self, id: EntryId) {
        self[id].next[0] = self.free.replace(id);
        self[id].deadline = VACANT;
    }
}

impl Index<EntryId> for Entries {
    type Output = Entry;

    #[inline]
    fn index(&self, id: EntryId) -> &Entry {
        &self.chunks[id.index() / CHUNK][id.index() % CHUNK]
    }
}

impl IndexMut<EntryId> for Entries {
    #[inline]
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.chunks[id.index() / CHUNK][id.index() % CHUNK]
    }
}
