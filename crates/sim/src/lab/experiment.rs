//! The experiments: their dials, and the scripts and runs that a setting of the dials stands for.

use keyfall_core::Policy;
use keyfall_core::memory::EMPTY_SERVER;

use super::replay::Client;
use super::task::{Baseline, Contender, Race, Source, Task};
use crate::files::settings::Settings;
use crate::link::Anchor;
use crate::{Budget, Script};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mass,
    Logins,
    Race,
    Picture,
    /// The user's own traffic.
    Own,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Experiment {
    pub kind: Kind,
    pub id: &'static str,
    pub dials: &'static [Dial],
}

#[derive(Debug, PartialEq, Eq)]
pub struct Dial {
    pub id: &'static str,
    pub notches: &'static [&'static str],
    pub usual: &'static str,
}

const fn dial(id: &'static str, notches: &'static [&'static str], usual: &'static str) -> Dial {
    Dial { id, notches, usual }
}

const HZ: &[&str] = &["10", "20", "50", "100"];

pub static EXPERIMENTS: [Experiment; 5] = [
    Experiment {
        kind: Kind::Mass,
        id: "mass",
        dials: &[
            dial("keys", &["100000", "300000", "1000000", "1500000"], "1000000"),
            dial("jitter", &["1", "2", "5", "10", "30", "60"], "60"),
            dial("hz", HZ, "10"),
            dial("writes", &["500", "1000", "2000", "5000", "10000", "20000"], "10000"),
        ],
    },
    Experiment {
        kind: Kind::Logins,
        id: "logins",
        dials: &[
            dial("logins", &["100000", "250000", "1000000", "10000000"], "100000"),
            dial("effort", &["2", "4", "6", "8", "10"], "10"),
            dial("sliding", &["10", "30", "60", "120", "240"], "60"),
        ],
    },
    Experiment {
        kind: Kind::Race,
        id: "race",
        dials: &[
            dial("workload", &["zipf", "flash", "shift", "loop"], "flash"),
            dial("room", &["500", "1000", "2000", "3000", "5000", "7000", "10000", "15000"], "5000"),
            dial("samples", &["1", "3", "5", "10"], "5"),
            dial("rate", &["500", "1000", "5000", "20000", "50000"], "5000"),
        ],
    },
    Experiment {
        kind: Kind::Picture,
        id: "picture",
        dials: &[dial("rate", &["250", "500", "1000", "2500", "5000", "10000", "20000", "50000"], "1000")],
    },
    Experiment {
        kind: Kind::Own,
        id: "own",
        dials: &[
            dial("target", &["30", "40", "50", "60", "70", "80", "85", "90", "95", "99"], "80"),
            dial("limit", &["file", "5", "10", "20", "30", "50", "70", "90"], "file"),
            dial("rate", &["100", "500", "1000", "5000", "20000", "50000"], "5000"),
            dial("size", &["20", "100", "500", "1000", "5000", "20000"], "100"),
        ],
    },
];

pub const CONTENDERS: [Contender; 11] = {
    use Contender::{Exact, Redis};
    [
        Redis(4),
        Redis(5),
        Redis(6),
        Redis(7),
        Redis(0),
        Redis(1),
        Redis(2),
        Redis(3),
        Exact(Baseline::Lru),
        Exact(Baseline::Lfu),
        Exact(Baseline::Belady),
    ]
};
pub const RACE_REQUESTS: u64 = 200_000;
pub const RACE_SEEDS: u64 = 4;
/// The rooms, in keys, at which the race is run again for the chart against memory.
pub const RACE_ROOMS: [u64; 5] = [500, 2_000, 5_000, 10_000, 15_000];
/// The limits at which a user's trace is run, in percent of what it needs to evict nothing.
pub const OWN_SHARES: [u64; 9] = [2, 5, 10, 20, 35, 50, 65, 80, 100];
pub const LOGIN_VARIANTS: [&str; 6] = ["lazy", "defaults", "tuned", "classic", "sliding", "evict"];
/// Ten million a day. A smaller run keeps this rate, which is what the sweep has to keep up with, and shortens the day.
const LOGINS_A_SECOND: u64 = 115;
pub const PICTURE_SAMPLES: [u32; 3] = [3, 5, 10];
pub const PICTURE_KEYS: (u64, u64) = (10_000, 5_000);
const MASS_SECONDS: u64 = 10;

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
    pub experiment: &'static Experiment,
    /// One for each dial.
    pub values: Vec<&'static str>,
}

