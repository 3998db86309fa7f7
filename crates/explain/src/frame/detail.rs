//! The one idea that a frame is about, and the facts of it. A step's topic picks its own; after an event, this does.

use keyfall_core::cluster::slot;
use keyfall_core::lazyfree::Freeing;
use keyfall_core::{Server, Subject, Which};
use keyfall_sim::script::Directive;
use keyfall_sim::{External, Outcome};
use keyfall_words::MessageId;

use super::{Activity, Ledger, MOST_KEYS_DRAWN, Outline};
use crate::frame::Listing;
use crate::topics::eviction::{self, Choosing, Gate};
use crate::topics::expiry::Round;
use crate::topics::lookup::{self, Lookup};
use crate::topics::usage::Bits;
use crate::topics::{buffers, cluster, fields, fork, lazyfree, notification, persistence, replication};

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Sweep(Round),
    Lookup {
        lookup: Option<Lookup>,
        has_replied: bool,
    },
    Choosing(Choosing),
    Bits(Bits),
    Gate(Gate),
    Fields,
    Buffers,
    Feed,
    Threads(Freeing),
    /// To the node that owns this slot.
    Route(u16),
    /// A file, a child or another server, whose facts are in the frame's picture.
    Elsewhere(Listing),
}

impl Detail {
    pub(super) fn outline(&self, activity: &Activity, current: Option<MessageId>, server: &Server) -> Outline {
        match self {
            Detail::Sweep(round) => round.outline(current, server),
            Detail::Lookup { lookup, has_replied } => lookup::outline(lookup.as_ref(), *has_replied, current, server),
            Detail::Choosing(choosing) => choosing.outline(activity, current, server),
            Detail::Bits(bits) => bits.outline(current),
            Detail::Gate(gate) => gate.outline(current),
            Detail::Fields => fields::listing(server).outline(current),
            Detail::Buffers => buffers::LISTING.outline(current),
            Detail::Feed => notification::LISTING.outline(current),
            Detail::Threads(_) => lazyfree::LISTING.outline(current),
            Detail::Route(_) => cluster::LISTING.outline(current),
            Detail::Elsewhere(listing) => listing.outline(current),
        }
    }

    pub(super) fn choosing(&self, activity: &Activity, server: &Server) -> Option<Choosing> {
        match self {
            Detail::Choosing(choosing) => Some(choosing.clone()),
            _ => Choosing::of(activity, None, server).filter(|_| server.has_limit()),
        }
    }

    /// Among very many keys, finding the one used last would take too long for a picture that may not be wanted.
    pub(super) fn bits(&self, activity: &Activity, server: &Server, ledger: &Ledger) -> Option<Bits> {
        match self {
            Detail::Bits(bits) => Some(*bits),
            _ if server.count(Which::Main) > MOST_KEYS_DRAWN.into() => None,
            _ => featured_bits(activity, server, ledger),
        }
    }

    /// The weightiest thing that the event did, and failing that what the settings are about.
    pub(super) fn after(activity: &Activity, outcome: &Outcome, server: &Server, ledger: &Ledger) -> Detail {
        if let Some(detail) = beyond_the_keys(activity, server) {
            return detail;
        }
        let has_replied = !matches!(outcome, Outcome::Nothing);
        let is_ranked = server.config().policy.ranks_by_use();
        let bits = || featured_bits(activity, server, ledger).map(Detail::Bits);

        let named = || activity.named_key(server).and_then(|key| key.find(server));
        let has_timed_fields = |key: Subject| server.dbs()[key.db].value(key.id).first_field_deadline().is_some();
        let is_about_clients = matches!(activity.directive, Some(Directive::Stall(..) | Directive::Resume));

        if is_about_clients || !server.readers().is_empty() {
            Detail::Buffers
        } else if activity.gated.is_some() {
            Detail::Gate(Gate::of(activity, server))
        } else if !activity.hashes.is_empty()
            || (server.has_timed_fields() && activity.victims() == 0 && named().is_none_or(has_timed_fields))
        {
            Detail::Fields
        } else if activity.lazily_expired + activity.spared > 0 || server.is_replica() {
            lookup::detail(activity, has_replied)
        } else if activity.victims() > 0 || server.is_over_limit() {
            eviction::memory_detail(activity, server)
        } else if is_ranked && (activity.touch.is_some() || !server.has_limit()) {
            bits().unwrap_or_else(|| lookup::detail(activity, has_replied))
        } else if server.has_limit() {
            eviction::memory_detail(activity, server)
        } else if activity.lookup.is_some() || server.active_expiry().is_switched_off {
            lookup::detail(activity, has_replied)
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
    let feed = || server.config().notify.is_on().then_some(Detail::Feed);
    let route = activity.routed.map(|key| Detail::Route(slot(&server.names().spell(key))));
    route.or_else(|| listing(activity, server).map(Detail::Elsewhere)).or_else(feed)
}

fn listing(activity: &Activity, server: &Server) -> Option<Listing> {
    if let Some(External::Replicate(_)) = activity.event.external() {
        Some(replication::PROPAGATION)
    } else if activity.situation.ram.is_some() {
        Some(fork::LISTING)
    } else if activity.written.is_some() {
        Some(replication::PROPAGATION)
    } else if activity.lookup.is_some() {
        None
    } else if server.is_replica() {
        Some(replication::ROLE)
    } else {
        matches!(activity.directive, Some(Directive::Restart(_))).then_some(persistence::LOAD)
    }
}

/// Those of the key that the caption is about. Only if it names none will another do.
fn featured_bits(activity: &Activity, server: &Server, ledger: &Ledger) -> Option<Bits> {
    // A replica that loads a file has lost the keys that the event met before.
    let is_there = |subject: &Subject| server.dbs()[subject.db].peek(subject.key) == Some(subject.id);
    if let Some((subject, touch)) = activity.touch.filter(|(subject, _)| is_there(subject)) {
        return Some(Bits::of(subject, Some(touch), server));
    }
    let subject = match (activity.wrote, activity.named_key(server)) {
        (Some((subject, _)), _) => Some(subject).filter(is_there),
        (None, Some(key)) => key.find(server),
        (None, None) => ledger.most_recent(server),
    };
    Some(Bits::of(subject?, None, server))
}
