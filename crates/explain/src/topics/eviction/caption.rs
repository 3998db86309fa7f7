//! What is said of each step of an eviction.

use keyfall_core::commands::CommandId;
use keyfall_core::config::Ranking;
use keyfall_core::evict::Eviction;
use keyfall_core::evict::pool::{Candidate, Offer, PLACES};
use keyfall_core::step::EvictionStep;
use keyfall_core::{Server, Subject, Which};
use keyfall_words::{Message, id, message};

use super::Search;
use super::pool::score_phrase;
use crate::frame::{Activity, name_of};
use crate::topics::Explanation;

pub(super) fn explain(step: EvictionStep, activity: &Activity, server: &Server) -> Option<Explanation> {
    let evicting = activity.evicting.as_ref()?;
    let search = &evicting.search;
    let policy = server.config().policy;
    let volatile = policy.is_volatile();
    Some(match step {
        EvictionStep::OverLimit { .. } => {
            let caption = match activity.command(server).is_some() {
                true => message!("over-limit", command = activity.quoted_command(server), excess = evicting.needed),
                false => message!("over-limit-timer", excess = evicting.needed),
            };
            let line = if server.has_victims() { id!("outline-need") } else { id!("outline-if-over") };
            Explanation::at(line, caption)
                .disproves_if(activity.command_id(server) == Some(CommandId::Get), myth!("writes"))
        }
        EvictionStep::VictimWanted => return None,
        EvictionStep::Drawn { subject } => {
            let score = score_phrase(server, server.score(subject));
            let caption =
                message!("drawn", key = name_of(server, subject.key), nth = search.sample.len(), score = score);
            Explanation::at(id!("outline-sample"), caption)
        }
        EvictionStep::SampleDrawn { db } => {
            let all = server.dbs()[db].dict(if volatile { Which::Expires } else { Which::Main }).len() as usize;
            let caption = match search.sample.len() - search.offered {
                count if count == all => message!("sample-all", count = count),
                count => message!("sample-drawn", count = count, volatile = volatile, all = all),
            };
            Explanation::at(id!("outline-sample"), caption)
        }
        EvictionStep::Offered { candidate, offer, .. } => {
            Explanation::at(id!("outline-offer"), offered(candidate, offer, server))
        }
        EvictionStep::GhostDropped { candidate } => {
            Explanation::at(id!("outline-take-best"), message!("ghost", key = name_of(server, candidate.key)))
        }
        EvictionStep::Chosen { subject, candidate: None } => {
            let caption = message!("chosen-random", key = name_of(server, subject.key), volatile = volatile);
            Explanation::at(id!("outline-pick"), caption).marking(subject.key)
        }
        EvictionStep::Chosen { subject, candidate: Some(candidate) } => {
            let score = score_phrase(server, candidate.score);
            let remark = remark(subject, candidate, search, server);
            let caption = message!("chosen", key = name_of(server, subject.key), score = score, remark = remark);
            Explanation::at(id!("outline-take-best"), caption)
                .marking(subject.key)
                .disproves_if(policy.is_lru(), myth!("oldest"))
        }
        EvictionStep::Evicted { subject, freed } => {
            let short = evicting.needed.above(evicting.freed);
            let caption = message!(
                "evicted",
                key = name_of(server, subject.key),
                freed = freed,
                enough = short.0 == 0,
                short = short
            );
            Explanation::at(id!("outline-delete-victim"), caption)
        }
        EvictionStep::Ended { outcome: Eviction::Enough } => {
            let caption = message!("eviction-folded", victims = evicting.victims, freed = evicting.freed);
            Explanation::at(id!("outline-while-short"), caption)
        }
        EvictionStep::Ended { outcome: Eviction::Unfinished } => {
            let caption =
                message!("eviction-unfinished", victims = evicting.victims, limit = server.eviction_time_limit());
            Explanation::at(id!("outline-yield"), caption)
        }
        EvictionStep::Ended { outcome: Eviction::Failed } => {
            let failed = |caption| Explanation::at(id!("outline-if-failed"), caption);
            match server.count(Which::Main) {
                _ if policy.rule().is_none() => failed(message!("failed-noeviction")),
                _ if server.has_victims() => failed(message!("failed-sample")),
                0 => failed(message!("failed-empty", used = server.used_memory())),
                keys => failed(message!("failed-volatile", policy = policy.name(), keys = keys))
                    .disproves(myth!("volatile")),
            }
        }
        EvictionStep::Gated { refused } => {
            let command = activity.quoted_command(server);
            let caption = match refused && server.in_transaction() {
                true => message!("gate-queueing", command = command),
                false => message!("gate", command = command, refused = refused),
            };
            Explanation::at(id!("outline-if-adds"), caption).disproves_if(!refused, myth!("down"))
        }
    })
}

fn offered(candidate: Candidate, offer: Offer, server: &Server) -> Message {
    let key = name_of(server, candidate.key);
    let score = score_phrase(server, candidate.score);
    let Offer::Kept { place, pushed_out } = offer else {
        return message!("offer-dropped", key = key, score = score, places = PLACES);
    };
    let pool = server.evictor().pool.candidates();
    let behind = pool.len() - place - 1;
    if let Some(next) = pool.get(place + 1).filter(|next| next.score == candidate.score) {
        message!(
            "offer-tied",
            key = key,
            score = score,
            other = name_of(server, next.key),
            same = next.key == candidate.key
        )
    } else if let Some(out) = pushed_out {
        message!("offer-pushed", key = key, score = score, behind = behind, other = name_of(server, out.key))
    } else {
        message!("offer-kept", key = key, score = score, behind = behind, filled = pool.len() == PLACES)
    }
}

/// The most surprising thing about a victim.
fn remark(victim: Subject, candidate: Candidate, search: &Search, server: &Server) -> Message {
    let runner_up = server.evictor().pool.candidates().last();
    let has_expired = server.deadline(victim).is_some_and(|deadline| deadline < server.now().millis());
    if server.score(victim) < candidate.score {
        message!("remark-outdated", score = score_phrase(server, server.score(victim)))
    } else if runner_up.is_some_and(|next| next.score == candidate.score && next.key != candidate.key) {
        message!("remark-tie")
    } else if has_expired && server.config().policy.ranking() != Some(Ranking::Ttl) {
        message!("remark-expired")
    } else if search.ghosts > 0 {
        message!("remark-ghosts", ghosts = search.ghosts)
    } else {
        message!("remark-sample", fresh = search.sample.iter().any(|sampled| sampled.candidate.key == candidate.key))
    }
}
