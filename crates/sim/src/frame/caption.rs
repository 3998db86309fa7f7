//! The caption of each step: what happened and why, with this run's numbers.

use keyfall_core::config::Ranking;
use keyfall_core::dict::Which;
use keyfall_core::evict::Eviction;
use keyfall_core::expire::{Cycle, Tally, Threshold, Verdict};
use keyfall_core::pool::{Candidate, Offer, PLACES};
use keyfall_core::profile::Sweep;
use keyfall_core::{Server, Step, Subject, lfu, lru};

use super::ROUNDS_SHOWN;
use super::scene::Evicting;
use super::{MOST_KEYS_DRAWN, Moment, Round, Scene, around, name_of, score_phrase, summary, time_of};
use crate::message::Arg;
use crate::script::Directive;
use crate::{Event, Message, message};

/// Where several servers could be meant, it names its own.
pub fn caption(scene: &Scene, moment: &Moment, server: &Server) -> Message {
    let (caption, setting) = (unnamed(scene, moment, server), &scene.setting);
    let is_timer = matches!(scene.event, Event::Tick | Event::FastCycle | Event::EvictionTimer);
    let is_switch = scene.event.is_done() && matches!(scene.directive, Some(Directive::On(_)));
    match (setting.is_split, setting.shards) {
        (true, _) if is_switch => message!("on-split", server = setting.name),
        (true, _) => message!("on-server", server = setting.name, caption = caption),
        (false, Some(_)) if is_timer => message!("on-shard", node = setting.name.to_uppercase(), caption = caption),
        (false, _) => caption,
    }
}

fn unnamed(scene: &Scene, moment: &Moment, server: &Server) -> Message {
    match (moment, &scene.round, &scene.evicting) {
        (Moment::End(outcome), ..) => summary::after(scene, outcome, server),
        (Moment::Step(step), ..) if let Some(caption) = around::caption(*step, scene, server) => caption,
        (Moment::Step(step), Some(round), _) => sweep(*step, round, server),
        (Moment::Step(step), _, Some(evicting))
            if evicting.outcome.is_none() || matches!(step, Step::EvictionEnded { .. }) =>
        {
            eviction(*step, scene, evicting, server)
        }
        (Moment::Step(step), ..) => access(*step, scene, server),
    }
}

pub(super) fn command(scene: &Scene, server: &Server) -> Arg {
    Arg::Code(scene.command(server).unwrap_or_default())
}

fn access(step: Step, scene: &Scene, server: &Server) -> Message {
    let name = |subject: Subject| name_of(server, subject.key);
    match step {
        Step::Gated { refused } if refused && server.in_transaction() => {
            message!("gate-queueing", command = command(scene, server))
        }
        Step::Gated { refused } => message!("gate", command = command(scene, server), refused = refused),
        Step::LookedUp { key, found, .. } => {
            message!("lookup", command = command(scene, server), key = name_of(server, key), found = found)
        }
        Step::DeadlineChecked { subject, deadline, now } => {
            message!(
                "deadline-passed",
                key = name(subject),
                deadline = time_of(server, deadline),
                late = now - deadline
            )
        }
        Step::LazilyExpired { subject } => message!("lazily-expired", key = name(subject)),
        Step::Decayed { subject, idle_minutes, from, to } => {
            message!(
                "decayed",
                key = name(subject),
                minutes = idle_minutes,
                from = from,
                to = to,
                period = server.config.lfu_decay_time
            )
        }
        Step::Rolled { subject, counter, odds: 1, .. } => {
            message!("rolled-certain", key = name(subject), counter = counter, young = counter <= lfu::INITIAL_COUNTER)
        }
        Step::Rolled { subject, counter, odds, roll, won } => {
            let [roll, chance] =
                [roll, 1.0 / odds as f64].map(|share| format!("{:.*}", odds.ilog10() as usize + 2, share));
            message!(
                "rolled",
                key = name(subject),
                counter = counter,
                odds = odds,
                roll = roll,
                chance = chance,
                won = won
            )
        }
        Step::Touched { subject, after, .. } if server.config.policy.is_lfu() => {
            let won = scene.touch.and_then(|(_, touch)| touch.roll).is_some_and(|roll| roll.won);
            message!(
                "touched-lfu",
                key = name(subject),
                counter = lfu::counter(after),
                minute = lfu::stamp(after),
                won = won
            )
        }
        Step::Touched { subject, before, after } if before == after => {
            message!("touched-same-second", key = name(subject))
        }
        Step::Touched { subject, before, after } => {
            message!("touched-lru", key = name(subject), idle = lru::idle(before, after))
        }
        _ => unreachable!("this step is no stop of a command"),
    }
}

