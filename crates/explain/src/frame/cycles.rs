//! When the latest expiry cycles ran.

use std::collections::VecDeque;

use keyfall_core::Nanos;
use keyfall_core::expire::Cycle;

/// How far back they are remembered: over two ticks at the default `hz`.
pub const RECENT: Nanos = Nanos(250_000_000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CycleTime {
    pub cycle: Cycle,
    pub budget: Nanos,
    pub start: Nanos,
    /// For one that is still running, the present.
    pub end: Nanos,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cycles(VecDeque<CycleTime>);

impl Cycles {
    pub fn begin(&mut self, cycle: Cycle, budget: Nanos, now: Nanos) {
        if self.is_of_another_run(now) {
            self.0.clear();
        }
        while self.0.pop_front_if(|oldest| oldest.end < now - RECENT).is_some() {}
        self.0.push_back(CycleTime { cycle, budget, start: now, end: Nanos::NEVER });
    }

    /// `@reset` turns the clock back.
    fn is_of_another_run(&self, now: Nanos) -> bool {
        self.0.back().is_some_and(|latest| latest.start > now)
    }

    pub fn end(&mut self, now: Nanos) {
        if let Some(running) = self.0.back_mut() {
            running.end = now;
        }
    }

    pub fn until(&self, now: Nanos) -> Vec<CycleTime> {
        self.0
            .iter()
            .filter(|_| !self.is_of_another_run(now))
            .map(|cycle| CycleTime { end: cycle.end.min(now), ..*cycle })
            .collect()
    }
}
