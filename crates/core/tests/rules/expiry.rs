use keyfall_core::expire::{Tally, Threshold, Verdict};
use keyfall_core::step::ExpiryStep;
use keyfall_core::{Millis, Nanos, Reply, Step, Which};

use crate::bench::Bench;

#[test]
fn a_key_is_alive_at_its_deadline_and_gone_a_millisecond_later() {
    let mut bench = Bench::with("SET k v PX 100");
    bench.pass(100);
    assert_eq!(bench.run("GET k"), Reply::bulk("v"));
    bench.pass(1);
    assert_eq!((bench.number("DBSIZE"), bench.run("GET k"), bench.number("DBSIZE")), (1, Reply::Nil, 0));
    assert_eq!((bench.server.stats().expired_keys, bench.server.stats().misses), (1, 1));
}

#[test]
fn keys_dbsize_and_memory_usage_leave_a_stale_key_where_it_is() {
    let mut bench = Bench::with("SET k v PXAT 1");
    assert_eq!(bench.run("KEYS *"), Reply::Array(Vec::new()));
    assert_eq!((bench.number("MEMORY USAGE k"), bench.number("DBSIZE")), (56, 1));
    assert_eq!((bench.number("DEL k"), bench.server.stats().expired_keys), (0, 1));
}

#[test]
fn ttl_rounds_to_the_nearest_second() {
    assert_eq!(
        [499, 500, 1499, 1600].map(|ms| Bench::default().number(&format!("SET k v PX {ms}; TTL k"))),
        [0, 1, 1, 2]
    );
}

#[test]
fn time_stands_still_inside_a_transaction() {
    let mut bench = Bench::default();
    bench.fill("k", 50_000, None);
    let Reply::Array(replies) = bench.run("MULTI; SET a v PX 1; KEYS nothing; GET a; EXEC") else { panic!() };
    assert_eq!((&replies[2], bench.run("GET a")), (&Reply::bulk("v"), Reply::Nil));
}

#[test]
fn the_repeat_rules_count_and_round_as_redis_does() {
    let again = |threshold: Threshold, expired, sampled| threshold.is_passed(Tally { sampled, expired });
    let cases = [(2, 20), (2, 19), (3, 20), (3, 27), (0, 0)];
    assert_eq!(
        cases.map(|(expired, sampled)| again(Threshold::Percent(10), expired, sampled)),
        [false, false, true, true, true]
    );
    assert_eq!(
        [(5, 20), (5, 5), (6, 20)].map(|(expired, sampled)| again(Threshold::Keys(5), expired, sampled)),
        [false, false, true]
    );
}

#[test]
fn effort_and_hz_set_the_round_the_budgets_and_the_threshold() {
    let effort = |settings: &str| {
        let effort = Bench::with(&format!("CONFIG SET {settings}")).server.effort();
        (effort.keys_per_round, effort.slow_budget.micros(), effort.fast_budget.micros(), effort.threshold)
    };
    assert_eq!(effort("hz 10"), (20, 25_000, 1_000, Threshold::Percent(10)));
    assert_eq!(effort("hz 100"), (20, 2_500, 1_000, Threshold::Percent(10)));
    assert_eq!(effort("active-expire-effort 10"), (65, 43_000, 3_250, Threshold::Percent(1)));
}

#[test]
fn the_cursor_goes_on_from_tick_to_tick_and_gives_every_key_one_turn() {
    let mut bench = Bench::default();
    let mut seen = Vec::new();
    bench.fill("k", 200, Some(3_600_000));
    while seen.len() < 200 {
        bench.tick();
        assert!(matches!(bench.rounds()[..], [(Tally { sampled: 20..=25, expired: 0 }, Verdict::Enough)]));
        seen.extend(bench.steps.iter().filter_map(|step| {
            if let Step::Expiry(ExpiryStep::Sampled { subject, .. }) = step { Some(subject.key) } else { None }
        }));
    }
    assert_eq!(seen[..200].iter().collect::<std::collections::BTreeSet<_>>().len(), 200);
}

