//! The settings that are simulated, with their defaults and bounds.

use crate::cron::MAX_HZ;
use crate::dict::Which;
use crate::notify::Classes;
use crate::profile::Release;
use crate::value::integer;
use crate::{Bytes, backlog};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// Zero means no limit.
    pub maxmemory: Bytes,
    pub policy: Policy,
    pub samples: u32,
    pub tenacity: u32,
    pub effort: u32,
    pub hz: u32,
    pub dynamic_hz: bool,
    pub active_rehashing: bool,
    pub lfu_log_factor: u32,
    /// In minutes. Zero means no decay.
    pub lfu_decay_time: u32,
    pub databases: usize,
    pub lazy_eviction: bool,
    pub lazy_expire: bool,
    pub lazy_server_del: bool,
    pub lazy_user_del: bool,
    pub lazy_user_flush: bool,
    pub notify: Classes,
    pub append_only: bool,
    /// In microseconds for each key, or if negative, one microsecond for so many keys. It slows a save down, for tests.
    pub key_save_delay: i32,
    pub backlog_size: Bytes,
    pub replica_ignores_limit: bool,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            maxmemory: Bytes(0),
            policy: Policy::NoEviction,
            samples: 5,
            tenacity: 10,
            effort: 1,
            hz: 10,
            dynamic_hz: true,
            active_rehashing: true,
            lfu_log_factor: 10,
            lfu_decay_time: 1,
            databases: 16,
            lazy_eviction: false,
            lazy_expire: false,
            lazy_server_del: false,
            lazy_user_del: false,
            lazy_user_flush: false,
            notify: Classes::default(),
            append_only: false,
            key_save_delay: 0,
            backlog_size: Bytes(1 << 20),
            replica_ignores_limit: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Lru,
    Lfu,
    Random,
    Ttl,
}

impl Ranking {
    /// Whether it goes through the pool.
    pub fn is_scored(self) -> bool {
        self != Ranking::Random
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    NoEviction,
    /// Which dict the victim comes from, and how it is chosen.
    Evict(Which, Ranking),
}

impl Policy {
    pub const ALL: [(&str, Policy); 8] = [
        ("volatile-lru", Policy::Evict(Which::Expires, Ranking::Lru)),
        ("volatile-lfu", Policy::Evict(Which::Expires, Ranking::Lfu)),
        ("volatile-random", Policy::Evict(Which::Expires, Ranking::Random)),
        ("volatile-ttl", Policy::Evict(Which::Expires, Ranking::Ttl)),
        ("allkeys-lru", Policy::Evict(Which::Main, Ranking::Lru)),
        ("allkeys-lfu", Policy::Evict(Which::Main, Ranking::Lfu)),
        ("allkeys-random", Policy::Evict(Which::Main, Ranking::Random)),
        ("noeviction", Policy::NoEviction),
    ];

    /// All of them, from allkeys-lru on: the order in which they are offered.
    pub fn allkeys_first() -> impl Iterator<Item = Policy> {
        Policy::ALL.into_iter().map(|(_, policy)| policy).cycle().skip(4).take(Policy::ALL.len())
    }

    pub fn named(name: &[u8]) -> Option<Policy> {
        Policy::ALL.iter().find(|(its, _)| its.as_bytes().eq_ignore_ascii_case(name)).map(|found| found.1)
    }

    pub fn name(self) -> &'static str {
        Policy::ALL.iter().find(|(_, policy)| *policy == self).expect("only listed policies are made").0
    }

    #[inline]
    pub fn rule(self) -> Option<(Which, Ranking)> {
        match self {
            Policy::NoEviction => None,
            Policy::Evict(which, ranking) => Some((which, ranking)),
        }
    }

    #[inline]
    pub fn ranking(self) -> Option<Ranking> {
        self.rule().map(|(_, ranking)| ranking)
    }

    pub fn is_lru(self) -> bool {
        self.ranking() == Some(Ranking::Lru)
    }

    #[inline]
    pub fn is_lfu(self) -> bool {
        self.ranking() == Some(Ranking::Lfu)
    }
}

/// A setting as CONFIG knows it. `set` fails with the reason that Redis gives.
pub struct Setting {
    pub name: &'static str,
    pub since: Release,
    pub get: fn(&Config) -> String,
    pub set: fn(&mut Config, &[u8]) -> Result<(), String>,
}

impl Setting {
    pub fn named(name: &[u8]) -> Option<&'static Setting> {
        SETTINGS.iter().find(|setting| setting.name.as_bytes().eq_ignore_ascii_case(name))
    }

    /// Whether it bears on which keys one server keeps, rather than on what lies around it.
    pub fn is_of_cache(&self) -> bool {
        SETTINGS[..OF_CACHE].iter().any(|setting| setting.name == self.name)
    }

    /// A pattern does not find it.
    pub(crate) fn is_hidden(&self) -> bool {
        self.name == "rdb-key-save-delay"
    }
}

const INT_MAX: u32 = i32::MAX as u32;
/// Ten seconds a key. Redis allows more, but the clock here would overflow.
const MOST_DELAY: i32 = 10_000_000;

