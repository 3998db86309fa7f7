//! The script lines behind the page's buttons and sliders, fitted to the run at hand.

use keyfall_core::{Bytes, Millis};
use keyfall_sim::load::{Generator, Load};
use keyfall_sim::redis_cli::quote;
use keyfall_sim::script::{Directive, Instruction};
use keyfall_sim::{Filling, Script};

use crate::Frame;
use crate::frame::KeyName;

const NEW_KEYS: &[u8] = b"n";
const DEFAULT_SIZE: u32 = 100;
const TYPICAL_NAME: u64 = 8;

fn loads(script: &Script) -> impl Iterator<Item = (&Load, &Generator)> {
    let loads = script.lines().iter().filter_map(|line| match &line.instruction {
        Instruction::Directive(Directive::Load(load)) => Some(&**load),
        _ => None,
    });
    loads.flat_map(|load| load.generators().iter().map(move |generator| (load, generator)))
}

/// New keys are as large as the last that the script made, so that they weigh as much against the limit.
fn value_size(script: &Script) -> u32 {
    let size =
        |(_, generator): (_, &Generator)| if let Filling::Bytes(size) = generator.filling { Some(size) } else { None };
    loads(script).filter_map(size).last().unwrap_or(DEFAULT_SIZE)
}

pub fn add_keys(script: &Script, with_ttl: bool) -> String {
    let earlier = loads(script).filter(|(_, generator)| generator.prefix == NEW_KEYS);
    let first = earlier.map(|(load, generator)| generator.first + load.count).max().unwrap_or(0);
    let ttl = if with_ttl { " ttl=2s jitter=8s" } else { "" };
    format!("@fill 10 prefix={} first={first} size={}{ttl}", quote(NEW_KEYS), value_size(script))
}

/// Skewed reads of the keys that the script made most of, and of some that it did not.
pub fn send_traffic(script: &Script, frame: &Frame) -> String {
    let prefix =
        loads(script).max_by_key(|(load, _)| load.most_keys()).map_or(NEW_KEYS, |(_, generator)| &generator.prefix);
    let prefix = quote(&[b"prefix=", prefix].concat());
    let keys = (frame.keys * 5 / 4).max(20);
    format!("@traffic zipf keys={keys} {prefix} size={} rate=20 for=5s", value_size(script))
}

/// `command` on a key, in the key's own database.
pub fn on_key(command: &str, key: &KeyName, frame: &Frame) -> String {
    let line = format!("{command} {}", quote(&key.name));
    if key.db == frame.selected { line } else { format!("SELECT {}\n{line}", key.db) }
}

pub fn wait_past(deadline: Millis, frame: &Frame) -> String {
    format!("@wait {}ms", (deadline - frame.now).0.max(0) + 1)
}

/// Translates between `maxmemory` and "room for so many keys", going by the keys in a frame.
pub struct Room {
    fixed: Bytes,
    per_key: u64,
}

impl Room {
    pub fn new(script: &Script, frame: &Frame) -> Room {
        let data = frame.memory.live + frame.memory.expired;
        let typical = frame.version.layout().plain_key(TYPICAL_NAME, value_size(script).into());
        Room {
            fixed: frame.memory.server + frame.memory.tables,
            per_key: data.0.checked_div(frame.keys).unwrap_or(typical.0),
        }
    }

    pub fn limit_for(&self, keys: u64) -> Bytes {
        self.fixed + Bytes(self.per_key * keys + self.per_key / 2)
    }

    pub fn keys_within(&self, limit: Bytes) -> u64 {
        limit.above(self.fixed).0 / self.per_key
    }
}
