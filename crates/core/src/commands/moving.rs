//! Giving a value another name, or another database. Its deadline goes with it.

use super::call::{Answer, Call, syntax_error};
use super::connection::database;
use super::hashes::field_time;
use crate::keyspace::{self, Keyspace};
use crate::lookup::{Access, lookup};
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::store::{Cause, Key, Subject, Value};

/// Adds a key like `source`, with the value that `take` gets from that.
fn add_like(c: &mut Call, source: Subject, db: usize, key: Key, take: fn(&mut Call, Subject) -> Value) -> Subject {
    let deadline = c.server.deadline(source);
    let was_inside = c.server.dbs[source.db].holds_value(source.id);
    let value = take(c, source);
    let target = keyspace::add(c.server, db, key, value);
    let Keyspace { dbs, names, .. } = &mut **c.server;
    if !was_inside {
        dbs[db].keep_apart(target.id, names);
    }
    keyspace::set_deadline(c.server, target, deadline);
    target
}

fn detach(c: &mut Call, source: Subject) -> Value {
    keyspace::detach(c.server, source, Cause::Command)
}

/// Makes way for a key. Returns whether its name is free.
fn make_way(c: &mut Call, db: usize, key: Key, replaces: bool) -> bool {
    let target = lookup(c.server, db, key, Access::Write);
    if let Some(target) = target.filter(|_| replaces) {
        keyspace::remove(c.server, target, Cause::Command, c.server.config.lazy_server_del);
    }
    replaces || target.is_none()
}

/// Returns whether the key has a new name.
fn give_name(c: &mut Call, replaces: bool) -> Result<bool, Reply> {
    let source = c.lookup(1, Access::Write).ok_or_else(|| Reply::err("no such key"))?;
    let key = c.key(2);
    if key == source.key || !make_way(c, c.db, key, replaces) {
        return Ok(false);
    }
    let field = c.server.lru_field(source);
    let target = add_like(c, source, c.db, key, detach);
    if c.server.rules().rename_keeps_lru {
        c.server.set_lru_field(target, field);
    }
    c.changed(KeyEvent::RenameFrom, source.key);
    c.changed(KeyEvent::RenameTo, key);
    Ok(true)
}

pub fn rename(c: &mut Call) -> Answer {
    give_name(c, true).map(|_| Reply::ok())
}

pub fn renamenx(c: &mut Call) -> Answer {
    give_name(c, false).map(Reply::flag)
}

fn same_object() -> Reply {
    Reply::err("source and destination objects are the same")
}

pub fn move_to_db(c: &mut Call) -> Answer {
    if c.server.whole().shard().is_some() && !c.server.rules().is_valkey() {
        return Err(Reply::err("MOVE is not allowed in cluster mode"));
    }
    let db = database(c, 2)?;
    if db == c.db {
        return Err(same_object());
    }
    let Some(source) = c.lookup(1, Access::Write).filter(|source| make_way(c, db, source.key, false)) else {
        return Ok(Reply::flag(false));
    };
    add_like(c, source, db, source.key, detach);
    c.changed(KeyEvent::MoveFrom, source.key);
    c.changed_in(db, KeyEvent::MoveTo, source.key);
    Ok(Reply::flag(true))
}

pub fn copy(c: &mut Call) -> Answer {
    let (mut db, mut replaces) = (c.db, false);
    let mut options = 3..c.args.len();
    while let Some(at) = options.next() {
        match c.word(at).as_slice() {
            b"replace" => replaces = true,
            b"db" => db = database(c, options.next().ok_or_else(syntax_error)?)?,
            _ => return Err(syntax_error()),
        }
    }
    if db != 0 && c.server.whole().shard().is_some() {
        return Err(Reply::err("Copying to another database is not allowed in cluster mode"));
    }
    if db == c.db && c.args[1] == c.args[2] {
        return Err(same_object());
    }
    let key = c.key(2);
    let Some(source) = c.lookup(1, Access::Read).filter(|_| make_way(c, db, key, replaces)) else {
        return Ok(Reply::flag(false));
    };
    add_like(c, source, db, key, |c, source| {
        let mut copy = c.value(source).duplicate(c.server.layout());
        // Valkey copies no expired field, even if that leaves a hash with none.
        if c.server.rules().is_valkey() {
            copy.drop_stale_fields(field_time(c));
        }
        copy
    });
    c.changed_in(db, KeyEvent::CopyTo, key);
    Ok(Reply::flag(true))
}
