//! Changes to the dicts. None is a stop: a frame shows them, and the step that caused them tells why.

use keyfall_core::step::KeyspaceStep;
use keyfall_core::{Cause, Millis, Server, Subject};
use keyfall_words::{Message, message};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Followed, time_of};
use crate::history::{Counts, Pause};

impl Topic for KeyspaceStep {
    fn stop(&self, _: &mut Counts, _: &Server) -> Option<Pause> {
        None
    }

    fn record(&self, activity: &mut Activity, server: &Server) {
        match *self {
            KeyspaceStep::Wrote { subject, created } => activity.wrote = Some((subject, created)),
            KeyspaceStep::DeadlineChanged { subject, deadline } => activity.deadline_change = Some((subject, deadline)),
            KeyspaceStep::Removing { subject, cause } => activity.record_removal(server, subject, cause),
            KeyspaceStep::Visited { db, which, place } => activity.visited.push((db, which, place)),
            KeyspaceStep::Flushing { .. } => {}
        }
    }

    fn explain(&self, _: &Activity, _: &Server) -> Option<Explanation> {
        None
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        None
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        match *self {
            KeyspaceStep::Wrote { subject, created } => {
                followed.is(subject, server).then(|| message!("story-written", created = created))
            }
            KeyspaceStep::DeadlineChanged { subject, deadline } => {
                followed.is(subject, server).then(|| match deadline {
                    Some(deadline) => message!("story-deadline", deadline = time_of(server, deadline)),
                    None => message!("story-persisted"),
                })
            }
            KeyspaceStep::Removing { subject, .. } if server.is_replica() => {
                followed.is_named(subject.db, subject.key, server).then(|| message!("story-replica-deleted"))
            }
            KeyspaceStep::Removing { subject, cause } => {
                followed.is(subject, server).then(|| end(subject, cause, server))
            }
            KeyspaceStep::Flushing { db } => {
                followed.find(server).filter(|subject| subject.db == db).map(|_| message!("story-flushed"))
            }
            KeyspaceStep::Visited { .. } => None,
        }
    }
}

fn end(subject: Subject, cause: Cause, server: &Server) -> Message {
    let late = server.deadline(subject).map_or(Millis(0), |deadline| server.now().millis() - deadline);
    match cause {
        Cause::Command => message!("story-deleted"),
        Cause::LazyExpiry => message!("story-expired-lazily", late = late),
        Cause::ActiveExpiry => message!("story-swept", late = late),
        Cause::Migration => message!("story-migrated"),
        Cause::Eviction => message!("story-evicted", policy = server.config().policy.name()),
    }
}
