//! Passing over long stretches in which no key can expire.
//!
//! An idle tick still moves the cursor and the counters. But with no key expiring and no table resizing, the ticks
//! soon repeat themselves, and whole laps of them can be added up rather than run.

use super::Server;
use crate::expire::Tally;
use crate::expire::active::{DATABASES_PER_CYCLE, stale_estimate};
use crate::expire::fields::FieldExpiry;
use crate::expire::round::AVG_TTL_PARTS;
use crate::keyspace::Stats;
use crate::profile::Sweep;
use crate::store::Which;
use crate::units::{Millis, Nanos};

/// Ticks to run for real after a skip, before anything else happens. They refresh the LRU clock, and under random
/// sampling they wash the skipped draws out of `avg_ttl`, which forgets a fiftieth each round.
const LANDING_TICKS: u64 = 3_000;

/// The server just after a tick, as far as it decides what idle ticks do.
#[derive(Clone, Debug)]
pub struct IdleMark {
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
    fields: FieldExpiry,
    field_cursors: Vec<u32>,
}

impl Server {
    pub fn idle_mark(&self) -> IdleMark {
        let next_tick = self.cron.next_tick;
        let cursors = self.dbs.iter().enumerate().map(|(index, db)| {
            let repeats = self.rules().sweep == Sweep::Cursor && self.is_swept(index);
            (db.expires_cursor, repeats.then(|| Millis(db.avg_ttl.0.wrapping_add(next_tick.millis().0))))
        });
        let pattern = Pattern {
            phase: next_tick.millis().0 % AVG_TTL_PARTS,
            next_dbs: [self.active_expiry.next_db, self.cron.next_shrink_db],
            cursors: cursors.collect(),
            fields: self.active_expiry.fields.clone(),
            field_cursors: self.dbs.iter().map(|db| db.timed_hashes.cursor()).collect(),
        };
        IdleMark { pattern, next_tick, ticks: self.cron.ticks, stats: self.stats }
    }

    fn is_swept(&self, db: usize) -> bool {
        self.sweeps() && self.dbs[db].is_worth_sampling()
    }

    /// Until when ticks will find nothing to do, if no command comes. It reads every deadline.
    pub fn idle_until(&self) -> Nanos {
        let mut dicts = self.dbs.iter().flat_map(|db| [db.dict(Which::Main), db.dict(Which::Expires)]);
        let resizing = dicts.any(|dict| {
            dict.is_due_to_resize(self.headroom()) || (dict.is_rehashing() && self.config.active_rehashing)
        });
        // A random draw does a rehash step even when the cron does none.
        let stirred =
            |db: usize| self.rules().sweep == Sweep::Random && self.dbs[db].dict(Which::Expires).is_rehashing();
        let swept = || (0..self.dbs.len()).filter(|&db| self.is_swept(db));
        // Upkeep waits for a child.
        let has_upkeep = !self.has_child() && (resizing || self.persistence.has_work_due(self));
        if has_upkeep || self.evictor.is_timer_armed || swept().any(stirred) {
            return self.now;
        }

        let deadlines = swept().flat_map(|db| self.dbs[db].entries.iter().filter_map(|(_, entry)| entry.deadline()));
        let hashes = self.dbs.iter().filter(|_| self.sweeps());
        let fields = hashes
            .flat_map(|db| db.timed_hashes.keys().filter_map(|key| db.value(db.peek(key)?).first_field_deadline()));
        let first =
            deadlines.chain(fields).min().map_or(Nanos::NEVER, |first| Nanos(first.0.saturating_mul(1_000_000)));
        self.child().map_or(first, |child| child.ends().min(first))
    }

    /// If the idle ticks since `earlier` have come full circle, skips as many more such laps as end well before
    /// `until`. Returns whether they had.
    pub fn skip_laps(&mut self, earlier: &IdleMark, until: Nanos) -> bool {
        if self.idle_mark().pattern != earlier.pattern
            || self.stats.cycles_out_of_time != earlier.stats.cycles_out_of_time
        {
            return false;
        }
        let lap = self.cron.next_tick - earlier.next_tick;
        let ticks_a_pass = self.config.databases.div_ceil(DATABASES_PER_CYCLE) as u64;
        let landing = self.tick_period().times(LANDING_TICKS * ticks_a_pass);
        let laps = ((until - landing - self.cron.next_tick).0 / lap.0).max(0) as u64;
        let ticks = (self.cron.ticks - earlier.ticks) * laps;
        let span = lap.times(laps);

        self.keyspace.now += span;
        self.cron.next_tick += span;
        self.cron.ticks += ticks;
        let cycle_time_a_lap = self.stats.cycle_time - earlier.stats.cycle_time;
        self.keyspace.stats.cycle_time += cycle_time_a_lap.times(laps);
        for db in 0..self.dbs.len() {
            if self.is_swept(db) {
                self.keyspace.dbs[db].avg_ttl = (self.dbs[db].avg_ttl - span.millis()).max(Millis(0));
            }
        }
        if self.sweeps() {
            self.fade_stale_estimate(ticks);
        }
        true
    }

    fn fade_stale_estimate(&mut self, ticks: u64) {
        for _ in 0..ticks {
            let faded = stale_estimate(self.stats.stale_estimate, Tally::default());
            if faded == std::mem::replace(&mut self.keyspace.stats.stale_estimate, faded) {
                break;
            }
        }
    }
}
