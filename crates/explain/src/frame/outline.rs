//! The running algorithm in outline, with its current line and live values. Each topic writes its own.

use keyfall_words::{Arg, Message, MessageId, message};

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The function of Redis that does this, for whoever wants to read it.
    pub function: &'static str,
    pub lines: Vec<OutlineLine>,
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutlineLine {
    pub depth: u8,
    pub text: Message,
    pub value: Option<Arg>,
}

/// An outline that has no live values: each line's depth and text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listing {
    pub function: &'static str,
    pub lines: &'static [(u8, MessageId)],
}

impl Outline {
    pub(crate) fn new(function: &'static str, lines: Vec<OutlineLine>, current: Option<MessageId>) -> Outline {
        Outline { function, current: lines.iter().position(|line| Some(line.text.id) == current), lines }
    }
}

impl Listing {
    pub fn outline(self, current: Option<MessageId>) -> Outline {
        Outline::new(self.function, self.lines.iter().map(|&(depth, id)| bare(depth, id)).collect(), current)
    }
}

/// A line whose value, if it has one yet, is anything that a message can carry.
pub(crate) fn line<T: Into<Arg>>(depth: u8, id: MessageId, value: Option<T>) -> OutlineLine {
    OutlineLine { depth, text: message!(id), value: value.map(Into::into) }
}

pub(crate) fn bare(depth: u8, id: MessageId) -> OutlineLine {
    line(depth, id, None::<Arg>)
}

pub(crate) fn answer(yes: bool) -> Message {
    message!("answer", yes = yes)
}
