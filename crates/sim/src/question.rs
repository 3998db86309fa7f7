//! Predict, then reveal: a question about a coming step, whose answer and reason are that step's.

use std::rc::Rc;

use keyfall_core::config::Ranking;
use keyfall_core::dict::Which;
use keyfall_core::expire::{Cycle, Verdict};
use keyfall_core::pool::Offer;
use keyfall_core::{Key, Millis, Step};

use serde::{Deserialize, Serialize};

use crate::frame::{Body, Detail, State, score_words};
use crate::history::{Stop, cue};
use crate::message::Arg;
use crate::script::Instruction;
use crate::{Frame, Message, Session, message, redis_cli};

/// The cues that a question can be about.
pub const ASKABLE: [&str; 12] =
    ["round", "cycle", "offer", "victim", "evicted", "gate", "roll", "load", "freed", "notice", "child", cue::REPLY];
/// The steps before these give the answer away, so they are asked about before their line begins.
const FROM_AFAR: [&str; 4] = [cue::REPLY, "freed", "notice", "child"];
const KEYS_OFFERED: usize = 4;

pub fn is_askable(cue: &str) -> bool {
    ASKABLE.iter().any(|wanted| cue::matches(cue, wanted))
}

pub fn is_asked_from_afar(cue: &str) -> bool {
    FROM_AFAR.iter().any(|wanted| cue::matches(cue, wanted))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: Message,
    /// The key that it stands for, which can be clicked instead.
    pub key: Option<Rc<[u8]>>,
}

/// An answer as it is kept: the number of a choice, or a key, which may be none of those on offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    Choice(usize),
    Key(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub prompt: Message,
    pub choices: Vec<Choice>,
    pub correct: usize,
    pub reason: Message,
    /// The stop at which it is asked, and the one that answers it.
    pub pause: usize,
    pub target: usize,
    pub picked: Option<usize>,
    pub revealed: bool,
}

/// The stop before a decision, from which none of its outcome can be seen.
pub fn pause_before(stops: &[Stop], target: usize) -> Option<usize> {
    let (position, earlier) = (stops[target].position, &stops[..target]);
    match stops[target].cue {
        cue if is_asked_from_afar(cue) => earlier.iter().rposition(|stop| stop.position.line < position.line),
        "evicted" => earlier.iter().rposition(|stop| matches!(stop.cue, "over-limit" | "evicted")),
        _ => target.checked_sub(1),
    }
}

impl Question {
    /// `decoys` are wrong replies to offer, in place of the usual ones. `None` if this step allows no question.
    pub fn about(session: &mut Session, pause: usize, target: usize, decoys: &[String]) -> Option<Question> {
        let (before, after) = (session.peek(pause), session.peek(target));
        let (prompt, choices, correct) = match after.step {
            Some(step) => decision(step, &before, &after)?,
            None => reply(session, &before, &after, decoys)?,
        };
        Some(Question { prompt, choices, correct, reason: after.caption, pause, target, picked: None, revealed: false })
    }

    pub fn wants_key(&self) -> bool {
        !self.revealed && self.choices[self.correct].key.is_some()
    }

    pub fn answer(&self) -> Option<Pick> {
        let picked = self.picked?;
        Some(self.choices[picked].key.as_ref().map_or(Pick::Choice(picked), |name| Pick::Key(name.to_vec())))
    }

    /// Returns whether there is such a choice.
    pub fn pick(&mut self, pick: &Pick) -> bool {
        let choice = match pick {
            Pick::Choice(choice) => Some(*choice).filter(|&choice| choice < self.choices.len()),
            Pick::Key(name) => {
                self.choices[self.correct].key.is_some().then(|| self.choice_for(&name.as_slice().into()))
            }
        };
        self.picked = choice.or(self.picked);
        choice.is_some()
    }

    /// The choice for a key that was clicked, which joins the choices if it was none of them.
    fn choice_for(&mut self, name: &Rc<[u8]>) -> usize {
        self.choices.iter().position(|choice| choice.key.as_ref() == Some(name)).unwrap_or_else(|| {
            self.choices.push(key_choice(name.clone()));
            self.choices.len() - 1
        })
    }
}

type Posed = (Message, Vec<Choice>, usize);

