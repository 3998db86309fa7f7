//! The same commands go to the simulation and to a real Redis 7.2.11.

mod app;
mod compare;
mod fleet;
mod generate;
mod persistence;
mod real;

use std::cell::Cell;
use std::io::Write;
use std::process::{Command, Stdio};

use keyfall_core::commands::COMMANDS;
use keyfall_core::{Reply, Server, Unobserved};
use keyfall_sim::{Script, World, redis_cli};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};
use real::Real;

const COMMANDS_A_RUN: usize = 120_000;

/// Set KEYFALL_SEED to try other sequences.
fn seed() -> u64 {
    std::env::var("KEYFALL_SEED").map_or(1, |seed| seed.parse().unwrap())
}

/// A failure is shrunk to the fewest commands that still show it.
#[test]
fn random_sequences_get_the_same_replies() {
    let config = Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(seed()),
        max_shrink_iters: 3000,
        failure_persistence: None,
        ..Config::default()
    };
    let sequences = any::<bool>().no_shrink().prop_flat_map(|lfu| {
        let line = any::<u64>().no_shrink().prop_map(move |seed| generate::command(seed, lfu));
        (Just(lfu), prop::collection::vec(line, 1..450))
    });
    let sent = Cell::new(0);
    let real = Cell::new(None);
    let result = TestRunner::new(config).run(&sequences, |(lfu, lines)| {
        sent.set(sent.get() + lines.len());
        compare::compare(&lines, lfu, &real).map_err(TestCaseError::fail)
    });
    result.unwrap_or_else(|failure| panic!("{}", redis_cli::clip(&failure.to_string(), 6000)));
    assert!(sent.get() >= COMMANDS_A_RUN, "only {} commands were sent", sent.get());
}

fn ours(line: &str) -> Reply {
    Server::default().execute(&redis_cli::split(line).unwrap(), &mut Unobserved)
}

fn items(reply: Reply) -> Vec<Reply> {
    let Reply::Array(items) = reply else { panic!("{reply:?} is no array") };
    items
}

fn text(reply: &Reply) -> String {
    let Reply::Bulk(bytes) = reply else { panic!("{reply:?} is no string") };
    String::from_utf8(bytes.clone()).unwrap()
}

#[test]
fn the_table_has_the_real_arities_flags_and_keys() {
    let mut real = Real::start();
    for command in COMMANDS.iter().filter(|command| command.name != "help") {
        let facts = items(items(real.run(&format!("COMMAND INFO {}", command.name))).remove(0));
        assert_eq!(facts[1], Reply::Integer(command.arity.into()), "{}", command.name);
        let has = |flag: &str| items(facts[2].clone()).contains(&Reply::Status(flag.to_owned()));
        assert_eq!((has("denyoom"), has("write")), (command.denies_oom, command.writes), "{}", command.name);

        let count = if command.arity < 0 { 5 } else { command.arity as usize };
        let words = command.name.split('|').map(String::from).chain((0..).map(|arg| format!("arg{arg}")));
        let args: Vec<_> = words.take(count).map(String::into_bytes).collect();
        let keys = real.call(&[&[b"COMMAND".to_vec(), b"GETKEYS".to_vec()], &args[..]].concat());
        let keys = if let Reply::Array(keys) = keys { keys } else { Vec::new() };
        assert_eq!(command.keys(&args).into_iter().map(Reply::bulk).collect::<Vec<_>>(), keys, "{}", command.name);
    }
}

#[test]
fn no_real_command_or_setting_is_called_unknown() {
    let mut real = Real::start();
    let commands = items(real.run("COMMAND LIST")).into_iter().map(|name| text(&name).replace('|', " "));
    let settings =
        items(real.run("CONFIG GET *")).into_iter().step_by(2).map(|name| format!("CONFIG SET {} 1", text(&name)));
    for line in commands.chain(settings) {
        let reply = redis_cli::format(&ours(&line)).to_lowercase();
        assert!(!reply.starts_with("(error) err unknown"), "{line}: {reply}");
    }
}

#[test]
fn every_info_field_has_its_real_name() {
    let real = text(&Real::start().run("INFO"));
    let Reply::Text(ours) = ours("INFO") else { panic!("INFO answers with text") };
    for name in ours.lines().filter_map(|line| Some(line.split_once(':')?.0)) {
        assert!(real.contains(&format!("\n{name}:")), "{name}");
    }
}

