//! Running a command: finding it in the table, the memory gate, and the transaction queue.

mod bits;
mod call;
mod cluster;
mod collections;
mod command;
mod config;
mod connection;
mod deadlines;
mod fields;
mod floats;
mod generated;
mod hashes;
mod help;
mod info;
mod keys;
mod lists;
mod moving;
mod omitted;
mod persistence;
mod ranges;
mod replication;
mod resolve;
mod sets;
mod sorted_sets;
mod stalling;
mod strings;
mod table;
mod transaction;

use call::Call;
pub use command::{Command, CommandId};
pub use fields::DELETED as FIELD_DELETED;
pub use generated::Unwritten;
pub use resolve::check;

use crate::client::Queued;
use crate::cost;
use crate::evict::clients::evict_clients;
use crate::evict::{Evicting, Eviction, EvictionStep, perform_evictions};
use crate::keyspace::Source;
use crate::reply::Reply;
use crate::server::{Observed, Observer, Server};

/// Every command. The small program that moves the site's figures is built with only the basic ones.
pub fn all() -> impl Iterator<Item = &'static Command> + Clone {
    basic().iter().chain(if cfg!(feature = "basic") { &[] } else { table::FURTHER })
}

pub fn basic() -> &'static [Command] {
    table::BASIC
}

/// The memory gate turned a command away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Refused;

impl Server {
    pub fn execute(&mut self, args: &[Vec<u8>], observer: &mut dyn Observer) -> Reply {
        let server = &mut self.observed::<dyn Observer>(observer);
        server.now += cost::COMMAND;
        let reply = cluster::admit_transaction(server, args).map_or_else(|error| error, |()| process(server, args));
        server.stats.error_replies += u64::from(matches!(reply, Reply::Error(_)));
        reply
    }
}

/// `processCommand`: a command is rejected, queued or run.
fn process(server: &mut Observed, args: &[Vec<u8>]) -> Reply {
    let command = match admit(server, args) {
        Ok(command) => command,
        Err(error) => return reject(server, args, error),
    };
    let is_about_transaction = matches!(command.id, CommandId::Multi | CommandId::Exec | CommandId::Discard);
    match &mut server.client().transaction {
        Some(transaction) if !is_about_transaction => {
            transaction.push(Queued::Command(args.to_vec()), command.denies_oom);
            Reply::queued()
        }
        _ => Call::run(server, command, args),
    }
}

fn admit(server: &mut Observed, args: &[Vec<u8>]) -> Result<&'static Command, Reply> {
    let command = resolve::resolve(args, server.version, server.source == Source::Client)?;
    match (command.id, server.rules()) {
        _ if !server.whole().in_transaction() => {}
        (CommandId::Save | CommandId::Multi, rules) if rules.is_valkey() => {
            return Err(Reply::err(format!("Command '{}' not allowed inside a transaction", command.name)));
        }
        (CommandId::Save, rules) if rules.exec_defers_saving => {
            return Err(Reply::err("Command not allowed inside a transaction"));
        }
        _ => {}
    }
    cluster::admit(server, command, args)?;

    let denies_oom = denies_oom(server, command);
    gate(server, denies_oom).map_err(|Refused| Reply::out_of_memory())?;
    if command.writes && server.is_read_only() { Err(Reply::read_only()) } else { Ok(command) }
}

/// Every command passes here, and may set off evictions. It is refused only if those fail and it adds data.
#[inline]
fn gate(server: &mut impl Evicting, denies_oom: bool) -> Result<(), Refused> {
    if !server.readers.is_empty() {
        evict_clients(server);
    }
    if perform_evictions(server) == Eviction::Failed {
        server.stats.refused_commands += u64::from(denies_oom);
        server.report(EvictionStep::Gated { refused: denies_oom });
        if denies_oom {
            return Err(Refused);
        }
    }
    server.command_time = server.now.millis();
    Ok(())
}

/// Queueing takes memory, so up to 7.2, inside MULTI even GET and DEL count as adding data.
fn denies_oom(server: &mut Observed, command: &Command) -> bool {
    let rules = server.rules();
    match (&server.client().transaction, command.id) {
        (None, _) => command.denies_oom,
        (Some(transaction), CommandId::Exec) => rules.exec_can_be_refused && transaction.adds_data,
        (Some(_), CommandId::Discard) => rules.discard_can_be_refused,
        (Some(_), _) => rules.queueing_adds_data || command.denies_oom,
    }
}

fn is_exec(args: &[Vec<u8>]) -> bool {
    resolve::find(args).is_some_and(|command| command.id == CommandId::Exec)
}

fn reject(server: &mut Observed, args: &[Vec<u8>], error: Reply) -> Reply {
    match error {
        Reply::Error(reason) if is_exec(args) && server.rules().rejected_exec_aborts => {
            server.client().transaction = None;
            let reason = reason.strip_prefix("ERR ").unwrap_or(&reason);
            Reply::Error(format!("EXECABORT Transaction discarded because of: {reason}"))
        }
        error => {
            server.client().spoil_transaction();
            error
        }
    }
}
