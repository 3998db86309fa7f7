//! A learner's go at a challenge: their moves on its server, and the trial that judges them.

use keyfall_core::Stats;

use super::{Challenge, Judgement};
use crate::history::Pace;
use crate::{Message, Script, Session};

pub struct Attempt {
    pub session: Session,
    pub challenge: Challenge,
    /// One for each goal, after a trial.
    pub judgements: Option<Vec<Judgement>>,
    /// The moves are the lesson's solution, not the learner's.
    pub is_given: bool,
    /// In an incident, the cause that the learner has named.
    pub diagnosis: Option<usize>,
    moves: Script,
    trial: Trial,
}

#[derive(Clone, Copy, PartialEq)]
enum Trial {
    NotAsked,
    Asked,
    /// With the counters as it began.
    Running(Stats),
}

impl Attempt {
    pub fn new(challenge: Challenge) -> Attempt {
        let mut attempt = Attempt {
            session: Session::new(Script::default()),
            challenge,
            judgements: None,
            is_given: false,
            diagnosis: None,
            moves: Script::default(),
            trial: Trial::NotAsked,
        };
        attempt.replay(Script::default());
        attempt
    }

    /// An incident is to be diagnosed from the console alone.
    pub fn is_covered(&self) -> bool {
        self.challenge.cause.is_some() && self.diagnosis.is_none()
    }

    pub fn moves(&self) -> &Script {
        &self.moves
    }

    /// Starts again with these moves.
    pub fn replay(&mut self, moves: Script) {
        let mut script = self.challenge.set_up.clone();
        script.push("@begin").expect("a valid directive");
        script.extend(&moves);
        self.session.load(script);
        self.session.go_to_end();
        (self.moves, self.trial, self.judgements, self.is_given) = (moves, Trial::NotAsked, None, false);
    }

    /// A move comes before the trial, so one that has run is taken back first.
    pub fn act(&mut self, text: &str) -> Result<(), Message> {
        self.replay(self.moves.clone());
        self.session.act(text, false)
    }

    pub fn check(&mut self) {
        let is_given = self.is_given;
        self.replay(self.moves.clone());
        (self.trial, self.is_given) = (Trial::Asked, is_given);
    }

    pub fn solve(&mut self) {
        self.replay(self.challenge.solution.clone());
        (self.trial, self.is_given) = (Trial::Asked, true);
    }

    pub fn is_solved(&self) -> bool {
        self.judgements.as_ref().is_some_and(|judgements| judgements.iter().all(|judgement| judgement.met))
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        if self.session.work(pace) {
            return true;
        }
        let (fleet, script) = (self.session.final_fleet(), self.session.script());
        match self.trial {
            // Only now is it known which of the moves could run.
            Trial::NotAsked => self.moves = script.after(self.challenge.set_up.lines().len() + 1),
            Trial::Asked => {
                let mut script = script.clone();
                self.trial = Trial::Running(fleet.totals());
                script.extend(&self.challenge.trial);
                self.session.load(script);
                self.session.go_to_end();
                return self.work(pace);
            }
            // A trial that was cancelled or could not run proves nothing.
            Trial::Running(_)
                if self.session.error().is_some() || !script.lines().ends_with(self.challenge.trial.lines()) => {}
            Trial::Running(before) => {
                self.judgements.get_or_insert_with(|| {
                    self.challenge.goals.iter().map(|goal| goal.judge(fleet, &before)).collect()
                });
            }
        }
        false
    }
}
