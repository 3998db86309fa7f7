//! The deadlines of a hash's fields. They do not put the key in expires, so no volatile policy can evict it.

mod syntax;

use syntax::{Expire, Extended, Ttl, only_fields};

use super::CommandId;
use super::call::{Answer, Call};
use super::collections::{Collection, delete_if_empty, edit, edit_or_create};
use super::deadlines::{Conditions, Timing};
use super::hashes::{Found, announce_expiry, field_time, hash_of, meet, peek, reclaim_overwritten};
use crate::expire::fields::propagate_deletion;
use crate::keyspace;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::store::Subject;
use crate::store::value::Hash;
use crate::units::Millis;

/// What a command answers for each field.
const NO_FIELD: i64 = -2;
const NO_DEADLINE: i64 = -1;
const DECLINED: i64 = 0;
const DONE: i64 = 1;
pub const DELETED: i64 = 2;

fn integers(numbers: impl IntoIterator<Item = i64>) -> Answer {
    Ok(Reply::Array(numbers.into_iter().map(Reply::Integer).collect()))
}

/// Propagates `COMMAND key option... FIELDS count word...`, where each field takes `width` words.
fn propagate_fields(c: &mut Call, command: &[u8], options: &[Vec<u8>], words: &[Vec<u8>], width: usize) {
    let keyword = [b"FIELDS".to_vec(), (words.len() / width).to_string().into_bytes()];
    let rest = options.iter().chain(&keyword).chain(words).map(Vec::as_slice);
    c.propagate_as(&[command, &c.args[1]].into_iter().chain(rest).collect::<Vec<_>>());
}

/// The command's own options, from the argument `first` up to its fields.
fn options<'a>(c: &Call<'a, '_>, first: usize) -> &'a [Vec<u8>] {
    c.args[first..].split(|word| word.eq_ignore_ascii_case(b"fields")).next().unwrap_or_default()
}

/// Those of the fields that got one of these answers.
fn answered(fields: &[Vec<u8>], answers: &[i64], wanted: i64) -> Vec<Vec<u8>> {
    fields.iter().zip(answers).filter(|(_, answer)| **answer == wanted).map(|(name, _)| name.clone()).collect()
}

/// Tells of fields that a deadline in the past has deleted. They count as expired.
fn announce_past(c: &mut Call, subject: Subject, names: &[Vec<u8>]) {
    c.server.stats.expired_fields += names.len() as u64;
    c.changed(if c.server.rules().is_valkey() { KeyEvent::Hexpired } else { KeyEvent::Hdel }, subject.key);
    propagate_deletion(c.server, subject, names);
    c.has_changed = false;
}

/// Gives the fields a deadline, or deletes them if it has come. Returns the answer for each.
fn set_deadlines(c: &mut Call, subject: Subject, expire: &Expire) -> Vec<i64> {
    let &Expire { deadline, conditions, fields } = expire;
    let (now, is_valkey) = (field_time(c), c.server.rules().is_valkey());
    let is_past = deadline <= now;

    let answers: Vec<_> = edit(c, subject, |hash: &mut Hash| {
        if !is_valkey {
            hash.prepare_for_deadlines();
        }
        let set = |name: &Vec<u8>| match hash.get(name).filter(|field| !(is_valkey && field.is_expired(now))) {
            None => NO_FIELD,
            Some(field) if conditions.decline(field.deadline, deadline) => DECLINED,

            Some(_) if is_past => {
                hash.remove(name);
                DELETED
            }
            Some(_) => {
                hash.set_deadline(name, Some(deadline));
                DONE
            }
        };
        fields.iter().map(set).collect()
    });

    if answers.contains(&DELETED) {
        announce_past(c, subject, &answered(fields, &answers, DELETED));
    } else if answers.contains(&DONE) {
        c.changed(KeyEvent::Hexpire, subject.key);
        let is_getex = c.command.id == CommandId::Hgetex;
        let conditions = if is_getex { &[] } else { options(c, 3) };
        let options = [&[deadline.0.to_string().into_bytes()], conditions].concat();
        // One server sends every field of HEXPIRE and only the changed ones of HGETEX, and the other the reverse.
        let sent = if is_getex == is_valkey { answered(fields, &answers, DONE) } else { fields.to_vec() };
        propagate_fields(c, b"HPEXPIREAT", &options, &sent, 1);
    }
    answers
}

/// `hexpireGenericCommand`.
pub fn hexpire(c: &mut Call, timing: Timing) -> Answer {
    let (found, expire) = syntax::read(c, Access::Write, |c| Expire::parse(c, timing))?;
    let Some(subject) = found else { return integers(vec![NO_FIELD; expire.fields.len()]) };
    let answers = set_deadlines(c, subject, &expire);
    finish(c, subject);
    integers(answers)
}

