//! A link holds all that is on screen, and opens that or says why not.

use keyfall_explain::frame::KeyName;
use keyfall_explain::history::Grain;
use keyfall_lab::experiment::{Dial, Notch};

use super::{CHALLENGE, Tab};
use crate::model::{Action, Move, Toggle};
use crate::pages::Page;
use crate::pages::lab::LabAction;

impl Tab {
    fn screen(&self) -> String {
        let page = &self.model.page;
        let model = &self.model;
        let player = page.player().map(|player| {
            let other =
                player.comparison.as_ref().map(|comparison| comparison.other.frame().map(|frame| &frame.caption));
            (player.place(), player.grain, player.quiz, other)
        });
        let attempt = page.lesson().and_then(|lesson| lesson.study.attempt());
        let challenge = attempt.map(|attempt| (&attempt.judgements, attempt.is_given, attempt.diagnosis));
        let lab = page.lab().map(|lab| (&lab.setup, lab.moment, lab.run));
        let frame = model.frame().map(|frame| (&frame.caption, &frame.biography));
        format!("{:?}", (frame, player, page.question(), challenge, lab, model.stage))
    }
}

fn assert_travels(start: &str, actions: &[Action]) {
    let mut tab = Tab::new(start);
    for action in actions {
        let before = tab.screen();
        tab.act(action.clone());
        let screen = tab.screen();
        assert_ne!(screen, before, "{action:?} does nothing");
        assert_eq!(Tab::new(&tab.link()).screen(), screen, "a link after {action:?}");
        tab.reload();
        assert_eq!(tab.screen(), screen, "a reload after {action:?}");
    }
}

const STEP: Action = Action::Move(Move::Step);

#[test]
fn a_link_holds_the_quiz_the_followed_key_and_the_stage() {
    let key = KeyName { db: 0, name: b"order:3".as_slice().into() };
    assert_travels(
        "#/sandbox?scenario=oom",
        &[
            Action::Follow(Some(key)),
            Action::SetGrain(Grain::Key),
            Action::Show(Some(keyfall_figures::Figure::Misread)),
            STEP,
        ],
    );
    assert_travels(
        "#/sandbox?scenario=sweep",
        &[Action::Toggle(Toggle::Quiz), STEP, STEP, STEP, Action::Answer(2), STEP],
    );
}

#[test]
fn a_link_holds_a_comparison_whichever_side_is_waiting() {
    let compare = Action::Compare { name: "maxmemory-policy", value: "allkeys-lru".to_owned(), from_here: false };
    let moves = [Move::ToDifference, Move::Back, Move::Back, Move::End, Move::Back].map(Action::Move);
    assert_travels("#/sandbox?scenario=oom", &[&[compare, STEP, STEP, STEP][..], &moves].concat());
}

#[test]
fn a_link_holds_a_checked_challenge_a_diagnosis_and_a_lessons_sliders() {
    assert_travels(
        CHALLENGE.0,
        &[Action::Check, Action::Run(CHALLENGE.1.to_owned()), Action::Check, Action::ShowSolution],
    );
    assert_travels("#/learn/interview-17", &[Action::Answer(1)]);
    assert_travels(
        "#/lab/mass",
        &[LabAction::Turn(Dial::Keys, Notch::Number(100_000)), LabAction::SetMoment(2.5), LabAction::SetRun(1)]
            .map(Action::Lab),
    );

    let mut tab = Tab::new("#/learn/mass");
    while tab.model.page.lab().is_none() {
        tab.act(STEP);
    }
    let scale = &tab.model.page.lab().unwrap().setup.experiment.scales()[2];
    assert_travels(&tab.link(), &[Action::Lab(LabAction::Turn(scale.dial, *scale.notches.last().unwrap()))]);
}

#[test]
fn a_link_opens_as_mail_and_chat_hand_it_over() {
    let mut tab = Tab::new("#/sandbox?scenario=oom");
    tab.run(&["SET mine 1"]);
    let link = tab.link();
    let endings =
        [".", ")", ").", "。", "%E3%80%82", "，请看", ">", "&utm_source=chat"].map(|ending| format!("{link}{ending}"));
    for form in endings.into_iter().chain([link.replace('&', "&amp;"), link.replace('?', "%3F").replace('=', "%3D")]) {
        assert_eq!(Tab::new(&form).caption(), tab.caption(), "{form}");
    }
    assert_eq!(Tab::new("#/learn/sweep?page=3)").model.page.lesson().unwrap().study.place().0, 2);
    assert!(matches!(Tab::new("#/class。").model.page, Page::Class));
}

#[test]
fn an_address_that_names_nothing_says_so_and_leaves_the_work_alone() {
    let mut tab = Tab::new("#/sandbox?scenario=empty");
    tab.run(&["SET mine 1"]);
    for (fragment, notice) in [
        ("#/sandbox?scenario=lru-po", "scenario=lru-po"),
        ("#/learn/sweep?page=three", "page=three"),
        ("#/drill?seed=x", "seed=x"),
        ("#/learn/swee", "no such page"),
        ("#/课程", "no such page"),
        ("#/lab/race?workload=shif", "no such page"),
        ("#/sandbox?s=1.AAAA", "damaged"),
    ] {
        tab.go(fragment);
        assert!(tab.notice().contains(notice) && tab.script().contains("SET mine 1"), "{fragment}: {}", tab.notice());
        assert!(matches!(Tab::new(fragment).model.page, Page::Course));
    }
}
