//! When a dict grows and shrinks, and the rehash that carries its keys across.

use super::{Array, Dict};
use crate::profile::Table;
use crate::store::Key;
use crate::store::entry::Entries;
use crate::units::Bytes;

/// `HASHTABLE_MAX_LOAD_FACTOR`: with more keys to a bucket, a table grows even past `maxmemory`.
pub const MAX_LOAD_FACTOR: f64 = 1.618;
/// `MAX_FILL_PERCENT_HARD`: Valkey's grows at this many keys to a place, whatever the limit and any child.
const HARD_LOAD: u32 = 5;
/// A rehash step gives up after this many empty buckets.
const EMPTY_VISITS: u32 = 10;
/// While a child lives, a table resizes only if it is out of balance by a factor of this.
const FORCED_RATIO: u32 = 5;
/// The same in Redis 8, for growing and for shrinking.
const FORCED_GROWTH: u32 = 4;
const FORCED_SHRINK: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resizing {
    Freely,
    /// A rehash that is under way goes on.
    StartNone,
    Paused,
}

/// The work that a batch of rehash steps did.
#[derive(Default)]
pub(crate) struct Rehashed {
    pub keys: u32,
    pub empty_buckets: u32,
}

impl Dict {
    /// Gives a dict that has no table yet one for so many keys.
    pub(crate) fn reserve(&mut self, keys: u32) {
        if self.slots() == 0 && keys > 0 {
            self.resize(keys);
        }
    }

    /// Starts a rehash, unless there is nothing to carry across.
    #[cold]
    fn resize(&mut self, keys: u32) {
        let buckets = self.table.size_for(keys);
        if buckets != self.arrays[0].size() {
            self.memory += self.table.bucket().times(buckets.into());
            self.arrays[1] = Array::of(buckets, self.table);
            if self.arrays[0].size() == 0 || (self.is_empty() && self.table != Table::Entries) {
                self.end_rehash();
            }
        }
    }

    fn end_rehash(&mut self) {
        self.memory -= self.table.bucket().times(self.arrays[0].size().into());
        self.arrays[0] = std::mem::take(&mut self.arrays[1]);
        self.moved = 0;
    }

