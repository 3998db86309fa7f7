use keyfall_core::Step;
use keyfall_core::step::EvictionStep;
use keyfall_explain::Session;
use keyfall_explain::compare::Comparison;
use keyfall_explain::history::Grain;
use keyfall_sim::Difference;

use crate::{english, script};

const TRAFFIC: &str = "CONFIG SET maxmemory 2mb; CONFIG SET maxmemory-policy allkeys-lru; @begin; @traffic zipf \
    keys=60 size=60kb rate=2 count=80";

const OOM: &str = include_str!("../../../sim/scenarios/oom.redis");

fn compared(text: &str, name: &str, value: &str, from: (usize, u64)) -> (Session, Comparison) {
    let mut first = Session::new(script(text));
    let mut comparison =
        Comparison::new(script(text), Difference { name: name.to_owned(), value: value.to_owned(), from }, None)
            .unwrap();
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
    let victim = |run: &Session| match run.frame().unwrap().step {
        Some(Step::Eviction(EvictionStep::Chosen { subject, .. })) => Some(subject.key),
        _ => None,
    };
    for pair in 0..=comparison.first_difference().unwrap() {
        comparison.jump(&mut first, pair);
        comparison.work(&mut first, &mut || true);
        let differ = victim(&first).zip(victim(&comparison.other)).is_some_and(|(one, other)| one != other);
        assert_eq!(differ, Some(pair) == comparison.first_difference());
    }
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
    let event_of_difference = |from| {
        let (mut first, mut comparison) = compared(TRAFFIC, "maxmemory-policy", "noeviction", from);
        comparison.go_to_difference(&mut first);
        comparison.work(&mut first, &mut || true);
        comparison.other.position().event
    };
    assert!(event_of_difference((0, 0)) < 300 && event_of_difference((4, 300)) >= 300);
}

#[test]
fn step_and_back_retrace_each_other_whichever_side_waits() {
    let (mut first, mut comparison) = compared(OOM, "maxmemory-policy", "allkeys-lru", (0, 0));
    let mut way = vec![(0, captions(&mut first, &mut comparison))];
    while !comparison.is_at_end() {
        comparison.step(&mut first, Grain::Decision);
        assert!(comparison.index() > way[way.len() - 1].0);
        way.push((comparison.index(), captions(&mut first, &mut comparison)));
    }
    for place in way.iter().rev().skip(1) {
        comparison.back(&mut first, Grain::Decision);
        assert_eq!(&(comparison.index(), captions(&mut first, &mut comparison)), place);
    }
}

#[test]
fn the_two_anchors_lead_back_to_every_pair() {
    let (mut first, mut comparison) = compared(OOM, "maxmemory-policy", "allkeys-lru", (0, 0));
    for pair in 0..comparison.pairs().len() {
        comparison.jump(&mut first, pair);
        comparison.work(&mut first, &mut || true);
        let mut opened = Session::new(script(OOM));
        opened.go_near(first.anchor().unwrap());
        let mut again = Comparison::new(script(OOM), comparison.difference.clone(), comparison.anchor()).unwrap();
        again.work(&mut opened, &mut || true);
        assert_eq!(again.index(), pair);
    }
}

#[test]
fn a_run_with_nothing_to_do_is_shown_on_the_request_that_the_other_is_on() {
    let text = "CONFIG SET maxmemory-policy allkeys-lru; @begin; @fill 30 size=70kb; DBSIZE";
    let (mut first, mut comparison) = compared(text, "maxmemory", "2mb", (0, 0));
    let mut evictions = 0;
    while !comparison.is_at_end() {
        comparison.step(&mut first, Grain::Decision);
        let [idle, busy] = captions(&mut first, &mut comparison);
        if comparison.other.stops()[comparison.other.index()].cue.name() == "over-limit" {
            assert!(busy.contains(idle.split(" answers").next().unwrap()), "{idle} | {busy}");
            evictions += 1;
        }
    }
    assert!(evictions > 10);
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
            Comparison::new(
                script(""),
                Difference { name: name.to_owned(), value: value.to_owned(), from: (0, 0) },
                None
            )
            .is_err()
        );
    }
}

#[test]
fn a_cure_is_compared_on_the_same_reads() {
    let stampede = include_str!("../../../sim/scenarios/stampede.redis");
    let (mut first, mut comparison) = compared(stampede, "cure", "lock", (0, 0));
    comparison.go_to_difference(&mut first);
    let [plain, locked] = captions(&mut first, &mut comparison);
    assert!(plain.contains("asks the database") && locked.contains("take the key's lock"), "{plain} / {locked}");
    let tallies = |first: &Session, comparison: &Comparison| {
        [first, &comparison.other].map(|run| run.frame().unwrap().flow.as_ref().unwrap().total)
    };
    while !comparison.is_at_end() {
        comparison.step(&mut first, Grain::Command);
        captions(&mut first, &mut comparison);
        let [plain, locked] = tallies(&first, &comparison);
        assert_eq!(plain.reads, locked.reads);
    }
    assert_eq!(tallies(&first, &comparison).map(|tally| tally.queries), [12, 2]);
}
