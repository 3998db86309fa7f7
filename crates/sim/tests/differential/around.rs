//! The same commands, with a real AOF, subscriber, restart, replica, child and cluster node around the server.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use keyfall_core::journal::{Record, Write};
use keyfall_core::memory::EMPTY_SERVER;
use keyfall_core::replica::Role;
use keyfall_core::{Dice, Reply, Server, Unobserved, cluster};
use keyfall_sim::{Script, World, redis_cli};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::compare::{Pair, repeated};
use crate::real::{Real, free_port, wait_until};
use crate::{generate, items, text};

/// Random lines, less those whose effects come in an order that the hash seed decides.
fn lines(case: u64, count: usize) -> Vec<String> {
    let is_ordered = |line: &String| !["SCAN", "RANDOMKEY", "CONFIG SET"].iter().any(|name| line.starts_with(name));
    let dice = &mut Dice::seed_from_u64(crate::seed() << 32 | case);
    let random = std::iter::repeat_with(|| generate::command(dice.random(), false)).filter(is_ordered);
    random.take(count).chain(["DISCARD".to_owned()]).collect()
}

fn spelt(Record { db, write }: &Record, server: &Server) -> (usize, Vec<Vec<u8>>) {
    match write {
        Write::Command(args) => (*db, [&[args[0].to_ascii_uppercase()], &args[1..]].concat()),
        Write::Remove { key, lazily, .. } => {
            (*db, vec![if *lazily { "UNLINK" } else { "DEL" }.into(), server.names.spell(*key)])
        }
        Write::Store { .. } => panic!("nothing here is generated"),
    }
}

fn same<T: PartialEq + std::fmt::Debug>(real: &[T], ours: &[T]) -> Result<(), String> {
    let first = (0..real.len().max(ours.len())).find(|&index| real.get(index) != ours.get(index));
    first.map_or(Ok(()), |index| {
        Err(redis_cli::clip(&format!("item {index}: {:?} for {:?}", ours.get(index), real.get(index)), 2000))
    })
}

#[test]
fn the_aof_and_the_notifications_are_the_same() {
    let (writes, events) = (AtomicUsize::new(0), AtomicUsize::new(0));
    for case in 0..60 {
        let outcome = repeated(|| {
            let mut pair = Pair::with_aof();
            let mut subscriber = pair.real.connect();
            subscriber.run("PSUBSCRIBE __keyevent@*");
            let lazily = if case % 2 == 0 { "no" } else { "yes" };
            let settings = format!("CONFIG SET notify-keyspace-events AEnm lazyfree-lazy-expire {lazily}");
            let mut run = || {
                [settings.clone()].iter().chain(&lines(case, 200)).try_for_each(|line| pair.send(line))?;
                let ours: Vec<_> =
                    pair.ours.disk.aof.as_ref().unwrap().records().map(|record| spelt(record, &pair.ours)).collect();
                same(&pair.real.aof(), &ours)?;
                same(&subscriber.events(), &pair.heard)?;
                writes.fetch_add(ours.len(), Ordering::Relaxed);
                events.fetch_add(pair.heard.len(), Ordering::Relaxed);
                Ok(())
            };
            (run(), pair.in_step)
        });
        outcome.unwrap_or_else(|failure| panic!("case {case}: {failure}"));
    }
    assert!(writes.into_inner() > 1500 && events.into_inner() > 4000);
}

/// Every key with its value and deadline, in the databases that the random commands use.
fn compare_data(pair: &mut Pair) -> Result<(), String> {
    for db in [0, 1, 15] {
        pair.send(&format!("SELECT {db}"))?;
        pair.send("KEYS *")?;
        for key in items(pair.real.run("KEYS *")) {
            let Reply::Bulk(name) = key else { panic!("a key is a string") };
            for form in ["TYPE #", "PEXPIRETIME #", "GET #", "LRANGE # 0 -1", "SCARD #", "HLEN #"] {
                pair.send(&form.replace('#', &redis_cli::quote(&name)))?;
            }
        }
    }
    Ok(())
}

