//! A session with its transport: step size, Play, the quiz, a run to compare with, and the marks on the timeline.

use keyfall_course::link::{Quiz, View};
use keyfall_course::question::{self, Question};
use keyfall_explain::Session;
use keyfall_explain::compare::Comparison;
use keyfall_explain::history::{Anchor, Grain, Mark, Pace};
use keyfall_sim::Script;
use strum::VariantArray;

use super::Move;

/// Each speed's name, and its milliseconds a step.
pub const SPEEDS: [(&str, u32); 5] = [("½×", 3600), ("1×", 1800), ("2×", 900), ("5×", 360), ("20×", 90)];
pub const USUAL_SPEED: usize = 1;
pub const BINS: usize = 160;

/// How many of each mark fall in one stretch of the timeline.
pub type Bin = [u32; Mark::VARIANTS.len()];

pub struct Player {
    pub session: Session,
    pub grain: Grain,
    pub playing: bool,
    pub quiz: bool,
    pub question: Option<Question>,
    /// The question that a link holds, until enough of the run is known to ask it.
    linked_question: Option<Quiz>,
    pub comparison: Option<Comparison>,
    pub bins: Vec<Bin>,
    /// The script's revision and the last place that the bins were made for.
    binned: (u64, usize),
}

impl Player {
    pub fn new(script: Script) -> Player {
        let session = Session::new(script);
        Player {
            session,
            grain: Grain::Decision,
            playing: false,
            quiz: false,
            question: None,
            linked_question: None,
            comparison: None,
            bins: Vec::new(),
            binned: (u64::MAX, 0),
        }
    }

    /// The session, for a change of script. Whatever went with the old script ends.
    pub fn edit(&mut self) -> &mut Session {
        self.playing = false;
        self.question = None;
        self.linked_question = None;
        self.set_comparison(None);
        &mut self.session
    }

    pub fn set_comparison(&mut self, comparison: Option<Comparison>) {
        // The run may be showing a request at which only the other one stops.
        if self.comparison.as_ref().is_some_and(Comparison::is_ready) {
            self.session.jump(self.session.index());
        }
        self.comparison = comparison;
        self.binned = (u64::MAX, 0);
    }

    /// What a link holds of it, besides the run and its step.
    pub fn view(&self) -> View {
        let asked = self.question.as_ref().map(|question| Quiz {
            target: Some(Anchor::of(self.session.stops(), question.target)),
            answer: question.answer(),
            revealed: question.revealed,
        });
        View {
            other_at: self.comparison.as_ref().and_then(Comparison::anchor),
            grain: Some(self.grain).filter(|&grain| grain != Grain::Decision),
            follow: self.session.selection().cloned(),
            quiz: self.quiz.then(|| asked.or(self.linked_question.clone()).unwrap_or_default()),
            ..View::default()
        }
    }

    pub fn show(&mut self, view: View) {
        self.grain = view.grain.unwrap_or(Grain::Decision);
        self.session.select(view.follow);
        self.quiz = view.quiz.is_some();
        self.linked_question = view.quiz;
    }

    fn ask_linked_question(&mut self) -> Option<Question> {
        let Quiz { target, answer, revealed } = self.linked_question.take()?;
        let target = target?.find(self.session.stops(), false)?;
        let pause = question::pause_before(self.session.stops(), target)?;
        let mut question = Question { revealed, ..Question::about(&mut self.session, pause, target, &[])? };
        answer.iter().for_each(|answer| _ = question.pick(answer));
        Some(question)
    }

    /// The place on the timeline, and the last place. In a comparison they are among the stops of both runs.
    pub fn place(&self) -> (usize, usize) {
        match &self.comparison {
            Some(comparison) => (comparison.index(), comparison.pairs().len().saturating_sub(1)),
            None => (self.session.index(), self.session.stops().len().saturating_sub(1)),
        }
    }

