//! How long work takes. These figures move the clock, so they are what makes budgets run out and clients wait.
//!
//! They are the only calibrated numbers in the model; `docs/fidelity.md` says against what.

use crate::units::Nanos;

/// Reading, running and answering one command.
pub const COMMAND: Nanos = Nanos(1_000);
/// Looking into one bucket while sampling.
pub const BUCKET: Nanos = Nanos(10);
/// Reading the deadline or the 24 bits of one sampled key.
pub const SAMPLE_KEY: Nanos = Nanos(100);
/// Taking one key out of both dicts and freeing it.
pub const FREE_KEY: Nanos = Nanos(1_180);
/// Freeing one more allocation of a collection.
pub const FREE_PART: Nanos = Nanos(35);
/// Taking one expired field out of its hash.
pub const FREE_FIELD: Nanos = Nanos(200);
/// Freeing one key of a database that is being flushed whole.
pub const FLUSH_KEY: Nanos = Nanos(75);
/// Copying the page table's entry for one page, at a fork.
pub const FORK_PAGE: Nanos = Nanos(40);
/// Saving one key, and each byte of it, to a disk that writes 200 MB a second.
pub const SAVE_KEY: Nanos = Nanos(600);
pub const SAVE_BYTE: Nanos = Nanos(5);
/// Loading one key, and each byte of it.
pub const LOAD_KEY: Nanos = Nanos(600);
pub const LOAD_BYTE: Nanos = Nanos(3);
/// Moving one key to the new array, in the cron's rehash.
pub const REHASH_KEY: Nanos = Nanos(100);
/// Passing one empty bucket, in the cron's rehash.
pub const REHASH_BUCKET: Nanos = Nanos(2);
