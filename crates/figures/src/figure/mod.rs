//! One picture for each idea. Each module arranges a few kinds of mark, and simulates nothing.

mod app;
mod bits;
mod boxes;
mod budget;
mod buffers;
mod cluster;
mod feed;
mod fields;
mod fork;
mod gate;
mod keys;
mod lanes;
mod lazy;
mod list;
mod lru;
mod order;
mod policies;
mod pool;
mod record;
mod replica;
mod restart;
mod slabs;
mod sweep;
mod tank;
mod threads;
mod ttl;

pub use app::{FALLING, running};
use keyfall_core::expire::Cycle;
use keyfall_core::step::{EvictionStep, ExpiryStep};
use keyfall_core::{Step, Which};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Detail, Picture, State};
use keyfall_words::{MessageId, id};
pub(crate) use keys::TIMED;
use order::Order;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{Canvas, Storyboard};

/// More keys than this have no room for a row each.
const MOST_ROWS: u64 = 12;

/// Lessons and links hold these names, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    Ttl,
    Lazy,
    Sweep,
    Budget,
    Gate,
    Policies,
    Lru,
    List,
    Pool,
    Bits,
    /// The bits, as the other kind of policy would read them.
    Misread,
    Buckets,
    Age,
    Frequency,
    Deadline,
    Threads,
    Feed,
    Replica,
    Restart,
    Fork,
    Cluster,
    App,
    /// What a key is made of in each version.
    Record,
    Fields,
    Buffers,
    Slabs,
}

impl Figure {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> MessageId {
        match self {
            Figure::Ttl => id!("picture-ttl"),
            Figure::Lazy => id!("picture-lazy"),
            Figure::Sweep => id!("picture-sweep"),
            Figure::Budget => id!("picture-budget"),
            Figure::Gate => id!("picture-gate"),
            Figure::Policies => id!("picture-policies"),
            Figure::Lru => id!("picture-lru"),
            Figure::List => id!("picture-list"),
            Figure::Pool => id!("picture-pool"),
            Figure::Bits => id!("picture-bits"),
            Figure::Misread => id!("picture-misread"),
            Figure::Buckets => id!("picture-buckets"),
            Figure::Age => id!("picture-age"),
            Figure::Frequency => id!("picture-frequency"),
            Figure::Deadline => id!("picture-deadline"),
            Figure::Threads => id!("picture-threads"),
            Figure::Feed => id!("picture-feed"),
            Figure::Replica => id!("picture-replica"),
            Figure::Restart => id!("picture-restart"),
            Figure::Fork => id!("picture-fork"),
            Figure::Cluster => id!("picture-cluster"),
            Figure::App => id!("picture-app"),
            Figure::Record => id!("picture-record"),
            Figure::Fields => id!("picture-fields"),
            Figure::Buffers => id!("picture-buffers"),
            Figure::Slabs => id!("picture-slabs"),
        }
    }

    /// Whether a build with the feature `basic` can draw it.
    pub fn is_basic(self) -> bool {
        use Figure::*;
        matches!(self, Ttl | Lazy | Sweep | Gate | Policies | Lru | Pool | Bits | Misread | Budget | App)
    }

    /// Whether a frame has what it draws.
    pub fn has_subject(self, frame: &Frame) -> bool {
        match self {
            Figure::Ttl | Figure::Gate | Figure::Budget => true,
            Figure::Policies | Figure::List | Figure::Buckets | Figure::Age | Figure::Frequency | Figure::Deadline => {
                !frame.census.keys.is_empty()
            }
            Figure::Lazy => frame.census.keys.iter().any(|key| key.deadline.is_some()),
            Figure::Sweep => frame.dicts.expires.keys > 0 || frame.stats.expired_keys > 0,
            Figure::Lru => frame.census.keys.iter().any(|key| {
                key.deadline.is_some() || frame.config.policy.rule().is_none_or(|(which, _)| which == Which::Main)
            }),
            Figure::Pool => frame.choosing.as_ref().is_some_and(|choosing| choosing.ranking.is_scored()),
            Figure::Bits | Figure::Misread => frame.bits.is_some(),
            Figure::Threads => matches!(frame.detail, Detail::Threads(_)),
            Figure::Feed => frame.feed.is_some(),
            Figure::App => frame.flow.is_some(),
            Figure::Record => record::subject(frame).is_some(),
            Figure::Fields => !frame.hashes.is_empty(),
            Figure::Buffers => frame.keys > 0 || !frame.readers.is_empty() || frame.stats.evicted_keys > 0,
            Figure::Slabs => frame.slabs.as_ref().is_some_and(|slabs| !slabs.bins.is_empty()),
            Figure::Replica => matches!(frame.picture, Some(Picture::Pair { .. })),
            Figure::Restart => matches!(frame.picture, Some(Picture::Files { .. })),
            Figure::Fork => matches!(frame.picture, Some(Picture::Ram(_))),
            Figure::Cluster => matches!(frame.picture, Some(Picture::Cluster { .. })),
        }
    }

