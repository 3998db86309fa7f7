//! One picture for each idea. Each module arranges a few kinds of mark, and simulates nothing.

mod bits;
mod gate;
mod keys;
mod lazy;
mod lru;
mod policies;
mod pool;
mod sweep;
mod tank;
mod ttl;

use keyfall_core::Step;
use keyfall_core::step::EvictionStep;
use keyfall_explain::Frame;
use keyfall_explain::frame::{Detail, State};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{Canvas, Storyboard};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Figure {
    Ttl,
    Lazy,
    Sweep,
    Gate,
    Policies,
    Lru,
    Pool,
    Bits,
}

impl Figure {
    /// Any figure can draw any frame. With the frame `before`, it can also show the time in between.
    pub fn draw(self, frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
        match self {
            Figure::Ttl => ttl::draw(frame, canvas),
            Figure::Lazy => lazy::draw(frame, before, canvas),
            Figure::Sweep => sweep::draw(frame, canvas),
            Figure::Gate => gate::draw(frame, canvas),
            Figure::Policies => policies::draw(frame, canvas),
            Figure::Lru => lru::draw(frame, canvas),
            Figure::Pool => pool::draw(frame, canvas),
            Figure::Bits => bits::draw(frame, canvas),
        }
    }

    /// The one that shows what a frame is about. None shows threads, files, notifications or several servers.
    pub fn suited_to(frame: &Frame) -> Option<Figure> {
        let has_expired = frame.census.keys.iter().any(|key| key.deadline.is_some() && key.state != State::Alive);
        match (&frame.detail, frame.step) {
            _ if frame.picture.is_some() => None,
            (Detail::Sweep(_), Some(_)) => Some(Figure::Sweep),
            (Detail::Sweep(_), None) if frame.invocation.is_none() => Some(Figure::Sweep),
            (Detail::Sweep(_) | Detail::Lookup { .. }, _) => Some(if has_expired { Figure::Lazy } else { Figure::Ttl }),
            (Detail::Choosing(_), Some(Step::Eviction(step))) => Some(match step {
                EvictionStep::Offered { .. } | EvictionStep::GhostDropped { .. } => Figure::Pool,
                EvictionStep::OverLimit { .. } => Figure::Gate,
                _ => Figure::Lru,
            }),
            (Detail::Choosing(_) | Detail::Gate(_), _) => Some(Figure::Gate),
            (Detail::Bits(_), _) => Some(Figure::Bits),
            (Detail::Feed(_) | Detail::Threads(_) | Detail::Path(_), _) => None,
        }
    }
}
