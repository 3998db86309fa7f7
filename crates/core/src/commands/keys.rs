//! Commands on keys of any type.

use rand::RngExt;

use super::call::{Answer, Call, syntax_error, text};
use crate::expire::lazy::expire_if_needed;
use crate::keyspace;
use crate::lookup::Access;
use crate::lookup::lookup;
use crate::notify::KeyEvent;
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::Cause;
use crate::store::Subject;
use crate::store::Which;
use crate::store::value::Value;
use crate::{cost, glob};

/// `GETFAIR_NUM_ENTRIES`: choosing among so many neighbours evens out the bias against keys in long chains.
const FAIR_SAMPLE: u32 = 15;
/// RANDOMKEY on a replica whose keys may all have expired gives up after so many draws.
const MOST_DRAWS: u32 = 100;

pub fn del(c: &mut Call, lazily: bool) -> Answer {
    let deleted =
        (1..c.args.len()).filter_map(|arg| c.lookup(arg, Access::Quiet).map(|subject| c.delete(subject, lazily)));
    Ok(Reply::count(deleted.count()))
}

fn count_found(c: &mut Call, access: Access) -> Answer {
    Ok(Reply::count((1..c.args.len()).filter_map(|arg| c.lookup(arg, access)).count()))
}

pub fn exists(c: &mut Call) -> Answer {
    count_found(c, if c.server.rules().exists_touches { Access::Read } else { Access::Inspect })
}

pub fn touch(c: &mut Call) -> Answer {
    count_found(c, Access::Read)
}

pub fn kind(c: &mut Call) -> Answer {
    Ok(Reply::Status(c.lookup(1, Access::Inspect).map_or("none", |subject| c.value(subject).kind().name()).to_owned()))
}

pub fn rename(c: &mut Call) -> Answer {
    let source = c.lookup(1, Access::Write).ok_or_else(|| Reply::err("no such key"))?;
    let key = c.key(2);
    if key != source.key {
        if let Some(target) = c.lookup(2, Access::Write) {
            keyspace::remove(c.server, target, Cause::Command, c.server.config.lazy_server_del);
        }
        let deadline = c.server.deadline(source);
        let field = c.server.lru_field(source);
        let value = keyspace::detach(c.server, source, Cause::Command);
        let target = keyspace::add(c.server, c.db, key, value);
        keyspace::set_deadline(c.server, target, deadline);
        if c.server.rules().rename_keeps_lru {
            c.server.set_lru_field(target, field);
        }
        c.changed(KeyEvent::RenameFrom, source.key);
        c.changed(KeyEvent::RenameTo, key);
    }
    Ok(Reply::ok())
}

pub fn keys(c: &mut Call) -> Answer {
    let server = &mut **c.server;
    let db = &server.dbs[c.db];
    server.now += cost::SAMPLE_KEY.times(db.dict(Which::Main).len().into());
    let alive = db.iter(Which::Main).filter(|(_, entry)| !entry.is_expired(server.command_time));
    let names = alive.map(|(_, entry)| server.names.spell(entry.key)).filter(|name| glob::matches(&c.args[1], name));
    server.allowance.array(names.map(Reply::Bulk))
}

/// Redis reads a cursor with C's `strtoul`, which takes a sign and the empty string.
fn cursor(arg: &[u8]) -> Option<u32> {
    let text = text(arg);
    let number = if text.is_empty() { 0 } else { text.parse::<i128>().ok()? };
    (number.unsigned_abs() <= u64::MAX.into()).then_some(number as u32)
}

