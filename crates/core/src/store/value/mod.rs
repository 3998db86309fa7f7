//! Values, their encodings, and the memory that each takes.

mod hash;
mod list;
mod listpack;
mod set;
mod string;
mod table;

use std::borrow::Cow;
use std::rc::Rc;

pub use hash::Hash;
pub use list::{End, List};
pub use set::Set;
pub use string::{Text, integer};
use strum::IntoStaticStr;

use crate::allowance::VECTOR;
use crate::profile::Layout;
use crate::units::Bytes;

/// `OBJ_SHARED_INTEGERS`: the integers below this exist once, and keys point at them.
const SHARED_INTEGERS: i64 = 10_000;

/// Clones share their contents, which keeps checkpoints cheap.
#[derive(Clone, Debug)]
pub enum Value {
    /// So many `x`s: a generated value is only its length.
    Filler(u32),
    Shared(u16),
    Integer(i64),
    Text(Rc<Text>),
    List(Rc<List>),
    Set(Rc<Set>),
    Hash(Rc<Hash>),
}

/// The four type bits of an object, with the numbers that Redis stores there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Type {
    String = 0,
    List = 1,
    Set = 2,
    Hash = 4,
}

impl Type {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The four encoding bits, likewise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Encoding {
    Raw = 0,
    Int = 1,
    Hashtable = 2,
    Ziplist = 5,
    Intset = 6,
    Embstr = 8,
    Quicklist = 9,
    Listpack = 11,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Value {
    /// A string in its smallest encoding.
    pub fn string(bytes: &[u8], may_share: bool) -> Value {
        match integer(bytes) {
            Some(number) => Value::integer(number, may_share),
            None => Value::Text(Rc::new(Text::new(bytes))),
        }
    }

    pub fn integer(number: i64, may_share: bool) -> Value {
        let shared = may_share && (0..SHARED_INTEGERS).contains(&number);
        if shared { Value::Shared(number as u16) } else { Value::Integer(number) }
    }

    /// The value as loading it from a file leaves it: a string loses any room to grow.
    pub(crate) fn reread(&self, may_share: bool) -> Value {
        match self {
            Value::Shared(_) | Value::Integer(_) | Value::Text(_) => Value::string(&self.bytes(), may_share),
            other => other.clone(),
        }
    }

    /// A set of so many generated members.
    pub fn generated_set(members: u32) -> Value {
        Value::Set(Rc::new(Set::generated(members)))
    }

    #[inline]
    pub fn kind(&self) -> Type {
        match self {
            Value::Filler(_) | Value::Shared(_) | Value::Integer(_) | Value::Text(_) => Type::String,
            Value::List(_) => Type::List,
            Value::Set(_) => Type::Set,
            Value::Hash(_) => Type::Hash,
        }
    }

    pub fn encoding(&self) -> Encoding {
        match self {
            Value::Filler(length) => string::fresh_encoding((*length).into()),
            Value::Shared(_) | Value::Integer(_) => Encoding::Int,
            Value::Text(text) => text.encoding(),
            Value::List(list) => list.encoding(),
            Value::Set(set) => set.encoding,
            Value::Hash(hash) => hash.encoding,
        }
    }

    /// The encoding that a server without listpacks gives it.
    pub fn classic_encoding(&self) -> Encoding {
        match (self.encoding(), self.kind()) {
            (Encoding::Listpack, Type::List) => Encoding::Quicklist,
            (Encoding::Listpack, Type::Set) => Encoding::Hashtable,
            (Encoding::Listpack, _) => Encoding::Ziplist,
            (other, _) => other,
        }
    }

    /// A string's bytes. A collection has none.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Value::Filler(length) => vec![b'x'; *length as usize].into(),
            Value::Shared(number) => number.to_string().into_bytes().into(),
            Value::Integer(number) => number.to_string().into_bytes().into(),
            Value::Text(text) => text.bytes.as_slice().into(),
            Value::List(_) | Value::Set(_) | Value::Hash(_) => Cow::default(),
        }
    }

    /// A string's bytes, or a collection's elements.
    pub fn len(&self) -> usize {
        match self {
            Value::Filler(length) => *length as usize,
            Value::List(list) => list.items.len(),
            Value::Set(set) => set.len(),
            Value::Hash(hash) => hash.fields.len(),
            string => string.bytes().len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn memory(&self, layout: &Layout) -> Bytes {
        match self {
            Value::Filler(length) => layout.string((*length).into()),
            Value::Shared(_) => Bytes(0),
            Value::Integer(_) => layout.object,
            Value::Text(text) => text.memory(layout),
            Value::List(list) => layout.object + list.memory(layout),
            Value::Set(set) => layout.object + set.memory(layout),
            Value::Hash(hash) => layout.object + hash.memory(layout),
        }
    }

    /// What MEMORY USAGE makes of it. That takes every member of a large set to have a whole dict entry.
    pub fn reported_memory(&self, layout: &Layout) -> Bytes {
        match self {
            Value::Set(set) => layout.object + set.reported_memory(layout),
            // A shared integer costs the key nothing, but is reported as if it were its own.
            other => other.memory(layout).max(layout.object),
        }
    }

    /// What the simulation takes to hold it.
    pub(crate) fn real_bytes(&self) -> Bytes {
        let contents = match self {
            Value::Filler(_) | Value::Shared(_) => return Bytes(0),
            Value::Integer(_) => return Bytes(size_of::<Value>() as u64),
            Value::Text(text) => Bytes(text.bytes.len() as u64),
            Value::List(list) => list.real_bytes(),
            Value::Set(set) => set.real_bytes(),
            Value::Hash(hash) => hash.real_bytes(),
        };
        Bytes(2 * VECTOR) + contents
    }

    /// The allocations that freeing it takes, beyond those of a string.
    #[inline]
    pub fn parts(&self) -> u64 {
        match self {
            Value::List(list) => list.node_count(),
            Value::Set(_) | Value::Hash(_) if self.encoding() == Encoding::Hashtable => self.len() as u64,
            _ => 0,
        }
    }
}

/// Collections are iterated in the order of insertion, so their hash never shows in a result.
type Hasher = foldhash::fast::FixedState;