fn limit_for(keys: u64, bytes_a_key: u64, dicts: u64) -> u64 {
    EMPTY_SERVER.0 + keys * bytes_a_key + dicts * 8 * keys.next_power_of_two()
}

impl Setup {
    /// Dials that `value` has nothing for are left as usual. `None` for an unknown experiment or notch.
    pub fn new<'a>(id: &str, value: impl Fn(&str) -> Option<&'a str>) -> Option<Setup> {
        let experiment = EXPERIMENTS.iter().find(|experiment| experiment.id == id)?;
        let values = experiment.dials.iter().map(|dial| {
            value(dial.id).map_or(Some(dial.usual), |value| dial.notches.iter().copied().find(|notch| *notch == value))
        });
        Some(Setup { experiment, values: values.collect::<Option<_>>()? })
    }

    /// From `race workload=shift room=2000`.
    pub fn parse(text: &str) -> Option<Setup> {
        let mut words = text.split_whitespace();
        let (id, pairs) = (words.next()?, words.map(|word| word.split_once('=')).collect::<Option<Vec<_>>>()?);
        let setup = Setup::new(id, |dial| pairs.iter().find(|(name, _)| *name == dial).map(|(_, value)| *value))?;
        pairs.iter().all(|(name, _)| setup.experiment.dials.iter().any(|dial| dial.id == *name)).then_some(setup)
    }

    pub fn is_own(&self) -> bool {
        self.experiment.kind == Kind::Own
    }

    pub fn dial(&self, id: &str) -> usize {
        self.experiment.dials.iter().position(|dial| dial.id == id).expect("a dial of this experiment")
    }

    pub fn value(&self, dial: &str) -> &'static str {
        self.values[self.dial(dial)]
    }

    pub fn number(&self, dial: &str) -> u64 {
        self.value(dial).parse().unwrap_or(0)
    }

    /// The runs, in the order in which their outcomes are wanted.
    pub fn tasks(&self, own: &Own) -> Vec<Task> {
        let timelines = |runs: usize, millis: u64, with_map| {
            (0..runs)
                .map(|run| Task::Timeline { script: self.script(run, 0.0), every_millis: millis as i64, with_map })
                .collect()
        };
        match self.experiment.kind {
            Kind::Mass => timelines(2, MASS_SECONDS * 1000 / 40, true),
            Kind::Logins => timelines(LOGIN_VARIANTS.len(), self.day() * 2000 / 40, false),
            Kind::Picture => (0..PICTURE_SAMPLES.len())
                .map(|run| Task::Survivors { script: self.script(run, 0.0), keys: PICTURE_KEYS.0 + PICTURE_KEYS.1 })
                .collect(),
            Kind::Race => self.race(),
            Kind::Own => self.own(own),
        }
    }

    /// How long each run lasts from its `@begin`.
    pub fn seconds(&self) -> f64 {
        match self.experiment.kind {
            Kind::Mass => MASS_SECONDS as f64,
            Kind::Logins => 2.0 * self.day() as f64,
            Kind::Picture => PICTURE_KEYS.1 as f64 / self.number("rate") as f64,
            Kind::Race | Kind::Own => RACE_REQUESTS as f64 / self.number("rate") as f64,
        }
    }

    /// A login's TTL, in seconds.
    pub fn day(&self) -> u64 {
        self.number("logins") * 86_400 / 10_000_000
    }

    pub fn race_limit(room: u64) -> u64 {
        limit_for(room, 192, 2)
    }

    fn race(&self) -> Vec<Task> {
        let source = Source::Traffic(self.traffic());
        let settings = Settings(vec![("maxmemory-samples".to_owned(), self.value("samples").to_owned())]);
        let run = |contender, room, seed| {
            let client = Client { rate: 1, size: 0, ttl_millis: None };
            Task::Race(Race {
                source: source.clone(),
                contender,
                maxmemory: Setup::race_limit(room),
                settings: settings.clone(),
                client,
                seed,
            })
        };
        let room = self.number("room");
        let first = CONTENDERS.map(|contender| run(contender, room, 1));
        let seeds =
            (2..=RACE_SEEDS).flat_map(|seed| CONTENDERS[..8].iter().map(move |&contender| (contender, room, seed)));
        let rooms = RACE_ROOMS.into_iter().flat_map(|room| CONTENDERS.map(|contender| (contender, room, 1)));
        first.into_iter().chain(seeds.chain(rooms).map(|(contender, room, seed)| run(contender, room, seed))).collect()
    }

    /// Every key has a TTL that outlasts the run, so that the volatile policies can take part.
    fn traffic(&self) -> String {
        let (rate, each) = (self.number("rate"), "pad=6 ttl=1h jitter=1h");
        let pattern = match self.value("workload") {
            "zipf" => format!("zipf keys=50000 {each}"),
            "flash" => format!("zipf keys=5000 skew=0.6 prefix=product: {each} + scan prefix=visitor: {each}"),
            "shift" => format!("shift keys=6000 skew=0.6 period={}ms {each}", RACE_REQUESTS * 1000 / rate / 4),
            _ => format!("loop keys=8000 {each}"),
        };
        format!("@traffic {pattern} rate={rate} count={RACE_REQUESTS}")
    }

    /// The limit that the user has chosen, with the dial or in their settings.
    pub fn chosen_limit(&self, own: &Own) -> Option<u64> {
        match self.number("limit") {
            0 => own.settings.limit(),
            percent => Setup::own_share(own, percent),
        }
    }

    /// The limit at which a user's trace is ranked.
    pub fn own_limit(&self, own: &Own) -> Option<u64> {
        self.chosen_limit(own).or_else(|| Setup::own_share(own, 30))
    }

    pub fn own_share(own: &Own, percent: u64) -> Option<u64> {
        Some(EMPTY_SERVER.0 + own.footprint?.saturating_sub(EMPTY_SERVER.0) * percent / 100)
    }

    /// The first run has no limit. Its peak is the footprint, from which the others take theirs.
    fn own(&self, own: &Own) -> Vec<Task> {
        let Some(upload) = own.upload else { return Vec::new() };
        let client = Client { rate: self.number("rate") as u32, size: self.number("size") as u32, ttl_millis: None };
        let run = |contender, maxmemory| {
            Task::Race(Race {
                source: Source::Upload(upload),
                contender,
                maxmemory,
                settings: own.settings.clone(),
                client,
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
        if self.is_own() { 1 + Policy::ALL.len() } else { self.scripted_runs() }
    }

    /// How many of the first runs have a script that the Sandbox can open.
    pub fn scripted_runs(&self) -> usize {
        match self.experiment.kind {
            Kind::Mass => 2,
            Kind::Logins => LOGIN_VARIANTS.len(),
            Kind::Race => 8,
            Kind::Picture => PICTURE_SAMPLES.len(),
            Kind::Own => 0,
        }
    }

    /// Whether the Sandbox can hold as many keys as a run may make.
    pub fn is_steppable(&self) -> bool {
        self.experiment.kind != Kind::Logins || 2 * self.number("logins") <= Budget::PAGE.keys
    }

    /// A run's script from a moment on, and the first step after it that the experiment is about.
    pub fn zoom(&self, run: usize, seconds: f64) -> (Script, Anchor) {
        let script = Script::parse(&self.script(run, seconds.min(self.seconds() * 0.99))).expect("a valid script");
        let cue = if matches!(self.experiment.kind, Kind::Mass | Kind::Logins) { "cycle slow" } else { "over-limit" };
        let anchor = Anchor { line: script.lines().len(), cue: cue.to_owned(), nth: 0 };
        (script, anchor)
    }

    /// One run as a script, whose steps are listed from `seconds` after its `@begin`. Its last line is the run.
    pub fn script(&self, run: usize, seconds: f64) -> String {
        let (set_up, last) = match self.experiment.kind {
            Kind::Mass => self.mass(run),
            Kind::Logins => self.logins(LOGIN_VARIANTS[run]),
            Kind::Picture => {
                let ((old, new), every) = (PICTURE_KEYS, 1_000_000 / self.number("rate"));
                let (samples, limit) = (PICTURE_SAMPLES[run], limit_for(old, 168, 1));
                let set_up = format!(
                    "CONFIG SET maxmemory-policy allkeys-lru maxmemory-samples {samples}\n@fill {old} pad=8 every={every}us\n@wait 1s\nCONFIG SET maxmemory {limit}"
                );
                (set_up, format!("@fill {new} first={old} pad=8 every={every}us"))
            }
            Kind::Race | Kind::Own => {
                let Contender::Redis(policy) = CONTENDERS[run] else {
                    unreachable!("only Redis's own policies have scripts")
                };
                let (limit, samples) = (Setup::race_limit(self.number("room")), self.value("samples"));
                (
                    format!(
                        "CONFIG SET maxmemory {limit} maxmemory-policy {} maxmemory-samples {samples}",
                        Policy::ALL[policy].0
                    ),
                    self.traffic(),
                )
            }
        };
        format!("{set_up}\n@begin {}ms\n{last}\n", (seconds * 1000.0) as u64)
    }

    /// Older, permanent keys share the server with the sale's. The deadline is 0.5 s in, and jitter spreads it both ways,
    /// so that keys live as long on average. New pages fill the server by then, and take a fifth of the sale's room after.
    fn mass(&self, run: usize) -> (String, String) {
        const PAGE_BYTES: u64 = 10_300;
        let (keys, hz, writes) = (self.number("keys"), self.value("hz"), self.number("writes"));
        let (users, early_pages, deadline) = (keys / 10, writes / 2, keys / 1000 + 30_500);
        let spread = if run == 0 { 0 } else { self.number("jitter") * 1000 };
        let tables = 8 * ((users + keys).next_power_of_two() + keys.next_power_of_two());
        let limit = EMPTY_SERVER.0 + users * 80 + keys * 104 + early_pages * PAGE_BYTES + tables;
        let set_up = format!(
            "CONFIG SET hz {hz} maxmemory-policy allkeys-lru\n@fill {users} prefix=user: pad=7 size=20\n@wait 1s\n\
             @fill {keys} prefix=sale: pad=7 size=20 at={}ms jitter={spread}ms\n\
             @traffic loop keys=100 prefix=user: pad=7 op=get rate=1000 for=30s\nCONFIG SET maxmemory {limit}",
            deadline - spread / 2
        );
        let pages = early_pages + keys / 500;
        (set_up, format!("@traffic loop keys={pages} prefix=page: op=set size=10000 rate={writes} for={MASS_SECONDS}s"))
    }

    /// One login in ten is read again, about ten times over the next twelfth of a day.
    fn logins(&self, variant: &str) -> (String, String) {
        let (logins, day) = (self.number("logins"), self.day());
        let set_up = match variant {
            "lazy" => "DEBUG SET-ACTIVE-EXPIRE 0".to_owned(),
            "tuned" => format!("CONFIG SET hz 50 active-expire-effort {}", self.value("effort")),
            "classic" => "@version 5.0".to_owned(),
            "evict" => format!("CONFIG SET maxmemory-policy allkeys-lru maxmemory {}", limit_for(logins / 5, 168, 1)),
            _ => "@version 7.2".to_owned(),
        };
        let (ttl, read) = match variant {
            "sliding" => (format!(" ttl={}ms", day * 1000 * self.number("sliding") / 1440), "renew"),
            "evict" => (String::new(), "get"),
            _ => (format!(" ttl={day}s"), "get"),
        };
        let (each, window) = (format!("prefix=login: pad=8{ttl}"), logins / 12);
        (
            set_up,
            format!(
                "@traffic scan {each} op=set + recent keys={window} stride=10 {each} op={read} rate={} for={}s",
                2 * LOGINS_A_SECOND,
                2 * day
            ),
        )
    }
}
