//! The active expiry cycle, which frees expired keys that nobody asks for.
//!
//! Redis cannot know which keys have expired without looking, so it samples. While a sample holds many, there are
//! probably more, and it samples again, until its time is up.

use rand::SeedableRng;

use super::effort::{Effort, Tally};
use super::fields::{self, FieldExpiry, FieldStep};
use super::round::{self, LiveTtls};
use crate::keyspace::{Keys, Keyspace, Report};
use crate::store::{Subject, Which};
use crate::units::{Dice, Millis, Nanos};

/// `CRON_DBS_PER_CALL`.
pub const DATABASES_PER_CYCLE: usize = 16;
/// Reading the clock costs time too, so the budget is checked only on every 16th round.
pub const ROUNDS_PER_TIME_CHECK: u32 = 16;
/// How much the latest cycle counts in `expired_stale_perc`.
const LATEST_CYCLE_WEIGHT: f64 = 0.05;

/// `activeExpireCycle`.
pub(crate) fn active_expire_cycle(server: &mut impl Expiring, cycle: Cycle) {
    let mut sweep = Sweep::begin(server, cycle);

    // Valkey sweeps the fields of hashes as a second job, within the same budget.
    let has_second_job = server.rules().is_valkey() && server.has_timed_fields();
    let fields_go_first = has_second_job && server.active_expiry().fields.goes_first;
    if fields_go_first {
        sweep.sample_fields(server);
    }
    sweep_databases(server, cycle, &mut sweep);
    if has_second_job && !fields_go_first && !sweep.is_out_of_time {
        sweep.sample_fields(server);
    }
    server.active_expiry().fields.goes_first ^= has_second_job;
    sweep.end(server);
}

fn sweep_databases(server: &mut impl Expiring, cycle: Cycle, sweep: &mut Sweep) {
    // After a cycle that ran out of time, expired keys may be anywhere.
    let databases = server.config.databases;
    let most = if server.active_expiry().ran_out_of_time { databases } else { DATABASES_PER_CYCLE };
    let has_ordered_fields = !server.rules().is_valkey() && server.has_timed_fields();
    let mut visits = 0;

    for _ in 0..databases {
        if sweep.is_out_of_time || visits == most {
            break;
        }
        // Moving on first means that a cycle cut short resumes at the next database, and starves none.
        let state = server.active_expiry();
        let db = state.next_db;
        state.next_db = if db + 1 == databases { 0 } else { db + 1 };

        if has_ordered_fields {
            fields::reclaim_in_order(server, cycle == Cycle::Slow);
        }
        let has_deadlines = || server.dbs.get(db).is_some_and(|keys| !keys.dict(Which::Expires).is_empty());
        visits += usize::from(!server.rules().sweeps_one_lap || has_deadlines());
        sweep_database(server, db, sweep);
    }
}

/// Samples one database, round after round, while enough of each sample had expired.
fn sweep_database(server: &mut impl Expiring, db: usize, sweep: &mut Sweep) {
    let mut live = LiveTtls::default();
    loop {
        sweep.rounds += 1;
        if !check_table(server, db) {
            return;
        }

        let tally = round::sample_and_delete(server, db, sweep.effort.keys_per_round, &mut live, &mut sweep.dice);
        sweep.total += tally;

        let checks_time = sweep.rounds.is_multiple_of(ROUNDS_PER_TIME_CHECK);
        sweep.is_out_of_time = checks_time && server.now - sweep.start > sweep.budget;

        let verdict = if sweep.is_out_of_time {
            Verdict::OutOfTime
        } else if !sweep.effort.threshold.is_passed(tally) {
            Verdict::Enough
        } else if server.rules().sweeps_one_lap && server.dbs[db].expires_cursor == 0 {
            Verdict::Lapped
        } else if server.dbs[db].is_worth_sampling() {
            Verdict::Again
        } else {
            Verdict::NothingLeft
        };
        // With nothing left, Redis still begins another round, and leaves it at the check above.
        let is_last = matches!(verdict, Verdict::Enough | Verdict::Lapped | Verdict::OutOfTime);
        if !server.rules().sweeps_one_lap {
            live.add_round_to(&mut server.dbs[db].avg_ttl);
        } else if is_last || checks_time {
            live.add_rounds_to(&mut server.dbs[db].avg_ttl);
        }
        server.report(ExpiryStep::RoundJudged { tally, verdict });
        if is_last {
            return;
        }
    }
}

