//! The living picture's run.

use keyfall_core::Nanos;
use keyfall_course::shop::{Incident, Shop};
use keyfall_explain::Session;
use keyfall_figures::{Canvas, audit, running};
use keyfall_sim::Script;
use keyfall_words::{Catalogue, Language};
use strum::VariantArray;

/// As a page does, a little at a time. Returns the longest wait that a read had meanwhile.
fn watch(shop: &mut Shop, millis: i64) -> Nanos {
    let start = shop.live().span()[1];
    let waits = (1..=millis / 100).map(|tenth| {
        shop.advance(start + Nanos::from_millis(100 * tenth));
        shop.live().latest().frame.flow.as_ref().unwrap().readings.last().unwrap().longest_wait
    });
    waits.max().unwrap()
}

fn headline(shop: &Shop) -> &'static str {
    shop.headline(shop.live().latest()).id.as_str()
}

#[test]
fn each_incident_shows_its_harm_within_five_seconds_and_its_cure_takes_most_of_that_away() {
    let mut faults = Vec::new();
    for &incident in Incident::VARIANTS {
        for pause in (0..40).map(|nth| 300 + 1700 * nth) {
            let mut shop = Shop::default();
            watch(&mut shop, pause);
            shop.cause(incident);
            let harm = watch(&mut shop, 5000);
            let has_harmed = headline(&shop) == "shop-harm" && shop.curable() == Some(incident);
            watch(&mut shop, 100 + pause % 3000);
            shop.cure();
            while headline(&shop) == "shop-curing" {
                watch(&mut shop, 100);
            }
            let cured = watch(&mut shop, 5000);
            if !has_harmed || headline(&shop) != "shop-cured" || cured.0 > harm.0 / 2 || cured > Nanos::from_millis(600)
            {
                faults.push(format!(
                    "{incident:?} after {pause} ms: {} ms, then {} ms",
                    harm.millis().0,
                    cured.millis().0
                ));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn while_anyone_is_in_the_queue_the_slowest_read_takes_longer_than_a_query() {
    let mut shop = Shop::default();
    shop.cause(Incident::HotKey);
    let mut queued = 0;
    for _ in 0..100 {
        let slowest = watch(&mut shop, 100);
        let flow = shop.live().latest().frame.flow.as_ref().unwrap();
        queued += flow.queue;
        assert!(flow.queue == 0 || slowest > flow.database.latency, "{} wait, for {slowest:?}", flow.queue);
    }
    assert!(queued > 0);
}

#[test]
fn the_headline_tells_of_the_longest_queue_that_the_picture_has_shown() {
    let mut shop = Shop::default();
    shop.cause(Incident::Sale);
    watch(&mut shop, 12_000);
    let flow = shop.live().latest().frame.flow.as_ref().unwrap();
    let told = format!("{:?}", shop.headline(shop.live().latest()));
    assert!(told.contains(&format!("({})", flow.total.longest_queue)), "{told}: {:?}", flow.total);
}

#[test]
fn a_past_moment_keeps_its_headline_after_more_incidents() {
    let mut shop = Shop::default();
    shop.cause(Incident::HotKey);
    watch(&mut shop, 4000);
    let moment = shop.live().latest().clone();
    for &incident in Incident::VARIANTS {
        shop.cause(incident);
        watch(&mut shop, 500);
    }
    assert_eq!(shop.headline(&moment).id.as_str(), "shop-harm");
}

#[test]
fn an_incident_harms_again_after_any_other_has_been_cured() {
    let mut shop = Shop::default();
    for (first, second) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
        shop.cause(Incident::VARIANTS[first]);
        watch(&mut shop, 5000);
        shop.cure();
        watch(&mut shop, 9000);
        shop.cause(Incident::VARIANTS[second]);
        watch(&mut shop, 5000);
        assert_eq!(headline(&shop), "shop-harm", "{second} after {first}");
        watch(&mut shop, 12_000);
    }
}

#[test]
fn it_runs_for_an_hour_in_flat_memory_and_stays_calm() {
    let mut shop = Shop::default();
    let mut sizes = Vec::new();
    for _ in 0..6 {
        shop.advance(shop.live().span()[1] + Nanos::from_secs(600));
        let [earliest, latest] = shop.live().span();
        let frame = &shop.live().latest().frame;
        assert!(latest - earliest <= keyfall_explain::live::MEMORY && frame.census.keys.len() <= 72);
        sizes.push((shop.live().line_count(), frame.names.stems()));
    }
    sizes.dedup();
    assert_eq!(sizes.len(), 1);
    let total = shop.live().latest().frame.flow.as_ref().unwrap().total;
    assert!(total.hits * 100 / total.reads >= 95 && total.mean_wait() < Nanos::from_millis(30), "{total:?}");
}

#[test]
fn a_falling_key_opens_at_the_very_step_that_took_it() {
    let words = Catalogue::new(Language::English);
    let mut shop = Shop::default();
    let mut cues = Vec::new();
    for &incident in Incident::VARIANTS {
        shop.cause(incident);
        watch(&mut shop, 2100);
        let moment = shop.live().latest().clone();
        shop.cure();
        watch(&mut shop, 700);
        for fall in moment.falls.iter().filter(|fall| fall.place.anchor.cue.is_some()) {
            let link = shop.link(&fall.place, Some(fall.name(&moment.frame)));
            let mut session = Session::new(Script::parse(&link.script).unwrap());
            session.go_near(link.at.clone().unwrap());
            let frame = session.settle();
            let caption = words.plain(&frame.caption);
            assert!(caption.contains(&moment.frame.name(fall.key.key)), "{caption}");
            assert!((frame.instant - fall.at).0.abs() < 100_000);
            cues.push(link.at.unwrap().cue.unwrap().name());
        }
    }
    cues.sort_unstable();
    cues.dedup();
    assert_eq!(cues, ["key expired", "lazy", "victim"]);
}

#[test]
fn every_moment_can_be_read() {
    let catalogues = Language::VARIANTS.iter().map(|&language| Catalogue::new(language)).collect::<Vec<_>>();
    let mut shop = Shop::default();
    let mut faults = Vec::new();
    for &incident in Incident::VARIANTS {
        shop.cause(incident);
        for _ in 0..20 {
            watch(&mut shop, 500);
            for (words, (width, height)) in catalogues.iter().flat_map(|words| {
                [(340.0, 210.0), (340.0, 320.0), (700.0, 300.0), (1150.0, 420.0)].map(|room| (words, room))
            }) {
                let scene = running(shop.live().latest(), shop.live().span()[1], &Canvas::new(width, height, words));
                faults.extend(audit::of_scene(&scene, 12.0).into_iter().map(|fault| format!("{width}: {fault}")));
            }
        }
    }
    faults.dedup();
    assert_eq!(faults, [""; 0]);
}
