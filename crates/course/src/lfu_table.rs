//! The `lfu-log-factor` table, made by reading one key over and over.

use keyfall_core::{Policy, Server, Subject, Unobserved};

pub const FACTORS: [u32; 4] = [0, 1, 10, 100];
pub const HITS: [u32; 4] = [100, 1_000, 100_000, 1_000_000];

/// One key's counter after each number of hits, with no decay.
pub fn counters(factor: u32, seed: u64) -> [u8; HITS.len()] {
    let mut server = Server::new(Server::DEFAULT_START, seed);
    server.config_mut().policy = Policy::AllkeysLfu;
    server.config_mut().lfu_log_factor = factor;
    server.config_mut().lfu_decay_time = 0;
    let key = server.names_mut().key(b"k");
    server.store(key, keyfall_core::store::value::Value::Filler(1), None, &mut Unobserved).expect("there is no limit");
    let subject = Subject { db: 0, key, id: server.dbs()[0].peek(key).expect("it was just written") };
    HITS.map(|hits| {
        while server.stats().hits < hits.into() && server.frequency(subject) < u8::MAX {
            server.get(key, &mut Unobserved).expect("the key is a string");
        }
        server.frequency(subject)
    })
}
