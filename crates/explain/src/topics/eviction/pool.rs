//! The choice of a victim, as a frame shows it: the sample, the pool and their scores.

use keyfall_core::config::Ranking;
use keyfall_core::evict::pool::Candidate;
use keyfall_core::step::EvictionStep;
use keyfall_core::{Millis, Server, Subject, Which};
use keyfall_words::{Message, MessageId, id, message};

use super::Sampled;
use crate::frame::outline::{bare, line};
use crate::frame::{Activity, Exact, Outline, name_of};

/// Beyond this, a sample is shown by its first keys.
pub(super) const LONGEST_SAMPLE: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Choosing {
    pub which: Which,
    pub ranking: Ranking,
    pub sample: Vec<Sampled>,
    /// As the search for this victim began.
    pub pool_before: Vec<Candidate>,
    /// The victim keeps its place here until it is deleted.
    pub pool: Vec<PoolPlace>,
    pub victim: Option<Subject>,
    pub exact: Option<Exact>,
}

/// An entry of the pool, with what Redis does not know about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoolPlace {
    pub candidate: Candidate,
    pub is_ghost: bool,
    /// The key would score lower now.
    pub is_outdated: bool,
    pub is_victim: bool,
}

impl Choosing {
    /// `None` under `noeviction`.
    pub(crate) fn of(activity: &Activity, step: Option<EvictionStep>, server: &Server) -> Option<Choosing> {
        let (which, ranking) = server.config().policy.rule()?;
        let search = activity.evicting.as_ref().map(|evicting| &evicting.search);
        let chosen = if let Some(EvictionStep::Chosen { candidate, .. }) = step { candidate } else { None };
        let waiting = server.evictor().pool.candidates();

        let pool = waiting.iter().copied().chain(chosen).enumerate().map(|(index, candidate)| {
            let Candidate { db, key, score } = candidate;
            let found = server.dbs()[db].dict(which).locate(key, &server.dbs()[db].entries);
            PoolPlace {
                candidate,
                is_ghost: found.is_none(),
                is_outdated: found.is_some_and(|(_, id)| server.score(Subject { db, key, id }) < score),
                is_victim: index == waiting.len(),
            }
        });
        Some(Choosing {
            which,
            ranking,
            sample: search.iter().flat_map(|search| &search.sample).take(LONGEST_SAMPLE).copied().collect(),
            pool_before: search
                .filter(|search| search.has_begun())
                .map_or(waiting, |search| &search.pool_before)
                .to_vec(),
            pool: pool.collect(),
            victim: search.and_then(|search| search.victim),
            exact: activity.exact,
        })
    }

    pub(crate) fn outline(&self, activity: &Activity, current: Option<MessageId>, server: &Server) -> Outline {
        let evicting = activity.evicting.as_ref();
        let victim = self.victim.map(|victim| name_of(server, victim.key));
        let sample = evicting.map(|evicting| &evicting.search.sample).filter(|sample| !sample.is_empty());
        let kept = sample.map(|sample| sample.iter().filter(|sampled| sampled.is_kept()).count());

        let mut lines = vec![
            line(0, id!("outline-need"), evicting.map(|evicting| evicting.needed)),
            line(0, id!("outline-while-short"), evicting.map(|evicting| evicting.freed)),
            bare(1, id!("outline-give-up")),
        ];
        if self.ranking.is_scored() {
            lines.extend([
                line(1, id!("outline-sample"), sample.map(Vec::len)),
                line(1, id!("outline-offer"), kept.map(|kept| message!("outline-kept", kept = kept))),
                line(1, id!("outline-take-best"), victim),
            ]);
        } else {
            lines.push(line(1, id!("outline-pick"), victim));
        }
        let victims = evicting.map(|evicting| evicting.victims).filter(|&victims| victims > 0);
        lines.push(line(1, id!("outline-delete-victim"), victims));
        if server.rules().eviction_yields {
            lines.push(bare(1, id!("outline-yield")));
        }
        Outline::new("performEvictions", lines, current)
    }
}

/// A pool score, in the terms that the policy in force reads it: seconds idle, a counter, or seconds left.
pub fn shown_score(ranking: Option<Ranking>, score: u64, now: Millis) -> i64 {
    match ranking {
        Some(Ranking::Lfu) => i64::from(u8::MAX).saturating_sub_unsigned(score),
        Some(Ranking::Ttl) => ((u64::MAX - score).min(i64::MAX as u64) as i64 - now.0).div_euclid(1000),
        Some(Ranking::Lru | Ranking::Lrm | Ranking::Random) | None => (score / 1000) as i64,
    }
}

pub fn score_words(ranking: Option<Ranking>, score: u64, now: Millis) -> Message {
    let shown = shown_score(ranking, score, now);
    let span = Millis(shown.saturating_mul(1000));
    match ranking {
        Some(Ranking::Lfu) if shown < 0 => message!("score-foreign"),
        Some(Ranking::Lfu) => message!("score-counter", counter = shown as u64),
        Some(Ranking::Ttl) => message!("score-ttl", span = span, past = shown < 0),
        Some(Ranking::Lrm) => message!("score-unchanged", span = span),
        Some(Ranking::Lru | Ranking::Random) | None => message!("score-idle", span = span),
    }
}

pub(super) fn score_phrase(server: &Server, score: u64) -> Message {
    score_words(server.config().policy.ranking(), score, server.now().millis())
}
