//! Replaying a trace as a cache-aside client: GET, and on a miss SET.

use keyfall_core::dict::Which;
use keyfall_core::{Bytes, Millis, Nanos, Server, Unobserved};

use crate::script::MAX_KEYS;
use crate::{EventLoop, Message, message};

pub struct Replay {
    server: Server,
    event_loop: EventLoop,
    next_arrival: Nanos,
    interval: Nanos,
    value_size: u32,
    ttl: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    pub requests: u64,
    pub hits: u64,
    pub misses: u64,
    pub evicted_keys: u64,
    pub expired_keys: u64,
    pub rejected_writes: u64,
    pub keys: u64,
    pub used_memory: Bytes,
    pub elapsed: Nanos,
}

impl Report {
    pub fn hit_ratio(&self) -> f64 {
        self.hits as f64 / self.requests.max(1) as f64
    }
}

impl Replay {
    /// `rate` is in requests a second.
    pub fn new(server: Server, rate: u32, value_size: u32, ttl: Option<Millis>) -> Replay {
        let (next_arrival, interval) = (server.now(), Nanos(1_000_000_000 / i64::from(rate)));
        Replay { server, event_loop: EventLoop::default(), next_arrival, interval, value_size, ttl }
    }

    pub fn request(&mut self, name: &[u8]) -> Result<(), Message> {
        let (server, arrival) = (&mut self.server, self.next_arrival);
        self.next_arrival += self.interval;
        let key = server.names.key(name);
        self.event_loop.run_until(arrival, server);
        if !server.get(key, &mut Unobserved) {
            self.event_loop.run_until(arrival, server);
            let deadline = self.ttl.map(|ttl| server.now().millis() + ttl);
            // A refusal is counted by the server, and the client carries on.
            let _ = server.set(key, self.value_size, deadline, &mut Unobserved);
            if self.keys() > MAX_KEYS {
                return Err(message!("error-keys", keys = self.keys(), most = MAX_KEYS));
            }
        }
        Ok(())
    }

    fn keys(&self) -> u64 {
        self.server.count(Which::Main)
    }

    pub fn report(&self) -> Report {
        let stats = &self.server.stats;
        Report {
            requests: stats.hits + stats.misses,
            hits: stats.hits,
            misses: stats.misses,
            evicted_keys: stats.evicted_keys,
            expired_keys: stats.expired_keys,
            rejected_writes: stats.refused_commands,
            keys: self.keys(),
            used_memory: self.server.used_memory(),
            elapsed: self.server.now() - self.server.started(),
        }
    }
}
