//! Still figures for the pages that list things: a thumbnail for each lesson, and a picture for each card.
//!
//! Each comes from a run of its own, which is played once the page has nothing else to do.

use std::rc::Rc;

use keyfall_course::demo::Demo;
use keyfall_course::lesson::Study;
use keyfall_explain::Frame;
use keyfall_explain::history::Pace;
use keyfall_figures::Figure;

use super::{COVERS, Course, Deck};
use crate::pages::Page;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exhibit {
    Thumbnail(Figure),
    Card(Deck, usize),
}

#[derive(Clone)]
pub struct Still {
    pub figure: Figure,
    pub frame: Rc<Frame>,
}

impl PartialEq for Still {
    fn eq(&self, other: &Still) -> bool {
        self.figure == other.figure && Rc::ptr_eq(&self.frame, &other.frame)
    }
}

enum Run {
    Demo(Box<Demo>),
    Card(Box<Study>),
}

#[derive(Default)]
pub struct Gallery {
    stills: Vec<(Exhibit, Still)>,
    under_way: Option<(Exhibit, Run)>,
}

impl Gallery {
    pub fn get(&self, exhibit: Exhibit) -> Option<&Still> {
        self.stills.iter().find(|(its, _)| *its == exhibit).map(|(_, still)| still)
    }

    /// Returns whether any that the page shows is still to be made.
    pub fn work(&mut self, page: &Page, course: &Course, pace: Pace) -> bool {
        for exhibit in exhibits(page, course) {
            if self.get(exhibit).is_some() {
                continue;
            }
            let under_way = self.under_way.take().filter(|(its, _)| *its == exhibit);
            let mut run = under_way.map_or_else(|| Run::new(exhibit, course), |(_, run)| run);
            let Some(still) = run.work(pace) else {
                self.under_way = Some((exhibit, run));
                return true;
            };
            self.stills.push((exhibit, still));
        }
        self.under_way = None;
        false
    }
}

/// An incident has none, since its picture would give its cause away.
fn exhibits(page: &Page, course: &Course) -> Vec<Exhibit> {
    match page {
        Page::Home(_) => COVERS.iter().map(|cover| Exhibit::Thumbnail(cover.figure())).collect(),
        Page::Deck(deck) => {
            let cards = course.deck(*deck).pages.iter().enumerate().filter(|(_, page)| page.challenge.is_none());
            cards.map(|(index, _)| Exhibit::Card(*deck, index)).collect()
        }
        _ => Vec::new(),
    }
}

impl Run {
    fn new(exhibit: Exhibit, course: &Course) -> Run {
        match exhibit {
            Exhibit::Thumbnail(figure) => Run::Demo(Box::new(Demo::new(figure))),
            Exhibit::Card(deck, index) => {
                let mut study = Study::new(course.deck(deck).excerpt(index).expect("the deck has this card"));
                study.open((0, usize::MAX));
                Run::Card(Box::new(study))
            }
        }
    }

    fn work(&mut self, pace: Pace) -> Option<Still> {
        let (wanted, session) = match self {
            Run::Demo(demo) => (!demo.pose(pace)).then_some((Some(demo.figure), &demo.session))?,
            Run::Card(study) => (!study.work(pace)).then(|| (study.figure(), study.session()))?,
        };
        let frame = session.frame().expect("a finished run has a frame").clone();
        Some(Still { figure: Figure::for_frame(wanted, &frame), frame })
    }
}
