//! The active expiry cycle, which frees expired keys that nobody asks for.
//!
//! Redis cannot know which keys have expired without looking, so it samples. While a sample holds many, there are
//! probably more, and it samples again, until its time is up.

use derive_more::AddAssign;
use rand::SeedableRng;

use crate::dict::Which;
use crate::entry::EntryId;
use crate::profile::Sweep;
use crate::step::Cause;
use crate::{Dice, Millis, Nanos, Observer, Server, Step, cost};

pub const DATABASES_PER_CYCLE: usize = 16;
/// Reading the clock costs time too, so the budget is checked only on every 16th round.
pub const ROUNDS_PER_TIME_CHECK: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    /// Runs in every cron tick.
    Slow,
    /// Runs between commands, and only after a cycle that ran out of time.
    Fast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign)]
pub struct Tally {
    pub sampled: u32,
    pub expired: u32,
}

impl Tally {
    /// Rounded down, as Redis does: 2 of 19 is 10%.
    pub fn percent(self) -> u32 {
        (u64::from(self.expired) * 100).checked_div(self.sampled.into()).unwrap_or(0) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Again,
    Enough,
    OutOfTime,
    /// The sample calls for another round, but the table is now empty, or too sparse to be worth one.
    NothingLeft,
}

/// When a round is followed by another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    Keys(u32),
    Percent(u32),
}

impl Threshold {
    pub fn is_passed(self, tally: Tally) -> bool {
        match self {
            Threshold::Keys(keys) => tally.expired > keys,
            Threshold::Percent(percent) => tally.sampled == 0 || tally.percent() > percent,
        }
    }
}

/// How hard a cycle tries, which follows from `hz` and `active-expire-effort`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub keys_per_round: u32,
    pub threshold: Threshold,
    pub slow_percent: u32,
    pub slow_budget: Nanos,
    pub fast_budget: Nanos,
}

/// What one cycle leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Sweeper {
    /// `DEBUG SET-ACTIVE-EXPIRE 0`.
    pub switched_off: bool,
    pub next_db: usize,
    pub ran_out_of_time: bool,
    last_fast_start: Nanos,
}

/// One round's findings.
struct Round {
    db: usize,
    now: Millis,
    tally: Tally,
    ttl_sum: i128,
    ttl_count: u32,
}

impl Server {
    pub fn effort(&self) -> Effort {
        let (extra, threshold) = match self.rules().sweep {
            Sweep::Random => (0, Threshold::Keys(5)),
            Sweep::Cursor => (self.config.effort - 1, Threshold::Percent(11 - self.config.effort)),
        };
        let slow_percent = 25 + 2 * extra;
        Effort {
            keys_per_round: 20 + 5 * extra,
            threshold,
            slow_percent,
            slow_budget: Nanos::from_micros((slow_percent * 1_000_000 / self.cron.hz / 100).into()),
            fast_budget: Nanos::from_micros((1000 + 250 * extra).into()),
        }
    }

    /// Asked on every turn of the event loop. Fast cycles take at most half of the time.
    #[inline]
    pub fn wants_fast_cycle(&self) -> bool {
        let sweeper = &self.sweeper;
        sweeper.ran_out_of_time
            && self.sweeps()
            && self.now >= sweeper.last_fast_start + self.effort().fast_budget.times(2)
    }

    pub fn expire_cycle<O: Observer + ?Sized>(&mut self, cycle: Cycle, o: &mut O) {
        let (effort, start) = (self.effort(), self.now);
        let budget = if cycle == Cycle::Slow { effort.slow_budget } else { effort.fast_budget };
        if cycle == Cycle::Fast {
            self.sweeper.last_fast_start = start;
        }
        o.step(self, Step::CycleStarted { cycle, budget });

        // Each cycle has dice of its own, so that skipping idle ticks changes no later draw.
        let mut dice = Dice::seed_from_u64(self.seed ^ start.0 as u64);
        let databases = self.config.databases;
        let visits = if self.sweeper.ran_out_of_time { databases } else { databases.min(DATABASES_PER_CYCLE) };
        let (mut rounds, mut total, mut out_of_time) = (0, Tally::default(), false);

        for _ in 0..visits {
            // Moving on first means that a cycle cut short resumes at the next database, and starves none.
            let db = self.sweeper.next_db;
            self.sweeper.next_db = if db + 1 == databases { 0 } else { db + 1 };
            loop {
                rounds += 1;
                if !self.is_worth_sampling(db, o) {
                    break;
                }
                let tally = self.round(db, effort.keys_per_round, &mut dice, o);
                total += tally;
                out_of_time = rounds % ROUNDS_PER_TIME_CHECK == 0 && self.now - start > budget;
                let verdict = match (out_of_time, effort.threshold.is_passed(tally)) {
                    (true, _) => Verdict::OutOfTime,
                    (false, true) if self.dbs[db].is_worth_sampling() => Verdict::Again,
                    (false, true) => Verdict::NothingLeft,
                    (false, false) => Verdict::Enough,
                };
                o.step(self, Step::RoundJudged { tally, verdict });
                if matches!(verdict, Verdict::Enough | Verdict::OutOfTime) {
                    break;
                }
            }
            if out_of_time {
                break;
            }
        }

        self.sweeper.ran_out_of_time = out_of_time;
        self.stats.cycles_out_of_time += u64::from(out_of_time);
        self.stats.cycle_time += self.now - start;
        self.stats.stale_estimate = smoothed(self.stats.stale_estimate, total);
        o.step(self, Step::CycleEnded { tally: total, out_of_time, next_db: self.sweeper.next_db });
    }