macro_rules! setting {
    ($name:literal, $since:expr, $field:ident, $show:expr, $parse:expr) => {
        Setting {
            name: $name,
            since: $since,
            get: |config| ($show)(config.$field).to_string(),
            set: |config, text| ($parse)(text).map(|value| config.$field = value),
        }
    };
}

const OF_CACHE: usize = 11;

pub static SETTINGS: [Setting; 22] = [
    setting!("maxmemory", Release::OLD, maxmemory, |bytes: Bytes| bytes.0, memory),
    setting!("maxmemory-policy", Release::OLD, policy, Policy::name, policy),
    setting!("maxmemory-samples", Release::OLD, samples, u64::from, |text| within(text, 1, INT_MAX)),
    setting!("maxmemory-eviction-tenacity", Release(6, 2), tenacity, u64::from, |text| within(text, 0, 100)),
    setting!("active-expire-effort", Release(6, 0), effort, u64::from, |text| within(text, 1, 10)),
    setting!("hz", Release::OLD, hz, u64::from, |text| within(text, 0, INT_MAX).map(|hz| hz.clamp(1, MAX_HZ))),
    setting!("dynamic-hz", Release::OLD, dynamic_hz, yes_or_no, switch),
    setting!("activerehashing", Release::OLD, active_rehashing, yes_or_no, switch),
    setting!("lfu-log-factor", Release::OLD, lfu_log_factor, u64::from, |text| within(text, 0, INT_MAX)),
    setting!("lfu-decay-time", Release::OLD, lfu_decay_time, u64::from, |text| within(text, 0, INT_MAX)),
    setting!("databases", Release::OLD, databases, usize::from, |_| Err(IMMUTABLE.to_owned())),
    setting!("lazyfree-lazy-eviction", Release::OLD, lazy_eviction, yes_or_no, switch),
    setting!("lazyfree-lazy-expire", Release::OLD, lazy_expire, yes_or_no, switch),
    setting!("lazyfree-lazy-server-del", Release::OLD, lazy_server_del, yes_or_no, switch),
    setting!("lazyfree-lazy-user-del", Release(6, 0), lazy_user_del, yes_or_no, switch),
    setting!("lazyfree-lazy-user-flush", Release(6, 2), lazy_user_flush, yes_or_no, switch),
    setting!("notify-keyspace-events", Release::OLD, notify, Classes::from, Classes::parse),
    setting!("appendonly", Release::OLD, append_only, yes_or_no, switch),
    setting!("rdb-key-save-delay", Release(6, 0), key_save_delay, i32::from, |text| within(text, i32::MIN, MOST_DELAY)),
    setting!("repl-backlog-size", Release::OLD, backlog_size, |bytes: Bytes| bytes.0, backlog_size),
    setting!("replica-ignore-maxmemory", Release::OLD, replica_ignores_limit, yes_or_no, switch),
    setting!("slave-ignore-maxmemory", Release::OLD, replica_ignores_limit, yes_or_no, switch),
];

pub(crate) const IMMUTABLE: &str = "can't set immutable config";

fn within<T: TryFrom<i64> + PartialOrd + Copy + std::fmt::Display>(text: &[u8], low: T, high: T) -> Result<T, String> {
    let number = integer(text).ok_or("argument couldn't be parsed into an integer")?;
    let number = T::try_from(number).ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| format!("argument must be between {low} and {high} inclusive"))
}

fn backlog_size(text: &[u8]) -> Result<Bytes, String> {
    let size = Some(memory(text)?).filter(|size| (1..=i64::MAX as u64).contains(&size.0));
    size.map(|size| size.max(backlog::SMALLEST))
        .ok_or_else(|| format!("argument must be between 1 and {} inclusive", i64::MAX))
}

fn yes_or_no(on: bool) -> &'static str {
    if on { "yes" } else { "no" }
}

fn switch(text: &[u8]) -> Result<bool, String> {
    let matches = |on: &bool| yes_or_no(*on).as_bytes().eq_ignore_ascii_case(text);
    [true, false].into_iter().find(matches).ok_or_else(|| "argument must be 'yes' or 'no'".to_owned())
}

fn policy(text: &[u8]) -> Result<Policy, String> {
    let names = || Policy::ALL.map(|(name, _)| name).join(", ");
    Policy::named(text).ok_or_else(|| format!("argument(s) must be one of the following: {}", names()))
}

/// Digits and a unit. `k`, `m` and `g` are powers of 1000; `kb`, `mb` and `gb` of 1024.
pub fn memory(text: &[u8]) -> Result<Bytes, String> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let unit: u64 = match unit.to_ascii_lowercase().as_slice() {
        b"" | b"b" => 1,
        b"k" => 1_000,
        b"kb" => 1 << 10,
        b"m" => 1_000_000,
        b"mb" => 1 << 20,
        b"g" => 1_000_000_000,
        b"gb" => 1 << 30,
        _ => return Err("argument must be a memory value".to_owned()),
    };
    let number =
        digits.iter().fold(0_u64, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    Ok(Bytes(number.wrapping_mul(unit)))
}
