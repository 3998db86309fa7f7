//! Adding, changing and removing keys.

use super::freeing::{free_db, free_value};
use super::{Keys, Keyspace, KeyspaceStep, notify};
use crate::cost;
use crate::notify::KeyEvent;
use crate::store::{Cause, Key, Subject, Value};
use crate::units::Millis;

/// `dbAdd`: creates a key that a lookup has just missed.
#[inline]
pub(crate) fn add(server: &mut impl Keys, db: usize, key: Key, value: Value) -> Subject {
    let field = server.new_field();
    let headroom = server.headroom().above(value.memory(server.layout()));
    let Keyspace { dbs, names, .. } = &mut **server;
    let subject = Subject { db, key, id: dbs[db].add(key, value, field, names, headroom) };
    server.report(KeyspaceStep::Wrote { subject, created: true });
    notify(server, KeyEvent::New, db, key);
    subject
}

/// Changes a key's value. The deadline stays, and so do the 24 bits.
pub(crate) fn edit<T>(server: &mut impl Keys, subject: Subject, change: impl FnOnce(&mut Value) -> T) -> T {
    edit_object(server, subject, true, change)
}

/// Unless it `keeps_field`, the value is a new object, with the 24 bits that such a one starts with.
fn edit_object<T>(
    server: &mut impl Keys,
    subject: Subject,
    keeps_field: bool,
    change: impl FnOnce(&mut Value) -> T,
) -> T {
    if server.has_child {
        server.copy_on_write(subject, false);
    }
    let field = server.lru_field(subject);
    let result = server.dbs[subject.db].edit(subject.id, change);
    if keeps_field {
        server.set_lru_field(subject, field);
    } else {
        server.dbs[subject.db].entries[subject.id].object.lru = server.lru_clock;
    }
    server.report(KeyspaceStep::Wrote { subject, created: false });
    result
}

/// Stores a value under a key, given what its lookup found: `dbAdd` or `dbOverwrite`. The deadline stays.
#[inline]
pub(crate) fn put(server: &mut impl Keys, db: usize, key: Key, old: Option<Subject>, value: Value) -> Subject {
    let Some(subject) = old else { return add(server, db, key, value) };
    let keeps_field = server.rules().overwrite_keeps_lru || server.config.policy.is_lfu();
    let replaced = edit_object(server, subject, keeps_field, |old| std::mem::replace(old, value));
    free_value(server, key, &replaced, server.config.lazy_server_del);
    subject
}

/// `setExpire`, or with no deadline `removeExpire`.
#[inline]
pub(crate) fn set_deadline(server: &mut impl Keys, subject: Subject, deadline: Option<Millis>) {
    if deadline.is_some() || server.deadline(subject).is_some() {
        let headroom = server.headroom();
        server.dbs[subject.db].set_deadline(subject.id, deadline, headroom);
        server.report(KeyspaceStep::DeadlineChanged { subject, deadline });
    }
}

/// Takes a key out of both dicts, and hands back its value.
#[inline]
pub(crate) fn detach(server: &mut impl Keys, subject: Subject, cause: Cause) -> Value {
    if server.has_child {
        server.copy_on_write(subject, true);
    }
    server.report(KeyspaceStep::Removing { subject, cause });
    let Keyspace { dbs, names, stats, now, .. } = &mut **server;
    *now += cost::FREE_KEY;
    match cause {
        Cause::LazyExpiry | Cause::ActiveExpiry => stats.expired_keys += 1,
        Cause::Eviction => stats.evicted_keys += 1,
        Cause::Command | Cause::Migration => {}
    }
    dbs[subject.db].remove(subject.id, names)
}

/// `dbGenericDelete`: removes a key and frees its value. Returns the deadline that it had.
#[inline]
pub(crate) fn remove(server: &mut impl Keys, subject: Subject, cause: Cause, lazily: bool) -> Option<Millis> {
    let deadline = server.deadline(subject);
    let value = detach(server, subject, cause);
    free_value(server, subject.key, &value, lazily);
    deadline
}

/// `emptyData`, for one database.
pub(crate) fn flush(server: &mut impl Keys, db: usize, lazily: bool) {
    server.report(KeyspaceStep::Flushing { db });
    if server.has_child {
        server.copy_all_on_write(db);
    }
    let empty = server.empty_db();
    let old = std::mem::replace(&mut server.dbs[db], empty);
    free_db(server, &old, lazily);
}
