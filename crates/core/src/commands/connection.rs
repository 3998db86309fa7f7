//! Commands about the connection and whole databases.

use std::rc::Rc;

use super::call::{Answer, Call, bad_subcommand, syntax_error, text, wrong_arity};
use super::{CommandId, omitted};
use crate::expire::active::Expiring;
use crate::keyspace;
use crate::persistence::{self, Job, Snapshot, fork};
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::Which;
use crate::store::value::integer;

pub fn ping(c: &mut Call) -> Answer {
    match &c.args[1..] {
        [] => Ok(Reply::Status("PONG".to_owned())),
        [message] => Ok(Reply::bulk(message)),
        _ => Err(wrong_arity(c.command.name)),
    }
}

pub fn time(c: &mut Call) -> Answer {
    let micros = c.server.now.micros();
    Ok(Reply::Array([micros / 1_000_000, micros % 1_000_000].map(|part| Reply::bulk(part.to_string())).into()))
}

pub fn dbsize(c: &mut Call) -> Answer {
    Ok(Reply::Integer(c.server.dbs[c.db].dict(Which::Main).len().into()))
}

/// The database that an argument names.
pub(super) fn database(c: &mut Call, arg: usize) -> Result<usize, Reply> {
    let unreadable = |error| if c.server.rules().detailed_errors { error } else { Reply::err("invalid DB index") };
    let index = i32::try_from(c.integer(arg).map_err(unreadable)?)
        .map_err(|_| Reply::err(format!("value is out of range, value must between {} and {}", i32::MIN, i32::MAX)))?;
    // Valkey's cluster can have more databases, and by default has one.
    let is_cluster = c.server.whole().shard().is_some();
    let databases = if is_cluster && c.server.rules().is_valkey() { 1 } else { c.server.config.databases };
    if is_cluster && index != 0 && c.command.id == CommandId::Select && !c.server.rules().is_valkey() {
        return Err(Reply::err("SELECT is not allowed in cluster mode"));
    }
    let db = usize::try_from(index).ok().filter(|&db| db < databases);
    let db = db.ok_or_else(|| Reply::err("DB index is out of range"))?;
    c.server.open_db(db);
    Ok(db)
}

pub fn select(c: &mut Call) -> Answer {
    c.server.client().db = database(c, 1)?;
    Ok(Reply::ok())
}

fn flush(c: &mut Call, dbs: std::ops::Range<usize>) -> Answer {
    let lazily = match &c.args[1..] {
        [] => c.server.config.lazy_user_flush,
        [_] if c.word(1) == b"async" => true,
        [_] if c.word(1) == b"sync" => c.require_option(1, Feature::FlushSync).map(|()| false)?,
        _ => return Err(syntax_error()),
    };
    dbs.for_each(|db| keyspace::flush(c.server, db, lazily));
    c.has_changed = true;
    Ok(Reply::ok())
}

pub fn flushdb(c: &mut Call) -> Answer {
    flush(c, c.db..c.db + 1)
}

pub fn flushall(c: &mut Call) -> Answer {
    let reply = flush(c, 0..c.server.dbs.len())?;
    // What is being saved is of no use now.
    fork::kill(c.server, Job::Save);
    // With the default `save` setting, the RDB is emptied too, or a restart would bring everything back.
    persistence::keep_rdb(c.server, Rc::new(Snapshot::of(c.server)));
    Ok(reply)
}

pub fn debug(c: &mut Call) -> Answer {
    if omitted::is_debug_subcommand(&text(&c.args[1])) {
        return Err(Reply::err("Keyfall does not simulate this: of DEBUG it has only SET-ACTIVE-EXPIRE"));
    }
    let ([_, _, on], b"set-active-expire") = (c.args, c.word(1).as_slice()) else {
        return Err(bad_subcommand(c.args, c.server.version));
    };
    c.server.active_expiry().is_switched_off = integer(on).unwrap_or(0) == 0;
    Ok(Reply::ok())
}
