//! The size of a listpack: the one flat allocation in which a small collection is kept.

use super::integer;

/// The header and the end mark.
pub const EMPTY: u64 = 7;
/// A set or hash with a longer element becomes a hash table.
pub const LONGEST_ELEMENT: usize = 64;

/// An element, with its tag before it and its length after it.
pub fn entry(element: &[u8]) -> u64 {
    let length = element.len() as u64;
    let body = match integer(element) {
        Some(0..128) => 1,
        Some(-0x1000..0x1000) => 2,
        Some(-0x8000..0x8000) => 3,
        Some(-0x80_0000..0x80_0000) => 4,
        Some(-0x8000_0000..0x8000_0000) => 5,
        Some(_) => 9,
        None if length < 64 => length + 1,
        None if length < 4096 => length + 2,
        None => length + 5,
    };
    body + u64::from(body.ilog2() / 7 + 1)
}
