//! Redis 5.0, held to what a real 5.0.14 was seen to do.

use keyfall_sim::script::Instruction;
use keyfall_sim::{Script, World, redis_cli};

use crate::replies;

#[test]
fn two_thousand_recorded_replies_are_the_same() {
    let script = Script::parse(include_str!("../fixtures/commands-5.0.14.redis")).unwrap();
    let commands = script.lines().iter().filter_map(|line| match &line.instruction {
        Instruction::Command(args) => Some((&line.text, args)),
        _ => None,
    });
    let mut recorded = include_str!("../fixtures/replies-5.0.14.txt");
    for ((text, args), reply) in commands.zip(World::default().play(&script).unwrap()) {
        let ours = redis_cli::format_for(args, &reply);
        recorded =
            recorded.strip_prefix(&ours).unwrap_or_else(|| panic!("{text}: {ours} for {:?}", recorded.lines().next()));
    }
    assert_eq!(recorded, "");
}

#[test]
fn its_own_ways_are_followed() {
    let oom = "(error) OOM command not allowed when used memory > 'maxmemory'.";
    for (script, last) in [
        ("SET k 5; OBJECT IDLETIME k", &["(integer) 0"][..]),
        ("MULTI; CONFIG SET maxmemory 1; EXEC; MULTI; DISCARD", &["OK", oom]),
        (
            "SET k v; CONFIG SET hz 10; @fill 9 size=10mb; @wait 2s; BGSAVE; SET k w; OBJECT IDLETIME k",
            &["(integer) 0"],
        ),
        (
            "CONFIG SET maxmemory-policy allkeys-lfu; CONFIG SET lfu-log-factor 0; SET k v; SET k w XX; OBJECT FREQ k",
            &["(integer) 7"],
        ),
        (
            "MULTI; EXEC x; EXEC",
            &[
                "(error) ERR wrong number of arguments for 'exec' command",
                "(error) EXECABORT Transaction discarded because of previous errors.",
            ],
        ),
        (
            "HSET h a b; RPUSH l a; SADD s a; OBJECT ENCODING h; OBJECT ENCODING l; OBJECT ENCODING s",
            &["\"ziplist\"", "\"quicklist\"", "\"hashtable\""],
        ),
    ] {
        let replies = replies(&format!("@version 5.0; {script}"));
        assert_eq!(replies[replies.len() - last.len()..], *last, "{script}");
    }
}
