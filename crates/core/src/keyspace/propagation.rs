//! Telling others of a change: subscribers, the AOF and the replica.
//!
//! The last two never have to decide anything. A TTL reaches them as a deadline, and an expiry or an eviction as a DEL.

use std::slice;

use super::{Keys, Keyspace};
use crate::notify::{KeyEvent, Notification};
use crate::replication::{Record, ReplicationStep, Write};
use crate::store::{Cause, Key, Subject};
use crate::units::Millis;

impl Keyspace {
    #[inline]
    pub(crate) fn is_propagating(&self) -> bool {
        (self.config.append_only || self.replication.stream.is_some()) && !self.is_loading()
    }

    pub(crate) fn extend_backlog(&mut self, write: &Write) {
        let layout = self.layout();
        if let Some(backlog) = &mut self.replication.backlog {
            backlog.extend(write.size(&self.names, layout), &self.config);
        }
    }
}

/// `notifyKeyspaceEvent`.
#[inline]
pub(crate) fn notify(server: &mut impl Keys, event: KeyEvent, db: usize, key: Key) {
    notify_removal(server, event, db, key, None);
}

/// The same for a key that is gone, with the deadline that it had.
#[inline]
pub(crate) fn notify_removal(server: &mut impl Keys, event: KeyEvent, db: usize, key: Key, deadline: Option<Millis>) {
    let classes = server.config.notify;
    if classes.is_on() && classes.has(event.class()) && !server.is_loading() {
        let time = server.now.millis();
        let late = deadline.filter(|&deadline| time > deadline).map(|deadline| time - deadline);
        let notification = Notification { time, event, db, key, late };
        server.feed.hear(notification);
        server.report(notification);
    }
}

/// `propagateDeletion`, with the notification that comes before it.
#[inline]
pub(crate) fn announce(server: &mut impl Keys, subject: Subject, deadline: Option<Millis>, cause: Cause, lazily: bool) {
    let Subject { db, key, .. } = subject;
    notify_removal(server, KeyEvent::of_removal(cause), db, key, deadline);
    if server.is_propagating() {
        let write = Write::Remove { key, lazily, cause };
        propagate(server, db, slice::from_ref(&write), &write);
    }
}

/// `propagateNow`. Up to 6.2 only the AOF was given the writes `with_deadlines`. A replica got the command `as_sent`,
/// and counted a TTL from its arrival.
pub(crate) fn propagate(server: &mut impl Keys, db: usize, with_deadlines: &[Write], as_sent: &Write) {
    let record = |write: &Write| Record { db, write: write.clone() };
    let replicated = if server.rules().replicates_deadlines { with_deadlines } else { slice::from_ref(as_sent) };
    if let Some(stream) = &mut server.replication.stream {
        stream.extend(replicated.iter().map(record));
        replicated.iter().for_each(|write| server.extend_backlog(write));
    }
    if server.config.append_only {
        with_deadlines.iter().for_each(|write| server.append_to_aof(record(write)));
    }
    server.report(ReplicationStep::Propagated);
}
