//! What belongs to a connection: its selected database, and the commands that it has queued since MULTI.

use crate::allowance::{VECTOR, real_bytes};
use crate::reply::Args;
use crate::store::{Key, Value};
use crate::units::{Bytes, Millis};

#[derive(Clone, Debug, Default)]
pub(crate) struct Client {
    pub db: usize,
    pub transaction: Option<Transaction>,
    /// EXEC is running its queue.
    pub is_executing: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Transaction {
    pub queue: Vec<Queued>,
    /// One of its commands was rejected, so none will run.
    pub is_spoiled: bool,
    /// One of them has the `denyoom` flag.
    pub adds_data: bool,
    pub real_bytes: Bytes,
}

#[derive(Clone, Debug)]
pub(crate) enum Queued {
    Command(Args),
    /// The write of a generated value, which is never spelt out.
    Store {
        key: Key,
        value: Value,
        deadline: Option<Millis>,
    },
}

impl Client {
    pub fn spoil_transaction(&mut self) {
        if let Some(transaction) = &mut self.transaction {
            transaction.is_spoiled = true;
        }
    }
}

impl Transaction {
    pub fn push(&mut self, queued: Queued, adds_data: bool) {
        self.real_bytes += Bytes(VECTOR);
        self.real_bytes += match &queued {
            Queued::Command(args) => real_bytes(args),
            Queued::Store { value, .. } => value.real_bytes(),
        };
        self.adds_data |= adds_data;
        self.queue.push(queued);
    }
}
