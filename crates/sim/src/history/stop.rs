//! Which steps are worth stopping at, and at which step sizes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use enumset::{EnumSet, EnumSetType, enum_set};
use keyfall_core::dict::Which;
use keyfall_core::evict::Eviction;
use keyfall_core::expire::Verdict;
use keyfall_core::fork::Job;
use keyfall_core::journal::Write;
use keyfall_core::{Reply, Server, Step};
use serde::{Deserialize, Serialize};

use super::{Progress, cue};
use crate::frame::{MOST_KEYS_DRAWN, Position, ROUNDS_SHOWN};
use crate::load::Kind;
use crate::script::{Directive, Instruction};
use crate::{Event, Incident, Outcome, World};

/// How far one press of Step goes.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grain {
    Key,
    Decision,
    /// A round of the expiry cycle, or one eviction.
    Round,
    Command,
    Tick,
}

/// What one can run to.
#[derive(Debug, EnumSetType)]
pub enum Mark {
    Expiry,
    Eviction,
    Refusal,
    /// An LFU counter went up.
    Increment,
}

impl Grain {
    pub const ALL: [Grain; 5] = [Grain::Key, Grain::Decision, Grain::Round, Grain::Command, Grain::Tick];

    pub fn name(self) -> &'static str {
        ["key", "decision", "round", "command", "tick"][self as usize]
    }
}

impl Mark {
    pub const ALL: [Mark; 4] = [Mark::Expiry, Mark::Eviction, Mark::Refusal, Mark::Increment];

    pub fn name(self) -> &'static str {
        ["expiry", "eviction", "refusal", "increment"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub position: Position,
    pub grains: EnumSet<Grain>,
    pub mark: Option<Mark>,
    pub cue: &'static str,
    pub progress: Progress,
    /// Tells one outcome from another with the same cue.
    pub digest: u64,
}

impl Stop {
    /// How far the script has got, in a measure that any run of it shares.
    pub fn level(&self) -> (usize, Progress) {
        (self.position.line, self.progress)
    }
}

const KEY: EnumSet<Grain> = enum_set!(Grain::Key);
const DECISION: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision);
const ROUND: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision | Grain::Round);
const COMMAND: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision | Grain::Round | Grain::Command);
const TICK: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision | Grain::Tick);

/// In one event, later victims, lookups and offers fold away.
pub const REPEATS_SHOWN: u32 = 20;
const KEYS_OF_A_FILE_SHOWN: u32 = 3;

/// Picks the stops of one event from its steps.
#[derive(Clone, Debug, Default)]
pub struct Chooser {
    pub stops: Vec<Stop>,
    next: Position,
    progress: Progress,
    counts: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    db: Option<usize>,
    big_table: bool,
    rounds: u32,
    victims: u32,
    drawn: u32,
    offers: u32,
    lookups: u32,
    expired: u32,
    counted: bool,
    refused: bool,
    out_of_time: bool,
    /// Someone typed the command, so its every consequence is of interest.
    typed: bool,
    /// The server is only doing as it is told, and how it goes about that is passed over.
    obeying: bool,
    is_kill: bool,
    /// Steps about the surroundings: of any kind, and of the keys and lines of a file.
    around: u32,
    loaded: [u32; 3],
    /// Something happened that is of interest even in the middle of a fill.
    notable: bool,
}

impl Chooser {
    pub fn begin(&mut self, world: &World, event: &Event) {
        self.stops.clear();
        (self.next, self.counts) = (Position { line: world.at.0, event: world.at.1, step: 0 }, Counts::default());
        self.progress = world.progress(event);
        self.counts.typed = matches!(event, Event::Command(_));
        self.counts.is_kill = matches!(event.incident(), Some(Incident::Kill));
        self.counts.obeying =
            matches!(event.incident(), Some(Incident::Replicate(_) | Incident::Import(_) | Incident::Export(_)));
        self.counts.big_table = self.counts.obeying && world.server().count(Which::Main) > MOST_KEYS_DRAWN.into();
    }

