//! The one table of commands. It drives dispatch, arity, the OOM flag, completion and help.

use super::call::{Answer, Call, bad_subcommand, require, text, wrong_arity};
use super::deadlines::{self, Timing};
use super::{around, collections, config, help, info, keys, omitted, server, strings, transaction};
use crate::profile::Release;
use crate::value::{End, Type};
use crate::{Reply, Version};

#[derive(Debug)]
pub struct Command {
    /// In lower case. A subcommand is `object|freq`.
    pub name: &'static str,
    /// Counting the name. A negative number means at least that many.
    pub arity: i8,
    pub syntax: &'static str,
    pub summary: &'static str,
    /// Redis's `denyoom` flag: the command can add data.
    pub denies_oom: bool,
    /// It can change data, so a replica refuses it.
    pub writes: bool,
    pub since: Release,
    pub(super) run: Run,
}

type Run = fn(&mut Call) -> Answer;

const fn command(name: &'static str, arity: i8, syntax: &'static str, summary: &'static str, run: Run) -> Command {
    Command { name, arity, syntax, summary, denies_oom: false, writes: false, since: Release::OLD, run }
}

impl Command {
    const fn adds(self) -> Command {
        Command { denies_oom: true, ..self.changes() }
    }

    const fn changes(self) -> Command {
        Command { writes: true, ..self }
    }

    const fn since(self, major: u8, minor: u8) -> Command {
        Command { since: Release(major, minor), ..self }
    }

