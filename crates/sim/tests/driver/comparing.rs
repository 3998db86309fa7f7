use keyfall_sim::Session;
use keyfall_sim::history::Grain;
use keyfall_sim::{Difference, compare::Comparison};

use crate::{english, script};

const TRAFFIC: &str = "CONFIG SET maxmemory 2mb; CONFIG SET maxmemory-policy allkeys-lru; @begin; @traffic zipf keys=60 size=60kb rate=2 count=80";

fn compared(text: &str, name: &str, value: &str, from: (usize, u64)) -> (Session, Comparison) {
    let mut first = Session::new(script(text));
    let mut comparison =
        Comparison::new(script(text), Difference { name: name.to_owned(), value: value.to_owned(), from }).unwrap();
    assert!(!comparison.work(&mut first, &mut || true));
    (first, comparison)
}

fn captions(first: &mut Session, comparison: &mut Comparison) -> [String; 2] {
    comparison.work(first, &mut || true);
    [&*first, &comparison.other].map(|session| english(&session.frame().unwrap().caption))
}

#[test]
fn a_setting_that_changes_nothing_shows_no_difference() {
    assert_eq!(compared(TRAFFIC, "lfu-log-factor", "1", (0, 0)).1.first_difference(), None);
}

#[test]
fn the_first_difference_is_the_first_victim_that_differs() {
    let (mut first, mut comparison) = compared(TRAFFIC, "maxmemory-policy", "allkeys-random", (0, 0));
    comparison.go_to_difference(&mut first);
    let [one, other] = captions(&mut first, &mut comparison);
    assert!(one.contains(" is evicted") && other.contains(" is evicted") && one != other, "{one} {other}");
}

#[test]
fn both_runs_stay_on_the_same_request_to_the_end() {
    let (mut first, mut comparison) = compared(TRAFFIC, "maxmemory-policy", "noeviction", (0, 0));
    let mut reads = 0;
    while !comparison.is_at_end() {
        comparison.step(&mut first, Grain::Command);
        let [one, other] =
            captions(&mut first, &mut comparison).map(|caption| caption.split(" answers").next().unwrap().to_owned());
        if one.starts_with("GET") && comparison.moved()[0] {
            assert_eq!(one, other);
            reads += 1;
        }
    }
    assert_eq!(reads, 80);
}

#[test]
fn from_here_leaves_the_past_alone() {
    let early = compared(TRAFFIC, "maxmemory-policy", "noeviction", (0, 0)).1.first_difference().unwrap();
    let (first, comparison) = compared(TRAFFIC, "maxmemory-policy", "noeviction", (4, 300));
    let late = comparison.first_difference().unwrap();
    assert!(first.stops()[early].position.event < 300 && early < late && first.stops()[late + 1].position.event >= 300);
}

#[test]
fn versions_meet_round_for_round() {
    let (mut first, mut comparison) =
        compared("@fill 40 ttl=1h; @fill 20 prefix=s at=50ms; @begin; @wait 1s", "version", "5.0", (0, 0));
    (0..2).for_each(|_| comparison.step(&mut first, Grain::Decision));
    let [one, other] = captions(&mut first, &mut comparison);
    assert!(one.contains("at the cursor") && other.contains("random draws"), "{one} {other}");
}

#[test]
fn a_value_that_redis_would_refuse_cannot_be_compared() {
    for (name, value) in [("hz", "fast"), ("databases", "1"), ("version", "9"), ("nothing", "1")] {
        assert!(
            Comparison::new(script(""), Difference { name: name.to_owned(), value: value.to_owned(), from: (0, 0) })
                .is_err()
        );
    }
}
