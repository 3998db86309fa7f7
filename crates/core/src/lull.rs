//! Passing over long stretches in which no key can expire.
//!
//! An idle tick still moves the cursor and the counters. But with no key expiring and no table resizing, the ticks
//! soon repeat themselves, and whole repeats can be added up rather than run.

use crate::dict::Which;
use crate::expire::{Tally, smoothed};
use crate::profile::Sweep;
use crate::{Millis, Nanos, Server, Stats};

/// Ticks to run for real after a skip, before anything else happens. They refresh the LRU clock, and under random
/// sampling they wash the skipped draws out of `avg_ttl`, which forgets a fiftieth each round.
const LANDING_TICKS: u64 = 3_000;

/// The server just after a tick, as far as it decides what idle ticks do.
#[derive(Clone, Debug)]
pub struct Rhythm {
    pattern: Pattern,
    next_tick: Nanos,
    ticks: u64,
    stats: Stats,
}

#[derive(Clone, Debug, PartialEq)]
struct Pattern {
    /// `avg_ttl` moves in steps of 50 ms, so only a shift by a multiple of that leaves its rounding the same.
    phase: i64,
    next_dbs: [usize; 2],
    cursors: Vec<(u32, Option<Millis>)>,
}

impl Server {
    pub fn rhythm(&self) -> Rhythm {
        let next_tick = self.cron.next_tick;
        let cursors = (0..self.dbs.len()).map(|index| {
            let (db, repeats) = (&self.dbs[index], self.rules().sweep == Sweep::Cursor && self.is_swept(index));
            (db.expires_cursor, repeats.then(|| Millis(db.avg_ttl.0.wrapping_add(next_tick.millis().0))))
        });
        let next_dbs = [self.sweeper.next_db, self.cron.next_shrink_db];
        let pattern = Pattern { phase: next_tick.millis().0 % 50, next_dbs, cursors: cursors.collect() };
        Rhythm { pattern, next_tick, ticks: self.cron.ticks, stats: self.stats }
    }

    fn is_swept(&self, db: usize) -> bool {
        self.sweeps() && self.dbs[db].is_worth_sampling()
    }

    /// Until when ticks will find nothing to do, if no command comes. It reads every deadline.
    pub fn idle_until(&self) -> Nanos {
        let mut dicts = self.dbs.iter().flat_map(|db| [db.dict(Which::Main), db.dict(Which::Expires)]);
        let resizing = dicts.any(|dict| dict.wants_shrink() || (dict.is_rehashing() && self.config.active_rehashing));
        // A random draw does a rehash step even when the cron does none.
        let stirred =
            |db: usize| self.rules().sweep == Sweep::Random && self.dbs[db].dict(Which::Expires).is_rehashing();
        let swept = || (0..self.dbs.len()).filter(|&db| self.is_swept(db));
        // Upkeep waits for a child.
        let has_upkeep = self.child.is_none() && (resizing || self.wants_rewrite() || self.disk.save_is_due);
        if has_upkeep || self.evictor.timer_armed || swept().any(stirred) {
            return self.now;
        }
        let deadlines = swept().flat_map(|db| self.dbs[db].entries.iter().filter_map(|(_, entry)| entry.deadline()));
        let first = deadlines.min().map_or(Nanos::NEVER, |first| Nanos(first.0.saturating_mul(1_000_000)));
        self.child.as_ref().map_or(first, |child| child.ends().min(first))
    }

    /// If the idle ticks since `earlier` have come full circle, skips as many more such laps as end well before
    /// `until`. Returns whether they had.
    pub fn skip_laps(&mut self, earlier: &Rhythm, until: Nanos) -> bool {
        if self.rhythm().pattern != earlier.pattern || self.stats.cycles_out_of_time != earlier.stats.cycles_out_of_time
        {
            return false;
        }
        let lap = self.cron.next_tick - earlier.next_tick;
        let landing = self.cron.period().times(LANDING_TICKS * self.config.databases.div_ceil(16) as u64);
        let laps = ((until - landing - self.cron.next_tick).0 / lap.0).max(0) as u64;
        let (ticks, span) = ((self.cron.ticks - earlier.ticks) * laps, lap.times(laps));

        self.now += span;
        self.cron.next_tick += span;
        self.cron.ticks += ticks;
        self.stats.cycle_time += (self.stats.cycle_time - earlier.stats.cycle_time).times(laps);
        for db in 0..self.dbs.len() {
            if self.is_swept(db) {
                self.dbs[db].avg_ttl = Millis((self.dbs[db].avg_ttl - span.millis()).0.max(0));
            }
        }
        for _ in 0..if self.sweeps() { ticks } else { 0 } {
            let faded = smoothed(self.stats.stale_estimate, Tally::default());
            if faded == std::mem::replace(&mut self.stats.stale_estimate, faded) {
                break;
            }
        }
        true
    }
}
