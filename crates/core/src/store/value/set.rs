//! Sets: a sorted array of integers, then a listpack, then a hash table. They never convert back.

use indexmap::IndexSet;
use rand::RngExt;

use super::table::Table;
use super::{Encoding, Hasher, Size, integer, listpack};
use crate::allowance::VECTOR;
use crate::profile::layout::{Layout, sds};
use crate::units::{Bytes, Dice};

/// `set-max-intset-entries`.
const INTSET_MAX: usize = 512;
/// `set-max-listpack-entries`.
const LISTPACK_MAX: usize = 128;
const INTSET_HEADER: u64 = 8;

#[derive(Clone, Debug)]
pub struct Set {
    /// So many members, from `m:0000000` on, are only a count, less those that were removed.
    generated: u32,
    removed: IndexSet<u32, Hasher>,
    table: Table,
    members: IndexSet<Vec<u8>, Hasher>,
    pub(super) encoding: Encoding,
    /// Bytes for each integer of an intset: what the widest ever added needed.
    width: u64,
    packed: u64,
    strings: Bytes,
}

fn member(number: u32) -> Vec<u8> {
    format!("m:{number:07}").into_bytes()
}

impl Set {
    pub(crate) fn new(layout: &'static Layout) -> Set {
        Set {
            generated: 0,
            removed: IndexSet::default(),
            table: Table::new(layout),
            members: IndexSet::default(),
            encoding: Encoding::Intset,
            width: 2,
            packed: 0,
            strings: Bytes(0),
        }
    }

    pub(super) fn generated(count: u32, layout: &'static Layout) -> Set {
        let mut set = Set::new(layout);
        if count as usize <= LISTPACK_MAX {
            set.add(&(0..count).map(member).collect::<Vec<_>>());
            return set;
        }
        set.table.fit(count as usize);
        Set { generated: count, encoding: Encoding::Hashtable, ..set }
    }

    pub(crate) fn len(&self) -> usize {
        self.generated as usize - self.removed.len() + self.members.len()
    }

    fn find_generated(&self, wanted: &[u8]) -> Option<u32> {
        let number = wanted.strip_prefix(b"m:").and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        number.filter(|number| *number < self.generated && !self.removed.contains(number) && member(*number) == wanted)
    }

    /// Returns how many were new.
    pub(crate) fn add(&mut self, members: &[Vec<u8>]) -> usize {
        if self.len() == 0 && integer(&members[0]).is_none() {
            self.encoding = Encoding::Listpack;
        }
        if members.len() > self.most() {
            self.encoding = Encoding::Hashtable;
        }
        members.iter().filter(|member| self.add_one(member)).count()
    }

    fn add_one(&mut self, member: &[u8]) -> bool {
        if self.contains(member) {
            return false;
        }
        let mut place = self.members.len();
        match (self.encoding, integer(member)) {
            (Encoding::Intset, Some(number)) => {
                place = self.members.partition_point(|other| integer(other) < Some(number));
                let needs = if i16::try_from(number).is_ok() {
                    2
                } else if i32::try_from(number).is_ok() {
                    4
                } else {
                    8
                };
                self.width = self.width.max(needs);
            }
            (Encoding::Intset, None) => self.encoding = Encoding::Listpack,
            _ => {}
        }
        self.members.shift_insert(place, member.to_vec());
        self.table.fit(self.len());
        self.packed += listpack::entry(member);
        self.strings += sds(member.len() as u64);
        if self.members.len() > self.most() || member.len() > listpack::LONGEST_ELEMENT {
            self.encoding = Encoding::Hashtable;
        }
        true
    }

    pub(crate) fn remove(&mut self, member: &[u8]) -> bool {
        let removed = match self.find_generated(member) {
            Some(number) => self.removed.insert(number),
            None => self.remove_spelt(member),
        };
        self.table.fit(self.len());
        removed
    }

    fn remove_spelt(&mut self, member: &[u8]) -> bool {
        let keeps_order = self.encoding != Encoding::Hashtable;
        let removed = if keeps_order { self.members.shift_remove(member) } else { self.members.swap_remove(member) };
        if removed {
            self.packed -= listpack::entry(member);
            self.strings -= sds(member.len() as u64);
        }
        removed
    }

    pub fn contains(&self, member: &[u8]) -> bool {
        self.members.contains(member) || self.find_generated(member).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.generated)
            .filter(|number| !self.removed.contains(number))
            .map(member)
            .chain(self.members.iter().cloned())
    }

    /// Takes out a member at random.
    pub(crate) fn pop(&mut self, dice: &mut Dice) -> Option<Vec<u8>> {
        let generated = self.generated as usize;
        let mut draws = std::iter::repeat_with(|| dice.random_range(0..(generated + self.members.len()) as u32));
        let drawn = (self.len() > 0).then(|| draws.find(|number| !self.removed.contains(number)))??;
        let spelt = (drawn as usize).checked_sub(generated).map(|index| self.members[index].clone());
        let member = spelt.unwrap_or_else(|| member(drawn));
        self.remove(&member);
        Some(member)
    }

    fn most(&self) -> usize {
        if self.encoding == Encoding::Intset { INTSET_MAX } else { LISTPACK_MAX }
    }

    pub(super) fn real_bytes(&self) -> Bytes {
        self.strings + Bytes(VECTOR * (self.members.len() + self.removed.len()) as u64)
    }

    pub(super) fn size(&self) -> Size {
        let count = self.len();
        let generated = Bytes(sds("m:0000000".len() as u64).0 * (count - self.members.len()) as u64);
        match self.encoding {
            Encoding::Intset => Size::flat(INTSET_HEADER + self.width * count as u64),
            Encoding::Listpack => Size::flat(listpack::EMPTY + self.packed),
            _ => Size { used: self.table.memory_without_values(), asked: self.table.reported_memory() }
                .with(self.strings + generated),
        }
    }
}
