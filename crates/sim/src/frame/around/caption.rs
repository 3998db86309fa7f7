//! The captions of steps and directives about a server's surroundings.

use keyfall_core::cluster::{NODES, checksum, hashed_part, slot};
use keyfall_core::dict::Which;
use keyfall_core::fork::Job;
use keyfall_core::journal::{Record, Write};
use keyfall_core::replica::Role;
use keyfall_core::restart::File;
use keyfall_core::step::Cause;
use keyfall_core::{Millis, Server, Step};

use super::{Line, latest, replayed};
use crate::frame::{Scene, name_of, time_of};
use crate::message::Arg;
use crate::script::Directive;
use crate::{Incident, Message, message, redis_cli};

fn code(record: &Record, server: &Server) -> Arg {
    Arg::Code(redis_cli::clip(&Line::of(&record.write, &server.names).text, 44))
}

pub(super) fn file_name(file: Option<File>) -> &'static str {
    match file {
        Some(File::Rdb) => "rdb",
        Some(File::Aof) => "aof",
        Some(File::Sync) => "sync",
        None => "none",
    }
}

/// `None` for a step within one server.
pub fn caption(step: Step, scene: &Scene, server: &Server) -> Option<Message> {
    let (keys, loaded) = (server.count(Which::Main), server.loaded);
    Some(match step {
        Step::Freed { freeing } => {
            let what = match freeing.key {
                Some(key) => message!("big-value", key = name_of(server, key), parts = freeing.parts),
                None => message!("big-database", keys = freeing.parts),
            };
            message!("freed", what = what, lazily = freeing.lazily, takes = freeing.takes)
        }
        Step::Notified { notice } => {
            let (key, late) = (name_of(server, notice.key), notice.late.unwrap_or_default());
            match notice.event {
                "expired" => message!("notice-expired", key = key, late = late),
                "evicted" => message!("notice-evicted", key = key),
                _ => message!("notice-del", key = key, replica = server.is_replica()),
            }
        }
        Step::Propagated => propagated(latest(server)?, scene, server),
        Step::Spared { subject, hidden } => message!("spared", key = name_of(server, subject.key), hidden = hidden),
        Step::Promoted => message!("promoted", stale = server.count_stale()),
        Step::Routed { key } => {
            let name = server.names.spell(key);
            let part = &name[hashed_part(&name)];
            message!(
                "routed",
                tagged = part.len() < name.len(),
                part = Arg::Code(redis_cli::brief(part, 20)),
                sum = checksum(&name).to_string(),
                slot = slot(&name).to_string(),
                node = scene.setting.name.to_uppercase()
            )
        }

        Step::Saved { took } => message!("saved", keys = keys, stale = server.count_stale(), took = took),
        Step::Forked { took } => {
            let rewrite = server.child.as_ref()?.job == Job::Rewrite;
            message!("forked", took = took, size = server.used_memory(), rewrite = rewrite)
        }
        Step::Untouched { subject } => message!("untouched", key = name_of(server, subject.key)),
        Step::Copied { subject, bytes } => {
            message!("pages-copied", key = name_of(server, subject.key), bytes = bytes, any = bytes.0 > 0)
        }
        Step::ChildEnded { job, took, peak } => {
            message!("child-ended", rewrite = job == Job::Rewrite, took = took, peak = peak)
        }

        Step::Stopping if matches!(scene.event.incident(), Some(Incident::Kill)) => message!(
            "killed",
            used = server.used_memory(),
            copied = server.copied_memory(),
            forked = server.child.is_some(),
            ram = scene.setting.ram.unwrap_or_default()
        ),
        Step::Stopping => message!("stopping", keys = keys),
        Step::LoadStarted => message!("loading", file = file_name(loaded.file), replica = server.is_replica()),
        Step::KeyLoaded { key, deadline: None, .. } => message!("load-permanent", key = name_of(server, key)),
        Step::KeyLoaded { key, deadline: Some(deadline), expired, kept, .. } => {
            let (key, span) = (name_of(server, key), deadline - server.now().millis());
            match (expired, kept) {
                (false, _) => message!("load-alive", key = key, deadline = time_of(server, deadline), span = span),
                (true, false) => message!("load-dropped", key = key, span = span),
                (true, true) => message!("load-kept", key = key, span = span, aof = loaded.file == Some(File::Aof)),
            }
        }
        Step::Replayed => {
            let record = replayed(server)?;
            let past = Line::of(&record.write, &server.names).deadline.is_some_and(|time| time < server.now().millis());
            let kind = if matches!(record.write, Write::Remove { .. }) {
                "removal"
            } else if past {
                "past"
            } else {
                "plain"
            };
            message!("replayed", write = code(record, server), kind = kind)
        }
        Step::LoadEnded if loaded.file.is_none() => message!("loaded-nothing"),
        Step::LoadEnded => {
            let rest = match (loaded.dropped, server.count_stale()) {
                (dropped @ 1.., _) => message!("loaded-dropped", dropped = dropped),
                (_, stale @ 1..) => message!("loaded-stale", stale = stale, replica = server.is_replica()),
                _ => message!("why-nothing"),
            };
            message!("loaded", keys = keys, rest = rest)
        }
        _ => return None,
    })
}

fn propagated(record: &Record, scene: &Scene, server: &Server) -> Message {
    let target = message!("target", replica = server.stream.is_some(), aof = server.config.append_only);
    let why = match record.write {
        Write::Remove { cause: Cause::LazyExpiry | Cause::ActiveExpiry, .. } => "expiry",
        Write::Remove { cause: Cause::Eviction, .. } => "eviction",
        _ if Line::of(&record.write, &server.names).deadline.is_some() => "deadline",
        _ if scene.deadline_change.is_some_and(|(_, deadline)| deadline.is_some()) => "ttl",
        _ => "plain",
    };
    message!("propagated", write = code(record, server), target = target, why = why)
}

pub fn applied(record: &Record, scene: &Scene, server: &Server) -> Message {
    let deadline = scene.deadline_change.and_then(|(_, deadline)| deadline);
    let why = match (&record.write, deadline.map(|deadline| deadline - server.now().millis())) {
        (Write::Remove { .. }, _) => message!("applied-removal"),
        (_, Some(left)) => message!("applied-deadline", left = left, past = left < Millis(0)),
        _ => message!("why-nothing"),
    };
    let lag = scene.setting.lag.unwrap_or_default();
    message!("applied", write = code(record, server), lag = lag, why = why)
}

/// `None` for a directive about one server.
pub fn directive(directive: &Directive, scene: &Scene, server: &Server) -> Option<Message> {
    let shards = scene.setting.shards.map(|[a, b, c]| message!("shards", a = a, b = b, c = c));
    Some(match *directive {
        Directive::Replica { lag, skew, role } => {
            let rest = match (role, skew.0) {
                (Role::OldReplica, _) => message!("replica-old"),
                (_, 0) => message!("why-nothing"),
                _ => message!("replica-skew", skew = skew, ahead = skew.0 > 0),
            };
            message!("replica", lag = lag, rest = rest)
        }
        Directive::On(name) if shards.is_some() => message!("on-node", node = name.to_uppercase()),
        Directive::On(name) => message!("on", replica = name == "replica"),
        Directive::Restart(down) => message!("restarted", down = down, keys = server.count(Which::Main)),
        Directive::Host(ram) => message!("host", ram = ram),
        Directive::Cluster => message!("cluster"),
        Directive::Move { ref slots, to } => {
            message!("moved", slots = slots.len(), node = NODES[to].to_uppercase(), shards = shards?)
        }
        Directive::Begin(_) => shards?,
        _ => return None,
    })
}
