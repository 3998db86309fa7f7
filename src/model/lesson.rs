//! What actions do in a lesson, and from one lesson of the class to the next.

use keyfall_sim::Script;
use keyfall_sim::lesson::Attempt;

use super::{Action, Model, Move, Reading, Route};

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
            return attempt.solve();
        }
        let Some(Reading { study, hint_is_shown, .. }) = &mut self.reading else { return };
        (*hint_is_shown, self.enlarged, self.other_reading) = (false, None, false);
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
        let playlist = self.course.playlist();
        let here = playlist.iter().position(|id| self.reading.as_ref().is_some_and(|reading| reading.id == *id));
        let next = here.and_then(|here| playlist.get(here.checked_add_signed(by)?));
        if let Some((id, lesson)) = next.and_then(|id| Some((id, self.course.lesson(id)?))) {
            let mut reading = Reading::new(id, None, lesson.clone());
            reading.study.open((page, 0));
            self.reading = Some(reading);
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
        let session = self.sandbox.player.edit();
        session.load(script);
        session.go(position);
        (self.route, self.sandbox.scenario, self.in_class) = (Route::Sandbox, None, false);
    }

    /// A challenge counts only when the learner's own moves solve it.
    pub(super) fn note_progress(&mut self) {
        if let (Route::Lesson, Some(Reading { id, source: None, study, .. })) = (self.route, &self.reading)
            && let Some(beat) = study.beat()
        {
            let standing = self.progress.entry(id.clone()).or_default();
            standing.page = beat.page;
            standing.solved |= study.attempt().is_some_and(|attempt| attempt.is_solved() && !attempt.is_given);
        }
    }
}
