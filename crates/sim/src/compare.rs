//! Two runs of one script that differ in one setting, stepped side by side.
//!
//! The runs take different steps, so they are kept level by what they share: the script's requests and its time.

use crate::history::{Grain, Mark, Pace, Stop};
use crate::{Difference, Message, Script, Session};

/// A stop of each run, and which of them has just moved there.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pair {
    stops: [usize; 2],
    moved: [bool; 2],
}

pub struct Comparison {
    pub difference: Difference,
    pub other: Session,
    pairs: Vec<Pair>,
    at: usize,
    first_difference: Option<usize>,
}

impl Comparison {
    pub fn new(script: Script, difference: Difference) -> Result<Comparison, Message> {
        difference.check()?;
        let other = Session::differing(script, Some(difference.clone()));
        Ok(Comparison { difference, other, pairs: Vec::new(), at: 0, first_difference: None })
    }

    /// Works on both runs. Once both are known, the second joins the first where it stands.
    pub fn work(&mut self, first: &mut Session, pace: Pace) -> bool {
        if first.work(pace) || self.other.work(pace) {
            return true;
        }
        if self.pairs.is_empty() {
            let runs = [first.stops(), self.other.stops()];
            self.pairs = align(runs);
            self.first_difference = self.pairs.iter().position(|pair| differs(*pair, runs));
            self.jump(first, first.index());
            return self.work(first, pace);
        }
        false
    }

    pub fn is_ready(&self) -> bool {
        !self.pairs.is_empty()
    }

    pub fn is_at_end(&self) -> bool {
        self.at + 1 >= self.pairs.len()
    }

    /// The first run's stop at which the two first do something different.
    pub fn first_difference(&self) -> Option<usize> {
        self.first_difference.map(|pair| self.pairs[pair].stops[0])
    }

    /// How the current pair lies to the first difference.
    pub fn progress(&self) -> Option<std::cmp::Ordering> {
        self.first_difference.map(|pair| self.at.cmp(&pair))
    }

    /// Which runs did something to get here. The other is waiting for it.
    pub fn moved(&self) -> [bool; 2] {
        self.pairs.get(self.at).map_or([true; 2], |pair| pair.moved)
    }

    pub fn step(&mut self, first: &mut Session, grain: Grain) {
        let next = self.seek(first, self.at + 1..self.pairs.len(), |stop| stop.grains.contains(grain));
        self.go(first, next.unwrap_or(usize::MAX));
    }

    pub fn back(&mut self, first: &mut Session, grain: Grain) {
        let previous = self.seek(first, (0..self.at).rev(), |stop| stop.grains.contains(grain));
        self.go(first, previous.unwrap_or(0));
    }

    pub fn run_to(&mut self, first: &mut Session, mark: Mark) {
        match self.seek(first, self.at + 1..self.pairs.len(), |stop| stop.mark == Some(mark)) {
            Some(pair) => self.go(first, pair),
            // Neither has one, and this makes the first say so.
            None => first.run_to(mark),
        }
    }

    pub fn jump(&mut self, first: &mut Session, index: usize) {
        self.go(first, self.pairs.partition_point(|pair| pair.stops[0] < index));
    }

    pub fn go_to_difference(&mut self, first: &mut Session) {
        self.go(first, self.first_difference.unwrap_or(self.at));
    }

    fn seek(
        &self,
        first: &Session,
        mut pairs: impl Iterator<Item = usize>,
        wanted: impl Fn(&Stop) -> bool,
    ) -> Option<usize> {
        let runs = [first.stops(), self.other.stops()];
        pairs.find(|&index| {
            (0..2).any(|run| self.pairs[index].moved[run] && wanted(&runs[run][self.pairs[index].stops[run]]))
        })
    }

    fn go(&mut self, first: &mut Session, pair: usize) {
        self.at = pair.min(self.pairs.len().saturating_sub(1));
        if let Some(Pair { stops, .. }) = self.pairs.get(self.at) {
            first.jump(stops[0]);
            self.other.jump(stops[1]);
        }
    }
}

/// Merges two runs by their moments. Within one moment, whichever has come to a weightier stop waits for the other,
/// so that verdicts, victims and replies meet their counterparts.
fn align(runs: [&[Stop]; 2]) -> Vec<Pair> {
    let weight = |stop: &Stop| match stop.cue {
        "reply" | "end" => 5,
        "cycle-end" | "gate refused" | "gate allowed" => 4,
        _ if stop.grains.contains(Grain::Round) => 3,
        "victim" | "sample" => 2,
        _ => usize::from(stop.grains.contains(Grain::Decision)),
    };
    let (mut pairs, mut stops) = (vec![Pair { stops: [0, 0], moved: [true; 2] }], [0, 0]);
    loop {
        let next =
            [0, 1].map(|run| runs[run].get(stops[run] + 1).map(|stop| (stop.position.line, stop.moment, weight(stop))));
        let Some(earliest) = next.into_iter().flatten().min() else { return pairs };
        let moved = next.map(|key| key == Some(earliest));
        stops = [0, 1].map(|run| stops[run] + usize::from(moved[run]));
        pairs.push(Pair { stops, moved });
    }
}

/// Whether an outcome (a verdict, a victim, a reply) is on one side only, or is not the same on both.
fn differs(pair: Pair, runs: [&[Stop]; 2]) -> bool {
    let outcome = |run: usize| {
        let stop = &runs[run][pair.stops[run]];
        (pair.moved[run] && stop.grains.contains(Grain::Round)).then_some((stop.cue, stop.digest))
    };
    outcome(0) != outcome(1)
}