    /// `_dictExpandIfNeeded`. `headroom` is the most that a new array should take.
    #[inline]
    pub(crate) fn grow_if_full(&mut self, headroom: Bytes) {
        if self.is_full() && self.may_grow(headroom) {
            self.resize(self.len() + 1);
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.is_at_capacity() && !self.is_rehashing()
    }

    /// Of the array that it has, or is moving to.
    #[inline]
    pub(crate) fn is_at_capacity(&self) -> bool {
        self.len() >= self.arrays[usize::from(self.is_rehashing())].size() * self.table.places()
    }

    /// Growing past maxmemory would evict keys to pay for buckets, so it waits until chains get long.
    fn may_grow(&self, headroom: Bytes) -> bool {
        let len = self.len();
        let Some(load) = len.checked_div(self.arrays[0].size() * self.table.places()) else { return true };
        let is_crowded = f64::from(len) / f64::from(self.arrays[0].size()) > MAX_LOAD_FACTOR;
        let (passes_child, passes_limit) = match self.table {
            Table::Entries => (load > FORCED_RATIO, is_crowded),
            Table::Links => (load >= FORCED_GROWTH, is_crowded),
            Table::Buckets => (load >= HARD_LOAD, load >= HARD_LOAD),
        };
        (self.resizing == Resizing::Freely || passes_child) && (self.fits(len + 1, headroom) || passes_limit)
    }

    fn fits(&self, keys: u32, headroom: Bytes) -> bool {
        self.table.bucket().times(self.table.size_for(keys).into()) <= headroom
    }

    /// `htNeedsResize`, or `dictShrinkIfNeeded`. Of Redis 8's two arrays even the smaller must fit under the limit.
    fn may_shrink(&self, headroom: Bytes) -> bool {
        let size = self.arrays[0].size();
        let is_nearly_empty = u64::from(self.len()) * u64::from(FORCED_SHRINK) <= u64::from(size * self.table.places());
        !self.is_rehashing()
            && self.table.is_sparse(self.len(), size)
            && (self.resizing == Resizing::Freely || is_nearly_empty)
            && (self.table != Table::Links || self.fits(self.len(), headroom))
    }

    /// Whether the key that was just deleted may set off a shrink. Up to 7.2, only the cron does.
    #[inline]
    pub(crate) fn is_left_sparse(&self) -> bool {
        // Redis 8 asks before it counts the key as gone.
        let counted = self.len() + u32::from(self.table == Table::Links);
        self.table != Table::Entries && !self.rehash_paused && self.table.is_sparse(counted, self.arrays[0].size())
    }

    pub(crate) fn shrink_if_sparse(&mut self, headroom: Bytes) {
        if self.may_shrink(headroom) {
            self.resize(self.len());
        }
    }

    /// Whether the cron would resize it.
    pub(crate) fn is_due_to_resize(&self, headroom: Bytes) -> bool {
        let grows = self.table != Table::Entries && !self.is_empty() && self.is_full() && self.may_grow(headroom);
        grows || self.may_shrink(headroom)
    }

    /// The cron's share.
    pub(crate) fn resize_if_due(&mut self, headroom: Bytes) {
        if self.is_due_to_resize(headroom) {
            self.resize(self.len() + u32::from(self.is_full()));
        }
    }

    #[inline]
    pub(crate) fn rehash_step(&mut self, entries: &mut Entries) {
        if self.may_rehash() {
            self.rehash(1, entries);
        }
    }

    /// The step that comes with looking for a key. Redis 8 moves the key's own chain, which it is about to read anyway.
    #[inline]
    pub(crate) fn rehash_step_at(&mut self, key: Key, entries: &mut Entries) {
        if !self.may_rehash() {
            return;
        }
        match self.place_of(entries.hash(key), 0).filter(|&own| self.table == Table::Links && self.head(own).is_some())
        {
            Some(own) => {
                self.move_chain(own.bucket, entries);
                self.end_rehash_if_done();
            }
            None => drop(self.rehash(1, entries)),
        }
    }

    /// The step that comes with an insert or a delete. A child does not hold back Valkey's.
    #[inline]
    pub(super) fn rehash_step_to_write(&mut self, key: Key, entries: &mut Entries) {
        if self.table != Table::Buckets {
            self.rehash_step_at(key, entries);
        } else if self.is_rehashing() && !self.rehash_paused {
            self.rehash(1, entries);
        }
    }

    #[inline]
    fn may_rehash(&self) -> bool {
        self.is_rehashing() && !self.rehash_paused && !self.is_empty() && !self.waits_for_child()
    }

    fn waits_for_child(&self) -> bool {
        let [old, new] = self.sizes();
        let ratio = old.max(new) / old.min(new);
        self.resizing == Resizing::Paused
            && match self.table {
                Table::Entries => ratio < FORCED_RATIO,
                Table::Links => ratio < if new > old { FORCED_GROWTH } else { FORCED_SHRINK },
                Table::Buckets => true,
            }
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
            done.keys += self.move_chain(self.moved, entries);
            self.moved += 1;
        }
        self.end_rehash_if_done();
        done
    }

    /// Returns how many keys it had.
    fn move_chain(&mut self, bucket: u32, entries: &mut Entries) -> u32 {
        let mut keys = 0;
        let mut next = self.arrays[0].heads[bucket as usize].take();
        while let Some(id) = next {
            next = self.after(id, entries);
            self.link(id, 1, entries);
            keys += 1;
        }
        self.arrays[0].len -= keys;
        self.release_chain(bucket, keys);
        keys
    }

    fn end_rehash_if_done(&mut self) {
        if self.arrays[0].len == 0 {
            self.end_rehash();
        }
    }
}
