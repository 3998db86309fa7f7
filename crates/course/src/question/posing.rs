//! The prompt, the choices and the right answer of each kind of question, from the frames before and after its step.

use std::rc::Rc;

use keyfall_core::commands::{self, CommandId};
use keyfall_core::config::Ranking;
use keyfall_core::evict::pool::Offer;
use keyfall_core::expire::{Cycle, Verdict};
use keyfall_core::notify::{KeyEvent, Notification};
use keyfall_core::step::{EvictionStep, ExpiryStep, PersistenceStep, UsageStep};
use keyfall_core::{Key, Millis, Step, Which};
use keyfall_explain::frame::Detail;
use keyfall_explain::topics::eviction::{Choosing, score_words};
use keyfall_explain::{Frame, Session};
use keyfall_sim::redis_cli;
use keyfall_sim::script::Instruction;
use keyfall_words::{Arg, Message, MessageId, id, message};

use super::{Askable, Choice};

const KEYS_OFFERED: usize = 4;

/// The prompt, the choices, and which of them is right.
type Posed = (Message, Vec<Choice>, usize);

fn worded(prompt: Message, ids: &[MessageId], correct: usize) -> Option<Posed> {
    Some((prompt, ids.iter().map(|&id| Choice { label: message!(id), key: None }).collect(), correct))
}

fn code(text: &str) -> Arg {
    Arg::Code(redis_cli::clip(text, 40))
}

pub(super) fn key_choice(name: Rc<[u8]>) -> Choice {
    Choice { label: message!("value", value = code(&redis_cli::quote(&name))), key: Some(name) }
}

pub(super) fn pose(
    about: Askable,
    session: &Session,
    before: &Frame,
    after: &Frame,
    decoys: &[String],
) -> Option<Posed> {
    match about {
        Askable::Round => round(before, after),
        Askable::Cycle => cycle(before, after),
        Askable::Offer => offer(after),
        Askable::Victim => {
            let Detail::Choosing(Choosing { ranking, victim: Some(chosen), exact, .. }) = after.detail else {
                return None;
            };
            ranking.is_scored().then(|| victim(chosen.key, exact.map(|exact| exact.first.key), before))?
        }
        Askable::Gate => {
            let Detail::Gate(gate) = &after.detail else { return None };
            let prompt = message!("ask-gate", command = code(gate.command.as_ref()?));
            worded(
                prompt,
                &[id!("choice-runs"), id!("choice-refused"), id!("choice-waits")],
                usize::from(gate.refused?),
            )
        }
        Askable::Roll => odds(after),
        Askable::Load => load(after),
        Askable::Freeing => {
            let Step::LazyFree(freeing) = after.step? else { return None };
            let choices = [id!("choice-main-thread"), id!("choice-background"), id!("choice-in-slices")];
            worded(message!("ask-freed"), &choices, usize::from(freeing.lazily))
        }
        Askable::Notification => lateness(after),
        Askable::Child => {
            let choices = [id!("choice-survives"), id!("choice-killed"), id!("choice-makes-room")];
            worded(message!("ask-child"), &choices, usize::from(after.step? == PersistenceStep::Stopping.into()))
        }
        Askable::Reply => reply(session, before, after, decoys),
        Askable::Queries => queries(after, decoys),
    }
}

/// The usual guesses are one query, and one for each read.
fn queries(after: &Frame, decoys: &[String]) -> Option<Posed> {
    let tally = after.flow.as_ref()?.line;
    let mut counts: Vec<u64> = decoys.iter().filter_map(|decoy| decoy.parse().ok()).collect();
    if counts.is_empty() {
        counts = vec![0, 1, tally.reads];
    }
    counts.push(tally.queries);
    counts.sort_by_cached_key(|&count| count as i64);
    counts.dedup();
    let correct = counts.iter().position(|&count| count == tally.queries).filter(|_| tally.reads > 0)?;
    let choices = counts.iter().map(|&count| Choice { label: message!("value", value = count), key: None });
    Some((message!("ask-queries", reads = tally.reads), choices.collect(), correct))
}

