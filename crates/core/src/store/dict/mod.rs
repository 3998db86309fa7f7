//! The dict: a chained hash table that resizes a little at a time.
//!
//! A resize allocates a second array of buckets. From then on each lookup, insert and delete moves one chain
//! across, so that no single command pays for the whole table.
//!
//! One type stands for each kind of [`Table`]. In Valkey's, a chain is the keys of a bucket and its children, in the
//! order of their places.

mod linking;
mod resize;
mod sample;
mod scan;

pub use resize::MAX_LOAD_FACTOR;
pub(crate) use resize::Resizing;
pub use scan::scan_order;

use super::Key;
use super::entry::{Entries, EntryId};
use crate::profile::Table;
use crate::units::Bytes;

/// One of a database's two dicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// Every key.
    Main,
    /// The keys that have a deadline.
    Expires,
}

/// A bucket. Array 1 exists only during a rehash, and is its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub array: usize,
    pub bucket: u32,
}

#[derive(Clone, Debug, Default)]
struct Array {
    heads: Vec<Option<EntryId>>,
    /// For each bucket, a bit for each of its own places that holds a key. Up to 7.2 a bucket has none.
    taken: Vec<u8>,
    len: u32,
}

impl Array {
    fn of(buckets: u32, table: Table) -> Array {
        let with_places = if table == Table::Entries { 0 } else { buckets as usize };
        Array { heads: vec![None; buckets as usize], taken: vec![0; with_places], len: 0 }
    }

    fn size(&self) -> u32 {
        self.heads.len() as u32
    }
}

#[derive(Clone, Debug)]
pub struct Dict {
    which: Which,
    table: Table,
    /// Its arrays, and any links or child buckets.
    memory: Bytes,
    arrays: [Array; 2],
    /// During a rehash, the buckets of array 0 below this one have been moved.
    moved: u32,
    /// Set during a scan, which would miss keys if they moved under it.
    pub(crate) rehash_paused: bool,
    pub(crate) resizing: Resizing,
}

impl Dict {
    pub(crate) fn new(which: Which, table: Table) -> Dict {
        Dict {
            which,
            table,
            memory: Bytes(0),
            arrays: Default::default(),
            moved: 0,
            rehash_paused: false,
            resizing: Resizing::Freely,
        }
    }

    #[inline]
    pub fn memory(&self) -> Bytes {
        self.memory
    }

    pub fn len(&self) -> u32 {
        self.arrays[0].len + self.arrays[1].len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many buckets each array has.
    pub fn sizes(&self) -> [u32; 2] {
        [self.arrays[0].size(), self.arrays[1].size()]
    }

    pub fn slots(&self) -> u32 {
        self.arrays[0].size() + self.arrays[1].size()
    }

    pub fn is_rehashing(&self) -> bool {
        self.arrays[1].size() > 0
    }

    /// Whether the table is above the smallest size and has fewer than `percent` entries per 100 slots.
    pub fn is_emptier_than(&self, percent: u64) -> bool {
        self.slots() > self.table.smallest() && u64::from(self.len()) * 100 < percent * u64::from(self.slots())
    }

    pub fn head(&self, place: Place) -> Option<EntryId> {
        self.arrays[place.array].heads[place.bucket as usize]
    }

    pub fn after(&self, id: EntryId, entries: &Entries) -> Option<EntryId> {
        entries[id].next[self.which as usize]
    }

    /// The entries of one bucket, front to back.
    pub fn chain<'a>(&'a self, place: Place, entries: &'a Entries) -> impl Iterator<Item = EntryId> + 'a {
        self.chain_from(self.head(place), entries)
    }

    fn chain_from<'a>(&'a self, mut next: Option<EntryId>, entries: &'a Entries) -> impl Iterator<Item = EntryId> + 'a {
        std::iter::from_fn(move || next.inspect(|&id| next = self.after(id, entries)))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let sizes = self.sizes();
        (0..2).flat_map(move |array| (0..sizes[array]).map(move |bucket| Place { array, bucket }))
    }

    pub fn iter<'a>(&'a self, entries: &'a Entries) -> impl Iterator<Item = EntryId> + 'a {
        self.places().flat_map(move |place| self.chain(place, entries))
    }

    /// The bucket of `array` that a hash selects, if that array exists.
    pub fn place_of(&self, hash: u32, array: usize) -> Option<Place> {
        Some(Place { array, bucket: hash & self.arrays[array].size().checked_sub(1)? })
    }

    /// Finds a key without doing any rehash work.
    #[inline(always)]
    pub fn locate(&self, key: Key, entries: &Entries) -> Option<(Place, EntryId)> {
        let hash = entries.hash(key);
        for array in 0..2 {
            let place = self.place_of(hash, array)?;
            if let Some(id) = self.chain(place, entries).find(|&id| entries[id].key == key) {
                return Some((place, id));
            }
        }
        None
    }

    /// `headroom` is the most that a new array should take.
    pub(crate) fn insert(&mut self, id: EntryId, entries: &mut Entries, headroom: Bytes) {
        self.prepare_insert(entries[id].key, entries, headroom);
        self.link(id, usize::from(self.is_rehashing()), entries);
    }

    /// The upkeep that comes with any attempt to insert, even of a key that is already there.
    pub(crate) fn prepare_insert(&mut self, key: Key, entries: &mut Entries, headroom: Bytes) {
        self.rehash_step_to_write(key, entries);
        self.grow_if_full(headroom);
    }

    pub(crate) fn remove(&mut self, id: EntryId, entries: &mut Entries) {
        self.rehash_step_to_write(entries[id].key, entries);
        let hash = entries.hash(entries[id].key);
        for array in 0..2 {
            let place = self.place_of(hash, array).expect("the entry is in this dict");
            if self.unlink(id, place, entries) {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
