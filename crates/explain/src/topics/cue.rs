//! Cues: the names by which lessons and links point at a kind of step, where a step's number would not last.
//!
//! Each topic has its own. Users' files hold these names, so none may change.

use derive_more::From;
use strum::{IntoStaticStr, VariantArray};

use super::app::AppCue;
use super::buffers::BufferCue;
use super::cluster::ClusterCue;
use super::eviction::EvictionCue;
use super::expiry::ExpiryCue;
use super::fields::FieldCue;
use super::fork::ForkCue;
use super::lazyfree::LazyFreeCue;
use super::lookup::LookupCue;
use super::notification::NotificationCue;
use super::persistence::PersistenceCue;
use super::replication::ReplicationCue;
use super::usage::UsageCue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, From)]
pub enum Cue {
    Lookup(LookupCue),
    Usage(UsageCue),
    Expiry(ExpiryCue),
    Field(FieldCue),
    Eviction(EvictionCue),
    Buffer(BufferCue),
    LazyFree(LazyFreeCue),
    Notification(NotificationCue),
    Replication(ReplicationCue),
    Cluster(ClusterCue),
    Fork(ForkCue),
    Persistence(PersistenceCue),
    App(AppCue),
    Event(EventCue),
}

/// Of the moment after an event, which is no step of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum EventCue {
    /// A write has arrived at the replica.
    Applied,
    Reply,
    /// Of a directive.
    End,
}

impl Cue {
    pub const REPLY: Cue = Cue::Event(EventCue::Reply);
    pub const END: Cue = Cue::Event(EventCue::End);

    pub fn all() -> Vec<Cue> {
        fn of<T: VariantArray + Copy + Into<Cue>>() -> Vec<Cue> {
            T::VARIANTS.iter().map(|&cue| cue.into()).collect()
        }
        [
            of::<LookupCue>(),
            of::<UsageCue>(),
            of::<ExpiryCue>(),
            of::<FieldCue>(),
            of::<EvictionCue>(),
            of::<BufferCue>(),
            of::<LazyFreeCue>(),
            of::<NotificationCue>(),
            of::<ReplicationCue>(),
            of::<ClusterCue>(),
            of::<ForkCue>(),
            of::<PersistenceCue>(),
            of::<AppCue>(),
            of::<EventCue>(),
        ]
        .concat()
    }

    pub fn name(self) -> &'static str {
        match self {
            Cue::Lookup(cue) => cue.into(),
            Cue::Usage(cue) => cue.into(),
            Cue::Expiry(cue) => cue.into(),
            Cue::Field(cue) => cue.into(),
            Cue::Eviction(cue) => cue.into(),
            Cue::Buffer(cue) => cue.into(),
            Cue::LazyFree(cue) => cue.into(),
            Cue::Notification(cue) => cue.into(),
            Cue::Replication(cue) => cue.into(),
            Cue::Cluster(cue) => cue.into(),
            Cue::Fork(cue) => cue.into(),
            Cue::Persistence(cue) => cue.into(),
            Cue::App(cue) => cue.into(),
            Cue::Event(cue) => cue.into(),
        }
    }

    pub fn named(name: &str) -> Option<Cue> {
        Cue::all().into_iter().find(|cue| cue.name() == name)
    }

    /// The first word of its name, which stands for all that start with it.
    pub fn family(self) -> &'static str {
        self.name().split_once(' ').map_or(self.name(), |(first, _)| first)
    }
}

/// A cue, or a family of them, as a lesson names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CuePattern {
    name: &'static str,
    cues: Vec<Cue>,
}

impl CuePattern {
    pub fn named(name: &str) -> Option<CuePattern> {
        let cues: Vec<_> = Cue::all().into_iter().filter(|cue| cue.name() == name || cue.family() == name).collect();
        let first = cues.first()?;
        Some(CuePattern { name: if first.name() == name { first.name() } else { first.family() }, cues })
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    pub fn matches(&self, cue: Cue) -> bool {
        self.cues.contains(&cue)
    }
}
