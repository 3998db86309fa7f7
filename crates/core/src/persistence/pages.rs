//! A model of copy-on-write. The operating system does this, and Redis has no such code.
//!
//! Memory is three runs of pages: the dict entries, the objects, and the rest of each key. Keys lie in each in the
//! order that the child saves them. A write copies the page of its entry, that of its object, and those of its value.

use std::ops::Range;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::Snapshot;
use crate::profile::{Layout, Version};
use crate::store::{EntryId, Which};
use crate::units::Bytes;

pub const PAGE: Bytes = Bytes(4096);
/// Beyond 32 GB, pages are tracked several at a time.
const MOST_PAGES: u64 = 1 << 23;

/// Where each key lies.
#[derive(Debug)]
struct Map {
    layout: &'static Layout,
    page: u64,
    /// By database and entry, a key's turn to be saved.
    turns: Vec<Vec<u32>>,
    /// By turn, where the rest of a key begins, and then where the last one ends.
    starts: Vec<u64>,
    /// The pages that one value has to itself, which a child may let go of once it has saved them.
    releasable: FixedBitSet,
}

impl Map {
    fn keys(&self) -> u64 {
        self.starts.len() as u64 - 1
    }

    fn pages(&self, bytes: Range<u64>) -> Range<usize> {
        (bytes.start / self.page) as usize..bytes.end.div_ceil(self.page) as usize
    }
}

#[derive(Clone, Debug)]
pub struct Pages {
    map: Rc<Map>,
    /// Pages that exist twice.
    twice: FixedBitSet,
    count: u64,
    peak: u64,
    /// The child is done with the pages below this.
    saved: usize,
}

/// A stretch of pages, for drawing. Each figure is a share of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch {
    pub copied: f32,
    pub is_saved: bool,
}

impl Pages {
    pub(crate) fn new(snapshot: &Snapshot, version: Version) -> Pages {
        let layout = version.layout();
        let releases = version.rules().child_releases_pages;
        let headers = layout.entry() + layout.object;
        let mut starts = vec![headers.0 * snapshot.keys()];
        let mut turns: Vec<_> = snapshot.dbs.iter().map(|db| vec![0; db.entries.capacity()]).collect();
        for (db, turns) in snapshot.dbs.iter().zip(&mut turns) {
            for (id, _) in db.iter(Which::Main) {
                turns[id.index()] = starts.len() as u32 - 1;
                starts.push(starts[starts.len() - 1] + db.memory_of(id, &snapshot.names).above(headers).0);
            }
        }
        let end = starts[starts.len() - 1];
        let page = PAGE.0.max(end.div_ceil(MOST_PAGES).next_power_of_two());
        let twice = FixedBitSet::with_capacity(end.div_ceil(page) as usize);
        let mut releasable = twice.clone();
        for key in starts.windows(2).filter(|key| releases && key[1] - key[0] >= 2 * page) {
            releasable.insert_range(key[0].div_ceil(page) as usize..(key[1] / page) as usize);
        }
        Pages { map: Rc::new(Map { layout, page, turns, starts, releasable }), twice, count: 0, peak: 0, saved: 0 }
    }

    pub fn copied(&self) -> Bytes {
        Bytes(self.count * self.map.page)
    }

    pub fn peak(&self) -> Bytes {
        Bytes(self.peak * self.map.page)
    }

    /// What there was at the fork.
    pub fn shared(&self) -> Bytes {
        Bytes(self.twice.len() as u64 * self.map.page)
    }

    /// Moves on to where the child has got.
    pub(crate) fn follow(&mut self, progress: f64) {
        let first = (self.map.starts[0] / self.map.page) as usize;
        let saved = first + ((self.twice.len() - first) as f64 * progress) as usize;
        for page in self.saved..saved {
            if self.twice[page] && self.map.releasable[page] {
                self.twice.remove(page);
                self.count -= 1;
            }
        }
        self.saved = self.saved.max(saved);
    }

    /// Returns how much had to be copied. A change within a collection takes one page of it.
    pub(crate) fn write(&mut self, db: usize, id: EntryId, wholly: bool) -> Bytes {
        let map = &*self.map;
        let before = self.count;
        let turn = map.turns[db][id.index()] as usize;
        let entry = turn as u64 * map.layout.entry().0;
        let object = map.keys() * map.layout.entry().0 + turn as u64 * map.layout.object.0;
        let start = map.starts[turn];
        let end = map.starts[turn + 1];
        for bytes in [entry..entry + 1, object..object + 1, start..if wholly { end } else { end.min(start + 1) }] {
            for page in map.pages(bytes).filter(|&page| page >= self.saved || !map.releasable[page]) {
                self.count += u64::from(!self.twice.put(page));
            }
        }
        self.peak = self.peak.max(self.count);
        Bytes((self.count - before) * map.page)
    }

    /// All of the pages, in `count` equal stretches, or one each if there are fewer.
    pub fn stretches(&self, count: usize) -> Vec<Stretch> {
        let pages = self.twice.len() as u64;
        let count = count.min(self.twice.len()) as u64;
        let stretch = |index: u64| {
            let range = (pages * index / count) as usize..(pages * (index + 1) / count) as usize;
            let copied = self.twice.count_ones(range.clone()) as f32 / range.len() as f32;
            Stretch { copied, is_saved: range.end <= self.saved }
        };
        (0..count).map(stretch).collect()
    }
}
