//! Random commands: mostly sensible, often not.

use keyfall_core::profile::Feature;
use keyfall_core::{Dice, Version};
use keyfall_sim::redis_cli;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A lower-case word in braces is drawn from [`fill`]. With `*` it repeats, and with `?` it may be missing.
#[rustfmt::skip]
const FORMS: &[(u32, &str)] = &[
    (30, "SET {key} {value}"), (40, "SET {key} {value} {set*}"), (15, "SET {key} {value} PX {brief}"),
    (30, "GET {key}"), (6, "SETEX {key} {time} {value}"), (6, "PSETEX {key} {time} {value}"),
    (5, "SETNX {key} {value}"), (12, "GETEX {key} {set?}"), (3, "GETEX {key} {set*}"), (3, "GETDEL {key}"),
    (5, "GETSET {key} {value}"), (5, "MGET {key*}"), (5, "MSET {key} {value} {key} {value}"), (8, "INCR {key}"),
    (4, "DECR {key}"), (5, "INCRBY {key} {number}"), (5, "DECRBY {key} {number}"), (12, "APPEND {key} {value}"),
    (8, "SETBIT {key} {place} {bit}"), (5, "GETBIT {key} {place}"),
    (10, "SETRANGE {key} {offset} {value}"), (4, "STRLEN {key}"), (15, "{expire} {key} {time}"),
    (15, "{expire} {key} {time} {condition*}"), (6, "PEXPIRE {key} {brief}"), (25, "{ttl} {key}"), (5, "PERSIST {key}"),
    (8, "DEL {key*}"), (3, "UNLINK {key*}"), (6, "EXISTS {key*}"), (4, "TOUCH {key*}"), (4, "TYPE {key}"),
    (8, "RENAME {key} {key}"), (10, "KEYS {pattern}"), (5, "SCAN {cursor} COUNT 1000 {scan*}"), (2, "RANDOMKEY"),
    (15, "OBJECT ENCODING {key}"), (6, "OBJECT REFCOUNT {key}"), (20, "OBJECT FREQ {key}"),
    (4, "OBJECT IDLETIME {key}"), (20, "MEMORY USAGE {key} SAMPLES 0"), (1, "MEMORY USAGE {key} {junk*}"),
    (6, "LPUSH {key} {value*}"), (6, "RPUSH {key} {value*}"), (5, "LPOP {key} {index?}"), (5, "RPOP {key} {index?}"),
    (3, "LLEN {key}"), (6, "LRANGE {key} {index} {index}"), (1, "RPUSH {key} {many}"), (8, "SADD {key} {value*}"),
    (4, "SADD {key} {number*}"), (1, "SADD {key} {many}"), (4, "SREM {key} {value*}"), (2, "SCARD {key}"),
    (3, "SISMEMBER {key} {value}"), (4, "SMEMBERS {key}"), (8, "HSET {key} {key} {value}"), (2, "HSET {key} {value*}"),
    (1, "HSET {key} {many}"), (3, "HGET {key} {key}"), (4, "HDEL {key} {key*}"), (2, "HLEN {key}"),
    (4, "HGETALL {key}"), (8, "DBSIZE"), (2, "SELECT {db}"), (1, "FLUSHDB {flush?}"), (1, "FLUSHALL {flush?}"),
    (3, "MULTI"), (14, "EXEC"), (3, "DISCARD"), (2, "PING {value?}"), (1, "ECHO {value}"), (1, "TIME"),
    (8, "INFO stats keyspace"), (1, "CONFIG RESETSTAT"), (3, "CONFIG GET {setting}"),
    (1, "CONFIG GET maxmemory-p* LFU-* hz"), (4, "CONFIG SET {harmless} {number}"),
    (1, "CONFIG SET {harmless} {number} {harmless} {junk}"), (1, "CONFIG SET {setting} {junk}"),
    (1, "CONFIG SET {dynamic} {switch}"), (2, "CONFIG SET maxmemory 1"), (8, "CONFIG SET maxmemory {roomy}"),
    (3, "CONFIG SET maxmemory-policy {policy}"), (2, "{junk} {value*}"), (1, "OBJECT {junk?}"), (1, "CONFIG {junk?}"),
    (1, "MEMORY {junk?}"), (1, "MEMORY PURGE"), (1, "CONFIG SET maxmemory-clients {share}"),

    (3, "MSETNX {key} {value} {key} {value}"), (5, "GETRANGE {key} {index} {index}"), (8, "INCRBYFLOAT {key} {decimal}"),
    (4, "RENAMENX {key} {key}"), (3, "MOVE {key} {db}"), (6, "COPY {key} {key} {copy?}"), (1, "COPY {key} {key} {copy*}"),
    (6, "RPUSH {list} {item*}"), (4, "LMOVE {list} {list} {end} {end}"), (3, "RPOPLPUSH {list} {list}"),
    (3, "LTRIM {list} {index} {index}"), (4, "LREM {list} {index} {item}"), (3, "{bpop} {list*} {timeout}"),
    (1, "BLMOVE {list} {list} {end} {end} {timeout}"), (1, "BRPOPLPUSH {list} {list} {timeout}"),
    (3, "LRANGE {list} 0 -1"), (4, "SPOP {key} {index?}"),
    (8, "HSET {hash} {field} {value} {field} {value}"), (2, "HMSET {hash} {field} {value}"), (3, "HSETNX {hash} {field} {value}"),
    (5, "HINCRBY {hash} {field} {number}"), (3, "HEXISTS {hash} {field}"), (3, "HMGET {hash} {field*}"),
    (3, "HGET {hash} {field}"), (2, "HDEL {hash} {field*}"), (3, "HGETALL {hash}"), (2, "HLEN {hash}"),
    (12, "ZADD {zset} {score} {member} {score} {member}"), (10, "ZADD {zset} {zadd*} {score} {member}"),
    (1, "ZADD {zset} {scored}"), (4, "ZINCRBY {zset} {score} {member}"), (4, "ZSCORE {zset} {member}"), (2, "ZCARD {zset}"),
    (3, "ZREM {zset} {member*}"), (6, "ZRANGE {zset} {index} {index} {range?}"), (3, "ZRANGE {zset} 0 -1 WITHSCORES"),
    (5, "ZRANGE {zset} {bound} {bound} BYSCORE {range*}"), (3, "ZREVRANGE {zset} {index} {index} {range?}"),
    (6, "{byscore} {zset} {bound} {bound} {range?}"), (3, "ZREMRANGEBYSCORE {zset} {bound} {bound}"),
    (2, "ZREMRANGEBYRANK {zset} {index} {index}"), (4, "{zpop} {zset} {index?}"), (2, "{bzpop} {zset*} {timeout}"),
    (6, "MEMORY USAGE {collection} SAMPLES 0"), (4, "OBJECT ENCODING {collection}"), (3, "OBJECT FREQ {collection}"),
];

