//! Saving, stopping, and loading a file again.

use keyfall_core::persistence::File;
use keyfall_core::step::PersistenceStep;
use keyfall_core::{Key, Millis, Server, Which};
use keyfall_sim::External;
use keyfall_words::{Message, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::fork::{self, ForkCue};
use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Followed, Listing, LoggedWrite, name_of, time_of};
use crate::history::{ALWAYS, Counts, DECISION, KEY, Origin, Pause, REPEATS_SHOWN, ROUND};

/// Of the expired keys in a file, which each get a decision.
const EXPIRED_KEYS_SHOWN: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum PersistenceCue {
    Killed,
    Saved,
    Stopping,
    Loading,
    #[strum(serialize = "load alive")]
    LoadAlive,
    #[strum(serialize = "load kept")]
    LoadKept,
    #[strum(serialize = "load dropped")]
    LoadDropped,
    Replayed,
    Loaded,
}

/// What a load has met, for the stop rule.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loading {
    alive: u32,
    expired: u32,
    replayed: u32,
}

const SAVE: Listing = Listing {
    function: "rdbSave",
    lines: &[(0, id!("outline-each-key")), (1, id!("outline-write-deadline")), (1, id!("outline-write-key"))],
};

pub(crate) const LOAD: Listing = Listing {
    function: "loadDataFromDisk",
    lines: &[
        (0, id!("outline-choose-file")),
        (0, id!("outline-each-key")),
        (1, id!("outline-if-droppable")),
        (2, id!("outline-leave-out")),
        (1, id!("outline-add")),
        (0, id!("outline-replay")),
        (0, id!("outline-serve")),
    ],
};

fn is_kill(activity: &Activity) -> bool {
    matches!(activity.event.external(), Some(External::Kill))
}

impl Topic for PersistenceStep {
    fn is_heard(&self, _: Origin, _: &Server) -> bool {
        true
    }

    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause> {
        match *self {
            PersistenceStep::Saved { .. } => counts.notable(PersistenceCue::Saved, ROUND),
            PersistenceStep::Stopping if counts.origin != Origin::Killed => {
                counts.notable(PersistenceCue::Stopping, ALWAYS)
            }
            PersistenceStep::Stopping if server.has_child() => counts.notable(ForkCue::ChildKilled, ALWAYS),
            PersistenceStep::Stopping => counts.notable(PersistenceCue::Killed, ALWAYS),
            PersistenceStep::LoadStarted => counts.notable(PersistenceCue::Loading, DECISION),
            PersistenceStep::KeyLoaded { expired: false, .. } => {
                counts.loading.alive += 1;
                counts.notable(PersistenceCue::LoadAlive, KEY).filter(|_| counts.loading.alive <= REPEATS_SHOWN)
            }
            PersistenceStep::KeyLoaded { expired: true, kept, .. } => {
                counts.loading.expired += 1;
                let cue = if kept { PersistenceCue::LoadKept } else { PersistenceCue::LoadDropped };
                counts.notable(cue, DECISION).filter(|_| counts.loading.expired <= EXPIRED_KEYS_SHOWN)
            }
            PersistenceStep::Replayed => {
                counts.loading.replayed += 1;
                counts.notable(PersistenceCue::Replayed, DECISION).filter(|_| counts.loading.replayed <= REPEATS_SHOWN)
            }
            PersistenceStep::LoadEnded => counts.notable(PersistenceCue::Loaded, ROUND),
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        let keys = server.count(Which::Main);
        Some(match *self {
            PersistenceStep::Saved { took } => {
                let stale = server.count_stale();
                let caption = message!("saved", keys = keys, stale = stale, took = took);
                Explanation::at(id!("outline-write-key"), caption).disproves_if(stale > 0, myth!("rdb"))
            }
            PersistenceStep::Stopping if is_kill(activity) => Explanation::new(message!(
                "killed",
                used = server.used_memory(),
                copied = server.copied_memory(),
                forked = server.has_child(),
                ram = activity.situation.ram.unwrap_or_default()
            )),
            PersistenceStep::Stopping => Explanation::new(message!("stopping", keys = keys)),
            PersistenceStep::LoadStarted => {
                let caption = message!("loading", file = file_name(server), replica = server.is_replica());
                Explanation::at(id!("outline-choose-file"), caption)
            }
            PersistenceStep::KeyLoaded { key, deadline, expired, kept, .. } => {
                let line = if kept { id!("outline-add") } else { id!("outline-leave-out") };
                Explanation::at(line, key_loaded(key, deadline, expired, kept, server)).marking(key)
            }
            PersistenceStep::Replayed => {
                let write = replayed(server)?;
                let kind = match write.deadline {
                    _ if write.is_removal => "removal",
                    Some(deadline) if deadline < server.now().millis() => "past",
                    _ => "plain",
                };
                Explanation::at(id!("outline-replay"), message!("replayed", write = write.quoted(), kind = kind))
            }
            PersistenceStep::LoadEnded => Explanation::at(id!("outline-serve"), load_ended(server)),
        })
    }

    fn detail(&self, activity: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Elsewhere(match self {
            PersistenceStep::Saved { .. } => SAVE,
            PersistenceStep::Stopping if is_kill(activity) => fork::LISTING,
            PersistenceStep::Stopping
            | PersistenceStep::LoadStarted
            | PersistenceStep::KeyLoaded { .. }
            | PersistenceStep::Replayed
            | PersistenceStep::LoadEnded => LOAD,
        }))
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        match *self {
            PersistenceStep::KeyLoaded { db, key, kept, .. } => followed
                .is_named(db, key, server)
                .then(|| message!("story-loaded", kept = kept, replica = server.is_replica())),
            PersistenceStep::Stopping => followed.find(server).map(|_| message!("story-stopped")),
            PersistenceStep::Saved { .. }
            | PersistenceStep::LoadStarted
            | PersistenceStep::Replayed
            | PersistenceStep::LoadEnded => None,
        }
    }
}

/// As the catalogue selects by it.
fn file_name(server: &Server) -> &'static str {
    match server.loaded().file {
        Some(File::Rdb) => "rdb",
        Some(File::Aof) => "aof",
        Some(File::Sync) => "sync",
        None => "none",
    }
}

/// The write of the AOF that a loading server has just run.
fn replayed(server: &Server) -> Option<LoggedWrite> {
    let record = server.aof()?.records().nth(server.loaded().replayed.checked_sub(1)? as usize)?;
    Some(LoggedWrite::of(&record.write, server.names()))
}

fn key_loaded(key: Key, deadline: Option<Millis>, expired: bool, kept: bool, server: &Server) -> Message {
    let key = name_of(server, key);
    let Some(deadline) = deadline else { return message!("load-permanent", key = key) };
    let span = deadline - server.now().millis();
    match (expired, kept) {
        (false, _) => message!("load-alive", key = key, deadline = time_of(server, deadline), span = span),
        (true, false) => message!("load-dropped", key = key, span = span),
        (true, true) => message!("load-kept", key = key, span = span, aof = server.loaded().file == Some(File::Aof)),
    }
}

fn load_ended(server: &Server) -> Message {
    if server.loaded().file.is_none() {
        return message!("loaded-nothing");
    }
    let rest = match (server.loaded().dropped, server.count_stale()) {
        (dropped @ 1.., _) => message!("loaded-dropped", dropped = dropped),
        (0, stale @ 1..) => message!("loaded-stale", stale = stale, replica = server.is_replica()),
        (0, 0) => message!("why-nothing"),
    };
    message!("loaded", keys = server.count(Which::Main), rest = rest)
}
