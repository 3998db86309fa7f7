//! Propagation: each change to the data is written to the AOF and sent to the replica, as a command.
//!
//! Neither has to decide anything for itself. A TTL travels as a deadline, and an expiry or an eviction as a DEL.

use std::rc::Rc;

use crate::commands::Args;
use crate::keyspace::Access;
use crate::name::Names;
use crate::step::Cause;
use crate::value::Value;
use crate::{Bytes, Key, Millis, Observer, Server, Step};

#[derive(Clone, Debug)]
pub struct Record {
    pub db: usize,
    pub write: Write,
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

    /// About what it takes in the AOF.
    pub(crate) fn size(&self, names: &Names) -> Bytes {
        const FRAMING: u64 = 8;
        Bytes(match self {
            Write::Command(args) => args.iter().map(|arg| arg.len() as u64 + FRAMING).sum(),
            Write::Store { key, value, .. } => 3 * FRAMING + names.length(*key) + value.memory().0,
            Write::Remove { key, .. } => 2 * FRAMING + names.length(*key),
        })
    }

    /// The same write for a server whose keys are numbered by other names.
    pub fn renamed(mut self, from: &Names, to: &mut Names) -> Write {
        if let Write::Store { key, .. } | Write::Remove { key, .. } = &mut self {
            *key = to.adopt(*key, from);
        }
        self
    }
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
        let records = |writes: &[Write]| writes.iter().map(|write| Record { db, write: write.clone() }).collect();
        let logged: Vec<_> = records(absolute);
        let sent = if self.rules().replicates_deadlines { logged.clone() } else { records(&[as_sent]) };
        if let Some(stream) = &mut self.stream {
            stream.extend(sent);
        }
        if let Some(aof) = &mut self.disk.aof.as_mut().filter(|_| self.config.append_only) {
            logged.into_iter().for_each(|record| aof.append(record, &self.names));
        }
        o.step(self, Step::Propagated);
    }

    /// Carries out what the primary sent.
    pub fn replicate(&mut self, record: &Record, o: &mut dyn Observer) {
        self.source = Source::Primary;
        self.obey(record, o);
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
            Write::Remove { key, lazily, .. } => drop(self.delete(key, lazily || self.config.lazy_user_del, o)),
        }
        (self.selected, self.transaction) = client;
    }

    /// A DEL of one key, whose reply nobody reads. Returns whether it was there.
    pub fn delete<O: Observer + ?Sized>(&mut self, key: Key, lazily: bool, o: &mut O) -> bool {
        self.admit(false, o).expect("DEL is never refused");
        let Some(subject) = self.lookup(key, Access::Quiet, o) else { return false };
        let deadline = self.remove(subject, Cause::Command, lazily, o);
        self.announce(subject, deadline, Cause::Command, lazily, o);
        true
    }
}
