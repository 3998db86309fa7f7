//! The dict: a chained hash table that resizes a little at a time.
//!
//! A resize allocates a second array of buckets. From then on each lookup, insert and delete moves one chain
//! across, so that no single command pays for the whole table.

mod sample;
mod scan;

pub use scan::scan_order;

use super::Key;
use super::entry::{Entries, EntryId};
use crate::units::Bytes;

/// `DICT_HT_INITIAL_SIZE`.
const SMALLEST: u32 = 4;
/// `HASHTABLE_MIN_FILL`: a table that is less full than this starts to shrink.
const MIN_FILL_PERCENT: u64 = 10;
/// `HASHTABLE_MAX_LOAD_FACTOR`: with more keys to a bucket, a table grows even past `maxmemory`.
pub const MAX_LOAD_FACTOR: f64 = 1.618;
/// A rehash step gives up after this many empty buckets.
const EMPTY_VISITS: u32 = 10;

/// One of a database's two dicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// Every key.
    Main,
    /// The keys that have a deadline.
    Expires,
}

/// While a child lives, a table resizes only if it is out of balance by a factor of this.
const FORCED_RATIO: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resizing {
    Freely,
    /// A rehash that is under way goes on.
    StartNone,
    Paused,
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
    len: u32,
}

impl Array {
    fn of(buckets: u32) -> Array {
        Array { heads: vec![None; buckets as usize], len: 0 }
    }

    fn size(&self) -> u32 {
        self.heads.len() as u32
    }
}

#[derive(Clone, Debug)]
pub struct Dict {
    which: Which,
    /// What one bucket takes.
    bucket: Bytes,
    arrays: [Array; 2],
    /// During a rehash, the buckets of array 0 below this one have been moved.
    moved: u32,
    /// Set during a scan, which would miss keys if they moved under it.
    pub(crate) rehash_paused: bool,
    pub(crate) resizing: Resizing,
}

impl Dict {
    pub(crate) fn new(which: Which, bucket: Bytes) -> Dict {
        Dict { which, bucket, arrays: Default::default(), moved: 0, rehash_paused: false, resizing: Resizing::Freely }
    }

    /// Gives a dict that has no table yet one for so many keys.
    pub(crate) fn reserve(&mut self, keys: u32) {
        if self.slots() == 0 && keys > 0 {
            self.arrays[0] = Array::of(keys.max(SMALLEST).next_power_of_two());
        }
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
        self.slots() > SMALLEST && u64::from(self.len()) * 100 < percent * u64::from(self.slots())
    }

    pub fn head(&self, place: Place) -> Option<EntryId> {
        self.arrays[place.array].heads[place.bucket as usize]
    }

    pub fn after(&self, id: EntryId, entries: &Entries) -> Option<EntryId> {
        entries[id].next[self.which as usize]
    }

    /// The entries of one bucket, front to back.
    pub fn chain<'a>(&'a self, place: Place, entries: &'a Entries) -> impl Iterator<Item = EntryId> + 'a {
        let mut next = self.head(place);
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

    /// Puts an entry at the front of its chain. `headroom` is the most that a new array should take.
    pub(crate) fn insert(&mut self, id: EntryId, entries: &mut Entries, headroom: Bytes) {
        self.prepare_insert(entries, headroom);
        self.link(id, usize::from(self.is_rehashing()), entries);
    }

    /// `_dictExpandIfNeeded`: the upkeep that comes with any attempt to insert, even of a key that is already there.
    pub(crate) fn prepare_insert(&mut self, entries: &mut Entries, headroom: Bytes) {
        self.rehash_step(entries);
        let len = self.len();
        let size = self.arrays[0].size();
        if size == 0 {
            self.arrays[0] = Array::of(SMALLEST);
        } else if len >= size
            && !self.is_rehashing()
            && (self.resizing == Resizing::Freely || len / size > FORCED_RATIO)
        {
            // Growing past maxmemory would evict keys to pay for buckets, so it waits until chains get long.
            let grown = (len + 1).next_power_of_two();
            let fits = self.bucket.times(grown.into()) <= headroom;
            if fits || f64::from(len) / f64::from(size) > MAX_LOAD_FACTOR {
                self.arrays[1] = Array::of(grown);
            }
        }
    }

    pub(crate) fn remove(&mut self, id: EntryId, entries: &mut Entries) {
        self.rehash_step(entries);
        let hash = entries.hash(entries[id].key);
        let next = self.after(id, entries);
        for array in 0..2 {
            let place = self.place_of(hash, array).expect("the entry is in this dict");
            if self.head(place) == Some(id) {
                self.arrays[array].heads[place.bucket as usize] = next;
            } else {
                let before = self.chain(place, entries).find(|&other| self.after(other, entries) == Some(id));
                let Some(before) = before else { continue };
                entries[before].next[self.which as usize] = next;
            }
            self.arrays[array].len -= 1;
            return;
        }
    }

    /// `htNeedsResize`. Only the cron asks.
    pub(crate) fn wants_shrink(&self) -> bool {
        !self.is_rehashing() && self.is_emptier_than(MIN_FILL_PERCENT)
    }

    pub(crate) fn shrink(&mut self) {
        self.arrays[1] = Array::of(self.len().max(SMALLEST).next_power_of_two());
    }

    #[inline]
    pub(crate) fn rehash_step(&mut self, entries: &mut Entries) {
        if self.is_rehashing() && !self.rehash_paused && !self.is_empty() && !self.waits_for_child() {
            self.rehash(1, entries);
        }
    }

    fn waits_for_child(&self) -> bool {
        let [old, new] = self.sizes();
        self.resizing == Resizing::Paused && old.max(new) / old.min(new) < FORCED_RATIO
    }

    /// `dictRehash`: moves up to `steps` chains to the new array.
    pub(crate) fn rehash(&mut self, steps: u32, entries: &mut Entries) -> Rehashed {
        let mut done = Rehashed::default();
        for _ in 0..steps {
            if self.arrays[0].len == 0 {
                break;
            }
            while self.arrays[0].heads[self.moved as usize].is_none() {
                self.moved += 1;
                done.empty_buckets += 1;
                if done.empty_buckets == steps * EMPTY_VISITS {
                    return done;
                }
            }
            let mut next = self.arrays[0].heads[self.moved as usize].take();
            while let Some(id) = next {
                next = self.after(id, entries);
                self.arrays[0].len -= 1;
                self.link(id, 1, entries);
                done.keys += 1;
            }
            self.moved += 1;
        }
        if self.arrays[0].len == 0 {
            self.arrays[0] = std::mem::take(&mut self.arrays[1]);
            self.moved = 0;
        }
        done
    }

    fn link(&mut self, id: EntryId, array: usize, entries: &mut Entries) {
        let array = &mut self.arrays[array];
        let bucket = entries.hash(entries[id].key) & (array.size() - 1);
        entries[id].next[self.which as usize] = array.heads[bucket as usize].replace(id);
        array.len += 1;
    }
}

/// The work that a batch of rehash steps did.
#[derive(Default)]
pub(crate) struct Rehashed {
    pub keys: u32,
    pub empty_buckets: u32,
}

#[cfg(test)]
mod tests;
