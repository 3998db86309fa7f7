//! The GET, SET and DEL of generated traffic, which are never spelt out and whose replies nobody reads.
//!
//! Each is the short way for a plain server. In a transaction or on a replica, a command has more to
//! pass, and is sent the way that a typed one is. A test holds the two ways to the same result.

use super::transaction::Queued;
use super::{Refused, Server};
use crate::journal::{Life, Write};
use crate::keyspace::Access;
use crate::step::Cause;
use crate::value::{Type, Value};
use crate::{Key, Millis, Observer, Reply, Step, cost};

/// Why a generated write did not happen, or not yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwritten {
    OutOfMemory,
    ReadOnly,
    Queued,
}

impl Unwritten {
    pub fn reply(self) -> Reply {
        match self {
            Unwritten::OutOfMemory => Reply::out_of_memory(),
            Unwritten::ReadOnly => Reply::read_only(),
            Unwritten::Queued => Reply::queued(),
        }
    }
}

impl Server {
    /// Returns whether it hit, or else the reply that was neither a hit nor a miss.
    #[inline]
    pub fn get<O: Observer + ?Sized>(&mut self, key: Key, o: &mut O) -> Result<bool, Reply> {
        if self.in_transaction() {
            return Err(self.spell_out("GET", key, o));
        }
        self.admit(false, o).expect("GET is never refused");
        match self.lookup(key, Access::Read, o) {
            Some(subject) if self.dbs[subject.db].kind(subject.id) != Type::String => {
                self.stats.error_replies += 1;
                Err(Reply::wrong_type())
            }
            found => Ok(found.is_some()),
        }
    }

    /// One command that writes a value of any type.
    #[inline(always)]
    pub fn store<O: Observer + ?Sized>(
        &mut self,
        key: Key,
        value: Value,
        deadline: Option<Millis>,
        o: &mut O,
    ) -> Result<(), Unwritten> {
        if self.in_transaction() || self.is_read_only() {
            return Err(self.hold_back(Queued::Store { key, value, deadline }, o));
        }
        self.admit(true, o).map_err(|Refused| Unwritten::OutOfMemory)?;
        self.write_generated(value.kind().writer(), key, value, deadline, o);
        Ok(())
    }

    pub fn delete<O: Observer + ?Sized>(&mut self, key: Key, lazily: bool, o: &mut O) -> Reply {
        if self.in_transaction() || self.is_read_only() {
            return self.spell_out("DEL", key, o);
        }
        self.admit(false, o).expect("DEL is never refused");
        let Some(subject) = self.lookup(key, Access::Quiet, o) else { return Reply::flag(false) };
        let deadline = self.remove(subject, Cause::Command, lazily || self.config.lazy_user_del, o);
        self.announce(subject, deadline, Cause::Command, lazily, o);
        Reply::flag(true)
    }

    #[inline]
    fn admit<O: Observer + ?Sized>(&mut self, denies_oom: bool, o: &mut O) -> Result<(), Refused> {
        self.now += cost::COMMAND;
        self.gate(denies_oom, o).inspect_err(|_| self.stats.error_replies += 1)?;
        self.stats.commands += 1;
        Ok(())
    }

    #[cold]
    fn spell_out<O: Observer + ?Sized>(&mut self, command: &str, key: Key, o: &mut O) -> Reply {
        self.execute(&[command.into(), self.names.spell(key)], &mut |server: &Server, step: Step| o.step(server, step))
    }

    /// A write is queued, or else turned away.
    #[cold]
    fn hold_back<O: Observer + ?Sized>(&mut self, write: Queued, o: &mut O) -> Unwritten {
        self.now += cost::COMMAND;
        let error = match (self.gate(true, o), self.is_read_only(), &mut self.transaction) {
            (Ok(()), false, Some(transaction)) => {
                transaction.push(write);
                return Unwritten::Queued;
            }
            (Ok(()), ..) => Unwritten::ReadOnly,
            (Err(Refused), ..) => Unwritten::OutOfMemory,
        };
        self.stats.error_replies += 1;
        self.spoil_transaction();
        error
    }

    #[inline(always)]
    pub(crate) fn write_generated<O: Observer + ?Sized>(
        &mut self,
        event: &'static str,
        key: Key,
        value: Value,
        deadline: Option<Millis>,
        o: &mut O,
    ) {
        let (db, copy) = (self.selected, self.is_propagating().then(|| value.clone()));
        let old = self.lookup(key, Access::Write, o);
        let subject = self.put(key, old, value, o);
        self.set_deadline(subject, deadline, o);
        self.notify(event, db, key, o);
        if deadline.is_some() {
            self.notify("expire", db, key, o);
        }
        if let Some(value) = copy {
            let write = |life| Write::Store { key, value: value.clone(), life };
            let as_sent = write(deadline.map(|deadline| Life::For(deadline - self.now.millis())));
            self.propagate_either(db, &[write(deadline.map(Life::Until))], as_sent, o);
        }
    }
}
