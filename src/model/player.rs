//! A session with its transport: step size, Play, the quiz, a run to compare with, and the marks on the timeline.

use keyfall_sim::history::{Grain, Mark, Pace};
use keyfall_sim::question::{self, Question};
use keyfall_sim::{Difference, compare::Comparison};
use keyfall_sim::{Message, Script, Session};

use super::Move;

/// Each speed's name, and its milliseconds a step.
pub const SPEEDS: [(&str, u32); 5] = [("½×", 3600), ("1×", 1800), ("2×", 900), ("5×", 360), ("20×", 90)];
pub const BINS: usize = 160;

/// How many of each mark fall in one stretch of the timeline.
pub type Bin = [u32; Mark::ALL.len()];

pub struct Player {
    pub session: Session,
    pub grain: Grain,
    pub playing: bool,
    pub speed: usize,
    pub quiz: bool,
    pub question: Option<Question>,
    pub comparison: Option<Comparison>,
    pub bins: Vec<Bin>,
    /// The script's revision and the count of stops that the bins were made for.
    binned: (u64, usize),
}

impl Player {
    pub fn new(script: Script) -> Player {
        let session = Session::new(script);
        Player {
            session,
            grain: Grain::Decision,
            playing: false,
            speed: 1,
            quiz: false,
            question: None,
            comparison: None,
            bins: Vec::new(),
            binned: (0, 0),
        }
    }

    /// The session, for a change of script. Whatever went with the old script ends.
    pub fn edit(&mut self) -> &mut Session {
        (self.playing, self.question, self.comparison) = (false, None, None);
        &mut self.session
    }

    /// A new session, with nothing to undo.
    pub fn start_over(&mut self, script: Script) {
        (self.session, self.binned) = (Session::new(script), (u64::MAX, 0));
    }

    pub fn go(&mut self, step: Move) {
        self.playing = false;
        if step == Move::Step {
            return self.step();
        }
        let (grain, session) = (self.grain, &mut self.session);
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
        (self.quiz, self.question) = (!self.quiz, None);
    }

    pub fn compare(&mut self, name: &str, value: String, from_here: bool) -> Result<(), Message> {
        let here = self.session.position();
        let difference = Difference {
            name: name.to_owned(),
            value,
            from: if from_here { (here.line, here.event + 1) } else { (0, 0) },
        };
        let comparison = Comparison::new(self.session.script().clone(), difference)?;
        self.edit().select(None);
        self.session.go(if from_here { here } else { Default::default() });
        self.comparison = Some(comparison);
        Ok(())
    }

    pub fn is_at_end(&self) -> bool {
        self.comparison
            .as_ref()
            .map_or(self.session.is_at_end(), |comparison| comparison.is_ready() && comparison.is_at_end())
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

    /// How long until Play's next step, if one is to come.
    pub fn beat_length(&self) -> Option<u32> {
        (self.playing && self.session.has_arrived()).then_some(SPEEDS[self.speed].1)
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        let more = match &mut self.comparison {
            Some(comparison) => comparison.work(&mut self.session, pace),
            None => self.session.work(pace),
        };
        self.playing &= !(self.session.has_arrived() && self.is_at_end());
        let stops = self.session.stops();
        if self.binned != (self.session.revision(), stops.len()) {
            self.binned = (self.session.revision(), stops.len());
            self.bins = vec![Bin::default(); BINS];
            let last = stops.len().saturating_sub(1).max(1) as u64;
            for (index, mark) in stops.iter().zip(0_u64..).filter_map(|(stop, index)| Some((index, stop.mark?))) {
                self.bins[((index * (BINS as u64 - 1) + last / 2) / last) as usize][mark as usize] += 1;
            }
        }
        more
    }
}
