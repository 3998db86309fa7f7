//! A model of the allocator's pages. jemalloc does this, and Redis has no such code.
//!
//! Small allocations of one size share a slab of a few pages. The system gets a slab back only when the last of them is
//! freed, and until then its free places serve only that size. They are resident, but `used_memory` leaves them out.

use fixedbitset::FixedBitSet;

use super::EntryId;
use crate::units::Bytes;

const PAGE: u64 = 4096;
/// A larger allocation has pages of its own.
const LARGEST_SMALL: Bytes = Bytes(14 << 10);

/// A key as two allocations: its name with what points at it, and its value. Either may be nothing.
pub(super) type Pieces = [Bytes; 2];

#[derive(Clone, Debug, Default)]
pub struct Slabs {
    /// In order of size.
    bins: Vec<Bin>,
    /// By entry, the slab of each piece.
    homes: Vec<[u32; 2]>,
}

/// The slabs for one size.
#[derive(Clone, Debug)]
pub struct Bin {
    pub size: Bytes,
    /// How many of its places each slab has in use.
    pub slabs: Vec<u16>,
    partly_used: FixedBitSet,
    released: Vec<u32>,
    /// The slab that is being filled.
    current: Option<usize>,
    used: u64,
}

impl Bin {
    /// A slab is the fewest pages that the size divides.
    pub fn places(&self) -> u16 {
        (PAGE >> self.size.0.trailing_zeros().min(PAGE.ilog2())) as u16
    }

    pub fn held_slabs(&self) -> u64 {
        (self.slabs.len() - self.released.len()) as u64
    }

    /// The slabs that have been given back.
    pub fn released(&self) -> Bytes {
        self.size.times(self.released.len() as u64 * u64::from(self.places()))
    }

    /// The free places of the slabs that cannot be given back.
    pub fn holes(&self) -> Bytes {
        self.size.times(self.held_slabs() * u64::from(self.places()) - self.used)
    }

    /// Holes are filled before another slab is begun, and the oldest slab's first.
    fn take(&mut self) -> u32 {
        let current = self.current.filter(|&slab| self.partly_used[slab]);
        let slab = current.or_else(|| self.partly_used.minimum()).unwrap_or_else(|| self.begin_slab());
        self.current = Some(slab);
        self.slabs[slab] += 1;
        self.used += 1;
        self.partly_used.set(slab, self.slabs[slab] < self.places());
        slab as u32
    }

    fn begin_slab(&mut self) -> usize {
        self.released.pop().map(|slab| slab as usize).unwrap_or_else(|| {
            self.slabs.push(0);
            self.partly_used.grow(self.slabs.len().next_power_of_two());
            self.slabs.len() - 1
        })
    }

    fn give_back(&mut self, slab: u32) {
        let used = &mut self.slabs[slab as usize];
        *used -= 1;
        self.used -= 1;
        self.partly_used.set(slab as usize, *used > 0);
        if *used == 0 {
            self.released.push(slab);
        }
    }
}

impl Slabs {
    pub fn bins(&self) -> &[Bin] {
        &self.bins
    }

    /// Follows a key that comes, goes or changes its size.
    pub(super) fn update(&mut self, id: EntryId, before: Pieces, after: Pieces) {
        if self.homes.len() <= id.index() {
            self.homes.resize(id.index() + 1, [0; 2]);
        }
        for piece in (0..2).filter(|&piece| before[piece] != after[piece]) {
            let home = self.homes[id.index()][piece];
            if let Some(bin) = self.bin(before[piece]) {
                bin.give_back(home);
            }
            self.homes[id.index()][piece] = self.bin(after[piece]).map_or(0, Bin::take);
        }
    }

    fn bin(&mut self, size: Bytes) -> Option<&mut Bin> {
        if size == Bytes(0) || size > LARGEST_SMALL {
            return None;
        }
        let index = self.bins.iter().position(|bin| bin.size == size).unwrap_or_else(|| self.add_bin(size));
        Some(&mut self.bins[index])
    }

    #[cold]
    fn add_bin(&mut self, size: Bytes) -> usize {
        let index = self.bins.partition_point(|bin| bin.size < size);
        let partly_used = FixedBitSet::new();
        self.bins
            .insert(index, Bin { size, slabs: Vec::new(), partly_used, released: Vec::new(), current: None, used: 0 });
        index
    }

    pub(super) fn real_bytes(&self) -> Bytes {
        Bytes(size_of_val(&self.homes[..]) as u64)
    }
}
