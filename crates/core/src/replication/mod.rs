//! Replication. A primary alone decides what is removed, so a replica runs no expiry cycle and by default evicts
//! nothing.
//!
//! A replica's clients must still never get an expired value. It hides such a key from them, and keeps it until the
//! DEL.

mod backlog;
mod record;

pub(crate) use backlog::Backlog;
pub use record::{Expiry, Record, Write};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplicationStep {
    /// A write went to the end of the AOF, the replica's stream, or both.
    Propagated,
    /// A replica has become a primary.
    Promoted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Primary,
    Replica,
    /// As before Redis 3.2: it answers reads with whatever it holds, expired or not.
    OldReplica,
}

/// One server's end of a link.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replication {
    pub role: Role,
    /// With a replica attached, the writes that the driver has yet to take to it.
    pub stream: Option<Vec<Record>>,
    pub backlog: Option<Backlog>,
}
