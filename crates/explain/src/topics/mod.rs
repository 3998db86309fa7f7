//! One module for each topic of [`Step`]. It says which of its steps are worth a stop and under which cue, what they
//! add to a frame, and how they are put into words.
//!
//! No match here has a wildcard, so a new step does not compile until its topic has said all of that.
#![warn(clippy::wildcard_enum_match_arm)]

/// The [`Myth`] whose entries are `myth-NAME` and `myth-NAME-truth`.
macro_rules! myth {
    ($name:literal) => {
        $crate::frame::Myth {
            belief: keyfall_words::id!(concat!("myth-", $name)),
            truth: keyfall_words::id!(concat!("myth-", $name, "-truth")),
        }
    };
}

pub mod app;
pub mod buffers;
pub mod cluster;
mod cue;
pub mod eviction;
pub mod expiry;
pub mod fields;
pub mod fork;
mod keyspace;
pub mod lazyfree;
pub mod lookup;
pub mod notification;
pub mod persistence;
pub mod replication;
pub mod usage;

pub use cue::{Cue, CuePattern, EventCue};
use keyfall_core::{Key, Server, Step};
use keyfall_words::{Message, MessageId};

use crate::frame::{Activity, Detail, Followed, Myth};
use crate::history::{Counts, Origin, Pause};

pub(crate) trait Topic {
    /// Whether the step can be a stop at all. How a server loads a file or applies a write is passed over.
    fn is_heard(&self, origin: Origin, server: &Server) -> bool {
        origin != Origin::Applied && !server.is_loading()
    }

    /// The stop rule. `counts` are of the event so far, and the step adds itself to them.
    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause>;

    /// Adds the step to what its event has done so far.
    fn record(&self, _: &mut Activity, _: &Server) {}

    /// `None` for a step that is never a stop.
    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation>;

    /// The panel that goes with it, likewise.
    fn detail(&self, activity: &Activity, server: &Server) -> Option<Detail>;

    /// What it adds to the story of the key that is being followed.
    fn chapter(&self, _: &Followed, _: &Server) -> Option<Message> {
        None
    }
}

#[inline]
pub(crate) fn of(step: &Step) -> &dyn Topic {
    match step {
        Step::Keyspace(step) => step,
        Step::Lookup(step) => step,
        Step::Usage(step) => step,
        Step::Expiry(step) => step,
        Step::Field(step) => step,
        Step::Eviction(step) => step,
        Step::Buffer(step) => step,
        Step::LazyFree(step) => step,
        Step::Notification(step) => step,
        Step::Replication(step) => step,
        Step::Persistence(step) => step,
        Step::Fork(step) => step,
        Step::Cluster(step) => step,
    }
}

/// What is said of a moment.
pub(crate) struct Explanation {
    /// What happened and why, with this run's numbers.
    pub caption: Message,
    /// The line of the outline that is running.
    pub line: Option<MessageId>,
    /// A common belief that this very step disproves.
    pub myth: Option<Myth>,
    /// The key to mark in a picture of whole servers, if it is not the one that was last looked up or removed.
    pub marked: Option<Key>,
}

impl Explanation {
    pub fn new(caption: Message) -> Explanation {
        Explanation { caption, line: None, myth: None, marked: None }
    }

    fn at(line: MessageId, caption: Message) -> Explanation {
        Explanation { line: Some(line), ..Explanation::new(caption) }
    }

    fn disproves(self, myth: Myth) -> Explanation {
        self.disproves_if(true, myth)
    }

    fn disproves_if(self, condition: bool, myth: Myth) -> Explanation {
        Explanation { myth: self.myth.or(condition.then_some(myth)), ..self }
    }

    fn marking(self, key: Key) -> Explanation {
        Explanation { marked: Some(key), ..self }
    }
}
