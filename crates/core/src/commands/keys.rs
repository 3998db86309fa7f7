//! Commands on keys of any type.

use rand::RngExt;

use super::call::{Answer, Call, syntax_error, text};
use crate::expire::lazy::expire_if_needed;
use crate::keyspace;
use crate::lookup::{Access, lookup};
use crate::profile::table::PLACES_A_BUCKET;
use crate::profile::{Feature, Version};
use crate::reply::Reply;
use crate::store::value::Value;
use crate::store::{Subject, Which};
use crate::{cost, glob};

/// `GETFAIR_NUM_ENTRIES`: choosing among so many neighbours evens out the bias against keys in long chains.
const FAIR_SAMPLE: u32 = 15;
/// The same in Valkey.
const FAIR_BUCKETS: u32 = 10;
const TYPES: [&[u8]; 6] = [b"string", b"list", b"set", b"zset", b"hash", b"stream"];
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

pub fn keys(c: &mut Call) -> Answer {
    let server = &mut **c.server;
    let db = &server.dbs[c.db];
    server.now += cost::SAMPLE_KEY.times(db.dict(Which::Main).len().into());
    let alive = db.iter(Which::Main).filter(|(_, entry)| !entry.is_expired(server.command_time));
    let names = alive.map(|(_, entry)| server.names.spell(entry.key)).filter(|name| glob::matches(&c.args[1], name));
    server.allowance.array(names.map(Reply::Bulk))
}

/// Up to 7.2 a cursor is read with C's `strtoul`, which takes a sign and the empty string.
fn cursor(arg: &[u8], version: Version) -> Option<u32> {
    let text = text(arg);
    if version.rules().scan_is_strict {
        return text.trim_ascii_start().parse::<u64>().ok().map(|number| number as u32);
    }
    let number = if text.is_empty() { 0 } else { text.parse::<i128>().ok()? };
    (number.unsigned_abs() <= u64::MAX.into()).then_some(number as u32)
}

pub fn scan(c: &mut Call) -> Answer {
    let mut cursor = cursor(&c.args[1], c.server.version).ok_or_else(|| Reply::err("invalid cursor"))?;
    let mut count = 10;
    let mut pattern = b"*".as_slice();
    let mut kind = None;
    for arg in (2..c.args.len()).step_by(2) {
        match (c.word(arg).as_slice(), c.args.get(arg + 1)) {
            (b"count", Some(_)) => {
                count = Some(c.integer(arg + 1)?).filter(|&count| count > 0).ok_or_else(syntax_error)?
            }
            (b"match", Some(value)) => pattern = value,
            (b"novalues", _) if c.server.rules().scan_is_strict => {
                return Err(Reply::err("NOVALUES option can only be used in HSCAN"));
            }
            (b"type", Some(value)) if c.server.rules().is_valkey() && !TYPES.contains(&&c.word(arg + 1)[..]) => {
                return Err(Reply::err(format!("unknown type name '{}'", text(value))));
            }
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
            Some(kind) => {
                let is_of_kind = kind.eq_ignore_ascii_case(c.value(subject).kind().name().as_bytes());
                match c.server.rules() {
                    rules if rules.is_valkey() => is_of_kind && !expire_if_needed(c.server, subject),
                    rules if rules.scan_is_strict => !expire_if_needed(c.server, subject) && is_of_kind,
                    _ => lookup(c.server, db, subject.key, Access::Peek).is_some() && is_of_kind,
                }
            }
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
            let count = if server.rules().is_valkey() { FAIR_BUCKETS * PLACES_A_BUCKET } else { FAIR_SAMPLE };
            server.quietly(|server| keyspace::some_keys(server, db, Which::Main, count, &mut sample));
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
    c.server.note_frequency_read(subject);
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
    let bytes = c.server.dbs[c.db].reported_memory_of(subject.id, &c.server.names);
    Ok(Reply::Integer(bytes.0 as i64))
}
