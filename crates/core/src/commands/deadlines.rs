//! The EXPIRE and TTL families. However it is given, a deadline is stored as a Unix time in milliseconds.

use std::ops::Range;

use super::CommandId;
use super::call::{Answer, Call, text};
use crate::keyspace;
use crate::keyspace::Source;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::profile::{Feature, PastDeadline};
use crate::reply::Reply;
use crate::store::{Cause, Subject};
use crate::units::Millis;

/// How a command writes a time.
#[derive(Clone, Copy, PartialEq)]
pub struct Timing {
    unit: Millis,
    pub absolute: bool,
}

impl Timing {
    pub const SECONDS: Timing = Timing { unit: Millis(1000), absolute: false };
    pub const MILLIS: Timing = Timing { unit: Millis(1), absolute: false };
    pub const AT_SECONDS: Timing = Timing { unit: Millis(1000), absolute: true };
    pub const AT_MILLIS: Timing = Timing { unit: Millis(1), absolute: true };

    pub fn of_option(word: &[u8]) -> Option<Timing> {
        match word {
            b"ex" => Some(Timing::SECONDS),
            b"px" => Some(Timing::MILLIS),
            b"exat" => Some(Timing::AT_SECONDS),
            b"pxat" => Some(Timing::AT_MILLIS),
            _ => None,
        }
    }

    fn origin(self, now: Millis) -> Millis {
        if self.absolute { Millis(0) } else { now }
    }

    /// A deadline in this unit. Rounded to the nearest, a key with 499 ms left shows a TTL of 0.
    pub fn nearest(self, deadline: Millis, now: Millis) -> i64 {
        let (Millis(left), Millis(unit)) = ((deadline - self.origin(now)).max(Millis(0)), self.unit);
        left / unit + (left % unit + unit / 2) / unit
    }

    pub fn at_least(self, deadline: Millis, now: Millis) -> i64 {
        (deadline - self.origin(now) + self.unit - Millis(1)).0 / self.unit.0
    }

    /// `None` on overflow.
    pub fn deadline(self, number: i64, now: Millis) -> Option<Millis> {
        number.checked_mul(self.unit.0)?.checked_add(self.origin(now).0).map(Millis)
    }
}

pub fn invalid_time(c: &Call) -> Reply {
    let command = if c.server.rules().detailed_errors {
        format!("'{}' command", c.command.name)
    } else {
        c.command.name.to_owned()
    };
    Reply::err(format!("invalid expire time in {command}"))
}

/// Whether a client's deadline has already come. A write from the primary or a file is taken as it is, since a later
/// one may still undo it.
pub fn has_come(c: &Call, deadline: Millis) -> bool {
    deadline <= c.server.command_time && c.server.source == Source::Client
}

/// Deletes a key that was given such a deadline. Only Valkey counts that as an expiry.
pub fn delete_at_once(c: &mut Call, subject: Subject) {
    let is_expiry = c.server.rules().past_deadline == PastDeadline::Expired;
    let is_overwrite = c.command.id == CommandId::Set && !is_expiry;
    let lazily = if is_overwrite { c.server.config.lazy_server_del } else { c.server.config.lazy_expire };
    if is_expiry {
        keyspace::remove(c.server, subject, Cause::LazyExpiry, lazily);
        c.changed(KeyEvent::Expired, subject.key);
    } else {
        c.delete(subject, lazily);
    }
    c.propagate_as(&[if lazily { b"UNLINK" } else { b"DEL" }, &c.args[1]]);
}

/// Returns whether the key is still there.
pub fn set_or_delete(c: &mut Call, subject: Subject, deadline: Millis) -> bool {
    let is_kept = !has_come(c, deadline);
    if is_kept {
        keyspace::set_deadline(c.server, subject, Some(deadline));
        c.changed(KeyEvent::Expire, subject.key);
    } else {
        delete_at_once(c, subject);
    }
    is_kept
}

pub fn propagate_deadline(c: &mut Call, deadline: Millis, options: &[Vec<u8>]) {
    let time = deadline.0.to_string();
    c.gave_ttl = true;
    let options: Vec<_> = options.iter().map(Vec::as_slice).collect();
    c.propagate_as(&[&[b"PEXPIREAT", c.args[1].as_slice(), time.as_bytes()], &options[..]].concat());
}

/// Returns whether the key had a deadline.
pub fn make_permanent(c: &mut Call, subject: Subject) -> bool {
    let was_volatile = c.server.deadline(subject).is_some();
    if was_volatile {
        keyspace::set_deadline(c.server, subject, None);
        c.changed(KeyEvent::Persist, subject.key);
    }
    was_volatile
}

/// The options of EXPIRE.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Conditions {
    nx: bool,
    xx: bool,
    gt: bool,
    lt: bool,
}

impl Conditions {
    pub fn parse(c: &Call, args: Range<usize>) -> Result<Conditions, Reply> {
        let mut given = Conditions::default();
        for arg in args {
            match c.word(arg).as_slice() {
                b"nx" => given.nx = true,
                b"xx" => given.xx = true,
                b"gt" => given.gt = true,
                b"lt" => given.lt = true,
                _ => {
                    return Err(Reply::err(
                        format!("Unsupported option {}", text(&c.args[arg])).trim_end_matches(['\r', '\n']),
                    ));
                }
            }
            c.require_option(arg, Feature::ExpireConditions)?;
        }
        let Conditions { nx, xx, gt, lt } = given;
        if nx && (xx || gt || lt) {
            return Err(Reply::err("NX and XX, GT or LT options at the same time are not compatible"));
        }
        if gt && lt {
            return Err(Reply::err("GT and LT options at the same time are not compatible"));
        }
        Ok(given)
    }

    /// For GT and LT, what has no deadline lives for ever.
    pub fn decline(self, current: Option<Millis>, new: Millis) -> bool {
        match current {
            Some(current) => self.nx || (self.gt && new <= current) || (self.lt && new >= current),
            None => self.xx || self.gt,
        }
    }
}

/// `expireGenericCommand`.
pub fn expire(c: &mut Call, timing: Timing) -> Answer {
    let conditions = Conditions::parse(c, 3..c.args.len())?;
    let deadline = timing.deadline(c.integer(2)?, c.server.command_time).ok_or_else(|| invalid_time(c))?;

    let Some(subject) = c.lookup(1, Access::Write) else { return Ok(Reply::flag(false)) };
    let declined = conditions.decline(c.server.deadline(subject), deadline);
    if !declined && set_or_delete(c, subject, deadline) {
        propagate_deadline(c, deadline, &c.args[3..]);
    }
    Ok(Reply::flag(!declined))
}

pub fn ttl(c: &mut Call, timing: Timing) -> Answer {
    Ok(Reply::Integer(match c.lookup(1, Access::Inspect).map(|subject| c.server.deadline(subject)) {
        None => -2,
        Some(None) => -1,
        Some(Some(deadline)) => timing.nearest(deadline, c.server.command_time),
    }))
}

pub fn persist(c: &mut Call) -> Answer {
    Ok(Reply::flag(c.lookup(1, Access::Write).is_some_and(|subject| make_permanent(c, subject))))
}
