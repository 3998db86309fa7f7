//! Holding a world to its budget: before a load that is sure to pass it, and as every line runs.

use keyfall_core::allowance::{Allowance, Overrun, real_bytes};
use keyfall_core::commands::{self, CommandId};
use keyfall_core::{Bytes, Server, Which};
use keyfall_words::{Message, message};

use super::World;
use crate::load::{Load, Requests};

impl World {
    /// About what the world takes of real memory. It visits no key.
    pub fn real_bytes(&self) -> Bytes {
        let in_flight = self.fleet.wire.as_ref().map_or(Bytes(0), |wire| wire.real_bytes());
        in_flight + self.app.real_bytes() + self.fleet.servers().map(Server::real_bytes).sum()
    }

    /// Fails if the run has passed its budget, and otherwise tells the servers how much of it is left.
    pub(super) fn audit(&mut self) -> Result<(), Message> {
        match self.fleet.servers().find_map(|server| server.allowance().overrun) {
            Some(Overrun::Bytes) => return Err(self.budget.out_of_bytes()),
            Some(Overrun::Draws) => return Err(message!("error-draws", most = self.budget.draws)),
            None => {}
        }
        self.budget.admit_keys(self.fleet.addressed().map(|server| server.count(Which::Main)).sum())?;
        let bytes = self.budget.admit(self.real_bytes())?;
        for node in &mut self.fleet.nodes {
            node.server.set_allowance(Allowance { bytes, draws: self.budget.draws, overrun: None });
        }
        Ok(())
    }

    /// Refuses at once what would only be refused after a long wait.
    pub(super) fn check_room(&self, load: &Load) -> Result<(), Message> {
        let server = &self.fleet.nodes[self.fleet.on].server;
        if server.is_down() || server.is_read_only() || server.config().maxmemory > Bytes(0) && !server.in_transaction()
        {
            return Ok(());
        }
        let kept = match &load.requests {
            Requests::Repeat(args) if server.in_transaction() => real_bytes(args),
            Requests::Repeat(args) if is_push(args, server) => real_bytes(&args[2..]),
            Requests::Repeat(_) | Requests::Fill(_) | Requests::Traffic(_) => Bytes(0),
        };
        self.budget.admit(Bytes(kept.0.saturating_mul(load.count)))?;
        self.budget.admit_keys(load.least_keys_at_once())
    }
}

/// These alone add more each time that they are sent with the same arguments, without end.
fn is_push(args: &[Vec<u8>], server: &Server) -> bool {
    commands::check(args, server.version())
        .is_ok_and(|command| matches!(command.id, CommandId::Lpush | CommandId::Rpush))
}
