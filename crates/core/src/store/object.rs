//! The object that heads every value, and where the value itself is kept.

use std::borrow::Cow;
use std::collections::BTreeMap;

use slab::Slab;

use super::value::{Type, Value};
use crate::profile::Version;
use crate::profile::layout::Shape;
use crate::units::Bytes;

/// The 24 bits in every object. An LFU policy reads them as a minute and a counter; every other as a clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LruField(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Object {
    /// The 24 bits, and above them its shape.
    bits: u32,
    pub(crate) value: Handle,
}

const LRU_BITS: u32 = (1 << 24) - 1;
const HOLDS_VALUE: u32 = 1 << 24;
const HOLDS_DEADLINE: u32 = 1 << 25;

impl Object {
    /// For an entry that only lists a name.
    pub(super) const NONE: Object = Object { bits: 0, value: Handle(FILLER) };

    #[inline]
    pub(crate) fn new(lru: LruField, shape: Shape, value: Handle) -> Object {
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        Object {
            bits: lru.0 | flag(shape.holds_value, HOLDS_VALUE) | flag(shape.holds_deadline, HOLDS_DEADLINE),
            value,
        }
    }

    #[inline]
    pub fn lru(self) -> LruField {
        LruField(self.bits & LRU_BITS)
    }

    #[inline]
    pub(crate) fn set_lru(&mut self, lru: LruField) {
        self.bits = self.bits & !LRU_BITS | lru.0;
    }

    #[inline]
    pub fn shape(self) -> Shape {
        Shape { holds_value: self.bits & HOLDS_VALUE != 0, holds_deadline: self.bits & HOLDS_DEADLINE != 0 }
    }

    /// Its value is one of the shared integers, whose 24 bits stand for every key that holds it.
    pub fn is_shared(self) -> bool {
        self.value.shared_integer().is_some()
    }
}

/// Keys that hold the same small integer share one object, and so its 24 bits. This has those of the ones in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedFields {
    used: BTreeMap<u16, LruField>,
    /// The LRU clock when the process made the objects.
    pub created: LruField,
}

impl SharedFields {
    /// The 24 bits of an object, shared or not.
    #[inline]
    pub fn get(&self, object: Object, version: Version) -> LruField {
        object.value.shared_integer().map_or(object.lru(), |number| self.of_shared(number, version))
    }

    #[cold]
    fn of_shared(&self, number: u16, version: Version) -> LruField {
        let unused = if version.rules().stamps_shared_integers { self.created } else { LruField(0) };
        self.used.get(&number).copied().unwrap_or(unused)
    }

    #[inline(always)]
    pub fn set(&mut self, object: &mut Object, field: LruField) {
        match object.value.shared_integer() {
            Some(number) => drop(self.used.insert(number, field)),
            None => object.set_lru(field),
        }
    }
}

/// A value in four bytes: two bits of tag, then a filler's length, a shared integer, or a place in the heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle(u32);

const FILLER: u32 = 0;
const SHARED: u32 = 1 << 30;
const HEAP: u32 = 2 << 30;
const TAG: u32 = 3 << 30;

impl Handle {
    pub fn shared_integer(self) -> Option<u16> {
        (self.0 & TAG == SHARED).then_some(self.0 as u16)
    }
}

/// The values that do not fit in a handle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    values: Slab<Value>,
    pub real_bytes: Bytes,
}

impl Heap {
    pub fn parts(&self) -> u64 {
        self.values.iter().map(|(_, value)| value.parts()).sum()
    }

    #[inline]
    pub fn store(&mut self, value: Value) -> Handle {
        Handle(match value {
            Value::Filler(length) => FILLER | length,
            Value::Shared(number) => SHARED | u32::from(number),
            other => {
                self.real_bytes += other.real_bytes();
                HEAP | self.values.insert(other) as u32
            }
        })
    }

    #[inline]
    pub fn kind(&self, handle: Handle) -> Type {
        if handle.0 & TAG == HEAP { self.get(handle).kind() } else { Type::String }
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Cow<'_, Value> {
        match (handle.0 & TAG, handle.0 & !TAG) {
            (FILLER, length) => Cow::Owned(Value::Filler(length)),
            (SHARED, number) => Cow::Owned(Value::Shared(number as u16)),
            (_, place) => Cow::Borrowed(&self.values[place as usize]),
        }
    }

    #[inline]
    pub fn take(&mut self, handle: Handle) -> Value {
        match handle.0 & TAG {
            HEAP => {
                let value = self.values.remove((handle.0 & !TAG) as usize);
                self.real_bytes -= value.real_bytes();
                value
            }
            _ => self.get(handle).into_owned(),
        }
    }
}
