//! The caption after a command's reply or a directive's end.

use keyfall_core::dict::Which;
use keyfall_core::replica::Role;
use keyfall_core::{Nanos, Reply, Server, Subject, lfu};

use super::caption::command;
use super::detail::brief;
use super::{Scene, around, name_of, time_of};
use crate::load::{Kind, Load};
use crate::message::Arg;
use crate::script::Directive;
use crate::{Event, Incident, Message, Outcome, message};

pub fn after(scene: &Scene, outcome: &Outcome, server: &Server) -> Message {
    match (&scene.event, &scene.directive) {
        _ if server.is_down => message!("down", killed = scene.setting.was_killed),
        (Event::Done, Some(directive)) => {
            around::directive(directive, scene, server).unwrap_or_else(|| self::directive(directive, scene, server))
        }
        (Event::Around(Incident::Replicate(record)), _) => around::applied(record, scene, server),
        _ => reply(scene, outcome, server),
    }
}

fn reply(scene: &Scene, outcome: &Outcome, server: &Server) -> Message {
    let (command, reply) = (command(scene, server), Arg::Code(brief(outcome).unwrap_or_default()));
    let victims = scene.evicting.as_ref().map_or(0, |evicting| evicting.victims);
    let is = |name: &[u8]| matches!(&scene.event, Event::Command(args) if args[0].eq_ignore_ascii_case(name));
    let freed = server.reclaimer.latest.filter(|freeing| freeing.begins >= scene.started);
    let why = match outcome {
        _ if scene.gated == Some(true) && scene.setting.shards.is_some() => {
            return message!("reply-refused-node", command = command, node = scene.setting.name.to_uppercase());
        }
        _ if scene.gated == Some(true) => return message!("reply-refused", command = command),
        Outcome::Reply(error) if *error == Reply::read_only() => return message!("reply-read-only", command = command),
        Outcome::Reply(Reply::Error(error)) if error.ends_with("cluster support disabled") => {
            return message!("reply-no-cluster", command = command);
        }
        Outcome::Reply(Reply::Error(_)) => return message!("reply-error", command = command, reply = reply),
        _ if scene.gated.is_some() && server.is_over_limit() && server.has_victims() => message!("why-evictable"),
        _ if scene.gated.is_some() => message!("why-allowed", over = server.is_over_limit()),
        _ if scene.spared > 0 => message!("why-spared", hidden = server.role == Role::Replica),
        _ if let Some(freeing) = freed => message!("why-freed", lazily = freeing.lazily, takes = freeing.takes),
        _ if scene.wrote.is_some() && server.is_over_limit() => {
            message!("why-overshoot", excess = server.used_memory() - server.config.maxmemory)
        }
        _ if scene.lazily_expired > 0 => message!("why-expired", count = scene.lazily_expired),
        _ if victims > 0 && (scene.wrote.is_some() || scene.lookup.as_ref().is_none_or(|lookup| lookup.found)) => {
            message!("why-waited", victims = victims)
        }
        _ if is(b"dbsize")
            && let stale @ 1.. = server.count_stale() =>
        {
            message!("why-dbsize", stale = stale)
        }
        _ if is(b"keys")
            && let stale @ 1.. = server.count_stale() =>
        {
            message!("why-keys", stale = stale)
        }
        _ if is(b"unlink") && scene.deleted > 0 => message!("why-unlinked"),
        _ if let Some(why) = inspection(scene, outcome, server) => why,
        _ => change(scene, server),
    };
    let is_long =
        |reply: &Reply| matches!(reply, Reply::Text(_)) || matches!(reply, Reply::Array(items) if !items.is_empty());
    if matches!(outcome, Outcome::Reply(reply) if is_long(reply)) {
        message!("reply-long", command = command, why = why)
    } else {
        message!("reply", command = command, reply = reply, why = why)
    }
}

/// Why a command that only asks about keys got its answer.
fn inspection(scene: &Scene, outcome: &Outcome, server: &Server) -> Option<Message> {
    let (Event::Command(args), Outcome::Reply(Reply::Integer(number))) = (&scene.event, outcome) else { return None };
    let (lookup, name) = (scene.lookup.as_ref()?, Server::check(args, server.version).ok()?.name);
    if name == "exists" && args.len() > 2 {
        return Some(message!("why-several", found = *number as u64, asked = args.len() - 1));
    }
    let subject = Subject { db: lookup.db, key: lookup.key, id: server.dbs()[lookup.db].peek(lookup.key)? };
    let field = server.lru_field(subject);
    Some(match (name, server.deadline(subject)) {
        ("ttl" | "pttl", None) => message!("why-no-deadline"),
        ("ttl" | "pttl", Some(deadline)) => message!("why-ttl", deadline = time_of(server, deadline)),
        ("object|freq", _) => message!(
            "why-freq",
            stored = lfu::counter(field),
            lost = lfu::counter(field) - server.frequency(subject),
            minutes = lfu::idle_minutes(field, lfu::minute(server.now()))
        ),
        ("object|idletime", _) => message!("why-idle"),
        _ => return None,
    })
}