    /// The one that is wanted, unless it would have nothing to draw.
    pub fn for_frame(wanted: Option<Figure>, frame: &Frame) -> Figure {
        wanted.filter(|figure| figure.has_subject(frame)).unwrap_or_else(|| Figure::suited_to(frame))
    }

    /// With the frame `before`, it can also show the time in between.
    pub fn draw(self, frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
        match self {
            Figure::Ttl => ttl::draw(frame, canvas),
            Figure::Lazy => lazy::draw(frame, before, canvas),
            Figure::Sweep => sweep::draw(frame, canvas),
            Figure::Gate => gate::draw(frame, canvas),
            Figure::Policies => policies::draw(frame, canvas),
            Figure::Lru => lru::draw(frame, canvas),
            Figure::Pool => pool::draw(frame, canvas),
            Figure::Bits => bits::draw(frame, false, canvas),
            Figure::Misread => bits::draw(frame, true, canvas),
            Figure::Budget => budget::draw(frame, before, canvas),
            Figure::App => app::draw(frame, canvas),
            _ if cfg!(feature = "basic") => ttl::draw(frame, canvas),
            Figure::List => list::draw(frame, canvas),
            Figure::Buckets => order::draw(frame, Order::Buckets, canvas),
            Figure::Age => order::draw(frame, Order::Age, canvas),
            Figure::Frequency => order::draw(frame, Order::Frequency, canvas),
            Figure::Deadline => order::draw(frame, Order::Deadline, canvas),
            Figure::Threads => threads::draw(frame, canvas),
            Figure::Feed => feed::draw(frame, canvas),
            Figure::Replica => replica::draw(frame, before, canvas),
            Figure::Restart => restart::draw(frame, canvas),
            Figure::Fork => fork::draw(frame, canvas),
            Figure::Cluster => cluster::draw(frame, canvas),
            Figure::Record => record::draw(frame, canvas),
            Figure::Fields => fields::draw(frame, canvas),
            Figure::Buffers => buffers::draw(frame, before, canvas),
            Figure::Slabs => slabs::draw(frame, before, canvas),
        }
    }

    /// The one that shows what a frame is about.
    fn suited_to(frame: &Frame) -> Figure {
        // The choice of a victim is shown from inside its server, even among several.
        match frame.step {
            Some(Step::Eviction(EvictionStep::Offered { .. } | EvictionStep::GhostDropped { .. })) => {
                return Figure::Pool;
            }
            Some(Step::Eviction(
                EvictionStep::Drawn { .. } | EvictionStep::SampleDrawn { .. } | EvictionStep::Chosen { .. },
            )) => return Figure::Lru,
            None | Some(Step::Lookup(_) | Step::Usage(_)) if frame.flow.is_some() => return Figure::App,
            _ => {}
        }
        match (&frame.detail, &frame.picture) {
            (Detail::Threads(_) | Detail::Fields | Detail::Buffers, _) | (_, None) => Figure::within_one_server(frame),
            (_, Some(Picture::Pair { .. })) => Figure::Replica,
            (_, Some(Picture::Files { .. })) => Figure::Restart,
            (_, Some(Picture::Cluster { .. })) => Figure::Cluster,
            (_, Some(Picture::Ram(_))) => Figure::Fork,
        }
    }

    fn within_one_server(frame: &Frame) -> Figure {
        let has_expired = frame.census.keys.iter().any(|key| key.deadline.is_some() && key.state != State::Alive);
        let names_no_key = frame.invocation.as_ref().is_none_or(|invocation| invocation.key.is_none());
        let is_swept = names_no_key && (frame.step.is_some() || Figure::Sweep.has_subject(frame));
        match (&frame.detail, frame.step) {
            (Detail::Sweep(round), _) if round.cycle == Some(Cycle::Fast) => Figure::Budget,
            (_, Some(Step::Expiry(ExpiryStep::CycleEnded { out_of_time: true, .. }))) => Figure::Budget,
            (_, None) if names_no_key && frame.slabs.as_ref().is_some_and(|slabs| slabs.is_fragmented) => Figure::Slabs,
            (Detail::Sweep(_), _) if is_swept => Figure::Sweep,
            (Detail::Sweep(_) | Detail::Lookup { .. } | Detail::Route(_) | Detail::Elsewhere(_), _) => match frame.keys
            {
                _ if has_expired => Figure::Lazy,
                keys if keys > MOST_ROWS && names_no_key => Figure::Buckets,
                _ => Figure::Ttl,
            },
            (_, Some(Step::Eviction(EvictionStep::OverLimit { .. }))) => Figure::Gate,
            (Detail::Choosing(_), Some(_)) => Figure::Lru,
            (Detail::Choosing(_) | Detail::Gate(_), _) => Figure::Gate,
            (Detail::Bits(_), _) => Figure::Bits,
            (Detail::Feed, _) => Figure::Feed,
            (Detail::Fields, _) => Figure::Fields,
            (Detail::Buffers, _) => Figure::Buffers,
            (Detail::Threads(_), _) => Figure::Threads,
        }
    }
}
