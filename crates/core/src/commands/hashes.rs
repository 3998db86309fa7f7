//! Hashes, and what their commands do on meeting a field that has expired.
//!
//! Redis deletes such a field when it is read, and overlooks its deadline when it is written. Valkey hides it from both.

use std::rc::Rc;

use super::CommandId;
use super::call::{Answer, Call};
use super::collections::{edit_or_create, take_from};
use crate::expire::fields::{FieldStep, delete_if_emptied, propagate_deletion, reclaim};
use crate::keyspace::{self, Report, Source};
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::store::value::{Field, Hash, Type, Value, integer};
use crate::store::{Cause, Subject};
use crate::units::Millis;

pub fn hash_of(c: &Call, subject: Subject) -> Rc<Hash> {
    let Value::Hash(hash) = c.value(subject).into_owned() else { unreachable!("the lookup checked the type") };
    hash
}

/// The time against which fields' deadlines are held. What comes from the primary or a file is taken as it is.
pub fn field_time(c: &Call) -> Millis {
    if c.server.source == Source::Client { c.server.command_time } else { Millis(i64::MIN) }
}

pub enum Found {
    Missing,
    Live(Field),
    /// It is still there.
    Stale,
    /// It had expired, and is gone now.
    Reclaimed,
}

impl Found {
    pub fn live(self) -> Option<Field> {
        if let Found::Live(field) = self { Some(field) } else { None }
    }

    pub fn reply(self) -> Reply {
        self.live().map_or(Reply::Nil, |field| Reply::Bulk(field.value))
    }
}

/// Reads a field and changes nothing.
pub fn peek(c: &Call, subject: Option<Subject>, name: &[u8]) -> Found {
    match subject.and_then(|subject| hash_of(c, subject).get(name).cloned()) {
        Some(field) if field.is_expired(field_time(c)) => Found::Stale,
        field => field.map_or(Found::Missing, Found::Live),
    }
}

/// `hashTypeGetValue`. The caller announces any field that was reclaimed.
pub fn meet(c: &mut Call, subject: Option<Subject>, name: &[u8]) -> Found {
    match (peek(c, subject, name), subject) {
        (Found::Stale, Some(subject)) if c.server.rules().is_valkey() || c.server.is_replica() => {
            c.server.report(FieldStep::Hidden { subject, fields: 1 });
            Found::Stale
        }
        (Found::Stale, Some(subject)) => {
            let names = [name.to_vec()];
            reclaim(c.server, subject, &names, Cause::LazyExpiry);
            propagate_deletion(c.server, subject, &names);
            Found::Reclaimed
        }
        (found, _) => found,
    }
}

pub fn announce_expiry(c: &mut Call, subject: Subject) {
    keyspace::note_change(c.server, subject.db, subject.key);
    keyspace::notify(c.server, KeyEvent::Hexpired, subject.db, subject.key);
}

/// After a lazy expiry. If the hash goes with its last field, subscribers hear only of that, except from HMGET.
fn outlasts_expiry(c: &mut Call, subject: Subject) -> bool {
    if c.command.id == CommandId::Hmget || !hash_of(c, subject).is_empty() {
        announce_expiry(c, subject);
    }
    !delete_if_emptied(c.server, subject)
}

/// The named fields, for a command that only reads.
fn read_fields(c: &mut Call, names: &[Vec<u8>]) -> Result<Vec<Found>, Reply> {
    let subject = c.lookup_as(Type::Hash, Access::Read)?;
    let mut allowance = c.server.allowance;
    let mut fields = Vec::new();
    for name in names {
        let found = meet(c, subject, name);
        if let Found::Live(field) = &found {
            allowance.spend(crate::allowance::real_bytes(std::slice::from_ref(&field.value)))?;
        }
        fields.push(found);
    }
    if let Some(subject) = subject.filter(|_| fields.iter().any(|found| matches!(found, Found::Reclaimed))) {
        outlasts_expiry(c, subject);
    }
    Ok(fields)
}

pub fn hget(c: &mut Call) -> Answer {
    Ok(read_fields(c, &c.args[2..])?.remove(0).reply())
}

pub fn hexists(c: &mut Call) -> Answer {
    Ok(Reply::flag(read_fields(c, &c.args[2..])?.remove(0).live().is_some()))
}

pub fn hmget(c: &mut Call) -> Answer {
    Ok(Reply::Array(read_fields(c, &c.args[2..])?.into_iter().map(Found::reply).collect()))
}

pub fn hgetall(c: &mut Call) -> Answer {
    let Some(subject) = c.lookup_as(Type::Hash, Access::Read)? else { return Ok(Reply::Array(Vec::new())) };
    let (hash, now) = (hash_of(c, subject), field_time(c));
    if let fields @ 1.. = hash.stale(now).len() as u32 {
        c.server.report(FieldStep::Hidden { subject, fields });
    }
    let live = hash.iter().filter(|(_, field)| !field.is_expired(now));
    c.server.allowance.array(live.flat_map(|(name, field)| [name, &field.value]).map(Reply::bulk))
}

