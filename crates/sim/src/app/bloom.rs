//! A Bloom filter over the numbers of the database's rows. Its bits are in Redis: this only says which they are.

use std::f64::consts::LN_2;

use keyfall_core::Dice;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    pub rows: u64,
    pub bits: u64,
    /// The bits that stand for one row.
    pub hashes: u64,
}

impl Filter {
    /// Each row takes several commands to enter.
    pub const MOST_ROWS: u64 = 100_000;

    /// With the count of hashes that lets fewest strangers through.
    pub fn new(rows: u64, bits_a_row: u64) -> Filter {
        Filter { rows, bits: rows * bits_a_row, hashes: ((bits_a_row as f64 * LN_2).round() as u64).max(1) }
    }

    /// A filter of another shape is another key.
    pub fn key(self) -> Vec<u8> {
        format!("bloom:{}x{}", self.bits, self.hashes).into_bytes()
    }

    pub fn bit(self, number: u64, hash: u64) -> u64 {
        Dice::seed_from_u64(number.wrapping_mul(self.hashes).wrapping_add(hash)).random_range(0..self.bits)
    }
}