/// What a command that ran did to its key.
fn change(scene: &Scene, server: &Server) -> Message {
    match (scene.deadline_change, scene.wrote, &scene.lookup) {
        (Some((subject, Some(deadline))), ..) => {
            let (key, left) = (name_of(server, subject.key), deadline - server.now().millis());
            if left.0 < 0 {
                message!("why-born-stale", key = key)
            } else if scene.lookup.as_ref().is_some_and(|lookup| lookup.compared.is_some()) {
                message!("why-renewed", key = key, left = left)
            } else {
                message!("why-deadline", key = key, left = left)
            }
        }
        (Some((subject, None)), wrote, _) => {
            message!("why-permanent", key = name_of(server, subject.key), replaced = wrote.is_some())
        }
        _ if scene.deleted > 0 && scene.wrote.is_none() => message!("why-deleted", count = scene.deleted),
        (_, Some((subject, true)), _) if server.config.policy.is_lfu() => {
            message!("why-created-lfu", key = name_of(server, subject.key), counter = server.frequency(subject))
        }
        (_, Some((subject, true)), _) => {
            message!(
                "why-created",
                key = name_of(server, subject.key),
                bytes = server.dbs()[subject.db].memory_of(subject.id, &server.names)
            )
        }
        (_, Some((subject, false)), _) => message!("why-changed", volatile = server.deadline(subject).is_some()),
        (_, _, Some(lookup)) if !lookup.found => message!("why-missing", key = name_of(server, lookup.key)),
        (_, _, Some(_)) if server.child.is_some() => message!("why-found-forked"),
        (_, _, Some(_)) => message!("why-found", touched = scene.touch.is_some()),
        _ => message!("why-nothing"),
    }
}

fn directive(directive: &Directive, scene: &Scene, server: &Server) -> Message {
    match directive {
        Directive::Begin(_) | Directive::Reset if server.count(Which::Main) == 0 => {
            message!("begin-empty", used = server.used_memory())
        }
        Directive::Begin(_) | Directive::Reset => message!(
            "begin",
            keys = server.count(Which::Main),
            volatile = server.count(Which::Expires),
            state = state(scene, server)
        ),
        Directive::Version(version) => message!("version", version = version.to_string()),
        Directive::Seed(seed) => message!("seed", seed = seed.to_string()),
        Directive::Clock(start) => message!("clock", seconds = start.secs() as u64),
        Directive::Clients(count) => message!("clients", count = *count),
        Directive::Databases(count) => message!("databases", count = *count),
        Directive::Wait(span) => waited(*span, scene, server),
        Directive::Load(load) => loaded(load, scene, server),
        _ => unreachable!("this directive is about the surroundings"),
    }
}

/// The most telling thing about a server at rest.
fn state(scene: &Scene, server: &Server) -> Message {
    let (limit, used) = (server.config.maxmemory, server.used_memory());
    match server.count_stale() {
        _ if let Some([a, b, c]) = scene.setting.shards => message!("shards", a = a, b = b, c = c),
        _ if let Some(child) = server.child.as_ref().filter(|_| scene.setting.ram.is_some()) => {
            let percent = (child.progress(server.now()) * 100.0).round() as u64;
            message!("state-child", percent = percent, copied = server.copied_memory())
        }
        _ if let Some(ram) = scene.setting.ram => message!("state-host", used = used, ram = ram),
        stale @ 1.. if server.is_replica() => message!("state-replica-stale", stale = stale),
        _ if server.is_over_limit() && !server.minds_limit() => message!("state-replica-over", excess = used - limit),
        _ if server.is_over_limit() => message!("state-over", excess = used - limit),
        stale @ 1.. => message!("state-stale", stale = stale),
        _ if limit.0 > 0 => message!("state-room", room = limit - used),
        _ => message!("state-calm"),
    }
}

fn waited(span: Nanos, scene: &Scene, server: &Server) -> Message {
    let (start, stats) = (&scene.line_start, &scene.so_far.stats);
    let (expired, evicted) = (
        stats.expired_keys.saturating_sub(start.stats.expired_keys),
        stats.evicted_keys.saturating_sub(start.stats.evicted_keys),
    );
    let what = match scene.so_far.ticks.saturating_sub(start.ticks) {
        _ if server.is_replica() => message!("why-nothing"),
        _ if evicted > 0 => message!("wait-evicted", evicted = evicted),
        _ if server.count(Which::Expires) == 0 && expired == 0 => message!("why-nothing"),
        _ if server.sweeper.switched_off => message!("wait-off"),
        0 => message!("wait-no-tick"),
        ticks => message!("wait-swept", ticks = ticks, expired = expired),
    };
    message!("waited", span = span, what = what, state = state(scene, server))
}

fn loaded(load: &Load, scene: &Scene, server: &Server) -> Message {
    let since = |count: fn(&keyfall_core::Stats) -> u64| {
        count(&scene.so_far.stats).saturating_sub(count(&scene.line_start.stats))
    };
    let (hits, reads) = (since(|stats| stats.hits), since(|stats| stats.hits + stats.misses));
    let cost = match (since(|stats| stats.refused_commands), since(|stats| stats.evicted_keys)) {
        (refused @ 1.., _) => message!("load-refused", refused = refused),
        (_, evicted @ 1..) => message!("load-evicted", evicted = evicted),
        _ if server.is_read_only() && load.may_write() => message!("load-read-only"),
        _ => state(scene, server),
    };
    let span = scene.so_far.time - scene.line_start.time;
    match &load.kind {
        Kind::Repeat(args) => {
            let command = Arg::Code(crate::redis_cli::clip(&crate::redis_cli::join(args), 36));
            let counted =
                scene.named_key(server).and_then(|key| key.find(server)).filter(|_| server.config.policy.is_lfu());
            let cost = counted.map_or(cost, |subject| {
                message!("load-counter", key = name_of(server, subject.key), counter = server.frequency(subject))
            });
            message!("repeated", command = command, count = load.count, cost = cost)
        }
        Kind::Traffic(_) if reads > 0 => {
            message!("traffic", count = load.count, span = span, percent = hits * 100 / reads, cost = cost)
        }
        Kind::Fill(_) | Kind::Traffic(_) => message!("filled", count = load.count, span = span, cost = cost),
    }
}