fn sweep(step: Step, round: &Round, server: &Server) -> Message {
    let (by_cursor, effort) = (server.rules().sweep == Sweep::Cursor, server.effort());
    let folded = |judgement| match round.number > ROUNDS_SHOWN + 1 && round.began_with > MOST_KEYS_DRAWN {
        true => message!("judged-folded", rounds = round.number, judgement = judgement),
        false => judgement,
    };
    match step {
        Step::CycleStarted { cycle: Cycle::Slow, budget } => {
            message!("cycle-slow", budget = budget, hz = server.cron.hz, percent = effort.slow_percent)
        }
        Step::CycleStarted { cycle: Cycle::Fast, budget } => message!("cycle-fast", budget = budget),
        Step::TooSparse { db } => {
            let expires = server.dbs()[db].dict(Which::Expires);
            message!("too-sparse", db = db, keys = expires.len(), buckets = expires.slots())
        }
        Step::Sampled { subject, deadline, expired } => message!(
            "sampled",
            key = name_of(server, subject.key),
            cursor = by_cursor,
            expired = expired,
            span = deadline - server.now().millis(),
            nth = round.tally.sampled,
        ),
        Step::RoundSampled { tally: Tally { sampled, expired } } => {
            message!("round-sampled", round = round.number, cursor = by_cursor, sampled = sampled, expired = expired)
        }
        Step::RoundJudged { verdict: Verdict::OutOfTime, tally } => {
            message!(
                "out-of-time",
                rounds = round.number,
                percent = tally.percent(),
                elapsed = round.elapsed,
                budget = round.budget
            )
        }
        Step::RoundJudged { tally: Tally { sampled, expired }, verdict: Verdict::NothingLeft } => {
            let left = server.dbs()[round.db].dict(Which::Expires).len();
            folded(message!("judged-nothing-left", sampled = sampled, expired = expired, left = left))
        }
        Step::RoundJudged { tally: Tally { sampled: 0, .. }, .. } => message!("judged-empty"),
        Step::RoundJudged { tally, verdict } => {
            let (Tally { sampled, expired }, again) = (tally, verdict == Verdict::Again);
            folded(match effort.threshold {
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
            })
        }
        Step::CycleEnded { tally, out_of_time: true, .. } => message!("cycle-cut", expired = tally.expired),
        Step::CycleEnded { tally, .. } => {
            message!("cycle-ended", expired = tally.expired, elapsed = round.elapsed, left = server.count_stale())
        }
        _ => unreachable!("this step is no stop of a cycle"),
    }
}

