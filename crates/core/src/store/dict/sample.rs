//! The two ways in which Redis picks keys at random. Neither is a fair draw.

use rand::RngExt;

use super::{Array, Dict, Place};
use crate::profile::Table;
use crate::profile::table::PLACES_A_BUCKET;
use crate::store::entry::{Entries, EntryId};
use crate::units::Dice;

/// A sample gives up after this many buckets for each key that it wants.
const BUCKETS_PER_KEY: u64 = 10;
/// After at least this many empty buckets in a row, it starts again somewhere else.
const LONG_GAP: u32 = 5;

/// How often a sample of Valkey's table draws a random cursor.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Once,
    EachChain,
}

/// Gives the key that comes after `seen` others the same chance of being in a sample of `count` as each of them.
#[inline]
fn offer(id: EntryId, seen: u32, count: u32, dice: &mut Dice, sample: &mut Vec<EntryId>) {
    if seen < count {
        sample.push(id);
    } else if let Some(slot) = sample.get_mut(dice.random_range(0..=seen) as usize) {
        *slot = id;
    }
}

impl Dict {
    /// `hashtableSampleEntries`: Valkey scans whole chains until it has seen enough, so its sample is never short.
    fn scanned_keys(
        &self,
        count: u32,
        start: Start,
        entries: &Entries,
        dice: &mut Dice,
        sample: &mut Vec<EntryId>,
        mut visit: impl FnMut(Place),
    ) {
        let count = count.min(self.len());
        let mut cursor = dice.random();
        let mut seen = 0;
        while seen < count {
            let (places, next) = self.scan(cursor);
            for id in places.inspect(|&place| visit(place)).flat_map(|place| self.chain(place, entries)) {
                offer(id, seen, count, dice, sample);
                seen += 1;
            }
            cursor = if start == Start::Once { next } else { dice.random() };
        }
    }
    /// `dictGetRandomKey`: a random bucket that is not empty, then a random key of its chain. A key that shares
    /// its bucket is less likely than one that is alone.
    pub(crate) fn random_key(&self, entries: &Entries, dice: &mut Dice, mut visit: impl FnMut(Place)) -> EntryId {
        assert!(!self.is_empty(), "there is no key to draw");
        if self.table == Table::Buckets {
            let mut sample = Vec::new();
            self.scanned_keys(PLACES_A_BUCKET, Start::EachChain, entries, dice, &mut sample, visit);
            return sample[dice.random_range(0..sample.len() as u32) as usize];
        }
        let old = self.arrays[0].size();
        loop {
            let place = match dice.random_range(self.moved..self.slots()) {
                bucket if bucket < old => Place { array: 0, bucket },
                slot => Place { array: 1, bucket: slot - old },
            };
            visit(place);
            if self.head(place).is_some() {
                let nth = dice.random_range(0..self.chain(place, entries).count() as u32);
                return self.chain(place, entries).nth(nth as usize).expect("the chain was just counted");
            }
        }
    }

    /// The rehash steps that come before [`Dict::some_keys`].
    pub(crate) fn prepare_sample(&mut self, count: u32, entries: &mut Entries) {
        let steps = if self.table == Table::Buckets { 1 } else { count };
        for _ in 0..steps.min(self.len()) {
            if !self.is_rehashing() {
                break;
            }
            self.rehash_step(entries);
        }
    }

    /// `dictGetSomeKeys`: the keys of neighbouring buckets, from a random start. The sample may be short, and may
    /// hold a key twice. With `whole_chains`, keys deep in the last chain get their chance too.
    pub(crate) fn some_keys(
        &self,
        count: u32,
        whole_chains: bool,
        entries: &Entries,
        dice: &mut Dice,
        sample: &mut Vec<EntryId>,
        mut visit: impl FnMut(Place),
    ) {
        sample.clear();
        if self.table == Table::Buckets {
            return self.scanned_keys(count, Start::Once, entries, dice, sample, visit);
        }
        let count = count.min(self.len());
        if count == 0 {
            return;
        }
        let [old, new] = self.sizes();
        let span = old.max(new);
        let mut bucket = dice.random_range(0..span);
        let mut seen = 0;
        let mut empty_run = 0;
        let arrays = &self.arrays[..1 + usize::from(self.is_rehashing())];

        for _ in 0..u64::from(count) * BUCKETS_PER_KEY {
            for (array, Array { heads, .. }) in arrays.iter().enumerate() {
                if array == 0 && bucket < self.moved {
                    if bucket < new {
                        continue;
                    }
                    // Neither array can have keys from here up to the first bucket not yet moved.
                    bucket = self.moved;
                }
                let Some(&head) = heads.get(bucket as usize) else { continue };
                visit(Place { array, bucket });
                if head.is_none() {
                    empty_run += 1;
                    if empty_run >= LONG_GAP && empty_run > count {
                        bucket = dice.random_range(0..span);
                        empty_run = 0;
                    }
                    continue;
                }
                empty_run = 0;
                for id in self.chain_from(head, entries) {
                    if seen < count || whole_chains {
                        offer(id, seen, count, dice, sample);
                    }
                    seen += 1;
                }
                if seen >= count {
                    return;
                }
            }
            bucket = (bucket + 1) & (span - 1);
        }
    }
}