#[test]
fn the_classic_sweep_makes_exactly_twenty_draws() {
    let mut bench = Bench::classic();
    bench.fill("k", 100, Some(1));
    bench.tick();
    let verdicts = [Verdict::Again, Verdict::Again, Verdict::Again, Verdict::Again, Verdict::NothingLeft];
    assert_eq!(bench.rounds(), verdicts.map(|verdict| (Tally { sampled: 20, expired: 20 }, verdict)));
}

fn backlog() -> Bench {
    let mut bench = Bench::default();
    bench.fill("k", 60_000, Some(1_000));
    bench.pass(2_000);
    bench.tick();
    bench
}

#[test]
fn the_budget_is_checked_on_every_sixteenth_round_and_the_next_tick_waits_for_the_end() {
    let bench = backlog();
    let rounds = bench.rounds();
    let server = &bench.server;
    assert_eq!(
        (rounds.len() % 16, rounds.last().unwrap().1, server.stats().cycles_out_of_time),
        (0, Verdict::OutOfTime, 1)
    );
    assert!((25_000..25_600).contains(&server.stats().cycle_time.micros()));
    assert_eq!(
        (server.cron().next_tick.millis() - server.now().millis(), server.active_expiry().next_db),
        (Millis(100), 1)
    );
}

#[test]
fn fast_cycles_follow_only_a_time_out_and_are_two_budgets_apart() {
    let mut bench = backlog();
    assert!(bench.server.wants_fast_cycle());
    bench.watch(|server, o| server.fast_cycle(o));
    // The 15 empty databases came first, and each used up a round's number.
    assert_eq!(bench.rounds().len() % 16, 1);
    assert!(!bench.server.wants_fast_cycle());
    bench.pass(1);
    assert!(bench.server.wants_fast_cycle());

    let mut small = Bench::default();
    small.fill("k", 100, Some(50));
    small.tick();
    assert!(small.server.stats().expired_keys == 100 && !small.server.wants_fast_cycle());
}

#[test]
fn a_table_under_one_percent_full_is_skipped_until_it_shrinks() {
    let mut bench = Bench::default();
    bench.fill("k", 4_000, Some(50));
    (20..4_000).for_each(|number| assert_eq!(bench.number(&format!("DEL k{number:06}")), 1));
    bench.tick();
    assert!(
        bench.steps.contains(&Step::Expiry(ExpiryStep::TooSparse { db: 0 })) && bench.server.count(Which::Main) == 20
    );
    bench.tick();
    bench.tick();
    assert_eq!(bench.server.count(Which::Main), 0);
}

#[test]
fn the_estimates_are_smoothed() {
    let mut bench = Bench::with("SET a v PX 10100; SET b v PX 1");
    bench.tick();
    assert_eq!((bench.server.dbs()[0].avg_ttl, bench.server.stats().stale_estimate), (Millis(10_000), 0.05 / 3.0));
    bench.tick();
    assert_eq!(bench.server.dbs()[0].avg_ttl, Millis(10_000 / 50 * 49 + 9_900 / 50));
}

#[test]
fn dynamic_hz_doubles_above_200_clients_a_tick() {
    let hz = |clients, settings: &str| {
        let mut bench = Bench::with(&format!("CONFIG SET {settings}"));
        bench.server.set_connections(clients);
        bench.tick();
        (bench.server.hz(), bench.server.tick_period())
    };
    assert_eq!(
        [hz(2009, "hz 10").0, hz(451, "hz 1").0, hz(1_000_000, "hz 10").0, hz(9000, "dynamic-hz no").0],
        [10, 4, 500, 10]
    );
    assert_eq!(hz(2010, "hz 10"), (20, Nanos::from_millis(50)));
}

#[test]
fn with_the_sweep_off_nothing_is_freed() {
    let mut bench = Bench::with("DEBUG SET-ACTIVE-EXPIRE 0; SET k v PX 1");
    bench.tick();
    assert_eq!(bench.number("DBSIZE; DEBUG SET-ACTIVE-EXPIRE 1; DBSIZE"), 1);
    bench.tick();
    assert_eq!(bench.number("DBSIZE"), 0);
}
