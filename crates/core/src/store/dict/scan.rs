//! Walking a dict with a cursor that survives resizing.
//!
//! The cursor counts with its bits reversed: 0, 4, 2, 6, 1, 5, 3, 7 for eight buckets. In that order a bucket and
//! the ones that it splits into are neighbours, so a resize between two calls skips no key.

use super::{Dict, Place};

/// When a scan reaches `bucket`, among `size`. It is its own inverse.
pub fn scan_order(bucket: u32, size: u32) -> u32 {
    bucket.reverse_bits().unbounded_shr(32 - size.ilog2())
}

fn advance(cursor: u32, mask: u32) -> u32 {
    (cursor | !mask).reverse_bits().wrapping_add(1).reverse_bits()
}

impl Dict {
    /// `dictScan`: the buckets that one call covers, and the next cursor, which is 0 after a whole pass.
    pub fn scan(&self, cursor: u32) -> (impl Iterator<Item = Place> + use<>, u32) {
        let sizes = self.sizes();
        let small = usize::from(self.is_rehashing() && sizes[1] < sizes[0]);
        let first = self.place_of(cursor, small).filter(|_| !self.is_empty());
        let small_mask = sizes[small].wrapping_sub(1);
        let large_mask = sizes[1 - small].wrapping_sub(1);

        // During a rehash, the larger array's buckets that this one splits into come with it.
        let start = first.filter(|_| self.is_rehashing()).map(|_| cursor & large_mask);
        let split = std::iter::successors(start, move |&at| {
            Some(advance(at, large_mask)).filter(|next| next & (small_mask ^ large_mask) != 0)
        });
        let places = first.into_iter().chain(split.map(move |bucket| Place { array: 1 - small, bucket }));
        (places, first.map_or(0, |_| advance(cursor, small_mask)))
    }
}
