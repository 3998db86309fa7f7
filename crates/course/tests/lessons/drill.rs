use std::collections::{BTreeMap, BTreeSet};

use keyfall_course::drill::{QUESTIONS, drill};
use keyfall_course::lesson::Study;
use keyfall_course::link::Link;
use keyfall_explain::Session;
use keyfall_sim::Script;
use keyfall_words::{Catalogue, Language};

use crate::english;

fn study(seed: u32, language: Language) -> Study {
    let mut study = Study::new(drill(seed, &Catalogue::new(language)));
    study.work(&mut || true);
    assert_eq!(study.error(), None, "{seed}");
    study
}

#[test]
fn a_seed_gives_the_same_ten_in_both_languages_and_another_seed_others() {
    let [english, chinese] = [Language::English, Language::Chinese].map(|language| study(42, language));
    assert_eq!(english.questions().iter().flatten().count(), QUESTIONS);
    assert_eq!((&english.lesson.script, english.questions()), (&chinese.lesson.script, chinese.questions()));
    assert_ne!(english.lesson.script, study(43, Language::English).lesson.script);
}

#[test]
fn each_link_leads_to_the_same_answer_and_the_answers_vary() {
    let mut answers: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for seed in (0..40).chain([u32::MAX]) {
        let study = study(seed, Language::English);
        for (page, question) in study.lesson.pages.iter().zip(study.questions().iter().flatten()) {
            let link =
                Link::unpack(page.words.then.split_once("?s=").unwrap().1.trim_end().trim_end_matches(')')).unwrap();
            let mut session = Session::new(Script::parse(&link.script).unwrap());
            session.go_near(link.at.unwrap());
            session.settle();
            session.jump(session.index() + question.target - question.pause);
            assert_eq!(session.settle().caption, question.reason, "{seed}: {}", page.words.heading);
            answers
                .entry(page.words.heading.clone())
                .or_default()
                .insert(english(&question.choices[question.correct].label));
        }
    }
    assert!(answers.len() == 5 && answers.values().all(|answers| answers.len() >= 2), "{answers:?}");
}
