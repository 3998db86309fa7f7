//! The figures, the settings and the challenges within a lesson.

use keyfall_core::Version;
use keyfall_course::headroom;
use keyfall_course::lesson::{Attempt, Lesson, Study};

use crate::script;

#[test]
fn more_writes_need_more_headroom_up_to_one_whole_copy() {
    let [now, classic] =
        [Version::V7_2, Version::V5_0].map(|version| headroom::RATES.map(|rate| headroom::peak_share(rate, version)));
    assert!(now.is_sorted() && classic.is_sorted() && now.iter().zip(classic).all(|(now, classic)| *now < classic));
    assert!(now[0] < 0.05 && (0.95..=1.001).contains(&classic[4]), "{now:?} {classic:?}");
}

#[test]
fn a_lesson_of_format_1_may_give_it_several_settings_on_a_line() {
    let text =
        "@lesson 1\n# T\n```setup\n@version 5.0\nCONFIG SET hz 20 maxmemory 2mb\n```\n## P\n```redis\nPING\n```\n";
    let mut study = Study::new(Lesson::parse(text).unwrap());
    study.work(&mut || true);
    let config = &study.story.frame().unwrap().config;
    assert_eq!((study.error(), config.hz, config.maxmemory.0), (None, 20, 2 << 20));
}

#[test]
fn check_waits_for_a_move_that_is_still_running() {
    let lesson = Lesson::parse("@lesson 1\n# T\n## C\n@challenge\n@goal keys key: = 50001\n").unwrap();
    let mut attempt = Attempt::new(lesson.pages[0].challenge.clone().unwrap());
    attempt.act("@fill 50000").unwrap();
    let mut slices = 0..5;
    assert!(attempt.work(&mut || slices.next().is_some()));
    attempt.act("SET key:x 1").unwrap();
    attempt.check();
    attempt.work(&mut || true);
    assert!(attempt.is_solved());
    assert_eq!(attempt.moves(), script("@fill 50000; SET key:x 1"));
}