    /// Returns the stop, if this step is one. [`Chooser::end`] may still drop it with the rest of its event.
    pub fn step(&mut self, server: &Server, step: Step) -> Option<Stop> {
        let (grains, mark) = self.counts.judge(server, step);
        let digest = match step {
            Step::Chosen { subject, .. } | Step::Evicted { subject, .. } | Step::LazilyExpired { subject } => {
                subject.key.bits()
            }
            Step::RoundJudged { tally, .. } => u64::from(tally.sampled) << 32 | u64::from(tally.expired),
            _ => 0,
        };
        let stop = (!grains.is_empty()).then(|| Stop {
            position: self.next,
            grains,
            mark,
            cue: match (self.counts.is_kill, &server.child) {
                (true, Some(_)) => cue::KILLED,
                (true, None) => "killed",
                (false, _) => cue::of(step),
            },
            progress: self.progress,
            digest,
        });
        self.stops.extend(stop);
        self.next.step += 1;
        stop
    }

    /// Adds the moment after the event, and drops it all if nothing happened that anyone is waiting for.
    pub fn end(&mut self, event: &Event, outcome: &Outcome, instruction: &Instruction) {
        let counts = &self.counts;
        let eventful =
            counts.expired > 0 || counts.victims > 0 || counts.refused || counts.out_of_time || counts.notable;
        let filling =
            matches!(instruction, Instruction::Directive(Directive::Load(load)) if matches!(load.kind, Kind::Fill(_)));
        let grains = match event {
            Event::Around(Incident::Replicate(record)) => match record.write {
                _ if counts.big_table && !counts.notable => return self.stops.clear(),
                Write::Store { .. } if filling => return self.stops.clear(),
                Write::Store { .. } => KEY,
                Write::Command(_) | Write::Remove { .. } => ROUND,
            },
            Event::Done if matches!(instruction, Instruction::Directive(_)) => EnumSet::all(),
            _ if event.is_request() && (eventful || !filling) => COMMAND,
            _ if eventful => return,
            _ => return self.stops.clear(),
        };
        let position = Position { step: Position::END, ..self.next };
        let mark = counts.refused.then_some(Mark::Refusal);
        let cue = match event {
            Event::Done => cue::END,
            Event::Around(_) => cue::APPLIED,
            _ => cue::REPLY,
        };
        self.stops.push(Stop { position, grains, mark, cue, progress: self.progress, digest: digest(outcome) });
    }
}

/// INFO's text is left out, since it differs between any two runs.
fn digest(outcome: &Outcome) -> u64 {
    match outcome {
        Outcome::Reply(Reply::Text(_)) | Outcome::Nothing => 0,
        Outcome::Hit | Outcome::Stored => 1,
        Outcome::Reply(reply) => BuildHasherDefault::<DefaultHasher>::default().hash_one(reply),
    }
}

/// Switching the AOF on forks a child too, but with no keys to write it is over before it matters.
fn is_trifle(server: &Server, step: Step) -> bool {
    let is_rewrite = server.child.as_ref().is_some_and(|child| child.job == Job::Rewrite);
    match step {
        Step::ChildEnded { job, took, .. } => job == Job::Rewrite && took.0 == 0,
        _ => is_rewrite && server.count(Which::Main) == 0,
    }
}

impl Counts {
    fn judge(&mut self, server: &Server, step: Step) -> (EnumSet<Grain>, Option<Mark>) {
        if let Some(grains) = self.judge_around(server, step) {
            return (grains, None);
        }
        self.count(server, step);
        let when = |shown: bool, grains| if shown { grains } else { EnumSet::empty() };
        let round = |grains| when(!self.big_table || self.rounds <= ROUNDS_SHOWN, grains);
        let victim = |grains| when(self.victims <= REPEATS_SHOWN, grains);
        let lookup = |decisive: bool| when(self.lookups <= REPEATS_SHOWN, if decisive { DECISION } else { KEY });
        let ranked = server.config.policy.is_lru() || server.config.policy.is_lfu();

        match step {
            Step::LookedUp { db, key, .. } => {
                let db = &server.dbs()[db];
                (lookup(db.peek(key).is_some_and(|id| db.entries[id].is_expired(server.now().millis()))), None)
            }
            Step::DeadlineChecked { deadline, now, .. } => {
                (when(now > deadline && self.expired < REPEATS_SHOWN, DECISION), None)
            }
            Step::LazilyExpired { .. } => (when(self.expired <= REPEATS_SHOWN, ROUND), Some(Mark::Expiry)),
            Step::Decayed { .. } | Step::Rolled { .. } => (lookup(true), None),
            Step::Touched { before, after, .. } => {
                (lookup(ranked && (before != after || self.counted)), self.counted.then_some(Mark::Increment))
            }

            Step::CycleStarted { .. } | Step::TooSparse { .. } => (DECISION, None),
            Step::Sampled { expired, .. } => (round(KEY), expired.then_some(Mark::Expiry)),
            Step::RoundSampled { .. } => (round(DECISION), None),
            Step::RoundJudged { verdict: Verdict::Again, .. } => (round(ROUND), None),
            Step::RoundJudged { .. } => (ROUND, round(KEY).is_empty().then_some(Mark::Expiry)),
            Step::CycleEnded { .. } => (TICK, None),

            Step::OverLimit { .. } | Step::Gated { .. } => (DECISION, None),
            Step::Drawn { .. } => (victim(when(self.drawn <= REPEATS_SHOWN, KEY)), None),
            Step::Offered { .. } => (victim(when(self.offers <= REPEATS_SHOWN, DECISION)), None),
            Step::GhostDropped { .. } => (victim(KEY), None),
            Step::SampleDrawn { .. } | Step::Chosen { .. } => (victim(DECISION), None),
            Step::Evicted { .. } => (victim(ROUND), Some(Mark::Eviction)),
            Step::EvictionEnded { .. } if self.victims > REPEATS_SHOWN => (ROUND, Some(Mark::Eviction)),
            Step::EvictionEnded { outcome } => (when(outcome != Eviction::Enough, DECISION), None),

            _ => (EnumSet::empty(), None),
        }
    }

