//! The `lfu-log-factor` table, made by reading one key over and over.

use keyfall_core::config::Ranking;
use keyfall_core::dict::Which;
use keyfall_core::{Policy, Server, Subject, Unobserved};

pub const FACTORS: [u32; 4] = [0, 1, 10, 100];
pub const HITS: [u32; 4] = [100, 1_000, 100_000, 1_000_000];

/// One key's counter after each number of hits, with no decay.
pub fn counters(factor: u32, seed: u64) -> [u8; HITS.len()] {
    let mut server = Server::new(Server::DEFAULT_START, seed);
    server.config.policy = Policy::Evict(Which::Main, Ranking::Lfu);
    (server.config.lfu_log_factor, server.config.lfu_decay_time) = (factor, 0);
    let key = server.names.key(b"k");
    server.store(key, keyfall_core::value::Value::Filler(1), None, &mut Unobserved).expect("there is no limit");
    let subject = Subject { db: 0, key, id: server.dbs()[0].peek(key).expect("it was just written") };
    HITS.map(|hits| {
        while server.stats.hits < hits.into() && server.frequency(subject) < u8::MAX {
            server.get(key, &mut Unobserved).expect("the key is a string");
        }
        server.frequency(subject)
    })
}
