//! An experiment with its dials set, and the runs that this stands for.

mod dials;
mod scripts;

pub use dials::{Dial, Experiment, Notch, Scale, Workload};
use keyfall_core::{Policy, Setting};
use keyfall_sim::Budget;
pub(crate) use scripts::layout;
use strum::{IntoStaticStr, VariantArray};

use crate::files::settings::Settings;
use crate::replay::Defaults;
use crate::task::{Baseline, Contender, Race, Source, Task};

/// Redis's policies come first.
pub const CONTENDERS: [Contender; 11] = [
    Contender::Redis(Policy::AllkeysLru),
    Contender::Redis(Policy::AllkeysLfu),
    Contender::Redis(Policy::AllkeysRandom),
    Contender::Redis(Policy::NoEviction),
    Contender::Redis(Policy::VolatileLru),
    Contender::Redis(Policy::VolatileLfu),
    Contender::Redis(Policy::VolatileRandom),
    Contender::Redis(Policy::VolatileTtl),
    Contender::Exact(Baseline::Lru),
    Contender::Exact(Baseline::Lfu),
    Contender::Exact(Baseline::Belady),
];
/// So many of them, at the front, are Redis's.
pub const POLICIES: usize = 8;

pub const RACE_REQUESTS: u64 = 200_000;
pub const RACE_SEEDS: u64 = 4;
/// The rooms, in keys, at which the race is run again for the chart against memory.
pub const RACE_ROOMS: [u64; 5] = [500, 2_000, 5_000, 10_000, 15_000];
/// The limits at which a user's trace is run, in percent of what it needs to evict nothing.
pub const OWN_SHARES: [u64; 9] = [2, 5, 10, 20, 35, 50, 65, 80, 100];
pub const PICTURE_SAMPLES: [u32; 3] = [3, 5, 10];
pub const PICTURE_KEYS: (u64, u64) = (10_000, 5_000);
const MASS_SECONDS: u64 = 10;

/// The ways to keep ten million logins a day in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Approach {
    Lazy,
    Defaults,
    Tuned,
    Classic,
    Sliding,
    Evict,
}

/// What is known of the user's files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Own {
    pub settings: Settings,
    pub upload: Option<u32>,
    /// The traffic is a MONITOR capture. That has no replies and starts in mid-run, so it cannot judge a server.
    pub is_capture: bool,
    /// The memory that the trace needs to evict nothing, once a first run has shown it.
    pub footprint: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub experiment: Experiment,
    /// One for each of its scales.
    notches: Vec<Notch>,
}

impl Setup {
    pub fn usual(experiment: Experiment) -> Setup {
        Setup { experiment, notches: experiment.scales().iter().map(|scale| scale.usual).collect() }
    }

