//! What a frame shows of the things around one server: a replica, the files, a child, or other shards.

mod caption;
mod outline;
mod path;
mod picture;

pub(super) use caption::{applied, caption, directive};
use keyfall_core::journal::{Life, Record, Write};
use keyfall_core::name::Names;
use keyfall_core::value::{Type, integer};
use keyfall_core::{Bytes, Millis, Nanos, Server};
pub(super) use outline::outline;
pub use path::{Path, Station};
pub(crate) use picture::Outlook;
pub use picture::{File, Item, Picture, Ram, Side, Stream};

use crate::fleet::Fleet;
use crate::redis_cli;

/// Where the server of an event stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub name: &'static str,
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

impl Setting {
    pub fn of(fleet: &Fleet) -> Setting {
        let keys = |node: usize| fleet.nodes[node].server.count(keyfall_core::dict::Which::Main);
        let host = fleet.host.as_ref().filter(|_| fleet.active == 0);
        Setting {
            name: fleet.names()[fleet.active],
            skew: fleet.node().skew,
            lag: fleet.wire.as_ref().map(|wire| wire.lag),
            ram: host.map(|host| host.ram),
            shards: fleet.is_cluster().then(|| [0, 1, 2].map(keys)),
            was_killed: host.is_some_and(|host| host.fatal.is_some()),
            is_split: fleet.nodes.len() == 2 && !fleet.servers().any(Server::is_replica),
            others_sweep: fleet
                .servers()
                .enumerate()
                .all(|(node, server)| node == fleet.active || !server.sweeper.switched_off),
        }
    }
}

/// A write as it stands in the AOF or the stream.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    /// The Unix time in it, if it has one.
    pub deadline: Option<Millis>,
    pub is_removal: bool,
}

impl Line {
    pub(super) fn of(write: &Write, names: &Names) -> Line {
        let name = |key| redis_cli::brief(&names.spell(key), 20);
        let (text, deadline) = match write {
            Write::Command(args) => {
                let words: Vec<_> = args.iter().take(8).map(|arg| redis_cli::brief(arg, 20)).collect();
                let is = |at: usize, word: &[u8]| args[at].eq_ignore_ascii_case(word);
                let time =
                    (1..args.len()).find(|&at| (at > 3 && is(at - 1, b"pxat")) || (at == 2 && is(0, b"pexpireat")));
                let rest = if args.len() > words.len() { " …" } else { "" };
                (words.join(" ") + rest, time.and_then(|at| integer(&args[at])).map(Millis))
            }
            Write::Remove { key, lazily, .. } => {
                (format!("{} {}", if *lazily { "UNLINK" } else { "DEL" }, name(*key)), None)
            }
            Write::Store { key, value, life } => {
                let head = format!(
                    "{} {} …",
                    match value.kind() {
                        Type::String => "SET",
                        Type::Set => "SADD",
                        Type::List | Type::Hash => "RESTORE",
                    },
                    name(*key)
                );
                match *life {
                    Some(Life::Until(deadline)) => (format!("{head} PXAT {}", deadline.0), Some(deadline)),
                    Some(Life::For(ttl)) => (format!("{head} PX {}", ttl.0), None),
                    None => (head, None),
                }
            }
        };
        Line { text, deadline, is_removal: matches!(write, Write::Remove { .. }) }
    }
}

/// What a server has just propagated.
pub(super) fn latest(server: &Server) -> Option<&Record> {
    server.stream.as_ref().map_or_else(|| server.disk.aof.as_ref()?.records().next_back(), |stream| stream.last())
}

/// The line of the AOF that a loading server has just run.
fn replayed(server: &Server) -> Option<&Record> {
    server.disk.aof.as_ref()?.records().nth(server.loaded.replayed.checked_sub(1)? as usize)
}