fn eviction(step: Step, scene: &Scene, evicting: &Evicting, server: &Server) -> Message {
    let policy = server.config.policy;
    let volatile = policy.rule().is_some_and(|(which, _)| which == Which::Expires);
    let scored = |candidate: Candidate| (name_of(server, candidate.key), score_phrase(server, candidate.score));
    match step {
        Step::OverLimit { .. } if scene.event.is_request() => {
            message!("over-limit", command = command(scene, server), excess = evicting.needed)
        }
        Step::OverLimit { .. } => message!("over-limit-timer", excess = evicting.needed),
        Step::Drawn { subject } => {
            message!(
                "drawn",
                key = name_of(server, subject.key),
                nth = evicting.sample.len(),
                score = score_phrase(server, server.score(subject))
            )
        }
        Step::SampleDrawn { db } => {
            let all = server.dbs()[db].dict(if volatile { Which::Expires } else { Which::Main }).len() as usize;
            match evicting.sample.len() - evicting.offered {
                count if count == all => message!("sample-all", count = count),
                count => message!("sample-drawn", count = count, volatile = volatile, all = all),
            }
        }
        Step::Offered { candidate, offer, .. } => {
            let ((key, score), pool) = (scored(candidate), server.evictor.pool.candidates());
            match offer {
                Offer::Dropped => message!("offer-dropped", key = key, score = score, places = PLACES),
                Offer::Kept { place, .. } if pool.get(place + 1).is_some_and(|next| next.score == candidate.score) => {
                    message!(
                        "offer-tied",
                        key = key,
                        score = score,
                        other = name_of(server, pool[place + 1].key),
                        same = pool[place + 1].key == candidate.key
                    )
                }
                Offer::Kept { place, pushed_out: Some(out) } => {
                    message!(
                        "offer-pushed",
                        key = key,
                        score = score,
                        behind = pool.len() - place - 1,
                        other = name_of(server, out.key)
                    )
                }
                Offer::Kept { place, .. } => {
                    let (behind, filled) = (pool.len() - place - 1, pool.len() == PLACES);
                    message!("offer-kept", key = key, score = score, behind = behind, filled = filled)
                }
            }
        }
        Step::GhostDropped { candidate } => message!("ghost", key = name_of(server, candidate.key)),
        Step::Chosen { subject, candidate: None } => {
            message!("chosen-random", key = name_of(server, subject.key), volatile = volatile)
        }
        Step::Chosen { subject, candidate: Some(candidate) } => {
            let (key, score) = scored(candidate);
            let remark = if server.score(subject) < candidate.score {
                message!("remark-outdated", score = score_phrase(server, server.score(subject)))
            } else if server
                .evictor
                .pool
                .candidates()
                .last()
                .is_some_and(|next| next.score == candidate.score && next.key != candidate.key)
            {
                message!("remark-tie")
            } else if policy.ranking() != Some(Ranking::Ttl)
                && server.deadline(subject).is_some_and(|deadline| deadline < server.now().millis())
            {
                message!("remark-expired")
            } else if evicting.ghosts > 0 {
                message!("remark-ghosts", ghosts = evicting.ghosts)
            } else {
                message!(
                    "remark-sample",
                    fresh = evicting.sample.iter().any(|sampled| sampled.candidate.key == candidate.key)
                )
            };
            message!("chosen", key = key, score = score, remark = remark)
        }
        Step::Evicted { subject, freed } => {
            let short = evicting.needed.above(evicting.freed);
            message!("evicted", key = name_of(server, subject.key), freed = freed, enough = short.0 == 0, short = short)
        }
        Step::EvictionEnded { outcome: Eviction::Enough } => {
            message!("eviction-folded", victims = evicting.victims, freed = evicting.freed)
        }
        Step::EvictionEnded { outcome: Eviction::Unfinished } => {
            message!("eviction-unfinished", victims = evicting.victims, limit = server.eviction_time_limit())
        }
        Step::EvictionEnded { .. } if policy.rule().is_none() => message!("failed-noeviction"),
        Step::EvictionEnded { .. } if server.count(Which::Main) == 0 => {
            message!("failed-empty", used = server.used_memory())
        }
        Step::EvictionEnded { .. } => {
            message!("failed-volatile", policy = policy.name(), keys = server.count(Which::Main))
        }
        _ => unreachable!("this step is no stop of an eviction"),
    }
}

/// A common belief that this very step disproves.
pub fn myth(scene: &Scene, moment: &Moment, server: &Server) -> Option<&'static str> {
    let Moment::Step(step) = *moment else { return None };
    let (by_cursor, ranking) = (server.rules().sweep == Sweep::Cursor, server.config.policy.ranking());
    Some(match step {
        Step::DeadlineChecked { .. } => "late",
        Step::RoundSampled { .. } if by_cursor => "random",
        Step::RoundJudged { verdict: Verdict::OutOfTime, .. } => "blocks",
        Step::RoundJudged { .. } if by_cursor => "quarter",
        Step::CycleStarted { cycle: Cycle::Fast, .. } => "fast",
        Step::OverLimit { .. } if scene.command(server).is_some_and(|command| command.starts_with("GET ")) => "writes",
        Step::Chosen { .. } if ranking == Some(Ranking::Lru) => "oldest",
        Step::EvictionEnded { outcome: Eviction::Failed } if ranking.is_some() && server.count(Which::Main) > 0 => {
            "volatile"
        }
        Step::Gated { refused: false } => "down",
        Step::Rolled { counter: lfu::INITIAL_COUNTER, .. } => "first",
        Step::Decayed { .. } => "timer",
        Step::Spared { hidden: true, .. } => "replica",
        Step::Saved { .. } if server.count_stale() > 0 => "rdb",
        Step::Forked { .. } if scene.setting.ram.is_some() => "double",
        Step::Notified { notice } if notice.event == "expired" => "alarm",
        _ => return None,
    })
}
