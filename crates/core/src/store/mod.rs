//! The data itself: databases, their dicts, and the names, objects and values in them. Nothing here decides anything.

pub mod db;
pub mod dict;
pub mod entry;
pub mod hash_index;
pub mod name;
pub mod object;
pub mod slabs;
pub mod value;

pub use db::Db;
pub use dict::Which;
pub use entry::EntryId;
pub use name::{Key, Names};
pub use object::LruField;
pub use value::Value;

/// The key that a step is about. Its `id` means nothing once the key is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub db: usize,
    pub key: Key,
    pub id: EntryId,
}

/// Why a key leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A command deleted it.
    Command,
    /// A command met it after its deadline.
    LazyExpiry,
    /// The expiry cycle sampled it after its deadline.
    ActiveExpiry,
    Eviction,
    /// Its slot went to another node.
    Migration,
}

/// The entries of one kind of dict, over all databases.
#[inline]
pub fn count(dbs: &[Db], which: Which) -> u64 {
    dbs.iter().map(|db| u64::from(db.dict(which).len())).sum()
}