pub fn scan(c: &mut Call) -> Answer {
    let mut cursor = cursor(&c.args[1]).ok_or_else(|| Reply::err("invalid cursor"))?;
    let mut count = 10;
    let mut pattern = b"*".as_slice();
    let mut kind = None;
    for arg in (2..c.args.len()).step_by(2) {
        match (c.word(arg).as_slice(), c.args.get(arg + 1)) {
            (b"count", Some(_)) => {
                count = Some(c.integer(arg + 1)?).filter(|&count| count > 0).ok_or_else(syntax_error)?
            }
            (b"match", Some(value)) => pattern = value,
            (b"type", Some(value)) => kind = c.require_option(arg, Feature::ScanType).map(|()| Some(value))?,
            _ => return Err(syntax_error()),
        }
    }

    let db = c.db;
    let mut seen = Vec::new();
    let main = c.server.dbs[db].dict(Which::Main);
    let entries = &c.server.dbs[db].entries;
    for _ in 0..=count.saturating_mul(10) {
        let (places, next) = main.scan(cursor);
        seen.extend(places.flat_map(|place| main.chain(place, entries)));
        cursor = next;
        if cursor == 0 || seen.len() as i64 >= count {
            break;
        }
    }
    c.server.now += cost::SAMPLE_KEY.times(seen.len() as u64);

    let allowance = c.server.allowance;
    let names = seen.into_iter().filter_map(|id| {
        let subject = c.server.subject(db, id);
        let name = Some(c.server.names.spell(subject.key)).filter(|name| glob::matches(pattern, name))?;
        let listed = match kind {
            None => !expire_if_needed(c.server, subject),
            Some(kind) => lookup(c.server, db, subject.key, Access::Peek)
                .is_some_and(|subject| kind.eq_ignore_ascii_case(c.value(subject).kind().name().as_bytes())),
        };
        listed.then_some(Reply::Bulk(name))
    });
    Ok(Reply::Array(vec![Reply::bulk(cursor.to_string()), allowance.array(names)?]))
}

pub fn randomkey(c: &mut Call) -> Answer {
    let server = &mut *c.server;
    let db = c.db;
    let mut sample = Vec::new();
    // A replica deletes none of the expired keys that it draws, and they may be all that it has.
    let is_endless =
        server.is_replica() && server.dbs[db].dict(Which::Main).len() == server.dbs[db].dict(Which::Expires).len();
    for draw in 1.. {
        if server.dbs[db].dict(Which::Main).is_empty() {
            break;
        }
        if server.rules().randomkey_is_fair {
            server.quietly(|server| keyspace::some_keys(server, db, Which::Main, FAIR_SAMPLE, &mut sample));
        }
        let id = match sample.len() as u32 {
            0 => server.quietly(|server| keyspace::draw_key(server, db, Which::Main)),
            found => sample[server.dice.random_range(0..found) as usize],
        };
        let subject = server.subject(db, id);
        if (is_endless && draw == MOST_DRAWS) || !expire_if_needed(server, subject) {
            return Ok(Reply::Bulk(server.names.spell(subject.key)));
        }
    }
    Ok(Reply::Nil)
}

/// Finds the key of a subcommand, even past its deadline. A missing one ends the command with nil.
fn resident(c: &mut Call) -> Result<Subject, Reply> {
    let db = c.db;
    let key = c.key(2);
    c.server.dbs[db].find(Which::Main, key).map(|id| Subject { db, key, id }).ok_or(Reply::Nil)
}

fn object(c: &mut Call) -> Result<Subject, Reply> {
    if c.server.rules().object_expires { c.lookup(2, Access::Peek).ok_or(Reply::Nil) } else { resident(c) }
}

fn wrong_policy(problem: &str) -> Reply {
    Reply::err(format!(
        "An LFU maxmemory policy is {problem} not tracked. Please note that when switching between policies at \
         runtime LRU and LFU data will take some time to adjust."
    ))
}

pub fn encoding(c: &mut Call) -> Answer {
    object(c).map(|subject| Reply::bulk(c.server.encoding(subject).name()))
}

pub fn refcount(c: &mut Call) -> Answer {
    let subject = object(c)?;
    Ok(Reply::Integer(if matches!(*c.value(subject), Value::Shared(_)) { i32::MAX.into() } else { 1 }))
}

pub fn freq(c: &mut Call) -> Answer {
    let subject = object(c)?;
    if !c.server.config.policy.is_lfu() {
        return Err(wrong_policy("not selected, access frequency"));
    }
    Ok(Reply::Integer(c.server.frequency(subject).into()))
}

pub fn idletime(c: &mut Call) -> Answer {
    let subject = object(c)?;
    if c.server.config.policy.is_lfu() {
        return Err(wrong_policy("selected, idle time"));
    }
    Ok(Reply::Integer(c.server.idle_time(subject).0 / 1000))
}

pub fn memory_usage(c: &mut Call) -> Answer {
    for arg in (3..c.args.len()).step_by(2) {
        if c.word(arg) != b"samples" || arg + 1 == c.args.len() || c.integer(arg + 1)? < 0 {
            return Err(syntax_error());
        }
    }
    let subject = resident(c)?;
    let layout = c.server.layout();
    let bytes = layout.key(c.args[2].len() as u64) + c.value(subject).reported_memory(layout);
    Ok(Reply::Integer(bytes.0 as i64))
}
