//! Freeing a value: on the main thread while every client waits, or lazily, on a background thread.
//!
//! The key always leaves the dicts at once. Only a value of many allocations is worth handing over.

use std::collections::VecDeque;

use crate::value::Value;
use crate::{Bytes, Key, Nanos, Observer, Server, Step, cost};

/// A value of this many allocations or fewer is freed on the spot, whatever was asked. A string is one.
pub const MOST_PARTS_INLINE: u64 = 64;

/// The freeing of one big value, or of a whole database.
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
    fn freed_by(&self, now: Nanos) -> Bytes {
        let (done, whole) = ((now - self.begins).0.min(self.takes.0) as u128, self.takes.0.max(1) as u128);
        Bytes((u128::from(self.bytes.0) * done / whole) as u64)
    }
}

/// The background thread.
#[derive(Clone, Debug, Default)]
pub struct Reclaimer {
    queue: VecDeque<Freeing>,
    queued: Bytes,
    /// On either thread.
    pub latest: Option<Freeing>,
}

impl Reclaimer {
    /// What it has been handed and has yet to free, which still counts as used.
    #[inline]
    pub fn held(&self, now: Nanos) -> Bytes {
        if self.queue.is_empty() {
            return Bytes(0);
        }
        self.queued - self.queue.iter().take_while(|job| job.begins < now).map(|job| job.freed_by(now)).sum()
    }

    /// The objects that it has yet to finish. A database counts as its keys.
    pub(crate) fn pending(&self, now: Nanos) -> u64 {
        self.queue.iter().filter(|job| job.begins + job.takes > now).map(objects).sum()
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

fn objects(job: &Freeing) -> u64 {
    if job.key.is_some() { 1 } else { job.parts }
}

impl Server {
    /// Frees a value that has left the dicts.
    #[inline]
    pub(crate) fn free<O: Observer + ?Sized>(&mut self, key: Key, value: &Value, lazily: bool, o: &mut O) {
        let parts = value.parts();
        if parts > MOST_PARTS_INLINE {
            self.free_big(Some(key), parts, value.memory(), cost::FREE_PART.times(parts), lazily, o);
        } else {
            self.now += cost::FREE_PART.times(parts);
        }
    }

    pub(crate) fn free_big<O: Observer + ?Sized>(
        &mut self,
        key: Option<Key>,
        parts: u64,
        bytes: Bytes,
        takes: Nanos,
        lazily: bool,
        o: &mut O,
    ) {
        self.reclaimer.forget_finished(self.now);
        let begins = if lazily { self.reclaimer.idle_from(self.now) } else { self.now };
        let freeing = Freeing { key, parts, bytes, begins, takes, lazily };
        if lazily {
            self.reclaimer.queue.push_back(freeing);
            self.reclaimer.queued += bytes;
            self.stats.handed_over += objects(&freeing);
        } else {
            self.now += takes;
            self.stats.time_freeing += takes;
        }
        self.reclaimer.latest = Some(freeing);
        o.step(self, Step::Freed { freeing });
    }
}
