//! Two runs of one script that differ in one setting, stepped side by side.
//!
//! The runs take different steps, so they are kept level by what they share: the script's requests and its time. A
//! comparison has a position of its own, among pairs of their stops.

use enumset::EnumSet;
use keyfall_sim::{Difference, Script};
use keyfall_words::Message;

use crate::history::{Anchor, Grain, Mark, Pace, Stop};
use crate::topics::eviction::EvictionCue;
use crate::topics::expiry::ExpiryCue;
use crate::{Cue, Frame, Session};

/// A stop of each run, and which of them has just moved there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    stops: [usize; 2],
    moved: [bool; 2],
    /// Of the stops that were moved to.
    pub grains: EnumSet<Grain>,
    pub marks: EnumSet<Mark>,
}

pub struct Comparison {
    pub difference: Difference,
    pub other: Session,
    /// Empty until both runs are known.
    pairs: Vec<Pair>,
    at: usize,
    /// Where the second run is to stand at first. Without it, that is beside the first run's stop.
    opening: Option<Anchor>,
    first_difference: Option<usize>,
    set_up_differs: bool,
}

impl Comparison {
    pub fn new(mut script: Script, difference: Difference, opening: Option<Anchor>) -> Result<Comparison, Message> {
        difference.check()?;
        if let Some(version) = difference.version() {
            script.keep_room_in(version, 0);
        }
        let other = Session::differing(script, Some(difference.clone()));
        Ok(Comparison {
            difference,
            other,
            pairs: Vec::new(),
            at: 0,
            opening,
            first_difference: None,
            set_up_differs: false,
        })
    }

    /// Works on both runs. Once both are known, the second joins the first where it stands.
    pub fn work(&mut self, first: &mut Session, pace: Pace) -> bool {
        if first.work(pace) || self.other.work(pace) {
            return true;
        }
        if self.pairs.is_empty() {
            self.set_up_differs = outcome_of_set_up(first) != outcome_of_set_up(&mut self.other);
            let runs = [first.stops(), self.other.stops()];
            self.pairs = align(runs);
            self.first_difference = self.pairs.iter().position(|pair| differs(*pair, runs));
            let wanted =
                [first.index(), self.opening.take().and_then(|anchor| anchor.find(runs[1], true)).unwrap_or(0)];
            self.jump(first, self.pairs.partition_point(|pair| pair.stops < wanted));
            return self.work(first, pace);
        }
        false
    }

