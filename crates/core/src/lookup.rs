//! How a command reaches a key: find it, expire it if it is due, and record the use.

use crate::evict::{UsageStep, usage};
use crate::expire::{LookupStep, lazy};
use crate::keyspace::{self, Keys, Report};
use crate::notify::KeyEvent;
use crate::replication::{Expiry, Write};
use crate::store::{Key, Subject, Value, Which};
use crate::units::Millis;

/// What a lookup does besides finding the key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Touches it, and counts a hit or a miss.
    Read,
    /// Counts a hit or a miss.
    Inspect,
    /// The same, but tells no subscriber of a miss.
    Peek,
    /// Touches it.
    Write,
    Quiet,
}

/// What a lookup needs of a server.
pub(crate) trait Looking: Keys + Report<LookupStep> + Report<UsageStep> {}

/// `lookupKey`. A key that is past its deadline is not found.
#[inline(always)]
pub(crate) fn lookup(server: &mut impl Looking, db: usize, key: Key, access: Access) -> Option<Subject> {
    let found = server.dbs[db].find(Which::Main, key).map(|id| Subject { db, key, id });
    server.report(LookupStep::LookedUp { db, key, found: found.is_some() });
    let alive = match found {
        Some(subject) if lazy::expire_if_needed(server, subject) => None,
        found => found,
    };

    if let (Some(subject), Access::Read | Access::Write) = (alive, access) {
        usage::touch(server, subject);
    }
    if let Access::Read | Access::Inspect | Access::Peek = access {
        server.stats.hits += u64::from(alive.is_some());
        server.stats.misses += u64::from(alive.is_none());
        if alive.is_none() && access != Access::Peek {
            keyspace::notify(server, KeyEvent::Keymiss, db, key);
        }
    }
    alive
}

/// `setKey` and all that follows it, for a value that is never spelt out as a command.
#[inline(always)]
pub(crate) fn set_key(
    server: &mut impl Looking,
    event: KeyEvent,
    db: usize,
    key: Key,
    value: Value,
    deadline: Option<Millis>,
) {
    let to_propagate = server.is_propagating().then(|| value.clone());
    let old = lookup(server, db, key, Access::Write);
    let subject = keyspace::put(server, db, key, old, value, false);
    keyspace::set_deadline(server, subject, deadline);

    keyspace::note_change(server, db, key);
    keyspace::notify(server, event, db, key);
    if deadline.is_some() {
        keyspace::notify(server, KeyEvent::Expire, db, key);
    }
    if let Some(value) = to_propagate {
        let write = |expiry| Write::Store { key, value: value.clone(), expiry };
        let as_sent = write(deadline.map(|deadline| Expiry::Ttl(deadline - server.now.millis())));
        keyspace::propagate(server, db, &[write(deadline.map(Expiry::Deadline))], &as_sent);
    }
}
