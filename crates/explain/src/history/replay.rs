//! A world with the observers that travel along with it, and the checkpoints taken of one.

use keyfall_core::cluster::NODES;
use keyfall_core::{Observer, Server, Step};
use keyfall_sim::{Event, Outcome, World};

use crate::frame::{Ledger, Story};

#[derive(Clone, Debug)]
pub struct Replay {
    pub world: World,
    /// One for each node.
    pub ledgers: [Ledger; NODES.len()],
    pub story: Option<Story>,
}

impl Replay {
    /// Runs an event, and returns how much work that was along with its outcome.
    pub fn run(
        &mut self,
        event: &Event,
        mut watch: impl FnMut(&Server, Step, &Ledger, &Option<Story>),
    ) -> (Outcome, u64) {
        let mut work = 1;
        let ledger = &mut self.ledgers[self.world.fleet.active];
        let observer: &mut dyn Observer = &mut |server: &Server, step: Step| {
            work += 1;
            ledger.record(step, server);
            if let Some(story) = &mut self.story {
                story.record(server, step);
            }
            watch(server, step, ledger, &self.story);
        };
        (self.world.run(event, observer), work)
    }

    /// About how much real memory a clone takes.
    fn weight(&self) -> u64 {
        let fleet = &self.world.fleet;
        let dbs = self.world.fleet.servers().flat_map(|server| server.dbs());
        let ledgers = dbs.map(|db| db.entries.capacity() as u64 * 12);
        let pages = fleet.servers().flat_map(Server::child).map(|child| child.pages.shared().0 >> 15);
        2_000 + self.world.real_bytes().0 + ledgers.chain(pages).sum::<u64>()
    }
}

const BUDGET: u64 = 256 << 20;
/// In steps. Replaying this many takes well under a millisecond.
const LEAST_SPACING: u64 = 4_000;

/// Copies of a run, in order. The first is the empty server.
pub struct Checkpoints {
    runs: Vec<Replay>,
    weight: u64,
    spacing: u64,
    work_since: u64,
}

impl Checkpoints {
    pub fn new(start: Replay) -> Checkpoints {
        Checkpoints { weight: start.weight(), runs: vec![start], spacing: LEAST_SPACING, work_since: 0 }
    }

    /// Takes a copy once the work since the last outweighs the copying. Over budget, every other one goes.
    pub fn consider(&mut self, run: &Replay, work: u64) {
        self.work_since += work;
        if self.work_since < self.spacing {
            return;
        }
        let worth_it = if run.world.at.1 == 0 { run.weight() / 400 } else { run.weight() / 40 };
        if self.work_since < worth_it {
            return;
        }
        while self.weight + run.weight() > BUDGET && self.runs.len() > 1 {
            let mut keep = false;
            self.runs.retain(|_| {
                keep = !keep;
                keep
            });
            self.weight = self.runs.iter().map(Replay::weight).sum();
            self.spacing = self.work_since;
        }
        self.weight += run.weight();
        self.work_since = 0;
        self.runs.push(run.clone());
    }

    /// The last one at or before an event.
    pub fn before(&self, event: (usize, u64)) -> &Replay {
        &self.runs[self.runs.partition_point(|run| run.world.at <= event) - 1]
    }

    /// The last one from before a line had sent so many requests.
    pub fn before_request(&self, line: usize, requests: u32) -> &Replay {
        let sent = |world: &World| (world.at.0, if world.at.1 == 0 { 0 } else { world.requests_sent() });
        &self.runs[self.runs.partition_point(|run| sent(&run.world) < (line, requests)) - 1]
    }

    pub fn drop_after(&mut self, event: (usize, u64)) {
        self.runs.retain(|run| run.world.at <= event);
        self.weight = self.runs.iter().map(Replay::weight).sum();
        self.spacing = LEAST_SPACING;
    }
}
