//! A command's way through the memory check.

use keyfall_core::evict::Eviction;
use keyfall_core::{Bytes, Server, Which};
use keyfall_words::{MessageId, id};

use crate::frame::outline::{answer, bare, line};
use crate::frame::{Activity, Outline};

/// Each answer is `None` until it is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub command: Option<String>,
    /// How far over the limit the command found memory.
    pub excess: Option<Bytes>,
    pub failed: Option<bool>,
    pub refused: Option<bool>,
    /// Which keys the policy may evict, and how many of those there are.
    pub candidates: Option<(Which, u64)>,
}

impl Gate {
    pub(crate) fn of(activity: &Activity, server: &Server) -> Gate {
        let command = activity.command(server);
        let evicting = activity.evicting.as_ref();
        Gate {
            excess: evicting.map(|evicting| evicting.needed).or(command.as_ref().map(|_| Bytes(0))),
            failed: evicting.and_then(|evicting| evicting.outcome).map(|outcome| outcome == Eviction::Failed),
            refused: activity.gated,
            candidates: server.config().policy.rule().map(|(which, _)| (which, server.count(which))),
            command,
        }
    }

    pub(crate) fn outline(&self, current: Option<MessageId>) -> Outline {
        let lines = vec![
            line(0, id!("outline-if-over"), self.excess.map(|excess| answer(excess.0 > 0))),
            bare(1, id!("outline-evict")),
            line(1, id!("outline-if-failed"), self.failed.map(answer)),
            line(2, id!("outline-if-adds"), self.refused.map(answer)),
            bare(3, id!("outline-refuse")),
            bare(0, id!("outline-run")),
        ];
        let at_rest = if self.refused == Some(true) { id!("outline-refuse") } else { id!("outline-run") };
        Outline::new("processCommand", lines, self.command.as_ref().map(|_| current.unwrap_or(at_rest)))
    }
}
