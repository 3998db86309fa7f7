use keyfall_core::{Reply, Version};

use crate::bench::Bench;

#[test]
fn what_came_after_5_0_says_so() {
    for (command, what) in [
        ("GETEX k", "GETEX came with Redis 6.2"),
        ("EXPIRETIME k", "EXPIRETIME came with Redis 7.0"),
        ("SET k v KEEPTTL", "the KEEPTTL option came with Redis 6.0"),
        ("SET k v PXAT 5", "the PXAT option came with Redis 6.2"),
        ("EXPIRE k 5 NX", "the NX option came with Redis 7.0"),
        ("CONFIG SET active-expire-effort 2", "'active-expire-effort' came with Redis 6.0"),
    ] {
        assert_eq!(Bench::classic().error(command), format!("ERR {what}, and this server follows 5.0"));
    }
}

#[test]
fn what_only_a_newer_server_has_says_which() {
    for (version, command, release) in [
        (Version::V7_2, "HEXPIRE k 5 FIELDS 1 f", "Redis 7.4"),
        (Version::V7_2, "CONFIG SET maxmemory-policy allkeys-lrm", "Redis 8.6"),
        (Version::Valkey9_1, "CONFIG SET maxmemory-policy allkeys-lrm", "Redis 8.6"),
        (Version::V5_0, "CONFIG SET maxmemory-clients 1mb", "Redis 7.0"),
    ] {
        let error = Bench::of(version).error(command);
        assert!(error.contains(release), "{version}: {error}");
    }
}

#[test]
fn what_is_not_simulated_says_so() {
    for command in
        ["XADD k * a 1", "MEMORY DOCTOR", "CONFIG GET appendfsync", "CONFIG SET save x", "DEBUG SLEEP 1", "HELP xadd"]
    {
        assert!(Bench::default().error(command).contains("Keyfall does not simulate"), "{command}");
    }
}

#[test]
fn help_comes_from_the_table() {
    assert_eq!(
        Bench::default().run("HELP incr"),
        Reply::Text("INCR key\n  Add one, keeping the TTL.\n  Refused when memory is full.\n".to_owned())
    );
}

#[test]
fn in_5_0_exists_is_a_use_and_rename_keeps_the_counter() {
    let line = "CONFIG SET maxmemory-policy allkeys-lfu; CONFIG SET lfu-log-factor 0; SET a v; EXISTS a; RENAME a b; \
        OBJECT FREQ b";
    assert_eq!([Bench::classic().number(line), Bench::default().number(line)], [7, 5]);
}

#[test]
fn in_5_0_eviction_blocks_until_it_is_done_even_inside_config_set() {
    let mut bench = Bench::classic();
    bench.fill("k", 5000, None);
    bench.run("CONFIG SET maxmemory-policy allkeys-lru; CONFIG SET maxmemory 1");
    assert_eq!((bench.victims().len(), bench.server.evictor().is_timer_armed), (5000, false));
}

#[test]
fn only_7_2_refuses_an_exec_when_memory_has_filled_since_the_queueing() {
    let exec = |mut bench: Bench| {
        bench.run("MULTI; SET k v");
        bench.squeeze(1);
        bench.run("EXEC")
    };
    assert_eq!(exec(Bench::classic()), Reply::Array(vec![Reply::ok()]));
    let refusal = "EXECABORT Transaction discarded because of: OOM command not allowed when used memory > 'maxmemory'.";
    assert_eq!(exec(Bench::default()), Reply::Error(refusal.to_owned()));
}
