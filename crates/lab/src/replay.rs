//! Replaying a trace on the simulated server.

use keyfall_core::store::value::Value;
use keyfall_core::{Bytes, Key, Millis, Nanos, Server, Unobserved, Which, cost};
use keyfall_sim::{Budget, EventLoop};
use keyfall_words::Message;
use serde::{Deserialize, Serialize};

use crate::trace::{Action, Expiry, Request, Trace};

/// How many stretches of a trace get a hit ratio of their own.
pub const WINDOWS: usize = 40;

/// What applies where the trace says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defaults {
    /// Requests a second.
    pub rate: u32,
    pub size: u32,
    pub ttl_millis: Option<i64>,
}

impl Defaults {
    #[inline]
    pub(super) fn time(&self, request: &Request, index: usize) -> Nanos {
        request.time.unwrap_or(Nanos(1_000_000_000 / i64::from(self.rate)).times(index as u64))
    }

    /// The TTL that a request leaves, unless it keeps the old one.
    #[inline]
    pub(super) fn ttl(&self, request: &Request) -> Option<Option<Millis>> {
        match request.expiry {
            Expiry::Usual => Some(self.ttl_millis.map(Millis)),
            Expiry::Never => Some(None),
            Expiry::After(ttl) => Some(Some(ttl)),
            Expiry::Keep => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub requests: u64,
    pub hits: u64,
    pub misses: u64,
    pub evicted_keys: u64,
    pub expired_keys: u64,
    pub rejected_writes: u64,
    pub keys: u64,
    pub used_memory: u64,
    pub peak_memory: u64,
    pub simulated_seconds: f64,
    /// Each window's end in seconds, and its hit ratio.
    pub windows: Vec<(f64, f64)>,
}

impl Score {
    pub fn hit_ratio(&self) -> f64 {
        self.hits as f64 / (self.hits + self.misses).max(1) as f64
    }

    /// Sorts the best first. One that refuses writes comes after all that do not.
    pub fn rank(&self) -> [i64; 2] {
        [(self.rejected_writes > 0).into(), -(self.hits as i64)]
    }

    /// Closes a window, given the totals so far.
    pub(super) fn reach(&mut self, time: Nanos, hits: u64, misses: u64) {
        let reads = hits + misses - self.hits - self.misses;
        self.simulated_seconds = time.0 as f64 / 1e9;
        if reads > 0 {
            self.windows.push((self.simulated_seconds, (hits - self.hits) as f64 / reads as f64));
        }
        self.hits = hits;
        self.misses = misses;
    }
}

/// The ranges of requests that make up the windows.
pub(super) fn windows(trace: &Trace) -> impl Iterator<Item = std::ops::Range<usize>> {
    let length = trace.len();
    let width = trace.len().div_ceil(WINDOWS).max(1);
    (0..length).step_by(width).map(move |start| start..length.min(start + width))
}

/// `progress` hears the share done, after each window.
pub fn replay(
    trace: &Trace,
    mut server: Server,
    defaults: Defaults,
    mut progress: impl FnMut(f64),
) -> Result<Score, Message> {
    *server.names_mut() = trace.names.clone();
    // A script's traffic starts after its CONFIG SET. Starting then too, a replay is the very run that the script is.
    let mut event_loop = EventLoop::default();
    let mut score = Score::default();
    let start = server.origin() + cost::COMMAND;
    for window in windows(trace) {
        for index in window.clone() {
            let key = trace.keys[index];
            let request = trace.request(index);
            let arrival = start + defaults.time(&request, index);
            event_loop.run_until(arrival, &mut server);
            match request.action {
                Action::Read | Action::Peek
                    if server.get(key, &mut Unobserved) == Ok(true) || request.action == Action::Peek => {}
                Action::Read | Action::Peek | Action::Write => {
                    event_loop.run_until(arrival, &mut server);
                    let now = server.now().millis();
                    let deadline = match defaults.ttl(&request) {
                        Some(ttl) => ttl.map(|ttl| now + ttl),
                        None if request.action == Action::Write => kept(&server, key),
                        // The read has just missed.
                        None => None,
                    };
                    // A refusal is counted by the server, and the client carries on.
                    let _ = server.store(
                        key,
                        Value::Filler(request.size.unwrap_or(defaults.size)),
                        deadline,
                        &mut Unobserved,
                    );
                }
                Action::Delete | Action::Expire => command(&mut server, key, &request, defaults),
            }
        }
        Budget::COMMAND_LINE.admit_keys(server.count(Which::Main))?;
        score.reach(server.now() - start, server.stats().hits, server.stats().misses);
        progress(window.end as f64 / trace.len() as f64);
    }
    let (stats, Bytes(used_memory)) = (server.stats(), server.used_memory());
    Ok(Score {
        requests: trace.len() as u64,
        evicted_keys: stats.evicted_keys,
        expired_keys: stats.expired_keys,
        rejected_writes: stats.refused_commands,
        keys: server.count(Which::Main),
        used_memory,
        peak_memory: stats.peak_memory.0.max(used_memory),
        ..score
    })
}

/// The deadline that a key has, if it is alive.
fn kept(server: &Server, key: Key) -> Option<Millis> {
    let db = &server.dbs()[0];
    db.entries[db.peek(key)?].deadline().filter(|&deadline| deadline >= server.now().millis())
}

/// The rarer requests go the long way, as commands. None of these counts as a hit or a miss.
fn command(server: &mut Server, key: Key, request: &Request, defaults: Defaults) {
    let ttl = defaults
        .ttl(request)
        .unwrap_or_else(|| kept(server, key).map(|deadline| deadline - server.now().millis() + Millis(1)));
    let (name, argument) = match (request.action, ttl) {
        (Action::Delete, _) => ("DEL", None),
        (_, Some(Millis(ttl))) => ("PEXPIRE", Some(ttl.to_string().into_bytes())),
        (_, None) => ("PERSIST", None),
    };
    let args: Vec<_> = [name.into(), server.names().spell(key)].into_iter().chain(argument).collect();
    server.execute(&args, &mut Unobserved);
}
