//! The scene: what an event has done so far, gathered from its steps. State is read from the server instead.

use keyfall_core::commands::Args;
use keyfall_core::dict::{Place, Which};
use keyfall_core::evict::Eviction;
use keyfall_core::expire::{Cycle, Tally, Verdict};
use keyfall_core::journal::Record;
use keyfall_core::lru::LruField;
use keyfall_core::pool::{Candidate, Offer};
use keyfall_core::profile::Sweep;
use keyfall_core::step::Cause;
use keyfall_core::{Bytes, Key, Millis, Nanos, Server, Step, Subject};

use super::MOST_KEYS_DRAWN;
use super::around::Setting;
use crate::frame::{Exact, KeyName};
use crate::load::Kind;
use crate::script::{Directive, Instruction};
use crate::world::Reading;
use crate::{Event, Filling, World, redis_cli};

/// A command's search for one key.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookup {
    pub db: usize,
    pub key: Key,
    pub found: bool,
    /// The deadline, and the time that it was compared with.
    pub compared: Option<(Millis, Millis)>,
    pub deleted: bool,
    /// A replica left it in place though it had expired. Whether it was hidden.
    pub spared: Option<bool>,
}

/// One access to a key's 24 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    /// Idle minutes, and the counter before and after decay.
    pub decay: Option<(u16, u8, u8)>,
    pub roll: Option<Roll>,
    /// The field as it was, once the new one is stored.
    pub before: Option<LruField>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub counter: u8,
    pub odds: u64,
    pub roll: f64,
    pub won: bool,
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

impl Round {
    pub(super) fn waiting(server: &Server) -> Round {
        let (next, dbs) = (server.sweeper.next_db, server.dbs());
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
            databases: server.config.databases,
        }
    }
}

/// One key of an eviction sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampled {
    pub candidate: Candidate,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Waiting,
    Kept,
    Dropped,
}

/// The server's effort to get under its limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evicting {
    pub needed: Bytes,
    pub freed: Bytes,
    pub victims: u32,
    pub sample: Vec<Sampled>,
    pub offered: usize,
    pub ghosts: u32,
    pub victim: Option<(Subject, Option<Candidate>)>,
    pub outcome: Option<Eviction>,
}

/// A key that this event removed, with where it stood in each dict: the arrays' sizes, its bucket and its depth.
#[derive(Clone, Debug)]
pub(crate) struct Gone {
    pub subject: Subject,
    pub cause: Cause,
    pub size: Bytes,
    pub stood: [Option<([u32; 2], Place, usize)>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub event: Event,
    pub directive: Option<Directive>,
    pub line_start: Reading,
    /// As this event began.
    pub so_far: Reading,
    pub setting: Setting,
    pub started: Nanos,

    pub visited: Vec<(usize, Which, Place)>,
    /// Where in `visited` the latest round or sample begins.
    pub latest_visits: usize,
    pub gone: Vec<Gone>,
    pub lookup: Option<Lookup>,
    pub touch: Option<(Subject, Touch)>,
    pub wrote: Option<(Subject, bool)>,
    pub deadline_change: Option<(Subject, Option<Millis>)>,
    pub deleted: u32,
    pub lazily_expired: u32,
    pub spared: u32,
    pub routed: Option<Key>,
    /// The latest write that it propagated.
    pub written: Option<Record>,
    pub round: Option<Round>,
    pub evicting: Option<Evicting>,
    /// Whether the command was refused, if eviction failed.
    pub gated: Option<bool>,
    /// How the latest victim compares with an exact policy's. Whoever has a ledger fills it in.
    pub exact: Option<Exact>,
}

impl Scene {
    pub fn new(event: &Event, instruction: &Instruction, world: &World) -> Scene {
        Scene {
            event: event.clone(),
            directive: if let Instruction::Directive(directive) = instruction { Some(directive.clone()) } else { None },
            line_start: world.line_start,
            so_far: world.reading(),
            setting: Setting::of(&world.fleet),
            started: world.server().now(),
            spared: 0,
            routed: None,
            written: None,
            visited: Vec::new(),
            latest_visits: 0,
            gone: Vec::new(),
            lookup: None,
            touch: None,
            wrote: None,
            deadline_change: None,
            deleted: 0,
            lazily_expired: 0,
            round: None,
            evicting: None,
            gated: None,
            exact: None,
        }
    }

    /// The command that is running, short enough for a sentence.
    pub fn command(&self, server: &Server) -> Option<String> {
        let name = |key: &Key| redis_cli::brief(&server.names.spell(*key), 20);
        Some(match &self.event {
            Event::Command(args) => {
                let text = redis_cli::join(&[&[args[0].to_ascii_uppercase()], &args[1..]].concat());
                redis_cli::clip(&text, 36)
            }
            Event::Get { key } => format!("GET {}", name(key)),
            Event::Del { key } => format!("DEL {}", name(key)),
            Event::Set { key, filling: Filling::Members(_), .. } => format!("SADD {} …", name(key)),
            Event::Set { key, .. } => format!("SET {} …", name(key)),
            _ => return None,
        })
    }

    /// The key that the command names, or at the end of a `@repeat` the key that its command did.
    pub fn named_key(&self, server: &Server) -> Option<KeyName> {
        let first_key = |args: &Args| Some(Server::check(args, server.version).ok()?.keys(args).first()?.to_vec());
        let name = match (&self.event, &self.directive) {
            (Event::Command(args), _) => first_key(args)?,
            (Event::Get { key } | Event::Set { key, .. } | Event::Del { key }, _) => server.names.spell(*key),
            (Event::Done, Some(Directive::Load(load))) if let Kind::Repeat(args) = &load.kind => first_key(args)?,
            _ => return None,
        };
        Some(KeyName { db: server.selected(), name: name.into() })
    }