    /// With each dial turned that `value` has something for, by its name. `None` if that is no notch of it.
    pub fn turned<'a>(mut self, value: impl Fn(&str) -> Option<&'a str>) -> Option<Setup> {
        for (scale, notch) in self.experiment.scales().iter().zip(&mut self.notches) {
            if let Some(text) = value(scale.dial.name()) {
                *notch = *scale.notches.iter().find(|notch| notch.to_string() == text)?;
            }
        }
        Some(self)
    }

    /// From `race workload=shift room=2000`.
    pub fn parse(text: &str) -> Option<Setup> {
        let mut words = text.split_whitespace();
        let experiment: Experiment = words.next()?.parse().ok()?;
        let pairs = words.map(|word| word.split_once('=')).collect::<Option<Vec<_>>>()?;
        let is_known = |name: &str| experiment.scales().iter().any(|scale| scale.dial.name() == name);
        let value = |dial: &str| pairs.iter().find(|(name, _)| *name == dial).map(|(_, value)| *value);
        Setup::usual(experiment).turned(value).filter(|_| pairs.iter().all(|(name, _)| is_known(name)))
    }

    pub fn is_own(&self) -> bool {
        self.experiment == Experiment::Own
    }

    /// Each scale, with the notch that its dial is at.
    pub fn dials(&self) -> impl Iterator<Item = (&'static Scale, Notch)> {
        self.experiment.scales().iter().zip(self.notches.iter().copied())
    }

    /// A dial that it does not have is passed over.
    pub fn turn(&mut self, dial: Dial, notch: Notch) {
        if let Some(index) = self.experiment.scales().iter().position(|scale| scale.dial == dial) {
            self.notches[index] = notch;
        }
    }

    pub fn notch(&self, dial: Dial) -> Notch {
        self.dials().find(|(scale, _)| scale.dial == dial).expect("a dial of this experiment").1
    }

    pub fn number(&self, dial: Dial) -> u64 {
        let Notch::Number(number) = self.notch(dial) else { unreachable!("this dial has only numbers") };
        number
    }

    /// The runs, in the order in which their outcomes are wanted.
    pub fn tasks(&self, own: &Own) -> Vec<Task> {
        let timelines = |runs: usize, millis: u64, with_map| {
            (0..runs)
                .map(|run| Task::Timeline { script: self.script(run, 0.0), every_millis: millis as i64, with_map })
                .collect()
        };
        match self.experiment {
            Experiment::Mass => timelines(2, MASS_SECONDS * 1000 / 40, true),
            Experiment::Logins => timelines(Approach::VARIANTS.len(), self.day() * 2000 / 40, false),
            Experiment::Picture => (0..PICTURE_SAMPLES.len())
                .map(|run| Task::Survivors { script: self.script(run, 0.0), keys: PICTURE_KEYS.0 + PICTURE_KEYS.1 })
                .collect(),
            Experiment::Race => self.race(),
            Experiment::Own => self.own(own),
        }
    }

    /// How long each run lasts from its `@begin`.
    pub fn seconds(&self) -> f64 {
        match self.experiment {
            Experiment::Mass => MASS_SECONDS as f64,
            Experiment::Logins => 2.0 * self.day() as f64,
            Experiment::Picture => PICTURE_KEYS.1 as f64 / self.number(Dial::Rate) as f64,
            Experiment::Race | Experiment::Own => RACE_REQUESTS as f64 / self.number(Dial::Rate) as f64,
        }
    }

    /// A login's TTL, in seconds.
    pub fn day(&self) -> u64 {
        self.number(Dial::Logins) * 86_400 / 10_000_000
    }

    fn race(&self) -> Vec<Task> {
        let source = Source::Traffic(self.traffic());
        let settings = Settings(vec![(Setting::MaxmemorySamples, self.notch(Dial::Samples).to_string())]);
        let run = |contender, room, seed| {
            let defaults = Defaults { rate: 1, size: 0, ttl_millis: None };
            Task::Race(Race {
                source: source.clone(),
                contender,
                maxmemory: Setup::race_limit(room),
                settings: settings.clone(),
                defaults,
                seed,
            })
        };
        let room = self.number(Dial::Room);
        let first = CONTENDERS.map(|contender| run(contender, room, 1));
        let seeds = (2..=RACE_SEEDS)
            .flat_map(|seed| CONTENDERS[..POLICIES].iter().map(move |&contender| (contender, room, seed)));
        let rooms = RACE_ROOMS.into_iter().flat_map(|room| CONTENDERS.map(|contender| (contender, room, 1)));
        first.into_iter().chain(seeds.chain(rooms).map(|(contender, room, seed)| run(contender, room, seed))).collect()
    }

    /// The limit that the user has chosen, with the dial or in their settings.
    pub fn chosen_limit(&self, own: &Own) -> Option<u64> {
        match self.notch(Dial::Limit) {
            Notch::Number(percent) => Setup::own_share(own, percent),
            Notch::FromFile | Notch::Workload(_) => own.settings.limit(),
        }
    }

    /// The limit at which a user's trace is ranked.
    pub fn own_limit(&self, own: &Own) -> Option<u64> {
        self.chosen_limit(own).or_else(|| Setup::own_share(own, 30))
    }

    pub fn own_share(own: &Own, percent: u64) -> Option<u64> {
        Some(layout().empty_server.0 + own.footprint?.saturating_sub(layout().empty_server.0) * percent / 100)
    }

    /// The first run has no limit. Its peak is the footprint, from which the others take theirs.
    fn own(&self, own: &Own) -> Vec<Task> {
        let Some(upload) = own.upload else { return Vec::new() };
        let defaults =
            Defaults { rate: self.number(Dial::Rate) as u32, size: self.number(Dial::Size) as u32, ttl_millis: None };
        let run = |contender, maxmemory| {
            Task::Race(Race {
                source: Source::Upload(upload),
                contender,
                maxmemory,
                settings: own.settings.clone(),
                defaults,
                seed: 1,
            })
        };
        let limits = own.footprint.into_iter().flat_map(|_| {
            self.own_limit(own)
                .into_iter()
                .chain(OWN_SHARES.into_iter().filter_map(|share| Setup::own_share(own, share)))
        });
        [run(CONTENDERS[0], 0)]
            .into_iter()
            .chain(limits.flat_map(|limit| CONTENDERS.map(|contender| run(contender, limit))))
            .collect()
    }

    /// How many of the first runs make the first picture.
    pub fn leading_runs(&self) -> usize {
        if self.is_own() { 1 + POLICIES } else { self.scripted_runs() }
    }

    /// How many of the first runs have a script that the Sandbox can open.
    pub fn scripted_runs(&self) -> usize {
        match self.experiment {
            Experiment::Mass => 2,
            Experiment::Logins => Approach::VARIANTS.len(),
            Experiment::Race => POLICIES,
            Experiment::Picture => PICTURE_SAMPLES.len(),
            Experiment::Own => 0,
        }
    }

    /// Whether the Sandbox can hold as many keys as a run may make.
    pub fn is_steppable(&self) -> bool {
        self.experiment != Experiment::Logins || 2 * self.number(Dial::Logins) <= Budget::PAGE.keys
    }
}
