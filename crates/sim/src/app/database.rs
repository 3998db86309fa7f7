//! The database behind the cache: some connections, and one queue in front of them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use keyfall_core::{Dice, Nanos};

use crate::load::Spread;

/// What `@database` says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Specification {
    /// How long a query holds its connection.
    pub latency: Nanos,
    pub spread: Spread,
    /// Without a limit, no query waits.
    pub connections: Option<u32>,
    /// Keys numbered from this up are in no table. Without it, every key is.
    pub rows: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Database {
    pub specification: Specification,
    /// For each connection in use, when it will have answered all that it has been given.
    busy_until: BinaryHeap<Reverse<Nanos>>,
    /// For each query in the queue, when its turn will come.
    turns: VecDeque<Nanos>,
}

/// Queries are served in the order that they come, so all of this is known as one is sent.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub takes: Nanos,
    pub answered: Nanos,
}

impl Database {
    pub fn new(specification: Specification) -> Database {
        Database { specification, busy_until: BinaryHeap::new(), turns: VecDeque::new() }
    }

    pub fn has_row(&self, number: u64) -> bool {
        self.specification.rows.is_none_or(|rows| number < rows)
    }

    pub fn busy(&self, now: Nanos) -> u64 {
        self.busy_until.iter().filter(|until| until.0 > now).count() as u64
    }

    pub fn queue(&self, now: Nanos) -> u64 {
        (self.turns.len() - self.turns.partition_point(|&turn| turn <= now)) as u64
    }

    pub(super) fn query(&mut self, now: Nanos, dice: &mut Dice) -> Query {
        while self.turns.pop_front_if(|turn| *turn <= now).is_some() {}
        while self.busy_until.peek().is_some_and(|until| until.0 <= now) {
            self.busy_until.pop();
        }
        let is_full = self.specification.connections.is_some_and(|most| self.busy_until.len() >= most as usize);
        let turn = if is_full { self.busy_until.pop().map(|until| until.0) } else { None };
        self.turns.extend(turn);
        let takes = self.specification.spread.draw(self.specification.latency, dice);
        let answered = Nanos(turn.unwrap_or(now).0.saturating_add(takes.0));
        self.busy_until.push(Reverse(answered));
        Query { takes, answered }
    }

    pub(super) fn real_bytes(&self) -> usize {
        (self.busy_until.len() + self.turns.len()) * size_of::<Nanos>()
    }
}
