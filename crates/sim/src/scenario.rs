//! The ready scenarios: one idea each.

use crate::Script;

#[derive(Debug, PartialEq, Eq)]
pub struct Scenario {
    pub id: &'static str,
    pub source: &'static str,
    /// The controls that bear on it.
    pub settings: &'static [&'static str],
}

macro_rules! scenario {
    ($id:literal $(, $setting:literal)*) => {
        Scenario { id: $id, source: include_str!(concat!("../scenarios/", $id, ".redis")), settings: &[$($setting),*] }
    };
}

/// The page opens on the first.
pub static SCENARIOS: [Scenario; 19] = [
    scenario!("sweep", "hz", "active-expire-effort"),
    scenario!("sweep-classic", "hz"),
    scenario!("lazy", "sweep"),
    scenario!("out-of-time", "hz", "active-expire-effort"),
    scenario!("lru-pool", "maxmemory-policy", "maxmemory", "maxmemory-samples"),
    scenario!("lru-clock", "maxmemory-policy"),
    scenario!("lfu-counter", "lfu-log-factor", "lfu-decay-time"),
    scenario!("lfu-visitors", "maxmemory-policy", "maxmemory", "lfu-log-factor"),
    scenario!("stale-score", "maxmemory-policy", "maxmemory-samples"),
    scenario!("oom", "maxmemory-policy", "maxmemory"),
    scenario!("oom-volatile", "maxmemory-policy", "maxmemory"),
    scenario!("replica", "sweep"),
    scenario!("restart-rdb", "appendonly"),
    scenario!("restart-aof", "appendonly"),
    scenario!("notifications", "hz", "active-expire-effort"),
    scenario!("big-key", "lazyfree-lazy-expire", "lazyfree-lazy-user-del"),
    scenario!("fork"),
    scenario!("cluster", "maxmemory-policy"),
    scenario!("empty", "maxmemory-policy", "maxmemory", "sweep"),
];

impl Scenario {
    pub fn named(id: &str) -> Option<&'static Scenario> {
        SCENARIOS.iter().find(|scenario| scenario.id == id)
    }

    pub fn script(&self) -> Script {
        Script::parse(self.source).expect("a test plays every scenario")
    }
}