/// Whether the database is worth a round. An empty table forgets its average TTL, and a sparse one is reported.
fn check_table(server: &mut impl Expiring, db: usize) -> bool {
    let starts_over = server.rules().sweeps_one_lap;
    let Some(keys) = server.dbs.get_mut(db) else { return false };
    let is_worth_it = keys.is_worth_sampling();
    if keys.dict(Which::Expires).is_empty() {
        keys.avg_ttl = Millis(0);
    } else if !is_worth_it {
        if starts_over {
            keys.expires_cursor = 0;
        }
        server.report(ExpiryStep::TooSparse { db });
    }
    is_worth_it
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    /// Runs in every cron tick.
    Slow,
    /// Runs between commands, and only after a cycle that ran out of time.
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Again,
    Enough,
    OutOfTime,
    /// The sample calls for another round, but the table is now empty, or too sparse to be worth one.
    NothingLeft,
    /// The sample calls for another round, but the cursor is back at the start of the table.
    Lapped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExpiryStep {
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
}

/// What one cycle leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct ActiveExpiry {
    /// `DEBUG SET-ACTIVE-EXPIRE 0`.
    pub is_switched_off: bool,
    pub next_db: usize,
    pub ran_out_of_time: bool,
    last_fast_start: Nanos,
    pub(crate) fields: FieldExpiry,
}

impl ActiveExpiry {
    /// A replica leaves expiry to its primary.
    #[inline]
    pub(crate) fn is_on(&self, keyspace: &Keyspace) -> bool {
        !self.is_switched_off && !keyspace.is_replica()
    }

    /// Asked by `beforeSleep`, on every turn of the event loop. A fast cycle starts no sooner than twice its
    /// budget after the last, which leaves half of the thread's time to clients.
    #[inline]
    pub(crate) fn wants_fast_cycle(&self, keyspace: &Keyspace) -> bool {
        self.ran_out_of_time
            && self.is_on(keyspace)
            && keyspace.now >= self.last_fast_start + keyspace.effort().fast_budget.times(2)
    }
}

/// What the cycle needs of a server. [`Keys`] gives it the fields of the [`Keyspace`], such as `now` and `config`.
pub(crate) trait Expiring: Keys + Report<ExpiryStep> + Report<FieldStep> {
    fn active_expiry(&mut self) -> &mut ActiveExpiry;
}

/// A cycle under way.
struct Sweep {
    effort: Effort,
    start: Nanos,
    budget: Nanos,
    dice: Dice,
    rounds: u32,
    total: Tally,
    is_out_of_time: bool,
}

impl Sweep {
    fn begin(server: &mut impl Expiring, cycle: Cycle) -> Sweep {
        let effort = server.effort();
        let start = server.now;
        let budget = match cycle {
            Cycle::Slow => effort.slow_budget,
            Cycle::Fast => {
                server.active_expiry().last_fast_start = start;
                effort.fast_budget
            }
        };
        server.report(ExpiryStep::CycleStarted { cycle, budget });

        // Each cycle has dice of its own, so that skipping idle ticks changes no later draw.
        let dice = Dice::seed_from_u64(server.seed ^ start.0 as u64);
        Sweep { effort, start, budget, dice, rounds: 0, total: Tally::default(), is_out_of_time: false }
    }

    fn sample_fields(&mut self, server: &mut impl Expiring) {
        self.is_out_of_time = fields::reclaim_by_sampling(server, self.effort, self.start + self.budget);
    }

    fn end(self, server: &mut impl Expiring) {
        let Keyspace { stats, now, .. } = &mut **server;
        stats.cycles_out_of_time += u64::from(self.is_out_of_time);
        stats.cycle_time += *now - self.start;
        stats.stale_estimate = stale_estimate(stats.stale_estimate, self.total);

        let state = server.active_expiry();
        state.ran_out_of_time = self.is_out_of_time;
        let next_db = state.next_db;
        server.report(ExpiryStep::CycleEnded { tally: self.total, out_of_time: self.is_out_of_time, next_db });
    }
}

/// `expired_stale_perc` after one more cycle, from 0 to 1.
pub(crate) fn stale_estimate(before: f64, cycle: Tally) -> f64 {
    LATEST_CYCLE_WEIGHT * f64::from(cycle.expired) / f64::from(cycle.sampled.max(1))
        + (1.0 - LATEST_CYCLE_WEIGHT) * before
}
