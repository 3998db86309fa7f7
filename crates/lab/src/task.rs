//! One run of the Lab, as plain data that can cross to a worker, and its outcome.

use keyfall_core::{Bytes, Nanos, Policy, Server, Version};
use keyfall_sim::{Budget, Script};
use keyfall_words::{Catalogue, Language, Message};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::baseline;
pub use super::baseline::Baseline;
use super::replay::{Defaults, Score, replay};
use super::timeline::{self, Reading};
use crate::files::settings::{self, Settings};
use crate::files::{self, Account};
use crate::trace::Trace;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Timeline {
        script: String,
        every_millis: i64,
        with_map: bool,
    },
    Survivors {
        script: String,
        keys: u64,
    },
    Race(Race),
    /// Find out what the upload of this number is.
    Inspect(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub source: Source,
    pub contender: Contender,
    pub maxmemory: u64,
    pub settings: Settings,
    pub defaults: Defaults,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// A script of traffic.
    Traffic(String),
    Upload(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contender {
    Redis(Policy),
    Exact(Baseline),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Timeline(Vec<Reading>),
    Survivors(String),
    Score(Score),
    Settings(Settings),
    Traffic {
        account: Account,
        has_times: bool,
        has_sizes: bool,
    },
    /// In each language.
    Failed(Vec<String>),
}

impl Task {
    /// The upload that it needs.
    pub fn upload(&self) -> Option<u32> {
        match self {
            Task::Inspect(upload) | Task::Race(Race { source: Source::Upload(upload), .. }) => Some(*upload),
            _ => None,
        }
    }
}

impl Race {
    pub fn run(&self, trace: &Trace, progress: impl FnMut(f64)) -> Result<Score, Message> {
        let policy = match self.contender {
            Contender::Exact(baseline) => {
                return Ok(baseline::run(baseline, trace, Bytes(self.maxmemory), self.defaults));
            }
            Contender::Redis(policy) => policy,
        };
        let mut server = Server::new(Server::DEFAULT_START, self.seed);
        self.settings.apply(server.config_mut(), Version::default());
        server.config_mut().policy = policy;
        server.config_mut().maxmemory = Bytes(self.maxmemory);
        replay(trace, server, self.defaults, progress)
    }
}

/// Runs tasks one after another, keeping the last trace for the next.
#[derive(Default)]
pub struct Runner {
    trace: Option<(Source, Trace)>,
}

impl Runner {
    /// `file` gives the bytes of the task's upload, and `partial` hears outcomes that are not yet whole.
    pub fn run(&mut self, task: &Task, file: impl FnOnce() -> Vec<u8>, partial: &mut dyn FnMut(Outcome)) -> Outcome {
        let result = self.attempt(task, file, partial);
        result.unwrap_or_else(|problem| {
            Outcome::Failed(
                Language::VARIANTS.iter().map(|&language| Catalogue::new(language).plain(&problem)).collect(),
            )
        })
    }

    fn attempt(
        &mut self,
        task: &Task,
        file: impl FnOnce() -> Vec<u8>,
        partial: &mut dyn FnMut(Outcome),
    ) -> Result<Outcome, Message> {
        let parse = |text: &str| Script::parse(text).map_err(|error| error.message());
        Ok(match task {
            Task::Timeline { script, every_millis, with_map } => {
                let report = &mut |readings: &[Reading]| partial(Outcome::Timeline(readings.to_vec()));
                Outcome::Timeline(
                    timeline::run(&parse(script)?, Nanos::from_millis(*every_millis), *with_map, report)
                        .map_err(|error| error.message())?,
                )
            }
            Task::Survivors { script, keys } => {
                Outcome::Survivors(timeline::survivors(&parse(script)?, *keys).map_err(|error| error.message())?)
            }
            Task::Inspect(upload) => {
                let text = files::text(&file()[..], Budget::PAGE)?;
                if settings::is_likely(&text) {
                    return settings::read(&text, Version::default())
                        .unwrap_or_else(|| Ok(Settings::default()))
                        .map(Outcome::Settings);
                }
                let (trace, account) = files::traffic(&text, false, Budget::PAGE)?;
                let has_times = trace.request(0).time.is_some();
                let has_sizes = (0..trace.len()).all(|index| trace.request(index).size.is_some());
                self.trace = Some((Source::Upload(*upload), trace));
                Outcome::Traffic { account, has_times, has_sizes }
            }
            Task::Race(race) => {
                let trace = match (self.trace.take().filter(|(source, _)| *source == race.source), &race.source) {
                    (Some((_, trace)), _) => trace,
                    (None, Source::Traffic(script)) => Trace::of_traffic(&parse(script)?),
                    (None, Source::Upload(_)) => {
                        files::traffic(&files::text(&file()[..], Budget::PAGE)?, false, Budget::PAGE)?.0
                    }
                };
                Outcome::Score(race.run(&self.trace.insert((race.source.clone(), trace)).1, |_| {})?)
            }
        })
    }
}
