//! The policies as a table: who goes first, against who may go.

use keyfall_core::config::Ranking;
use keyfall_core::{Policy, Which};
use keyfall_words::{MessageId, id};

pub const ROWS: [(Ranking, MessageId); 5] = [
    (Ranking::Lru, id!("grid-lru")),
    (Ranking::Lfu, id!("grid-lfu")),
    (Ranking::Random, id!("grid-random")),
    (Ranking::Ttl, id!("grid-ttl")),
    (Ranking::Lrm, id!("grid-lrm")),
];

pub const COLUMNS: [(Which, MessageId); 2] = [(Which::Main, id!("grid-all")), (Which::Expires, id!("grid-volatile"))];

pub fn cell(which: Which, ranking: Ranking) -> &'static str {
    Policy::with(which, ranking).map_or("–", Policy::name)
}