#[test]
fn a_restart_brings_back_the_same_data_from_either_file() {
    let dropped = AtomicUsize::new(0);
    for case in 0..40 {
        let outcome = repeated(|| {
            let mut pair = if case % 2 == 0 { Pair::with_aof() } else { Pair::new(false, Real::start()) };
            let ending =
                ["SET gone 1 PX 5", "SET saved 1 PX 9000", "SAVE", "SET late 1 PX 5", "INCR late", "PERSIST late"];
            let mut run = || {
                lines(100 + case, 120).iter().map(String::as_str).chain(ending).try_for_each(|line| pair.send(line))?;
                std::thread::sleep(Duration::from_millis(10));
                pair.restart();
                let counts = [pair.ours.loaded.kept, pair.ours.loaded.dropped].map(|count| count.to_string());
                same(
                    &["loaded", "expired"].map(|what| pair.real.info(&format!("rdb_last_load_keys_{what}"))),
                    &counts,
                )?;
                dropped.fetch_add(pair.ours.loaded.dropped as usize, Ordering::Relaxed);
                compare_data(&mut pair)
            };
            (run(), pair.in_step)
        });
        outcome.unwrap_or_else(|failure| panic!("case {case}: {failure}"));
    }
    assert!(dropped.into_inner() >= 20);
}

struct Replicated {
    primary: Pair,
    replica: Pair,
    /// Connections of their own, since the others may be inside MULTI.
    watchers: [crate::real::Connection; 2],
}

impl Replicated {
    fn new(set_up: &[String]) -> Replicated {
        let port = free_port().to_string();
        let mut primary = Pair::new(false, Real::with(&["--port", &port, "--repl-diskless-sync", "no"]));
        set_up.iter().for_each(|line| primary.send(line).unwrap());
        std::thread::sleep(Duration::from_millis(10));
        let mut replica = Pair::new(false, Real::start());
        replica.real.run(&format!("REPLICAOF 127.0.0.1 {port}"));
        wait_until(|| replica.real.info("master_link_status") == "up");
        replica.ours.role = Role::Replica;
        replica.ours.synchronise(&primary.ours.accept_replica(), &mut Unobserved);
        let watchers = [primary.real.connect(), replica.real.connect()];
        Replicated { primary, replica, watchers }
    }

    fn write(&mut self, line: &str) -> Result<(), String> {
        let result = self.primary.send(line);
        self.replica.catch_up();
        for Record { db, write } in self.primary.ours.stream.replace(Vec::new()).unwrap() {
            let write = write.renamed(&self.primary.ours.names, &mut self.replica.ours.names);
            self.replica.ours.replicate(&Record { db, write }, &mut Unobserved);
        }
        let [primary, replica] = &mut self.watchers;
        wait_until(|| items(primary.run("ROLE"))[1] == items(replica.run("ROLE"))[4]);
        result
    }
}

#[test]
fn a_replica_gives_the_same_replies() {
    let (mut both, mut hidden) = (Replicated::new(&[]), 0);
    for case in 0..60 {
        let outcome = repeated(|| {
            for line in ["DISCARD", "FLUSHALL", "SELECT 0", "CONFIG RESETSTAT"] {
                both.write(line).and(both.replica.send(line)).unwrap();
            }
            (both.primary.in_step, both.replica.in_step) = (true, true);
            let result = lines(200 + case, 100).iter().zip(&lines(300 + case, 100)).try_for_each(|(write, read)| {
                hidden += both.replica.ours.count_stale();
                both.write(write).and_then(|()| both.replica.send(read))
            });
            (result, both.primary.in_step && both.replica.in_step)
        });
        outcome.unwrap_or_else(|failure| panic!("case {case}: {failure}"));
    }
    assert!(hidden > 100, "the replica seldom held an expired key: {hidden}");
}

