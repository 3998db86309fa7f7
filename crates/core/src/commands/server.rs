//! Commands about the connection, transactions and whole databases.

use super::Transaction;
use super::call::{Answer, Call, syntax_error, text, wrong_arity};
use crate::Reply;
use crate::dict::Which;
use crate::fork::Job;
use crate::profile::Release;
use crate::value::integer;

pub fn ping(c: &mut Call) -> Answer {
    match &c.args[1..] {
        [] => Ok(Reply::Status("PONG".to_owned())),
        [message] => Ok(Reply::bulk(message)),
        _ => Err(wrong_arity(c.name)),
    }
}

pub fn time(c: &mut Call) -> Answer {
    let micros = c.server.now.micros();
    Ok(Reply::Array([micros / 1_000_000, micros % 1_000_000].map(|part| Reply::bulk(part.to_string())).into()))
}

pub fn dbsize(c: &mut Call) -> Answer {
    Ok(Reply::Integer(c.server.dbs[c.server.selected].dict(Which::Main).len().into()))
}

pub fn select(c: &mut Call) -> Answer {
    let index = i32::try_from(c.integer(1)?)
        .map_err(|_| Reply::err(format!("value is out of range, value must between {} and {}", i32::MIN, i32::MAX)))?;
    if c.server.shard.is_some() && index != 0 {
        return Err(Reply::err("SELECT is not allowed in cluster mode"));
    }
    let db = usize::try_from(index).ok().filter(|&db| db < c.server.config.databases);
    c.server.select(db.ok_or_else(|| Reply::err("DB index is out of range"))?);
    Ok(Reply::ok())
}

fn flush(c: &mut Call, dbs: std::ops::Range<usize>) -> Answer {
    let lazily = match &c.args[1..] {
        [] => c.server.config.lazy_user_flush,
        [_] if c.word(1) == b"async" => true,
        [_] if c.word(1) == b"sync" => c.option_since(1, Release(6, 2)).map(|()| false)?,
        _ => return Err(syntax_error()),
    };
    dbs.for_each(|db| c.server.flush(db, lazily, c.o));
    c.has_changed = true;
    Ok(Reply::ok())
}

pub fn flushdb(c: &mut Call) -> Answer {
    flush(c, c.server.selected..c.server.selected + 1)
}

pub fn flushall(c: &mut Call) -> Answer {
    let reply = flush(c, 0..c.server.dbs.len())?;
    // What is being saved is of no use now.
    if c.server.child.as_ref().is_some_and(|child| child.job == Job::Save) {
        c.server.set_child(None);
    }
    Ok(reply)
}

pub fn multi(c: &mut Call) -> Answer {
    if c.server.in_transaction() {
        return Err(Reply::err("MULTI calls can not be nested"));
    }
    c.server.transaction = Some(Transaction::default());
    Ok(Reply::ok())
}

/// The queued commands share one frozen time, and no eviction comes between them.
pub fn exec(c: &mut Call) -> Answer {
    let transaction = c.server.transaction.take().ok_or_else(|| Reply::err("EXEC without MULTI"))?;
    if transaction.spoiled {
        return Err(Reply::Error("EXECABORT Transaction discarded because of previous errors.".to_owned()));
    }
    let replies = transaction.queue.iter().map(|(command, args)| {
        let reply = Call::run(c.server, command, args, c.o);
        c.server.stats.error_replies += u64::from(matches!(reply, Reply::Error(_)));
        reply
    });
    Ok(Reply::Array(replies.collect()))
}

pub fn discard(c: &mut Call) -> Answer {
    c.server.transaction.take().map(|_| Reply::ok()).ok_or_else(|| Reply::err("DISCARD without MULTI"))
}

pub fn debug(c: &mut Call) -> Answer {
    let subcommand = text(&c.args[1]);
    if c.word(1) != b"set-active-expire" {
        return Err(Reply::err("Keyfall does not simulate this: of DEBUG it has only SET-ACTIVE-EXPIRE"));
    }
    let [_, _, on] = c.args else {
        return Err(Reply::err(format!(
            "unknown subcommand or wrong number of arguments for '{subcommand}'. Try DEBUG HELP."
        )));
    };
    c.server.sweeper.switched_off = integer(on).unwrap_or(0) == 0;
    Ok(Reply::ok())
}
