//! Moving the keys of some slots from one node to another.

use std::ops::RangeInclusive;

use super::slot;
use crate::keyspace::{self, Keys, Keyspace};
use crate::lookup::{self, Looking};
use crate::notify::KeyEvent;
use crate::store::{Cause, Key, Names, Subject, Value, Which};
use crate::units::Millis;

/// A cluster has no other database.
const DB: usize = 0;

/// Keys on their way to another node.
#[derive(Clone, Debug)]
pub struct Migration {
    names: Names,
    migrants: Vec<Migrant>,
}

#[derive(Clone, Debug)]
struct Migrant {
    key: Key,
    value: Value,
    deadline: Option<Millis>,
}

impl Keyspace {
    /// Every key with its slot.
    pub fn slots(&self) -> impl Iterator<Item = (Subject, u16)> {
        let mut name = Vec::new();
        self.dbs[DB].members(Which::Main).map(move |(id, entry)| {
            self.names.spell_into(entry.key, &mut name);
            (self.subject(DB, id), slot(&name))
        })
    }

    pub fn migration(&self, slots: &RangeInclusive<u16>) -> Migration {
        let migrant = |subject: Subject| Migrant {
            key: subject.key,
            value: self.dbs[DB].value(subject.id).into_owned(),
            deadline: self.deadline(subject),
        };
        Migration { names: self.names.clone(), migrants: self.keys_in(slots).into_iter().map(migrant).collect() }
    }

    fn keys_in(&self, slots: &RangeInclusive<u16>) -> Vec<Subject> {
        self.slots().filter(|(_, slot)| slots.contains(slot)).map(|(subject, _)| subject).collect()
    }
}

pub(crate) fn give_up(server: &mut impl Keys, slots: &RangeInclusive<u16>) {
    for subject in server.keys_in(slots) {
        let deadline = keyspace::remove(server, subject, Cause::Migration, false);
        keyspace::announce(server, subject, deadline, Cause::Migration, false);
    }
}

pub(crate) fn take_in(server: &mut impl Looking, migration: &Migration) {
    for Migrant { key, value, deadline } in &migration.migrants {
        let key = server.names.adopt(*key, &migration.names);
        lookup::set_key(server, KeyEvent::Restore, DB, key, value.clone(), *deadline);
    }
}
