//! The active expiry cycle.

use keyfall_core::expire::{Cycle, Tally, Threshold, Verdict};
use keyfall_core::profile::Sweep;
use keyfall_core::step::ExpiryStep;
use keyfall_core::{Key, Nanos, Server, Which};
use keyfall_words::{Message, MessageId, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::outline::{bare, line};
use crate::frame::{Activity, Detail, Followed, MOST_KEYS_DRAWN, Outline, OutlineLine, name_of};
use crate::history::{Counts, DECISION, KEY, Mark, Pause, ROUND, Sight, TICK};

/// In a table too big to draw key by key, later rounds fold into the last.
pub const ROUNDS_SHOWN: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ExpiryCue {
    #[strum(serialize = "cycle slow")]
    SlowCycle,
    #[strum(serialize = "cycle fast")]
    FastCycle,
    Sparse,
    #[strum(serialize = "key alive")]
    KeyAlive,
    #[strum(serialize = "key expired")]
    KeyExpired,
    Sample,
    #[strum(serialize = "round again")]
    RoundAgain,
    #[strum(serialize = "round enough")]
    RoundEnough,
    #[strum(serialize = "round lapped")]
    RoundLapped,
    #[strum(serialize = "round out-of-time")]
    RoundOutOfTime,
    CycleEnd,
}

/// An expiry cycle, at its latest round.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// `None` between cycles.
    pub cycle: Option<Cycle>,
    pub budget: Nanos,
    pub elapsed: Nanos,
    pub db: usize,
    /// Counting from 1 in each database, and 0 before the first.
    pub number: u32,
    pub wanted: u32,
    /// The keys in expires before this database's first round.
    pub began_with: u32,
    /// Each key sampled, and whether it had expired.
    pub tray: Vec<(Key, bool)>,
    pub tally: Tally,
    pub verdict: Option<Verdict>,
    /// Where the next cycle starts, once this one is over.
    pub next_db: Option<usize>,
    pub databases: usize,
}

/// The rounds of one database, for the stop rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounds {
    db: usize,
    count: u32,
    began_with: u32,
}

impl Topic for ExpiryStep {
    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause> {
        let is_folded =
            counts.rounds.is_some_and(|rounds| rounds.began_with > MOST_KEYS_DRAWN && rounds.count > ROUNDS_SHOWN);
        let unless_folded = |pause: Pause| (!is_folded).then_some(pause);
        match *self {
            ExpiryStep::CycleStarted { cycle: Cycle::Slow, .. } => Some(Pause::new(ExpiryCue::SlowCycle, DECISION)),
            ExpiryStep::CycleStarted { cycle: Cycle::Fast, .. } => Some(Pause::new(ExpiryCue::FastCycle, DECISION)),
            ExpiryStep::TooSparse { .. } => Some(Pause::new(ExpiryCue::Sparse, DECISION)),
            ExpiryStep::RoundStarted { db, .. } => {
                let first = Rounds { db, count: 0, began_with: server.dbs()[db].dict(Which::Expires).len() };
                let rounds = counts.rounds.filter(|rounds| rounds.db == db).unwrap_or(first);
                counts.rounds = Some(Rounds { count: rounds.count + 1, ..rounds });
                None
            }
            ExpiryStep::Sampled { expired: false, .. } => unless_folded(Pause::new(ExpiryCue::KeyAlive, KEY)),
            ExpiryStep::Sampled { expired: true, .. } => {
                counts.expired += 1;
                unless_folded(Pause::new(ExpiryCue::KeyExpired, KEY).marked(Mark::Expiry))
            }
            ExpiryStep::RoundSampled { .. } => unless_folded(Pause::new(ExpiryCue::Sample, DECISION)),
            ExpiryStep::RoundJudged { tally, verdict } => {
                let cue = match verdict {
                    Verdict::Again | Verdict::NothingLeft => ExpiryCue::RoundAgain,
                    Verdict::Enough => ExpiryCue::RoundEnough,
                    Verdict::Lapped => ExpiryCue::RoundLapped,
                    Verdict::OutOfTime => ExpiryCue::RoundOutOfTime,
                };
                let digest = u64::from(tally.sampled) << 32 | u64::from(tally.expired);
                let pause = Pause { digest, ..Pause::new(cue, ROUND) };
                // The last round stands for the keys of those that were folded into it.
                unless_folded(pause).or((verdict != Verdict::Again).then(|| pause.marked(Mark::Expiry)))
            }
            ExpiryStep::CycleEnded { out_of_time, .. } => {
                if out_of_time {
                    counts.seen.insert(Sight::OutOfTime);
                }
                Some(Pause::new(ExpiryCue::CycleEnd, TICK))
            }
        }
    }

