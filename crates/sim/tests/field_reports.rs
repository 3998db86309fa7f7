//! Surprises that users of Redis reported, with the values that Redis 7.2.11 gave for each reproduction.
//! Where those varied from run to run, they must be a likely sample of what the simulation gives.

use keyfall_core::{Bytes, Reply, Server, Step, Which};
use keyfall_sim::{Script, World};

fn script(name: &str) -> Script {
    let path = format!("{}/../../examples/field-reports/{name}.redis", env!("CARGO_MANIFEST_DIR"));
    Script::parse(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn with(mut script: Script, words: &str, value: impl ToString) -> Script {
    script.set_up(words, &value.to_string(), 0).unwrap();
    script
}

fn play(script: &Script) -> (Vec<Reply>, Server) {
    let mut world = World::default();
    (world.play(script).unwrap(), world.server().clone())
}

fn integers(replies: &[Reply]) -> Vec<i64> {
    replies.iter().filter_map(|reply| if let Reply::Integer(number) = reply { Some(*number) } else { None }).collect()
}

/// Each observation is within three standard deviations over 60 seeds, and their mean within three standard errors.
fn assert_likely(script: &Script, observed: [f64; 3], measure: impl Fn(&Script) -> f64) {
    let runs: Vec<_> = (1..=60).map(|seed| measure(&with(script.clone(), "@seed", seed))).collect();
    let mean = runs.iter().sum::<f64>() / 60.0;
    let deviation = (runs.iter().map(|run| (run - mean) * (run - mean)).sum::<f64>() / 59.0).sqrt();
    let errors = observed.map(|value| value - mean);
    let likely = errors.iter().all(|error| error.abs() <= 3.0 * deviation)
        && (errors.iter().sum::<f64>() / 3.0).abs() <= 3.0 * deviation / 3_f64.sqrt();
    assert!(likely, "{observed:?} against {mean} ± {deviation}");
}

#[test]
fn expired_keys_still_fill_memory() {
    let script = script("01-dead-keys-fill-memory");
    let dead = |poll: usize| move |script: &Script| (integers(&play(script).0)[poll] - 19_000) as f64;
    for (poll, observed) in
        [[986.0, 993.0, 987.0], [945.0, 944.0, 940.0], [890.0, 898.0, 893.0]].into_iter().enumerate()
    {
        assert_likely(&script, observed, dead(poll));
    }
    let eager = with(script.clone(), "CONFIG SET active-expire-effort", 10);
    assert_likely(&eager, [770.0, 857.0, 691.0], dead(0));
    assert_likely(&eager, [0.0; 3], dead(2));

    let (replies, _) = play(&script);
    assert_eq!(
        (&replies[3], &replies[4], &replies[6]),
        (&Reply::Array(Vec::new()), &replies[2], &Reply::Integer(19_000))
    );
}

/// How many seconds after its deadline each key's expired event came, in order.
fn lateness(script: &Script) -> Vec<f64> {
    let mut world = World::default();
    let mut late = Vec::new();
    while let Some(event) = world.next_event(script).unwrap() {
        world.run(&event, &mut |_: &Server, step| {
            if let Step::Notification(notice) = step {
                late.push(notice.late.unwrap().0 as f64 / 1000.0);
            }
        });
    }
    assert_eq!(late.len(), 50);
    late
}

#[test]
fn expiry_comes_late_among_many_other_ttls() {
    let script = script("02-late-expiry");
    assert_likely(&script, [24.7, 26.6, 20.2], |script| lateness(script)[25]);
    assert_likely(&script, [48.3, 49.1, 47.7], |script| lateness(script)[49]);
    let alone = Script::parse(&script.text().replace("@fill 10000", "@fill 0")).unwrap();
    assert!(lateness(&alone)[49] <= 0.1);
}

#[test]
fn a_replica_counts_what_it_hides_and_expires_nothing() {
    let mut world = World::default();
    let replies = world.play(&script("03-primary-and-replica-disagree")).unwrap();
    assert_eq!(integers(&replies), [150, 150, -2, 150, 149, 149, 100, 100]);
    assert!(matches!(&replies[3], Reply::Array(keys) if keys.len() == 100) && replies[4] == Reply::Nil);
    let figures: Vec<_> =
        world.fleet.servers().map(|server| (server.stats().expired_keys, server.dbs()[0].avg_ttl.0)).collect();
    // Redis gave 3,596,700 at a moment that the report does not record.
    assert!(matches!(figures[..], [(50, 3_590_000..3_600_000), (0, 0)]), "{figures:?}");
}

#[test]
fn a_sparse_table_hides_dead_keys_while_a_child_lives() {
    let (replies, server) = play(&script("07-a-sparse-table"));
    assert_eq!((integers(&replies), server.stats().expired_keys), (vec![20, 0], 20));
    let mut saving = script("07-a-sparse-table");
    saving.truncate(saving.lines().len() - 2);
    assert_eq!(play(&saving).1.dbs()[0].dict(Which::Expires).sizes(), [4096, 0]);
}

#[test]
fn a_write_removes_the_ttl() {
    let ttls: Vec<_> = play(&script("04-a-write-removes-the-ttl")).0.into_iter().skip(2).step_by(3).collect();
    assert_eq!(integers(&ttls), [-1, -1, -1, 100, 100, 100, 100]);
}

#[test]
fn a_deadline_in_the_past_is_a_deletion() {
    let (replies, server) = play(&script("05-a-deadline-in-the-past"));
    let events: Vec<_> = server.feed().latest.iter().map(|notice| notice.event.name()).collect();
    assert_eq!(events, ["set", "del", "set", "expire", "expired"]);
    let counts = |reply: &Reply, keys: u32| matches!(reply, Reply::Text(info) if info.contains(&format!("\nexpired_keys:{keys}\r")));
    assert!(counts(&replies[3], 0) && counts(&replies[6], 1));
    assert_eq!(integers(&replies), [1, 1]);
}

#[test]
fn more_databases_slow_the_sweep() {
    let (script, expired) = (script("06-more-databases"), |script: &Script| play(script).1.stats().expired_keys as f64);
    assert_likely(&script, [7.0, 16.0, 9.0], expired);
    assert_likely(&with(script, "@databases", 16), [160.0, 149.0, 167.0], expired);
}

#[test]
fn oom_although_volatile_lru_is_set() {
    let (replies, server) = play(&script("08-oom-with-volatile-lru"));
    let integers = integers(&replies);
    // Redis took 1,041 or 1,042. Its own share of memory moves with a client's 16 kB buffer, which is 15 such keys.
    assert!(integers[0].abs_diff(1041) <= 15, "{integers:?}");
    assert_eq!(
        (&integers[1..], &replies[4], server.stats().evicted_keys),
        (&[1000, 1, 0, 1][..], &Reply::out_of_memory(), 101)
    );
}

#[test]
fn a_table_puts_off_growth_that_would_evict() {
    let mut script = script("09-table-growth");
    let (_, server) = play(&script);
    assert_eq!((server.dbs()[0].dict(Which::Main).sizes(), server.stats().evicted_keys), ([65_536, 0], 0));
    assert_eq!(server.config().maxmemory - server.used_memory(), Bytes(300_000 - 10 * 56));
    assert!(play(&with(script.clone(), "@version", "5.0")).1.stats().evicted_keys > 5_000);

    ["CONFIG SET maxmemory 0", "SET one more"].into_iter().for_each(|line| script.push(line).unwrap());
    assert_eq!(play(&script).1.dbs()[0].dict(Which::Main).sizes(), [65_536, 131_072]);
}

/// The limit follows the memory in use, so this script is written as it runs.
#[test]
fn growth_that_can_wait_no_longer_costs_a_burst_of_keys() {
    let mut script =
        Script::parse("CONFIG SET maxmemory-policy allkeys-lru\n@fill 4096 prefix=k: size=1\n@wait 1s").unwrap();
    let mut world = World::default();
    let mut keys = 4096;
    world.play(&script).unwrap();
    while world.server().stats().evicted_keys == 0 {
        let limit = format!("CONFIG SET maxmemory {}", world.server().used_memory().0 + 30_000);
        for line in [&limit, &format!("SET k:{keys} x"), "PING", "@wait 2ms"] {
            script.push(line).unwrap();
        }
        world.play(&script).unwrap();
        keys += 1;
    }
    assert_eq!((keys, world.server().dbs()[0].dict(Which::Main).sizes().contains(&8192)), (6629, true));
    // The burst ends early if the old array is freed meanwhile. Real servers gave 605, 633 and 634.
    assert!((605..=634).contains(&world.server().stats().evicted_keys), "{}", world.server().stats().evicted_keys);
}

#[test]
fn a_reader_empties_the_cache_unless_clients_are_limited() {
    let script = script("10-a-reader-empties-the-cache");
    let (replies, server) = play(&script);
    assert_eq!(replies[replies.len() - 2..], [Reply::Integer(0), Reply::out_of_memory()]);
    assert_eq!(server.stats().evicted_keys, 2001);
    // Over a Unix socket, which is what is modelled. A TCP one takes a few MB more off the server's hands.
    assert!(server.used_memory().0.abs_diff(20_802_824) < 200_000, "{}", server.used_memory().0);

    let (_, limited) = play(&with(script, "CONFIG SET maxmemory-clients", "1mb"));
    assert_eq!((limited.stats().evicted_keys, limited.stats().evicted_clients), (0, 1));
}

#[test]
fn object_freq_and_idletime_give_nonsense() {
    let (replies, server) = play(&script("11-nonsense-from-object"));
    let clock = i64::from(server.lru_clock().0);
    let misread = (clock - (((server.now().secs() / 60) & 0xffff) << 8 | 5)).rem_euclid(1 << 24);
    assert_eq!(integers(&replies), [clock, 0, 0, 2_147_483_647, 0, 5, misread - 1, 0, 1]);
}

#[test]
fn even_get_and_del_fail_inside_multi() {
    let aborted = Reply::Error("EXECABORT Transaction discarded because of previous errors.".to_owned());
    let expected =
        [Reply::bulk("v"), Reply::ok(), Reply::out_of_memory(), Reply::out_of_memory(), aborted, Reply::Integer(1)];
    assert_eq!(play(&script("12-multi-when-full")).0[2..], expected);
}
