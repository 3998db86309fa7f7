//! The caption after a command's reply: what it answered, and why.

use keyfall_core::commands::{CommandId, FIELD_DELETED};
use keyfall_core::evict::lfu;
use keyfall_core::replication::Role;
use keyfall_core::store::Value;
use keyfall_core::{Bytes, Reply, Server, Subject};
use keyfall_sim::{Event, Outcome, redis_cli};
use keyfall_words::{Arg, Message, id, message};

use super::slabs::is_fragmented;
use super::{Activity, name_of, time_of};

pub(super) fn caption(activity: &Activity, outcome: &Outcome, server: &Server) -> Message {
    let command = activity.quoted_command(server);
    let reply = Arg::Code(brief(outcome).unwrap_or_default());
    let victims = activity.victims();
    let is = |id: CommandId| activity.command_id(server) == Some(id);
    let freed = server.lazyfree().latest.filter(|freeing| freeing.begins >= activity.started);
    let why = match outcome {
        _ if activity.gated == Some(true) && activity.situation.shards.is_some() => {
            return message!(
                "reply-refused-node",
                command = command,
                node = activity.situation.node.name().to_ascii_uppercase()
            );
        }
        _ if activity.gated == Some(true) && is_filled_by_replies(server) => {
            return message!("reply-refused-buffers", command = command);
        }
        _ if activity.gated == Some(true) => return message!("reply-refused", command = command),
        Outcome::Reply(error) if *error == Reply::read_only() => return message!("reply-read-only", command = command),
        Outcome::Reply(Reply::Error(error)) if error.ends_with("cluster support disabled") => {
            return message!("reply-no-cluster", command = command);
        }
        Outcome::Reply(Reply::Error(_)) => return message!("reply-error", command = command, reply = reply),
        _ if activity.gated.is_some() && server.is_over_limit() && server.has_victims() => message!("why-evictable"),
        _ if activity.gated.is_some() => message!("why-allowed", over = server.is_over_limit()),
        _ if activity.spared > 0 => message!("why-spared", hidden = server.role() == Role::Replica),
        _ if let Some(freeing) = freed => message!("why-freed", lazily = freeing.lazily, takes = freeing.takes),
        _ if activity.wrote.is_some() && server.is_over_limit() => {
            message!("why-overshoot", excess = server.used_memory() - server.config().maxmemory)
        }
        _ if activity.lazily_expired > 0 => message!("why-expired", count = activity.lazily_expired),
        _ if victims > 0
            && (activity.wrote.is_some() || activity.lookup.as_ref().is_none_or(|lookup| lookup.found)) =>
        {
            message!("why-waited", victims = victims)
        }
        _ if is(CommandId::Dbsize)
            && let stale @ 1.. = server.count_stale() =>
        {
            message!("why-dbsize", stale = stale)
        }
        _ if is(CommandId::Keys)
            && let stale @ 1.. = server.count_stale() =>
        {
            message!("why-keys", stale = stale)
        }
        _ if is(CommandId::Unlink) && activity.deleted > 0 => message!("why-unlinked"),
        _ if is(CommandId::Hpersist) && activity.wrote.is_some() => message!("why-field-kept"),
        Outcome::Reply(Reply::Array(answers))
            if answers.contains(&Reply::Integer(FIELD_DELETED))
                && activity.command_id(server).is_some_and(sets_field_deadlines) =>
        {
            message!("why-field-due-at-once")
        }
        _ if let Some(why) = fields(activity, server) => why,
        _ if is(CommandId::Info)
            && let Some(holes) = server.holes().filter(|&holes| is_fragmented(holes, server.used_memory())) =>
        {
            message!("why-fragmented", holes = holes, used = server.used_memory())
        }
        Outcome::Reply(Reply::Nil) if activity.command_id(server).is_some_and(is_blocking) => message!("why-timed-out"),
        _ if let Some(why) = inspection(activity, outcome, server) => why,
        _ => change(activity, server),
    };
    if matches!(outcome, Outcome::Reply(reply) if is_long(reply)) {
        message!("reply-long", command = command, why = why)
    } else {
        message!("reply", command = command, reply = reply, why = why)
    }
}

/// Whether the server would be over its limit even with no keys.
fn is_filled_by_replies(server: &Server) -> bool {
    let memory = server.memory_breakdown();
    memory.buffers > Bytes(0) && memory.server + memory.buffers > server.config().maxmemory
}

/// The commands for fields answer with a list of numbers, which is most often of one.
fn is_long(reply: &Reply) -> bool {
    match reply {
        Reply::Array(items) => !matches!(items[..], [] | [Reply::Integer(_)]),
        other => matches!(other, Reply::Text(_)),
    }
}

fn sets_field_deadlines(command: CommandId) -> bool {
    use CommandId::{Hexpire, Hexpireat, Hpexpire, Hpexpireat};
    matches!(command, Hexpire | Hpexpire | Hexpireat | Hpexpireat)
}

fn is_blocking(command: CommandId) -> bool {
    use CommandId::{Blmove, Blpop, Brpop, Brpoplpush, Bzpopmax, Bzpopmin};
    matches!(command, Blpop | Brpop | Blmove | Brpoplpush | Bzpopmin | Bzpopmax)
}

