//! A stop: a place in a run that is worth showing, with the step sizes that stop there.

use enumset::{EnumSet, EnumSetType, enum_set};
use keyfall_sim::Progress;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::Cue;
use crate::frame::Position;

/// How far one press of Step goes.
#[derive(Debug, EnumSetType, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grain {
    Key,
    Decision,
    /// A round of the expiry cycle, or one eviction.
    Round,
    Command,
    Tick,
}

// The step sizes that stop at a thing of each size.
pub(crate) const KEY: EnumSet<Grain> = enum_set!(Grain::Key);
pub(crate) const DECISION: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision);
pub(crate) const ROUND: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision | Grain::Round);
pub(crate) const COMMAND: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision | Grain::Round | Grain::Command);
pub(crate) const TICK: EnumSet<Grain> = enum_set!(Grain::Key | Grain::Decision | Grain::Tick);
pub(crate) const ALWAYS: EnumSet<Grain> = EnumSet::all();

/// What one can run to.
#[derive(Debug, EnumSetType, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mark {
    Expiry,
    Eviction,
    Refusal,
    /// An LFU counter went up.
    Increment,
    /// A miss went on to the database.
    Query,
}

impl Grain {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Mark {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub position: Position,
    pub grains: EnumSet<Grain>,
    pub mark: Option<Mark>,
    pub cue: Cue,
    pub progress: Progress,
    /// Tells one outcome from another with the same cue.
    pub digest: u64,
}

impl Stop {
    /// How far the script has got, in a measure that any run of it shares.
    pub fn level(&self) -> (usize, Progress) {
        (self.position.line, self.progress)
    }
}
