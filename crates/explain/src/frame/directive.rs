//! The caption at the end of a directive.

use keyfall_core::cluster::NODES;
use keyfall_core::replication::Role;
use keyfall_core::{Nanos, Server, Which};
use keyfall_sim::fleet::NodeName;
use keyfall_sim::load::{Load, Operation, Requests};
use keyfall_sim::redis_cli;
use keyfall_sim::script::Directive;
use keyfall_words::{Arg, Message, message};

use super::{Activity, name_of};
use crate::topics::{app, buffers};

pub(super) fn caption(directive: &Directive, activity: &Activity, server: &Server) -> Message {
    let keys = server.count(Which::Main);
    let shards = activity.situation.shards.map(|[a, b, c]| message!("shards", a = a, b = b, c = c));
    match *directive {
        Directive::Begin(_) if let Some(shards) = shards => shards,
        Directive::Begin(_) | Directive::Reset if keys == 0 => message!("begin-empty", used = server.used_memory()),
        Directive::Begin(_) | Directive::Reset => {
            message!("begin", keys = keys, volatile = server.count(Which::Expires), state = state(activity, server))
        }
        Directive::Version(version) => message!("version", version = version.title()),
        Directive::Stall(..) => buffers::stalled(activity, server),
        Directive::Resume => {
            message!("resumed", used = server.used_memory(), keys = keys, evicted = server.stats().evicted_keys > 0)
        }
        Directive::Seed(seed) => message!("seed", seed = seed.to_string()),
        Directive::Clock(start) => message!("clock", seconds = start.secs() as u64),
        Directive::Clients(count) => message!("clients", count = count),
        Directive::Databases(count) => message!("databases", count = count),
        Directive::Wait(span) => waited(span, activity, server),
        Directive::Load(_) if let Some([line, _]) = activity.tallies.filter(|[line, _]| line.reads > 0) => {
            app::summary(&line)
        }
        Directive::Load(ref load) => loaded(load, activity, server),
        Directive::Database(specification) => app::connected(specification),
        Directive::Cure(cures) => app::cured(cures),
        Directive::Report => message!("app-report", summary = app::summary(&activity.tallies.unwrap_or_default()[1])),
        Directive::Replica { lag, skew, role } => {
            let rest = match (role, skew.0) {
                (Role::OldReplica, _) => message!("replica-old"),
                (_, 0) => message!("why-nothing"),
                _ => message!("replica-skew", skew = skew, ahead = skew.0 > 0),
            };
            message!("replica", lag = lag, rest = rest)
        }
        Directive::On(node) if shards.is_some() => message!("on-node", node = node.name().to_ascii_uppercase()),
        Directive::On(node) => message!("on", replica = node == NodeName::Replica),
        Directive::Restart(down) => message!("restarted", down = down, keys = keys),
        Directive::Host(ram) => message!("host", ram = ram),
        Directive::Cluster => message!("cluster"),
        Directive::Move { ref slots, to } => {
            let shards = shards.expect("slots move only in a cluster");
            message!("moved", slots = slots.len(), node = NODES[to].to_ascii_uppercase(), shards = shards)
        }
    }
}

/// The most telling thing about a server at rest.
fn state(activity: &Activity, server: &Server) -> Message {
    let limit = server.config().maxmemory;
    let used = server.used_memory();
    match server.count_stale() {
        _ if let Some([a, b, c]) = activity.situation.shards => message!("shards", a = a, b = b, c = c),
        _ if let Some(child) = server.child().filter(|_| activity.situation.ram.is_some()) => {
            let percent = (child.progress(server.now()) * 100.0).round() as u64;
            message!("state-child", percent = percent, copied = server.copied_memory())
        }
        _ if let Some(ram) = activity.situation.ram => message!("state-host", used = used, ram = ram),
        _ if !server.readers().is_empty() => message!("state-buffers", buffers = server.readers().memory()),
        stale @ 1.. if server.is_replica() => message!("state-replica-stale", stale = stale),
        _ if server.is_over_limit() && !server.minds_limit() => message!("state-replica-over", excess = used - limit),
        _ if server.is_over_limit() => message!("state-over", excess = used - limit),
        stale @ 1.. => message!("state-stale", stale = stale),
        _ if limit.0 > 0 => message!("state-room", room = limit - used),
        _ => message!("state-calm"),
    }
}

fn waited(span: Nanos, activity: &Activity, server: &Server) -> Message {
    let start = &activity.line_start;
    let stats = &activity.so_far.stats;
    let expired = stats.expired_keys.saturating_sub(start.stats.expired_keys);
    let evicted = stats.evicted_keys.saturating_sub(start.stats.evicted_keys);
    let fields = stats.expired_fields.saturating_sub(start.stats.expired_fields);
    let what = match activity.so_far.ticks.saturating_sub(start.ticks) {
        _ if server.is_replica() => message!("why-nothing"),
        _ if evicted > 0 => message!("wait-evicted", evicted = evicted),
        _ if fields > 0 && expired == 0 => message!("wait-fields", fields = fields),
        _ if server.count(Which::Expires) == 0 && expired == 0 => message!("why-nothing"),
        _ if server.active_expiry().is_switched_off => message!("wait-off"),
        0 => message!("wait-no-tick"),
        ticks => message!("wait-swept", ticks = ticks, expired = expired),
    };
    message!("waited", span = span, what = what, state = state(activity, server))
}

fn loaded(load: &Load, activity: &Activity, server: &Server) -> Message {
    let since = |count: fn(&keyfall_core::Stats) -> u64| {
        count(&activity.so_far.stats).saturating_sub(count(&activity.line_start.stats))
    };
    let hits = since(|stats| stats.hits);
    let reads = since(|stats| stats.hits + stats.misses);
    let cost = match (since(|stats| stats.refused_commands), since(|stats| stats.evicted_keys)) {
        (refused @ 1.., _) => message!("load-refused", refused = refused),
        (_, evicted @ 1..) => message!("load-evicted", evicted = evicted),
        _ if server.is_read_only() && load.may_write() => message!("load-read-only"),
        _ => state(activity, server),
    };
    let span = activity.so_far.time - activity.line_start.time;
    match &load.requests {
        Requests::Repeat(args) => {
            let command = Arg::Code(redis_cli::clip(&redis_cli::join(args), 36));
            let counted =
                activity.named_key(server).and_then(|key| key.find(server)).filter(|_| server.config().policy.is_lfu());
            let cost = counted.map_or(cost, |subject| {
                message!("load-counter", key = name_of(server, subject.key), counter = server.frequency(subject))
            });
            message!("repeated", command = command, count = load.count, cost = cost)
        }
        Requests::Traffic(_) if reads > 0 => {
            message!("traffic", count = load.count, span = span, percent = hits * 100 / reads, cost = cost)
        }
        Requests::Traffic(_)
            if load.generators().iter().all(|generator| matches!(generator.operation, Operation::Del)) =>
        {
            message!("deleted", count = load.count, keys = server.count(Which::Main))
        }
        Requests::Fill(_) | Requests::Traffic(_) => message!("filled", count = load.count, span = span, cost = cost),
    }
}