fn worded(prompt: Message, ids: &[&'static str], correct: usize) -> Option<Posed> {
    Some((prompt, ids.iter().map(|&id| Choice { label: message!(id), key: None }).collect(), correct))
}

fn code(text: &str) -> Arg {
    Arg::Code(redis_cli::clip(text, 40))
}

fn key_choice(name: Rc<[u8]>) -> Choice {
    Choice { label: message!("value", value = code(&redis_cli::quote(&name))), key: Some(name) }
}

fn decision(step: Step, before: &Frame, after: &Frame) -> Option<Posed> {
    match (step, &after.detail) {
        (Step::RoundJudged { tally, verdict }, _) if matches!(before.step, Some(Step::RoundSampled { .. })) => {
            let prompt = message!("ask-round", expired = tally.expired, sampled = tally.sampled);
            let last = if verdict == Verdict::NothingLeft { "choice-nothing-left" } else { "choice-whole-table" };
            worded(prompt, &["choice-again", "choice-enough", "choice-out-of-time", last], verdict as usize)
        }
        (Step::RoundJudged { verdict, .. }, _) => {
            let choices = ["choice-all-gone", "choice-clean-sample", "choice-out-of-time", "choice-nothing-left"];
            match verdict {
                Verdict::NothingLeft if after.keyspace.tables[1].keys == 0 => {
                    worded(message!("ask-ending"), &choices[..3], 0)
                }
                Verdict::NothingLeft => worded(message!("ask-ending"), &choices, 3),
                Verdict::OutOfTime => worded(message!("ask-ending"), &choices[..3], 2),
                Verdict::Again | Verdict::Enough => worded(message!("ask-ending"), &choices[..3], 1),
            }
        }
        (Step::CycleStarted { cycle, .. }, _) if matches!(before.step, Some(Step::CycleEnded { .. })) => worded(
            message!("ask-cycle"),
            &["choice-next-tick", "choice-fast-cycle", "choice-thread"],
            usize::from(cycle == Cycle::Fast),
        ),
        (Step::Offered { candidate, offer, .. }, _) => {
            let score = score_words(after.config.policy.ranking(), candidate.score, after.now);
            let prompt = message!("ask-offer", key = code(&after.name(candidate.key)), score = score);
            worded(
                prompt,
                &["choice-kept", "choice-dropped", "choice-evicted-now"],
                usize::from(offer == Offer::Dropped),
            )
        }
        (Step::Chosen { subject, .. } | Step::Evicted { subject, .. }, Detail::Eviction(eviction)) => eviction
            .ranking
            .is_scored()
            .then(|| victim(subject.key, eviction.exact.map(|exact| exact.first.key), before))?,
        (Step::Gated { refused }, Detail::Gate(gate)) => {
            let prompt = message!("ask-gate", command = code(gate.command.as_ref()?));
            worded(prompt, &["choice-runs", "choice-refused", "choice-waits"], usize::from(refused))
        }
        (Step::Rolled { subject, counter, odds, .. }, _) => {
            let factor = after.config.lfu_log_factor;
            let mut all = vec![1, u64::from(counter).max(2), odds, u64::from(counter) * u64::from(factor) + 1, 255];
            all.sort_unstable();
            all.dedup();
            let prompt = message!("ask-odds", key = code(&after.name(subject.key)), counter = counter, factor = factor);
            let choices = all.iter().map(|&odds| Choice { label: message!("choice-odds", odds = odds), key: None });
            Some((prompt, choices.collect(), all.iter().position(|&other| other == odds)?))
        }
        (Step::KeyLoaded { key, deadline: Some(deadline), kept, .. }, _) => {
            let prompt = message!("ask-load", key = code(&after.name(key)), deadline = after.time_of(deadline));
            worded(prompt, &["choice-loaded", "choice-left-out", "choice-fresh-ttl"], usize::from(!kept))
        }
        (Step::Freed { freeing }, _) => {
            let choices = ["choice-main-thread", "choice-background", "choice-in-slices"];
            worded(message!("ask-freed"), &choices, usize::from(freeing.lazily))
        }
        (Step::Notified { notice }, _) if notice.event == "expired" => {
            let correct = [Millis(1), Millis(1000)].iter().filter(|&&limit| notice.late > Some(limit)).count();
            let prompt = message!("ask-notice", key = code(&after.name(notice.key)));
            worded(prompt, &["choice-on-time", "choice-within-second", "choice-later"], correct)
        }
        (Step::ChildEnded { .. } | Step::Stopping, _) => {
            let choices = ["choice-survives", "choice-killed", "choice-makes-room"];
            worded(message!("ask-child"), &choices, usize::from(step == Step::Stopping))
        }
        _ => None,
    }
}

/// The victim among the likeliest others: exact policy's choice, the latest sample, and keys from across the table.
fn victim(victim: Key, exact: Option<Key>, before: &Frame) -> Option<Posed> {
    let Detail::Eviction(eviction) = &before.detail else { return None };
    let mut chips: Vec<_> = match &before.keyspace.tables[0].body {
        Body::Keys(chips) => chips.iter().filter(|chip| !matches!(chip.state, State::Gone(_))).collect(),
        Body::Map(_) => Vec::new(),
    };
    chips.sort_by(|one, other| one.level.total_cmp(&other.level));
    let spread = chips.iter().step_by(chips.len().div_ceil(KEYS_OFFERED).max(1)).map(|chip| chip.key);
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
    // A small screen has no room for the table beside the question.
    let with_evidence = |name: Rc<[u8]>| {
        let (chip, plain) = (chips.iter().find(|chip| before.names.find(&name) == Some(chip.key)), key_choice(name));
        let Some(chip) = chip else { return plain };
        let score = match (eviction.ranking, chip.ttl) {
            (Ranking::Ttl, None) => message!("score-no-ttl"),
            (Ranking::Lfu, _) => message!("score-counter", counter = chip.reading as u64),
            (Ranking::Ttl, Some(ttl)) => message!("score-ttl", span = ttl, past = ttl.0 < 0),
            _ => message!("score-idle", span = Millis(chip.reading.saturating_mul(1000))),
        };
        let state = match chip.ttl {
            _ if eviction.ranking == Ranking::Ttl => "plain",
            None if eviction.which == Which::Expires => "spared",
            Some(ttl) if ttl.0 < 0 => "expired",
            _ => "plain",
        };
        Choice { label: message!("choice-key", key = plain.label, score = score, state = state), ..plain }
    };
    let right = names[0].clone();
    names.sort();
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
    let table = &before.keyspace.tables[0];
    let usual = match (args[0].to_ascii_uppercase().as_slice(), right.parse::<i64>()) {
        _ if !decoys.is_empty() => decoys.to_vec(),
        (b"TTL" | b"PTTL", _) => ["-2", "-1", "0"].map(String::from).into(),
        (b"DBSIZE", _) => [0, table.keys, table.keys - table.stale].map(|keys| keys.to_string()).into(),
        (b"GET", _) => {
            return worded(
                ask_reply(args),
                &["choice-value", "choice-nil", "choice-error"],
                if answer.is_error { 2 } else { usize::from(right == "(nil)") },
            );
        }
        (b"EXISTS" | b"DEL" | b"EXPIRE" | b"PERSIST", Ok(_)) => ["0", "1"].map(String::from).into(),
        _ => return None,
    };
    let mut all: Vec<_> = usual.into_iter().chain([right.clone()]).collect();
    all.sort_by_key(|text| (text.parse::<i64>().ok(), text.clone()));
    all.dedup();
    let choices = all.iter().map(|text| Choice { label: message!("value", value = code(text)), key: None });
    Some((ask_reply(args), choices.collect(), all.iter().position(|text| *text == right).filter(|_| all.len() > 1)?))
}

fn ask_reply(args: &[Vec<u8>]) -> Message {
    message!("ask-reply", command = code(&redis_cli::join(args)))
}

/// The question, if any, that a quiz asks on the way from the current stop to the stop `next`.
pub fn on_the_way(session: &mut Session, next: usize) -> Option<Question> {
    let (here, stops) = (session.index(), session.stops());
    let line = stops[next].position.line;
    // Before a typed command that sets off no eviction, the question is its reply.
    let rest_of_line = || (next..stops.len()).take_while(|&index| stops[index].position.line == line);
    let is_plain =
        rest_of_line().all(|index| stops[index].cue != "over-limit" && !stops[index].cue.starts_with("roll"));
    let reply = rest_of_line()
        .find(|&index| stops[index].cue == cue::REPLY)
        .filter(|_| is_plain && stops[here].position.line < line);
    let target = reply
        .filter(|_| session.answer(line).is_some())
        .or(Some(next).filter(|_| is_askable(stops[next].cue) && stops[next].cue != cue::REPLY))?;
    let pause = pause_before(stops, target).filter(|&pause| pause >= here)?;
    Question::about(session, pause, target, &[])
}