    /// `None` for a step within one server.
    fn judge_around(&mut self, server: &Server, step: Step) -> Option<EnumSet<Grain>> {
        let first = |count: &mut u32, most: u32, grains| {
            *count += 1;
            if *count <= most { grains } else { EnumSet::empty() }
        };
        let of_interest = if self.typed || self.expired > 0 || self.victims > 0 { DECISION } else { KEY };
        let grains = match step {
            Step::KeyLoaded { expired: true, .. } => first(&mut self.loaded[0], KEYS_OF_A_FILE_SHOWN, DECISION),
            Step::KeyLoaded { .. } => first(&mut self.loaded[1], REPEATS_SHOWN, KEY),
            Step::Replayed => first(&mut self.loaded[2], REPEATS_SHOWN, DECISION),
            Step::LoadStarted => DECISION,
            _ if server.is_loading() => return Some(EnumSet::empty()),
            Step::Freed { .. } => first(&mut self.around, REPEATS_SHOWN, ROUND),
            _ if self.obeying => return Some(EnumSet::empty()),
            Step::Forked { .. } | Step::ChildEnded { .. } if is_trifle(server, step) => return Some(EnumSet::empty()),
            Step::Stopping | Step::ChildEnded { .. } => EnumSet::all(),
            Step::LoadEnded | Step::Promoted | Step::Saved { .. } | Step::Forked { .. } => ROUND,
            Step::Notified { notice } if !notice.is_removal() => return Some(EnumSet::empty()),
            Step::Notified { .. } => return Some(first(&mut self.around, REPEATS_SHOWN, DECISION)),
            Step::Spared { .. } => {
                self.expired += 1;
                return Some(first(&mut self.around, REPEATS_SHOWN, ROUND));
            }
            Step::Propagated | Step::Routed { .. } => return Some(first(&mut self.around, REPEATS_SHOWN, of_interest)),
            Step::Copied { .. } | Step::Untouched { .. } => {
                return Some(first(&mut self.around, if self.typed { REPEATS_SHOWN } else { 0 }, DECISION));
            }
            _ => return None,
        };
        self.notable = true;
        Some(grains)
    }

    fn count(&mut self, server: &Server, step: Step) {
        match step {
            Step::LookedUp { .. } => (self.lookups, self.counted) = (self.lookups + 1, false),
            Step::Rolled { won, .. } => self.counted = won,
            Step::LazilyExpired { .. } | Step::Sampled { expired: true, .. } => self.expired += 1,
            Step::RoundStarted { db, .. } if self.db == Some(db) => self.rounds += 1,
            Step::RoundStarted { db, .. } => {
                (self.db, self.rounds) = (Some(db), 1);
                self.big_table = server.dbs()[db].dict(Which::Expires).len() > MOST_KEYS_DRAWN;
            }
            Step::CycleEnded { out_of_time, .. } => self.out_of_time = out_of_time,
            Step::VictimWanted => (self.victims, self.drawn, self.offers) = (self.victims + 1, 0, 0),
            Step::Drawn { .. } => self.drawn += 1,
            Step::Offered { .. } => self.offers += 1,
            Step::Gated { refused } => self.refused = refused,
            _ => {}
        }
    }
}
