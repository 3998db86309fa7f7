//! Strings: embedded in their object while short, and raw, with room to grow, once edited.

use std::rc::Rc;

use super::{Encoding, Value};
use crate::profile::layout::{LONGEST_EMBEDDED, Layout, SHORT_HEADER, allocation, sds_header};
use crate::units::Bytes;

/// `SDS_MAX_PREALLOC`.
const SPARE_MAX: u64 = 1 << 20;

/// A signed 64-bit number in its one canonical form: no plus sign, space or leading zero.
pub fn integer(text: &[u8]) -> Option<i64> {
    let canonical = matches!(text, b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    str::from_utf8(text).ok().filter(|_| canonical)?.parse().ok()
}

pub(super) fn fresh_encoding(length: u64) -> Encoding {
    if length <= LONGEST_EMBEDDED { Encoding::Embstr } else { Encoding::Raw }
}

#[derive(Clone, Debug)]
pub struct Text {
    pub(super) bytes: Vec<u8>,
    /// An embedded string has none of its own.
    block: Option<Block>,
}

/// The allocation of a raw string.
#[derive(Clone, Copy, Debug)]
struct Block {
    size: Bytes,
    /// How long the string can get within it.
    room: u64,
}

impl Block {
    fn new(length: u64, header: u64) -> Block {
        let size = allocation(header + length + 1);
        // A header can only record so much spare room, and the smallest records none.
        let most = match header {
            1 => length,
            SHORT_HEADER => u8::MAX.into(),
            5 => u16::MAX.into(),
            _ => u32::MAX.into(),
        };
        Block { size, room: (size.0 - header - 1).min(most) }
    }
}

impl Text {
    pub(super) fn new(bytes: &[u8]) -> Text {
        match fresh_encoding(bytes.len() as u64) {
            Encoding::Embstr => Text { bytes: bytes.to_vec(), block: None },
            _ => Text::raw(bytes.to_vec()),
        }
    }

    fn raw(bytes: Vec<u8>) -> Text {
        let length = bytes.len() as u64;
        Text { bytes, block: Some(Block::new(length, sds_header(length))) }
    }

    pub(super) fn encoding(&self) -> Encoding {
        if self.block.is_some() { Encoding::Raw } else { Encoding::Embstr }
    }

    pub(super) fn memory(&self, layout: &Layout) -> Bytes {
        self.block.map_or_else(|| layout.string(self.bytes.len() as u64), |block| layout.object + block.size)
    }
}

impl Value {
    /// A raw string of zero bytes, as SETRANGE makes for a missing key.
    pub(crate) fn zeros(length: usize) -> Value {
        Value::Text(Rc::new(Text::raw(vec![0; length])))
    }

    /// Writes into a string, padding with zeros. One that must grow doubles, to make the next append cheap.
    pub(crate) fn overwrite(&mut self, offset: usize, bytes: &[u8]) {
        if !matches!(self, Value::Text(text) if text.encoding() == Encoding::Raw) {
            *self = Value::Text(Rc::new(Text::raw(self.bytes().into_owned())));
        }
        let Value::Text(text) = self else { unreachable!("the string was just made raw") };
        let text = Rc::make_mut(text);
        let end = offset + bytes.len();
        if text.block.is_some_and(|block| end as u64 > block.room) {
            let roomy = end as u64 + (end as u64).min(SPARE_MAX);
            text.block = Some(Block::new(roomy, sds_header(roomy).max(SHORT_HEADER)));
        }
        text.bytes.resize(end.max(text.bytes.len()), 0);
        text.bytes[offset..end].copy_from_slice(bytes);
    }
}
