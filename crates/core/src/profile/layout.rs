//! The size of each thing that `used_memory` counts, on a 64-bit server with its bundled jemalloc.

use enumset::{EnumSet, EnumSetType};
use strum::IntoStaticStr;

use super::table::Table;
use crate::units::Bytes;

#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    /// With one client. It counts against `maxmemory` like anything else.
    pub empty_server: Bytes,
    /// What an empty server has resident: mostly its program.
    pub empty_process: Bytes,
    /// Another connection, with its first buffers.
    pub client: Bytes,
    pub record: Record,
    /// That of the keyspace. A large collection has one of the same kind inside.
    pub table: Table,
    /// A name, a value and a link. Up to 7.2 a key has one in the main dict, and another in expires.
    pub dict_entry: Bytes,
    pub object: Bytes,
    /// The parts of an object before its pointer, from the lowest bit up.
    pub header: &'static [(HeaderPart, u32)],
    /// The longest string that a three-byte header can describe.
    longest_short: u64,
    pub quicklist_header: Bytes,
    pub quicklist_node: Bytes,
    /// A block is asked for with room for 16 kB and its header, and the allocator rounds that up.
    pub backlog_block: Bytes,
}

/// How a key's name, object, deadline and value are shared out among allocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    /// The name, the object and each dict's entry have one each. A short value lies in its object.
    Scattered,
    /// Redis's `kvobj`: the object holds the name and any deadline, and the value if all fit in 64 bytes.
    Kvobj,
    /// Valkey's is the same up to 128 bytes, and a value inside takes over the bytes of the pointer.
    Valkey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum HeaderPart {
    Type,
    #[strum(serialize = "enc")]
    Encoding,
    Lru,
    Refcount,
    /// Which of a name, a deadline and a value follow in the same allocation.
    Flags,
}

/// Of a key.
#[derive(Debug, EnumSetType)]
pub enum Part {
    Entry,
    Object,
    Name,
    Deadline,
    Value,
}

/// What a key's object was given room for. It keeps that room until it is allocated again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// The encoding `embstr`.
    pub holds_value: bool,
    pub holds_deadline: bool,
}

/// `OBJ_ENCODING_EMBSTR_SIZE_LIMIT`: the object, a header, so many bytes and a zero fill one 64-byte allocation.
pub const LONGEST_EMBEDDED: u64 = 44;
/// The smallest string header that records spare room.
pub(crate) const SHORT_HEADER: u64 = 3;
const CLOSING_ZERO: u64 = 1;
pub const POINTER: u64 = 8;
const DEADLINE: u64 = 8;
/// The most that a name and a value may come to in a `kvobj`.
const KVOBJ_ROOM: u64 = 41;
/// The same in Valkey, with the name's header and any deadline.
const VALKEY_ROOM: u64 = 116;
/// From this length of name, an object always has room for a deadline, so that it need never be copied for one.
const LONG_NAME: u64 = 128;

impl Layout {
    /// As measured on 7.2.
    pub(super) const CLASSIC: Layout = Layout {
        empty_server: Bytes(955_984),
        empty_process: Bytes(11_046_912),
        client: Bytes(38_000),
        record: Record::Scattered,
        table: Table::Entries,
        dict_entry: Bytes(24),
        object: Bytes(16),
        header: &[(HeaderPart::Type, 4), (HeaderPart::Encoding, 4), (HeaderPart::Lru, 24), (HeaderPart::Refcount, 32)],
        longest_short: 255,
        quicklist_header: Bytes(40),
        quicklist_node: Bytes(40),
        backlog_block: Bytes(20 << 10),
    };

    pub(super) const REDIS_8: Layout = Layout {
        empty_server: Bytes(800_664),
        empty_process: Bytes(12_374_016),
        client: Bytes(18_000),
        record: Record::Kvobj,
        table: Table::Links,
        header: &[
            (HeaderPart::Type, 4),
            (HeaderPart::Encoding, 4),
            (HeaderPart::Refcount, 23),
            (HeaderPart::Flags, 9),
            (HeaderPart::Lru, 24),
        ],
        longest_short: 252,
        quicklist_header: Bytes(48),
        ..Layout::CLASSIC
    };

    pub(super) const VALKEY_9: Layout = Layout {
        empty_server: Bytes(971_472),
        empty_process: Bytes(11_673_600),
        client: Bytes(17_000),
        record: Record::Valkey,
        table: Table::Buckets,
        header: &[
            (HeaderPart::Type, 4),
            (HeaderPart::Encoding, 4),
            (HeaderPart::Lru, 24),
            (HeaderPart::Flags, 3),
            (HeaderPart::Refcount, 29),
        ],
        longest_short: 252,
        ..Layout::CLASSIC
    };

    /// Whether a key's name and deadline lie in its object. No two keys can then share one.
    #[inline]
    pub fn is_joined(&self) -> bool {
        self.record != Record::Scattered
    }

    /// What a key's place in either dict takes, besides the dict's own memory.
    #[inline]
    pub fn entry(&self) -> Bytes {
        if self.is_joined() { Bytes(0) } else { self.dict_entry }
    }

    /// A string that has never been edited, with an object that has no name in it.
    #[inline]
    pub fn string(&self, length: u64) -> Bytes {
        if length <= LONGEST_EMBEDDED {
            allocation(self.object.0 + SHORT_HEADER + length + CLOSING_ZERO)
        } else {
            self.object + sds(length)
        }
    }