#[test]
fn a_replica_loads_expired_keys_ignores_its_limit_and_takes_over_when_promoted() {
    let set_up: Vec<_> =
        (0..15).map(|key| format!("SET k:{key} v PX {}", if key < 5 { 2 } else { 3_600_000 })).collect();
    let Replicated { primary: _primary, mut replica, .. } = Replicated::new(&set_up);
    let mut check = |lines: &str, keys: i64| {
        for line in lines.split("; ") {
            replica.send(line).unwrap();
            // Long enough for a tick on both.
            std::thread::sleep(Duration::from_millis(if line.starts_with("DEBUG") { 300 } else { 0 }));
        }
        wait_until(|| replica.real.run("DBSIZE") == Reply::Integer(keys));
        replica.catch_up();
        assert_eq!(replica.ours.execute(&[b"DBSIZE".to_vec()], &mut Unobserved), Reply::Integer(keys));
    };
    check("DEBUG SET-ACTIVE-EXPIRE 1; GET k:0; TTL k:1; EXISTS k:2; KEYS *; SET k:0 v; INFO stats keyspace", 15);
    check("CONFIG SET maxmemory-policy allkeys-lru maxmemory 1; GET k:7; CONFIG SET maxmemory 0", 15);
    check("REPLICAOF NO ONE; DEBUG SET-ACTIVE-EXPIRE 1", 10);
    check("CONFIG SET maxmemory 1; PING", 0);
}

#[test]
fn the_backlog_takes_its_share_of_the_limit() {
    for backlog in ["1mb", "200kb"] {
        let settings = format!("CONFIG SET maxmemory-policy allkeys-lru repl-backlog-size {backlog}");
        let Replicated { mut primary, replica: _replica, watchers } = Replicated::new(std::slice::from_ref(&settings));
        drop(watchers);
        // Clients take no memory in the simulation, so both servers get the same room above what they start with.
        let idle: u64 = primary.real.info("used_memory").parse().unwrap();
        primary.real.run(&format!("CONFIG SET maxmemory {}", idle + (3 << 20)));
        (0..6000).for_each(|key| drop(primary.real.run(&format!("SET key:{key} {}", "x".repeat(1000)))));
        let limit = EMPTY_SERVER.0 + (3 << 20);
        let script = format!("{settings}\nCONFIG SET maxmemory {limit}\n@replica\n@fill 6000 size=1000\nDBSIZE");
        let ours = World::default().play(&Script::parse(&script).unwrap()).unwrap().pop().unwrap();
        let (Reply::Integer(real), Reply::Integer(ours)) = (primary.real.run("DBSIZE"), ours) else { panic!() };
        assert!(ours.abs_diff(real) * 100 <= real as u64 * 3, "{backlog}: {ours} keys for {real}");
    }
}

#[test]
fn flushall_empties_the_rdb_too() {
    let mut pair = Pair::new(false, Real::with(&["--save", "3600 1"]));
    ["SET k v", "SAVE", "FLUSHALL"].into_iter().for_each(|line| pair.send(line).unwrap());
    pair.restart();
    pair.send("GET k").unwrap();
    assert_eq!(pair.ours.loaded.kept, 0);
}

#[test]
fn a_transaction_refuses_save_and_puts_off_a_child() {
    let mut pair = Pair::new(false, Real::start());
    let script = "SET k v; CONFIG SET rdb-key-save-delay -1; CONFIG GET rdb-key-save-delay; MULTI; SAVE; EXEC; \
        CONFIG SET repl-backlog-size 0; CONFIG SET repl-backlog-size 1; CONFIG GET repl-backlog-size; DEBUG NOPE; \
        MULTI; BGSAVE; BGSAVE SCHEDULE; BGREWRITEAOF; EXEC";
    script.split("; ").for_each(|line| pair.send(line).unwrap());
    wait_until(|| pair.real.info("rdb_last_cow_size") != "0");
    wait_until(|| {
        pair.catch_up();
        pair.ours.disk.rdb.is_some()
    });
}

