//! Eviction: the memory gate, the sample, the pool and the victim.

mod caption;
mod gate;
mod pool;

pub use gate::Gate;
use keyfall_core::evict::Eviction;
use keyfall_core::evict::pool::{Candidate, Offer};
use keyfall_core::step::EvictionStep;
use keyfall_core::{Bytes, Key, Server, Subject};
use keyfall_words::{Message, message};
pub use pool::{Choosing, PoolPlace, score_words, shown_score};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Followed};
use crate::history::{Counts, DECISION, KEY, Mark, Pause, REPEATS_SHOWN, ROUND, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum EvictionCue {
    OverLimit,
    Drawn,
    Draw,
    #[strum(serialize = "offer kept")]
    OfferKept,
    #[strum(serialize = "offer dropped")]
    OfferDropped,
    Ghost,
    Victim,
    Evicted,
    EvictionEnd,
    EvictionFailed,
    #[strum(serialize = "gate refused")]
    GateRefused,
    #[strum(serialize = "gate allowed")]
    GateAllowed,
}

/// The server's effort to get under its limit, so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evicting {
    pub needed: Bytes,
    pub freed: Bytes,
    pub victims: u32,
    search: Search,
    outcome: Option<Eviction>,
}

/// For the latest victim.
#[derive(Clone, Debug, Default)]
struct Search {
    pool_before: Vec<Candidate>,
    sample: Vec<Sampled>,
    offered: usize,
    ghosts: u32,
    victim: Option<Subject>,
}

/// One key of a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampled {
    pub candidate: Candidate,
    /// What came of offering it to the pool, once it has been.
    pub offer: Option<Offer>,
}

impl Search {
    fn has_begun(&self) -> bool {
        !self.sample.is_empty() || self.victim.is_some()
    }
}

impl Sampled {
    pub fn is_kept(&self) -> bool {
        matches!(self.offer, Some(Offer::Kept { .. }))
    }
}

impl Evicting {
    pub fn has_failed(&self) -> bool {
        self.outcome == Some(Eviction::Failed)
    }

    /// The latest victim, and some of its sample.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let sample = self.search.sample.iter().take(pool::LONGEST_SAMPLE).map(|sampled| sampled.candidate.key);
        sample.chain(self.search.victim.map(|victim| victim.key))
    }
}

impl Topic for EvictionStep {
    fn stop(&self, counts: &mut Counts, _: &Server) -> Option<Pause> {
        let is_folded = counts.victims > REPEATS_SHOWN;
        let unless_folded = |pause: Pause| (!is_folded).then_some(pause);
        match *self {
            EvictionStep::OverLimit { .. } => Some(Pause::new(EvictionCue::OverLimit, DECISION)),
            EvictionStep::VictimWanted => {
                counts.victims += 1;
                counts.drawn = 0;
                counts.offers = 0;
                None
            }
            EvictionStep::Drawn { .. } => {
                counts.drawn += 1;
                unless_folded(Pause::new(EvictionCue::Drawn, KEY)).filter(|_| counts.drawn <= REPEATS_SHOWN)
            }
            EvictionStep::SampleDrawn { .. } => unless_folded(Pause::new(EvictionCue::Draw, DECISION)),
            EvictionStep::Offered { offer, .. } => {
                counts.offers += 1;
                let cue = if offer == Offer::Dropped { EvictionCue::OfferDropped } else { EvictionCue::OfferKept };
                unless_folded(Pause::new(cue, DECISION)).filter(|_| counts.offers <= REPEATS_SHOWN)
            }
            EvictionStep::GhostDropped { .. } => unless_folded(Pause::new(EvictionCue::Ghost, KEY)),
            EvictionStep::Chosen { subject, .. } => {
                unless_folded(Pause::new(EvictionCue::Victim, DECISION).about(subject.key))
            }
            EvictionStep::Evicted { subject, .. } => {
                unless_folded(Pause::new(EvictionCue::Evicted, ROUND).marked(Mark::Eviction).about(subject.key))
            }
            EvictionStep::Ended { outcome } => {
                let cue =
                    if outcome == Eviction::Failed { EvictionCue::EvictionFailed } else { EvictionCue::EvictionEnd };
                match is_folded {
                    true => Some(Pause::new(cue, ROUND).marked(Mark::Eviction)),
                    false => (outcome != Eviction::Enough).then(|| Pause::new(cue, DECISION)),
                }
            }
            EvictionStep::Gated { refused: false } => Some(Pause::new(EvictionCue::GateAllowed, DECISION)),
            EvictionStep::Gated { refused: true } => {
                counts.seen.insert(Sight::Refusal);
                Some(Pause::new(EvictionCue::GateRefused, DECISION))
            }
        }
    }

