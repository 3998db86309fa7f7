//! Random commands: mostly sensible, often not.

use keyfall_core::Dice;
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
    (1, "CONFIG SET dynamic-hz {switch}"), (2, "CONFIG SET maxmemory 1"), (8, "CONFIG SET maxmemory {roomy}"),
    (3, "CONFIG SET maxmemory-policy {policy}"), (2, "{junk} {value*}"), (1, "OBJECT {junk?}"), (1, "CONFIG {junk?}"),
    (1, "MEMORY {junk?}"),
];

#[rustfmt::skip]
fn fill(kind: &str, lfu: bool) -> &'static [&'static str] {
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
        "setting" => &["maxmemory", "Maxmemory-Policy", "maxmemory-samples", "hz", "active-expire-effort", "lfu-log-factor", "lfu-decay-time",
            "dynamic-hz", "activerehashing", "maxmemory-eviction-tenacity", "databases", "no-such-setting"],
        "harmless" => &["hz", "HZ", "maxmemory-samples", "active-expire-effort", "databases"],
        "switch" => &["yes", "NO", "1"],
        "roomy" => &["0", "0", "0", "1gb", "900M", "500000kb", "gb", "1.5gb", "-1", "1tb"],
        // The same bits read the other way depend on the cron's cached clock, so a sequence keeps to one reading.
        "policy" if lfu => &["allkeys-lfu", "VOLATILE-LFU", "lfu"],
        "policy" => &["noeviction", "noeviction", "allkeys-lru", "volatile-lru", "allkeys-random", "volatile-random", "volatile-ttl", "lru"],
        "junk" => &["junk", "\"no\\nway\"", "é", "{x200}"],
        _ => panic!("no words of kind {kind}"),
    }
}

fn expand(form: &str, lfu: bool, dice: &mut Dice, words: &mut Vec<String>) {
    for word in form.split(' ') {
        let Some(kind) = word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) else {
            words.push(word.to_owned());
            continue;
        };
        if let Some(Ok(length)) = kind.strip_prefix('x').map(str::parse) {
            words.push("y".repeat(length));
        } else if kind == "many" {
            let count = *[126, 130, 510, 514, 1030].choose(dice).unwrap();
            let prefix = ["", "item-"].choose(dice).unwrap();
            words.extend((0..count).map(|index| format!("{prefix}{index}")));
        } else {
            let times = if kind.ends_with('*') { 1..=3 } else { u32::from(!kind.ends_with('?'))..=1 };
            for _ in 0..dice.random_range(times) {
                expand(fill(kind.trim_end_matches(['*', '?']), lfu).choose(dice).unwrap(), lfu, dice, words);
            }
        }
    }
}

/// One line, as it would be typed.
pub fn command(seed: u64, lfu: bool) -> String {
    let dice = &mut Dice::seed_from_u64(seed);
    let mut ticket = dice.random_range(0..FORMS.iter().map(|(weight, _)| weight).sum::<u32>());
    let (_, form) =
        FORMS.iter().find(|(weight, _)| ticket.checked_sub(*weight).map(|rest| ticket = rest).is_none()).unwrap();
    let mut words = Vec::new();
    expand(form, lfu, dice, &mut words);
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
pub fn lines(case: u64, count: usize) -> Vec<String> {
    let is_ordered = |line: &String| !["SCAN", "RANDOMKEY", "CONFIG SET"].iter().any(|name| line.starts_with(name));
    let dice = &mut Dice::seed_from_u64(crate::seed() << 32 | case);
    let random = std::iter::repeat_with(|| command(dice.random(), false)).filter(is_ordered);
    random.take(count).chain(["DISCARD".to_owned()]).collect()
}
