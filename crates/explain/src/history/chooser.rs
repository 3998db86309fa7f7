//! Picking the stops of one event, by the stop rule of each step's topic.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use keyfall_core::replication::Write;
use keyfall_core::{Reply, Server, Step, Which};
use keyfall_sim::app::News;
use keyfall_sim::load::Requests;
use keyfall_sim::script::{Directive, Instruction};
use keyfall_sim::{Event, External, Outcome, Progress, World};

use super::{ALWAYS, COMMAND, Counts, KEY, Mark, Origin, Pause, ROUND, Sight, Stop};
use crate::frame::{MOST_KEYS_DRAWN, Position};
use crate::topics::{self, EventCue};

#[derive(Clone, Debug, Default)]
pub(crate) struct Chooser {
    pub stops: Vec<Stop>,
    next: Position,
    progress: Progress,
    counts: Counts,
    /// As the event began.
    keys: u64,
}

impl Chooser {
    pub fn begin(&mut self, world: &World, event: &Event) {
        self.stops.clear();
        self.next = Position { line: world.at.0, event: world.at.1, step: 0 };
        self.progress = world.progress(event);
        let origin = if world.app.is_sending() { Origin::Routine } else { Origin::of(event) };
        self.counts = Counts { origin, ..Counts::default() };
        self.keys = world.server().count(Which::Main);
    }

    /// Returns the stop, if this step is one. [`Chooser::end`] may still drop it with the rest of its event.
    pub fn step(&mut self, server: &Server, step: Step) -> Option<Stop> {
        let topic = topics::of(&step);
        let pause = topic.is_heard(self.counts.origin, server).then(|| topic.stop(&mut self.counts, server)).flatten();
        let stop = pause.map(|pause| self.stop(self.next, pause));
        self.stops.extend(stop);
        self.next.step += 1;
        stop
    }

    /// Adds the moment after the event, and drops it all if nothing happened that anyone is waiting for.
    pub fn end(&mut self, event: &Event, outcome: &Outcome, news: Option<News>, instruction: &Instruction) {
        let is_eventful = self.counts.is_eventful();
        let is_filling = matches!(instruction, Instruction::Directive(Directive::Load(load))
            if matches!(load.requests, Requests::Fill(_)));
        let is_crowded = self.keys > MOST_KEYS_DRAWN.into();

        let pause = match event {
            Event::External(External::Replicate(record)) => match record.write {
                _ if is_crowded && !self.counts.seen.contains(Sight::Notable) => return self.stops.clear(),
                Write::Store { .. } if is_filling => return self.stops.clear(),
                Write::Store { .. } => Pause::new(EventCue::Applied, KEY),
                Write::Command(_) | Write::Remove { .. } => Pause::new(EventCue::Applied, ROUND),
            },
            _ if let Some(pause) = news.and_then(topics::app::pause) => pause,
            _ if news.is_some() && !is_eventful => return self.stops.clear(),
            Event::Done if matches!(instruction, Instruction::Directive(_)) => Pause::new(EventCue::End, ALWAYS),
            _ if event.is_request() && (is_eventful || !is_filling) => Pause::new(EventCue::Reply, COMMAND),
            _ if is_eventful => return,
            _ => return self.stops.clear(),
        };
        let mark = self.counts.seen.contains(Sight::Refusal).then_some(Mark::Refusal).or(pause.mark);
        let position = Position { step: Position::END, ..self.next };
        self.stops.push(self.stop(position, Pause { mark, digest: digest(outcome), ..pause }));
    }

    fn stop(&self, position: Position, Pause { cue, grains, mark, digest }: Pause) -> Stop {
        Stop { position, grains, mark, cue, progress: self.progress, digest }
    }
}

/// INFO's text is left out, since it differs between any two runs.
fn digest(outcome: &Outcome) -> u64 {
    match outcome {
        Outcome::Reply(Reply::Text(_)) | Outcome::Nothing => 0,
        Outcome::Hit | Outcome::Stored => 1,
        Outcome::Reply(reply) => BuildHasherDefault::<DefaultHasher>::default().hash_one(reply),
    }
}
