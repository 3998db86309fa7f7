//! A message: an entry of the catalogues, with its arguments.

use keyfall_core::{Bytes, Millis, Nanos};

use crate::MessageId;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub id: MessageId,
    pub args: Vec<(&'static str, Arg)>,
}

/// `message!("lookup", key = name, found = true)`. In place of the text there may be a [`MessageId`].
#[macro_export]
macro_rules! message {
    ($id:literal $($args:tt)*) => {
        $crate::message!($crate::id!($id) $($args)*)
    };
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message { id: $id, args: vec![$((stringify!($name), $crate::Arg::from($value))),*] }
    };
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Count(u64),
    Text(String),
    /// A key's name or a command.
    Code(String),
    Size(Bytes),
    Span(Nanos),
    Phrase(Message),
}

macro_rules! into_arg {
    ($($kind:ty: $convert:expr,)*) => {$(
        impl From<$kind> for Arg {
            fn from(value: $kind) -> Arg {
                ($convert)(value)
            }
        }
    )*};
}

into_arg! {
    u8: |count: u8| Arg::Count(count.into()),
    u16: |count: u16| Arg::Count(count.into()),
    u32: |count: u32| Arg::Count(count.into()),
    u64: Arg::Count,
    usize: |count| Arg::Count(count as u64),
    bool: |yes| Arg::from(if yes { "yes" } else { "no" }),
    &str: |text: &str| Arg::Text(text.to_owned()),
    String: Arg::Text,
    Bytes: Arg::Size,
    Nanos: Arg::Span,
    Millis: |span: Millis| Arg::Span(Nanos(span.0.saturating_mul(1_000_000))),
    Message: Arg::Phrase,
}