    /// How many presses of Step lead up to a place.
    pub fn steps_to(&self, place: usize) -> usize {
        let is_step = |place: &usize| match &self.comparison {
            Some(comparison) => comparison.pairs()[*place].grains.contains(self.grain),
            None => self.session.stops()[*place].grains.contains(self.grain),
        };
        (1..=place).filter(is_step).count()
    }

    fn marks_at(&self, place: usize) -> impl Iterator<Item = Mark> {
        match &self.comparison {
            Some(comparison) => comparison.pairs()[place].marks.iter(),
            None => self.session.stops()[place].mark.into_iter().collect::<enumset::EnumSet<_>>().iter(),
        }
    }

    pub fn go(&mut self, step: Move) {
        self.playing = false;
        self.linked_question = None;
        if step == Move::Step {
            return self.step();
        }
        let grain = self.grain;
        let session = &mut self.session;
        self.question = None;
        match (step, &mut self.comparison) {
            (Move::Back, Some(comparison)) => comparison.back(session, grain),
            (Move::Restart, Some(comparison)) => comparison.jump(session, 0),
            (Move::End, Some(comparison)) => comparison.jump(session, usize::MAX),
            (Move::Jump(index), Some(comparison)) => comparison.jump(session, index),
            (Move::RunTo(mark), Some(comparison)) => comparison.run_to(session, mark),
            (Move::ToDifference, Some(comparison)) => comparison.go_to_difference(session),
            (Move::Back, None) => session.back(grain),
            (Move::Restart, None) => session.jump(0),
            (Move::End, None) => session.go_to_end(),
            (Move::Jump(index), None) => session.jump(index),
            (Move::RunTo(mark), None) => session.run_to(mark),
            (Move::Walk(line), None) => session.walk(line),
            (Move::Step | Move::Walk(_) | Move::ToDifference, _) => {}
        }
    }

    /// One step, or in a quiz the question before it, or the answer to that.
    pub fn step(&mut self) {
        let session = &mut self.session;
        if let Some(comparison) = &mut self.comparison {
            return comparison.step(session, self.grain);
        }
        if let Some(question) = self.question.as_mut().filter(|question| !question.revealed) {
            question.revealed = true;
            return session.jump(question.target);
        }
        let next = (session.index() + 1..session.stops().len())
            .find(|&index| session.stops()[index].grains.contains(self.grain));
        self.question =
            next.filter(|_| self.quiz && session.has_arrived()).and_then(|next| question::on_the_way(session, next));
        match &self.question {
            Some(question) => {
                self.playing = false;
                session.jump(question.pause);
            }
            None => session.step(self.grain),
        }
    }

    pub fn toggle_quiz(&mut self) {
        self.quiz = !self.quiz;
        self.question = None;
    }

    pub fn is_at_end(&self) -> bool {
        self.comparison.as_ref().map_or(self.session.is_at_end(), Comparison::is_at_end)
    }

    pub fn toggle_play(&mut self) {
        match (self.playing, self.is_at_end()) {
            (true, _) => self.playing = false,
            (false, true) => {
                self.go(Move::Restart);
                self.playing = true;
            }
            (false, false) => {
                self.playing = true;
                self.step();
            }
        }
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        let more = match &mut self.comparison {
            Some(comparison) => comparison.work(&mut self.session, pace),
            None => self.session.work(pace),
        };
        self.playing &= !(self.session.has_arrived() && self.is_at_end());
        if !more && self.linked_question.is_some() {
            self.question = self.ask_linked_question();
        }
        let (_, last) = self.place();
        if self.binned != (self.session.revision(), last) {
            self.binned = (self.session.revision(), last);
            let mut bins = vec![Bin::default(); BINS];
            for (place, mark) in (1..=last).flat_map(|place| self.marks_at(place).map(move |mark| (place as u64, mark)))
            {
                bins[((place * (BINS as u64 - 1) + last as u64 / 2) / last as u64) as usize][mark as usize] += 1;
            }
            self.bins = bins;
        }
        more
    }
}
