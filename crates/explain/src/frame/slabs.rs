//! The allocator's slabs, and the memory that the system sees.

use keyfall_core::{Bytes, Server};

const MOST_SLABS: usize = 96;

#[derive(Clone, Debug, PartialEq)]
pub struct Slabs {
    /// `used_memory_rss`, and how much of it is free places.
    pub resident: Bytes,
    pub holes: Bytes,
    pub is_fragmented: bool,
    /// Of the two sizes that have had the most slabs, the smaller first.
    pub bins: Vec<SlabRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SlabRow {
    pub size: Bytes,
    pub places: u16,
    /// The slabs that are held, and how many places are in use in an even share of all that there have been.
    pub held: u64,
    pub used: Vec<u16>,
}

/// Whether the holes are large enough to be what a moment is about.
pub fn is_fragmented(holes: Bytes, used: Bytes) -> bool {
    holes.0 > used.0 / 2
}

impl Slabs {
    pub(super) fn of(server: &Server) -> Option<Slabs> {
        let mut bins: Vec<_> = server.bins().collect();
        let span = |slabs: usize, places: u16, size: Bytes| slabs as i64 * i64::from(places) * size.0 as i64;
        bins.sort_by_cached_key(|bin| -span(bin.slabs.len(), bin.places(), bin.size));
        bins.truncate(2);
        bins.sort_by_cached_key(|bin| bin.size.0 as i64);
        let rows = bins.into_iter().map(|bin| SlabRow {
            size: bin.size,
            places: bin.places(),
            held: bin.held_slabs(),
            used: bin.slabs.iter().copied().step_by(bin.slabs.len().div_ceil(MOST_SLABS)).collect(),
        });

        let holes = server.holes()?;
        let is_fragmented = is_fragmented(holes, server.used_memory());
        Some(Slabs { resident: server.resident_memory()?, holes, is_fragmented, bins: rows.collect() })
    }
}
