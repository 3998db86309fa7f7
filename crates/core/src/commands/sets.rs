//! Sets.

use super::call::{Answer, Call, syntax_error};
use super::collections::{edit_or_create, pop_count, read, shrink, take_from};
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::store::value::{Set, Type};

pub fn sadd(c: &mut Call) -> Answer {
    let (key, members) = (c.key(1), &c.args[2..]);
    let found = c.lookup_as(Type::Set, Access::Write)?;
    let added = edit_or_create(c, key, found, |set: &mut Set| set.add(members));
    if added > 0 {
        c.changed(KeyEvent::Sadd, key);
    }
    Ok(Reply::count(added))
}

pub fn srem(c: &mut Call) -> Answer {
    let members = c.args[2..].iter();
    shrink(c, KeyEvent::Srem, Reply::count(0), |set: &mut Set| {
        Reply::count(members.filter(|member| set.remove(member)).count())
    })
}

/// A replica would draw other members, so it is told which.
pub fn spop(c: &mut Call) -> Answer {
    let count = match &c.args[2..] {
        [] => None,
        [count] => Some(pop_count(count)?),
        _ => return Err(syntax_error()),
    };
    let Some(subject) = c.lookup_as(Type::Set, Access::Write)? else {
        return Ok(count.map_or(Reply::Nil, |_| Reply::Array(Vec::new())));
    };
    let length = c.value(subject).len();
    let wanted = count.unwrap_or(1).min(length);
    c.server.allowance.afford_items(wanted)?;
    let takes_all = count.is_some() && wanted == length;
    if takes_all {
        // The set is then read as SUNION reads it, and deleted.
        c.lookup(1, Access::Read);
    }

    let mut dice = c.server.dice.clone();
    let mut popped: Vec<_> =
        take_from(c, subject, KeyEvent::Spop, |set: &mut Set| (0..wanted).map_while(|_| set.pop(&mut dice)).collect());
    c.server.dice = dice;

    if takes_all {
        c.propagate_as(&[if c.server.config.lazy_server_del { b"UNLINK" } else { b"DEL" }, &c.args[1]]);
    } else {
        let members = popped.iter().map(Vec::as_slice);
        c.propagate_as(&[b"SREM", &c.args[1][..]].into_iter().chain(members).collect::<Vec<_>>());
    }
    Ok(match count {
        Some(_) => Reply::Array(popped.into_iter().map(Reply::Bulk).collect()),
        None => popped.pop().map_or(Reply::Nil, Reply::Bulk),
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
