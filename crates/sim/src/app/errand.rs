//! The commands that one read can lead to, and when each is due.

use std::cmp::Ordering;
use std::rc::Rc;

use keyfall_core::{Millis, Nanos};

use crate::Filling;

/// How long a refilled key is to last.
#[derive(Clone, Copy, Debug)]
pub enum Lifetime {
    Endless,
    For(Millis),
    Until(Millis),
}

/// A key that the traffic has drawn, and what to store if it is missing.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub number: u64,
    pub filling: Filling,
    pub lifetime: Lifetime,
}

/// The server, and its database, that a connection of the app's leads to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Destination {
    pub node: usize,
    pub db: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Read {
    pub name: Rc<[u8]>,
    pub wanted: Wanted,
    pub asked: Nanos,
    /// Its user has had an answer, so the rest is a refresh.
    pub is_answered: bool,
    pub holds_lock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Get,
    /// A GET after a wait for someone else's lock.
    GetAgain,
    /// A GET after winning the lock, in case the last holder refilled the key just after this reader missed it.
    Recheck,
    AskTtl,
    /// GETBIT for this hash of the key.
    Probe(u64),
    Lock,
    Store,
    StoreEmpty(Millis),
    Unlock,
}

#[derive(Clone, Debug)]
pub(super) struct Errand {
    pub due: Nanos,
    /// Of errands that are due together, the one whose read came first is run first.
    pub order: u64,
    pub action: Action,
    pub destination: Destination,
    pub read: Read,
}

impl Lifetime {
    pub(super) fn deadline(self, now: Millis) -> Option<Millis> {
        match self {
            Lifetime::Endless => None,
            Lifetime::For(ttl) => Some(now + ttl),
            Lifetime::Until(deadline) => Some(deadline),
        }
    }
}

impl Read {
    pub fn lock(&self) -> Vec<u8> {
        [b"lock:", &*self.name].concat()
    }
}

/// The earliest is the greatest, for a heap.
impl Ord for Errand {
    fn cmp(&self, other: &Errand) -> Ordering {
        (other.due, other.order).cmp(&(self.due, self.order))
    }
}

impl PartialOrd for Errand {
    fn partial_cmp(&self, other: &Errand) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Errand {
    fn eq(&self, other: &Errand) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Errand {}
