//! The script that each run of an experiment stands for.

use keyfall_core::profile::Layout;
use keyfall_core::{Bytes, Version};
use keyfall_explain::history::Anchor;
use keyfall_explain::topics::eviction::EvictionCue;
use keyfall_explain::topics::expiry::ExpiryCue;
use keyfall_sim::Script;
use strum::VariantArray;

use super::{
    Approach, CONTENDERS, Dial, Experiment, MASS_SECONDS, Notch, PICTURE_KEYS, PICTURE_SAMPLES, RACE_REQUESTS, Setup,
    Workload,
};
use crate::task::Contender;

/// Ten million a day. A smaller run keeps this rate, which is what the sweep has to keep up with, and shortens the day.
const LOGINS_A_SECOND: u64 = 115;
/// What a script's values weigh where it does not say.
const USUAL_VALUE: u64 = 100;

/// That of the version which the experiments run on.
pub(crate) fn layout() -> &'static Layout {
    Version::default().layout()
}

/// What so many keys take that are named like `name`, without their buckets.
fn strings(keys: u64, name: &str, value: u64) -> Bytes {
    layout().plain_key(name.len() as u64, value).times(keys)
}

/// What giving them deadlines adds, with its buckets.
fn deadlines(keys: u64) -> Bytes {
    layout().dict_entry.times(keys) + layout().table.expected(keys)
}

/// A limit that leaves room for so many keys.
fn limit_for(keys: u64, name: &str) -> Bytes {
    layout().empty_server + strings(keys, name, USUAL_VALUE) + layout().table.expected(keys)
}

impl Setup {
    pub fn race_limit(room: u64) -> u64 {
        (limit_for(room, "product:000000") + deadlines(room)).0
    }

    /// Every key has a TTL that outlasts the run, so that the volatile policies can take part.
    pub(super) fn traffic(&self) -> String {
        let rate = self.number(Dial::Rate);
        let each = "pad=6 ttl=1h jitter=1h";
        let Notch::Workload(workload) = self.notch(Dial::Workload) else {
            unreachable!("this dial has only workloads")
        };
        let pattern = match workload {
            Workload::Zipf => format!("zipf keys=50000 {each}"),
            Workload::Flash => format!("zipf keys=5000 skew=0.6 prefix=product: {each} + scan prefix=visitor: {each}"),
            Workload::Shift => format!("shift keys=6000 skew=0.6 period={}ms {each}", RACE_REQUESTS * 1000 / rate / 4),
            Workload::Loop => format!("loop keys=8000 {each}"),
        };
        format!("@traffic {pattern} rate={rate} count={RACE_REQUESTS}")
    }

    /// A run's script from a moment on, and the first step after it that the experiment is about.
    pub fn zoom(&self, run: usize, seconds: f64) -> (Script, Anchor) {
        let script = Script::parse(&self.script(run, seconds.min(self.seconds() * 0.99))).expect("a valid script");
        let cue = match self.experiment {
            Experiment::Mass | Experiment::Logins => ExpiryCue::SlowCycle.into(),
            Experiment::Race | Experiment::Picture | Experiment::Own => EvictionCue::OverLimit.into(),
        };
        let anchor = Anchor { line: script.lines().len(), cue: Some(cue), nth: 0 };
        (script, anchor)
    }

    /// One run as a script, whose steps are listed from `seconds` after its `@begin`. Its last line is the run.
    pub fn script(&self, run: usize, seconds: f64) -> String {
        let (set_up, last) = match self.experiment {
            Experiment::Mass => self.mass(run),
            Experiment::Logins => self.logins(Approach::VARIANTS[run]),
            Experiment::Picture => {
                let (old, new) = PICTURE_KEYS;
                let every = 1_000_000 / self.number(Dial::Rate);
                let samples = PICTURE_SAMPLES[run];
                let Bytes(limit) = limit_for(old, "key:00000000");
                let set_up = format!(
                    "CONFIG SET maxmemory-policy allkeys-lru maxmemory-samples {samples}\n\
                     @fill {old} pad=8 every={every}us\n@wait 1s\nCONFIG SET maxmemory {limit}"
                );
                (set_up, format!("@fill {new} first={old} pad=8 every={every}us"))
            }
            Experiment::Race | Experiment::Own => {
                let Contender::Redis(policy) = CONTENDERS[run] else {
                    unreachable!("only Redis's own policies have scripts")
                };
                let limit = Setup::race_limit(self.number(Dial::Room));
                let samples = self.notch(Dial::Samples);
                (
                    format!(
                        "CONFIG SET maxmemory {limit} maxmemory-policy {} maxmemory-samples {samples}",
                        policy.name()
                    ),
                    self.traffic(),
                )
            }
        };
        format!("{set_up}\n@begin {}ms\n{last}\n", (seconds * 1000.0) as u64)
    }

    /// Older, permanent keys share the server with the sale's. The deadline is 0.5 s in, and jitter spreads it both
    /// ways, so that keys live as long on average. New pages fill the server by then, and take a fifth of the sale's
    /// room after.
    fn mass(&self, run: usize) -> (String, String) {
        const SMALL_VALUE: u64 = 20;
        const PAGE_VALUE: u64 = 10_000;
        let keys = self.number(Dial::Keys);
        let hz = self.notch(Dial::Hz);
        let writes = self.number(Dial::Writes);
        let users = keys / 10;
        let early_pages = writes / 2;
        let deadline = keys / 1000 + 30_500;
        let spread = if run == 0 { 0 } else { self.number(Dial::Jitter) * 1000 };
        // The pages' names differ in length, so their size is rounded up.
        let page = Bytes(strings(1, "page:0000", PAGE_VALUE).0.next_multiple_of(100));
        let Bytes(limit) = layout().empty_server
            + strings(users, "user:0000000", SMALL_VALUE)
            + strings(keys, "sale:0000000", SMALL_VALUE)
            + layout().table.expected(users + keys)
            + deadlines(keys)
            + page.times(early_pages);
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
    fn logins(&self, approach: Approach) -> (String, String) {
        let logins = self.number(Dial::Logins);
        let day = self.day();
        let set_up = match approach {
            Approach::Lazy => "DEBUG SET-ACTIVE-EXPIRE 0".to_owned(),
            Approach::Tuned => format!("CONFIG SET hz 50 active-expire-effort {}", self.number(Dial::Effort)),
            Approach::Classic => "@version 5.0".to_owned(),
            Approach::Evict => format!(
                "CONFIG SET maxmemory-policy allkeys-lru maxmemory {}",
                limit_for(logins / 5, "login:00000000").0
            ),
            Approach::Defaults | Approach::Sliding => "@version 7.2".to_owned(),
        };
        let (ttl, read) = match approach {
            Approach::Sliding => (format!(" ttl={}ms", day * 1000 * self.number(Dial::Sliding) / 1440), "renew"),
            Approach::Evict => (String::new(), "get"),
            Approach::Lazy | Approach::Defaults | Approach::Tuned | Approach::Classic => {
                (format!(" ttl={day}s"), "get")
            }
        };
        let each = format!("prefix=login: pad=8{ttl}");
        let window = logins / 12;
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
