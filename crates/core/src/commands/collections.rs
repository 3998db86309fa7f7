//! Lists, sets and hashes: enough of each to make a big key.

use std::rc::Rc;

use super::call::{Answer, Call, wrong_arity};
use crate::keyspace;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::value::{End, Hash, List, Set, Type, Value, integer};

trait Collection: Default {
    const TYPE: Type;
    fn into_value(self) -> Value;
    fn within(value: &Value) -> &Self;
    fn within_mut(value: &mut Value) -> &mut Self;
}

macro_rules! collection {
    ($($name:ident),*) => {$(
        impl Collection for $name {
            const TYPE: Type = Type::$name;

            fn into_value(self) -> Value {
                Value::$name(Rc::new(self))
            }

            fn within(value: &Value) -> &Self {
                let Value::$name(collection) = value else { unreachable!("the lookup checked the type") };
                collection
            }

            fn within_mut(value: &mut Value) -> &mut Self {
                let Value::$name(collection) = value else { unreachable!("the lookup checked the type") };
                Rc::make_mut(collection)
            }
        }
    )*};
}

collection!(List, Set, Hash);

/// A missing key reads as an empty collection.
fn read<C: Collection>(c: &mut Call, answer: impl FnOnce(&C) -> Answer) -> Answer {
    match c.lookup_as(C::TYPE, Access::Read)? {
        Some(subject) => answer(C::within(&c.value(subject))),
        None => answer(&C::default()),
    }
}

/// A missing key is created. Only SADD can leave things as they were, which its count of 0 tells.
fn grow<C: Collection>(c: &mut Call, event: KeyEvent, change: impl FnOnce(&mut C) -> usize) -> Answer {
    let key = c.key(1);
    let count = match c.lookup_as(C::TYPE, Access::Write)? {
        Some(subject) => keyspace::edit(c.server, subject, |value| change(C::within_mut(value))),
        None => {
            let mut collection = C::default();
            let count = change(&mut collection);
            keyspace::add(c.server, c.db, key, collection.into_value());
            count
        }
    };
    if count > 0 || C::TYPE != Type::Set {
        c.changed(event, key);
    }
    Ok(Reply::count(count))
}

/// A collection that is left empty is deleted.
fn shrink<C: Collection>(
    c: &mut Call,
    event: KeyEvent,
    if_missing: Reply,
    change: impl FnOnce(&mut C) -> Reply,
) -> Answer {
    let Some(subject) = c.lookup_as(C::TYPE, Access::Write)? else { return Ok(if_missing) };
    let before = c.value(subject).len();
    let reply = keyspace::edit(c.server, subject, |value| change(C::within_mut(value)));
    if c.value(subject).len() < before {
        c.changed(event, subject.key);
    }
    if c.value(subject).is_empty() {
        c.delete(subject, false);
    }
    Ok(reply)
}

pub fn length(c: &mut Call, kind: Type) -> Answer {
    Ok(Reply::count(c.lookup_as(kind, Access::Read)?.map_or(0, |subject| c.value(subject).len())))
}

pub fn push(c: &mut Call, end: End) -> Answer {
    let items = &c.args[2..];
    let event = if end == End::Left { KeyEvent::Lpush } else { KeyEvent::Rpush };
    grow(c, event, |list: &mut List| {
        list.push(end, items);
        list.items.len()
    })
}

pub fn pop(c: &mut Call, end: End) -> Answer {
    let event = if end == End::Left { KeyEvent::Lpop } else { KeyEvent::Rpop };
    match &c.args[2..] {
        [] => shrink(c, event, Reply::Nil, |list: &mut List| list.pop(end).map_or(Reply::Nil, Reply::Bulk)),
        [count] => {
            c.require(Feature::PopCount, || "popping with a count".to_owned())?;
            let count = integer(count).filter(|&count| count >= 0);
            let count = count.ok_or_else(|| Reply::err("value is out of range, must be positive"))?;
            shrink(c, event, Reply::Nil, |list: &mut List| {
                Reply::Array((0..count).map_while(|_| list.pop(end)).map(Reply::Bulk).collect())
            })
        }
        _ => Err(wrong_arity(c.command.name)),
    }
}

pub fn lrange(c: &mut Call) -> Answer {
    let start = c.integer(2)?;
    let stop = c.integer(3)?;
    let allowance = c.server.allowance;
    read(c, |list: &List| {
        let length = list.items.len() as i64;
        let from_start = |index: i64| if index < 0 { index + length } else { index };
        let end = from_start(stop).saturating_add(1).clamp(0, length);
        allowance.array(list.items.range(from_start(start).clamp(0, end) as usize..end as usize).map(Reply::bulk))
    })
}

pub fn sadd(c: &mut Call) -> Answer {
    let members = &c.args[2..];
    grow(c, KeyEvent::Sadd, |set: &mut Set| set.add(members))
}

pub fn srem(c: &mut Call) -> Answer {
    let members = c.args[2..].iter();
    shrink(c, KeyEvent::Srem, Reply::count(0), |set: &mut Set| {
        Reply::count(members.filter(|member| set.remove(member)).count())
    })
}

pub fn sismember(c: &mut Call) -> Answer {
    let member = &c.args[2];
    read(c, |set: &Set| Ok(Reply::flag(set.contains(member))))
}

pub fn smembers(c: &mut Call) -> Answer {
    let allowance = c.server.allowance;
    read(c, |set: &Set| allowance.array(set.iter().map(Reply::Bulk)))
}

pub fn hset(c: &mut Call) -> Answer {
    let pairs = &c.args[2..];
    if !pairs.len().is_multiple_of(2) {
        return Err(c.unpaired("HMSET"));
    }
    grow(c, KeyEvent::Hset, |hash: &mut Hash| hash.set(pairs))
}

pub fn hget(c: &mut Call) -> Answer {
    let field = &c.args[2];
    read(c, |hash: &Hash| Ok(hash.get(field).map_or(Reply::Nil, Reply::bulk)))
}

pub fn hdel(c: &mut Call) -> Answer {
    let fields = c.args[2..].iter();
    shrink(c, KeyEvent::Hdel, Reply::count(0), |hash: &mut Hash| {
        Reply::count(fields.filter(|field| hash.remove(field)).count())
    })
}

pub fn hgetall(c: &mut Call) -> Answer {
    let allowance = c.server.allowance;
    read(c, |hash: &Hash| allowance.array(hash.iter().flat_map(|(field, value)| [field, value]).map(Reply::bulk)))
}