    pub fn is_ready(&self) -> bool {
        !self.pairs.is_empty()
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn index(&self) -> usize {
        self.at
    }

    pub fn is_at_end(&self) -> bool {
        self.at + 1 == self.pairs.len()
    }

    /// The pair at which the two first do something different.
    pub fn first_difference(&self) -> Option<usize> {
        self.first_difference
    }

    /// Whether the two already hold different keys at their first step.
    pub fn set_up_differs(&self) -> bool {
        self.set_up_differs
    }

    /// Where a link should put the second run.
    pub fn anchor(&self) -> Option<Anchor> {
        self.pairs.get(self.at).map(|pair| Anchor::of(self.other.stops(), pair.stops[1])).or(self.opening.clone())
    }

    /// Which runs did something to get here. The other is waiting for it.
    pub fn moved(&self) -> [bool; 2] {
        self.pairs.get(self.at).map_or([true; 2], |pair| pair.moved)
    }

    pub fn step(&mut self, first: &mut Session, grain: Grain) {
        self.jump(first, self.next(|pair| pair.grains.contains(grain)).unwrap_or(usize::MAX));
    }

    pub fn back(&mut self, first: &mut Session, grain: Grain) {
        self.jump(first, self.pairs[..self.at].iter().rposition(|pair| pair.grains.contains(grain)).unwrap_or(0));
    }

    pub fn run_to(&mut self, first: &mut Session, mark: Mark) {
        match self.next(|pair| pair.marks.contains(mark)) {
            Some(pair) => self.jump(first, pair),
            None => first.say_there_is_no(mark),
        }
    }

    pub fn go_to_difference(&mut self, first: &mut Session) {
        self.jump(first, self.first_difference.unwrap_or(self.at));
    }

    fn next(&self, wanted: impl Fn(&Pair) -> bool) -> Option<usize> {
        (self.at + 1..self.pairs.len()).find(|&index| wanted(&self.pairs[index]))
    }

    pub fn jump(&mut self, first: &mut Session, pair: usize) {
        self.at = pair.min(self.pairs.len().saturating_sub(1));
        let Some(&Pair { stops, moved, .. }) = self.pairs.get(self.at) else { return };
        let leader = if moved[0] { first.stops()[stops[0]] } else { self.other.stops()[stops[1]] };
        for (run, stop) in [first, &mut self.other].into_iter().zip(stops) {
            run.jump(stop);
            if has_no_stop_for(run.stops(), stop, &leader) {
                run.show_request(leader.position.line, leader.progress.requests);
            }
        }
    }
}

fn outcome_of_set_up(run: &mut Session) -> ([u64; 5], Vec<String>) {
    let frame = run.peek(0);
    let Frame { stats, keys, .. } = &frame;
    // Of very many keys a frame has only some, which would differ by themselves.
    let is_whole = frame.census.keys.len() as u64 == *keys;
    let names = frame.census.keys.iter().filter(|_| is_whole).map(|key| frame.name(key.key));
    ([*keys, stats.hits, stats.expired_keys, stats.evicted_keys, stats.refused_commands], names.collect())
}

/// Whether a run that stands at a stop has nothing but its reply to show for the request that `leader` is about.
fn has_no_stop_for(stops: &[Stop], at: usize, leader: &Stop) -> bool {
    let request = |stop: &Stop| (stop.position.line, stop.progress.requests);
    let is_next_later = stops.get(at + 1).is_some_and(|next| next.cue == Cue::REPLY || request(next) > request(leader));
    leader.progress.requests > 0 && request(&stops[at]) < request(leader) && is_next_later
}

/// Merges two runs by their progress. Where that is level, whichever has come to a weightier stop waits for the
/// other, so that verdicts, victims and replies meet their counterparts.
fn align(runs: [&[Stop]; 2]) -> Vec<Pair> {
    let weight = |stop: &Stop| match stop.cue {
        Cue::REPLY | Cue::END | Cue::App(_) => 5,
        Cue::Expiry(ExpiryCue::CycleEnd) | Cue::Eviction(EvictionCue::GateRefused | EvictionCue::GateAllowed) => 4,
        _ if stop.grains.contains(Grain::Round) => 3,
        Cue::Eviction(EvictionCue::Victim) | Cue::Expiry(ExpiryCue::Sample) => 2,
        _ => usize::from(stop.grains.contains(Grain::Decision)),
    };
    let pair = |stops: [usize; 2], moved: [bool; 2]| {
        let reached = || (0..2).filter(|&run| moved[run]).map(|run| runs[run][stops[run]]);
        let grains = reached().flat_map(|stop| stop.grains).collect();
        Pair { stops, moved, grains, marks: reached().filter_map(|stop| stop.mark).collect() }
    };
    let mut pairs = vec![pair([0, 0], [true; 2])];
    let mut stops = [0, 0];
    loop {
        let next = [0, 1].map(|run| runs[run].get(stops[run] + 1).map(|stop| (stop.level(), weight(stop))));
        let Some(earliest) = next.into_iter().flatten().min() else { return pairs };
        let moved = next.map(|key| key == Some(earliest));
        stops = [0, 1].map(|run| stops[run] + usize::from(moved[run]));
        pairs.push(pair(stops, moved));
    }
}

/// Whether an outcome (a verdict, a victim, a reply) is on one side only, or is not the same on both.
fn differs(pair: Pair, runs: [&[Stop]; 2]) -> bool {
    let outcome = |run: usize| {
        let stop = &runs[run][pair.stops[run]];
        let is_outcome = stop.grains.contains(Grain::Round)
            || matches!(stop.cue, Cue::Eviction(EvictionCue::Victim | EvictionCue::GateRefused));
        (pair.moved[run] && is_outcome).then_some((stop.cue, stop.digest))
    };
    outcome(0) != outcome(1)
}
