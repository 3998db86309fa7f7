//! What a topic's stop rule goes by, and what it answers.

use enumset::{EnumSet, EnumSetType};
use keyfall_core::Key;
use keyfall_sim::{Event, External};

use super::{DECISION, Grain, KEY, Mark};
use crate::Cue;
use crate::topics::expiry::Rounds;
use crate::topics::persistence::Loading;

/// In one event, later victims, lookups and offers fold away.
pub(crate) const REPEATS_SHOWN: u32 = 20;

/// A stop, without its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pause {
    pub cue: Cue,
    pub grains: EnumSet<Grain>,
    pub mark: Option<Mark>,
    pub digest: u64,
}

impl Pause {
    pub fn new(cue: impl Into<Cue>, grains: EnumSet<Grain>) -> Pause {
        Pause { cue: cue.into(), grains, mark: None, digest: 0 }
    }

    pub fn marked(self, mark: Mark) -> Pause {
        Pause { mark: Some(mark), ..self }
    }

    /// In a comparison, the same cue about another key is a difference.
    pub fn about(self, key: Key) -> Pause {
        Pause { digest: key.bits(), ..self }
    }
}

/// Where an event comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Generated traffic, a timer, or a restart.
    #[default]
    Routine,
    /// Someone typed the command, so its every consequence is of interest.
    Typed,
    /// The server is only carrying out what another decided.
    Applied,
    /// The host has run out of memory.
    Killed,
}

impl Origin {
    pub fn of(event: &Event) -> Origin {
        match event {
            Event::Command(_) => Origin::Typed,
            Event::External(External::Replicate(_) | External::Import(_) | External::Export(_)) => Origin::Applied,
            Event::External(External::Kill) => Origin::Killed,
            _ => Origin::Routine,
        }
    }
}

/// Something that an event has come to.
#[derive(Debug, EnumSetType)]
pub(crate) enum Sight {
    /// The latest lookup has raised an LFU counter.
    Increment,
    Refusal,
    OutOfTime,
    /// Anything else that is of interest even in the middle of a fill.
    Notable,
}

/// Of one event, so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub origin: Origin,
    pub seen: EnumSet<Sight>,
    pub lookups: u32,
    pub expired: u32,
    pub rounds: Option<Rounds>,
    pub reclaimed_hashes: u32,
    pub victims: u32,
    /// For the latest victim.
    pub drawn: u32,
    pub offers: u32,
    pub loading: Loading,
    pub consequences: u32,
}

impl Counts {
    /// Whether anything has happened that anyone is waiting for.
    pub fn is_eventful(&self) -> bool {
        self.expired > 0 || self.victims > 0 || !(self.seen - Sight::Increment).is_empty()
    }

    /// A step of one of the first lookups.
    pub fn within_lookup(&self, cue: impl Into<Cue>, is_decisive: bool) -> Option<Pause> {
        (self.lookups <= REPEATS_SHOWN).then(|| Pause::new(cue, if is_decisive { DECISION } else { KEY }))
    }

    /// One of the first things that follow from a change, such as a notification or a copied page.
    pub fn consequence(&mut self, cue: impl Into<Cue>, grains: EnumSet<Grain>) -> Option<Pause> {
        self.consequences += 1;
        (self.consequences <= REPEATS_SHOWN).then(|| Pause::new(cue, grains))
    }

    pub fn consequence_if_typed(&mut self, cue: impl Into<Cue>) -> Option<Pause> {
        self.consequence(cue, DECISION).filter(|_| self.origin == Origin::Typed)
    }

    /// How much a routine consequence matters in this event.
    pub fn interest(&self) -> EnumSet<Grain> {
        if self.origin == Origin::Typed || self.expired > 0 || self.victims > 0 { DECISION } else { KEY }
    }

    /// A step that makes its event worth showing.
    pub fn notable(&mut self, cue: impl Into<Cue>, grains: EnumSet<Grain>) -> Option<Pause> {
        self.seen.insert(Sight::Notable);
        Some(Pause::new(cue, grains))
    }
}
