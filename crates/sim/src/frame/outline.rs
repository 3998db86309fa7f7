//! The running algorithm in outline, with its current line and live values.

use keyfall_core::config::Ranking;
use keyfall_core::evict::Eviction as Ending;
use keyfall_core::expire::{Threshold, Verdict};
use keyfall_core::profile::Sweep;
use keyfall_core::{Server, Step, lfu};

use super::scene::Evicting;
use super::{Bits, Detail, Eviction, Fate, Gate, Lookup, Moment, Round, Scene, around, name_of, time_of};
use crate::message::Arg;
use crate::{Message, message};

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The function of Redis that does this, for whoever wants to read it.
    pub function: &'static str,
    pub lines: Vec<OutlineLine>,
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutlineLine {
    pub depth: u8,
    pub text: Message,
    pub value: Option<Arg>,
}

/// A line whose value, if it has one yet, is anything that a message can carry.
fn line<T: Into<Arg>>(depth: u8, id: &'static str, value: Option<T>) -> OutlineLine {
    OutlineLine { depth, text: message!(id), value: value.map(Into::into) }
}

pub(super) fn bare(depth: u8, id: &'static str) -> OutlineLine {
    line(depth, id, None::<Arg>)
}

fn answer(yes: bool) -> Message {
    message!("answer", yes = yes)
}

impl Outline {
    pub(super) fn of(detail: &Detail, scene: &Scene, moment: &Moment, server: &Server) -> Outline {
        let step = if let Moment::Step(step) = moment { Some(*step) } else { None };
        match detail {
            Detail::Sweep(round) => sweep(round, step, server),
            Detail::Lookup { lookup, reply, .. } => self::lookup(lookup.as_ref(), reply.is_some(), step, server),
            Detail::Eviction(eviction) => self::eviction(eviction, scene.evicting.as_ref(), step, server),
            Detail::Bits(bits) if bits.is_lfu => counter(bits, step),
            Detail::Bits(bits) => clock(bits, step),
            Detail::Gate(gate) => self::gate(gate, step),
            Detail::Feed(_) | Detail::Threads(_) | Detail::Path(_) => around::outline(detail, step),
        }
    }

    pub(super) fn new(function: &'static str, lines: Vec<OutlineLine>, current: Option<&str>) -> Outline {
        Outline { function, current: lines.iter().position(|line| Some(line.text.id) == current), lines }
    }
}

fn sweep(round: &Round, step: Option<Step>, server: &Server) -> Outline {
    let (effort, tally, begun) = (server.effort(), round.tally, round.number > 0);
    let take = if server.rules().sweep == Sweep::Cursor { "outline-scan" } else { "outline-draw" };
    let (text, value) = match effort.threshold {
        Threshold::Keys(limit) => (message!("outline-while", limit = limit), tally.expired.to_string()),
        Threshold::Percent(limit) => {
            (message!("outline-while", limit = format!("{limit}%")), format!("{}%", tally.percent()))
        }
    };
    let lines = vec![
        line(0, "outline-budget", Some(round.budget)),
        line(0, "outline-each-db", begun.then(|| format!("db {}", round.db))),
        line(1, "outline-repeat", begun.then(|| message!("outline-round", round = round.number))),
        OutlineLine {
            depth: 2,
            text: message!(take, keys = effort.keys_per_round),
            value: begun.then_some(tally.sampled.into()),
        },
        line(2, "outline-delete-expired", begun.then_some(tally.expired)),
        bare(2, "outline-every-16th"),
        line(3, "outline-over-budget", begun.then_some(round.elapsed)),
        OutlineLine { depth: 1, text, value: round.verdict.map(|_| value.into()) },
        line(0, "outline-remember-db", round.next_db.filter(|_| begun).map(|db| format!("db {db}"))),
    ];
    let current = step.map(|step| match step {
        Step::CycleStarted { .. } => "outline-budget",
        Step::Sampled { expired: false, .. } => take,
        Step::Sampled { .. } | Step::RoundSampled { .. } => "outline-delete-expired",
        Step::RoundJudged { verdict: Verdict::OutOfTime, .. } => "outline-over-budget",
        Step::RoundJudged { .. } => "outline-while",
        Step::CycleEnded { .. } => "outline-remember-db",
        _ => "outline-each-db",
    });
    Outline::new("activeExpireCycle", lines, current)
}

