//! The ready scenarios: one idea each.

use keyfall_core::Setting::*;
use keyfall_core::Version;
use keyfall_words::{MessageId, id};

use crate::Script;
use crate::control::Control::{self, Setting, Sweep};

#[derive(Debug, PartialEq, Eq)]
pub struct Scenario {
    pub id: &'static str,
    pub title: MessageId,
    pub blurb: MessageId,
    pub source: &'static str,
    /// Those that bear on it.
    pub controls: &'static [Control],
}

macro_rules! scenario {
    ($id:literal $(, $control:expr)*) => {
        Scenario {
            id: $id,
            title: id!(concat!("scenario-", $id)),
            blurb: id!(concat!("scenario-", $id, "-blurb")),
            source: include_str!(concat!("../scenarios/", $id, ".redis")),
            controls: &[$($control),*],
        }
    };
}

/// The page opens on the first.
pub static SCENARIOS: [Scenario; 25] = [
    scenario!("sweep", Setting(Hz), Setting(ActiveExpireEffort)),
    scenario!("sweep-classic", Setting(Hz)),
    scenario!("lazy", Sweep),
    scenario!("out-of-time", Setting(Hz), Setting(ActiveExpireEffort)),
    scenario!("lru-pool", Setting(MaxmemoryPolicy), Setting(Maxmemory), Setting(MaxmemorySamples)),
    scenario!("lru-clock", Setting(MaxmemoryPolicy)),
    scenario!("lfu-counter", Setting(LfuLogFactor), Setting(LfuDecayTime)),
    scenario!("lfu-visitors", Setting(MaxmemoryPolicy), Setting(Maxmemory), Setting(LfuLogFactor)),
    scenario!("stale-score", Setting(MaxmemoryPolicy), Setting(MaxmemorySamples)),
    scenario!("oom", Setting(MaxmemoryPolicy), Setting(Maxmemory)),
    scenario!("oom-volatile", Setting(MaxmemoryPolicy), Setting(Maxmemory)),
    scenario!("stampede"),
    scenario!("avalanche"),
    scenario!("missing", Setting(MaxmemoryPolicy)),
    scenario!("replica", Sweep),
    scenario!("restart-rdb", Setting(Appendonly)),
    scenario!("restart-aof", Setting(Appendonly)),
    scenario!("notifications", Setting(Hz), Setting(ActiveExpireEffort)),
    scenario!("big-key", Setting(LazyfreeLazyExpire), Setting(LazyfreeLazyUserDel)),
    scenario!("fork"),
    scenario!("cluster", Setting(MaxmemoryPolicy)),
    scenario!("fields", Sweep),
    scenario!("slow-reader", Setting(MaxmemoryClients), Setting(MaxmemoryPolicy)),
    scenario!("fragmentation"),
    scenario!("empty", Setting(MaxmemoryPolicy), Setting(Maxmemory), Sweep),
];

impl Scenario {
    /// The one that it was made for.
    pub fn version(&self) -> Version {
        self.source.lines().find_map(|line| line.strip_prefix("@version ")?.parse().ok()).unwrap_or_default()
    }
    pub fn named(id: &str) -> Option<&'static Scenario> {
        SCENARIOS.iter().find(|scenario| scenario.id == id)
    }

    pub fn script(&self) -> Script {
        Script::parse(self.source).expect("a test plays every scenario")
    }
}
