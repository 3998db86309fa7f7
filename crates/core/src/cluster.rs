//! A cluster's share of the work: which slot a key is in, and which node owns that slot.
//!
//! Memory plays no part in either. Each node has its own limit, pool and cycles, and knows nothing of the others'.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use crc::{CRC_16_XMODEM, Crc};

use crate::dict::Which;
use crate::name::Names;
use crate::step::Cause;
use crate::value::Value;
use crate::{Key, Millis, Observer, Reply, Server, Step, Subject};

pub const SLOTS: u16 = 16_384;
pub const NODES: [&str; 3] = ["a", "b", "c"];

static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

/// The part of a name that is hashed: what stands between its first `{` and the next `}`, or else all of it.
pub fn hashed_part(name: &[u8]) -> Range<usize> {
    let start = name.iter().position(|&byte| byte == b'{').map(|open| open + 1);
    let tag = start.and_then(|start| Some(start..start + name[start..].iter().position(|&byte| byte == b'}')?));
    tag.filter(|tag| !tag.is_empty()).unwrap_or(0..name.len())
}

pub fn checksum(name: &[u8]) -> u16 {
    CRC.checksum(&name[hashed_part(name)])
}

pub fn slot(name: &[u8]) -> u16 {
    checksum(name) % SLOTS
}

/// What one node knows of its cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Shard {
    pub node: usize,
    /// By slot.
    pub owners: Rc<[u8]>,
}

impl Shard {
    /// Each node starts with an equal run of slots.
    pub fn new(node: usize) -> Shard {
        let owner = |slot: u16| ((2 * usize::from(slot) + 1) * NODES.len() / (2 * usize::from(SLOTS))) as u8;
        Shard { node, owners: (0..SLOTS).map(owner).collect() }
    }

    pub fn owner(&self, slot: u16) -> usize {
        self.owners[usize::from(slot)].into()
    }

    pub fn assign(&mut self, slots: RangeInclusive<u16>, node: usize) {
        slots.for_each(|slot| Rc::make_mut(&mut self.owners)[usize::from(slot)] = node as u8);
    }
}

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

impl Server {
    /// Turns away a command whose keys are in several slots, or in another node's.
    pub(crate) fn check_slots(&mut self, keys: &[&[u8]], o: &mut dyn Observer) -> Result<(), Reply> {
        let (Some(shard), Some(&first)) = (&self.shard, keys.first()) else { return Ok(()) };
        let (slot, owner) = (slot(first), shard.owner(slot(first)));
        if keys.iter().any(|key| self::slot(key) != slot) {
            return Err(Reply::Error("CROSSSLOT Keys in request don't hash to the same slot".to_owned()));
        }
        if owner != shard.node {
            return Err(Reply::Error(format!("MOVED {slot} {}:6379", NODES[owner])));
        }
        let key = self.names.key(first);
        o.step(self, Step::Routed { key });
        Ok(())
    }

    /// Every key with its slot.
    pub fn slots(&self) -> impl Iterator<Item = (Subject, u16)> {
        let mut name = Vec::new();
        self.dbs[0].members(Which::Main).map(move |(id, entry)| {
            self.names.spell_into(entry.key, &mut name);
            (self.subject(0, id), slot(&name))
        })
    }

    fn keys_in(&self, slots: &RangeInclusive<u16>) -> Vec<Subject> {
        self.slots().filter(|(_, slot)| slots.contains(slot)).map(|(subject, _)| subject).collect()
    }

    pub fn migration(&self, slots: &RangeInclusive<u16>) -> Migration {
        let migrant = |subject: Subject| Migrant {
            key: subject.key,
            value: self.dbs[0].value(subject.id).into_owned(),
            deadline: self.deadline(subject),
        };
        Migration { names: self.names.clone(), migrants: self.keys_in(slots).into_iter().map(migrant).collect() }
    }

    pub fn give_up(&mut self, slots: &RangeInclusive<u16>, o: &mut dyn Observer) {
        for subject in self.keys_in(slots) {
            let deadline = self.remove(subject, Cause::Migration, false, o);
            self.announce(subject, deadline, Cause::Migration, false, o);
        }
    }

    pub fn take_in(&mut self, Migration { names, migrants }: &Migration, o: &mut dyn Observer) {
        for Migrant { key, value, deadline } in migrants {
            let key = self.names.adopt(*key, names);
            self.write_generated("restore", key, value.clone(), *deadline, o);
        }
    }
}
