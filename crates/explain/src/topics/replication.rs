//! A write's way to the AOF and the replica, and what a replica does and leaves undone.

use keyfall_core::replication::Record;
use keyfall_core::step::ReplicationStep;
use keyfall_core::{Cause, Millis, Server};
use keyfall_words::{Message, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Listing, LoggedWrite};
use crate::history::{Counts, Pause, ROUND};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ReplicationCue {
    Propagated,
    Promoted,
}

pub(crate) const PROPAGATION: Listing = Listing {
    function: "propagateNow",
    lines: &[
        (0, id!("outline-on-change")),
        (1, id!("outline-absolute")),
        (1, id!("outline-as-del")),
        (1, id!("outline-append")),
        (0, id!("outline-on-replica")),
        (1, id!("outline-apply")),
    ],
};

pub(crate) const ROLE: Listing = Listing {
    function: "serverCron",
    lines: &[
        (0, id!("outline-if-primary")),
        (1, id!("outline-run-cycle")),
        (1, id!("outline-mind-limit")),
        (0, id!("outline-otherwise")),
        (1, id!("outline-await-del")),
    ],
};

impl Topic for ReplicationStep {
    fn stop(&self, counts: &mut Counts, _: &Server) -> Option<Pause> {
        match self {
            ReplicationStep::Propagated => counts.consequence(ReplicationCue::Propagated, counts.interest()),
            ReplicationStep::Promoted => counts.notable(ReplicationCue::Promoted, ROUND),
        }
    }

    fn record(&self, activity: &mut Activity, server: &Server) {
        match self {
            ReplicationStep::Propagated => activity.written = latest(server).cloned(),
            ReplicationStep::Promoted => {}
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        Some(match self {
            ReplicationStep::Propagated => {
                Explanation::at(id!("outline-append"), propagated(activity.written.as_ref()?, activity, server))
            }
            ReplicationStep::Promoted => {
                Explanation::at(id!("outline-if-primary"), message!("promoted", stale = server.count_stale()))
            }
        })
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Elsewhere(match self {
            ReplicationStep::Propagated => PROPAGATION,
            ReplicationStep::Promoted => ROLE,
        }))
    }
}

/// What a server has just propagated.
fn latest(server: &Server) -> Option<&Record> {
    server.stream().map_or_else(|| server.aof()?.records().next_back(), <[Record]>::last)
}

fn propagated(record: &Record, activity: &Activity, server: &Server) -> Message {
    let write = LoggedWrite::of(&record.write, server.names());
    let target = message!("target", replica = server.stream().is_some(), aof = server.config().append_only);
    let why = match record.write.cause() {
        Cause::LazyExpiry | Cause::ActiveExpiry => "expiry",
        Cause::Eviction => "eviction",
        Cause::Command | Cause::Migration if write.deadline.is_some() => "deadline",
        Cause::Command | Cause::Migration if activity.new_deadline().is_some() => "ttl",
        Cause::Command | Cause::Migration => "plain",
    };
    message!("propagated", write = write.quoted(), target = target, why = why)
}

/// The caption once a replica has carried out a write.
pub(crate) fn applied(record: &Record, activity: &Activity, server: &Server) -> Message {
    let write = LoggedWrite::of(&record.write, server.names());
    let why = match activity.new_deadline().map(|deadline| deadline - server.now().millis()) {
        _ if write.is_removal => message!("applied-removal"),
        Some(left) => message!("applied-deadline", left = left, past = left < Millis(0)),
        None => message!("why-nothing"),
    };
    message!("applied", write = write.quoted(), lag = activity.situation.lag.unwrap_or_default(), why = why)
}
