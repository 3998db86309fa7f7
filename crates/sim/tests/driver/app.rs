//! The app and its database.

use keyfall_core::{Nanos, Reply};
use keyfall_sim::app::Tally;
use keyfall_sim::{Script, World};

const HOT: &str = "@traffic uniform keys=1 ttl=1s rate=1000 for=5s";
const STRANGERS: &str = "@traffic uniform keys=1000000 first=1000 rate=1000 count=20000";

fn play(lines: &[&str]) -> (World, Vec<Reply>) {
    let mut world = World::default();
    let replies = world.play(&Script::parse(&lines.join("; ").replace("; ", "\n")).unwrap()).unwrap();
    (world, replies)
}

fn tally(lines: &[&str]) -> Tally {
    play(lines).0.app.meter.total
}

fn refusal(script: &str) -> String {
    let script = Script::parse(&script.replace("; ", "\n"));
    script.and_then(|script| World::default().play(&script)).unwrap_err().to_string()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected, "{found} is not within {share} of {expected}");
}

fn millis(span: Nanos) -> f64 {
    span.0 as f64 / 1e6
}

#[test]
fn every_read_of_a_hot_key_misses_until_the_first_answer_comes() {
    let (world, _) = play(&["@database latency=200ms", HOT]);
    assert_near(world.server().stats().misses as f64, 800.0, 0.01);
    assert_eq!(world.app.meter.total.queries, world.server().stats().misses);
}

#[test]
fn with_a_lock_there_is_one_query_for_each_expiry() {
    let locked = tally(&["@database latency=200ms; @cure lock", HOT]);
    assert_eq!(locked.queries, 5);
    assert!((200.0..251.0).contains(&millis(locked.longest_wait)));
}

#[test]
fn a_refresh_spares_users_the_wait_and_only_logical_expiry_serves_old_values() {
    let warm = |cure| {
        tally(&[
            "@database latency=200ms",
            cure,
            "@traffic uniform keys=1 ttl=1s count=1; @wait 300ms; @database latency=200ms",
            HOT,
        ])
    };
    let [early, logical] = ["@cure early", "@cure logical"].map(warm);
    assert_eq!((early.hits, early.stale, logical.hits), (5000, 0, 5000));
    assert!(early.longest_wait.max(logical.longest_wait) < Nanos::from_millis(1));
    assert_eq!((early.queries, logical.queries), (5, 4));
    assert_near(logical.stale as f64, 4.0 * 200.0, 0.01);
}

#[test]
fn a_key_under_logical_expiry_has_no_ttl() {
    let (_, replies) =
        play(&["@database; @cure logical; @traffic uniform keys=1 ttl=1s count=1; @wait 1h; TTL key:0; STRLEN key:0"]);
    assert_eq!(replies, [Reply::Integer(-1), Reply::Integer(100)]);
}

#[test]
fn an_answer_comes_during_whichever_line_is_running_on_a_connection_of_its_own() {
    let (_, replies) = play(&[
        "@database; @traffic uniform keys=1 count=1; EXISTS key:0; SELECT 1; MULTI; @wait 1s; EXEC; SELECT 0; EXISTS key:0",
    ]);
    let ok = Reply::ok;
    assert_eq!(replies, [Reply::Integer(0), ok(), ok(), Reply::Array(Vec::new()), ok(), Reply::Integer(1)]);
}

#[test]
fn a_key_that_is_in_no_table_misses_every_time_unless_that_is_cached() {
    let queries = |cure| {
        tally(&["@database latency=1ms rows=10", cure, "@traffic loop keys=5 first=10 rate=100 count=500"]).queries
    };
    assert_eq!(["@cure none", "@cure empty", "@cure empty=1s"].map(queries), [500, 5, 25]);
}

#[test]
fn a_bloom_filter_lets_through_the_share_that_theory_gives_and_every_real_key() {
    for (bits, hashes) in [(4.0_f64, 3), (10.0, 7)] {
        let cure = format!("@cure bloom={bits}");
        let expected = (1.0 - libm::exp(-f64::from(hashes) / bits)).powi(hashes);
        assert_near(tally(&["@database rows=1000", &cure, STRANGERS]).queries as f64 / 20_000.0, expected, 0.2);
        assert_eq!(tally(&["@database rows=1000", &cure, "@traffic scan count=1000"]).queries, 1000);
    }
}

