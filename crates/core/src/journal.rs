//! Propagation: each change to the data is written to the AOF and sent to the replica, as a command.
//!
//! Neither has to decide anything for itself. A TTL travels as a deadline, and an expiry or an eviction as a DEL.

use std::rc::Rc;

use crate::allowance;
use crate::commands::Args;
use crate::name::Names;
use crate::step::Cause;
use crate::value::{Type, Value};
use crate::{Bytes, Key, Millis, Observer, Server, Step};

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
        life: Option<Life>,
    },
    /// DEL, or UNLINK if `lazily`.
    Remove {
        key: Key,
        lazily: bool,
        cause: Cause,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Until(Millis),
    /// From whenever it arrives.
    For(Millis),
}

impl Write {
    pub(crate) fn of(words: &[&[u8]]) -> Write {
        Write::Command(Rc::new(words.iter().map(|word| word.to_vec()).collect()))
    }

    /// What it takes in the AOF or the stream. A generated collection is taken to be as large as it is in memory.
    pub(crate) fn size(&self, names: &Names) -> Bytes {
        const UNIX_MILLIS_DIGITS: u64 = 13;
        let length = |word: &str| word.len() as u64;
        match self {
            Write::Command(args) => encoded(args.iter().map(|arg| arg.len() as u64)),
            Write::Store { key, value, life } => {
                let body = if value.kind() == Type::String { value.len() as u64 } else { value.memory().0 };
                let deadline = life.iter().flat_map(|_| [length("PXAT"), UNIX_MILLIS_DIGITS]);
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

/// Who a server is taking its commands from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Source {
    #[default]
    Client,
    Primary,
    File,
}

impl Server {
    #[inline]
    pub(crate) fn is_propagating(&self) -> bool {
        (self.config.append_only || self.stream.is_some()) && !self.is_loading()
    }

    pub(crate) fn propagate<O: Observer + ?Sized>(&mut self, db: usize, write: Write, o: &mut O) {
        self.propagate_either(db, std::slice::from_ref(&write), write.clone(), o);
    }

    /// Up to 6.2 only the AOF was given deadlines. A replica got the command `as_sent`, and counted from its arrival.
    pub(crate) fn propagate_either<O: Observer + ?Sized>(
        &mut self,
        db: usize,
        absolute: &[Write],
        as_sent: Write,
        o: &mut O,
    ) {
        let record = |write: &Write| Record { db, write: write.clone() };
        if self.stream.is_some() {
            let sent = if self.rules().replicates_deadlines { absolute } else { std::slice::from_ref(&as_sent) };
            sent.iter().for_each(|write| self.extend_backlog(write));
            self.stream.get_or_insert_default().extend(sent.iter().map(record));
        }
        if let Some(aof) = &mut self.disk.aof.as_mut().filter(|_| self.config.append_only) {
            absolute.iter().for_each(|write| aof.append(record(write), &self.names));
        }
        o.step(self, Step::Propagated);
    }

    /// Carries out what the primary sent.
    pub fn replicate(&mut self, record: &Record, o: &mut dyn Observer) {
        self.source = Source::Primary;
        self.obey(record, o);
        self.extend_backlog(&record.write);
        self.source = Source::Client;
    }

    pub(crate) fn obey(&mut self, record: &Record, o: &mut dyn Observer) {
        let client = (self.selected, self.transaction.take());
        self.select(record.db);
        match record.write {
            Write::Command(ref args) => drop(self.execute(args, o)),
            Write::Store { key, ref value, life } => {
                let deadline = life.map(|life| match life {
                    Life::Until(deadline) => deadline,
                    Life::For(ttl) => self.now.millis() + ttl,
                });
                let _ = self.store(key, value.clone(), deadline, o);
            }
            Write::Remove { key, lazily, .. } => drop(self.delete(key, lazily, o)),
        }
        (self.selected, self.transaction) = client;
    }
}
