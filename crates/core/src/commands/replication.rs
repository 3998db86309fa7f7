//! REPLICAOF.

use super::call::{Answer, Call};
use crate::keyspace::Report;
use crate::replication::{ReplicationStep, Role};
use crate::reply::Reply;

pub fn replicaof(c: &mut Call) -> Answer {
    if c.server.whole().shard().is_some() {
        return Err(Reply::err("REPLICAOF not allowed in cluster mode."));
    }
    if c.word(1) != b"no" || c.word(2) != b"one" {
        return Err(Reply::err("Keyfall has no network. The directive @replica attaches a replica"));
    }
    if c.server.is_replica() {
        c.server.replication.role = Role::Primary;
        c.server.report(ReplicationStep::Promoted);
    }
    Ok(Reply::ok())
}
