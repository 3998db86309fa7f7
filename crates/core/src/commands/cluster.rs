//! A cluster node's check of a command's slots, and CLUSTER.

use super::call::{Answer, Call};
use super::{Command, is_exec, resolve};
use crate::client::Queued;
use crate::cluster::{ClusterStep, SLOTS, slot};
use crate::keyspace::{Report, Source};
use crate::reply::Reply;
use crate::server::Observed;

pub fn admit(server: &mut Observed, command: &Command, args: &[Vec<u8>]) -> Result<(), Reply> {
    let Some(shard) = server.whole().shard().filter(|_| server.source == Source::Client) else { return Ok(()) };
    let keys = command.keys(args);
    shard.admit(&keys)?;
    if let Some(first) = keys.first() {
        let key = server.names.key(first);
        server.report(ClusterStep::Routed { key });
    }
    Ok(())
}

/// All of a transaction must be in one slot, or EXEC drops it.
pub fn admit_transaction(server: &mut Observed, args: &[Vec<u8>]) -> Result<(), Reply> {
    let Some(shard) = server.whole().shard().filter(|_| args.len() == 1 && is_exec(args)).cloned() else {
        return Ok(());
    };
    let Some(transaction) = server.client().transaction.take() else { return Ok(()) };
    let keys = transaction.queue.iter().flat_map(|queued| match queued {
        Queued::Command(args) => {
            resolve::find(args).into_iter().flat_map(|command| command.keys(args)).map(<[u8]>::to_vec).collect()
        }
        Queued::Store { key, .. } => vec![server.names.spell(*key)],
    });
    shard.admit(&keys.collect::<Vec<_>>())?;
    server.client().transaction = Some(transaction);
    Ok(())
}

fn require_cluster(c: &Call) -> Result<(), Reply> {
    c.server.whole().shard().map(drop).ok_or_else(|| Reply::err("This instance has cluster support disabled"))
}

pub fn keyslot(c: &mut Call) -> Answer {
    if !c.server.rules().is_valkey() {
        require_cluster(c)?;
    }
    Ok(Reply::Integer(slot(&c.args[2]).into()))
}

pub fn countkeysinslot(c: &mut Call) -> Answer {
    require_cluster(c)?;
    let wanted = u16::try_from(c.integer(2)?).ok().filter(|&slot| slot < SLOTS);
    let wanted = wanted.ok_or_else(|| Reply::err("Invalid slot"))?;
    Ok(Reply::count(c.server.slots().filter(|&(_, slot)| slot == wanted).count()))
}
