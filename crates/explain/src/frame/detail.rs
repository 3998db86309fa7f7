//! The one idea that a frame is about, and the facts of it. A step's topic picks its own; after an event, this does.

use keyfall_core::Server;
use keyfall_core::lazyfree::Freeing;
use keyfall_core::notify::Feed;
use keyfall_sim::script::Directive;
use keyfall_sim::{External, Outcome};
use keyfall_words::MessageId;

use super::reply::brief;
use super::{Activity, Ledger, Outline, Path};
use crate::topics::eviction::{self, Choosing, Gate};
use crate::topics::expiry::Round;
use crate::topics::lookup::{self, Lookup};
use crate::topics::usage::Bits;
use crate::topics::{cluster, fork, lazyfree, notification, persistence, replication};

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Sweep(Round),
    Lookup { command: Option<String>, lookup: Option<Lookup>, reply: Option<String> },
    Choosing(Choosing),
    Bits(Bits),
    Gate(Gate),
    Feed(Feed),
    Threads(Freeing),
    Path(Path),
}

impl Detail {
    pub(super) fn outline(&self, activity: &Activity, current: Option<MessageId>, server: &Server) -> Outline {
        match self {
            Detail::Sweep(round) => round.outline(current, server),
            Detail::Lookup { lookup, reply, .. } => lookup::outline(lookup.as_ref(), reply.is_some(), current, server),
            Detail::Choosing(choosing) => choosing.outline(activity, current, server),
            Detail::Bits(bits) => bits.outline(current),
            Detail::Gate(gate) => gate.outline(current),
            Detail::Feed(_) => notification::LISTING.outline(current),
            Detail::Threads(_) => lazyfree::LISTING.outline(current),
            Detail::Path(path) => path.listing.outline(current),
        }
    }

    /// The weightiest thing that the event did, and failing that what the settings are about.
    pub(super) fn after(activity: &Activity, outcome: &Outcome, server: &Server, ledger: &Ledger) -> Detail {
        if let Some(detail) = beyond_the_keys(activity, server) {
            return detail;
        }
        let reply = brief(outcome);
        let is_ranked = server.config().policy.ranks_by_use();
        let bits = || featured_bits(activity, server, ledger).map(Detail::Bits);

        if activity.gated.is_some() {
            Detail::Gate(Gate::of(activity, reply, server))
        } else if activity.lazily_expired + activity.spared > 0 || server.is_replica() {
            lookup::detail(activity, reply, server)
        } else if activity.victims() > 0 || server.is_over_limit() {
            eviction::memory_detail(activity, reply, server)
        } else if is_ranked && (activity.touch.is_some() || !server.has_limit()) {
            bits().unwrap_or_else(|| lookup::detail(activity, reply, server))
        } else if server.has_limit() {
            eviction::memory_detail(activity, reply, server)
        } else if activity.lookup.is_some() || server.active_expiry().is_switched_off {
            lookup::detail(activity, reply, server)
        } else {
            Detail::Sweep(Round::waiting(server))
        }
    }
}

/// A big value's freeing, or else what threads, files and other servers show if nothing weightier happened.
fn beyond_the_keys(activity: &Activity, server: &Server) -> Option<Detail> {
    let since =
        if activity.event.is_done() { activity.line_start.time + activity.situation.skew } else { activity.started };
    if let Some(freeing) = server.lazyfree().latest.filter(|freeing| freeing.begins >= since) {
        return Some(Detail::Threads(freeing));
    }
    if activity.evicting.is_some() || activity.lazily_expired > 0 {
        return None;
    }
    let feed = || server.config().notify.is_on().then(|| Detail::Feed(server.feed().clone()));
    path(activity, server).map(Detail::Path).or_else(feed)
}

fn path(activity: &Activity, server: &Server) -> Option<Path> {
    if let Some(External::Replicate(record)) = activity.event.external() {
        Some(replication::write_path(record, activity, server))
    } else if let Some(key) = activity.routed {
        cluster::path(key, server)
    } else if activity.situation.ram.is_some() {
        Some(fork::path(server))
    } else if let Some(record) = &activity.written {
        Some(replication::write_path(record, activity, server))
    } else if activity.lookup.is_some() {
        None
    } else if server.is_replica() {
        Some(replication::role_path(server))
    } else {
        matches!(activity.directive, Some(Directive::Restart(_))).then(|| persistence::loaded_path(server))
    }
}

/// Those of the key that the caption is about. Only if it names none will another do.
fn featured_bits(activity: &Activity, server: &Server, ledger: &Ledger) -> Option<Bits> {
    if let Some((subject, touch)) = activity.touch {
        return Some(Bits::of(subject, Some(touch), server));
    }
    let subject = match (activity.wrote, activity.named_key(server)) {
        (Some((subject, _)), _) => Some(subject),
        (None, Some(key)) => key.find(server),
        (None, None) => ledger.most_recent(server),
    };
    Some(Bits::of(subject?, None, server))
}
