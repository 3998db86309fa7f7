//! The one idea that a frame is about, and the facts of it.

use keyfall_core::config::Ranking;
use keyfall_core::dict::Which;
use keyfall_core::evict::Eviction as Outcome;
use keyfall_core::lazyfree::Freeing;
use keyfall_core::lru::LruField;
use keyfall_core::notify::Feed;
use keyfall_core::pool::Candidate;
use keyfall_core::value::{Encoding, Type};
use keyfall_core::{Bytes, Key, Millis, Reply, Server, Step, Subject, lfu};

use super::scene::Evicting;
use super::{Lookup, Moment, Path, Round, Sampled, Scene, Touch};
use crate::frame::{Exact, Ledger};
use crate::redis_cli;

/// Beyond this, a sample is shown by its first keys.
const LONGEST_SAMPLE: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Sweep(Round),
    Lookup { command: Option<String>, lookup: Option<Lookup>, reply: Option<String> },
    Eviction(Eviction),
    Bits(Bits),
    Gate(Gate),
    Feed(Feed),
    Threads(Freeing),
    Path(Path),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Eviction {
    pub which: Which,
    pub ranking: Ranking,
    pub sample: Vec<Sampled>,
    /// The victim keeps its place here until it is deleted.
    pub pool: Vec<Place>,
    pub victim: Option<Subject>,
    pub exact: Option<Exact>,
}

/// An entry of the pool, with what Redis does not know about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub candidate: Candidate,
    pub is_ghost: bool,
    /// The key would score lower now.
    pub is_outdated: bool,
    pub is_new: bool,
    pub is_victim: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bits {
    pub db: usize,
    pub key: Key,
    pub kind: Type,
    pub encoding: Encoding,
    pub field: LruField,
    /// Whether the policy reads the field as a minute and a counter.
    pub is_lfu: bool,
    pub lru_clock: LruField,
    pub idle: Millis,
    pub idle_minutes: u16,
    /// After decay.
    pub counter: u8,
    pub odds: u64,
    pub touch: Option<Touch>,
}

/// A command's way through the memory check. Each answer is `None` until it is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub command: Option<String>,
    /// How far over the limit the command found memory.
    pub excess: Option<Bytes>,
    pub failed: Option<bool>,
    pub refused: Option<bool>,
    pub reply: Option<String>,
    /// Which keys the policy may evict, and how many of those there are.
    pub candidates: Option<(Which, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Sweep,
    Lookup,
    Eviction,
    Bits,
    Gate,
}

impl Detail {
    pub(super) fn capture(scene: &Scene, moment: &Moment, server: &Server, ledger: &Ledger) -> Detail {
        if let Some(detail) = Detail::around(scene, moment, server) {
            return detail;
        }
        let (command, reply) =
            (scene.command(server), if let Moment::End(outcome) = moment { brief(outcome) } else { None });
        let touched = scene.touch.map(|(subject, touch)| (subject, Some(touch)));
        // The bits are those of the key that the caption is about. Only if it names none will another do.
        let untouched = || match (scene.wrote, scene.named_key(server)) {
            (Some((subject, _)), _) => Some(subject),
            (None, Some(key)) => key.find(server),
            (None, None) => ledger.most_recent(server),
        };
        let featured = || touched.or_else(|| Some((untouched()?, None)));
        match (topic(scene, moment, server), server.config.policy.rule()) {
            (Topic::Sweep, _) => Detail::Sweep(scene.round.clone().unwrap_or_else(|| Round::waiting(server))),
            (Topic::Eviction, Some(rule)) => Detail::Eviction(Eviction::capture(rule, scene, moment, server)),
            (Topic::Bits, _) if let Some((subject, touch)) = featured() => {
                Detail::Bits(Bits::of(subject, touch, server))
            }
            (Topic::Lookup | Topic::Bits, _) => Detail::Lookup { command, lookup: scene.lookup.clone(), reply },
            (Topic::Gate | Topic::Eviction, rule) => {
                let passed = command.is_some() && scene.evicting.is_none();
                Detail::Gate(Gate {
                    excess: scene.evicting.as_ref().map(|evicting| evicting.needed).or(passed.then_some(Bytes(0))),
                    failed: scene
                        .evicting
                        .as_ref()
                        .and_then(|evicting| evicting.outcome)
                        .map(|outcome| outcome == Outcome::Failed),
                    refused: scene.gated,
                    candidates: rule.map(|(which, _)| (which, server.count(which))),
                    command,
                    reply,
                })
            }
        }
    }

    fn around(scene: &Scene, moment: &Moment, server: &Server) -> Option<Detail> {
        let since = if scene.event.is_done() { scene.line_start.time + scene.setting.skew } else { scene.started };
        let freeing = server.reclaimer.latest.filter(|freeing| freeing.begins >= since);
        match *moment {
            Moment::Step(Step::Notified { .. }) => Some(Detail::Feed(server.feed.clone())),
            Moment::Step(Step::Freed { freeing }) => Some(Detail::Threads(freeing)),
            Moment::Step(step) => Path::of_step(step, scene, server).map(Detail::Path),
            Moment::End(_) if let Some(freeing) = freeing => Some(Detail::Threads(freeing)),
            Moment::End(_) if scene.gated.is_some() || scene.evicting.is_some() || scene.lazily_expired > 0 => None,
            Moment::End(_) => (Path::at_rest(scene, server).map(Detail::Path))
                .or_else(|| server.config.notify.is_on().then(|| Detail::Feed(server.feed.clone()))),
        }
    }
}

