//! Sets: a sorted array of integers, then a listpack, then a hash table. They never convert back.

use indexmap::IndexSet;

use super::{Encoding, Hasher, integer, listpack, table_memory};
use crate::Bytes;
use crate::memory::{DICT_ENTRY, allocation, sds};

const INTSET_MAX: usize = 512;
const LISTPACK_MAX: usize = 128;

#[derive(Clone, Debug)]
pub struct Set {
    /// So many members, from `m:0000000` on, are only a count until one is removed.
    generated: u32,
    members: IndexSet<Vec<u8>, Hasher>,
    pub(super) encoding: Encoding,
    /// Bytes for each integer of an intset: what the widest ever added needed.
    width: u64,
    packed: u64,
    strings: Bytes,
}

impl Default for Set {
    fn default() -> Set {
        Set {
            generated: 0,
            members: IndexSet::default(),
            encoding: Encoding::Intset,
            width: 2,
            packed: 0,
            strings: Bytes(0),
        }
    }
}

fn member(number: u32) -> Vec<u8> {
    format!("m:{number:07}").into_bytes()
}

impl Set {
    pub(super) fn generated(count: u32) -> Set {
        let mut set = Set::default();
        if count as usize <= LISTPACK_MAX {
            set.add(&(0..count).map(member).collect::<Vec<_>>());
            return set;
        }
        let strings = Bytes(sds(member(0).len() as u64).0 * u64::from(count));
        Set { generated: count, encoding: Encoding::Hashtable, strings, ..set }
    }

    pub(super) fn len(&self) -> usize {
        self.generated as usize + self.members.len()
    }

    fn has_generated(&self, wanted: &[u8]) -> bool {
        let number = wanted.strip_prefix(b"m:").and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        number.is_some_and(|number| number < self.generated && member(number) == wanted)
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
        self.packed += listpack::entry(member);
        self.strings += sds(member.len() as u64);
        if self.members.len() > self.most() || member.len() > listpack::LONGEST_ELEMENT {
            self.encoding = Encoding::Hashtable;
        }
        true
    }

    pub(crate) fn remove(&mut self, member: &[u8]) -> bool {
        if self.has_generated(member) {
            self.members.extend((0..std::mem::take(&mut self.generated)).map(self::member));
        }
        let keeps_order = self.encoding != Encoding::Hashtable;
        let removed = if keeps_order { self.members.shift_remove(member) } else { self.members.swap_remove(member) };
        if removed {
            self.packed = self.packed.saturating_sub(listpack::entry(member));
            self.strings -= sds(member.len() as u64);
        }
        removed
    }

    pub fn contains(&self, member: &[u8]) -> bool {
        self.members.contains(member) || self.has_generated(member)
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.generated).map(member).chain(self.members.iter().cloned())
    }

    fn most(&self) -> usize {
        if self.encoding == Encoding::Intset { INTSET_MAX } else { LISTPACK_MAX }
    }

    pub(super) fn memory(&self) -> Bytes {
        let count = self.len();
        match self.encoding {
            Encoding::Intset => allocation(8 + self.width * count as u64),
            Encoding::Listpack => allocation(listpack::EMPTY + self.packed),
            _ => table_memory(count) + self.strings + Bytes(DICT_ENTRY.0 * count as u64),
        }
    }
}
