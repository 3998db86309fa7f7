//! The caption after a command's reply or a directive's end.

use keyfall_core::dict::Which;
use keyfall_core::{Nanos, Reply, Server};

use super::caption::command;
use super::detail::brief;
use super::{Scene, name_of};
use crate::load::{Kind, Load};
use crate::message::Arg;
use crate::script::Directive;
use crate::{Event, Message, Outcome, message};

/// Keys past their deadline but still in memory, which Redis itself has no count of.
pub fn after(scene: &Scene, outcome: &Outcome, server: &Server) -> Message {
    match (&scene.event, &scene.directive) {
        (Event::Done, Some(directive)) => self::directive(directive, scene, server),
        _ => reply(scene, outcome, server),
    }
}

fn reply(scene: &Scene, outcome: &Outcome, server: &Server) -> Message {
    let (command, reply) = (command(scene, server), Arg::Code(brief(outcome).unwrap_or_default()));
    let victims = scene.evicting.as_ref().map_or(0, |evicting| evicting.victims);
    let is_dbsize = matches!(&scene.event, Event::Command(args) if args[0].eq_ignore_ascii_case(b"dbsize"));
    let why = match outcome {
        _ if scene.gated == Some(true) => return message!("reply-refused", command = command),
        Outcome::Reply(Reply::Error(_)) => return message!("reply-error", command = command, reply = reply),
        _ if scene.gated.is_some() => message!("why-allowed", over = server.is_over_limit()),
        _ if scene.wrote.is_some() && server.is_over_limit() => {
            message!("why-overshoot", excess = server.used_memory() - server.config.maxmemory)
        }
        _ if scene.lazily_expired > 0 => message!("why-expired", count = scene.lazily_expired),
        _ if victims > 0 => message!("why-waited", victims = victims),
        _ if is_dbsize && let stale @ 1.. = server.count_stale() => message!("why-dbsize", stale = stale),
        _ => change(scene, server),
    };
    if matches!(outcome, Outcome::Reply(Reply::Text(_) | Reply::Array(_))) {
        message!("reply-long", command = command, why = why)
    } else {
        message!("reply", command = command, reply = reply, why = why)
    }
}

/// What a command that ran did to its key.
fn change(scene: &Scene, server: &Server) -> Message {
    match (scene.deadline_change, scene.wrote, &scene.lookup) {
        (Some((subject, Some(deadline))), ..) => {
            let (key, left) = (name_of(server, subject.key), deadline - server.now().millis());
            if left.0 < 0 {
                message!("why-born-stale", key = key)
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
            state = state(server)
        ),
        Directive::Version(version) => message!("version", version = version.to_string()),
        Directive::Seed(seed) => message!("seed", seed = seed.to_string()),
        Directive::Clock(start) => message!("clock", seconds = start.secs() as u64),
        Directive::Clients(count) => message!("clients", count = *count),
        Directive::Databases(count) => message!("databases", count = *count),
        Directive::Wait(span) => waited(*span, scene, server),
        Directive::Load(load) => loaded(load, scene, server),
    }
}

/// The most telling thing about a server at rest.
fn state(server: &Server) -> Message {
    let (limit, used) = (server.config.maxmemory, server.used_memory());
    match server.count_stale() {
        _ if server.is_over_limit() => message!("state-over", excess = used - limit),
        stale @ 1.. => message!("state-stale", stale = stale),
        _ if limit.0 > 0 => message!("state-room", room = limit - used),
        _ => message!("state-calm"),
    }
}

fn waited(span: Nanos, scene: &Scene, server: &Server) -> Message {
    let (start, stats) = (&scene.line_start, &server.stats);
    let (expired, evicted) =
        (stats.expired_keys - start.stats.expired_keys, stats.evicted_keys - start.stats.evicted_keys);
    let what = match server.cron.ticks - start.ticks {
        _ if evicted > 0 => message!("wait-evicted", evicted = evicted),
        _ if server.count(Which::Expires) == 0 && expired == 0 => message!("why-nothing"),
        _ if server.sweeper.switched_off => message!("wait-off"),
        0 => message!("wait-no-tick"),
        ticks => message!("wait-swept", ticks = ticks, expired = expired),
    };
    message!("waited", span = span, what = what, state = state(server))
}

fn loaded(load: &Load, scene: &Scene, server: &Server) -> Message {
    let since =
        |count: fn(&keyfall_core::Stats) -> u64| count(&server.stats).saturating_sub(count(&scene.line_start.stats));
    let (hits, reads) = (since(|stats| stats.hits), since(|stats| stats.hits + stats.misses));
    let cost = match (since(|stats| stats.refused_commands), since(|stats| stats.evicted_keys)) {
        (refused @ 1.., _) => message!("load-refused", refused = refused),
        (_, evicted @ 1..) => message!("load-evicted", evicted = evicted),
        _ => state(server),
    };
    let span = server.now() - scene.line_start.time;
    match &load.kind {
        Kind::Repeat(args) => {
            let command = Arg::Code(crate::redis_cli::clip(&crate::redis_cli::join(args), 36));
            let key = crate::history::KeyName {
                db: server.selected(),
                name: args.get(1).map_or(&[][..], Vec::as_slice).into(),
            };
            let counted = key.find(server).filter(|_| server.config.policy.is_lfu());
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
