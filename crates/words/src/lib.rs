//! Text for people: messages that name an entry, and the Fluent catalogues that put them into words.
//!
//! An entry may mark a phrase with a tone, as in `<stale>6 had expired</>`. Arguments never can.

mod catalogue;
mod id;
mod language;
mod message;
mod numbers;

pub use catalogue::{Catalogue, Phrase};
pub use id::MessageId;
pub use language::Language;
pub use message::{Arg, Message};
pub use numbers::{grouped, stopwatch};
