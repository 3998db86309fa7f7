//! What the server tells an observer: facts about each decision, and never prose. Each topic has steps of its own.

use derive_more::From;

pub use crate::buffers::BufferStep;
pub use crate::cluster::ClusterStep;
pub use crate::evict::{EvictionStep, UsageStep};
pub use crate::expire::{ExpiryStep, FieldStep, LookupStep};
pub use crate::keyspace::KeyspaceStep;
use crate::lazyfree::Freeing;
use crate::notify::Notification;
pub use crate::persistence::{ForkStep, PersistenceStep};
pub use crate::replication::ReplicationStep;

#[derive(Clone, Copy, Debug, PartialEq, From)]
pub enum Step {
    Keyspace(KeyspaceStep),
    Lookup(LookupStep),
    Usage(UsageStep),
    Expiry(ExpiryStep),
    Field(FieldStep),
    Eviction(EvictionStep),
    Buffer(BufferStep),
    /// A big value, or a database, was freed or handed to the background thread.
    LazyFree(Freeing),
    Notification(Notification),
    Replication(ReplicationStep),
    Persistence(PersistenceStep),
    Fork(ForkStep),
    Cluster(ClusterStep),
}
