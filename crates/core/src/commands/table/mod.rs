//! The table of commands, which drives dispatch, arity, the OOM flag, completion and help. This is its first part: strings,
//! deadlines and the server.

mod further;

pub(super) use further::FURTHER;

use super::command::{Command, CommandId as Id, Keys, command};
use super::deadlines::{self, Timing};
use super::{
    bits, cluster, collections, config, connection, keys, moving, persistence, replication, strings, transaction,
};
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::value::Type;

#[rustfmt::skip]
pub(super) static BASIC: &[Command] = &[
    command(Id::Get, 2, Keys::First, "key", "Read a string", strings::get),
    command(Id::Set, -3, Keys::First, "key value [NX|XX] [GET] [EX s|PX ms|EXAT unix-s|PXAT unix-ms|KEEPTTL]",
        "Write a string, dropping any old TTL", strings::set).adds(),
    command(Id::Setex, 4, Keys::First, "key seconds value",
        "Write a string with a TTL", |c| strings::setex(c, Timing::SECONDS)).adds(),
    command(Id::Psetex, 4, Keys::First, "key milliseconds value",
        "Write a string with a TTL in milliseconds", |c| strings::setex(c, Timing::MILLIS)).adds(),
    command(Id::Setnx, 3, Keys::First, "key value", "Write a string if the key is missing", strings::setnx).adds(),
    command(Id::Getex, -2, Keys::First, "key [EX s|PX ms|EXAT unix-s|PXAT unix-ms|PERSIST]",
        "Read a string and change its TTL", strings::getex).needs(Feature::GetEx).changes(),
    command(Id::Getdel, 2, Keys::First, "key",
        "Read a string and delete it", strings::getdel).needs(Feature::GetDel).changes(),
    command(Id::Getset, 3, Keys::First, "key value",
        "Swap a string for another, dropping its TTL", strings::getset).adds(),
    command(Id::Mget, -2, Keys::All, "key [key ...]", "Read several strings", strings::mget),
    command(Id::Mset, -3, Keys::Pairs, "key value [key value ...]",
        "Write several strings, dropping their TTLs", strings::mset).adds(),
    command(Id::Incr, 2, Keys::First, "key", "Add one, keeping the TTL", |c| strings::add(c, 1)).adds(),
    command(Id::Decr, 2, Keys::First, "key", "Take away one, keeping the TTL", |c| strings::add(c, -1)).adds(),
    command(Id::Incrby, 3, Keys::First, "key amount",
        "Add a number, keeping the TTL", |c| strings::add(c, c.integer(2)?)).adds(),
    command(Id::Decrby, 3, Keys::First, "key amount", "Take away a number, keeping the TTL", strings::decrby).adds(),
    command(Id::Append, 3, Keys::First, "key value", "Lengthen a string, keeping its TTL", strings::append).adds(),
    command(Id::Setrange, 4, Keys::First, "key offset value",
        "Write into a string, keeping its TTL", strings::setrange).adds(),
    command(Id::Setbit, 4, Keys::First, "key offset 0|1", "Set one bit of a string", bits::setbit).adds(),
    command(Id::Getbit, 3, Keys::First, "key offset", "Read one bit of a string", bits::getbit),
    command(Id::Strlen, 2, Keys::First, "key", "A string's length", |c| collections::length(c, Type::String)),

    command(Id::Expire, -3, Keys::First, "key seconds [NX|XX|GT|LT]",
        "Set a TTL", |c| deadlines::expire(c, Timing::SECONDS)).changes(),
    command(Id::Pexpire, -3, Keys::First, "key milliseconds [NX|XX|GT|LT]",
        "Set a TTL in milliseconds", |c| deadlines::expire(c, Timing::MILLIS)).changes(),
    command(Id::Expireat, -3, Keys::First, "key unix-seconds [NX|XX|GT|LT]",
        "Set a deadline", |c| deadlines::expire(c, Timing::AT_SECONDS)).changes(),
    command(Id::Pexpireat, -3, Keys::First, "key unix-milliseconds [NX|XX|GT|LT]",
        "Set a deadline in milliseconds", |c| deadlines::expire(c, Timing::AT_MILLIS)).changes(),
    command(Id::Ttl, 2, Keys::First, "key",
        "Seconds left; -1 with no TTL, -2 with no key", |c| deadlines::ttl(c, Timing::SECONDS)),
    command(Id::Pttl, 2, Keys::First, "key", "Milliseconds left", |c| deadlines::ttl(c, Timing::MILLIS)),
    command(Id::Expiretime, 2, Keys::First, "key",
        "The deadline in Unix seconds", |c| deadlines::ttl(c, Timing::AT_SECONDS)).needs(Feature::ExpireTime),
    command(Id::Pexpiretime, 2, Keys::First, "key",
        "The deadline in Unix milliseconds", |c| deadlines::ttl(c, Timing::AT_MILLIS)).needs(Feature::ExpireTime),
    command(Id::Persist, 2, Keys::First, "key", "Remove a TTL", deadlines::persist).changes(),

    command(Id::Del, -2, Keys::All, "key [key ...]",
        "Delete keys", |c| keys::del(c, c.server.config.lazy_user_del)).changes(),
    command(Id::Unlink, -2, Keys::All, "key [key ...]",
        "Delete keys, and free big values in the background", |c| keys::del(c, true)).changes(),
    command(Id::Exists, -2, Keys::All, "key [key ...]", "Count the keys that are there", keys::exists),
    command(Id::Touch, -2, Keys::All, "key [key ...]", "Use keys without reading them", keys::touch),
    command(Id::Type, 2, Keys::First, "key", "A value's type", keys::kind),
    command(Id::Rename, 3, Keys::All, "key newkey", "Rename a key, which takes its TTL along", moving::rename).changes(),
    command(Id::Keys, 2, Keys::None, "pattern", "List keys, hiding expired ones", keys::keys),
    command(Id::Scan, -2, Keys::None, "cursor [MATCH pattern] [COUNT n] [TYPE type]",
        "List some keys, deleting expired ones", keys::scan),
    command(Id::Randomkey, 1, Keys::None, "", "Name a key at random", keys::randomkey),
    command(Id::ObjectEncoding, 3, Keys::First, "key", "How a value is stored", keys::encoding),
    command(Id::ObjectFreq, 3, Keys::First, "key", "The LFU counter, after decay", keys::freq),
    command(Id::ObjectIdletime, 3, Keys::First, "key", "Seconds since the last use", keys::idletime),
    command(Id::ObjectRefcount, 3, Keys::First, "key", "How many point at a value", keys::refcount),
    command(Id::MemoryUsage, -3, Keys::First, "key [SAMPLES n]",
        "Bytes of a key, leaving out its buckets", keys::memory_usage),

    command(Id::Dbsize, 1, Keys::None, "", "Count keys, expired ones included", connection::dbsize),
    command(Id::Select, 2, Keys::None, "index", "Switch to another database", connection::select),
    command(Id::Flushdb, -1, Keys::None, "[ASYNC|SYNC]", "Empty this database", connection::flushdb).changes(),
    command(Id::Flushall, -1, Keys::None, "[ASYNC|SYNC]", "Empty every database", connection::flushall).changes(),
    command(Id::Multi, 1, Keys::None, "", "Start queueing a transaction", transaction::multi),
    command(Id::Exec, 1, Keys::None, "", "Run the queued commands at one instant", transaction::exec),
    command(Id::Discard, 1, Keys::None, "", "Drop the queued commands", transaction::discard),
    command(Id::Ping, -1, Keys::None, "[message]", "Ask for an answer; this too can evict", connection::ping),
    command(Id::Echo, 2, Keys::None, "message", "Send a message back", |c| Ok(Reply::bulk(&c.args[1]))),
    command(Id::Time, 1, Keys::None, "", "The clock, in seconds and microseconds", connection::time),
    command(Id::Debug, -2, Keys::None, "SET-ACTIVE-EXPIRE 0|1", "Switch the expiry cycle off or on", connection::debug),
    command(Id::ConfigGet, -3, Keys::None, "pattern [pattern ...]", "Read settings", config::get),
    command(Id::ConfigSet, -4, Keys::None, "name value [name value ...]", "Change settings", config::set),
    command(Id::ConfigResetstat, 2, Keys::None, "", "Zero the counters of INFO", config::resetstat),

    command(Id::Save, 1, Keys::None, "", "Write the RDB while clients wait", persistence::save),
    command(Id::Bgsave, -1, Keys::None, "[SCHEDULE]", "Fork a child to write the RDB", persistence::bgsave),
    command(Id::Lastsave, 1, Keys::None, "", "When the RDB was last written", persistence::lastsave),
    command(Id::Bgrewriteaof, 1, Keys::None, "", "Start the AOF afresh from the data", persistence::bgrewriteaof),
    command(Id::Replicaof, 3, Keys::None, "NO ONE", "Promote a replica", replication::replicaof),
    command(Id::Slaveof, 3, Keys::None, "NO ONE", "Promote a replica, by the older name", replication::replicaof),
    command(Id::ClusterKeyslot, 3, Keys::None, "key", "The slot of a name", cluster::keyslot),
    command(Id::ClusterCountkeysinslot, 3, Keys::None, "slot",
        "How many of this node's keys are in a slot", cluster::countkeysinslot),
];
