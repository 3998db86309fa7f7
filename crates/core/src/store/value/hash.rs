//! Hashes: a listpack of fields and values, then a hash table. They never convert back.

use indexmap::IndexMap;

use super::table::Table;
use super::{Encoding, Hasher, listpack};
use crate::allowance::VECTOR;
use crate::profile::layout::{Layout, allocation, sds};
use crate::units::Bytes;

/// `hash-max-listpack-entries`.
const LISTPACK_MAX: usize = 512;

#[derive(Clone, Debug)]
pub struct Hash {
    pub(super) fields: IndexMap<Vec<u8>, Vec<u8>, Hasher>,
    pub(super) encoding: Encoding,
    table: Table,
    packed: u64,
    strings: Bytes,
}

impl Default for Hash {
    fn default() -> Hash {
        Hash {
            fields: IndexMap::default(),
            encoding: Encoding::Listpack,
            table: Table::default(),
            packed: 0,
            strings: Bytes(0),
        }
    }
}

impl Hash {
    /// Takes fields and values in turn, and returns how many fields were new.
    pub(crate) fn set(&mut self, pairs: &[Vec<u8>]) -> usize {
        let before = self.fields.len();
        for [field, value] in pairs.as_chunks().0 {
            self.charge(value);
            match self.fields.insert(field.clone(), value.clone()) {
                Some(old) => self.refund(&old),
                None => self.charge(field),
            }
        }
        let too_long = pairs.iter().any(|element| element.len() > listpack::LONGEST_ELEMENT);
        if too_long || self.fields.len().max(pairs.len() / 2) > LISTPACK_MAX {
            self.encoding = Encoding::Hashtable;
        }
        self.table.fit(self.fields.len());
        self.fields.len() - before
    }

    pub(crate) fn remove(&mut self, field: &[u8]) -> bool {
        let keeps_order = self.encoding != Encoding::Hashtable;
        let value = if keeps_order { self.fields.shift_remove(field) } else { self.fields.swap_remove(field) };
        self.table.fit(self.fields.len());
        value.inspect(|value| [field, value].into_iter().for_each(|element| self.refund(element))).is_some()
    }

    pub fn get(&self, field: &[u8]) -> Option<&Vec<u8>> {
        self.fields.get(field)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Vec<u8>, &Vec<u8>)> {
        self.fields.iter()
    }

    fn charge(&mut self, element: &[u8]) {
        self.packed += listpack::entry(element);
        self.strings += sds(element.len() as u64);
    }

    fn refund(&mut self, element: &[u8]) {
        self.packed -= listpack::entry(element);
        self.strings -= sds(element.len() as u64);
    }

    pub(super) fn real_bytes(&self) -> Bytes {
        self.strings + Bytes(2 * VECTOR * self.fields.len() as u64)
    }

    pub(super) fn memory(&self, layout: &Layout) -> Bytes {
        match self.encoding {
            Encoding::Listpack => allocation(listpack::EMPTY + self.packed),
            _ => self.table.memory(layout) + self.strings + layout.dict_entry.times(self.fields.len() as u64),
        }
    }
}
