//! Lists, and the queues that are made of them.

use super::call::{Answer, Call, syntax_error, wrong_arity};
use super::collections::{
    check_timeout, delete_if_empty, edit, edit_or_create, first_to_pop, pop_count, read, shrink, span, take_from,
};
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::value::{End, List, Type};

fn push_event(end: End) -> KeyEvent {
    if end == End::Left { KeyEvent::Lpush } else { KeyEvent::Rpush }
}

fn pop_event(end: End) -> KeyEvent {
    if end == End::Left { KeyEvent::Lpop } else { KeyEvent::Rpop }
}

pub fn push(c: &mut Call, end: End) -> Answer {
    let (key, items) = (c.key(1), &c.args[2..]);
    let found = c.lookup_as(Type::List, Access::Write)?;
    let length = edit_or_create(c, key, found, |list: &mut List| {
        list.push(end, items);
        list.items.len()
    });
    c.changed(push_event(end), key);
    Ok(Reply::count(length))
}

pub fn pop(c: &mut Call, end: End) -> Answer {
    match &c.args[2..] {
        [] => shrink(c, pop_event(end), Reply::Nil, |list: &mut List| list.pop(end).map_or(Reply::Nil, Reply::Bulk)),
        [count] => {
            c.require(Feature::PopCount, || "popping with a count".to_owned())?;
            let count = pop_count(count)?;
            shrink(c, pop_event(end), Reply::Nil, |list: &mut List| {
                Reply::Array((0..count).map_while(|_| list.pop(end)).map(Reply::Bulk).collect())
            })
        }
        _ => Err(wrong_arity(c.command.name)),
    }
}

pub fn blocking_pop(c: &mut Call, end: End) -> Answer {
    let Some((arg, subject)) = first_to_pop(c, Type::List)? else { return Ok(Reply::Nil) };
    let item = take_from(c, subject, pop_event(end), |list: &mut List| list.pop(end).unwrap_or_default());
    c.propagate_as(&[if end == End::Left { b"LPOP" } else { b"RPOP" }, &c.args[arg]]);
    Ok(Reply::Array(vec![Reply::bulk(&c.args[arg]), Reply::Bulk(item)]))
}

/// `lmoveGenericCommand`.
fn transfer(c: &mut Call, from: End, to: End) -> Answer {
    let Some(source) = c.lookup_as(Type::List, Access::Write)? else { return Ok(Reply::Nil) };
    let key = c.key(2);
    let target = c.lookup_arg_as(2, Type::List, Access::Write)?;
    let item = edit(c, source, |list: &mut List| list.pop(from).unwrap_or_default());
    edit_or_create(c, key, target, |list: &mut List| list.push(to, std::slice::from_ref(&item)));
    c.changed(push_event(to), key);
    c.changed(pop_event(from), source.key);
    delete_if_empty(c, source);
    Ok(Reply::Bulk(item))
}

fn end_at(c: &Call, arg: usize) -> Result<End, Reply> {
    match c.word(arg).as_slice() {
        b"left" => Ok(End::Left),
        b"right" => Ok(End::Right),
        _ => Err(syntax_error()),
    }
}

pub fn lmove(c: &mut Call) -> Answer {
    transfer(c, end_at(c, 3)?, end_at(c, 4)?)
}

pub fn rpoplpush(c: &mut Call) -> Answer {
    transfer(c, End::Right, End::Left)
}

/// It looks once to see whether it must wait, and then does what the plain command does.
fn blocking_transfer(c: &mut Call, from: End, to: End, plain: &[u8]) -> Answer {
    check_timeout(c)?;
    if c.lookup_as(Type::List, Access::Write)?.is_none() {
        return Ok(Reply::Nil);
    }
    let rest = c.args[1..c.args.len() - 1].iter().map(Vec::as_slice);
    c.propagate_as(&[plain].into_iter().chain(rest).collect::<Vec<_>>());
    transfer(c, from, to)
}

pub fn blmove(c: &mut Call) -> Answer {
    blocking_transfer(c, end_at(c, 3)?, end_at(c, 4)?, b"LMOVE")
}

pub fn brpoplpush(c: &mut Call) -> Answer {
    blocking_transfer(c, End::Right, End::Left, b"RPOPLPUSH")
}

pub fn lrange(c: &mut Call) -> Answer {
    let (start, stop) = (c.integer(2)?, c.integer(3)?);
    let allowance = c.server.allowance;
    read(c, |list: &List| allowance.array(list.items.range(span(start, stop, list.items.len())).map(Reply::bulk)))
}

pub fn ltrim(c: &mut Call) -> Answer {
    let (start, stop) = (c.integer(2)?, c.integer(3)?);
    let Some(subject) = c.lookup_as(Type::List, Access::Write)? else { return Ok(Reply::ok()) };
    let length = c.value(subject).len();
    let kept = span(start, stop, length);
    edit(c, subject, |list: &mut List| {
        (0..kept.start).for_each(|_| drop(list.pop(End::Left)));
        (kept.end..length).for_each(|_| drop(list.pop(End::Right)));
    });
    // Subscribers hear of it even if it took nothing, and a replica does not.
    c.changed(KeyEvent::Ltrim, subject.key);
    c.has_changed = kept.len() < length;
    delete_if_empty(c, subject);
    Ok(Reply::ok())
}

pub fn lrem(c: &mut Call) -> Answer {
    let (count, unwanted) = (c.integer(2)?, &c.args[3]);
    if count == i64::MIN && c.server.layout().is_joined() {
        return Err(Reply::err(format!("value is out of range, value must between {} and {}", -i64::MAX, i64::MAX)));
    }
    let from = if count < 0 { End::Right } else { End::Left };
    let most = usize::try_from(count.unsigned_abs()).ok().filter(|&most| most > 0).unwrap_or(usize::MAX);
    shrink(c, KeyEvent::Lrem, Reply::count(0), |list: &mut List| Reply::count(list.remove(unwanted, from, most)))
}