    fn record(&self, activity: &mut Activity, server: &Server) {
        let round = activity.round.get_or_insert_with(|| Round::waiting(server));
        match *self {
            ExpiryStep::CycleStarted { cycle, budget } => {
                *round = Round { cycle: Some(cycle), budget, next_db: None, ..Round::waiting(server) }
            }
            ExpiryStep::TooSparse { db } => round.turn_to(db),
            ExpiryStep::RoundStarted { db, wanted } => {
                round.begin(db, wanted, server);
                // The cursor's way is kept for the whole cycle. Random draws have none.
                if server.rules().sweep == Sweep::Random {
                    activity.visited.clear();
                }
            }
            ExpiryStep::Sampled { subject, expired, .. } => {
                round.tray.push((subject.key, expired));
                round.tally += Tally { sampled: 1, expired: expired.into() };
            }
            ExpiryStep::RoundSampled { .. } => {}
            ExpiryStep::RoundJudged { verdict, .. } => round.verdict = Some(verdict),
            ExpiryStep::CycleEnded { next_db, .. } => round.next_db = Some(next_db),
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        let round = activity.round.as_ref()?;
        let by_cursor = server.rules().sweep == Sweep::Cursor;
        Some(match *self {
            ExpiryStep::CycleStarted { cycle: Cycle::Slow, budget } => {
                let caption =
                    message!("cycle-slow", budget = budget, hz = server.hz(), percent = server.effort().slow_percent);
                Explanation::at(id!("outline-budget"), caption)
            }
            ExpiryStep::CycleStarted { cycle: Cycle::Fast, budget } => {
                Explanation::at(id!("outline-budget"), message!("cycle-fast", budget = budget)).disproves(myth!("fast"))
            }
            ExpiryStep::TooSparse { db } => {
                let expires = server.dbs()[db].dict(Which::Expires);
                let caption = message!("too-sparse", db = db, keys = expires.len(), buckets = expires.slots());
                Explanation::at(id!("outline-each-db"), caption)
            }
            ExpiryStep::RoundStarted { .. } => return None,
            ExpiryStep::Sampled { subject, deadline, expired } => {
                let caption = message!(
                    "sampled",
                    key = name_of(server, subject.key),
                    cursor = by_cursor,
                    expired = expired,
                    span = deadline - server.now().millis(),
                    nth = round.tally.sampled,
                );
                let line = if expired { id!("outline-delete-expired") } else { sampling_line(server) };
                Explanation::at(line, caption).marking(subject.key)
            }
            ExpiryStep::RoundSampled { tally: Tally { sampled, expired } } => {
                let caption = message!(
                    "round-sampled",
                    round = round.number,
                    cursor = by_cursor,
                    sampled = sampled,
                    expired = expired
                );
                Explanation::at(id!("outline-delete-expired"), caption).disproves_if(by_cursor, myth!("random"))
            }
            ExpiryStep::RoundJudged { tally, verdict: Verdict::OutOfTime } => {
                let Round { number, elapsed, budget, .. } = *round;
                let caption = message!(
                    "out-of-time",
                    rounds = number,
                    percent = tally.percent(),
                    elapsed = elapsed,
                    budget = budget
                );
                Explanation::at(id!("outline-over-budget"), caption).disproves(myth!("blocks"))
            }
            ExpiryStep::RoundJudged { tally, verdict } => {
                Explanation::at(id!("outline-while"), round.judgement(tally, verdict, server))
                    .disproves_if(by_cursor, myth!("quarter"))
            }
            ExpiryStep::CycleEnded { tally, out_of_time, .. } => {
                let caption = match out_of_time {
                    true => message!("cycle-cut", expired = tally.expired),
                    false => message!(
                        "cycle-ended",
                        expired = tally.expired,
                        elapsed = round.elapsed,
                        left = server.count_stale()
                    ),
                };
                Explanation::at(id!("outline-remember-db"), caption)
            }
        })
    }

    fn detail(&self, activity: &Activity, _: &Server) -> Option<Detail> {
        activity.round.clone().map(Detail::Sweep)
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        let ExpiryStep::Sampled { subject, expired: false, .. } = *self else { return None };
        followed.is(subject, server).then(|| message!("story-sampled"))
    }
}

fn sampling_line(server: &Server) -> MessageId {
    match server.rules().sweep {
        Sweep::Cursor => id!("outline-scan"),
        Sweep::Random => id!("outline-draw"),
    }
}

impl Round {
    /// Between cycles.
    pub(crate) fn waiting(server: &Server) -> Round {
        let next = server.active_expiry().next_db;
        let dbs = server.dbs();
        let volatile = (next..dbs.len()).chain(0..dbs.len()).find(|&db| !dbs[db].dict(Which::Expires).is_empty());
        Round {
            cycle: None,
            budget: server.effort().slow_budget,
            elapsed: Nanos(0),
            db: volatile.unwrap_or(server.selected()),
            number: 0,
            wanted: server.effort().keys_per_round,
            began_with: 0,
            tray: Vec::new(),
            tally: Tally::default(),
            verdict: None,
            next_db: Some(next),
            databases: server.config().databases,
        }
    }