    fn is_worth_sampling<O: Observer + ?Sized>(&mut self, db: usize, o: &mut O) -> bool {
        let Some(database) = self.dbs.get_mut(db) else { return false };
        let is_worth_it = database.is_worth_sampling();
        if database.dict(Which::Expires).is_empty() {
            database.avg_ttl = Millis(0);
        } else if !is_worth_it {
            o.step(self, Step::TooSparse { db });
        }
        is_worth_it
    }

    fn round<O: Observer + ?Sized>(&mut self, db: usize, keys: u32, dice: &mut Dice, o: &mut O) -> Tally {
        let wanted = keys.min(self.dbs[db].dict(Which::Expires).len());
        o.step(self, Step::RoundStarted { db, wanted });
        let mut round = Round { db, now: self.now.millis(), tally: Tally::default(), ttl_sum: 0, ttl_count: 0 };
        match self.rules().sweep {
            Sweep::Random => self.sample_at_random(&mut round, wanted, dice, o),
            Sweep::Cursor => self.sample_at_cursor(&mut round, wanted, o),
        }
        if round.ttl_count > 0 {
            let mean = (round.ttl_sum / i128::from(round.ttl_count)) as i64;
            let Millis(average) = &mut self.dbs[db].avg_ttl;
            *average = if *average == 0 { mean } else { *average } / 50 * 49 + mean / 50;
        }
        o.step(self, Step::RoundSampled { tally: round.tally });
        round.tally
    }

    /// Redis 5.0: separate draws, so a live key can come up twice.
    fn sample_at_random<O: Observer + ?Sized>(&mut self, round: &mut Round, wanted: u32, dice: &mut Dice, o: &mut O) {
        for _ in 0..wanted {
            let id = self.random_key(round.db, Which::Expires, dice, o);
            self.examine(round, id, o);
        }
    }

    /// Redis 7.2: whole chains from the cursor on, so a round may take a few keys more than it wanted.
    fn sample_at_cursor<O: Observer + ?Sized>(&mut self, round: &mut Round, wanted: u32, o: &mut O) {
        let db = round.db;
        self.dbs[db].dict_mut(Which::Expires).0.rehash_paused = true;
        for _ in 0..wanted * 20 {
            let (places, cursor) = self.dbs[db].dict(Which::Expires).scan(self.dbs[db].expires_cursor);
            for place in places {
                self.now += cost::BUCKET;
                o.step(self, Step::Visited { db, which: Which::Expires, place });
                let mut next = self.dbs[db].dict(Which::Expires).head(place);
                while let Some(id) = next {
                    next = self.dbs[db].dict(Which::Expires).after(id, &self.dbs[db].entries);
                    self.examine(round, id, o);
                }
            }
            self.dbs[db].expires_cursor = cursor;
            if round.tally.sampled >= wanted {
                break;
            }
        }
        self.dbs[db].dict_mut(Which::Expires).0.rehash_paused = false;
    }

    fn examine<O: Observer + ?Sized>(&mut self, round: &mut Round, id: EntryId, o: &mut O) {
        self.now += cost::SAMPLE_KEY;
        let subject = self.subject(round.db, id);
        let deadline = self.deadline(subject).expect("a key in expires has a deadline");
        let expired = round.now > deadline;
        round.tally += Tally { sampled: 1, expired: expired.into() };
        if expired {
            self.remove(subject, Cause::ActiveExpiry, self.config.lazy_expire, o);
        } else if deadline > round.now {
            round.ttl_sum += i128::from((deadline - round.now).0);
            round.ttl_count += 1;
        }
        o.step(self, Step::Sampled { subject, deadline, expired });
        if expired {
            self.announce(subject, Some(deadline), Cause::ActiveExpiry, self.config.lazy_expire, o);
        }
    }
}

/// The stale estimate after one more cycle.
pub(crate) fn smoothed(estimate: f64, cycle: Tally) -> f64 {
    0.05 * f64::from(cycle.expired) / f64::from(cycle.sampled.max(1)) + 0.95 * estimate
}
