//! Lazy expiry: a command that meets a key after its deadline deletes it, and goes on as if it had not been there.

use crate::keyspace::{self, Keys, Report, Source};
use crate::replication::Role;
use crate::store::{Cause, Key, Subject, Which};
use crate::units::Millis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookupStep {
    /// A command searched the main dict.
    LookedUp { db: usize, key: Key, found: bool },
    /// The key that was found has a deadline, which is compared with the clock.
    DeadlineChecked { subject: Subject, deadline: Millis, now: Millis },
    /// The deadline had passed, and the key is gone.
    LazilyExpired { subject: Subject },
    /// A replica met an expired key and left it there. Unless it is an old one, it answers as if the key were gone.
    Spared { subject: Subject, hidden: bool },
}

/// `expireIfNeeded`. Returns whether the key is to be taken for missing.
#[inline(always)]
pub(crate) fn expire_if_needed(server: &mut (impl Keys + Report<LookupStep>), subject: Subject) -> bool {
    if !server.layout().is_joined() {
        // The deadline is looked up in expires, and not read from the key's own object.
        server.dbs[subject.db].rehash_step(Which::Expires);
    }
    server.deadline(subject).is_some_and(|deadline| expire_if_due(server, subject, deadline))
}

fn expire_if_due(server: &mut (impl Keys + Report<LookupStep>), subject: Subject, deadline: Millis) -> bool {
    // A write from the primary or a file was made while the key was alive, however late it comes.
    if server.source != Source::Client {
        return false;
    }

    let now = server.command_time;
    server.report(LookupStep::DeadlineChecked { subject, deadline, now });
    if now <= deadline {
        return false;
    }

    if server.is_replica() {
        let hidden = server.role() == Role::Replica;
        server.report(LookupStep::Spared { subject, hidden });
        return hidden;
    }

    let lazily = server.config.lazy_expire;
    keyspace::remove(server, subject, Cause::LazyExpiry, lazily);
    server.report(LookupStep::LazilyExpired { subject });
    keyspace::announce(server, subject, Some(deadline), Cause::LazyExpiry, lazily);
    true
}
