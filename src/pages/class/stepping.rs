//! Stepping through a lesson, and in the class from one lesson to the next.

use crate::address::Address;
use crate::model::{Model, Move};
use crate::pages::Page;

impl Model {
    pub fn turn(&mut self, step: Move) {
        let Page::Lesson(lesson) = &mut self.page else { return };
        // A presenter has one button, so it plays the solution before it moves on.
        let is_due = step == Move::Step && self.presenting;
        if let Some(attempt) =
            lesson.study.attempt_mut().filter(|attempt| is_due && !attempt.is_solved() && !attempt.is_given)
        {
            return if attempt.is_covered() { attempt.diagnosis = attempt.challenge.cause } else { attempt.solve() };
        }
        self.stage = Default::default();
        let here = self.course.playlist().iter().position(|id| *id == lesson.id).filter(|_| self.in_class);
        match (step, here) {
            (Move::Step, Some(here)) if lesson.study.is_at_end() => self.teach(here + 1, false),
            (Move::Back, Some(here @ 1..)) if lesson.study.is_at_start() => self.teach(here - 1, true),
            _ => lesson.go(step),
        }
    }

    /// Opens a lesson of the class by its place, and after the last the closing slide.
    pub fn teach(&mut self, index: usize, from_the_end: bool) {
        let Some(id) = self.course.playlist().get(index).map(|&id| id.to_owned()) else {
            return self.turn_to(Page::Closing);
        };
        let mut address = Address::default();
        if from_the_end {
            address.add("page", usize::MAX);
            address.add("step", usize::MAX);
        }
        self.open_lesson(&id, &address).expect("a test plays the class");
        self.in_class = true;
    }
}
