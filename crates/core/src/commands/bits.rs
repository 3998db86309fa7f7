//! A string as a bitmap.

use super::call::{Answer, Call};
use super::strings::{REDIS_MAX_LENGTH, checked_length};
use crate::keyspace;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::store::Subject;
use crate::store::value::{Type, Value, integer};

/// The byte that holds the bit which the command names, and its mask. Bit 0 is the highest of the first byte.
fn place(c: &Call) -> Result<(usize, u8), Reply> {
    let offset = integer(&c.args[2]).filter(|offset| (0..8 * REDIS_MAX_LENGTH as i64).contains(offset));
    let offset = offset.ok_or_else(|| Reply::err("bit offset is not an integer or out of range"))?;
    Ok(((offset / 8) as usize, 0x80 >> (offset % 8)))
}

fn byte_at(c: &Call, subject: Subject, index: usize) -> Option<u8> {
    c.value(subject).bytes().get(index).copied()
}

pub fn getbit(c: &mut Call) -> Answer {
    let (index, mask) = place(c)?;
    let byte = c.lookup_as(Type::String, Access::Read)?.and_then(|subject| byte_at(c, subject, index));
    Ok(Reply::flag(byte.unwrap_or(0) & mask != 0))
}

pub fn setbit(c: &mut Call) -> Answer {
    let (index, mask) = place(c)?;
    let bit = integer(&c.args[3]).filter(|bit| (0..=1).contains(bit));
    let bit = bit.ok_or_else(|| Reply::err("bit is not an integer or out of range"))?;
    let old = c.lookup_as(Type::String, Access::Write)?;
    let length = checked_length(index as u64, &[0])?;
    let before = old.and_then(|subject| byte_at(c, subject, index));
    let after = before.unwrap_or(0) & !mask | if bit == 1 { mask } else { 0 };

    let key = c.key(1);
    let layout = c.server.layout();
    let subject = old.unwrap_or_else(|| keyspace::add(c.server, c.db, key, Value::zeros(length, layout)));
    keyspace::edit(c.server, subject, |value| value.overwrite(index, &[after], layout));
    if before != Some(after) || !c.server.rules().setbit_skips_no_change {
        c.changed(KeyEvent::Setbit, key);
    }
    Ok(Reply::flag(before.unwrap_or(0) & mask != 0))
}
