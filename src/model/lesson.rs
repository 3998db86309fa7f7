//! What actions do in a lesson, and from one lesson of the class to the next.

use keyfall_sim::Script;
use keyfall_sim::lesson::Attempt;

use super::{Action, Model, Move, Reading, Route, Shelved};

impl Model {
    pub(super) fn attempt(&mut self) -> Option<&mut Attempt> {
        self.reading.as_mut().filter(|_| self.route == Route::Lesson)?.study.attempt_mut()
    }

    pub(super) fn turn(&mut self, step: Move) {
        // A presenter has one button, so it plays the solution before it moves on.
        let presenting = self.presenting;
        if let Some(attempt) = self
            .attempt()
            .filter(|attempt| step == Move::Step && presenting && !attempt.is_solved() && !attempt.is_given)
        {
            return if attempt.is_covered() { attempt.diagnosis = attempt.challenge.cause } else { attempt.solve() };
        }
        self.reset_stage();
        let Some(Reading { study, hint_is_shown, .. }) = &mut self.reading else { return };
        *hint_is_shown = false;
        study.session_mut().select(None);
        match step {
            Move::Step if self.in_class && study.is_at_end() => self.skip_to_lesson(1, 0),
            Move::Back if self.in_class && study.is_at_start() => self.skip_to_lesson(-1, usize::MAX),
            Move::Step => study.step(),
            Move::Back => study.back(),
            Move::Restart => study.open((0, 0)),
            Move::End => study.open((usize::MAX, 0)),
            Move::Jump(page) => study.open((page, 0)),
            Move::RunTo(_) | Move::Walk(_) | Move::ToDifference => {}
        }
    }

    fn skip_to_lesson(&mut self, by: isize, page: usize) {
        let here =
            self.course.playlist().iter().position(|id| self.reading.as_ref().is_some_and(|reading| reading.id == *id));
        if let Some(next) = here.and_then(|here| here.checked_add_signed(by)) {
            self.teach(next, page);
        }
    }

    /// Opens a lesson of the class by its place, and after the last the closing slide.
    pub(super) fn teach(&mut self, index: usize, page: usize) {
        let lesson = self
            .course
            .playlist()
            .get(index)
            .and_then(|id| Some(Reading::new(id, None, self.course.open(id, &self.text)?)));
        self.route = if lesson.is_some() { Route::Lesson } else { Route::Closing };
        if let Some(mut reading) = lesson {
            reading.study.open((page, 0));
            (self.reading, self.in_class) = (Some(reading), true);
        }
    }

    pub(super) fn challenge(&mut self, action: &Action) {
        match (self.attempt(), action) {
            (Some(attempt), Action::Check) => attempt.check(),
            (Some(attempt), Action::ShowSolution) => attempt.solve(),
            (Some(attempt), _) => attempt.replay(Script::default()),
            (None, _) => {}
        }
    }

    pub(super) fn continue_in_sandbox(&mut self) {
        let (script, position) = (self.session().script().clone(), self.session().position());
        self.sandbox.open(script);
        self.sandbox.player.session.go(position);
        (self.route, self.sandbox.scenario, self.in_class) = (Route::Sandbox, None, false);
    }

    /// An incident is open, and has yet to be diagnosed.
    pub fn is_covered(&self) -> bool {
        let attempt =
            self.reading.as_ref().filter(|_| self.route == Route::Lesson).and_then(|reading| reading.study.attempt());
        attempt.is_some_and(Attempt::is_covered)
    }

    pub fn shows_lab(&self) -> bool {
        self.route == Route::Lab || self.lab_page.is_some()
    }

    /// A page with an experiment sets its dials once, on arrival, and the learner may turn them from there.
    pub(super) fn set_lesson_lab(&mut self) {
        let reading = self.reading.as_ref().filter(|_| self.route == Route::Lesson);
        let wanted = reading.and_then(|reading| {
            Some(((reading.id.clone(), reading.study.place().0), reading.study.page()?.lab.clone()?))
        });
        let (page, setup) = wanted.unzip();
        if let Some(setup) = setup.filter(|_| page != self.lab_page) {
            self.lab.open(setup);
        }
        self.lab_page = page;
    }

    /// A challenge counts only when the learner's own moves solve it.
    pub(super) fn note_progress(&mut self) {
        if let (Route::Lesson, Some(Reading { id, shelved, source: None, study, .. })) = (self.route, &self.reading)
            && let Some(beat) = study.beat()
            && (matches!(shelved, Shelved::Lesson(_)) || study.attempt().is_some())
        {
            let standing = self.progress.entry(id.clone()).or_default();
            standing.page = beat.page;
            standing.solved |= study.attempt().is_some_and(|attempt| attempt.is_solved() && !attempt.is_given);
        }
    }
}
