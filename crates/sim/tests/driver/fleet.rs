//! Replicas, files, forks and shards, as scripts drive them.

use keyfall_core::{Bytes, Which};
use keyfall_sim::{Script, World, redis_cli};

use crate::{english, played, script};

/// The replies of the last `count` commands, on one line.
fn last(count: usize, text: &str) -> String {
    let replies = World::default().play(&script(text)).unwrap();
    let shown = replies[replies.len() - count..]
        .iter()
        .map(|reply| redis_cli::format(reply).trim_end().replace("(integer) ", ""));
    shown.collect::<Vec<_>>().join(" ")
}

fn counts(world: &World) -> Vec<u64> {
    world.fleet.servers().map(|server| server.count(Which::Main)).collect()
}

#[test]
fn a_replica_hides_by_its_own_clock_and_frees_by_its_primarys() {
    let at = |options: &str, wait: &str| {
        last(3, &format!("SET k v EX 5; @replica {options}; @on replica; @wait {wait}; GET k; TTL k; DBSIZE"))
    };
    assert_eq!(at("lag=2s", "4s"), r#""v" 1 1"#);
    assert_eq!(at("lag=2s", "7s"), "(nil) -2 1");
    assert_eq!(at("lag=2s", "7200ms"), "(nil) -2 0");
    assert_eq!(at("skew=2s", "4s"), "(nil) -2 1");
    assert_eq!(at("lag=2s skew=-3s", "6s"), r#""v" 2 1"#);
    assert_eq!(at("lag=2s reads=old", "6s"), r#""v" 0 1"#);
}

#[test]
fn lag_lengthens_a_life_on_a_replica_only_in_5_0() {
    for write in ["SET k0 v EX 10", "SET k0 v; EXPIRE k0 10", "@fill 1 prefix=k ttl=10s"] {
        let ttl =
            |version| last(1, &format!("@version {version}; @replica lag=3s; {write}; @wait 4s; @on replica; TTL k0"));
        assert_eq!([ttl("7.2"), ttl("5.0")], ["6", "9"], "{write}");
    }
    assert_eq!(last(1, "@version 5.0; CONFIG SET appendonly yes; SET k v EX 10; @restart after=4s; TTL k"), "6");
}

#[test]
fn a_replica_follows_evictions_and_loses_what_is_under_way_when_promoted() {
    let full = "CONFIG SET maxmemory 2mb maxmemory-policy allkeys-lru repl-backlog-size 16kb; @replica lag=1s; @fill \
        100 size=70kb; PING";
    assert_eq!(counts(&played(full)), [13, 0]);
    assert_eq!(counts(&played(&format!("{full}; @wait 2s"))), [13, 13]);
    assert_eq!(counts(&played(&format!("{full}; @on replica; REPLICAOF NO ONE; @wait 2s; SET k v"))), [13, 1]);
    assert_eq!(counts(&played("@replica; @on replica; @fill 5")), [0, 0]);
}

#[test]
fn a_restart_reads_the_aof_before_the_rdb_and_a_replica_syncs_again() {
    let writes = "SET a 1; SAVE; SET b 1";
    assert_eq!(last(1, &format!("{writes}; @restart; DBSIZE")), "1");
    assert_eq!(last(1, &format!("{writes}; CONFIG SET appendonly yes; SET c 1; @restart; @restart; DBSIZE")), "3");
    assert_eq!(last(1, "SET a 1; BGSAVE; @restart; DBSIZE"), "0");
    assert_eq!(last(1, "SET a 1; BGSAVE; SET b 1; @wait 1s; @restart; DBSIZE"), "1");
    assert_eq!(counts(&played(&format!("@replica lag=1s; {writes}; @restart after=5s; SET c 1; @wait 2s"))), [2, 2]);
    assert_eq!(counts(&played(&format!("@replica; {writes}; @on replica; @restart after=5s"))), [2, 2]);
}

#[test]
fn an_rdb_keeps_idle_times_and_counters_but_not_the_time_spent_down() {
    let kept = |policy, field| {
        last(
            1,
            &format!(
                "CONFIG SET maxmemory-policy {policy} lfu-log-factor 0; SET k v; @repeat 9 GET k; @wait 150s; SAVE; \
                 @restart after=1h; OBJECT {field} k"
            ),
        )
    };
    assert_eq!(
        [kept("allkeys-lru", "IDLETIME"), kept("allkeys-lfu", "FREQ"), kept("noeviction", "IDLETIME")],
        ["150", "12", "0"]
    );
}

#[test]
fn the_aof_is_rewritten_before_it_grows_without_bound() {
    let world = played("CONFIG SET appendonly yes; @traffic uniform keys=100 size=10kb op=set rate=1000 for=60s");
    assert!(world.server().aof().unwrap().count() < 7_000);
}

#[test]
fn the_same_writes_kill_14_gb_and_spare_8_on_a_16_gb_host() {
    let run = |keys| {
        played(&format!(
            "@host 16gb; @fill {keys} size=1000kb; BGSAVE; @traffic uniform keys={keys} size=1000kb op=set rate=200 \
             for=80s"
        ))
    };
    let large = run(14 * 1024);
    let small = run(8 * 1024);
    assert!(large.server().is_down() && !small.server().is_down() && small.server().rdb().is_some());
    assert!(small.server().stats().latest_copied > Bytes(1 << 30));
    assert!(last(2, "@host 2mb; @fill 99 size=70kb; PING; @restart; PING").ends_with("Connection refused PONG"));
}

#[test]
fn a_table_grows_under_a_child_only_at_six_keys_a_bucket() {
    let slots = |keys| {
        played(&format!("@fill 4; CONFIG SET rdb-key-save-delay 1000000; BGSAVE; @fill {keys}")).server().dbs()[0]
            .dict(Which::Main)
            .slots()
    };
    assert_eq!([slots(24), slots(25)], [4, 4 + 32]);
}

#[test]
fn a_value_that_was_handed_over_counts_as_used_until_it_is_freed() {
    let used =
        |wait| played(&format!("@fill 1 members=1000000; UNLINK key:0; @wait {wait}")).server().used_memory().0 >> 20;
    assert_eq!([used("0ms"), used("17ms"), used("35ms")], [29, 15, 0]);
    assert_eq!(
        last(
            4,
            "@fill 1 members=500; SADD key:0 m:0000007 new; SREM key:0 m:0000499; SISMEMBER key:0 m:0000499; SCARD \
             key:0"
        ),
        "1 1 0 500"
    );
}

#[test]
fn moving_slots_helps_unless_the_keys_share_one() {
    let evicted = |prefix: &str| {
        let fill = format!("@fill 200 prefix={prefix} size=8kb");
        let world = played(&format!(
            "CONFIG SET maxmemory 2mb maxmemory-policy allkeys-lru; @cluster; @move 0-16383 to=a; {fill}; @move \
             5461-10922 to=b; @move 10923-16383 to=c; {fill}"
        ));
        world.fleet.servers().map(|server| server.stats().evicted_keys > 0).collect::<Vec<_>>()
    };
    assert_eq!(evicted("user:"), [true, false, false]);
    assert_eq!(counts(&played("@cluster; @fill 90 prefix={foo}")), [0, 0, 90]);
    assert_eq!(evicted("{foo}"), [true, false, true]);
    assert_eq!(last(2, "@cluster; SET foo v EX 9; @move 12182 to=b; @on b; DBSIZE; TTL foo"), "1 9");
    assert!(last(1, "@cluster; MULTI; GET foo").contains("MOVED 12182"));
}

#[test]
fn a_move_takes_only_its_own_slots_and_ends_when_a_node_dies() {
    assert_eq!(
        last(1, "@cluster; SET b old; SAVE; @move 3300 to=b; SET b new; @restart; @move 0 to=b; GET b"),
        r#""new""#
    );
    assert!(counts(&played("@cluster; @fill 100 size=30kb; @host 2500kb; @move 0-16383 to=a"))[2] > 0);
}

#[test]
fn a_key_that_was_just_loaded_has_not_been_idle() {
    for load in ["@replica; @on replica", "SAVE; @restart"] {
        let text =
            format!("CONFIG SET maxmemory-policy allkeys-lru; @fill 400 size=1mb; {load}; OBJECT IDLETIME key:0");
        assert!(last(1, &text).parse::<u32>().unwrap() <= 2, "{load}");
    }
}

#[test]
fn what_was_accepted_once_reaches_the_replica_and_the_aof_in_either_version() {
    assert_eq!(counts(&played("@version 5.0; @replica; SET a 1; EXPIRE a 0")), [0, 0]);
    assert_eq!(last(1, "CONFIG SET appendonly yes; RPUSH l a b c; LPOP l 2; @version 5.0; @restart; LLEN l"), "1");
}

#[test]
fn a_child_keeps_what_is_flushed_under_it() {
    let world = played("@fill 100 size=1000kb; BGSAVE; FLUSHDB");
    assert_eq!(world.server().copied_memory().0 >> 20, 100);
}

#[test]
fn a_directive_that_cannot_work_says_why() {
    for (text, cause) in [
        ("@on replica", "there is no replica here"),
        ("@on left", "@on does not take left"),
        ("SET k v; @cluster", "no keys and no replica"),
        ("@cluster; @replica", "not simulated"),
        ("@move 5 to=a", "there is no cluster"),
        ("@cluster; @move 9-5 to=a", "from 9 to 16,383"),
        ("@replica lag=2d", "up to a day"),
        ("@clock 5; @replica skew=-1m", "before 1970"),
        ("@clock 5680000000; CONFIG SET rdb-key-save-delay 10000000; @fill 2000; @repeat 18000 SAVE", "2150"),
        ("@host 1mb", "from 2mb"),
        ("@restart 5s", "name=value"),
        ("@fill 1 size=5 members=5", "not both"),
    ] {
        let error =
            Script::parse(&text.replace("; ", "\n")).and_then(|script| World::default().play(&script)).unwrap_err();
        assert!(english(&error.cause).contains(cause), "{text}: {error}");
    }
}
