//! Each ready scenario makes its point within ten presses of Step.

use std::rc::Rc;

use keyfall_core::Step;
use keyfall_core::evict::pool::Offer;
use keyfall_core::evict::{Eviction, lfu};
use keyfall_core::expire::Verdict;
use keyfall_core::step::{EvictionStep, ExpiryStep, LookupStep, PersistenceStep, UsageStep};
use keyfall_explain::frame::{Body, Detail};
use keyfall_explain::history::Grain;
use keyfall_explain::{Frame, Session};
use keyfall_sim::Script;
use keyfall_sim::scenario::SCENARIOS;
use keyfall_words::{Catalogue, Language};

fn opening(script: Script) -> Vec<Rc<Frame>> {
    let mut session = Session::new(script);
    let frames = (0..=10).map(|_| {
        let frame = session.settle().clone();
        session.step(Grain::Decision);
        frame
    });
    frames.collect()
}

fn makes_its_point(id: &str, frames: &[Rc<Frame>]) -> bool {
    let steps: Vec<_> = frames.iter().filter_map(|frame| frame.step).collect();
    let saw = |wanted: &dyn Fn(&Step) -> bool| steps.iter().any(wanted);
    let english = Catalogue::new(Language::English);
    let said = |words: &str| frames.iter().any(|frame| english.plain(&frame.caption).contains(words));
    let verdicts: Vec<_> = steps
        .iter()
        .filter_map(|step| {
            if let Step::Expiry(ExpiryStep::RoundJudged { verdict, .. }) = step { Some(*verdict) } else { None }
        })
        .collect();
    let choice = frames.iter().find_map(|frame| match (&frame.detail, frame.step) {
        (Detail::Choosing(eviction), Some(Step::Eviction(EvictionStep::Chosen { subject, .. }))) => {
            Some((frame.name(subject.key), eviction))
        }
        _ => None,
    });
    let evicted = saw(&|step| matches!(step, Step::Eviction(EvictionStep::Evicted { .. })));
    match id {
        "sweep" | "sweep-classic" => {
            verdicts.starts_with(&[Verdict::Again])
                && verdicts.contains(&Verdict::Enough)
                && said("which Redis does not know")
        }
        "lazy" => {
            said("counts 2 expired keys")
                && saw(&|step| matches!(step, Step::Lookup(LookupStep::LazilyExpired { .. })))
                && said("answers (nil)")
        }
        "out-of-time" => {
            verdicts.contains(&Verdict::OutOfTime)
                && said("fast cycle")
                && matches!(frames[0].dicts.expires.body, Body::Map(_))
        }
        "lru-pool" => {
            let kept = saw(&|step| {
                matches!(
                    step,
                    Step::Eviction(EvictionStep::Offered { offer: Offer::Kept { pushed_out: Some(_), .. }, .. })
                )
            });
            let dropped =
                saw(&|step| matches!(step, Step::Eviction(EvictionStep::Offered { offer: Offer::Dropped, .. })));
            kept && dropped
                && evicted
                && said("remembered it from an earlier sample")
                && choice.is_some_and(|(_, pool)| (2..=5).contains(&pool.exact.unwrap().rank))
        }
        "lru-clock" => {
            saw(&|step| matches!(step, Step::Usage(UsageStep::Touched { before, after, .. }) if before != after))
                && said("(integer) 45")
        }
        "lfu-counter" => {
            let rose =
                saw(&|step| matches!(step, Step::Usage(UsageStep::Touched { after, .. }) if lfu::counter(*after) == 6));
            rose && saw(&|step| matches!(step, Step::Usage(UsageStep::Rolled { won: false, odds: 11, .. })))
                && saw(&|step| matches!(step, Step::Usage(UsageStep::Decayed { .. })))
        }
        "lfu-visitors" => evicted && choice.is_some_and(|(victim, _)| victim.starts_with('v')),
        "stale-score" => evicted && said("That score is old"),
        "oom" => {
            said("is refused with OOM") && saw(&|step| *step == Step::Eviction(EvictionStep::Gated { refused: false }))
        }
        "oom-volatile" => {
            let failed = saw(&|step| *step == Step::Eviction(EvictionStep::Ended { outcome: Eviction::Failed }));
            choice.is_some_and(|(victim, _)| victim == "lock:pay") && failed && said("is refused with OOM")
        }
        "replica" => {
            saw(&|step| matches!(step, Step::Lookup(LookupStep::Spared { hidden: true, .. })))
                && said("DEL otp:ann reaches the replica")
        }
        "restart-rdb" => {
            saw(&|step| matches!(step, Step::Persistence(PersistenceStep::KeyLoaded { kept: false, .. })))
                && said("(integer) 70")
        }
        "restart-aof" => said("DEL otp:ann goes to the AOF") && said("nothing expires during a load"),
        "notifications" => {
            saw(&|step| matches!(step, Step::Notification(notice) if notice.late.is_some_and(|late| late.0 > 5_000)))
        }
        "big-key" => [false, true]
            .into_iter()
            .all(|lazily| saw(&|step| matches!(step, Step::LazyFree(freeing) if freeing.lazily == lazily))),
        "fork" => said("exists twice") && said("kills Redis"),
        "cluster" => evicted && said("Only the tag, sale, is hashed") && said("23, 6 and 6 keys"),
        "stampede" => said("in the queue"),
        "avalanche" => frames[0].dicts.expires.stale == 36 && said("asks the database"),
        "missing" => said("no such row"),
        "fields" => said("goes straight to cart:ann") && said("answers (nil)"),
        "slow-reader" => evicted && frames.iter().any(|frame| !frame.readers.is_empty()),
        "fragmentation" => frames[0].slabs.as_ref().is_some_and(|slabs| slabs.is_fragmented) && said("of holes"),
        "empty" => frames[0].keys == 0,
        _ => panic!("say what the point of {id} is"),
    }
}

#[test]
fn every_scenario_makes_its_point_within_ten_steps() {
    for scenario in &SCENARIOS {
        assert!(makes_its_point(scenario.id, &opening(scenario.script())), "{}", scenario.id);
    }
}

#[test]
fn the_first_scenario_has_a_few_dozen_steps_ahead() {
    let mut session = Session::new(SCENARIOS[0].script());
    session.settle();
    let steps = session.stops().iter().filter(|stop| stop.grains.contains(Grain::Decision)).count();
    assert!((24..=100).contains(&steps), "{steps}");
}

#[test]
fn under_lru_the_visitors_push_products_out() {
    let mut script = keyfall_sim::scenario::Scenario::named("lfu-visitors").unwrap().script();
    script.set_up("CONFIG SET maxmemory-policy", "allkeys-lru", 0).unwrap();
    let frames = opening(script);
    let victim = frames.iter().find_map(|frame| {
        if let Some(Step::Eviction(EvictionStep::Evicted { subject, .. })) = frame.step {
            Some(frame.name(subject.key))
        } else {
            None
        }
    });
    assert!(victim.unwrap().starts_with('p'));
}
