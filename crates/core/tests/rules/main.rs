//! The rules of the simulated server, one by one.

mod bench;
mod bits;
mod eviction;
mod expiry;
mod invariants;
mod layers;
mod tables;
mod versions;
