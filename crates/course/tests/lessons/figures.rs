//! The figures at every step of the course, at every size.

use keyfall_core::{Version, commands};
use keyfall_course::demo::{Button, Demo};
use keyfall_course::lesson::Study;
use keyfall_figures::{Figure, audit};
use keyfall_sim::Script;
use keyfall_sim::script::Instruction;
use keyfall_words::{Catalogue, Language};
use strum::VariantArray;

use crate::{parts, settle, texts};

#[test]
fn every_figure_can_be_read_at_every_step_in_both_languages() {
    let catalogues: Vec<_> = Language::VARIANTS.iter().map(|&language| Catalogue::new(language)).collect();
    let mut faults = String::new();
    for name in texts() {
        for mut study in parts(&name, Language::English).into_iter().map(Study::new) {
            loop {
                settle(&mut study);
                let frame = study.session().frame().unwrap();
                let shown = Figure::for_frame(study.figure(), frame);
                let mut found: Vec<_> =
                    catalogues.iter().flat_map(|words| audit::faults(frame, shown, words)).collect();
                let is_ending = study.place().1 + 1 == study.page_length();
                if is_ending && study.figure().is_some_and(|wanted| wanted != shown) {
                    found.push(format!("its figure has nothing to draw, so {shown:?} stands in"));
                }
                for fault in found {
                    faults += &format!("{name} {:?}: {fault}\n", study.place());
                }
                if study.is_at_end() {
                    break;
                }
                study.step();
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

fn is_basic(script: &Script) -> bool {
    script.lines().iter().all(|line| match &line.instruction {
        Instruction::Command(args) => {
            let id = commands::check(args, Version::CURRENT).unwrap().id;
            commands::basic().iter().any(|command| command.id == id)
        }
        _ => true,
    })
}

#[test]
fn every_demo_shows_its_figure_and_answers_each_button() {
    let words = Catalogue::new(Language::English);
    for &figure in Figure::VARIANTS {
        let mut demo = Demo::new(figure);
        assert!(!demo.pose(&mut || true));
        assert!(figure.has_subject(demo.session.frame().unwrap()), "{figure:?}");
        for button in (0..demo.buttons.len()).cycle().take(12) {
            let before = demo.session.settle().position;
            demo.press(button);
            let frame = demo.session.settle().clone();
            let has_answered = match (demo.buttons[button], figure) {
                (Button::Again(..), Figure::App) => frame.flow.as_ref().unwrap().total.reads == 100,
                (Button::Again(..), _) => frame.keys < 20_000,
                _ => frame.position != before,
            };
            assert!(has_answered && demo.session.notice().is_none(), "{figure:?}");
            let drawn = Figure::for_frame(Some(figure), &frame);
            assert_eq!(audit::faults(&frame, drawn, &words), [""; 0], "{figure:?}");
            // The small program that plays a basic figure has nothing else.
            assert!(!figure.is_basic() || (drawn.is_basic() && is_basic(demo.session.script())), "{figure:?}");
        }
    }
}

#[test]
fn every_page_of_the_course_names_its_figure() {
    for name in texts() {
        for page in parts(&name, Language::English).into_iter().flat_map(|lesson| lesson.pages) {
            let has_picture = page.figure.is_some() || page.chart.is_some() || page.lab.is_some();
            assert!(has_picture || page.is_takeaway, "{name}: {}", page.words.heading);
        }
    }
}