    pub fn record(&mut self, server: &Server, step: Step) {
        match step {
            Step::Visited { db, which, place } => self.visited.push((db, which, place)),
            Step::Removing { subject, cause } => self.record_removal(server, subject, cause),
            Step::Wrote { subject, created } => self.wrote = Some((subject, created)),
            Step::DeadlineChanged { subject, deadline } => self.deadline_change = Some((subject, deadline)),
            Step::Routed { key } => self.routed = Some(key),
            Step::Propagated => self.written = super::around::latest(server).cloned(),
            Step::Gated { refused } => self.gated = Some(refused),
            Step::CycleStarted { cycle, budget } => {
                self.round = Some(Round { cycle: Some(cycle), budget, next_db: None, ..Round::waiting(server) });
            }
            Step::OverLimit { used, limit } => {
                self.evicting = Some(Evicting { needed: used - limit, ..Evicting::default() })
            }
            Step::RoundStarted { .. } if server.rules().sweep == Sweep::Cursor => {
                self.latest_visits = self.visited.len()
            }
            Step::RoundStarted { .. } | Step::VictimWanted => {
                self.visited.clear();
                self.exact = None;
            }
            _ => {}
        }
        self.record_access(step);
        if let Some(round) = &mut self.round {
            round.record(step, server, server.now() - self.started);
        }
        if let Some(evicting) = &mut self.evicting {
            evicting.record(step, server);
        }
    }

    fn record_access(&mut self, step: Step) {
        let mut touch = |subject: Subject, change: &dyn Fn(&mut Touch)| {
            change(&mut self.touch.get_or_insert((subject, Touch::default())).1)
        };
        match step {
            Step::Decayed { subject, idle_minutes, from, to } => {
                touch(subject, &|touch| touch.decay = Some((idle_minutes, from, to)))
            }
            Step::Rolled { subject, counter, odds, roll, won } => {
                touch(subject, &|touch| touch.roll = Some(Roll { counter, odds, roll, won }))
            }
            Step::Touched { subject, before, .. } => touch(subject, &|touch| touch.before = Some(before)),
            Step::LookedUp { db, key, found } => {
                (self.lookup, self.touch) =
                    (Some(Lookup { db, key, found, compared: None, deleted: false, spared: None }), None);
            }
            Step::DeadlineChecked { subject: Subject { db, key, .. }, deadline, now } => {
                self.lookup = Some(Lookup {
                    db,
                    key,
                    found: true,
                    compared: Some((deadline, now)),
                    deleted: false,
                    spared: None,
                });
            }
            Step::Spared { hidden, .. } => {
                self.spared += 1;
                self.lookup.iter_mut().for_each(|lookup| lookup.spared = Some(hidden));
            }
            Step::LazilyExpired { .. } => {
                self.lazily_expired += 1;
                self.lookup.iter_mut().for_each(|lookup| lookup.deleted = true);
            }
            _ => {}
        }
    }

    fn record_removal(&mut self, server: &Server, subject: Subject, cause: Cause) {
        self.deleted += u32::from(cause == Cause::Command);
        self.touch.take_if(|(touched, _)| *touched == subject);
        self.wrote.take_if(|(written, _)| *written == subject);
        let db = &server.dbs()[subject.db];
        let stood = [Which::Main, Which::Expires].map(|which| {
            let dict = Some(db.dict(which)).filter(|dict| dict.len() <= MOST_KEYS_DRAWN)?;
            let (place, _) = dict.locate(subject.key, &db.entries)?;
            Some((dict.sizes(), place, dict.chain(place, &db.entries).position(|id| id == subject.id)?))
        });
        if stood != [None, None] {
            self.gone.push(Gone { subject, cause, size: db.memory_of(subject.id, &server.names), stood });
        }
    }
}

impl Round {
    fn record(&mut self, step: Step, server: &Server, elapsed: Nanos) {
        self.elapsed = elapsed;
        match step {
            Step::TooSparse { db } if db != self.db => (self.db, self.number) = (db, 0),
            Step::RoundStarted { db, wanted } => {
                self.number = if db == self.db { self.number + 1 } else { 1 };
                if self.number == 1 {
                    self.began_with = server.dbs()[db].dict(Which::Expires).len();
                }
                (self.db, self.wanted, self.tally, self.verdict) = (db, wanted, Tally::default(), None);
                self.tray.clear();
            }
            Step::Sampled { subject, expired, .. } => {
                self.tray.push((subject.key, expired));
                self.tally += Tally { sampled: 1, expired: expired.into() };
            }
            Step::RoundJudged { verdict, .. } => self.verdict = Some(verdict),
            Step::CycleEnded { next_db, .. } => self.next_db = Some(next_db),
            _ => {}
        }
    }
}

impl Evicting {
    fn record(&mut self, step: Step, server: &Server) {
        match step {
            Step::VictimWanted => {
                (self.offered, self.ghosts, self.victim) = (0, 0, None);
                self.sample.clear();
            }
            Step::Drawn { subject } => {
                let candidate = Candidate { db: subject.db, key: subject.key, score: server.score(subject) };
                self.sample.push(Sampled { candidate, fate: Fate::Waiting });
            }
            Step::Offered { offer, .. } => {
                self.sample[self.offered].fate = if offer == Offer::Dropped { Fate::Dropped } else { Fate::Kept };
                self.offered += 1;
            }
            Step::GhostDropped { .. } => self.ghosts += 1,
            Step::Chosen { subject, candidate } => self.victim = Some((subject, candidate)),
            Step::Evicted { freed, .. } => (self.freed, self.victims) = (self.freed + freed, self.victims + 1),
            Step::EvictionEnded { outcome } => self.outcome = Some(outcome),
            _ => {}
        }
    }
}
