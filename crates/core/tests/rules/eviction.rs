use keyfall_core::evict::pool::{Candidate, Offer, Pool};
use keyfall_core::step::EvictionStep;
use keyfall_core::store::name::Names;
use keyfall_core::{Bytes, Nanos, Reply, Step};

use crate::bench::Bench;

fn candidate(number: u64, score: u64) -> Candidate {
    Candidate { db: 0, key: Names::default().numbered(b"k", number, 0), score }
}

#[test]
fn a_full_pool_drops_its_lowest_for_a_better_offer_and_refuses_an_equal_one() {
    let mut pool = Pool::default();
    (1..=16).for_each(|score| {
        assert!(matches!(pool.offer(candidate(score, score * 10)), Offer::Kept { pushed_out: None, .. }))
    });
    assert_eq!(pool.offer(candidate(17, 10)), Offer::Dropped);
    assert_eq!(pool.offer(candidate(18, 35)), Offer::Kept { place: 2, pushed_out: Some(candidate(1, 10)) });
    assert_eq!(pool.take_best(), Some(candidate(16, 160)));
}

#[test]
fn of_equal_scores_the_first_offered_goes_first_and_twins_are_not_noticed() {
    let mut pool = Pool::default();
    for number in [1, 2, 1] {
        assert_eq!(pool.offer(candidate(number, 5)), Offer::Kept { place: 0, pushed_out: None });
    }
    assert_eq!([(); 3].map(|()| pool.take_best().unwrap()), [1, 2, 1].map(|number| candidate(number, 5)));
}

#[test]
fn the_write_that_crosses_the_limit_succeeds_and_any_next_command_evicts() {
    for command in ["PING", "GET nothing", "DEL nothing", "INFO"] {
        let mut bench = Bench::with("CONFIG SET maxmemory-policy allkeys-lru; SET old v");
        bench.pass_seconds(5);
        bench.squeeze(0);
        assert!(bench.run("SET new v") == Reply::ok() && bench.victims().is_empty() && bench.server.is_over_limit());
        bench.run(command);
        assert_eq!(bench.victims(), ["old"]);
    }
}

#[test]
fn a_command_that_redis_cannot_read_evicts_nothing() {
    let mut bench = Bench::with("CONFIG SET maxmemory-policy allkeys-lru; SET k v");
    bench.squeeze(1);
    bench.run("NOPE; GET");
    assert_eq!(bench.server.stats().evicted_keys, 0);
}

#[test]
fn under_noeviction_only_commands_that_add_data_are_refused() {
    let mut bench = Bench::with("SET a 1; SET b 1; CONFIG SET maxmemory 1");
    for command in ["SET a 2 NX", "INCR a", "APPEND a x", "LPUSH list x"] {
        assert_eq!(bench.error(command), "OOM command not allowed when used memory > 'maxmemory'.");
    }
    assert_eq!(bench.run("GET a"), Reply::bulk("1"));
    assert_eq!(["EXPIRE a 9", "PERSIST a", "DEL b"].map(|command| bench.number(command)), [1; 3]);
}

/// With this many samples and this few keys, each policy is exact.
fn four_keys(policy: &str) -> Bench {
    let mut bench = Bench::with(&format!("CONFIG SET maxmemory-policy {policy} maxmemory-samples 10 lfu-log-factor 0"));
    for commands in [
        "SET oldest v; GET oldest; GET oldest",
        "SET old v EX 900; TOUCH old old old",
        "SET rare v EX 500; GET rare",
        "SET soon v EX 99; TOUCH soon soon",
        "SET new v",
    ] {
        bench.run(commands);
        bench.pass_seconds(2);
    }
    bench
}

#[test]
fn each_policy_takes_its_own_victim() {
    for (policy, victim) in [
        ("allkeys-lru", "oldest"),
        ("volatile-lru", "old"),
        ("allkeys-lfu", "new"),
        ("volatile-lfu", "rare"),
        ("volatile-ttl", "soon"),
    ] {
        let mut bench = four_keys(policy);
        bench.squeeze(1);
        bench.run("PING");
        assert_eq!(bench.victims(), [victim], "{policy}");
    }
}