    /// Which of a call's arguments name keys, going by the syntax.
    pub fn keys<'a>(&self, args: &'a [Vec<u8>]) -> Vec<&'a [u8]> {
        let (count, stride) = match self.syntax {
            _ if self.name.starts_with("cluster") || !self.syntax.starts_with("key") => (0, 1),
            "key [key ...]" | "key newkey" => (usize::MAX, 1),
            "key value [key value ...]" => (usize::MAX, 2),
            _ => (1, 1),
        };
        args.iter().skip(self.name.split('|').count()).step_by(stride).take(count).map(Vec::as_slice).collect()
    }

    /// The name as it is typed: `OBJECT FREQ`.
    pub fn title(&self) -> String {
        self.name.replace('|', " ").to_uppercase()
    }
}

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command("get", 2, "key", "Read a string", strings::get),
    command("set", -3, "key value [NX|XX] [GET] [EX s|PX ms|EXAT unix-s|PXAT unix-ms|KEEPTTL]", "Write a string, dropping any old TTL", strings::set).adds(),
    command("setex", 4, "key seconds value", "Write a string with a TTL", |c| strings::setex(c, Timing::SECONDS)).adds(),
    command("psetex", 4, "key milliseconds value", "Write a string with a TTL in milliseconds", |c| strings::setex(c, Timing::MILLIS)).adds(),
    command("setnx", 3, "key value", "Write a string if the key is missing", strings::setnx).adds(),
    command("getex", -2, "key [EX s|PX ms|EXAT unix-s|PXAT unix-ms|PERSIST]", "Read a string and change its TTL", strings::getex).since(6, 2).changes(),
    command("getdel", 2, "key", "Read a string and delete it", strings::getdel).since(6, 2).changes(),
    command("getset", 3, "key value", "Swap a string for another, dropping its TTL", strings::getset).adds(),
    command("mget", -2, "key [key ...]", "Read several strings", strings::mget),
    command("mset", -3, "key value [key value ...]", "Write several strings, dropping their TTLs", strings::mset).adds(),
    command("incr", 2, "key", "Add one, keeping the TTL", |c| strings::add(c, 1)).adds(),
    command("decr", 2, "key", "Take away one, keeping the TTL", |c| strings::add(c, -1)).adds(),
    command("incrby", 3, "key amount", "Add a number, keeping the TTL", |c| strings::add(c, c.integer(2)?)).adds(),
    command("decrby", 3, "key amount", "Take away a number, keeping the TTL", strings::decrby).adds(),
    command("append", 3, "key value", "Lengthen a string, keeping its TTL", strings::append).adds(),
    command("setrange", 4, "key offset value", "Write into a string, keeping its TTL", strings::setrange).adds(),
    command("strlen", 2, "key", "A string's length", |c| collections::length(c, Type::String)),

    command("expire", -3, "key seconds [NX|XX|GT|LT]", "Set a TTL", |c| deadlines::expire(c, Timing::SECONDS)).changes(),
    command("pexpire", -3, "key milliseconds [NX|XX|GT|LT]", "Set a TTL in milliseconds", |c| deadlines::expire(c, Timing::MILLIS)).changes(),
    command("expireat", -3, "key unix-seconds [NX|XX|GT|LT]", "Set a deadline", |c| deadlines::expire(c, Timing::AT_SECONDS)).changes(),
    command("pexpireat", -3, "key unix-milliseconds [NX|XX|GT|LT]", "Set a deadline in milliseconds", |c| deadlines::expire(c, Timing::AT_MILLIS)).changes(),
    command("ttl", 2, "key", "Seconds left; -1 with no TTL, -2 with no key", |c| deadlines::ttl(c, Timing::SECONDS)),
    command("pttl", 2, "key", "Milliseconds left", |c| deadlines::ttl(c, Timing::MILLIS)),
    command("expiretime", 2, "key", "The deadline in Unix seconds", |c| deadlines::ttl(c, Timing::AT_SECONDS)).since(7, 0),
    command("pexpiretime", 2, "key", "The deadline in Unix milliseconds", |c| deadlines::ttl(c, Timing::AT_MILLIS)).since(7, 0),
    command("persist", 2, "key", "Remove a TTL", deadlines::persist).changes(),

    command("del", -2, "key [key ...]", "Delete keys", |c| keys::del(c, c.server.config.lazy_user_del)).changes(),
    command("unlink", -2, "key [key ...]", "Delete keys, and free big values in the background", |c| keys::del(c, true)).changes(),
    command("exists", -2, "key [key ...]", "Count the keys that are there", keys::exists),
    command("touch", -2, "key [key ...]", "Use keys without reading them", keys::touch),
    command("type", 2, "key", "A value's type", keys::kind),
    command("rename", 3, "key newkey", "Rename a key, which takes its TTL along", keys::rename).changes(),
    command("keys", 2, "pattern", "List keys, hiding expired ones", keys::keys),
    command("scan", -2, "cursor [MATCH pattern] [COUNT n] [TYPE type]", "List some keys, deleting expired ones", keys::scan),
    command("randomkey", 1, "", "Name a key at random", keys::randomkey),
    command("object|encoding", 3, "key", "How a value is stored", keys::encoding),
    command("object|freq", 3, "key", "The LFU counter, after decay", keys::freq),
    command("object|idletime", 3, "key", "Seconds since the last use", keys::idletime),
    command("object|refcount", 3, "key", "How many point at a value", keys::refcount),
    command("object|help", 2, "", "List the OBJECT subcommands", help::subcommands),
    command("memory|usage", -3, "key [SAMPLES n]", "Bytes of a key, leaving out its TTL and buckets", keys::memory_usage),
    command("memory|help", 2, "", "List the MEMORY subcommands", help::subcommands),

    command("lpush", -3, "key element [element ...]", "Add to the head of a list", |c| collections::push(c, End::Left)).adds(),
    command("rpush", -3, "key element [element ...]", "Add to the tail of a list", |c| collections::push(c, End::Right)).adds(),
    command("lpop", -2, "key [count]", "Take from the head of a list", |c| collections::pop(c, End::Left)).changes(),
    command("rpop", -2, "key [count]", "Take from the tail of a list", |c| collections::pop(c, End::Right)).changes(),
    command("llen", 2, "key", "A list's length", |c| collections::length(c, Type::List)),
    command("lrange", 4, "key start stop", "Read part of a list", collections::lrange),
    command("sadd", -3, "key member [member ...]", "Add to a set", collections::sadd).adds(),
    command("srem", -3, "key member [member ...]", "Remove from a set", collections::srem).changes(),
    command("scard", 2, "key", "A set's size", |c| collections::length(c, Type::Set)),
    command("sismember", 3, "key member", "Whether a set holds a member", collections::sismember),
    command("smembers", 2, "key", "Read a whole set", collections::smembers),
    command("hset", -4, "key field value [field value ...]", "Write fields of a hash", collections::hset).adds(),
    command("hget", 3, "key field", "Read a field of a hash", collections::hget),
    command("hdel", -3, "key field [field ...]", "Remove fields of a hash", collections::hdel).changes(),
    command("hlen", 2, "key", "How many fields a hash has", |c| collections::length(c, Type::Hash)),
    command("hgetall", 2, "key", "Read a whole hash", collections::hgetall),

    command("dbsize", 1, "", "Count keys, expired ones included", server::dbsize),
    command("select", 2, "index", "Switch to another database", server::select),
    command("flushdb", -1, "[ASYNC|SYNC]", "Empty this database", server::flushdb).changes(),
    command("flushall", -1, "[ASYNC|SYNC]", "Empty every database", server::flushall).changes(),
    command("multi", 1, "", "Start queueing a transaction", transaction::multi),
    command("exec", 1, "", "Run the queued commands at one instant", transaction::exec),
    command("discard", 1, "", "Drop the queued commands", transaction::discard),
    command("ping", -1, "[message]", "Ask for an answer; this too can evict", server::ping),
    command("echo", 2, "message", "Send a message back", |c| Ok(Reply::bulk(&c.args[1]))),
    command("time", 1, "", "The clock, in seconds and microseconds", server::time),
    command("debug", -2, "SET-ACTIVE-EXPIRE 0|1", "Switch the expiry cycle off or on", server::debug),
    command("info", -1, "[section ...]", "Report on memory, counters and databases", info::info),
    command("config|get", -3, "pattern [pattern ...]", "Read settings", config::get),
    command("config|set", -4, "name value [name value ...]", "Change settings", config::set),
    command("config|resetstat", 2, "", "Zero the counters of INFO", config::resetstat),
    command("config|help", 2, "", "List the CONFIG subcommands", help::subcommands),

    command("save", 1, "", "Write the RDB while clients wait", around::save),
    command("bgsave", -1, "[SCHEDULE]", "Fork a child to write the RDB", around::bgsave),
    command("lastsave", 1, "", "When the RDB was last written", around::lastsave),
    command("bgrewriteaof", 1, "", "Start the AOF afresh from the data", around::bgrewriteaof),
    command("replicaof", 3, "NO ONE", "Promote a replica", around::replicaof),
    command("slaveof", 3, "NO ONE", "Promote a replica, by the older name", around::replicaof),
    command("cluster|keyslot", 3, "key", "The slot of a name", around::keyslot),
    command("cluster|countkeysinslot", 3, "slot", "How many of this node's keys are in a slot", around::countkeysinslot),
    command("cluster|help", 2, "", "List the CLUSTER subcommands", help::subcommands),

    command("help", -1, "[command]", "Describe one command, or list them all", help::help),
];

