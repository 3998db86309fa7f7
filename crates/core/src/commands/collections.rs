//! What the commands on lists, sets, hashes and sorted sets have in common.

use std::ops::Range;
use std::rc::Rc;

use super::call::{Answer, Call};
use crate::keyspace;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::profile::Layout;
use crate::reply::Reply;
use crate::store::value::{Hash, List, Set, SortedSet, Type, Value, integer};
use crate::store::{Key, Subject};

pub trait Collection {
    const TYPE: Type;
    fn empty(layout: &'static Layout) -> Self;
    fn into_value(self) -> Value;
    fn within(value: &Value) -> &Self;
    fn within_mut(value: &mut Value) -> &mut Self;
}

macro_rules! collection {
    ($($name:ident: $empty:expr),*) => {$(
        impl Collection for $name {
            const TYPE: Type = Type::$name;

            fn empty(layout: &'static Layout) -> Self {
                $empty(layout)
            }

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

collection!(List: |_| List::default(), Set: Set::new, Hash: Hash::new, SortedSet: SortedSet::new);

/// A missing key reads as an empty collection.
pub fn read<C: Collection>(c: &mut Call, answer: impl FnOnce(&C) -> Answer) -> Answer {
    match c.lookup_as(C::TYPE, Access::Read)? {
        Some(subject) => answer(C::within(&c.value(subject))),
        None => answer(&C::empty(c.server.layout())),
    }
}

/// Changes a collection that has been looked up. `change` is called once; it is no closure of a type of its own, so
/// that the page's download has one copy of the code for changing a key.
fn edit_value(c: &mut Call, subject: Subject, change: &mut dyn FnMut(&mut Value)) {
    keyspace::edit(c.server, subject, change);
}

pub fn edit<C: Collection, T>(c: &mut Call, subject: Subject, change: impl FnOnce(&mut C) -> T) -> T {
    let (mut change, mut result) = (Some(change), None);
    edit_value(c, subject, &mut |value| result = change.take().map(|change| change(C::within_mut(value))));
    result.expect("the change was made")
}

/// The same, given what the lookup found. A missing key is created, unless it would be empty.
pub fn edit_or_create<C: Collection, T>(
    c: &mut Call,
    key: Key,
    found: Option<Subject>,
    change: impl FnOnce(&mut C) -> T,
) -> T {
    if let Some(subject) = found {
        return edit(c, subject, change);
    }
    let mut collection = C::empty(c.server.layout());
    let result = change(&mut collection);
    let value = collection.into_value();
    if !value.is_empty() {
        keyspace::add(c.server, c.db, key, value);
    }
    result
}

/// Takes elements out of the first argument, and answers `if_missing` if it is not there.
pub fn shrink<C: Collection>(
    c: &mut Call,
    event: KeyEvent,
    if_missing: Reply,
    change: impl FnOnce(&mut C) -> Reply,
) -> Answer {
    Ok(c.lookup_as(C::TYPE, Access::Write)?.map_or(if_missing, |subject| take_from(c, subject, event, change)))
}

pub fn take_from<C: Collection, T>(
    c: &mut Call,
    subject: Subject,
    event: KeyEvent,
    change: impl FnOnce(&mut C) -> T,
) -> T {
    let before = c.value(subject).len();
    let result = edit(c, subject, change);
    if c.value(subject).len() < before {
        c.changed(event, subject.key);
    }
    delete_if_empty(c, subject);
    result
}

pub fn delete_if_empty(c: &mut Call, subject: Subject) {
    if c.value(subject).is_empty() {
        c.delete(subject, false);
    }
}

pub fn length(c: &mut Call, kind: Type) -> Answer {
    Ok(Reply::count(c.lookup_as(kind, Access::Read)?.map_or(0, |subject| c.value(subject).len())))
}

/// From `start` to `stop` inclusive, either of which counts from the end if it is negative.
pub fn span(start: i64, stop: i64, length: usize) -> Range<usize> {
    let length = length as i64;
    let from_start = |index: i64| if index < 0 { index + length } else { index };
    let end = from_start(stop).saturating_add(1).clamp(0, length);
    from_start(start).clamp(0, end) as usize..end as usize
}

pub fn pop_count(arg: &[u8]) -> Result<usize, Reply> {
    let count = integer(arg).filter(|&count| count >= 0);
    let count = count.ok_or_else(|| Reply::err("value is out of range, must be positive"))?;
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

/// The last argument of a blocking pop. No other client can push meanwhile, so one that would wait answers at once, as
/// it would at its time-out.
pub fn check_timeout(c: &Call) -> Result<(), Reply> {
    let seconds = crate::store::value::score::read(&c.args[c.args.len() - 1]);
    match seconds.ok_or_else(|| Reply::err("timeout is not a float or out of range"))? * 1000.0 {
        millis if millis >= (i64::MAX - c.server.command_time.0) as f64 => Err(Reply::err("timeout is out of range")),
        millis if millis.ceil() < 0.0 => Err(Reply::err("timeout is negative")),
        _ => Ok(()),
    }
}

/// The first key of a blocking pop that is there, with its place among the arguments.
pub fn first_to_pop(c: &mut Call, kind: Type) -> Result<Option<(usize, Subject)>, Reply> {
    check_timeout(c)?;
    for arg in 1..c.args.len() - 1 {
        if let Some(subject) = c.lookup_arg_as(arg, kind, Access::Write)? {
            return Ok(Some((arg, subject)));
        }
    }
    Ok(None)
}