#[test]
fn resetstat_keeps_what_the_last_child_copied() {
    let mut real = Real::start();
    real.run("BGSAVE");
    wait_until(|| real.info("rdb_last_cow_size") != "0");
    real.run("CONFIG RESETSTAT");
    assert_ne!(real.info("rdb_last_cow_size"), "0");
    let mut world = World::default();
    world.play(&Script::parse("SET k v\nBGSAVE\nSET k w\n@wait 1s\nCONFIG RESETSTAT").unwrap()).unwrap();
    assert!(world.server().stats.latest_copied.0 > 0);
}

#[test]
fn noeviction_does_not_wait_for_the_background_thread() {
    let mut real = Real::start();
    for batch in 0..100 {
        let members: Vec<_> = (0..10_000).map(|member| format!("m:{:07}", batch * 10_000 + member)).collect();
        real.run(&format!("SADD key:0 {}", members.join(" ")));
    }
    let rest = ["CONFIG SET maxmemory 10mb", "UNLINK key:0", "SET k v"];
    real.run("CONFIG SET maxmemory-eviction-tenacity 100");
    let refusal = rest.map(|line| real.run(line))[2].clone();
    assert_eq!(refusal, Reply::out_of_memory());
    for first in ["CONFIG SET maxmemory-eviction-tenacity 100", "@version 5.0"] {
        let script = Script::parse(&format!("{first}\n@fill 1 members=1000000\n{}", rest.join("\n"))).unwrap();
        assert_eq!(World::default().play(&script).unwrap().pop().unwrap(), refusal, "{first}");
    }
}

#[test]
fn a_child_holds_back_uses_and_a_second_save() {
    let mut pair = Pair::new(true, Real::start());
    let script = "SET a v; GET a; CONFIG SET rdb-key-save-delay 5000000; CONFIG GET rdb-key-save-delay; BGSAVE; GET a; SET a w; \
        OBJECT FREQ a; BGSAVE; SAVE; BGSAVE now; FLUSHALL; CLUSTER KEYSLOT a; REPLICAOF NO ONE; CONFIG GET lazyfree-* *-ignore-maxmemory";
    script.split("; ").for_each(|line| pair.send(line).unwrap());
    for classes in ["KEA", "AKEnm", "xgE$", "nK", "Q", "\"\""] {
        pair.send(&format!("CONFIG SET notify-keyspace-events {classes}")).unwrap();
        pair.send("CONFIG GET notify-keyspace-events").unwrap();
    }
}

#[test]
fn the_same_values_go_to_the_background_thread() {
    let members = |count: usize| (0..count).map(|member| format!("{member:070}")).collect::<Vec<_>>().join(" ");
    let values = [
        format!("SADD k {}", members(64)),
        format!("SADD k {}", members(65)),
        format!("RPUSH k {}", members(200)),
        format!("SET k {}", "x".repeat(1 << 20)),
    ];
    for (setting, removal) in [
        ("hz 10", "DEL k"),
        ("hz 10", "UNLINK k"),
        ("hz 10", "SET k v"),
        ("hz 10", "MSET a 1 b 2; FLUSHALL ASYNC"),
        ("lazyfree-lazy-user-del yes", "DEL k"),
        ("lazyfree-lazy-server-del yes", "SET k v"),
        ("lazyfree-lazy-server-del yes", "SET other v; RENAME other k"),
        ("lazyfree-lazy-server-del yes", "RENAME k other; DEL other"),
        ("lazyfree-lazy-expire yes", "EXPIRE k -1"),
        ("lazyfree-lazy-expire yes", "PEXPIRE k 1; EXISTS k"),
        (
            "lazyfree-lazy-eviction yes maxmemory-policy allkeys-random",
            "CONFIG SET maxmemory 1; PING; CONFIG SET maxmemory 0",
        ),
    ] {
        let mut pair = Pair::new(false, Real::start());
        pair.send(&format!("CONFIG SET {setting}")).unwrap();
        for value in &values {
            for line in ["DEL k", value].into_iter().chain(removal.split("; ")) {
                pair.send(line).unwrap();
                std::thread::sleep(Duration::from_millis(3));
            }
            wait_until(|| pair.real.info("lazyfree_pending_objects") == "0");
            assert_eq!(
                pair.real.info("lazyfreed_objects"),
                pair.ours.stats.handed_over.to_string(),
                "{setting}: {removal}"
            );
        }
    }
}

