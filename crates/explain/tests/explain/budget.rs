//! Whatever would take too much real memory is refused, and nothing else is.

use keyfall_core::Bytes;
use keyfall_explain::Session;
use keyfall_sim::{Budget, Script, World};

use crate::{english, script};

const SMALL: Budget = Budget { bytes: Bytes(64 << 20), keys: 100_000, ..Budget::PAGE };

/// Why a script is refused, and what the world held at that moment.
fn refusal(text: &str, budget: Budget) -> (String, Bytes) {
    let mut world = World::default();
    world.budget = budget;
    let error = world.play(&script(text)).map(drop).expect_err(&text[..text.len().min(80)]);
    (english(&error.cause), world.real_bytes())
}

#[test]
fn a_load_that_is_sure_not_to_fit_is_refused_before_it_runs() {
    for text in ["@repeat 100000000 LPUSH k v", "MULTI; @repeat 100000000 SET k v"] {
        for budget in [Budget::PAGE, Budget::COMMAND_LINE] {
            let (cause, held) = refusal(text, budget);
            assert!(cause.contains("of this computer's memory") && held < Bytes(1000), "{text}: {cause}");
        }
    }
    assert_eq!(refusal("@fill 3000000", Budget::PAGE).1, Bytes(0));
}

#[test]
fn values_queues_and_replies_are_refused_as_they_pass_the_budget() {
    let long = "x".repeat(2000);
    let numbered = |form: &str| (0..150).map(|n| form.replace('#', &n.to_string())).collect::<String>();
    for text in [
        numbered("SETRANGE k# 16000000 x; "),
        format!("MULTI; {}EXEC", numbered("SETRANGE k# 16000000 x; ")),
        format!("@fill 150 size=15mb; {}", numbered("APPEND key:# x; ")),
        format!("@fill 1 size=16mb; MULTI; {}EXEC", numbered("GET key:0; ")),
        format!("@replica lag=1d; @repeat 1900000 SET k {long}"),
        format!("CONFIG SET maxmemory 1gb; @repeat 1900000 RPUSH k {long}"),
        format!("@fill 1 size=16mb; MGET {}", "key:0 ".repeat(200)),
        format!("@fill 90000 prefix={long}; KEYS *"),
        format!("@fill 90000 prefix={long}; SCAN 0 COUNT 1000000"),
        "@fill 1 members=2000000; SMEMBERS key:0".to_owned(),
        "@fill 90000 members=100".to_owned(),
        "@replica lag=1d; @traffic uniform op=set rate=1000000 count=50000000".to_owned(),
        "MULTI; @fill 90000; @traffic uniform op=set count=900000000".to_owned(),
    ] {
        let (cause, held) = refusal(&text, SMALL);
        assert!(cause.contains("more than 64") && held < SMALL.bytes + Bytes(17 << 20), "{}: {cause}", &text[..20]);
    }
}

#[test]
fn a_script_is_judged_by_what_it_holds_at_once() {
    for text in [
        "@traffic scan ttl=1s rate=1000 for=10m",
        "@fill 90000; @fill 90000",
        "@fill 90000; FLUSHALL; @fill 90000 prefix=b",
        "@traffic zipf keys=1000000000 skew=2 count=200000",
        "@replica lag=1ms; @repeat 1000000 INCR n",
        "@fill 1 members=2000000; SREM key:0 m:0000007",
    ] {
        let mut world = World::default();
        world.budget = SMALL;
        world.play(&script(text)).unwrap();
    }
    assert!(refusal("@fill 90000; @fill 10001 prefix=b", SMALL).0.contains("100,001 keys at once"));
    let mut session = Session::new(script("@traffic scan ttl=1s rate=1000 for=7h"));
    let mut slices = 0..50;
    assert!(session.work(&mut || slices.next().is_some()) && session.error().is_none());
}

#[test]
fn a_huge_sample_is_refused_only_where_there_are_keys_to_fill_it() {
    let text = |keys: u32| {
        format!(
            "@fill {keys} size=3kb; CONFIG SET maxmemory-samples 2147483647 maxmemory-policy allkeys-lru maxmemory \
             1mb; PING"
        )
    };
    assert!(refusal(&text(600_000), Budget::PAGE).0.contains("maxmemory-samples"));
    assert_eq!(crate::session(&text(60)).error(), None);
}

#[test]
fn a_line_has_a_limit() {
    let error = Script::parse(&format!("PING\nSET k {}", "x".repeat(20 << 20))).unwrap_err();
    assert_eq!(english(&error.message()).replace('\u{a0}', " "), "line 2: a line may be up to 17 MB");
}
