//! What eviction reports.

use super::pool::{Candidate, Offer};
use crate::store::Subject;
use crate::units::Bytes;

/// How an eviction ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eviction {
    Enough,
    /// Time ran out. Commands go through, writes too, and a timer carries on.
    Unfinished,
    /// There is nothing that the policy may evict, or Redis 8's sample met none of it.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EvictionStep {
    OverLimit {
        used: Bytes,
        limit: Bytes,
    },
    /// The search for one more victim begins.
    VictimWanted,
    /// One key of a sample.
    Drawn {
        subject: Subject,
    },
    SampleDrawn {
        db: usize,
    },
    Offered {
        subject: Subject,
        candidate: Candidate,
        offer: Offer,
    },
    /// The pool's best entry named a key that is no longer there.
    GhostDropped {
        candidate: Candidate,
    },
    /// The victim, with the pool entry that named it unless it was drawn at random.
    Chosen {
        subject: Subject,
        candidate: Option<Candidate>,
    },
    Evicted {
        subject: Subject,
        freed: Bytes,
    },
    Ended {
        outcome: Eviction,
    },
    /// Nothing could be freed, so the command's `denyoom` flag decides.
    Gated {
        refused: bool,
    },
}