#[test]
fn names_hash_to_the_real_slots() {
    let [port, bus] = [free_port(), free_port()].map(|port| port.to_string());
    let mut real = Real::with(&["--port", &port, "--cluster-port", &bus, "--cluster-enabled", "yes"]);
    let mut world = World::default();
    world.play(&Script::parse("@cluster").unwrap()).unwrap();
    let (ours, dice) = (&mut world.fleet.nodes[0].server, &mut Dice::seed_from_u64(crate::seed()));
    let parts: [&[u8]; 9] = [b"{", b"}", b"{", b"}", b"user:", b"1000", b"a", "张".as_bytes(), b"\xff\x00"];
    for _ in 0..5000 {
        let name = (0..dice.random_range(0..7)).flat_map(|_| parts.choose(dice).unwrap().to_vec()).collect();
        let args = [b"CLUSTER".to_vec(), b"KEYSLOT".to_vec(), name];
        assert_eq!(ours.execute(&args, &mut Unobserved), real.call(&args), "{:?}", args[2]);
    }
    real.run(&format!("CLUSTER ADDSLOTSRANGE 0 {}", cluster::SLOTS - 1));
    wait_until(|| text(&real.run("CLUSTER INFO")).contains("cluster_state:ok"));
    let script = "SELECT 1; MGET a b; MSET {b}1 x {b}2 y; RENAME {b}1 c; MULTI; SET {b}1 1; SET f 1; EXEC; EXEC; MULTI; GET {b}1; GET b; EXEC; CLUSTER COUNTKEYSINSLOT 3300; CLUSTER COUNTKEYSINSLOT 16384; REPLICAOF NO ONE";
    for args in script.split("; ").map(|line| redis_cli::split(line).unwrap()) {
        assert_eq!(ours.execute(&args, &mut Unobserved), real.call(&args));
    }
}

/// The child reports its private pages, of which some are its own doing, so a save with no writes is taken off.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_page_model_is_within_30_percent_of_what_a_real_child_reports() {
    const KEYS: u64 = 30_000;
    let mut real = Real::start();
    (0..KEYS).for_each(|key| drop(real.run(&format!("SET key:{key} {}", "x".repeat(100)))));
    real.run("CONFIG SET rdb-key-save-delay 1");
    let mut copied = |writes: u64| {
        let dice = &mut Dice::seed_from_u64(writes);
        real.run("BGSAVE");
        (0..writes)
            .for_each(|_| drop(real.run(&format!("SET key:{} {}", dice.random_range(0..KEYS), "y".repeat(100)))));
        assert_eq!(real.info("rdb_bgsave_in_progress"), "1", "the writes outlasted the save");
        wait_until(|| real.info("rdb_bgsave_in_progress") == "0");
        real.info("rdb_last_cow_size").parse::<f64>().unwrap()
    };
    let idle = copied(0);
    for writes in [100, 1000] {
        let script = format!(
            "@fill {KEYS}\n@wait 1s\nBGSAVE\n@traffic uniform keys={KEYS} op=set rate=1000000 count={writes}\n@wait 1s"
        );
        let mut world = World::default();
        world.play(&Script::parse(&script).unwrap()).unwrap();
        let (real, ours) = (copied(writes) - idle, world.server().stats.latest_copied.0 as f64);
        println!("{writes} writes: {ours} bytes for {real}");
        assert!((ours / real - 1.0).abs() <= 0.3, "{writes} writes: {ours} for {real}");
    }
}
