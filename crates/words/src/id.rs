//! The name of an entry, checked against the English catalogues as the program is compiled.

use std::cmp::Ordering;

/// Every entry's name, in order. Only the compiler reads it, so it is in no binary.
const KNOWN: &[&str] = include!(concat!(env!("OUT_DIR"), "/ids.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageId(&'static str);

/// The [`MessageId`] of this name.
///
/// ```
/// assert_eq!(keyfall_words::id!("step").as_str(), "step");
/// ```
///
/// ```compile_fail
/// keyfall_words::id!("no-such-entry");
/// ```
#[macro_export]
macro_rules! id {
    ($name:expr) => {{
        const ID: $crate::MessageId = $crate::MessageId::known($name).expect(concat!("no message is called ", $name));
        ID
    }};
}

impl MessageId {
    /// For [`id!`].
    #[doc(hidden)]
    pub const fn known(name: &'static str) -> Option<MessageId> {
        let mut known = KNOWN;
        while let (before, [middle, after @ ..]) = known.split_at(known.len() / 2) {
            known = match compare(name.as_bytes(), middle.as_bytes()) {
                Ordering::Less => before,
                Ordering::Equal => return Some(MessageId(name)),
                Ordering::Greater => after,
            };
        }
        None
    }

    pub const fn as_str(self) -> &'static str {
        self.0
    }
}

/// `Ord` cannot be called while compiling.
const fn compare(one: &[u8], other: &[u8]) -> Ordering {
    match (one, other) {
        ([], []) => Ordering::Equal,
        ([first, one @ ..], [its, other @ ..]) if *first == *its => compare(one, other),
        ([first, ..], [its, ..]) if *first < *its => Ordering::Less,
        ([], _) => Ordering::Less,
        _ => Ordering::Greater,
    }
}