/// For the versions that have them.
#[rustfmt::skip]
const FIELD_FORMS: &[(u32, &str)] = &[
    (8, "{hexpire} {hash} {time} {condition?} {fields}"), (8, "HPEXPIRE {hash} {brief} {fields}"),
    (4, "HEXPIRE {hash} 100 {fields}"), (8, "{httl} {hash} {fields}"), (3, "HPERSIST {hash} {fields}"),
    (8, "HSETEX {hash} {hset?} {hset?} FIELDS 2 {field} {value} {field} {value}"), (5, "HGETEX {hash} {hset?} {fields}"),
    (3, "HGETDEL {hash} {fields}"),
];

/// What holds for a whole sequence.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub version: Version,
    pub lfu: bool,
}

#[rustfmt::skip]
fn fill(kind: &str, Dialect { version, lfu }: Dialect) -> &'static [&'static str] {
    match kind {
        "key" => &["a", "b", "c", "a", "b", "user:1", "user:01", "张三", "\"\"", "\"x\\x00y\"", "a-name-that-takes-more-than-thirty-two-bytes"],
        "value" => &["0", "1", "42", "9999", "10000", "-1", "007", "-0", "9223372036854775807", "-9223372036854775808", "9223372036854775808",
            "1.5", "\"\"", "\"\\x201\"", "v", "hello", "\"a\\r\\nb\"", "\"\\xff\"", "{x12}", "{x31}", "{x44}", "{x45}", "{x64}", "{x65}", "{x253}", "{x3000}"],
        "number" => &["0", "1", "5", "10", "11", "100", "101", "-1", "-7", "9999", "70000", "2147483648", "9223372036854775807", "-9223372036854775808", "+1", "x", "\"\""],
        "brief" => &["1", "1", "2", "3", "8"],
        "time" => &["1", "2", "100", "100", "499", "1500", "86400", "0", "-1", "1000000000", "4000000000", "4000000000000", "9223372036854775",
            "9223372036854776", "9223372036854775807", "-9223372036854775808", "1.5", "soon"],
        "set" => &["NX", "XX", "GET", "get", "KEEPTTL", "PERSIST", "EX {time}", "PX {time}", "EXAT {time}", "pxat \
         {time}", "PX {brief}", "EX", "{junk}"],
        "expire" => &["EXPIRE", "PEXPIRE", "EXPIREAT", "pexpireat"],
        "condition" => &["NX", "XX", "GT", "LT", "gt", "lt", "xx", "{junk}"],
        "ttl" => &["TTL", "PTTL", "EXPIRETIME", "PEXPIRETIME"],
        "offset" => &["0", "1", "5", "40", "300", "-1", "536870912", "x"],
        "place" => &["0", "1", "7", "8", "14", "330", "2400", "-1", "4294967296", "x"],
        "bit" => &["0", "1", "1", "2", "-1", "x"],
        "index" => &["0", "0", "1", "2", "-1", "-1", "-2", "100", "-100", "9223372036854775807", "-9223372036854775808", "x"],
        "pattern" => &["*", "**", "?", "a*", "*1", "user:?", "user:*1", "[a-b]", "[^a]", "[c-a]*", "[ab", "[", "[]", "\\\\a", "\"a\\\\\"", "*a*e*s", "张*", "\"\""],
        "cursor" => &["0", "0", "0", "0", "\"\"", "x", "\"\\x200\"", "99999999999999999999"],
        "scan" => &["MATCH {pattern}", "TYPE string", "type LIST", "TYPE nothing", "COUNT 0", "COUNT x", "MATCH"],
        "db" => &["0", "0", "0", "1", "15", "16", "-1", "x", "99999999999"],
        "flush" => &["SYNC", "async", "{junk}"],
        "dynamic" if version.has(Feature::DynamicHz) => &["dynamic-hz"],
        "dynamic" => &["activerehashing"],
        "setting" => &["maxmemory", "Maxmemory-Policy", "maxmemory-clients", "lazyfree-lazy-expire", "repl-backlog-size", "maxmemory-samples", "hz", "active-expire-effort", "lfu-log-factor", "lfu-decay-time",
            "{dynamic}", "activerehashing", "maxmemory-eviction-tenacity", "databases", "no-such-setting"],
        "harmless" => &["hz", "HZ", "maxmemory-samples", "active-expire-effort", "databases"],
        "switch" => &["yes", "NO", "1"],
        "roomy" => &["0", "0", "0", "1gb", "900M", "500000kb", "gb", "1.5gb", "-1", "1tb"],
        // The same bits read the other way depend on the cron's cached clock, so a sequence keeps to one reading.
        "policy" if lfu => &["allkeys-lfu", "VOLATILE-LFU", "lfu"],
        "policy" if version.has(Feature::Lrm) => &["noeviction", "allkeys-lru", "allkeys-lrm", "volatile-lrm", "volatile-random", "volatile-ttl", "lru"],
        "policy" => &["noeviction", "noeviction", "allkeys-lru", "volatile-lru", "allkeys-random", "volatile-random", "volatile-ttl", "lru"],
        "share" => &["0", "0", "1gb", "100%", "0%", "101%", "-1%", "x"],
        "decimal" => &["1", "0.1", "0.2", "-0.3", "1000.1", "5.0e3", "1e-20", "-1e17", ".5", "+2", "inf", "nan", "x", "\"\"", "\"\\x201\""],
        "copy" => &["REPLACE", "replace", "DB {db}", "DB", "{junk}"],
        // Most of these go to a key of the right type.
        "list" => &["l", "l", "l", "m", "m", "{key}"],
        "hash" => &["h", "h", "h", "h", "i", "{key}"],
        "zset" => &["z", "z", "z", "z", "y", "{key}"],
        "collection" => &["l", "h", "h", "z"],
        "item" => &["p", "p", "q", "7", "{x3000}"],
        "end" => &["LEFT", "RIGHT", "left", "right", "up"],
        "bpop" => &["BLPOP", "BRPOP"],
        "bzpop" => &["BZPOPMIN", "BZPOPMAX"],
        "zpop" => &["ZPOPMIN", "ZPOPMAX"],
        "timeout" => &["0", "1", "0.5", "2", "-1", "x", "1e17"],
        "field" => &["f", "f", "g", "g", "k", "7", "\"\""],
        "fields" => &["FIELDS 1 {field}", "FIELDS 1 {field}", "fields 2 {field} {field}", "FIELDS 3 f g k", "FIELDS 3 f g k", "FIELDS {index} {field}"],
        "hexpire" => &["HEXPIRE", "HPEXPIRE", "HEXPIREAT", "hpexpireat"],
        "httl" => &["HTTL", "HPTTL", "HEXPIRETIME", "HPEXPIRETIME"],
        "hset" => &["FNX", "FXX", "KEEPTTL", "PERSIST", "EX {time}", "PX {brief}", "px {brief}", "EXAT {time}", "PXAT {time}", "NX", "junk"],
        "member" => &["a", "b", "c", "d", "e", "12", "\"\"", "{x64}", "a", "b", "c", "d", "e", "{x65}"],
        "score" => &["0", "1", "1", "2", "3", "-1", "1.5", "0.1", "1e3", "1700000000000", "1e20", "1e-7", "0.00012345", "123456.789012345",
            "inf", "-inf", "+inf", "nan", "1e999", "x", "\"\""],
        "bound" => &["-inf", "-inf", "+inf", "+inf", "0", "1", "(1", "2", "(3", "1.5", "1e3", "(", "x", "nan"],
        "zadd" => &["NX", "XX", "GT", "LT", "CH", "ch", "INCR"],
        "range" => &["WITHSCORES", "withscores", "REV", "LIMIT {skip} {index}", "LIMIT 1 2", "LIMIT 1", "BYSCORE", "junk"],
        // Valkey 9.1 answers a negative offset in one way from a listpack, and in another from a skip list.
        "skip" if version.rules().is_valkey() => &["0", "1", "2", "100", "x"],
        "skip" => &["{index}"],
        "byscore" => &["ZRANGEBYSCORE", "ZREVRANGEBYSCORE"],
        "junk" => &["junk", "\"no\\nway\"", "é", "{x200}"],
        _ => panic!("no words of kind {kind}"),
    }
}

