//! Adding, changing and removing keys.

use super::freeing::{free_db, free_value};
use super::{Keys, Keyspace, KeyspaceStep, notify};
use crate::cost;
use crate::notify::KeyEvent;
use crate::store::{Cause, Db, Key, Names, Subject, Value, Which};
use crate::units::{Bytes, Millis};

/// `dbAdd`: creates a key that a lookup has just missed.
#[inline]
pub(crate) fn add(server: &mut impl Keys, db: usize, key: Key, value: Value) -> Subject {
    let field = server.new_field();
    // Only a table that may have to grow asks how much room there is.
    let may_grow = server.dbs[db].dict(Which::Main).is_at_capacity();
    let headroom = if may_grow { server.headroom().above(value.memory(server.layout())) } else { Bytes(0) };
    let Keyspace { dbs, names, .. } = &mut **server;
    let subject = Subject { db, key, id: dbs[db].add(key, value, field, names, headroom) };
    server.report(KeyspaceStep::Wrote { subject, created: true });
    notify(server, KeyEvent::New, db, key);
    subject
}

/// Changes a key's value. The deadline stays, and so do the 24 bits.
pub(crate) fn edit<T>(server: &mut impl Keys, subject: Subject, change: impl FnOnce(&mut Value) -> T) -> T {
    edit_object(server, subject, true, |db, names| db.edit(subject.id, names, change))
}

/// Unless it `keeps_field`, the value is a new object, with the 24 bits that such a one starts with.
fn edit_object<T>(
    server: &mut impl Keys,
    subject: Subject,
    keeps_field: bool,
    change: impl FnOnce(&mut Db, &Names) -> T,
) -> T {
    if server.has_child {
        server.copy_on_write(subject, false);
    }
    let field = server.lru_field(subject);
    let Keyspace { dbs, names, lru_clock, .. } = &mut **server;
    let result = change(&mut dbs[subject.db], names);
    if keeps_field {
        server.set_lru_field(subject, field);
    } else {
        dbs[subject.db].entries[subject.id].object.set_lru(*lru_clock);
    }
    server.report(KeyspaceStep::Wrote { subject, created: false });
    result
}

/// Stores a value under a key, given what its lookup found: `dbAdd` or `dbOverwrite`. Unless it `keeps_deadline`, the
/// caller goes on to set or remove that.
#[inline]
pub(crate) fn put(
    server: &mut impl Keys,
    db: usize,
    key: Key,
    old: Option<Subject>,
    value: Value,
    keeps_deadline: bool,
) -> Subject {
    let Some(subject) = old else { return add(server, db, key, value) };
    let keeps_field = server.rules().overwrite_keeps_lru || server.config.policy.is_lfu();
    let may_share = !server.needs_own_fields();
    let replaced = edit_object(server, subject, keeps_field, |db, names| {
        db.replace(subject.id, names, value, keeps_deadline, may_share)
    });
    free_value(server, subject, &replaced, server.config.lazy_server_del);
    subject
}

/// `setExpire`, or with no deadline `removeExpire`.
#[inline(always)]
pub(crate) fn set_deadline(server: &mut impl Keys, subject: Subject, deadline: Option<Millis>) {
    if deadline.is_some() || server.deadline(subject).is_some() {
        change_deadline(server, subject, deadline);
    }
}

fn change_deadline(server: &mut impl Keys, subject: Subject, deadline: Option<Millis>) {
    let headroom = server.headroom();
    let Keyspace { dbs, names, .. } = &mut **server;
    dbs[subject.db].set_deadline(subject.id, deadline, names, headroom);
    if deadline.is_none() {
        server.shrink_after_removal(subject.db, Which::Expires);
    }
    server.report(KeyspaceStep::DeadlineChanged { subject, deadline });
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
    let value = dbs[subject.db].remove(subject.id, names);
    if server.layout().is_joined() {
        server.shrink_after_removal(subject.db, Which::Expires);
        server.shrink_after_removal(subject.db, Which::Main);
    }
    value
}

/// `updateLRM`: under the policies that go by the last write, a change is the only thing that counts as a use.
#[inline]
pub(crate) fn note_change(server: &mut impl Keys, db: usize, key: Key) {
    if server.config.policy.is_lrm()
        && let Some(id) = server.dbs[db].peek(key)
    {
        server.stamp(Subject { db, key, id });
    }
}

/// `dbGenericDelete`: removes a key and frees its value. Returns the deadline that it had.
#[inline]
pub(crate) fn remove(server: &mut impl Keys, subject: Subject, cause: Cause, lazily: bool) -> Option<Millis> {
    let deadline = server.deadline(subject);
    let value = detach(server, subject, cause);
    free_value(server, subject, &value, lazily);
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
