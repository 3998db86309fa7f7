//! Sets: a sorted array of integers, then a listpack, then a hash table. They never convert back.

use indexmap::IndexSet;

use super::{Encoding, Hasher, integer, listpack, table_memory};
use crate::Bytes;
use crate::memory::{DICT_ENTRY, allocation, sds};

const INTSET_MAX: usize = 512;
const LISTPACK_MAX: usize = 128;

#[derive(Clone, Debug)]
pub struct Set {
    pub(super) members: IndexSet<Vec<u8>, Hasher>,
    pub(super) encoding: Encoding,
    /// Bytes for each integer of an intset: what the widest ever added needed.
    width: u64,
    packed: u64,
    strings: Bytes,
}

impl Default for Set {
    fn default() -> Set {
        Set { members: IndexSet::default(), encoding: Encoding::Intset, width: 2, packed: 0, strings: Bytes(0) }
    }
}

impl Set {
    /// Returns how many were new.
    pub(crate) fn add(&mut self, members: &[Vec<u8>]) -> usize {
        if self.members.is_empty() && integer(&members[0]).is_none() {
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
        let keeps_order = self.encoding != Encoding::Hashtable;
        let removed = if keeps_order { self.members.shift_remove(member) } else { self.members.swap_remove(member) };
        if removed {
            self.packed -= listpack::entry(member);
            self.strings -= sds(member.len() as u64);
        }
        removed
    }

    pub fn contains(&self, member: &[u8]) -> bool {
        self.members.contains(member)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Vec<u8>> {
        self.members.iter()
    }

    fn most(&self) -> usize {
        if self.encoding == Encoding::Intset { INTSET_MAX } else { LISTPACK_MAX }
    }

    pub(super) fn memory(&self) -> Bytes {
        let count = self.members.len();
        match self.encoding {
            Encoding::Intset => allocation(8 + self.width * count as u64),
            Encoding::Listpack => allocation(listpack::EMPTY + self.packed),
            _ => table_memory(count) + self.strings + Bytes(DICT_ENTRY.0 * count as u64),
        }
    }
}
