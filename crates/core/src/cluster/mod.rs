//! A cluster's share of the work: which slot a key is in, and which node owns that slot.
//!
//! Memory plays no part in either. Each node has its own limit, pool and cycles, and knows nothing of the others'.

pub(crate) mod migration;

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use crc::{CRC_16_XMODEM, Crc};
pub use migration::Migration;

use crate::reply::Reply;
use crate::store::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClusterStep {
    /// A command's key is in one of this node's slots.
    Routed { key: Key },
}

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

/// `keyHashSlot`.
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

    /// `getNodeByQuery`: turns away a command whose keys are in several slots, or in another node's.
    pub(crate) fn admit(&self, keys: &[impl AsRef<[u8]>]) -> Result<(), Reply> {
        let mut slots = keys.iter().map(|key| slot(key.as_ref()));
        let Some(slot) = slots.next() else { return Ok(()) };
        if slots.any(|other| other != slot) {
            return Err(Reply::Error("CROSSSLOT Keys in request don't hash to the same slot".to_owned()));
        }
        match self.owner(slot) {
            owner if owner == self.node => Ok(()),
            owner => Err(Reply::Error(format!("MOVED {slot} {}:6379", NODES[owner]))),
        }
    }

    pub(crate) fn assign(&mut self, slots: RangeInclusive<u16>, node: usize) {
        slots.for_each(|slot| Rc::make_mut(&mut self.owners)[usize::from(slot)] = node as u8);
    }
}
