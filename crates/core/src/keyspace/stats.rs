//! The counters behind INFO.

use derive_more::{Add, Sum};

use crate::units::{Bytes, Nanos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sum)]
pub struct Stats {
    pub commands: u64,
    pub error_replies: u64,
    pub hits: u64,
    pub misses: u64,
    pub expired_keys: u64,
    /// Of hashes: all that were reclaimed, and those of them that the cycle found.
    pub expired_fields: u64,
    pub swept_fields: u64,
    pub evicted_keys: u64,
    pub evicted_clients: u64,
    pub refused_commands: u64,
    /// The share of sampled keys that had expired, from 0 to 1, smoothed over cycles.
    pub stale_estimate: f64,
    pub cycles_out_of_time: u64,
    pub cycle_time: Nanos,
    /// Time spent over the limit with eviction unfinished or failing.
    pub time_over_limit: Nanos,
    pub peak_memory: Bytes,
    /// Objects given to the background thread, and the time that the main one spent freeing big values.
    pub handed_over: u64,
    pub time_freeing: Nanos,
    pub latest_fork: Nanos,
    /// The most that was copied during the last BGSAVE.
    pub latest_copied: Bytes,
}