/// A reply on one line.
pub(super) fn brief(outcome: &crate::Outcome) -> Option<String> {
    Some(match outcome {
        crate::Outcome::Reply(Reply::Array(items)) if !items.is_empty() => format!("1) … {})", items.len()),
        crate::Outcome::Reply(Reply::Text(_)) => "…".to_owned(),
        crate::Outcome::Reply(words @ (Reply::Error(_) | Reply::Status(_))) => {
            redis_cli::clip(redis_cli::format(words).trim_end(), 90)
        }
        crate::Outcome::Reply(reply) => redis_cli::clip(redis_cli::abridge(reply).trim_end(), 20),
        crate::Outcome::Hit => "\"xxx…\"".to_owned(),
        crate::Outcome::Stored => "OK".to_owned(),
        crate::Outcome::Nothing => return None,
    })
}

fn topic(scene: &Scene, moment: &Moment, server: &Server) -> Topic {
    let policy = server.config.policy;
    let (limited, ranked) = (server.config.maxmemory > Bytes(0), policy.is_lru() || policy.is_lfu());
    let memory = if server.has_victims() { Topic::Eviction } else { Topic::Gate };
    let evicted = scene.evicting.as_ref().is_some_and(|evicting| evicting.victims > 0);
    match moment {
        _ if scene.round.is_some() => Topic::Sweep,
        Moment::Step(
            Step::LookedUp { .. } | Step::DeadlineChecked { .. } | Step::LazilyExpired { .. } | Step::Spared { .. },
        ) => Topic::Lookup,
        Moment::Step(Step::Decayed { .. } | Step::Rolled { .. } | Step::Touched { .. }) => Topic::Bits,
        Moment::Step(Step::Gated { .. } | Step::EvictionEnded { outcome: Outcome::Failed }) => Topic::Gate,
        Moment::Step(Step::OverLimit { .. }) => memory,
        Moment::Step(_) => Topic::Eviction,

        // After an event, the weightiest thing that it did; failing that, what the settings are about.
        Moment::End(_) if scene.gated.is_some() => Topic::Gate,
        Moment::End(_) if scene.lazily_expired + scene.spared > 0 || server.is_replica() => Topic::Lookup,
        Moment::End(_) if evicted || server.is_over_limit() => memory,
        Moment::End(_) if ranked && scene.touch.is_some() => Topic::Bits,
        Moment::End(_) if limited => memory,
        Moment::End(_) if ranked => Topic::Bits,
        Moment::End(_) if scene.lookup.is_some() || server.sweeper.switched_off => Topic::Lookup,
        Moment::End(_) => Topic::Sweep,
    }
}

impl Eviction {
    fn capture((which, ranking): (Which, Ranking), scene: &Scene, moment: &Moment, server: &Server) -> Eviction {
        let idle = Evicting::default();
        let evicting = scene.evicting.as_ref().unwrap_or(&idle);
        let (chosen, just_offered) = match moment {
            Moment::Step(Step::Chosen { subject, candidate }) => (Some((*subject, *candidate)), None),
            Moment::Step(Step::Offered { offer: keyfall_core::pool::Offer::Kept { place, .. }, .. }) => {
                (None, Some(*place))
            }
            _ => (None, None),
        };
        let waiting = server.evictor.pool.candidates();
        let pool = waiting.iter().copied().chain(chosen.and_then(|(_, candidate)| candidate)).enumerate().map(
            |(index, candidate)| {
                let Candidate { db, key, score } = candidate;
                let found = server.dbs()[db].dict(which).locate(key, &server.dbs()[db].entries);
                Place {
                    candidate,
                    is_ghost: found.is_none(),
                    is_outdated: found.is_some_and(|(_, id)| server.score(Subject { db, key, id }) < score),
                    is_new: just_offered == Some(index),
                    is_victim: index == waiting.len(),
                }
            },
        );
        Eviction {
            which,
            ranking,
            sample: evicting.sample.iter().take(LONGEST_SAMPLE).copied().collect(),
            pool: pool.collect(),
            victim: evicting.victim.map(|(subject, _)| subject),
            exact: scene.exact,
        }
    }
}

impl Bits {
    pub(super) fn of(subject: Subject, touch: Option<Touch>, server: &Server) -> Bits {
        let (value, field) = (server.dbs()[subject.db].value(subject.id), server.lru_field(subject));
        let (minute, counter) = (lfu::minute(server.now()), server.frequency(subject));
        Bits {
            db: subject.db,
            key: subject.key,
            kind: value.kind(),
            encoding: server.encoding(subject),
            field,
            is_lfu: server.config.policy.is_lfu(),
            lru_clock: server.cron.lru_clock,
            idle: server.idle_time(subject),
            idle_minutes: lfu::idle_minutes(field, minute),
            counter,
            odds: lfu::odds(counter, server.config.lfu_log_factor),
            touch,
        }
    }
}
