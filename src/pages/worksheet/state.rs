//! A lesson that is open for printing.

use std::rc::Rc;

use keyfall_explain::Frame;
use keyfall_explain::history::Pace;

use crate::pages::lesson::OpenLesson;

pub struct Worksheet {
    pub lesson: OpenLesson,
    pub has_answers: bool,
    /// The frame at which each page asks its question.
    pub pauses: Vec<Option<Rc<Frame>>>,
}

impl Worksheet {
    pub fn new(lesson: OpenLesson, has_answers: bool) -> Worksheet {
        Worksheet { lesson, has_answers, pauses: Vec::new() }
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        let study = &mut self.lesson.study;
        let more = study.work(pace);
        if !more && self.pauses.is_empty() {
            let stops: Vec<_> = study.questions().iter().map(|question| Some(question.as_ref()?.pause)).collect();
            self.pauses = stops.into_iter().map(|stop| Some(Rc::new(study.story.peek(stop?)))).collect();
        }
        more
    }
}
