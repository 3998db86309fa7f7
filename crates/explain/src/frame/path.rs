//! A panel of four questions, with their answers so far.

use keyfall_core::{Key, Server};
use keyfall_sim::redis_cli;
use keyfall_words::{Arg, Message, MessageId, message};
use strum::IntoStaticStr;

use super::Listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Tone {
    Look,
    Alive,
    Stale,
    Gone,
    Refused,
}

/// `None` until things have got that far.
pub type Answer = Option<(Tone, Message)>;
pub type Station = (MessageId, Answer);

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub title: MessageId,
    pub stations: Vec<Station>,
    /// The write or the key in question. Without one, the stations are facts in no order.
    pub subject: Option<String>,
    pub(crate) listing: Listing,
}

impl Tone {
    pub fn says(self, value: impl Into<Arg>) -> Answer {
        Some((self, message!("value", value = value.into())))
    }
}

impl Path {
    /// A key as a subject.
    pub(crate) fn name(key: Key, server: &Server) -> String {
        redis_cli::brief(&server.names().spell(key), 60)
    }
}