#[test]
fn a_volatile_policy_with_no_ttl_keys_left_acts_as_noeviction() {
    for policy in ["volatile-lru", "volatile-lfu", "volatile-ttl", "volatile-random"] {
        let mut bench = four_keys(policy);
        bench.squeeze(10_000);
        assert_eq!((bench.run("SET k v"), bench.number("DBSIZE")), (Reply::out_of_memory(), 2), "{policy}");
    }
}

#[test]
fn a_limit_below_the_empty_server_deletes_everything_and_still_refuses() {
    let mut bench = four_keys("allkeys-random");
    assert_eq!((bench.run("CONFIG SET maxmemory 100kb; SET k v"), bench.number("DBSIZE")), (Reply::out_of_memory(), 0));
}

#[test]
fn the_pool_keeps_an_old_score_and_passes_over_a_ghost() {
    let mut bench = four_keys("allkeys-lru");
    bench.squeeze(1);
    bench.run("PING; DEL old; GET rare");
    assert_eq!(bench.server.evictor().pool.candidates().len(), 4);
    bench.server.config_mut().samples = 1;
    bench.squeeze(1);
    bench.run("PING");
    assert!(bench.steps.iter().any(|step| matches!(step, Step::Eviction(EvictionStep::GhostDropped { .. }))));
    assert_eq!(bench.victims(), ["rare"]);
}

#[test]
fn nothing_clears_the_pool() {
    let mut bench = four_keys("allkeys-lru");
    bench.squeeze(1);
    bench.run("PING; FLUSHALL; CONFIG SET maxmemory-policy allkeys-lfu");
    assert_eq!(bench.server.evictor().pool.candidates().len(), 4);
}

#[test]
fn eviction_does_not_look_at_staleness() {
    let mut bench = Bench::with("DEBUG SET-ACTIVE-EXPIRE 0; CONFIG SET maxmemory-policy allkeys-lru; SET live v");
    bench.pass_seconds(5);
    bench.run("SET stale v PXAT 1");
    bench.squeeze(1);
    bench.run("PING");
    assert_eq!(bench.victims(), ["live"]);
    bench.squeeze(1);
    bench.run("PING");
    assert_eq!((bench.server.stats().evicted_keys, bench.server.stats().expired_keys), (2, 0));
}

#[test]
fn random_eviction_takes_databases_in_turn_whatever_their_sizes() {
    let mut bench = Bench::with("CONFIG SET maxmemory-policy allkeys-random");
    bench.fill("a", 1000, None);
    bench.run("SELECT 3");
    bench.fill("b", 5, None);
    bench.squeeze(4 * 160);
    bench.run("PING");
    assert_eq!(bench.victims().iter().map(|name| &name[..1]).collect::<String>(), "baba");
}

#[test]
fn tenacity_sets_the_time_limit() {
    let limit = |tenacity| {
        Bench::with(&format!("CONFIG SET maxmemory-eviction-tenacity {tenacity}")).server.eviction_time_limit()
    };
    assert_eq!([0, 10, 20, 50].map(|tenacity| limit(tenacity).micros()), [0, 500, 2_022, 133_931]);
    assert_eq!(limit(100), Nanos::NEVER);
}

#[test]
fn out_of_time_a_write_goes_through_and_the_timer_finishes() {
    let mut bench = Bench::with("CONFIG SET maxmemory-policy allkeys-lru maxmemory-eviction-tenacity 0");
    bench.fill("k", 1000, None);
    bench.squeeze(100 * 160);
    assert_eq!((bench.run("SET new v"), bench.victims().len()), (Reply::ok(), 16));
    while bench.server.evictor().is_timer_armed {
        bench.watch(|server, o| server.eviction_timer(o));
    }
    assert!(bench.server.config().maxmemory - bench.server.used_memory() < Bytes(160));
}

#[test]
fn a_new_limit_arms_the_timer_but_the_cron_never_evicts() {
    let mut bench = four_keys("allkeys-lru");
    bench.run("CONFIG SET maxmemory 1");
    bench.tick();
    assert!(bench.server.evictor().is_timer_armed && bench.server.stats().evicted_keys == 0);
}
