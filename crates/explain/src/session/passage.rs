//! The way from the frame that was on show to the one that is, for a picture that moves.

use std::rc::Rc;

use keyfall_core::Nanos;
use keyfall_sim::script::{Directive, Instruction};

use super::Session;
use crate::Frame;
use crate::frame::Position;
use crate::history::Pace;

const LAPSE_FRAMES: u64 = 9;
/// Of more directives than this, only the last are played.
const LAPSE_LINES: usize = 3;
/// A wait of up to this long is only the pause before a command.
const PAUSE: Nanos = Nanos::from_secs(1);
/// With more events or keys than this, a time-lapse would take longer to make than to watch.
const MOST_WORK: u64 = 120_000;

#[derive(Clone, Debug)]
pub struct Passage {
    /// `None` for the first frame of a session.
    pub from: Option<Rc<Frame>>,
    /// Moments of the `@fill`, `@traffic`, `@wait` and `@restart` lines in between, earliest first.
    pub lapse: Vec<Rc<Frame>>,
    pub to: Rc<Frame>,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
    /// It is the same moment, captured again to follow a key.
    Still,
}

impl Passage {
    /// Straight from one frame to another.
    pub fn between(from: Option<Rc<Frame>>, to: Rc<Frame>) -> Passage {
        Passage { from, lapse: Vec::new(), to, direction: Direction::Forward }
    }
}

#[derive(Default)]
pub(super) struct Filming {
    finished: Option<Rc<Passage>>,
    /// The script's revision when that was begun.
    revision: u64,
    /// The next, with the moments that it still lacks, latest first.
    under_way: Option<(Passage, Vec<Position>)>,
}

impl Session {
    /// The latest that [`Session::film`] has finished.
    pub fn passage(&self) -> Option<&Rc<Passage>> {
        self.filming.finished.as_ref()
    }

    pub fn is_filming(&self) -> bool {
        self.filming.under_way.is_some()
    }

    /// Makes the passage to the frame on show. Lines before `first_line` get no time-lapse. Returns whether work is
    /// left.
    pub fn film(&mut self, first_line: usize, pace: Pace) -> bool {
        let under_way = self.filming.under_way.take();
        let Some(frame) = self.frame.clone().filter(|_| self.has_arrived()) else { return false };
        if self.passage().is_some_and(|passage| Rc::ptr_eq(&passage.to, &frame)) {
            return false;
        }
        let under_way = under_way.filter(|(passage, _)| Rc::ptr_eq(&passage.to, &frame));
        let (mut passage, mut wanted) = under_way.unwrap_or_else(|| self.set_out(frame, first_line));
        while let Some(&position) = wanted.last() {
            let Some(mut frame) = pace().then(|| self.history.frame(position, None, pace)).flatten() else {
                self.filming.under_way = Some((passage, wanted));
                return true;
            };
            // Whichever command was running just then would only flicker past.
            frame.invocation = None;
            frame.flow.iter_mut().for_each(|flow| flow.news = None);
            passage.lapse.push(Rc::new(frame));
            wanted.pop();
        }
        self.filming.finished = Some(Rc::new(passage));
        self.filming.revision = self.revision;
        false
    }

    fn set_out(&self, to: Rc<Frame>, first_line: usize) -> (Passage, Vec<Position>) {
        let last = self.passage();
        let from = last.map(|passage| passage.to.clone());
        let start = from.as_ref().map(|frame| frame.position);
        let direction = match start.filter(|_| self.filming.revision == self.revision) {
            Some(start) if start == to.position => Direction::Still,
            Some(start) if start > to.position => Direction::Back,
            _ => Direction::Forward,
        };
        let is_retraced = |last: &&Rc<Passage>| {
            direction == Direction::Back
                && last.direction == Direction::Forward
                && last.from.as_ref().is_some_and(|frame| frame.position == to.position)
        };
        let lapse = last.filter(is_retraced).map_or_else(Vec::new, |last| last.lapse.clone());
        let is_small = from.iter().chain([&to]).all(|frame| frame.keys <= MOST_WORK);
        let start = start.unwrap_or(self.stops()[0].position).max(Position { line: first_line, event: 0, step: 0 });
        let wanted = if is_small { self.moments(start, to.position) } else { Vec::new() };
        (Passage { from, lapse, to, direction }, wanted)
    }

    /// Evenly spread over the directives between two places, latest first.
    fn moments(&self, start: Position, end: Position) -> Vec<Position> {
        let stretches = (start.line..=end.line).rev().filter_map(|line| {
            let Instruction::Directive(directive) = self.script().instruction(line)? else { return None };
            // Of the event under way, the rest is worth showing only if it is the server's stopping.
            let (least, passed_over) = match directive {
                Directive::Restart(_) => (1, u64::from(start.step == Position::END)),
                Directive::Wait(span) if *span > PAUSE => (2, 1),
                Directive::Load(_) => (2, 1),
                _ => return None,
            };
            let first = if line == start.line { start.event + passed_over } else { 0 };
            let last = if line == end.line { end.event } else { self.stops_of(line).last()?.position.event };
            (first + least <= last).then(|| (line, first, last - first))
        });
        let stretches: Vec<_> = stretches.take(LAPSE_LINES).collect();
        if stretches.iter().map(|(_, _, events)| events).sum::<u64>() > MOST_WORK {
            return Vec::new();
        }
        let mut moments = Vec::new();
        for &(line, first, events) in &stretches {
            let count = (LAPSE_FRAMES / stretches.len() as u64).min(events);
            let events = (1..=count).rev().map(|nth| first + events * nth / count - 1);
            moments.extend(events.map(|event| Position { line, event, step: Position::END }));
        }
        moments
    }
}