    fn turn_to(&mut self, db: usize) {
        if db != self.db {
            self.db = db;
            self.number = 0;
        }
    }

    fn begin(&mut self, db: usize, wanted: u32, server: &Server) {
        self.turn_to(db);
        self.number += 1;
        if self.number == 1 {
            self.began_with = server.dbs()[db].dict(Which::Expires).len();
        }
        self.wanted = wanted;
        self.tally = Tally::default();
        self.verdict = None;
        self.tray.clear();
    }

    /// The caption of a round that had time to go again.
    fn judgement(&self, tally: Tally, verdict: Verdict, server: &Server) -> Message {
        let Tally { sampled, expired } = tally;
        let again = verdict == Verdict::Again;
        let judgement = match server.effort().threshold {
            _ if verdict == Verdict::NothingLeft => {
                let left = server.dbs()[self.db].dict(Which::Expires).len();
                message!("judged-nothing-left", sampled = sampled, expired = expired, left = left)
            }
            _ if verdict == Verdict::Lapped => message!("judged-lapped", sampled = sampled, expired = expired),
            _ if sampled == 0 => return message!("judged-empty"),
            Threshold::Keys(limit) => {
                message!("judged-count", sampled = sampled, expired = expired, limit = limit, again = again)
            }
            Threshold::Percent(limit) => {
                message!(
                    "judged-share",
                    sampled = sampled,
                    expired = expired,
                    percent = tally.percent(),
                    limit = limit,
                    again = again
                )
            }
        };
        let has_folded = self.number > ROUNDS_SHOWN + 1 && self.began_with > MOST_KEYS_DRAWN;
        if has_folded { message!("judged-folded", rounds = self.number, judgement = judgement) } else { judgement }
    }

    pub(crate) fn outline(&self, current: Option<MessageId>, server: &Server) -> Outline {
        let effort = server.effort();
        let begun = self.number > 0;
        let (condition, found) = match effort.threshold {
            Threshold::Keys(limit) => (message!("outline-while", limit = limit), self.tally.expired.to_string()),
            Threshold::Percent(limit) => {
                (message!("outline-while", limit = format!("{limit}%")), format!("{}%", self.tally.percent()))
            }
        };
        let sampling = message!(sampling_line(server), keys = effort.keys_per_round);
        let lines = vec![
            line(0, id!("outline-budget"), Some(self.budget)),
            line(0, id!("outline-each-db"), begun.then(|| format!("db {}", self.db))),
            line(1, id!("outline-repeat"), begun.then(|| message!("outline-round", round = self.number))),
            OutlineLine { depth: 2, text: sampling, value: begun.then_some(self.tally.sampled.into()) },
            line(2, id!("outline-delete-expired"), begun.then_some(self.tally.expired)),
            bare(2, id!("outline-every-16th")),
            line(3, id!("outline-over-budget"), begun.then_some(self.elapsed)),
            OutlineLine { depth: 1, text: condition, value: self.verdict.map(|_| found.into()) },
            line(0, id!("outline-remember-db"), self.next_db.filter(|_| begun).map(|db| format!("db {db}"))),
        ];
        Outline::new("activeExpireCycle", lines, current)
    }
}
