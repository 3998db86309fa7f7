//! Holding a world to its budget: before a load that is sure to pass it, and as every line runs.

use keyfall_core::allowance::{Allowance, Overrun, real_bytes};
use keyfall_core::dict::Which;
use keyfall_core::{Bytes, Server};

use super::World;
use crate::load::{Kind, Load};
use crate::{Message, message};

impl World {
    /// About what the world takes of real memory. It visits no key.
    pub fn real_bytes(&self) -> Bytes {
        let in_flight = self.fleet.wire.as_ref().map_or(Bytes(0), |wire| wire.real_bytes());
        in_flight + self.fleet.servers().map(Server::real_bytes).sum()
    }

    /// Fails if the run has passed its budget, and otherwise tells the servers how much of it is left.
    pub(super) fn audit(&mut self) -> Result<(), Message> {
        match self.fleet.servers().find_map(|server| server.allowance.overrun) {
            Some(Overrun::Bytes) => return Err(self.budget.out_of_bytes()),
            Some(Overrun::Draws) => return Err(message!("error-draws", most = self.budget.draws)),
            None => {}
        }
        self.budget.admit_keys(self.fleet.addressed().map(|server| server.count(Which::Main)).sum())?;
        let bytes = self.budget.admit(self.real_bytes())?;
        for node in &mut self.fleet.nodes {
            node.server.allowance = Allowance { bytes, draws: self.budget.draws, overrun: None };
        }
        Ok(())
    }

    /// Refuses at once what would only be refused after a long wait.
    pub(super) fn check_room(&self, load: &Load) -> Result<(), Message> {
        let server = &self.fleet.nodes[self.fleet.on].server;
        if server.is_down || server.is_read_only() || server.config.maxmemory > Bytes(0) && !server.in_transaction() {
            return Ok(());
        }
        let kept = match &load.kind {
            Kind::Repeat(args) if server.in_transaction() => real_bytes(args),
            Kind::Repeat(args) if is_push(&args[0]) => real_bytes(&args[2..]),
            Kind::Repeat(_) | Kind::Fill(_) | Kind::Traffic(_) => Bytes(0),
        };
        self.budget.admit(Bytes(kept.0.saturating_mul(load.count)))?;
        self.budget.admit_keys(load.least_keys_at_once())
    }
}

/// These alone add more each time that they are sent with the same arguments, without end.
fn is_push(command: &[u8]) -> bool {
    command.eq_ignore_ascii_case(b"lpush") || command.eq_ignore_ascii_case(b"rpush")
}
