//! MULTI, EXEC and DISCARD.

use super::call::{Answer, Call};
use super::resolve;
use crate::client::{Queued, Transaction};
use crate::lookup::set_key;
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::server::Observed;

pub fn multi(c: &mut Call) -> Answer {
    if c.server.whole().in_transaction() {
        return Err(Reply::err("MULTI calls can not be nested"));
    }
    c.server.client().transaction = Some(Transaction::default());
    Ok(Reply::ok())
}

/// The queued commands share one frozen time, and no eviction comes between them.
pub fn exec(c: &mut Call) -> Answer {
    let transaction = c.server.client().transaction.take().ok_or_else(|| Reply::err("EXEC without MULTI"))?;
    if transaction.is_spoiled {
        return Err(Reply::Error("EXECABORT Transaction discarded because of previous errors.".to_owned()));
    }
    c.server.client().is_executing = true;
    let replies = transaction.queue.into_iter().map(|queued| run(c.server, queued)).collect::<Result<_, _>>();
    c.server.client().is_executing = false;
    replies.map(Reply::Array)
}

/// It fails only if the simulation has no room for what the command made.
fn run(server: &mut Observed, queued: Queued) -> Answer {
    let before = server.whole().real_bytes();
    let reply = match queued {
        Queued::Command(args) => Call::run(server, resolve::find(&args).expect("it was found to be queued"), &args),
        Queued::Store { key, value, deadline } => {
            server.stats.commands += 1;
            set_key(server, KeyEvent::of_write(value.kind()), server.whole().selected(), key, value, deadline);
            Reply::ok()
        }
    };
    if server.allowance.overrun.is_some() {
        return Err(reply);
    }
    server.stats.error_replies += u64::from(matches!(reply, Reply::Error(_)));
    let made = server.whole().real_bytes().above(before) + reply.real_bytes();
    server.allowance.spend(made).map(|()| reply)
}

pub fn discard(c: &mut Call) -> Answer {
    c.server.client().transaction.take().map(|_| Reply::ok()).ok_or_else(|| Reply::err("DISCARD without MULTI"))
}
