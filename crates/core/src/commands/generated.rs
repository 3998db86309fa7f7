//! The GET, SET and DEL of generated traffic, which are never spelt out and whose replies nobody reads.
//!
//! Each is the short way for a plain server. In a transaction or on a replica, a command has more to
//! pass, and is sent the way that a typed one is. A test holds the two ways to the same result.

use super::stalling::feed_monitors;
use super::{CommandId, Refused, gate};
use crate::client::Queued;
use crate::evict::Evicting;
use crate::lookup::{Access, lookup, set_key};
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::server::{Observed, Observer, Server};
use crate::step::Step;
use crate::store::value::Type;
use crate::store::{Cause, Key, Value};
use crate::units::Millis;
use crate::{cost, keyspace};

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
    #[inline(always)]
    pub fn get<O: Observer + ?Sized>(&mut self, key: Key, observer: &mut O) -> Result<bool, Reply> {
        if self.in_transaction() {
            return Err(self.spell_out(CommandId::Get, key, observer));
        }
        let db = self.selected();
        let server = &mut self.observed(observer);
        admit(server, false).expect("GET is never refused");
        tell_monitors(server, key, None);
        match lookup(server, db, key, Access::Read) {
            Some(subject) if server.dbs[db].kind(subject.id) != Type::String => {
                server.stats.error_replies += 1;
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
        observer: &mut O,
    ) -> Result<(), Unwritten> {
        if self.in_transaction() || self.is_read_only() {
            return Err(hold_back(&mut self.observed(observer), Queued::Store { key, value, deadline }));
        }
        let db = self.selected();
        let server = &mut self.observed(observer);
        admit(server, true).map_err(|Refused| Unwritten::OutOfMemory)?;
        tell_monitors(server, key, Some(&value));
        set_key(server, KeyEvent::of_write(value.kind()), db, key, value, deadline);
        Ok(())
    }

    pub fn delete<O: Observer + ?Sized>(&mut self, key: Key, lazily: bool, observer: &mut O) -> Reply {
        if self.in_transaction() || self.is_read_only() {
            return self.spell_out(CommandId::Del, key, observer);
        }
        let db = self.selected();
        let server = &mut self.observed(observer);
        admit(server, false).expect("DEL is never refused");
        tell_monitors(server, key, None);
        let Some(subject) = lookup(server, db, key, Access::Quiet) else { return Reply::flag(false) };
        let deadline = keyspace::remove(server, subject, Cause::Command, lazily || server.config.lazy_user_del);
        keyspace::announce(server, subject, deadline, Cause::Command, lazily);
        Reply::flag(true)
    }

    #[cold]
    fn spell_out<O: Observer + ?Sized>(&mut self, command: CommandId, key: Key, observer: &mut O) -> Reply {
        let args = [command.into_str().to_ascii_uppercase().into(), self.names.spell(key)];
        self.execute(&args, &mut |server: &Server, step: Step| observer.step(server, step))
    }
}

#[inline]
fn admit(server: &mut impl Evicting, denies_oom: bool) -> Result<(), Refused> {
    server.now += cost::COMMAND;
    gate(server, denies_oom).inspect_err(|_| server.stats.error_replies += 1)?;
    server.stats.commands += 1;
    Ok(())
}

#[inline(always)]
fn tell_monitors(server: &mut impl Evicting, key: Key, value: Option<&Value>) {
    if !server.readers.is_empty() {
        let words = ["GET".len() as u64, server.names.length(key)];
        feed_monitors(server, &mut words.into_iter().chain(value.map(|value| value.len() as u64)));
    }
}

/// A write is queued, or else turned away.
#[cold]
fn hold_back(server: &mut Observed<impl Observer + ?Sized>, write: Queued) -> Unwritten {
    server.now += cost::COMMAND;
    let error = match (gate(server, true), server.is_read_only(), &mut server.client().transaction) {
        (Ok(()), false, Some(transaction)) => {
            transaction.push(write, true);
            return Unwritten::Queued;
        }
        (Ok(()), ..) => Unwritten::ReadOnly,
        (Err(Refused), ..) => Unwritten::OutOfMemory,
    };
    server.stats.error_replies += 1;
    server.client().spoil_transaction();
    error
}