fn lookup(lookup: Option<&Lookup>, replied: bool, step: Option<Step>, server: &Server) -> Outline {
    let compared = lookup.and_then(|lookup| lookup.compared);
    let lines = vec![
        line(0, "outline-find", lookup.map(|lookup| answer(lookup.found))),
        line(0, "outline-find-deadline", compared.map(|(deadline, _)| time_of(server, deadline))),
        line(0, "outline-if-past", compared.map(|(deadline, now)| answer(now > deadline))),
        line(
            1,
            if server.is_replica() { "outline-leave-it" } else { "outline-delete-both" },
            lookup.filter(|lookup| lookup.deleted || lookup.spared.is_some()).map(|lookup| name_of(server, lookup.key)),
        ),
        bare(1, "outline-as-missing"),
        bare(0, "outline-use"),
    ];
    let current = lookup.map(|lookup| match step {
        Some(Step::DeadlineChecked { .. }) => "outline-if-past",
        Some(Step::LazilyExpired { .. }) => "outline-delete-both",
        Some(Step::Spared { .. }) => "outline-leave-it",
        _ if replied && (lookup.deleted || lookup.spared == Some(true)) => "outline-as-missing",
        _ if replied && lookup.found => "outline-use",
        _ => "outline-find",
    });
    Outline::new("lookupKey", lines, current)
}

fn eviction(eviction: &Eviction, evicting: Option<&Evicting>, step: Option<Step>, server: &Server) -> Outline {
    let victim = eviction.victim.map(|victim| name_of(server, victim.key));
    let sample = evicting.map(|evicting| &evicting.sample).filter(|sample| !sample.is_empty());
    let kept = sample.map(|sample| sample.iter().filter(|sampled| sampled.fate == Fate::Kept).count());
    let mut lines = vec![
        line(0, "outline-need", evicting.map(|evicting| evicting.needed)),
        line(0, "outline-while-short", evicting.map(|evicting| evicting.freed)),
        bare(1, "outline-give-up"),
    ];
    if eviction.ranking == Ranking::Random {
        lines.push(line(1, "outline-pick", victim));
    } else {
        lines.extend([
            line(1, "outline-sample", sample.map(Vec::len)),
            line(1, "outline-offer", kept.map(|kept| message!("outline-kept", kept = kept))),
            line(1, "outline-take-best", victim),
        ]);
    }
    lines.push(line(
        1,
        "outline-delete-victim",
        evicting.map(|evicting| evicting.victims).filter(|&victims| victims > 0),
    ));
    if server.rules().eviction_yields {
        lines.push(bare(1, "outline-yield"));
    }
    let current = step.map(|step| match step {
        Step::Drawn { .. } | Step::SampleDrawn { .. } => "outline-sample",
        Step::Offered { .. } => "outline-offer",
        Step::Chosen { candidate: None, .. } => "outline-pick",
        Step::GhostDropped { .. } | Step::Chosen { .. } => "outline-take-best",
        Step::Evicted { .. } => "outline-delete-victim",
        Step::EvictionEnded { outcome: Ending::Unfinished } => "outline-yield",
        Step::EvictionEnded { .. } => "outline-while-short",
        _ => "outline-need",
    });
    Outline::new("performEvictions", lines, current)
}

fn counter(bits: &Bits, step: Option<Step>) -> Outline {
    let touch = bits.touch.unwrap_or_default();
    let (idle, decayed) = touch.decay.map_or((bits.idle_minutes, bits.counter), |(idle, _, to)| (idle, to));
    let lines = vec![
        line(0, "outline-idle-minutes", Some(idle)),
        line(0, "outline-decay", Some(touch.roll.map_or(decayed, |roll| roll.counter))),
        line(0, "outline-odds", Some(touch.roll.map_or(bits.odds, |roll| roll.odds))),
        line(0, "outline-roll", touch.roll.map(|roll| answer(roll.won))),
        bare(1, "outline-increment"),
        line(0, "outline-store", touch.before.map(|_| lfu::counter(bits.field))),
    ];
    let current = step.map(|step| match step {
        Step::Decayed { .. } => "outline-decay",
        Step::Rolled { .. } => "outline-roll",
        _ => "outline-store",
    });
    Outline::new("updateLFU", lines, current)
}

fn clock(bits: &Bits, step: Option<Step>) -> Outline {
    let lines = vec![
        bare(0, "outline-on-tick"),
        line(1, "outline-clock", Some(bits.lru_clock.0)),
        bare(0, "outline-on-use"),
        line(1, "outline-copy-clock", Some(bits.field.0)),
        bare(0, "outline-on-sample"),
        line(1, "outline-idle", Some(bits.idle)),
    ];
    Outline::new("estimateObjectIdleTime", lines, step.map(|_| "outline-copy-clock"))
}

fn gate(gate: &Gate, step: Option<Step>) -> Outline {
    let lines = vec![
        line(0, "outline-if-over", gate.excess.map(|excess| answer(excess.0 > 0))),
        bare(1, "outline-evict"),
        line(1, "outline-if-failed", gate.failed.map(answer)),
        line(2, "outline-if-adds", gate.refused.map(answer)),
        bare(3, "outline-refuse"),
        bare(0, "outline-run"),
    ];
    let current = gate.command.as_ref().map(|_| match step {
        Some(Step::EvictionEnded { .. }) => "outline-if-failed",
        Some(Step::Gated { .. }) => "outline-if-adds",
        Some(_) => "outline-if-over",
        None if gate.refused == Some(true) => "outline-refuse",
        None => "outline-run",
    });
    Outline::new("processCommand", lines, current)
}