    /// Whether a client's argument of this length arrives as an `embstr`.
    pub(crate) fn embeds_argument(&self, length: u64) -> bool {
        match self.record {
            Record::Scattered | Record::Kvobj => length <= LONGEST_EMBEDDED,
            Record::Valkey => length <= VALKEY_ROOM,
        }
    }

    /// `kvobjSet` and `objectSetKeyAndExpire`: the shape of a new object. `text` is the length of a string that may go in.
    #[inline]
    pub fn shape(&self, name: u64, text: Option<u64>, has_deadline: bool) -> Shape {
        let holds_value = text.is_some_and(|text| match self.record {
            Record::Scattered => text <= LONGEST_EMBEDDED,
            Record::Kvobj => name + text <= KVOBJ_ROOM,
            Record::Valkey => self.name(name) + text + if has_deadline { DEADLINE } else { 0 } <= VALKEY_ROOM,
        });
        Shape { holds_value, holds_deadline: has_deadline || name >= LONG_NAME }
    }

    /// The same object once it is given a deadline. Valkey uses room that the allocator's rounding left, if it can.
    pub fn with_deadline(&self, name: u64, text: u64, shape: Shape) -> Shape {
        let bare = self.embedding(self.name(name), text);
        let has_room = shape.holds_deadline || (self.record == Record::Valkey && bare + DEADLINE <= allocation(bare).0);
        match has_room {
            true => Shape { holds_deadline: true, ..shape },
            false => self.shape(name, shape.holds_value.then_some(text), true),
        }
    }

    /// The one allocation of a joined key. `text` is the length of its value, which counts if it lies inside.
    pub fn joined(&self, name: u64, text: u64, shape: Shape) -> Bytes {
        let name = self.name(name);
        let bare = if shape.holds_value { self.embedding(name, text) } else { self.object.0 + name };
        allocation(bare + if shape.holds_deadline { DEADLINE } else { 0 })
    }

    /// An object with a name of so many bytes and a value inside.
    fn embedding(&self, name: u64, text: u64) -> u64 {
        let text = SHORT_HEADER + text + CLOSING_ZERO;
        name + self.object.0 + if self.record == Record::Valkey { text.saturating_sub(POINTER) } else { text }
    }

    /// Inside an object, a name comes after one byte that gives the size of its header.
    fn name(&self, length: u64) -> u64 {
        1 + if length == 0 { 1 + CLOSING_ZERO } else { self.sds_length(length) }
    }

    /// A string with its header and closing zero, before the allocator rounds it up.
    pub(crate) fn sds_length(&self, length: u64) -> u64 {
        self.sds_header(length) + length + CLOSING_ZERO
    }

    pub(crate) fn sds_header(&self, length: u64) -> u64 {
        sds_header(if length > self.longest_short { length.max(256) } else { length })
    }

    /// What a new string key with no deadline takes, leaving out the tables.
    #[inline]
    pub fn plain_key(&self, name: u64, text: u64) -> Bytes {
        match self.shape(name, Some(text), false) {
            _ if !self.is_joined() => self.dict_entry + sds(name) + self.string(text),
            shape => self.joined(name, text, shape) + if shape.holds_value { Bytes(0) } else { sds(text) },
        }
    }

    /// The allocations of a new string key, each with what it holds. The tables are left out.
    pub fn string_key(&self, name: u64, text: u64, has_deadline: bool) -> Vec<(EnumSet<Part>, Bytes)> {
        let shape = self.shape(name, Some(text), false);
        let shape = if has_deadline && self.is_joined() { self.with_deadline(name, text, shape) } else { shape };
        let only_if = |condition: bool, part: Part| if condition { part.into() } else { EnumSet::empty() };
        let object = only_if(shape.holds_value, Part::Value) | Part::Object;
        let deadline = only_if(has_deadline, Part::Deadline);
        let apart = (only_if(!shape.holds_value, Part::Value), sds(text));
        let mut allocations = match self.record {
            Record::Scattered => vec![
                (Part::Entry.into(), self.dict_entry),
                (Part::Name.into(), sds(name)),
                (object, if shape.holds_value { self.string(text) } else { self.object }),
                apart,
                (deadline, self.dict_entry),
            ],
            Record::Kvobj | Record::Valkey => {
                vec![(object | Part::Name | deadline, self.joined(name, text, shape)), apart]
            }
        };
        allocations.retain(|(parts, _)| !parts.is_empty());
        allocations
    }
}

/// What the allocator hands out for a request: steps of 8 up to 64, then four steps to each doubling.
#[inline]
pub fn allocation(request: u64) -> Bytes {
    let step = if request <= 64 { 8 } else { request.next_power_of_two() / 8 };
    Bytes((request + step - 1) & !(step - 1))
}

/// The header of a Redis string (an sds) that can hold `length` bytes.
#[inline]
fn sds_header(length: u64) -> u64 {
    match length {
        1..32 => 1,
        0 | 32..256 => SHORT_HEADER,
        256..65_536 => 5,
        _ => 9,
    }
}

/// A string in an allocation of its own. Where the versions' headers differ, the rounding hides it.
#[inline]
pub fn sds(length: u64) -> Bytes {
    allocation(sds_header(length) + length + CLOSING_ZERO)
}
