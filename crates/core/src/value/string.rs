//! Strings: embedded in their object while short, and raw, with room to grow, once edited.

use std::rc::Rc;

use super::{Encoding, Value};
use crate::Bytes;
use crate::memory::{OBJECT, allocation, sds, sds_header};

/// Object, header, 44 bytes and a zero fill one 64-byte allocation.
const EMBEDDED_MAX: u64 = 44;
const SPARE_MAX: u64 = 1 << 20;

/// A signed 64-bit number in its one canonical form: no plus sign, space or leading zero.
pub fn integer(text: &[u8]) -> Option<i64> {
    let canonical = matches!(text, b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    str::from_utf8(text).ok().filter(|_| canonical)?.parse().ok()
}

pub(super) fn fresh_encoding(length: u64) -> Encoding {
    if length <= EMBEDDED_MAX { Encoding::Embstr } else { Encoding::Raw }
}

#[inline]
pub(super) fn fresh_memory(length: u64) -> Bytes {
    if length <= EMBEDDED_MAX { allocation(OBJECT.0 + 3 + length + 1) } else { OBJECT + sds(length) }
}

#[derive(Clone, Debug)]
pub struct Text {
    pub(super) bytes: Vec<u8>,
    pub(super) encoding: Encoding,
    pub(super) memory: Bytes,
    /// How long a raw string can get without a new allocation.
    room: u64,
}

impl Text {
    pub(super) fn new(bytes: &[u8]) -> Text {
        let length = bytes.len() as u64;
        Text { encoding: fresh_encoding(length), memory: fresh_memory(length), ..Text::raw(bytes.to_vec()) }
    }

    fn raw(bytes: Vec<u8>) -> Text {
        let length = bytes.len() as u64;
        let mut text = Text { bytes, encoding: Encoding::Raw, memory: Bytes(0), room: 0 };
        text.allocate(length, sds_header(length));
        text
    }

    fn allocate(&mut self, length: u64, header: u64) {
        let block = allocation(header + length + 1);
        // A header can only record so much spare room, and the smallest records none.
        let most = match header {
            1 => length,
            3 => u8::MAX.into(),
            5 => u16::MAX.into(),
            _ => u32::MAX.into(),
        };
        (self.memory, self.room) = (OBJECT + block, (block.0 - header - 1).min(most));
    }
}

impl Value {
    /// A raw string of zero bytes, as SETRANGE makes for a missing key.
    pub(crate) fn zeros(length: usize) -> Value {
        Value::Text(Rc::new(Text::raw(vec![0; length])))
    }

    /// Writes into a string, padding with zeros. One that must grow doubles, to make the next append cheap.
    pub(crate) fn overwrite(&mut self, offset: usize, bytes: &[u8]) {
        if !matches!(self, Value::Text(text) if text.encoding == Encoding::Raw) {
            *self = Value::Text(Rc::new(Text::raw(self.bytes().into_owned())));
        }
        let Value::Text(text) = self else { unreachable!("the string was just made raw") };
        let (text, end) = (Rc::make_mut(text), offset + bytes.len());
        if end as u64 > text.room {
            let roomy = end as u64 + (end as u64).min(SPARE_MAX);
            text.allocate(roomy, sds_header(roomy).max(3));
        }
        text.bytes.resize(end.max(text.bytes.len()), 0);
        text.bytes[offset..end].copy_from_slice(bytes);
    }
}
