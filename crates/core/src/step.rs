//! What the server tells an observer: facts about each decision, and never prose.

use crate::dict::{Place, Which};
use crate::entry::EntryId;
use crate::evict::Eviction;
use crate::expire::{Cycle, Tally, Verdict};
use crate::fork::Job;
use crate::lazyfree::Freeing;
use crate::lru::LruField;
use crate::notify::Notice;
use crate::pool::{Candidate, Offer};
use crate::{Bytes, Key, Millis, Nanos, Server};

/// Hears each step, and may look at the server as it is at that instant.
pub trait Observer {
    fn step(&mut self, server: &Server, step: Step);
}

/// The observer that compiles away.
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn step(&mut self, _: &Server, _: Step) {}
}

impl<F: FnMut(&Server, Step)> Observer for F {
    fn step(&mut self, server: &Server, step: Step) {
        self(server, step);
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// A command searched the main dict.
    LookedUp {
        db: usize,
        key: Key,
        found: bool,
    },
    /// The key that was found has a deadline, which is compared with the clock.
    DeadlineChecked {
        subject: Subject,
        deadline: Millis,
        now: Millis,
    },
    /// The comparison failed and the key is gone.
    LazilyExpired {
        subject: Subject,
    },
    /// An access found that the LFU counter had lost points.
    Decayed {
        subject: Subject,
        idle_minutes: u16,
        from: u8,
        to: u8,
    },
    /// The LFU counter rises if `roll`, from 0 to 1, is below 1 / `odds`.
    Rolled {
        subject: Subject,
        counter: u8,
        odds: u64,
        roll: f64,
        won: bool,
    },
    /// An access stored the 24 bits.
    Touched {
        subject: Subject,
        before: LruField,
        after: LruField,
    },
    Wrote {
        subject: Subject,
        created: bool,
    },
    DeadlineChanged {
        subject: Subject,
        deadline: Option<Millis>,
    },
    /// The key is still in its buckets, for the last time.
    Removing {
        subject: Subject,
        cause: Cause,
    },
    /// Every key of the database is about to go.
    Flushing {
        db: usize,
    },

    /// A sampler looked into a bucket.
    Visited {
        db: usize,
        which: Which,
        place: Place,
    },

    CycleStarted {
        cycle: Cycle,
        budget: Nanos,
    },
    /// The expires table is under 1% full, so the cycle leaves it until it shrinks.
    TooSparse {
        db: usize,
    },
    RoundStarted {
        db: usize,
        wanted: u32,
    },
    /// One key of a round. If it had expired, it is gone.
    Sampled {
        subject: Subject,
        deadline: Millis,
        expired: bool,
    },
    RoundSampled {
        tally: Tally,
    },
    RoundJudged {
        tally: Tally,
        verdict: Verdict,
    },
    CycleEnded {
        tally: Tally,
        out_of_time: bool,
        next_db: usize,
    },

    OverLimit {
        used: Bytes,
        limit: Bytes,
    },
    /// The search for one more victim begins.
    VictimWanted,
    /// One key of an eviction sample.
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
    EvictionEnded {
        outcome: Eviction,
    },
    /// Nothing could be freed, so the command's `denyoom` flag decides.
    Gated {
        refused: bool,
    },

    /// A big value, or a database, was freed or handed to the background thread.
    Freed {
        freeing: Freeing,
    },
    Notified {
        notice: Notice,
    },
    /// A write went to the end of the AOF, the replica's stream, or both.
    Propagated,
    /// A replica met an expired key and left it there. Unless it is an old one, it answers as if the key were gone.
    Spared {
        subject: Subject,
        hidden: bool,
    },
    Promoted,
    /// A command's key is in one of this node's slots.
    Routed {
        key: Key,
    },

    /// SAVE wrote the RDB.
    Saved {
        took: Nanos,
    },
    Forked {
        took: Nanos,
    },
    /// A use was not recorded, because a child lives.
    Untouched {
        subject: Subject,
    },
    /// A key that the child can see is about to change.
    Copied {
        subject: Subject,
        bytes: Bytes,
    },
    ChildEnded {
        job: Job,
        took: Nanos,
        peak: Bytes,
    },

    /// The process is about to end, and all that is in memory with it.
    Stopping,
    LoadStarted,
    KeyLoaded {
        db: usize,
        key: Key,
        deadline: Option<Millis>,
        expired: bool,
        kept: bool,
    },
    /// One more write of the AOF has run again.
    Replayed,
    LoadEnded,
}