/// Redis rounds a field's seconds up, and Valkey to the nearest, as both do for a key.
pub fn httl(c: &mut Call, timing: Timing) -> Answer {
    let (subject, names) = syntax::read(c, Access::Read, only_fields)?;
    let (now, is_valkey) = (c.server.command_time, c.server.rules().is_valkey());

    integers(names.iter().map(|name| match peek(c, subject, name).live().map(|field| field.deadline) {
        None => NO_FIELD,
        Some(None) => NO_DEADLINE,
        Some(Some(deadline)) if is_valkey => timing.nearest(deadline, now),

        Some(Some(deadline)) => timing.at_least(deadline, now),
    }))
}

fn remove_deadlines(c: &mut Call, subject: Subject, names: &[Vec<u8>]) -> Vec<i64> {
    // Redis reads the clock here even while it replays a file, and so loses a field whose old deadline has passed.
    let now = if c.server.rules().is_valkey() { field_time(c) } else { c.server.command_time };
    let answers: Vec<_> = edit(c, subject, |hash: &mut Hash| {
        let persist = |name: &Vec<u8>| match hash.get(name).filter(|field| !field.is_expired(now)) {
            None => NO_FIELD,
            Some(field) if field.deadline.is_none() => NO_DEADLINE,
            Some(_) => {
                hash.set_deadline(name, None);
                DONE
            }
        };
        names.iter().map(persist).collect()
    });
    if answers.contains(&DONE) {
        c.changed(KeyEvent::Hpersist, subject.key);
    }
    answers
}

pub fn hpersist(c: &mut Call) -> Answer {
    let (found, names) = syntax::read(c, Access::Write, only_fields)?;
    integers(found.map_or_else(|| vec![NO_FIELD; names.len()], |subject| remove_deadlines(c, subject, names)))
}

/// The values of fields that are about to be changed. With `once`, a field that is named again is gone by then.
fn values_before(c: &mut Call, subject: Option<Subject>, names: &[Vec<u8>], once: bool) -> Answer {
    let mut has_reclaimed = false;
    let allowance = c.server.allowance;
    let values = allowance.array(names.iter().enumerate().map(|(index, name)| {
        let found = if once && names[..index].contains(name) { Found::Missing } else { meet(c, subject, name) };
        has_reclaimed |= matches!(found, Found::Reclaimed);
        found.reply()
    }));
    if let Some(subject) = subject.filter(|_| has_reclaimed) {
        announce_expiry(c, subject);
    }
    values
}

pub fn hgetex(c: &mut Call) -> Answer {
    let access = if c.server.rules().is_valkey() { Access::Read } else { Access::Write };
    let (found, Extended { ttl, fields, .. }) = syntax::read(c, access, Extended::parse)?;
    let ttl = ttl?;
    let deletes = matches!(ttl, Some(Ttl::Until(deadline)) if deadline <= field_time(c));
    let values = values_before(c, found, fields, deletes)?;
    let Some(subject) = found else { return Ok(values) };
    match ttl {
        Some(Ttl::Until(deadline)) if !hash_of(c, subject).is_empty() => {
            set_deadlines(c, subject, &Expire { deadline, conditions: Conditions::default(), fields });
        }
        Some(Ttl::Persist) => {
            if !c.server.rules().is_valkey() {
                edit(c, subject, Hash::prepare_for_deadlines);
            }
            let answers = remove_deadlines(c, subject, fields);
            let sent = if c.server.rules().is_valkey() { answered(fields, &answers, DONE) } else { fields.to_vec() };
            propagate_fields(c, b"HPERSIST", &[], &sent, 1);
        }
        _ => {}
    }
    finish(c, subject);
    Ok(values)
}

pub fn hgetdel(c: &mut Call) -> Answer {
    let (found, names) = syntax::read(c, Access::Write, only_fields)?;
    let values = values_before(c, found, names, true)?;
    let Some(subject) = found else { return Ok(values) };
    let live: Vec<_> = names.iter().filter(|name| peek(c, found, name).live().is_some()).collect();
    if !live.is_empty() {
        edit(c, subject, |hash: &mut Hash| live.iter().filter(|name| hash.remove(name)).count());
        c.changed(KeyEvent::Hdel, subject.key);
        if !c.server.rules().is_valkey() {
            let names = names.iter().map(Vec::as_slice);
            c.propagate_as(&[b"HDEL", &c.args[1][..]].into_iter().chain(names).collect::<Vec<_>>());
        }
    }
    finish(c, subject);
    Ok(values)
}

