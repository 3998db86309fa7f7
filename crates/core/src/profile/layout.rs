//! The size of each thing that `used_memory` counts, on a 64-bit Redis with its bundled jemalloc.

use crate::units::Bytes;

#[derive(Debug)]
pub struct Layout {
    /// With one client. It counts against `maxmemory` like anything else.
    pub empty_server: Bytes,
    /// A key has one in the main dict, and another in expires if it has a deadline.
    pub dict_entry: Bytes,
    pub object: Bytes,
    pub bucket: Bytes,
    /// Of the dict inside a large set or hash.
    pub dict_header: Bytes,
    /// A set's dict has no values, so an entry is a member and a link.
    pub set_entry: Bytes,
    pub quicklist_header: Bytes,
    pub quicklist_node: Bytes,
    /// A block is asked for with room for 16 kB and its header, and the allocator rounds that up.
    pub backlog_block: Bytes,
}

/// `OBJ_ENCODING_EMBSTR_SIZE_LIMIT`: the object, a header, so many bytes and a zero fill one 64-byte allocation.
pub const LONGEST_EMBEDDED: u64 = 44;
/// The smallest string header that records spare room.
pub(crate) const SHORT_HEADER: u64 = 3;
const CLOSING_ZERO: u64 = 1;

impl Layout {
    /// As measured on 7.2.
    pub(super) const CLASSIC: Layout = Layout {
        empty_server: Bytes(955_984),
        dict_entry: Bytes(24),
        object: Bytes(16),
        bucket: Bytes(8),
        dict_header: Bytes(56),
        set_entry: Bytes(16),
        quicklist_header: Bytes(40),
        quicklist_node: Bytes(40),
        backlog_block: Bytes(20 << 10),
    };

    /// A key's name and its entry in the main dict.
    #[inline]
    pub fn key(&self, name_length: u64) -> Bytes {
        self.dict_entry + sds(name_length)
    }

    /// A string that has never been edited, with its object.
    #[inline]
    pub fn string(&self, length: u64) -> Bytes {
        if length <= LONGEST_EMBEDDED {
            allocation(self.object.0 + SHORT_HEADER + length + CLOSING_ZERO)
        } else {
            self.object + sds(length)
        }
    }

    /// The buckets of a table that has grown to hold so many keys.
    pub fn table(&self, keys: u64) -> Bytes {
        self.bucket.times(keys.next_power_of_two())
    }
}

/// What the allocator hands out for a request: steps of 8 up to 64, then four steps to each doubling.
#[inline]
pub fn allocation(request: u64) -> Bytes {
    let step = if request <= 64 { 8 } else { request.next_power_of_two() / 8 };
    Bytes((request + step - 1) & !(step - 1))
}

/// The header of a Redis string (an sds) that can hold `length` bytes.
#[inline]
pub(crate) fn sds_header(length: u64) -> u64 {
    match length {
        1..32 => 1,
        0 | 32..256 => SHORT_HEADER,
        256..65_536 => 5,
        _ => 9,
    }
}

#[inline]
pub fn sds(length: u64) -> Bytes {
    allocation(sds_header(length) + length + CLOSING_ZERO)
}