/// How much of its arguments an error quotes.
const QUOTED: usize = 128;

pub(super) fn resolve(args: &[Vec<u8>], version: Version, minds_version: bool) -> Result<&'static Command, Reply> {
    let named = |name: &str, arg: usize| args.get(arg).is_some_and(|arg| name.as_bytes().eq_ignore_ascii_case(arg));
    let found = COMMANDS.iter().find(|command| match command.name.split_once('|') {
        Some((parent, child)) => named(parent, 0) && named(child, 1),
        None => named(command.name, 0),
    });
    let Some(command) = found else {
        let parent =
            COMMANDS.iter().filter_map(|command| command.name.split_once('|')).find(|(parent, _)| named(parent, 0));
        return Err(match (parent, args.get(1)) {
            (Some((parent, _)), None) => wrong_arity(parent),
            (Some((parent, _)), Some(child)) => {
                omitted::command(&format!("{parent}|{}", text(child))).unwrap_or_else(|| {
                    if !version.profile().detailed_errors {
                        return bad_subcommand(args, version);
                    }
                    Reply::err(format!(
                        "unknown subcommand '{}'. Try {} HELP.",
                        clipped(child, QUOTED),
                        parent.to_uppercase()
                    ))
                })
            }
            (None, _) => omitted::command(&text(&args[0])).unwrap_or_else(|| unknown(args, version)),
        });
    };
    if minds_version {
        require(command.since, version, || command.title())?;
    }
    let (given, needed) = (args.len(), usize::from(command.arity.unsigned_abs()));
    let rules = version.profile();
    let takes_more = command.arity < 0 && (rules.takes_several_names || !command.name.starts_with("config"));
    match given == needed || (takes_more && given > needed) {
        true => Ok(command),
        false if command.name.contains('|') && !rules.detailed_errors => Err(bad_subcommand(args, version)),
        false => Err(wrong_arity(command.name)),
    }
}

fn clipped(arg: &[u8], most: usize) -> String {
    text(&arg[..arg.len().min(most)]).into_owned()
}

fn unknown(args: &[Vec<u8>], version: Version) -> Reply {
    let (quote, gap) = if version.profile().detailed_errors { ('\'', " ") } else { ('`', ", ") };
    let (mut quoted, mut room) = (String::new(), QUOTED);
    for arg in &args[1..] {
        if room > 0 {
            quoted += &format!("{quote}{}{quote}{gap}", clipped(arg, room));
            room = room.saturating_sub(arg.iter().take_while(|&&byte| byte != 0).count() + 2 + gap.len());
        }
    }
    Reply::err(format!(
        "unknown command {quote}{}{quote}, with args beginning with: {quoted}",
        clipped(&args[0], QUOTED)
    ))
}
