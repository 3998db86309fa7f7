//! The ways to change a session's script. None of them drops a line without saying so.

use std::ops::Range;
use std::rc::Rc;

use keyfall_core::commands;
use keyfall_sim::script::{Instruction, Line};
use keyfall_sim::{Script, ScriptError, redis_cli};
use keyfall_words::{Message, message};

use super::{Goal, Session};
use crate::frame::Position;
use crate::history::Landmark;

/// What is put before a command that is sent with a pause.
const PAUSE: &str = "@wait 1s";

/// Lines that were sent together, and have yet to be played to their end.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    /// The count of lines before its first.
    after: usize,
    /// If it was sent from the past, the script and the place as they were.
    fork: Option<(Script, Position)>,
}

/// Lines that a change took out of the script.
#[derive(Clone, Debug, PartialEq)]
pub struct SetAside {
    /// Comments, empty lines and the pause before a command are not counted.
    pub count: usize,
    pub first: Rc<str>,
}

impl SetAside {
    /// `None` if the lines do nothing.
    fn of(script: &Script, lines: Range<usize>) -> Option<SetAside> {
        let lines = &script.lines()[lines];
        let is_pause = |index: usize| {
            &*lines[index].text == PAUSE && lines.get(index + 1).is_some_and(|next| next.instruction.sends_commands())
        };
        let mut active = (0..lines.len())
            .filter(|&index| !matches!(lines[index].instruction, Instruction::Nothing) && !is_pause(index));
        let first = lines[active.next()?].text.clone();
        Some(SetAside { count: 1 + active.count(), first })
    }
}

impl Session {
    /// Replaces the script and starts again.
    pub fn load(&mut self, script: Script) {
        self.batches.clear();
        self.rewrite(script, Goal::From(Position::default()));
    }

    /// Changes a setting for the whole run, as `set_up("CONFIG SET hz", "100")`, and returns to the same place in it.
    pub fn set_up(&mut self, words: &str, value: &str) -> Result<(), ScriptError> {
        let mut script = self.script().clone();
        let mut goal = self.lasting_goal();
        let here = goal.line_mut().map_or(usize::MAX, |line| *line);
        for added in script.set_up(words, value, here)? {
            goal.line_mut().into_iter().filter(|line| **line > added).for_each(|line| *line += 1);
            self.batches.iter_mut().filter(|batch| batch.after >= added).for_each(|batch| batch.after += 1);
        }
        self.batches.iter_mut().for_each(|batch| batch.fork = None);
        self.rewrite(script, goal);
        Ok(())
    }

    /// The place on show, or being made for, in terms that hold when the run takes other steps.
    fn lasting_goal(&self) -> Goal {
        match &self.goal {
            Some(goal) if !matches!(goal, Goal::Next(_) | Goal::NextMark(_)) => goal.clone(),
            _ if self.is_at_end() => Goal::End,
            _ if self.at == 0 => Goal::From(Position::default()),
            _ => Goal::Level(Landmark::of(self.stops(), self.at)),
        }
    }

    /// Runs lines from here, and goes to their end. It returns whatever was to come instead, which it takes out. While
    /// earlier lines are still running, the new ones wait behind them.
    pub fn act(&mut self, text: &str, pause: bool) -> Result<Option<SetAside>, Message> {
        let here = self.frame.clone().filter(|_| self.has_arrived() && self.batches.is_empty());
        let Some(frame) = here else { return self.append(text, pause).map(|()| None) };
        let original = self.script().clone();
        let mut script = self.script().clone();
        script.truncate(frame.position.line - usize::from(frame.cut_short.is_some()));
        frame.cut_short.iter().flatten().try_for_each(|line| script.push(line)).map_err(|error| error.cause)?;
        let kept = original.lines().iter().zip(script.lines()).take_while(|(old, new)| old == new).count();
        let set_aside = SetAside::of(&original, kept..original.lines().len());
        self.send(script, text, pause, Some((original, frame.position))).map(|()| set_aside)
    }

    /// Runs lines after the script's last. With `pause`, a second passes first.
    pub fn append(&mut self, text: &str, pause: bool) -> Result<(), Message> {
        self.send(self.script().clone(), text, pause, None)
    }

    /// A line that Redis would not even read changes nothing.
    fn send(
        &mut self,
        mut script: Script,
        text: &str,
        pause: bool,
        fork: Option<(Script, Position)>,
    ) -> Result<(), Message> {
        let sent = Script::parse(text).map_err(|error| error.cause)?;
        if let ([Line { instruction: Instruction::Command(args), .. }], Some(frame)) = (sent.lines(), &self.frame)
            && let (Err(reply), false) = (commands::check(args, frame.version), frame.in_transaction)
        {
            return Err(message!("value", value = redis_cli::format(&reply).trim_end()));
        }
        self.batches.push(Batch { after: script.lines().len(), fork });
        if pause && sent.lines().first().is_some_and(|line| line.instruction.sends_commands()) {
            script.push(PAUSE).expect("a valid directive");
        }
        script.extend(&sent);
        self.rewrite(script, Goal::End);
        Ok(())
    }

    /// Gives up on long work. A replay stops where it was. A line that is being played is taken out, with those that
    /// came with it and follow it. What was sent since then still runs.
    pub fn cancel(&mut self) -> Option<SetAside> {
        if self.history.is_complete() {
            self.selection = None;
            self.go(self.position());
            return None;
        }
        let running = self.history.worlds()[0].at.0.saturating_sub(1);
        let lines = running..self.end_of_batch(running);
        let set_aside = SetAside::of(self.script(), lines.clone());
        self.take_out(lines, if self.goal.is_some() { Goal::End } else { Goal::From(self.position()) });
        set_aside
    }

    /// Takes back the batch whose line could not run, so that it harms nothing.
    pub(super) fn take_back_failure(&mut self) {
        let Some(error) = self.history.error().cloned() else { return };
        let Some(index) = self.batches.iter().rposition(|batch| batch.after < error.line) else { return };
        let Batch { after, fork } = self.batches.remove(index);
        match fork.filter(|_| self.batches.is_empty()) {
            Some((script, position)) => self.rewrite(script, Goal::From(position)),
            None => self.take_out(after..self.end_of_batch(after), Goal::End),
        }
        self.notice = Some(error.cause);
    }

    fn end_of_batch(&self, line: usize) -> usize {
        self.batches.iter().map(|batch| batch.after).find(|&after| after > line).unwrap_or(self.script().lines().len())
    }

    fn take_out(&mut self, lines: Range<usize>, goal: Goal) {
        let mut script = self.script().clone();
        script.remove(lines.clone());
        self.batches.retain(|batch| batch.after >= lines.end);
        self.batches.iter_mut().for_each(|batch| batch.after -= lines.len());
        self.rewrite(script, goal);
    }

    fn rewrite(&mut self, script: Script, goal: Goal) {
        self.history.rewrite(script);
        self.revision += 1;
        self.at = self.at.min(self.stops().len().saturating_sub(1));
        self.aim(goal);
    }
}