/// Whether it goes again, or where rounds were folded, why it ends.
fn round(before: &Frame, after: &Frame) -> Option<Posed> {
    let Step::Expiry(ExpiryStep::RoundJudged { tally, verdict }) = after.step? else { return None };
    if matches!(before.step, Some(Step::Expiry(ExpiryStep::RoundSampled { .. }))) {
        let prompt = message!("ask-round", expired = tally.expired, sampled = tally.sampled);
        let last = match verdict {
            Verdict::NothingLeft => id!("choice-nothing-left"),
            Verdict::Lapped => id!("choice-lapped"),
            _ => id!("choice-whole-table"),
        };
        let correct = match verdict {
            Verdict::Again => 0,
            Verdict::Enough => 1,
            Verdict::OutOfTime => 2,
            Verdict::NothingLeft | Verdict::Lapped => 3,
        };
        return worded(prompt, &[id!("choice-again"), id!("choice-enough"), id!("choice-out-of-time"), last], correct);
    }
    let choices =
        [id!("choice-all-gone"), id!("choice-clean-sample"), id!("choice-out-of-time"), id!("choice-nothing-left")];
    match verdict {
        Verdict::NothingLeft | Verdict::Lapped if after.dicts.expires.keys == 0 => {
            worded(message!("ask-ending"), &choices[..3], 0)
        }
        Verdict::Lapped => {
            worded(message!("ask-ending"), &[choices[0], choices[1], choices[2], id!("choice-lapped")], 3)
        }
        Verdict::Again | Verdict::Enough => worded(message!("ask-ending"), &choices[..3], 1),
        Verdict::OutOfTime => worded(message!("ask-ending"), &choices[..3], 2),
        Verdict::NothingLeft => worded(message!("ask-ending"), &choices, 3),
    }
}

fn cycle(before: &Frame, after: &Frame) -> Option<Posed> {
    let Step::Expiry(ExpiryStep::CycleEnded { .. }) = before.step? else { return None };
    let Step::Expiry(ExpiryStep::CycleStarted { cycle, .. }) = after.step? else { return None };
    let choices = [id!("choice-next-tick"), id!("choice-fast-cycle"), id!("choice-thread")];
    worded(message!("ask-cycle"), &choices, usize::from(cycle == Cycle::Fast))
}

fn offer(after: &Frame) -> Option<Posed> {
    let Step::Eviction(EvictionStep::Offered { candidate, offer, .. }) = after.step? else { return None };
    let score = score_words(after.config.policy.ranking(), candidate.score, after.now);
    let prompt = message!("ask-offer", key = code(&after.name(candidate.key)), score = score);
    let choices = [id!("choice-kept"), id!("choice-dropped"), id!("choice-evicted-now")];
    worded(prompt, &choices, usize::from(offer == Offer::Dropped))
}

fn odds(after: &Frame) -> Option<Posed> {
    let Step::Usage(UsageStep::Rolled { subject, counter, odds, .. }) = after.step? else { return None };
    let factor = after.config.lfu_log_factor;
    let mut all = vec![1, u64::from(counter).max(2), odds, u64::from(counter) * u64::from(factor) + 1, 255];
    all.sort_by_cached_key(|&odds| odds as i64);
    all.dedup();
    let prompt = message!("ask-odds", key = code(&after.name(subject.key)), counter = counter, factor = factor);
    let choices = all.iter().map(|&odds| Choice { label: message!("choice-odds", odds = odds), key: None });
    Some((prompt, choices.collect(), all.iter().position(|&other| other == odds)?))
}

fn load(after: &Frame) -> Option<Posed> {
    let Step::Persistence(PersistenceStep::KeyLoaded { key, deadline, kept, .. }) = after.step? else { return None };
    let prompt = message!("ask-load", key = code(&after.name(key)), deadline = after.time_of(deadline?));
    worded(prompt, &[id!("choice-loaded"), id!("choice-left-out"), id!("choice-fresh-ttl")], usize::from(!kept))
}

fn lateness(after: &Frame) -> Option<Posed> {
    let Step::Notification(Notification { event: KeyEvent::Expired, key, late, .. }) = after.step? else { return None };
    let correct = [Millis(1), Millis(1000)].iter().filter(|&&limit| late > Some(limit)).count();
    let prompt = message!("ask-notice", key = code(&after.name(key)));
    worded(prompt, &[id!("choice-on-time"), id!("choice-within-second"), id!("choice-later")], correct)
}