/// What the deadlines of a hash's fields have to do with it.
fn fields(activity: &Activity, server: &Server) -> Option<Message> {
    if !activity.hashes.is_empty() {
        return Some(message!("why-field-expired", reclaimed = activity.has_reclaimed));
    }
    let subject = activity.named_key(server)?.find(server)?;
    let Value::Hash(hash) = &*server.dbs()[subject.db].value(subject.id) else { return None };
    let first = hash.first_deadline()?;
    match (activity.command_id(server)?, hash.stale(server.now().millis()).len()) {
        (CommandId::Hlen, stale @ 1..) => Some(message!("why-hlen", stale = stale)),
        (CommandId::Ttl | CommandId::Pttl, _) if server.deadline(subject).is_none() => {
            Some(message!("why-only-fields"))
        }
        (_, 0) if activity.wrote.is_some() && server.deadline(subject).is_none() => Some(message!(
            "why-field-deadline",
            key = name_of(server, subject.key),
            left = first - server.now().millis()
        )),
        _ => None,
    }
}

/// Why a command that only asks about keys got its answer.
fn inspection(activity: &Activity, outcome: &Outcome, server: &Server) -> Option<Message> {
    let (Event::Command(args), Outcome::Reply(Reply::Integer(number))) = (&activity.event, outcome) else {
        return None;
    };
    let lookup = activity.lookup.as_ref()?;
    let command = activity.command_id(server)?;
    if command == CommandId::Exists && args.len() > 2 {
        return Some(message!("why-several", found = *number as u64, asked = args.len() - 1));
    }
    let subject = Subject { db: lookup.db, key: lookup.key, id: server.dbs()[lookup.db].peek(lookup.key)? };
    let field = server.lru_field(subject);
    Some(match (command, server.deadline(subject)) {
        (CommandId::Ttl | CommandId::Pttl, None) => message!("why-no-deadline"),
        (CommandId::Ttl | CommandId::Pttl, Some(deadline)) => message!("why-ttl", deadline = time_of(server, deadline)),
        (CommandId::ObjectFreq, _) => message!(
            "why-freq",
            stored = lfu::counter(field),
            lost = lfu::counter(field) - server.frequency(subject),
            minutes = lfu::idle_minutes(field, lfu::minute(server.now()), server.version())
        ),
        (CommandId::ObjectIdletime, _) => message!("why-idle"),
        _ => return None,
    })
}

/// What a command that ran did to its key.
fn change(activity: &Activity, server: &Server) -> Message {
    match (activity.deadline_change, activity.wrote, &activity.lookup) {
        (Some((subject, Some(deadline))), ..) => {
            let key = name_of(server, subject.key);
            let left = deadline - server.now().millis();
            if left.0 < 0 {
                message!("why-born-stale", key = key)
            } else if activity.lookup.as_ref().is_some_and(|lookup| lookup.compared.is_some()) {
                message!("why-renewed", key = key, left = left)
            } else {
                let why = if server.layout().is_joined() { id!("why-deadline-joined") } else { id!("why-deadline") };
                message!(why, key = key, left = left)
            }
        }
        (Some((subject, None)), wrote, _) => {
            message!("why-permanent", key = name_of(server, subject.key), replaced = wrote.is_some())
        }
        _ if activity.deleted > 0 && activity.wrote.is_none() => message!("why-deleted", count = activity.deleted),
        (_, Some((subject, true)), _) if server.config().policy.is_lfu() => {
            message!("why-created-lfu", key = name_of(server, subject.key), counter = server.frequency(subject))
        }
        (_, Some((subject, true)), _) => {
            message!(
                "why-created",
                key = name_of(server, subject.key),
                bytes = server.dbs()[subject.db].memory_of(subject.id, server.names())
            )
        }
        (_, Some((subject, false)), _) => message!("why-changed", volatile = server.deadline(subject).is_some()),
        (_, _, Some(lookup)) if !lookup.found => message!("why-missing", key = name_of(server, lookup.key)),
        (_, _, Some(_)) if server.config().policy.is_lrm() => message!("why-found-lrm"),
        (_, _, Some(_)) if server.child().is_some() => message!("why-found-forked"),
        (_, _, Some(_)) => message!("why-found", touched = activity.touch.is_some()),
        _ => message!("why-nothing"),
    }
}

/// A reply on one line.
pub(super) fn brief(outcome: &Outcome) -> Option<String> {
    Some(match outcome {
        Outcome::Reply(reply @ Reply::Array(items)) if is_long(reply) => format!("1) … {})", items.len()),
        Outcome::Reply(Reply::Text(_)) => "…".to_owned(),
        Outcome::Reply(words @ (Reply::Error(_) | Reply::Status(_))) => {
            redis_cli::clip(redis_cli::format(words).trim_end(), 90)
        }
        Outcome::Reply(reply) => redis_cli::clip(redis_cli::abridge(reply).trim_end(), 20),
        Outcome::Hit => "\"xxx…\"".to_owned(),
        Outcome::Stored => "OK".to_owned(),
        Outcome::Nothing => return None,
    })
}
