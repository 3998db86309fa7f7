//! Where in its chain a key goes, and what that costs, for each kind of table.

use super::{Dict, Place};
use crate::profile::Table;
use crate::profile::table::{LINK, PLACES_A_BUCKET};
use crate::store::entry::{Entries, EntryId};

const ALL_PLACES: u8 = (1 << PLACES_A_BUCKET) - 1;

impl Dict {
    /// Redis puts a key at the front of its chain, and Valkey in the first free place.
    pub(super) fn link(&mut self, id: EntryId, array: usize, entries: &mut Entries) {
        let place = Place { array, bucket: entries.hash(entries[id].key) & (self.arrays[array].size() - 1) };
        let mut before = None;
        match self.table {
            Table::Entries => {}
            Table::Links if self.head(place).is_none() => *self.taken_mut(place) = 1,
            Table::Links => self.memory += LINK,
            Table::Buckets if self.taken(place) == ALL_PLACES => {
                let keys = self.chain(place, entries).inspect(|&last| before = Some(last)).count() as u32;
                self.memory += self.table.chain(keys + 1) - self.table.chain(keys);
            }
            Table::Buckets => {
                let free = self.taken(place).trailing_ones();
                *self.taken_mut(place) |= 1 << free;
                before = self.chain(place, entries).take(free as usize).last();
            }
        }
        entries[id].next[self.which as usize] = self.link_after(before, place, entries).replace(id);
        self.arrays[array].len += 1;
    }

    /// Returns whether the key was in that bucket.
    #[inline]
    pub(super) fn unlink(&mut self, id: EntryId, place: Place, entries: &mut Entries) -> bool {
        let mut depth = 0;
        let mut before = None;
        let mut at = self.head(place);
        while at != Some(id) {
            let Some(other) = at else { return false };
            depth += 1;
            before = at;
            at = self.after(other, entries);
        }
        let next = self.after(id, entries);
        *self.link_after(before, place, entries) = next;
        self.arrays[place.array].len -= 1;
        match self.table {
            Table::Entries => {}
            // Only the last key of a chain can be without a link. When it goes, the others keep theirs.
            Table::Links if next.is_none() && self.taken(place) == 1 => *self.taken_mut(place) = 0,
            Table::Links => self.memory -= LINK,
            Table::Buckets => self.vacate(place, depth, entries),
        }
        true
    }

    /// A bucket with a child fills the hole from that, and one without keeps it.
    fn vacate(&mut self, place: Place, depth: usize, entries: &Entries) {
        let left = self.chain(place, entries).count() as u32;
        if left >= PLACES_A_BUCKET {
            self.memory -= self.table.chain(left + 1) - self.table.chain(left);
        } else {
            let taken = self.taken(place);
            let mut places = (0..PLACES_A_BUCKET).map(|place| 1 << place).filter(|place| taken & place != 0);
            *self.taken_mut(place) ^= places.nth(depth).expect("each key has a place");
        }
    }

    /// A rehash has moved so many keys out of a bucket of the old array, which is all that it had.
    pub(super) fn release_chain(&mut self, bucket: u32, keys: u32) {
        if self.table != Table::Entries {
            let taken = std::mem::take(self.taken_mut(Place { array: 0, bucket }));
            self.memory -= match self.table {
                Table::Links => LINK.times((keys - u32::from(taken)).into()),
                table => table.chain(keys),
            };
        }
    }

    fn taken(&self, place: Place) -> u8 {
        self.arrays[place.array].taken[place.bucket as usize]
    }

    fn taken_mut(&mut self, place: Place) -> &mut u8 {
        &mut self.arrays[place.array].taken[place.bucket as usize]
    }

    /// With no key before it, the head of the bucket.
    #[inline]
    fn link_after<'a>(
        &'a mut self,
        before: Option<EntryId>,
        place: Place,
        entries: &'a mut Entries,
    ) -> &'a mut Option<EntryId> {
        match before {
            Some(before) => &mut entries[before].next[self.which as usize],
            None => &mut self.arrays[place.array].heads[place.bucket as usize],
        }
    }
}
