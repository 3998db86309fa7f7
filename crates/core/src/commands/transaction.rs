//! MULTI, EXEC and DISCARD, and the queue between them.

use super::call::{Answer, Call};
use super::{Args, Command};
use crate::allowance::{VECTOR, real_bytes};
use crate::value::Value;
use crate::{Bytes, Key, Millis, Reply};

#[derive(Clone, Debug)]
pub(super) enum Queued {
    Command(&'static Command, Args),
    /// The write of a generated value, which is never spelt out.
    Store {
        key: Key,
        value: Value,
        deadline: Option<Millis>,
    },
}

/// The commands queued since MULTI.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transaction {
    pub(super) queue: Vec<Queued>,
    /// One of them was rejected, so none will run.
    pub(super) spoiled: bool,
    pub(crate) real_bytes: Bytes,
}

impl Transaction {
    pub(super) fn push(&mut self, queued: Queued) {
        self.real_bytes += Bytes(VECTOR)
            + match &queued {
                Queued::Command(_, args) => real_bytes(args),
                Queued::Store { value, .. } => value.real_bytes(),
            };
        self.queue.push(queued);
    }

    pub(super) fn adds_data(&self) -> bool {
        self.queue.iter().any(|queued| match queued {
            Queued::Command(command, _) => command.denies_oom,
            Queued::Store { .. } => true,
        })
    }
}

pub fn multi(c: &mut Call) -> Answer {
    if c.server.in_transaction() {
        return Err(Reply::err("MULTI calls can not be nested"));
    }
    c.server.transaction = Some(Transaction::default());
    Ok(Reply::ok())
}

/// The queued commands share one frozen time, and no eviction comes between them.
pub fn exec(c: &mut Call) -> Answer {
    let transaction = c.server.transaction.take().ok_or_else(|| Reply::err("EXEC without MULTI"))?;
    if transaction.spoiled {
        return Err(Reply::Error("EXECABORT Transaction discarded because of previous errors.".to_owned()));
    }
    c.server.is_executing = true;
    let replies = transaction.queue.into_iter().map(|queued| run(c, queued)).collect::<Result<_, _>>();
    c.server.is_executing = false;
    replies.map(Reply::Array)
}

/// It fails only if the simulation has no room for what the command made.
fn run(c: &mut Call, queued: Queued) -> Answer {
    let before = c.server.real_bytes();
    let reply = match queued {
        Queued::Command(command, args) => Call::run(c.server, command, &args, c.o),
        Queued::Store { key, value, deadline } => {
            c.server.stats.commands += 1;
            c.server.write_generated(value.kind().writer(), key, value, deadline, c.o);
            Reply::ok()
        }
    };
    if c.server.allowance.overrun.is_some() {
        return Err(reply);
    }
    c.server.stats.error_replies += u64::from(matches!(reply, Reply::Error(_)));
    let made = c.server.real_bytes().above(before) + reply.real_bytes();
    c.server.allowance.spend(made).map(|()| reply)
}

pub fn discard(c: &mut Call) -> Answer {
    c.server.transaction.take().map(|_| Reply::ok()).ok_or_else(|| Reply::err("DISCARD without MULTI"))
}
