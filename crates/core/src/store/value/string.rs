//! Strings: embedded in their object while short, and raw, with room to grow, once edited.

use std::rc::Rc;

use super::{Size, Value};
use crate::profile::layout::{Layout, SHORT_HEADER, allocation, sds};
use crate::units::Bytes;

/// `SDS_MAX_PREALLOC`.
const SPARE_MAX: u64 = 1 << 20;

/// A signed 64-bit number in its one canonical form: no plus sign, space or leading zero.
pub fn integer(text: &[u8]) -> Option<i64> {
    let canonical = matches!(text, b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    str::from_utf8(text).ok().filter(|_| canonical)?.parse().ok()
}

/// Of a string with no room to grow. The smallest header cannot record what the allocator's rounding added.
pub(super) fn size(length: u64, used: Bytes) -> Size {
    Size { used, asked: if (1..32).contains(&length) { Bytes(length + 2) } else { used } }
}

#[derive(Clone, Debug)]
pub struct Text {
    pub(super) bytes: Vec<u8>,
    /// Only once it has been edited.
    block: Option<Block>,
}

/// The allocation of an edited string.
#[derive(Clone, Copy, Debug)]
struct Block {
    size: Bytes,
    /// How long the string can get within it.
    room: u64,
    header: u64,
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
        Block { size, room: (size.0 - header - 1).min(most), header }
    }
}

impl Text {
    pub(super) fn new(bytes: &[u8]) -> Text {
        Text { bytes: bytes.to_vec(), block: None }
    }

    fn raw(bytes: Vec<u8>, layout: &Layout) -> Text {
        let length = bytes.len() as u64;
        Text { bytes, block: Some(Block::new(length, layout.sds_header(length))) }
    }

    pub(super) fn unedited_length(&self) -> Option<u64> {
        self.block.is_none().then_some(self.bytes.len() as u64)
    }

    pub(super) fn size(&self) -> Size {
        let length = self.bytes.len() as u64;
        match self.block {
            Some(block) if block.header > 1 => Size { used: block.size, asked: block.size },
            _ => size(length, sds(length)),
        }
    }
}

impl Value {
    /// A copy of a string has no room to grow.
    pub(crate) fn duplicate(&self, layout: &Layout) -> Value {
        match self {
            Value::Text(text) if text.block.is_some() => Value::Text(Rc::new(Text::raw(text.bytes.clone(), layout))),
            Value::Shared(number) => Value::Integer((*number).into()),
            other => other.clone(),
        }
    }
    /// A raw string of zero bytes, as SETRANGE makes for a missing key.
    pub(crate) fn zeros(length: usize, layout: &Layout) -> Value {
        Value::Text(Rc::new(Text::raw(vec![0; length], layout)))
    }

    /// Writes into a string, padding with zeros. One that must grow doubles, to make the next append cheap.
    pub(crate) fn overwrite(&mut self, offset: usize, bytes: &[u8], layout: &Layout) {
        if !matches!(self, Value::Text(text) if text.block.is_some()) {
            *self = Value::Text(Rc::new(Text::raw(self.bytes().into_owned(), layout)));
        }
        let Value::Text(text) = self else { unreachable!("the string was just made raw") };
        let text = Rc::make_mut(text);
        let end = offset + bytes.len();
        if text.block.is_some_and(|block| end as u64 > block.room) {
            let roomy = end as u64 + (end as u64).min(SPARE_MAX);
            text.block = Some(Block::new(roomy, layout.sds_header(roomy).max(SHORT_HEADER)));
        }
        text.bytes.resize(end.max(text.bytes.len()), 0);
        text.bytes[offset..end].copy_from_slice(bytes);
    }
}
