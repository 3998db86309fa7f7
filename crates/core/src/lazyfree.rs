//! Freeing a value: on the main thread while every client waits, or lazily, on a background thread.
//!
//! The key always leaves the dicts at once. Only a value of many allocations is worth handing over.

use std::collections::VecDeque;

use crate::store::Key;
use crate::units::{Bytes, Nanos};

/// A value of this many allocations or fewer is freed on the spot, whatever was asked. A string is one.
pub const LAZYFREE_THRESHOLD: u64 = 64;

/// The freeing of one big value, or of a whole database, which is also this topic's one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Freeing {
    pub key: Option<Key>,
    pub parts: u64,
    pub bytes: Bytes,
    pub begins: Nanos,
    pub takes: Nanos,
    pub lazily: bool,
}

impl Freeing {
    /// A database counts as its keys.
    pub(crate) fn objects(&self) -> u64 {
        if self.key.is_some() { 1 } else { self.parts }
    }

    fn freed_by(&self, now: Nanos) -> Bytes {
        let done = (now - self.begins).0.min(self.takes.0) as u128;
        Bytes((u128::from(self.bytes.0) * done / self.takes.0.max(1) as u128) as u64)
    }
}

/// The background thread.
#[derive(Clone, Debug, Default)]
pub struct LazyFree {
    queue: VecDeque<Freeing>,
    queued: Bytes,
    /// On either thread.
    pub latest: Option<Freeing>,
}

impl LazyFree {
    /// Notes a freeing that is asked for at its `begins`. A lazy one is queued, and begins when its turn comes.
    pub(crate) fn begin(&mut self, mut freeing: Freeing) -> Freeing {
        self.forget_finished(freeing.begins);
        if freeing.lazily {
            freeing.begins = self.idle_from(freeing.begins);
            self.queue.push_back(freeing);
            self.queued += freeing.bytes;
        }
        self.latest = Some(freeing);
        freeing
    }

    /// What it has been handed and has yet to free, which still counts as used.
    #[inline]
    pub fn held(&self, now: Nanos) -> Bytes {
        if self.queue.is_empty() { Bytes(0) } else { self.held_by_queue(now) }
    }

    #[cold]
    fn held_by_queue(&self, now: Nanos) -> Bytes {
        self.queued - self.queue.iter().take_while(|job| job.begins < now).map(|job| job.freed_by(now)).sum()
    }

    /// The objects that it has yet to finish.
    pub(crate) fn pending(&self, now: Nanos) -> u64 {
        self.queue.iter().filter(|job| job.begins + job.takes > now).map(Freeing::objects).sum()
    }

    pub(crate) fn idle_from(&self, now: Nanos) -> Nanos {
        self.queue.back().map_or(now, |last| (last.begins + last.takes).max(now))
    }

    pub(crate) fn forget_finished(&mut self, now: Nanos) {
        while let Some(job) = self.queue.pop_front_if(|job| job.begins + job.takes <= now) {
            self.queued -= job.bytes;
        }
    }
}
