//! A replica. Its primary alone decides what is removed, so it runs no expiry cycle and by default evicts nothing.
//!
//! Its clients must still never get an expired value, so it hides such a key from them, and keeps it until the DEL.

use std::rc::Rc;

use crate::disk::Snapshot;
use crate::{Nanos, Observer, Server, Step};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Primary,
    Replica,
    /// As before Redis 3.2: it answers reads with whatever it holds, expired or not.
    OldReplica,
}

impl Server {
    /// An empty server with this one's settings, whose clock is `skew` ahead.
    pub fn sibling(&self, role: Role, skew: Nanos, seed: u64) -> Server {
        let mut sibling = Server::new(self.now + skew, self.seed.wrapping_add(seed));
        (sibling.version, sibling.config, sibling.role) = (self.version, self.config.clone(), role);
        (sibling.origin, sibling.config.append_only, sibling.cron.hz) = (self.origin, false, self.config.hz);
        sibling
    }

    #[inline]
    pub fn is_replica(&self) -> bool {
        self.role != Role::Primary
    }

    /// Whether ticks run the expiry cycle.
    #[inline]
    pub fn sweeps(&self) -> bool {
        !self.sweeper.switched_off && !self.is_replica()
    }

    #[inline]
    pub fn minds_limit(&self) -> bool {
        !(self.is_loading() || self.is_replica() && self.config.replica_ignores_limit)
    }

    /// The primary's side of a full sync: the data as it is, after which every write goes into the stream.
    pub fn accept_replica(&mut self) -> Rc<Snapshot> {
        self.stream = Some(Vec::new());
        self.start_backlog();
        self.snapshot()
    }

    /// A full sync: the replica drops what it had, and loads an RDB of its primary.
    pub fn synchronise(&mut self, snapshot: &Snapshot, o: &mut dyn Observer) {
        self.backlog = None;
        self.load_from_primary(snapshot, o);
        self.start_backlog();
        if self.config.append_only {
            self.rewrite_aof(o);
        }
    }

    pub(crate) fn promote(&mut self, o: &mut dyn Observer) {
        if std::mem::take(&mut self.role) != Role::Primary {
            o.step(self, Step::Promoted);
        }
    }
}