/// Valkey counts a write over an expired field as its expiry. Returns those fields.
pub fn reclaim_overwritten<'a>(
    c: &mut Call,
    subject: Option<Subject>,
    names: impl Iterator<Item = &'a Vec<u8>>,
) -> Vec<Vec<u8>> {
    let Some(subject) = subject.filter(|_| c.server.rules().is_valkey()) else { return Vec::new() };
    let mut stale = Vec::new();
    for name in names {
        if matches!(peek(c, Some(subject), name), Found::Stale) && !stale.contains(name) {
            stale.push(name.clone());
        }
    }
    if !stale.is_empty() {
        reclaim(c.server, subject, &stale, Cause::LazyExpiry);
        announce_expiry(c, subject);
    }
    stale
}

/// Also HMSET. A field that is written loses its deadline.
pub fn hset(c: &mut Call) -> Answer {
    let (pairs, []) = c.args[2..].as_chunks::<2>() else { return Err(c.unpaired("HMSET")) };
    let key = c.key(1);
    let found = c.lookup_as(Type::Hash, Access::Write)?;
    reclaim_overwritten(c, found, pairs.iter().map(|[name, _]| name));
    let added = edit_or_create(c, key, found, |hash: &mut Hash| {
        hash.prepare_for(pairs.as_flattened());
        let write = |[name, value]: &&[Vec<u8>; 2]| {
            let is_new = hash.set(name, value);
            hash.set_deadline(name, None);
            is_new
        };
        pairs.iter().filter(write).count()
    });
    c.changed(KeyEvent::Hset, key);
    Ok(if c.command.id == CommandId::Hmset { Reply::ok() } else { Reply::count(added) })
}

/// The field that a command is about to read and then write. One that has expired is reclaimed first.
fn field_to_change(c: &mut Call) -> Result<(Option<Subject>, Found), Reply> {
    let subject = c.lookup_as(Type::Hash, Access::Write)?;
    if !reclaim_overwritten(c, subject, c.args[2..3].iter()).is_empty() {
        return Ok((subject, Found::Reclaimed));
    }
    let found = meet(c, subject, &c.args[2]);
    Ok((subject.filter(|&subject| !matches!(found, Found::Reclaimed) || outlasts_expiry(c, subject)), found))
}

/// Writes that field. To Valkey's replica a deadline may look different, so it is sent the outcome.
fn change_field(c: &mut Call, subject: Option<Subject>, found: Found, value: &[u8], event: KeyEvent) {
    let (key, args) = (c.key(1), c.args);
    let has_deadlines = subject.is_some_and(|subject| c.value(subject).first_field_deadline().is_some());
    edit_or_create(c, key, subject, |hash: &mut Hash| hash.set(&args[2], value));
    c.changed(event, key);
    match found {
        _ if !c.server.rules().is_valkey() => {}

        Found::Live(Field { deadline: Some(Millis(time)), .. }) => {
            let time = time.to_string();
            c.propagate_as(&[b"HSETEX", &args[1], b"PXAT", time.as_bytes(), b"FIELDS", b"1", &args[2], value]);
        }
        _ if has_deadlines || matches!(found, Found::Reclaimed) => {
            c.propagate_as(&[b"HSET", &args[1], &args[2], value])
        }
        _ => {}
    }
}

pub fn hsetnx(c: &mut Call) -> Answer {
    let (subject, found) = field_to_change(c)?;
    let is_missing = !matches!(found, Found::Live(_));
    if is_missing {
        change_field(c, subject, found, &c.args[3], KeyEvent::Hset);
    }
    Ok(Reply::flag(is_missing))
}

pub fn hincrby(c: &mut Call) -> Answer {
    let amount = c.integer(3)?;
    let (subject, found) = field_to_change(c)?;
    let number = if let Found::Live(field) = &found { integer(&field.value) } else { Some(0) };
    let number = number.ok_or_else(|| Reply::err("hash value is not an integer"))?;
    let sum = number.checked_add(amount).ok_or_else(|| Reply::err("increment or decrement would overflow"))?;
    change_field(c, subject, found, sum.to_string().as_bytes(), KeyEvent::Hincrby);
    Ok(Reply::Integer(sum))
}

pub fn hdel(c: &mut Call) -> Answer {
    let Some(subject) = c.lookup_as(Type::Hash, Access::Write)? else { return Ok(Reply::count(0)) };
    let sees_stale = !c.server.rules().is_valkey();
    let is_seen = |name: &&Vec<u8>| sees_stale || peek(c, Some(subject), name).live().is_some();
    let names: Vec<_> = c.args[2..].iter().filter(is_seen).collect();
    let remove = |hash: &mut Hash| names.iter().filter(|name| hash.remove(name)).count();
    Ok(Reply::count(take_from(c, subject, KeyEvent::Hdel, remove)))
}
