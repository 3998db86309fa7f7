//! What the app's users and its database have been through.

use std::collections::VecDeque;
use std::rc::Rc;

use keyfall_core::Nanos;

/// Counts, and the worst moments.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub reads: u64,
    /// Reads that the first GET answered.
    pub hits: u64,
    pub queries: u64,
    /// Reads that got a value past its logical deadline.
    pub stale: u64,
    /// Reads that the filter turned away, and those of them whose row exists.
    pub rejected: u64,
    pub wrongly_rejected: u64,
    /// The time that the queries hold connections for.
    pub work: Nanos,
    /// The reads whose waits are known, and the sum of those waits in microseconds.
    pub answered: u64,
    total_wait: u128,
    pub longest_wait: Nanos,
    pub longest_queue: u64,
}

/// One way of a request's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    /// From the app to Redis.
    Request,
    /// Back, with a value.
    Hit,
    Query,
    /// From the database, with its answer.
    Refill,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub at: Nanos,
    pub leg: Leg,
    pub name: Rc<[u8]>,
}

#[derive(Clone, Debug, Default)]
pub struct Meter {
    /// When the latest `@database` came.
    pub since: Nanos,
    pub total: Tally,
    /// Since the current line of the script began.
    pub line: Tally,
    /// Each with its start, latest last. One in which nothing happened is left out.
    pub intervals: VecDeque<(Nanos, Tally)>,
    /// Of trips too close together to be told apart, only the first is kept.
    pub trips: VecDeque<Trip>,
    /// By leg, when the next may be kept.
    next_trip: [Nanos; 4],
}

impl Tally {
    pub fn mean_wait(&self) -> Nanos {
        Nanos::from_micros((self.total_wait / u128::from(self.answered.max(1))) as i64)
    }

    pub(super) fn note_wait(&mut self, wait: Nanos) {
        self.answered += 1;
        self.total_wait += wait.micros() as u128;
        self.longest_wait = self.longest_wait.max(wait);
    }

    pub fn merge(mut self, other: &Tally) -> Tally {
        self.reads += other.reads;
        self.hits += other.hits;
        self.queries += other.queries;
        self.stale += other.stale;
        self.rejected += other.rejected;
        self.wrongly_rejected += other.wrongly_rejected;
        self.work = Nanos(self.work.0.saturating_add(other.work.0));
        self.answered += other.answered;
        self.total_wait += other.total_wait;
        self.longest_wait = self.longest_wait.max(other.longest_wait);
        self.longest_queue = self.longest_queue.max(other.longest_queue);
        self
    }
}

impl Meter {
    pub const INTERVAL: Nanos = Nanos::from_millis(250);
    /// How far back the intervals go, and the trips.
    pub const HISTORY: Nanos = Nanos::from_secs(21);
    pub const TRAIL: Nanos = Nanos::from_millis(1200);
    const TRIP_GAP: Nanos = Nanos::from_millis(18);

    pub(super) fn starting(since: Nanos) -> Meter {
        Meter { since, ..Meter::default() }
    }

    pub(super) fn count(&mut self, now: Nanos, change: &dyn Fn(&mut Tally)) {
        let start = now - Nanos((now - self.since).0 % Meter::INTERVAL.0);
        if self.intervals.back().is_none_or(|(latest, _)| *latest < start) {
            while self.intervals.pop_front_if(|(oldest, _)| *oldest < now - Meter::HISTORY).is_some() {}
            self.intervals.push_back((start, Tally::default()));
        }
        let interval = self.intervals.back_mut().map(|(_, tally)| tally);
        [&mut self.total, &mut self.line].into_iter().chain(interval).for_each(change);
    }

    pub(super) fn trip(&mut self, at: Nanos, leg: Leg, name: &Rc<[u8]>) {
        if at >= self.next_trip[leg as usize] {
            self.next_trip[leg as usize] = at + Meter::TRIP_GAP;
            while self.trips.pop_front_if(|oldest| oldest.at < at - Meter::TRAIL).is_some() {}
            self.trips.push_back(Trip { at, leg, name: name.clone() });
        }
    }
}
