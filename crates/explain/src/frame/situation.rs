//! Where the server of an event stands among the others.

use keyfall_core::{Bytes, Nanos, Which};
use keyfall_sim::fleet::{Fleet, NodeName};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub node: NodeName,
    pub skew: Nanos,
    /// If a replica is attached.
    pub lag: Option<Nanos>,
    pub ram: Option<Bytes>,
    /// In a cluster, the keys on each node.
    pub shards: Option<[u64; 3]>,
    /// Why the server is down, if the host killed it.
    pub was_killed: bool,
    /// The replica has been promoted, so there are two servers that each do all that one does.
    pub is_split: bool,
    /// No other server has had its sweep switched off.
    pub others_sweep: bool,
}

impl Situation {
    pub fn of(fleet: &Fleet) -> Situation {
        let keys = |node: usize| fleet.nodes[node].server.count(Which::Main);
        let host = fleet.host.as_ref().filter(|_| fleet.active == 0);
        Situation {
            node: fleet.names()[fleet.active],
            skew: fleet.node().skew,
            lag: fleet.wire.as_ref().map(|wire| wire.lag),
            ram: host.map(|host| host.ram),
            shards: fleet.is_cluster().then(|| [0, 1, 2].map(keys)),
            was_killed: host.is_some_and(|host| host.fatal.is_some()),
            is_split: fleet.nodes.len() == 2 && !fleet.servers().any(|server| server.is_replica()),
            others_sweep: fleet
                .servers()
                .enumerate()
                .all(|(node, server)| node == fleet.active || !server.active_expiry().is_switched_off),
        }
    }
}
