//! Scenes are tested as data, with no browser.

mod clips;
mod strips;

use clips::{CLIPS, Clip};
use keyfall_explain::Session;
use keyfall_figures::scene::{Id, Role};
use keyfall_figures::{Canvas, Figure, Scene, audit, play, svg};
use keyfall_sim::Script;
use keyfall_sim::scenario::SCENARIOS;
use keyfall_words::{Catalogue, Language};
use strum::VariantArray;

const STOPS_A_SCRIPT: usize = 30;

fn faults_of(script: Script) -> Vec<String> {
    let catalogues: Vec<_> = Language::VARIANTS.iter().map(|&language| Catalogue::new(language)).collect();
    let mut session = Session::new(script);
    session.settle();
    let mut faults = Vec::new();
    for stop in 0..session.stops().len().min(STOPS_A_SCRIPT) {
        let frame = session.peek(stop);
        faults
            .extend(catalogues.iter().flat_map(|words| audit::faults(&frame, Figure::for_frame(None, &frame), words)));
    }
    faults.sort();
    faults.dedup();
    faults
}

/// The scene of each beat, on a laptop and in English.
fn beats(name: &str) -> Vec<Scene> {
    let words = Catalogue::new(Language::English);
    let [_, after] = Clip::named(name).storyboards(&Canvas::new(900.0, 460.0, &words));
    after.scenes().cloned().collect()
}

fn first_beat_saying(beats: &[Scene], words: &str) -> Option<usize> {
    beats.iter().position(|scene| scene.labels().any(|(text, _)| text.contains(words)))
}

fn count(scene: &Scene, role: Role) -> usize {
    scene.marks.iter().filter(|mark| mark.role == role && mark.subject.is_some()).count()
}

