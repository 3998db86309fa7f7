//! Places in a run that mean the same in another run of the script, under other settings.

use keyfall_sim::Progress;

use super::Stop;
use crate::Cue;

/// A stop, as "the second victim of request 40 of line 9".
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub line: usize,
    progress: Progress,
    cue: Cue,
    nth: usize,
}

impl Landmark {
    pub fn of(stops: &[Stop], index: usize) -> Landmark {
        let stop = &stops[index];
        let earlier = stops[..index].iter().rev().take_while(|other| other.level() == stop.level());
        let nth = earlier.filter(|other| other.cue == stop.cue).count();
        Landmark { line: stop.position.line, progress: stop.progress, cue: stop.cue, nth }
    }

    /// That stop. Where this run has none like it, the first one that is as far along.
    pub fn find(&self, stops: &[Stop]) -> usize {
        let level = (self.line, self.progress);
        let first = stops.partition_point(|stop| stop.level() < level);
        let level_with_it = (first..stops.len()).take_while(|&index| stops[index].level() == level);
        let alike = level_with_it.filter(|&index| stops[index].cue == self.cue);
        alike.take(self.nth + 1).last().unwrap_or(first.min(stops.len() - 1))
    }
}