#[test]
fn a_filter_that_is_lost_turns_away_real_keys() {
    assert_eq!(tally(&["@database rows=10; @cure bloom; FLUSHALL; @traffic scan count=10"]).wrongly_rejected, 10);
}

#[test]
fn a_full_or_dead_redis_sends_readers_straight_to_the_database() {
    for trouble in ["CONFIG SET maxmemory 1", "@host 2mb; @fill 3 size=1mb"] {
        assert_eq!(tally(&["@database; @cure lock", trouble, "@traffic uniform keys=1 first=9 count=50"]).queries, 50);
    }
}

#[test]
fn a_reader_waits_no_longer_than_a_lock_lasts() {
    let stuck = tally(&["@database latency=1h; @cure lock=1s; @traffic uniform keys=1 rate=10 count=5; @wait 1d"]);
    assert_eq!((stuck.queries, stuck.answered), (5, 5));
}

#[test]
fn the_app_finds_its_keys_in_a_cluster() {
    let clustered = tally(&["@cluster; @database; @cure lock; @traffic uniform keys=30 for=2s"]);
    assert_eq!(clustered.queries, 30);
}

#[test]
fn a_cure_does_not_change_the_traffic() {
    let sent = |cure| {
        let (_, replies) =
            play(&["@database", cure, "@traffic zipf keys=9999 ttl=1h arrivals=random count=300; @wait 1s; DBSIZE"]);
        replies
    };
    assert_eq!(sent("@cure none"), sent("@cure jitter lock"));
}

/// Every read misses, so the database is a queue with Poisson arrivals at 1,000 a second.
fn queue(database: &str) -> Tally {
    tally(&[database, "@traffic uniform keys=1 first=1 rate=1000 arrivals=random count=400000"])
}

#[test]
fn one_steady_connection_waits_as_pollaczek_and_khinchine_say() {
    for load in [0.3, 0.6, 0.8] {
        let tally = queue(&format!("@database rows=1 connections=1 latency={load}ms"));
        assert_near(millis(tally.mean_wait()) - load, load * load / (2.0 * (1.0 - load)), 0.05);
    }
}

#[test]
fn several_uneven_connections_wait_as_erlang_says() {
    for (connections, latency) in [(1, 0.7), (4, 3.0), (40, 34.0)] {
        let tally = queue(&format!("@database rows=1 connections={connections} latency={latency}ms service=random"));
        let blocked =
            (1..=connections).fold(1.0, |blocked, count| latency * blocked / (f64::from(count) + latency * blocked));
        let spare = f64::from(connections) - latency;
        let has_to_wait = blocked / (1.0 - latency / f64::from(connections) * (1.0 - blocked));
        assert_near(millis(tally.mean_wait()), latency + has_to_wait * latency / spare, 0.03);
    }
}

#[test]
fn an_overloaded_queue_grows_by_what_comes_less_what_is_served() {
    let tally = tally(&["@database rows=1 latency=200ms connections=40; @traffic scan first=1 rate=1000 for=10s"]);
    assert_eq!(tally.longest_queue, (1000 - 200) * 10);
    assert_near(millis(tally.longest_wait), 40_000.0, 0.01);
}

#[test]
fn a_report_is_a_reply_in_the_manner_of_info() {
    let (_, replies) = play(&["@database; @cure lock", HOT, "@report"]);
    assert!(matches!(&replies[..], [Reply::Text(text)] if text.contains("\r\nqueries:5\r\n")), "{replies:?}");
}

#[test]
fn mistakes_are_named() {
    for (script, cause) in [
        ("@cure lock; @traffic zipf", "needs a database"),
        ("@report", "needs a database"),
        ("@database; @cure bloom; @traffic zipf", "needs rows="),
        ("@cure mutex", "jitter, lock, early"),
        ("@cure logical=1s", "takes no amount"),
        ("@cure lock=0s", "least is 1ms"),
        ("@database latency=2h", "up to 1"),
        ("@database connections=0", "connections"),
    ] {
        assert!(refusal(script).contains(cause), "{script}: {}", refusal(script));
    }
}