#[test]
fn every_figure_of_every_scenario_can_be_read() {
    let faults = SCENARIOS.iter().flat_map(|scenario| {
        faults_of(scenario.script()).into_iter().map(|fault| format!("{}: {fault}\n", scenario.id))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn odd_names_and_extreme_sizes_can_be_read() {
    let script = "CONFIG SET maxmemory-policy volatile-lfu\nSET \"\" 1\nSET 一个很长很长很长很长很长很长的名字 1 EX 99999999999\n\
        SET a-name-that-goes-on-and-on-and-on-and-on 1 PX 1\n@fill 1 size=15mb ttl=1h\n@wait 1s\nCONFIG SET maxmemory 1\n\
        SET k v\nGET \"\"\nFLUSHALL\nSET k v\n@wait 400d";
    assert_eq!(faults_of(Script::parse(script).unwrap()), [""; 0]);
}

#[test]
fn a_name_is_painted_as_text() {
    let words = Catalogue::new(Language::English);
    let mut session = Session::new(Script::parse("SET <b>&x 1\n@begin").unwrap());
    let painted = svg::paint(Figure::Ttl.draw(session.settle(), None, &Canvas::new(900.0, 460.0, &words)).still());
    assert!(painted.contains("&lt;b&gt;&amp;x") && !painted.contains("<b>"));
}

#[test]
fn a_step_runs_from_one_still_to_the_next_and_back_in_good_time() {
    let words = Catalogue::new(Language::English);
    let canvas = Canvas::new(900.0, 460.0, &words);
    for clip in CLIPS {
        let [before, after] = clip.storyboards(&canvas);
        let motion = after.motion_from(&before);
        assert!((600.0..=1500.0).contains(&motion.millis), "{}", clip.name);
        assert_eq!((&motion.at(0.0), &motion.at(motion.millis)), (before.still(), after.still()), "{}", clip.name);
        let halfway = motion.at(motion.millis / 2.0);
        let back = motion.reversed();
        assert_eq!((&back.at(back.millis / 2.0), &back.at(back.millis)), (&halfway, before.still()), "{}", clip.name);
    }
}

#[test]
fn the_expired_keys_of_a_round_fall_before_its_verdict() {
    let beats = beats("sweep-cursor");
    let [before, after] = Clip::named("sweep-cursor").frames();
    let freed = (after.stats.expired_keys - before.stats.expired_keys) as usize;
    // Each leaves its outline in the table and in the tray.
    assert_eq!(
        beats.iter().map(|scene| count(scene, Role::Ghost)).collect::<Vec<_>>(),
        [0, 0, freed, 2 * freed, 2 * freed]
    );
    assert_eq!(first_beat_saying(&beats, "%: repeat"), Some(4));
}

#[test]
fn the_victim_stands_at_the_rank_that_the_engine_gives_it() {
    let chosen = &beats("lru")[2];
    let bars = chosen.marks.iter().filter(|mark| matches!(mark.id, Id::Key(..)));
    let rank = bars.rev().position(|bar| bar.role == Role::Victim).unwrap() + 1;
    assert!(chosen.labels().any(|(text, _)| text.ends_with(&format!("no. {rank} in line"))));
}

#[test]
fn keys_stand_above_the_brim_exactly_when_memory_is_over_the_limit() {
    let words = Catalogue::new(Language::English);
    for name in ["gate-overshoot", "gate-refused", "gate-evicts"] {
        for frame in Clip::named(name).frames() {
            let board = Figure::Gate.draw(&frame, None, &Canvas::new(900.0, 460.0, &words));
            let brim = board.still().find(Id::Part("limit", 0)).unwrap().place.y;
            let spills = board.still().marks.iter().any(|mark| matches!(mark.id, Id::Key(..)) && mark.place.y < brim);
            assert_eq!(spills, frame.memory.total() > frame.config.maxmemory, "{name}");
        }
    }
}

#[test]
fn a_write_is_shown_to_drop_or_keep_a_deadline_as_it_did() {
    for (name, said, unsaid) in [("ttl-dropped", "dropped", "kept"), ("ttl-kept", "kept", "dropped")] {
        assert_eq!([said, unsaid].map(|words| first_beat_saying(&beats(name), words)), [Some(2), None]);
    }
}

#[test]
fn a_fill_is_played_as_a_time_lapse_in_which_the_evicted_fall() {
    let words = Catalogue::new(Language::English);
    let canvas = Canvas::new(900.0, 460.0, &words);
    let passage = Clip::named("gate-crowd").passage();
    let evicted: Vec<_> = passage.lapse.iter().map(|frame| frame.stats.evicted_keys).collect();
    assert!(evicted.len() > 5 && evicted.is_sorted() && evicted[0] < evicted[evicted.len() - 1], "{evicted:?}");

    let (still, motion) = play(&passage, [Figure::Gate; 2], &canvas);
    assert_eq!(motion.at(motion.millis), still);
    let scenes: Vec<_> = (0..200).map(|moment| motion.at(motion.millis * moment as f32 / 200.0)).collect();
    let first = passage.from.as_ref().unwrap().census.keys.iter();
    let gone: Vec<_> = first.filter(|key| passage.to.census.find(key.db, key.key).is_none()).collect();
    let falls = |id| scenes.iter().any(|scene| scene.find(id).is_some_and(|mark| mark.turn > 0.0));
    assert!(!gone.is_empty() && gone.iter().all(|key| falls(Id::Key(key.db, key.key))));
}

#[test]
fn keys_glide_from_one_order_to_another() {
    let words = Catalogue::new(Language::English);
    let motion = Clip::named("order").motion(&Canvas::new(900.0, 460.0, &words));
    let [start, halfway, end] = [0.0, 0.5, 1.0].map(|share| motion.at(share * motion.millis));
    for key in end.marks.iter().filter(|mark| matches!(mark.id, Id::Key(..))) {
        let [from, between] = [&start, &halfway].map(|scene| scene.find(key.id).unwrap());
        assert!(between.opacity == 1.0 && between.place != from.place && between.place != key.place);
    }
}

#[test]
fn an_open_question_hides_the_odds() {
    let words = Catalogue::new(Language::English);
    let [frame, _] = Clip::named("bits-counter").frames();
    let tells = [false, true].map(|is_asking| {
        let board = Figure::Bits.draw(&frame, None, &Canvas::new(900.0, 460.0, &words).asking(is_asking));
        board.still().find(Id::Part("odds", 0)).is_some()
    });
    assert_eq!(tells, [true, false]);
}

fn still_of(figure: Figure, script: &str, steps: usize) -> Scene {
    let words = Catalogue::new(Language::English);
    let mut session = Session::new(Script::parse(&script.replace("; ", "\n")).unwrap());
    session.settle();
    figure.draw(&session.peek(steps), None, &Canvas::new(900.0, 460.0, &words)).still().clone()
}

fn says(scene: &Scene, words: &str) -> bool {
    scene.labels().any(|(text, _)| text.contains(words))
}

#[test]
fn the_two_dicts_are_those_of_one_database() {
    let scene = still_of(Figure::Ttl, "SET zero x; SELECT 3; SET three x; @begin", 0);
    assert_eq!(["three", "db 3", "zero"].map(|words| says(&scene, words)), [true, true, false]);
}

#[test]
fn a_shared_integer_is_given_no_idle_time_of_its_own() {
    for figure in [Figure::Age, Figure::Lru] {
        let scene = still_of(figure, "SET n 1; SET word x; @wait 3s; @begin", 0);
        assert!(says(&scene, "shared") && !says(&scene, "day"), "{figure:?}");
    }
}

#[test]
fn a_server_that_stops_is_drawn_without_its_keys() {
    let script = "SET saved x; SAVE; CONFIG SET save \"\"; SET fresh x; @begin; @restart";
    assert_eq!([0, 1].map(|steps| says(&still_of(Figure::Restart, script, steps), "fresh")), [true, false]);
}

#[test]
fn a_long_name_is_cut_short_and_keeps_its_reading() {
    let scene = still_of(Figure::Deadline, "SET a-name-that-goes-on-and-on-and-on-and-on x; @begin", 0);
    assert!(says(&scene, "a-name") && scene.labels().any(|(text, _)| text == "no TTL"));
}
