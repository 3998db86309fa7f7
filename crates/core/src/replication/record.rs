//! A write as it travels to a replica, or stands in the AOF.

use std::rc::Rc;

use crate::allowance;
use crate::profile::Layout;
use crate::reply::Args;
use crate::store::value::Type;
use crate::store::{Cause, Key, Names, Value};
use crate::units::{Bytes, Millis};

#[derive(Clone, Debug)]
pub struct Record {
    pub db: usize,
    pub write: Write,
}

impl Record {
    pub fn real_bytes(&self) -> Bytes {
        Bytes(2 * allowance::VECTOR)
            + match &self.write {
                Write::Command(args) => allowance::real_bytes(args),
                Write::Store { value, .. } => value.real_bytes(),
                Write::Remove { .. } => Bytes(0),
            }
    }
}

#[derive(Clone, Debug)]
pub enum Write {
    Command(Rc<Args>),
    /// The write of a generated value, which is never spelt out.
    Store {
        key: Key,
        value: Value,
        expiry: Option<Expiry>,
    },
    /// DEL, or UNLINK if `lazily`.
    Remove {
        key: Key,
        lazily: bool,
        cause: Cause,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiry {
    Deadline(Millis),
    /// From whenever it arrives.
    Ttl(Millis),
}

impl Write {
    pub(crate) fn of(words: &[&[u8]]) -> Write {
        Write::Command(Rc::new(words.iter().map(|word| word.to_vec()).collect()))
    }

    /// Why the data changed.
    pub fn cause(&self) -> Cause {
        match self {
            Write::Remove { cause, .. } => *cause,
            Write::Command(_) | Write::Store { .. } => Cause::Command,
        }
    }

    /// What it takes in the AOF or the stream. A generated collection is taken to be as large as it is in memory.
    pub(crate) fn size(&self, names: &Names, layout: &Layout) -> Bytes {
        const UNIX_MILLIS_DIGITS: u64 = 13;
        let length = |word: &str| word.len() as u64;
        match self {
            Write::Command(args) => encoded(args.iter().map(|arg| arg.len() as u64)),
            Write::Store { key, value, expiry } => {
                let body = if value.kind() == Type::String { value.len() as u64 } else { value.memory(layout).0 };
                let deadline = expiry.iter().flat_map(|_| [length("PXAT"), UNIX_MILLIS_DIGITS]);
                encoded([length("SET"), names.length(*key), body].into_iter().chain(deadline))
            }
            Write::Remove { key, lazily, .. } => {
                encoded([length(if *lazily { "UNLINK" } else { "DEL" }), names.length(*key)].into_iter())
            }
        }
    }

    /// The same write for a server whose keys are numbered by other names.
    pub fn renamed(mut self, from: &Names, to: &mut Names) -> Write {
        if let Write::Store { key, .. } | Write::Remove { key, .. } = &mut self {
            *key = to.adopt(*key, from);
        }
        self
    }
}

/// The size of a command in Redis's protocol, from the lengths of its words. A count heads it, and a length each word.
fn encoded(lengths: impl Iterator<Item = u64>) -> Bytes {
    const LINE_END: u64 = 2;
    let header = |number: u64| 1 + u64::from(number.checked_ilog10().unwrap_or(0)) + 1 + LINE_END;
    let (words, bytes) =
        lengths.fold((0, 0), |(words, bytes), length| (words + 1, bytes + header(length) + length + LINE_END));
    Bytes(header(words) + bytes)
}