    fn record(&self, activity: &mut Activity, server: &Server) {
        let evicting = activity.evicting.get_or_insert_default();
        let search = &mut evicting.search;
        match *self {
            EvictionStep::OverLimit { used, limit } => {
                *evicting = Evicting { needed: used - limit, ..Evicting::default() }
            }
            EvictionStep::VictimWanted => {
                *search = Search { pool_before: server.evictor().pool.candidates().to_vec(), ..Search::default() };
                activity.visited.clear();
                activity.exact = None;
            }
            EvictionStep::Drawn { subject } => {
                let candidate = Candidate { db: subject.db, key: subject.key, score: server.score(subject) };
                search.sample.push(Sampled { candidate, offer: None });
            }
            EvictionStep::SampleDrawn { .. } => {}
            EvictionStep::Offered { offer, .. } => {
                search.sample[search.offered].offer = Some(offer);
                search.offered += 1;
            }
            EvictionStep::GhostDropped { .. } => search.ghosts += 1,
            EvictionStep::Chosen { subject, .. } => search.victim = Some(subject),
            EvictionStep::Evicted { freed, .. } => {
                evicting.freed += freed;
                evicting.victims += 1;
            }
            EvictionStep::Ended { outcome } => evicting.outcome = Some(outcome),
            EvictionStep::Gated { refused } => activity.gated = Some(refused),
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        caption::explain(*self, activity, server)
    }

    fn detail(&self, activity: &Activity, server: &Server) -> Option<Detail> {
        match *self {
            EvictionStep::OverLimit { .. } => Some(memory_detail(activity, server)),
            EvictionStep::Gated { .. } | EvictionStep::Ended { outcome: Eviction::Failed } => {
                Some(Detail::Gate(Gate::of(activity, server)))
            }
            EvictionStep::VictimWanted
            | EvictionStep::Drawn { .. }
            | EvictionStep::SampleDrawn { .. }
            | EvictionStep::Offered { .. }
            | EvictionStep::GhostDropped { .. }
            | EvictionStep::Chosen { .. }
            | EvictionStep::Evicted { .. }
            | EvictionStep::Ended { .. } => Choosing::of(activity, Some(*self), server).map(Detail::Choosing),
        }
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        let EvictionStep::Offered { subject, candidate, offer } = *self else { return None };
        if followed.is(subject, server) {
            let score = pool::score_phrase(server, candidate.score);
            return Some(message!("story-offered", kept = offer != Offer::Dropped, score = score));
        }
        let Offer::Kept { pushed_out: Some(out), .. } = offer else { return None };
        followed.is_key(out.db, out.key, server).then(|| message!("story-pushed-out"))
    }
}

/// The pool if there is anything to evict, and otherwise the gate.
pub(crate) fn memory_detail(activity: &Activity, server: &Server) -> Detail {
    match Choosing::of(activity, None, server).filter(|_| server.has_victims()) {
        Some(choosing) => Detail::Choosing(choosing),
        None => Detail::Gate(Gate::of(activity, server)),
    }
}