/// Deletes a hash that is left empty. The loss of its fields is what is propagated.
fn finish(c: &mut Call, subject: Subject) {
    let has_changed = c.has_changed;
    delete_if_empty(c, subject);
    c.has_changed = has_changed;
}

pub fn hsetex(c: &mut Call) -> Answer {
    let (found, given) = syntax::read(c, Access::Write, Extended::parse)?;
    let (key, pairs) = (c.key(1), given.fields.as_chunks::<2>().0);
    if given.key_must_exist.is_some_and(|must| must != found.is_some()) {
        return Ok(Reply::flag(false));
    }
    let ttl = given.ttl?;
    if given.fields_must_exist.is_some_and(|must| !are_all(c, found, pairs, must)) {
        found.inspect(|&subject| finish(c, subject));
        return Ok(Reply::flag(false));
    }

    let deadline = if let Some(Ttl::Until(deadline)) = ttl { Some(deadline) } else { None };
    if deadline.is_some_and(|deadline| deadline <= field_time(c)) {
        write_and_delete(c, found, pairs);
        return Ok(Reply::flag(true));
    }
    let reclaimed = reclaim_overwritten(c, found, pairs.iter().map(|[name, _]| name));
    edit_or_create(c, key, found, |hash: &mut Hash| {
        hash.prepare_for(given.fields);
        for [name, value] in pairs {
            hash.set(name, value);
            if ttl != Some(Ttl::Keep) {
                hash.set_deadline(name, deadline);
            }
        }
    });
    c.changed(KeyEvent::Hset, key);
    if deadline.is_some() {
        c.changed(KeyEvent::Hexpire, key);
    }
    if let (Some(subject), Some(Ttl::Keep)) = (found, ttl) {
        propagate_deletion(c.server, subject, &reclaimed);
    }
    propagate_hsetex(c, deadline);
    Ok(Reply::flag(true))
}

/// FXX or FNX. It looks no further than the first field that fails.
fn are_all(c: &mut Call, found: Option<Subject>, pairs: &[[Vec<u8>; 2]], must_exist: bool) -> bool {
    let mut has_reclaimed = false;
    let is_met = pairs.iter().all(|[name, _]| {
        let field = meet(c, found, name);
        has_reclaimed |= matches!(field, Found::Reclaimed);
        field.live().is_some() == must_exist
    });
    if let Some(subject) = found.filter(|_| has_reclaimed) {
        announce_expiry(c, subject);
    }
    is_met
}

/// A TTL becomes a deadline. Valkey also leaves out the conditions, which have been met.
fn propagate_hsetex(c: &mut Call, deadline: Option<Millis>) {
    let (args, time) = (c.args, deadline.unwrap_or_default().0.to_string());
    let mut words: Vec<&[u8]> = vec![&args[0], &args[1]];
    let mut given = options(c, 2).iter();
    while let Some(option) = given.next() {
        let word = option.to_ascii_lowercase();
        if Timing::of_option(&word).is_some() {
            let amount = given.next().expect("the option has been parsed");
            // Valkey lets it be repeated, and rewrites only the last.
            if given.clone().any(|later| later.eq_ignore_ascii_case(&word)) {
                words.extend([&option[..], amount]);
            } else {
                words.extend([if word == b"pxat" { &option[..] } else { b"PXAT" }, time.as_bytes()]);
            }
        } else if word == b"keepttl" || !c.server.rules().is_valkey() {
            words.push(option);
        }
    }
    words.extend(args[2 + options(c, 2).len()..].iter().map(Vec::as_slice));
    c.propagate_as(&words);
}

/// HSETEX with a deadline that has come. Redis writes the fields and deletes them, and Valkey only deletes.
fn write_and_delete(c: &mut Call, found: Option<Subject>, pairs: &[[Vec<u8>; 2]]) {
    let (key, is_valkey) = (c.key(1), c.server.rules().is_valkey());
    let empty = Hash::new(c.server.layout()).into_value();
    let subject = found.unwrap_or_else(|| keyspace::add(c.server, c.db, key, empty));
    let deleted: Vec<_> = edit(c, subject, |hash: &mut Hash| {
        if !is_valkey {
            hash.prepare_for(pairs.as_flattened());
            hash.prepare_for_deadlines();
        }
        let is_deleted = |[name, _]: &&[Vec<u8>; 2]| hash.remove(name) || !is_valkey;
        pairs.iter().filter(is_deleted).map(|[name, _]| name.clone()).collect()
    });
    c.changed(KeyEvent::Hset, key);
    if is_valkey {
        c.changed(KeyEvent::Hexpire, key);
    }
    announce_past(c, subject, &deleted);
    c.server.stats.expired_fields += (pairs.len() - deleted.len()) as u64;
    finish(c, subject);
}