/// The victim among the likeliest others: exact policy's choice, the latest sample, and keys from across the table.
fn victim(victim: Key, exact: Option<Key>, before: &Frame) -> Option<Posed> {
    let Detail::Choosing(eviction) = &before.detail else { return None };
    let mut keys: Vec<_> = before.census.residents().filter(|key| key.db == before.selected).collect();
    keys.sort_by_cached_key(|key| key.worth(eviction.ranking, before.now));
    let spread = keys.iter().step_by(keys.len().div_ceil(KEYS_OFFERED).max(1)).map(|key| key.key);
    let ends = [
        eviction.pool.first().map(|place| place.candidate),
        eviction.sample.iter().map(|sampled| sampled.candidate).max_by_key(|candidate| candidate.score),
    ];
    let mut names: Vec<Rc<[u8]>> = Vec::new();
    for key in
        [victim].into_iter().chain(exact).chain(ends.into_iter().flatten().map(|candidate| candidate.key)).chain(spread)
    {
        let name = before.names.spell(key).into();
        if names.len() < KEYS_OFFERED && !names.contains(&name) {
            names.push(name);
        }
    }
    // The figure need not give each key's score.
    let with_evidence = |name: Rc<[u8]>| {
        let key = keys.iter().find(|key| before.names.find(&name) == Some(key.key));
        let plain = key_choice(name);
        let Some(key) = key else { return plain };
        let ttl = key.deadline.map(|deadline| deadline - before.now);
        let score = match (eviction.ranking, ttl) {
            (Ranking::Ttl, None) => message!("score-no-ttl"),
            (Ranking::Lfu, _) => message!("score-counter", counter = key.counter),
            (Ranking::Ttl, Some(ttl)) => message!("score-ttl", span = ttl, past = ttl.0 < 0),
            _ => message!("score-idle", span = key.idle),
        };
        let state = match ttl {
            _ if eviction.ranking == Ranking::Ttl => "plain",
            None if eviction.which == Which::Expires => "spared",
            Some(ttl) if ttl.0 < 0 => "expired",
            _ => "plain",
        };
        Choice { label: message!("choice-key", key = plain.label, score = score, state = state), ..plain }
    };
    let right = names[0].clone();
    names.sort_unstable();
    let correct = names.iter().position(|name| *name == right).filter(|_| names.len() > 1)?;
    Some((
        message!("ask-victim", policy = before.config.policy.name()),
        names.into_iter().map(with_evidence).collect(),
        correct,
    ))
}

fn reply(session: &Session, before: &Frame, after: &Frame, decoys: &[String]) -> Option<Posed> {
    let line = after.position.line;
    let (Some(Instruction::Command(args)), Some(answer)) = (session.script().instruction(line), session.answer(line))
    else {
        return None;
    };
    // An error is known by its code.
    let words = if answer.is_error { 2 } else { usize::MAX };
    let right = answer
        .text
        .strip_prefix("(integer) ")
        .unwrap_or(&answer.text)
        .split(' ')
        .take(words)
        .collect::<Vec<_>>()
        .join(" ");
    let dicts = &before.dicts;
    let usual = match (commands::check(args, before.version).ok().map(|command| command.id), right.parse::<i64>()) {
        _ if !decoys.is_empty() => decoys.to_vec(),
        (Some(CommandId::Ttl | CommandId::Pttl), _) => ["-2", "-1", "0"].map(String::from).into(),
        (Some(CommandId::Dbsize), _) => {
            [0, dicts.keys, dicts.keys - dicts.expires.stale].map(|keys| keys.to_string()).into()
        }
        (Some(CommandId::Get), _) => {
            return worded(
                ask_reply(args),
                &[id!("choice-value"), id!("choice-nil"), id!("choice-error")],
                if answer.is_error { 2 } else { usize::from(right == "(nil)") },
            );
        }
        (Some(CommandId::Exists | CommandId::Del | CommandId::Expire | CommandId::Persist), Ok(_)) => {
            ["0", "1"].map(String::from).into()
        }
        _ => return None,
    };
    let mut all: Vec<_> = usual.into_iter().chain([right.clone()]).collect();
    all.sort_unstable();
    all.sort_by_cached_key(|text| text.parse().unwrap_or(i64::MIN));
    all.dedup();
    let choices = all.iter().map(|text| Choice { label: message!("value", value = code(text)), key: None });
    Some((ask_reply(args), choices.collect(), all.iter().position(|text| *text == right).filter(|_| all.len() > 1)?))
}

fn ask_reply(args: &[Vec<u8>]) -> Message {
    message!("ask-reply", command = code(&redis_cli::join(args)))
}