#[test]
fn collections_take_within_15_percent_of_the_real_memory() {
    let mut real = Real::start();
    for (command, count, width) in ["RPUSH", "SADD", "HSET"].into_iter().flat_map(|command| {
        [(3, 4), (100, 0), (100, 20), (400, 0), (400, 20), (700, 0), (700, 100), (3000, 10), (20_000, 30)]
            .map(|(count, width)| (command, count, width))
    }) {
        let mut server = Server::default();
        real.run("FLUSHALL");
        for index in 0..count {
            let element = format!("{}{index}", "e".repeat(width));
            let args =
                redis_cli::split(&format!("{command} big {element} {}", if command == "HSET" { &element } else { "" }))
                    .unwrap();
            assert_eq!(server.execute(&args, &mut Unobserved), real.call(&args));
        }
        // Lookups finish a rehash that is under way.
        (0..count).for_each(|_| drop(real.run(if command == "HSET" { "HGET big x" } else { "SISMEMBER big x" })));
        let usage = redis_cli::split("MEMORY USAGE big SAMPLES 0").unwrap();
        let (Reply::Integer(real), Reply::Integer(ours)) = (real.call(&usage), server.execute(&usage, &mut Unobserved))
        else {
            panic!()
        };
        assert!(ours.abs_diff(real) * 100 <= real as u64 * 15, "{command} of {count} by {width}: {ours} for {real}");
    }
}

#[test]
fn every_type_adds_within_3_percent_of_what_it_adds_to_the_real_used_memory() {
    const ELEMENTS: usize = 60_000;
    let mut real = Real::start();
    for (add, remove) in [("RPUSH", "RPOP"), ("SADD", "SREM"), ("HSET", "HDEL"), ("APPEND", "")] {
        for (count, width, kept) in [
            (3, 4, 3),
            (100, 0, 100),
            (100, 20, 100),
            (1000, 4, 1000),
            (700, 100, 700),
            (2000, 10, 1000),
            (ELEMENTS, 4, ELEMENTS),
        ] {
            let mut server = Server::default();
            real.run("FLUSHALL");
            let line = |command: &str, key: usize, index: usize| {
                // Each key has elements of its own, so that the luck of the real server's hash seed evens out.
                let element = format!("{}{}", "e".repeat(width), key * count + index);
                match command {
                    "HSET" => format!("HSET k{key} {element} {element}"),
                    "RPOP" | "" => format!("{} k{key}", if command.is_empty() { "EXISTS" } else { command }),
                    _ => format!("{command} k{key} {element}"),
                }
            };
            let lines = (0..ELEMENTS / count).flat_map(|key| {
                let added = (0..count).map(move |index| line(add, key, index));
                // Lookups finish a rehash that is under way.
                let lookups =
                    (0..count / 2).map(move |_| line(remove, key, ELEMENTS)).filter(|line| !line.starts_with("RPOP"));
                added.chain((kept..count).map(move |index| line(remove, key, index))).chain(lookups)
            });
            let commands: Vec<_> = lines.map(|line| redis_cli::split(&line).unwrap()).collect();
            let before = (real.data_memory(), server.used_memory().0);
            real.pipe(&commands);
            commands.iter().for_each(|args| drop(server.execute(args, &mut Unobserved)));
            let real = real.data_memory() - before.0;
            let ours = server.used_memory().0 - before.1;
            assert!(ours.abs_diff(real) * 100 <= real * 3, "{add} of {count} by {width}: {ours} for {real}");
        }
    }
}

#[test]
fn lines_are_split_and_replies_printed_as_redis_cli_does() {
    let script = r#"SET "a b" "\x00\xff\n\a\q\"é"
        GET 'a b'
        set it'\'s' 张三
        MGET it"'s" nothing ""
        RPUSH list 1 2 3 4 5 6 7 8 9 10 11
        LRANGE list 0 -1
        LRANGE list 5 1
        MULTI
        LRANGE list 0 9
        SCAN 0 MATCH list
        INCR list
        EXEC
        FLUSHALL
        INFO keyspace
        INFO nothing
        NOPE a b
    "#;
    let real = Real::start();
    let mut cli = Command::new("redis-cli")
        .arg("--no-raw")
        .arg("-s")
        .arg(real.socket_path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    cli.stdin.take().unwrap().write_all(script.trim_end().as_bytes()).unwrap();
    let printed = String::from_utf8(cli.wait_with_output().unwrap().stdout).unwrap();
    let replies = World::default().play(&Script::parse(script).unwrap()).unwrap();
    assert_eq!(replies.iter().map(redis_cli::format).collect::<String>(), printed);
}
