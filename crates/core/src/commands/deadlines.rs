//! The EXPIRE and TTL families. However it is given, a deadline is stored as a Unix time in milliseconds.

use super::call::{Answer, Call, text};
use crate::keyspace;
use crate::keyspace::Source;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::Subject;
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

/// A deadline that has already come deletes the key at once, and that does not count as an expiry. It is not so for
/// a write from the primary or a file, which a later one may still undo. Returns whether the key is still there.
pub fn set_or_delete(c: &mut Call, subject: Subject, deadline: Millis) -> bool {
    let is_kept = deadline > c.server.command_time || c.server.source != Source::Client;
    if is_kept {
        keyspace::set_deadline(c.server, subject, Some(deadline));
        c.changed(KeyEvent::Expire, subject.key);
    } else {
        let lazily = c.server.config.lazy_expire;
        c.delete(subject, lazily);
        c.propagate_as(&[if lazily { b"UNLINK" } else { b"DEL" }, &c.args[1]]);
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
#[derive(Default)]
struct Conditions {
    nx: bool,
    xx: bool,
    gt: bool,
    lt: bool,
}

impl Conditions {
    fn parse(c: &Call) -> Result<Conditions, Reply> {
        let mut given = Conditions::default();
        for arg in 3..c.args.len() {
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
        Ok(given)
    }
}

/// `expireGenericCommand`.
pub fn expire(c: &mut Call, timing: Timing) -> Answer {
    let Conditions { nx, xx, gt, lt } = Conditions::parse(c)?;
    if nx && (xx || gt || lt) {
        return Err(Reply::err("NX and XX, GT or LT options at the same time are not compatible"));
    }
    if gt && lt {
        return Err(Reply::err("GT and LT options at the same time are not compatible"));
    }
    let deadline = timing.deadline(c.integer(2)?, c.server.command_time).ok_or_else(|| invalid_time(c))?;

    let Some(subject) = c.lookup(1, Access::Write) else { return Ok(Reply::flag(false)) };
    // For GT and LT, a key without a deadline lives for ever.
    let declined = match c.server.deadline(subject) {
        Some(current) => nx || (gt && deadline <= current) || (lt && deadline >= current),
        None => xx || gt,
    };
    if !declined && set_or_delete(c, subject, deadline) {
        propagate_deadline(c, deadline, &c.args[3..]);
    }
    Ok(Reply::flag(!declined))
}

pub fn ttl(c: &mut Call, timing: Timing) -> Answer {
    Ok(Reply::Integer(match c.lookup(1, Access::Inspect).map(|subject| c.server.deadline(subject)) {
        None => -2,
        Some(None) => -1,
        // Rounded to the nearest, so a key with 499 ms left shows a TTL of 0.
        Some(Some(deadline)) => {
            let Millis(left) = (deadline - timing.origin(c.server.command_time)).max(Millis(0));
            let Millis(unit) = timing.unit;
            left / unit + (left % unit + unit / 2) / unit
        }
    }))
}

pub fn persist(c: &mut Call) -> Answer {
    Ok(Reply::flag(c.lookup(1, Access::Write).is_some_and(|subject| make_permanent(c, subject))))
}
