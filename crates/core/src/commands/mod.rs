//! Running a command: finding it in the table, the memory gate, and the transaction queue.

mod around;
mod call;
mod collections;
mod config;
mod deadlines;
mod generated;
mod help;
mod info;
mod keys;
mod omitted;
mod server;
mod strings;
mod table;
mod transaction;

use call::Call;
pub use generated::Unwritten;
pub use table::{COMMANDS, Command};
use transaction::Queued;
pub(crate) use transaction::Transaction;

use crate::evict::Eviction;
use crate::journal::Source;
use crate::{Observer, Reply, Server, Step, Unobserved, cost};

/// A command's name and arguments.
pub type Args = Vec<Vec<u8>>;

/// The memory gate turned a command away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Refused;

impl Server {
    pub fn execute(&mut self, args: &[Vec<u8>], o: &mut dyn Observer) -> Reply {
        self.now += cost::COMMAND;
        if let Err(error) = self.check_queued_slots(args) {
            self.stats.error_replies += 1;
            return error;
        }
        let admitted = table::resolve(args, self.version, self.source == Source::Client).and_then(|command| {
            if command.name == "save" && self.in_transaction() && self.rules().exec_defers_saving {
                return Err(Reply::err("Command not allowed inside a transaction"));
            }
            if self.shard.is_some() && self.source == Source::Client {
                self.check_slots(&command.keys(args), o)?;
            }
            self.gate(self.denies_oom(command), o).map_err(|Refused| Reply::out_of_memory())?;
            if command.writes && self.is_read_only() { Err(Reply::read_only()) } else { Ok(command) }
        });
        let reply = match (admitted, &mut self.transaction) {
            (Err(error), _) => self.reject(args, error),
            (Ok(command), Some(transaction)) if !matches!(command.name, "multi" | "exec" | "discard") => {
                transaction.push(Queued::Command(command, args.to_vec()));
                Reply::queued()
            }
            (Ok(command), _) => Call::run(self, command, args, o),
        };
        self.stats.error_replies += u64::from(matches!(reply, Reply::Error(_)));
        reply
    }

    /// The error for a command that would be turned away unread: unknown, or with the wrong count of arguments.
    pub fn check(args: &[Vec<u8>], version: crate::Version) -> Result<&'static Command, Reply> {
        table::resolve(args, version, true)
    }

    /// In a cluster, all of a transaction must be in one slot, or EXEC drops it.
    fn check_queued_slots(&mut self, args: &[Vec<u8>]) -> Result<(), Reply> {
        let is_exec = self.shard.is_some() && args.len() == 1 && args[0].eq_ignore_ascii_case(b"exec");
        let Some(transaction) = self.transaction.take_if(|_| is_exec) else { return Ok(()) };
        let keys = transaction.queue.iter().flat_map(|queued| match queued {
            Queued::Command(command, args) => command.keys(args).into_iter().map(<[u8]>::to_vec).collect(),
            Queued::Store { key, .. } => vec![self.names.spell(*key)],
        });
        let keys: Vec<_> = keys.collect();
        self.check_slots(&keys.iter().map(Vec::as_slice).collect::<Vec<_>>(), &mut Unobserved)?;
        self.transaction = Some(transaction);
        Ok(())
    }

    /// Whether its clients may not write.
    #[inline]
    pub fn is_read_only(&self) -> bool {
        self.is_replica() && self.source == Source::Client
    }

    /// Every command passes here, and may set off evictions. It is refused only if those fail and it adds data.
    #[inline]
    fn gate<O: Observer + ?Sized>(&mut self, denies_oom: bool, o: &mut O) -> Result<(), Refused> {
        if self.evict(o) == Eviction::Failed {
            self.stats.refused_commands += u64::from(denies_oom);
            o.step(self, Step::Gated { refused: denies_oom });
            if denies_oom {
                return Err(Refused);
            }
        }
        self.command_time = self.now.millis();
        Ok(())
    }

    /// Queueing takes memory, so inside MULTI even GET and DEL count as adding data.
    fn denies_oom(&self, command: &Command) -> bool {
        match (&self.transaction, command.name) {
            (None, _) => command.denies_oom,
            (Some(transaction), "exec") => self.rules().exec_can_be_refused && transaction.adds_data(),
            (Some(_), "discard") => self.rules().discard_can_be_refused,
            (Some(_), _) => true,
        }
    }

    fn reject(&mut self, args: &[Vec<u8>], error: Reply) -> Reply {
        let aborts = args[0].eq_ignore_ascii_case(b"exec") && self.rules().rejected_exec_aborts;
        if let (Reply::Error(reason), true) = (&error, aborts) {
            self.transaction = None;
            let reason = reason.strip_prefix("ERR ").unwrap_or(reason);
            return Reply::Error(format!("EXECABORT Transaction discarded because of: {reason}"));
        }
        self.spoil_transaction();
        error
    }

    fn spoil_transaction(&mut self) {
        if let Some(transaction) = &mut self.transaction {
            transaction.spoiled = true;
        }
    }
}