fn expand(form: &str, dialect: Dialect, dice: &mut Dice, words: &mut Vec<String>) {
    for word in form.split(' ') {
        let Some(kind) = word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) else {
            words.push(word.to_owned());
            continue;
        };
        if let Some(Ok(length)) = kind.strip_prefix('x').map(str::parse) {
            words.push("y".repeat(length));
        } else if kind == "scored" {
            let count = *[120, 126, 130].choose(dice).unwrap();
            words.extend((0..count).flat_map(|index| [(index % 7).to_string(), format!("item-{index}")]));
        } else if kind == "many" {
            let count = *[126, 130, 510, 514, 1030].choose(dice).unwrap();
            let prefix = ["", "item-"].choose(dice).unwrap();
            words.extend((0..count).map(|index| format!("{prefix}{index}")));
        } else {
            let times = if kind.ends_with('*') { 1..=3 } else { u32::from(!kind.ends_with('?'))..=1 };
            for _ in 0..dice.random_range(times) {
                expand(fill(kind.trim_end_matches(['*', '?']), dialect).choose(dice).unwrap(), dialect, dice, words);
            }
        }
    }
}

/// One line, as it would be typed.
pub fn command(seed: u64, dialect: Dialect) -> String {
    let dice = &mut Dice::seed_from_u64(seed);
    let mut forms = FORMS.iter().chain(if dialect.version.has(Feature::FieldTtl) { FIELD_FORMS } else { &[] });
    let mut ticket = dice.random_range(0..forms.clone().map(|(weight, _)| weight).sum::<u32>());
    let (_, form) = forms.find(|(weight, _)| ticket.checked_sub(*weight).map(|rest| ticket = rest).is_none()).unwrap();
    let mut words = Vec::new();
    expand(form, dialect, dice, &mut words);
    // These would become commands whose replies are rightly different: a partial scan, or all of INFO.
    if !["SCAN", "INFO", "CONFIG GET", "MEMORY"].iter().any(|name| form.starts_with(name)) {
        match dice.random_range(0..40) {
            0 if words.len() > 1 => drop(words.pop()),
            1 => words.push("extra".to_owned()),
            _ => {}
        }
    }
    redis_cli::join(&redis_cli::split(&words.join(" ")).unwrap())
}

/// Random lines, less those whose effects come in an order that the hash seed decides.
pub fn lines(version: Version, case: u64, count: usize) -> Vec<String> {
    let is_ordered = |line: &String| !["SCAN", "RANDOMKEY", "CONFIG SET"].iter().any(|name| line.starts_with(name));
    let dice = &mut Dice::seed_from_u64(crate::seed() << 32 | case);
    let random = std::iter::repeat_with(|| command(dice.random(), Dialect { version, lfu: false })).filter(is_ordered);
    random.take(count).chain(["DISCARD".to_owned()]).collect()
}
