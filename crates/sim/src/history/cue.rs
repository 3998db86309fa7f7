//! Cues: the names by which lessons and links point at a kind of step, where a step's number would not last.

use keyfall_core::Step;
use keyfall_core::evict::Eviction;
use keyfall_core::expire::{Cycle, Verdict};
use keyfall_core::pool::Offer;

pub const REPLY: &str = "reply";
pub const END: &str = "end";
/// A write has arrived at the replica.
pub const APPLIED: &str = "applied";
pub const KILLED: &str = "child killed";

/// A cue's first word alone stands for all that start with it.
pub const CUES: [&str; 53] = [
    "lookup",
    "deadline",
    "lazy",
    "decay",
    "roll won",
    "roll lost",
    "touch",
    "cycle slow",
    "cycle fast",
    "sparse",
    "key alive",
    "key expired",
    "sample",
    "round again",
    "round enough",
    "round out-of-time",
    "cycle-end",
    "over-limit",
    "drawn",
    "draw",
    "offer kept",
    "offer dropped",
    "ghost",
    "victim",
    "evicted",
    "eviction-end",
    "eviction-failed",
    "gate refused",
    "gate allowed",
    "freed blocking",
    "freed lazily",
    "notice",
    "propagated",
    "spared",
    "promoted",
    "routed",
    "saved",
    "forked",
    "untouched",
    "copied",
    "child done",
    KILLED,
    "killed",
    "stopping",
    "loading",
    "load alive",
    "load kept",
    "load dropped",
    "replayed",
    "loaded",
    APPLIED,
    REPLY,
    END,
];

pub fn matches(cue: &str, wanted: &str) -> bool {
    cue == wanted || cue.split(' ').next() == Some(wanted)
}

pub fn of(step: Step) -> &'static str {
    match step {
        Step::LookedUp { .. } => "lookup",
        Step::DeadlineChecked { .. } => "deadline",
        Step::LazilyExpired { .. } => "lazy",
        Step::Decayed { .. } => "decay",
        Step::Rolled { won: true, .. } => "roll won",
        Step::Rolled { .. } => "roll lost",
        Step::Touched { .. } => "touch",
        Step::CycleStarted { cycle: Cycle::Slow, .. } => "cycle slow",
        Step::CycleStarted { .. } => "cycle fast",
        Step::TooSparse { .. } => "sparse",
        Step::Sampled { expired: true, .. } => "key expired",
        Step::Sampled { .. } => "key alive",
        Step::RoundSampled { .. } => "sample",
        Step::RoundJudged { verdict: Verdict::Again | Verdict::NothingLeft, .. } => "round again",
        Step::RoundJudged { verdict: Verdict::Enough, .. } => "round enough",
        Step::RoundJudged { .. } => "round out-of-time",
        Step::CycleEnded { .. } => "cycle-end",
        Step::OverLimit { .. } => "over-limit",
        Step::Drawn { .. } => "drawn",
        Step::SampleDrawn { .. } => "draw",
        Step::Offered { offer: Offer::Dropped, .. } => "offer dropped",
        Step::Offered { .. } => "offer kept",
        Step::GhostDropped { .. } => "ghost",
        Step::Chosen { .. } => "victim",
        Step::Evicted { .. } => "evicted",
        Step::EvictionEnded { outcome: Eviction::Failed } => "eviction-failed",
        Step::EvictionEnded { .. } => "eviction-end",
        Step::Gated { refused: true } => "gate refused",
        Step::Gated { .. } => "gate allowed",
        Step::Freed { freeing } if freeing.lazily => "freed lazily",
        Step::Freed { .. } => "freed blocking",
        Step::Notified { .. } => "notice",
        Step::Propagated => "propagated",
        Step::Spared { .. } => "spared",
        Step::Promoted => "promoted",
        Step::Routed { .. } => "routed",
        Step::Saved { .. } => "saved",
        Step::Forked { .. } => "forked",
        Step::Untouched { .. } => "untouched",
        Step::Copied { .. } => "copied",
        Step::ChildEnded { .. } => "child done",
        Step::Stopping => "stopping",
        Step::LoadStarted => "loading",
        Step::KeyLoaded { expired: false, .. } => "load alive",
        Step::KeyLoaded { kept: true, .. } => "load kept",
        Step::KeyLoaded { .. } => "load dropped",
        Step::Replayed => "replayed",
        Step::LoadEnded => "loaded",
        _ => unreachable!("this step is never a stop"),
    }
}
