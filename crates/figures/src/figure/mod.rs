//! One picture for each idea. Each module arranges a few kinds of mark, and simulates nothing.

mod bits;
mod boxes;
mod budget;
mod cluster;
mod feed;
mod fork;
mod gate;
mod keys;
mod lanes;
mod lazy;
mod lru;
mod policies;
mod pool;
mod replica;
mod restart;
mod sweep;
mod tank;
mod threads;
mod ttl;

use keyfall_core::Step;
use keyfall_core::expire::Cycle;
use keyfall_core::step::{EvictionStep, ExpiryStep};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Detail, Picture, State};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{Canvas, Storyboard};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Figure {
    Ttl,
    Lazy,
    Sweep,
    Budget,
    Gate,
    Policies,
    Lru,
    Pool,
    Bits,
    Threads,
    Feed,
    Replica,
    Restart,
    Fork,
    Cluster,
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
            Figure::Budget => budget::draw(frame, before, canvas),
            Figure::Threads => threads::draw(frame, canvas),
            Figure::Feed => feed::draw(frame, canvas),
            Figure::Replica => replica::draw(frame, before, canvas),
            Figure::Restart => restart::draw(frame, canvas),
            Figure::Fork => fork::draw(frame, canvas),
            Figure::Cluster => cluster::draw(frame, canvas),
        }
    }

    /// The one that shows what a frame is about.
    pub fn suited_to(frame: &Frame) -> Figure {
        // The choice of a victim is shown from inside its server, even among several.
        match frame.step {
            Some(Step::Eviction(EvictionStep::Offered { .. } | EvictionStep::GhostDropped { .. })) => {
                return Figure::Pool;
            }
            Some(Step::Eviction(
                EvictionStep::Drawn { .. } | EvictionStep::SampleDrawn { .. } | EvictionStep::Chosen { .. },
            )) => return Figure::Lru,
            _ => {}
        }
        match (&frame.detail, &frame.picture) {
            (Detail::Threads(_), _) => Figure::Threads,
            (_, Some(Picture::Pair { .. })) => Figure::Replica,
            (_, Some(Picture::Files { .. })) => Figure::Restart,
            (_, Some(Picture::Cluster { .. })) => Figure::Cluster,
            (_, Some(Picture::Ram(_))) => Figure::Fork,
            (_, None) => Figure::within_one_server(frame),
        }
    }

    fn within_one_server(frame: &Frame) -> Figure {
        let has_expired = frame.census.keys.iter().any(|key| key.deadline.is_some() && key.state != State::Alive);
        match (&frame.detail, frame.step) {
            (Detail::Sweep(round), _) if round.cycle == Some(Cycle::Fast) => Figure::Budget,
            (_, Some(Step::Expiry(ExpiryStep::CycleEnded { out_of_time: true, .. }))) => Figure::Budget,
            (Detail::Sweep(_), _) if frame.invocation.is_none() => Figure::Sweep,
            (Detail::Sweep(_) | Detail::Lookup { .. } | Detail::Path(_), _) if has_expired => Figure::Lazy,
            (Detail::Sweep(_) | Detail::Lookup { .. } | Detail::Path(_), _) => Figure::Ttl,
            (_, Some(Step::Eviction(EvictionStep::OverLimit { .. }))) => Figure::Gate,
            (Detail::Choosing(_), Some(_)) => Figure::Lru,
            (Detail::Choosing(_) | Detail::Gate(_), _) => Figure::Gate,
            (Detail::Bits(_), _) => Figure::Bits,
            (Detail::Feed(_), _) => Figure::Feed,
            (Detail::Threads(_), _) => Figure::Threads,
        }
    }
}
