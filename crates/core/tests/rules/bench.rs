//! A server on a test bench: its clock moves only when told to, and every step is kept.

use keyfall_core::expire::{Tally, Verdict};
use keyfall_core::step::{EvictionStep, ExpiryStep};
use keyfall_core::{Millis, Nanos, Reply, Server, Step, Unobserved, Version, Which};

#[derive(Default)]
pub struct Bench {
    pub server: Server,
    /// The steps of the last command or tick.
    pub steps: Vec<Step>,
}

impl Bench {
    /// Runs commands that are separated by semicolons.
    pub fn with(commands: &str) -> Bench {
        let mut bench = Bench::default();
        bench.run(commands);
        bench
    }

    pub fn of(version: Version) -> Bench {
        let mut bench = Bench::default();
        bench.server.set_version(version);
        bench
    }

    pub fn classic() -> Bench {
        Bench::of(Version::V5_0)
    }

    pub fn watch<T>(&mut self, event: impl FnOnce(&mut Server, &mut dyn keyfall_core::Observer) -> T) -> T {
        self.steps.clear();
        event(&mut self.server, &mut |_: &Server, step| self.steps.push(step))
    }

    /// The last command's reply.
    pub fn run(&mut self, commands: &str) -> Reply {
        let replies = commands.split(';').map(|command| {
            let args: Vec<_> = command.split_whitespace().map(Vec::from).collect();
            self.watch(|server, o| server.execute(&args, o))
        });
        replies.fold(Reply::Nil, |_, reply| reply)
    }

    pub fn number(&mut self, commands: &str) -> i64 {
        match self.run(commands) {
            Reply::Integer(number) => number,
            other => panic!("{commands}: {other:?}"),
        }
    }

    pub fn error(&mut self, commands: &str) -> String {
        match self.run(commands) {
            Reply::Error(error) => error,
            other => panic!("{commands}: {other:?}"),
        }
    }

    /// No tick runs meanwhile.
    pub fn pass(&mut self, millis: i64) {
        self.server.sleep_until(self.server.now() + Nanos::from_millis(millis));
    }

    pub fn tick(&mut self) {
        self.server.sleep_until(self.server.cron().next_tick);
        self.watch(|server, o| server.tick(o));
    }

    /// Moves to a later second, with the LRU clock refreshed.
    pub fn pass_seconds(&mut self, seconds: i64) {
        self.server.sleep_until(Nanos::from_secs(self.server.now().secs() + seconds));
        self.watch(|server, o| server.tick(o));
    }

    /// Writes values of 100 bytes, and finishes any rehash.
    pub fn fill(&mut self, prefix: &str, count: u64, ttl: Option<i64>) {
        for number in 0..count {
            let key = self.server.names_mut().numbered(prefix.as_bytes(), number, 6);
            let now = self.server.now().millis();
            self.server
                .store(
                    key,
                    keyfall_core::store::value::Value::Filler(100),
                    ttl.map(|ttl| now + Millis(ttl)),
                    &mut Unobserved,
                )
                .unwrap();
        }
        // This finds a key, and neither uses it nor counts a hit.
        let find = ["MEMORY", "USAGE", prefix].map(Vec::from);
        while self.server.dbs()[self.server.selected()].dict(Which::Main).is_rehashing() {
            self.server.execute(&find, &mut Unobserved);
        }
    }

    /// Sets the limit so many bytes under what is in use, without arming the eviction timer.
    pub fn squeeze(&mut self, bytes: u64) {
        self.server.config_mut().maxmemory.0 = self.server.used_memory().0 - bytes;
    }

    pub fn rounds(&self) -> Vec<(Tally, Verdict)> {
        self.steps
            .iter()
            .filter_map(|step| {
                if let Step::Expiry(ExpiryStep::RoundJudged { tally, verdict }) = *step {
                    Some((tally, verdict))
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn victims(&self) -> Vec<String> {
        let keys = self.steps.iter().filter_map(|step| {
            if let Step::Eviction(EvictionStep::Evicted { subject, .. }) = step { Some(subject.key) } else { None }
        });
        keys.map(|key| String::from_utf8(self.server.names().spell(key)).unwrap()).collect()
    }
}
