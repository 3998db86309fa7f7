//! Changing a script while looking at it.

use keyfall_explain::history::{Grain, Mark};
use keyfall_explain::{Session, SetAside};
use keyfall_sim::scenario::Scenario;

use crate::{english, script, session};

const ENDLESS: &str = "@traffic zipf count=900000000";

fn work_a_little(work: impl FnOnce(&mut dyn FnMut() -> bool) -> bool) {
    let mut slices = 0..5;
    assert!(work(&mut || slices.next().is_some()));
}

#[test]
fn a_setting_returns_to_the_end_so_that_typing_goes_on() {
    let mut session = session("@begin");
    session.act("SET mine x", true).unwrap();
    session.settle();
    session.set_up("CONFIG SET maxmemory-policy", "allkeys-lru").unwrap();
    session.set_up("@seed", "7").unwrap();
    session.settle();
    assert_eq!(session.act("GET mine", true), Ok(None));
    assert!(english(&session.settle().caption).starts_with("GET mine answers \"x\""));
}

#[test]
fn a_setting_returns_to_the_same_request() {
    let mut session = session("CONFIG SET maxmemory 2mb; @begin; @traffic scan size=60kb rate=2 count=80");
    (0..25).for_each(|_| {
        session.step(Grain::Command);
        session.settle();
    });
    let request =
        |session: &mut Session| english(&session.settle().caption).split(" answers").next().unwrap().to_owned();
    let before = request(&mut session);
    session.set_up("CONFIG SET maxmemory-policy", "allkeys-lru").unwrap();
    assert_eq!(request(&mut session), before);
}

#[test]
fn a_setting_rewrites_the_line_that_is_in_force() {
    for (text, words, value, changed) in [
        ("CONFIG SET hz 5 maxmemory 2mb; PING", "CONFIG SET hz", "50", "CONFIG SET hz 50 maxmemory 2mb; PING"),
        (
            "CONFIG SET hz 5; @begin; config set hz 6",
            "CONFIG SET hz",
            "50",
            "CONFIG SET hz 5; @begin; CONFIG SET hz 50",
        ),
        ("CONFIG SET hz 5; @reset; PING", "CONFIG SET hz", "50", "CONFIG SET hz 5; @reset; CONFIG SET hz 50; PING"),
        ("CONFIG SET hz 5 maxmemory 2mb", "@version", "5.0", "@version 5.0; CONFIG SET hz 5; CONFIG SET maxmemory 2mb"),
    ] {
        let mut session = session(text);
        session.go_to_end();
        session.set_up(words, value).unwrap();
        assert_eq!(session.script(), &script(changed));
    }
}

#[test]
fn the_sweep_switch_goes_both_ways_while_a_replica_is_shown() {
    let mut session = Session::new(Scenario::named("replica").unwrap().script());
    for (value, is_on) in [("0", false), ("1", true)] {
        session.set_up("DEBUG SET-ACTIVE-EXPIRE", value).unwrap();
        assert_eq!(session.settle().sweep_is_on, is_on);
    }
}

#[test]
fn acting_in_the_past_says_what_it_set_aside() {
    let mut session = session("SET a 1; SET b 2; # note; SET c 3");
    session.step(Grain::Command);
    session.settle();
    assert_eq!(session.act("GET a", false), Ok(Some(SetAside { count: 2, first: "SET b 2".into() })));
}

#[test]
fn a_line_typed_while_another_runs_waits_its_turn_and_outlasts_a_cancel() {
    let mut session = session("SET k v PX 50");
    session.go_to_end();
    session.settle();
    session.act(ENDLESS, false).unwrap();
    work_a_little(|pace| session.work(pace));
    session.run_to(Mark::Expiry);
    work_a_little(|pace| session.work(pace));
    assert_eq!(session.act("SET later 1", false), Ok(None));
    assert_eq!(session.cancel().unwrap().first.as_ref(), ENDLESS);
    session.settle();
    assert_eq!(session.script(), &script("SET k v PX 50; SET later 1"));
}

#[test]
fn a_line_that_fails_takes_no_later_one_with_it() {
    let mut session = session("");
    session.act("@fill 3000000", false).unwrap();
    session.act("SET later 1", false).unwrap();
    assert_eq!((session.settle().keys, session.script()), (1, &script("SET later 1")));
    assert!(english(&session.notice().unwrap()).contains("3,000,000 keys"));
}
