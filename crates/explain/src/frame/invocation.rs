//! The command that is running, and what has come of it so far.

use keyfall_core::commands;
use keyfall_core::{Bytes, Key, Millis, Server};

use super::reply::brief;
use super::{Activity, Moment};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    pub command: String,
    pub reply: Option<String>,
    /// The first key that it names.
    pub key: Option<Key>,
    /// That key's, as the command began.
    pub deadline_before: Option<Millis>,
    pub has_written: bool,
    pub has_created: bool,
    /// It is of the kind that a full server refuses.
    pub adds_data: bool,
    /// How far over the limit it found memory.
    pub excess: Bytes,
    pub victims: u32,
    pub found_no_victim: bool,
    pub is_refused: bool,
}

impl Invocation {
    pub(super) fn of(activity: &Activity, moment: &Moment, server: &Server) -> Option<Invocation> {
        let id = activity.command_id(server);
        let key = activity.named_key(server).and_then(|key| server.names().find(&key.name));
        let wrote = activity.wrote.filter(|(subject, _)| Some(subject.key) == key);
        let evicting = activity.evicting.as_ref();
        Some(Invocation {
            command: activity.command(server)?,
            reply: if let Moment::End(outcome) = moment { brief(outcome) } else { None },
            key,
            deadline_before: activity.deadline_before,
            has_written: wrote.is_some(),
            has_created: wrote.is_some() && !activity.key_existed,
            adds_data: commands::all().any(|command| Some(command.id) == id && command.denies_oom),
            excess: evicting.map_or(Bytes(0), |evicting| evicting.needed),
            victims: activity.victims(),
            found_no_victim: evicting.is_some_and(|evicting| evicting.has_failed()),
            is_refused: activity.gated == Some(true),
        })
    }
}
