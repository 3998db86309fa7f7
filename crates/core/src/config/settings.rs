//! The settings as CONFIG knows them: their names and bounds, and their values as text.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Classes, ClientLimit, Config, MAX_HZ, Policy};
use crate::profile::{Feature, Version};
use crate::store::value::integer;
use crate::units::Bytes;

const INT_MAX: u32 = i32::MAX as u32;
/// Ten seconds a key. Redis allows more, but the clock here would overflow.
const MOST_DELAY: i32 = 10_000_000;
const SMALLEST_BACKLOG: Bytes = Bytes(16 << 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Setting {
    Maxmemory,
    MaxmemoryPolicy,
    MaxmemorySamples,
    MaxmemoryEvictionTenacity,
    MaxmemoryClients,
    ActiveExpireEffort,
    Hz,
    DynamicHz,
    Activerehashing,
    LfuLogFactor,
    LfuDecayTime,
    Databases,
    LazyfreeLazyEviction,
    LazyfreeLazyExpire,
    LazyfreeLazyServerDel,
    LazyfreeLazyUserDel,
    LazyfreeLazyUserFlush,
    NotifyKeyspaceEvents,
    Appendonly,
    RdbKeySaveDelay,
    ReplBacklogSize,
    ReplicaIgnoreMaxmemory,
    SlaveIgnoreMaxmemory,
}

impl Setting {
    pub fn named(name: &[u8]) -> Option<Setting> {
        str::from_utf8(name).ok()?.parse().ok()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What a version needs to have this setting.
    pub fn feature(self) -> Option<Feature> {
        match self {
            Setting::MaxmemoryEvictionTenacity => Some(Feature::EvictionTenacity),
            Setting::MaxmemoryClients => Some(Feature::ClientEviction),
            Setting::DynamicHz => Some(Feature::DynamicHz),
            Setting::ActiveExpireEffort => Some(Feature::ExpireEffort),
            Setting::LazyfreeLazyUserDel => Some(Feature::LazyUserDel),
            Setting::LazyfreeLazyUserFlush => Some(Feature::LazyUserFlush),
            Setting::RdbKeySaveDelay => Some(Feature::KeySaveDelay),
            _ => None,
        }
    }

    pub fn is_in(self, version: Version) -> bool {
        self.feature().is_none_or(|feature| version.has(feature))
    }

    /// Whether it bears on which strings one server keeps, and so on the replay of a trace.
    pub fn affects_replay(self) -> bool {
        use Setting::*;
        match self {
            Maxmemory
            | MaxmemoryPolicy
            | MaxmemorySamples
            | MaxmemoryEvictionTenacity
            | ActiveExpireEffort
            | Hz
            | DynamicHz
            | Activerehashing
            | LfuLogFactor
            | LfuDecayTime
            | Databases => true,
            LazyfreeLazyEviction
            | LazyfreeLazyExpire
            | LazyfreeLazyServerDel
            | LazyfreeLazyUserDel
            | LazyfreeLazyUserFlush
            | MaxmemoryClients
            | NotifyKeyspaceEvents
            | Appendonly
            | RdbKeySaveDelay
            | ReplBacklogSize
            | ReplicaIgnoreMaxmemory
            | SlaveIgnoreMaxmemory => false,
        }
    }

    /// A pattern does not find it.
    pub(crate) fn is_hidden(self) -> bool {
        self == Setting::RdbKeySaveDelay
    }

    pub fn get(self, config: &Config) -> String {
        let value: &dyn std::fmt::Display = match self {
            Setting::Maxmemory => &config.maxmemory.0,
            Setting::MaxmemoryPolicy => &config.policy.name(),
            Setting::MaxmemorySamples => &config.samples,
            Setting::MaxmemoryEvictionTenacity => &config.tenacity,
            Setting::MaxmemoryClients => match config.client_limit {
                ClientLimit::Bytes(bytes) => return bytes.0.to_string(),
                ClientLimit::Percent(percent) => return format!("{percent}%"),
            },
            Setting::ActiveExpireEffort => &config.effort,
            Setting::Hz => &config.hz,
            Setting::DynamicHz => &yes_or_no(config.dynamic_hz),
            Setting::Activerehashing => &yes_or_no(config.active_rehashing),
            Setting::LfuLogFactor => &config.lfu_log_factor,
            Setting::LfuDecayTime => &config.lfu_decay_time,
            Setting::Databases => &config.databases,
            Setting::LazyfreeLazyEviction => &yes_or_no(config.lazy_eviction),
            Setting::LazyfreeLazyExpire => &yes_or_no(config.lazy_expire),
            Setting::LazyfreeLazyServerDel => &yes_or_no(config.lazy_server_del),
            Setting::LazyfreeLazyUserDel => &yes_or_no(config.lazy_user_del),
            Setting::LazyfreeLazyUserFlush => &yes_or_no(config.lazy_user_flush),
            Setting::NotifyKeyspaceEvents => &config.notify,
            Setting::Appendonly => &yes_or_no(config.append_only),
            Setting::RdbKeySaveDelay => &config.key_save_delay,
            Setting::ReplBacklogSize => &config.backlog_size.0,
            Setting::ReplicaIgnoreMaxmemory | Setting::SlaveIgnoreMaxmemory => &yes_or_no(config.replica_ignores_limit),
        };
        value.to_string()
    }

    /// Fails with the reason that Redis gives.
    pub fn set(self, config: &mut Config, text: &[u8], version: Version) -> Result<(), String> {
        match self {
            Setting::Maxmemory => config.maxmemory = memory(text)?,
            Setting::MaxmemoryPolicy => config.policy = policy(text, version)?,
            Setting::MaxmemorySamples => config.samples = within(text, 1, version.rules().most_samples)?,
            Setting::MaxmemoryClients => config.client_limit = client_limit(text)?,
            Setting::MaxmemoryEvictionTenacity => config.tenacity = within(text, 0, 100)?,
            Setting::ActiveExpireEffort => config.effort = within(text, 1, 10)?,
            Setting::Hz => config.hz = within(text, 0, INT_MAX)?.clamp(1, MAX_HZ),
            Setting::DynamicHz => config.dynamic_hz = switch(text)?,
            Setting::Activerehashing => config.active_rehashing = switch(text)?,
            Setting::LfuLogFactor => config.lfu_log_factor = within(text, 0, INT_MAX)?,
            Setting::LfuDecayTime => config.lfu_decay_time = within(text, 0, INT_MAX)?,
            Setting::Databases => return Err(IMMUTABLE.to_owned()),
            Setting::LazyfreeLazyEviction => config.lazy_eviction = switch(text)?,
            Setting::LazyfreeLazyExpire => config.lazy_expire = switch(text)?,
            Setting::LazyfreeLazyServerDel => config.lazy_server_del = switch(text)?,
            Setting::LazyfreeLazyUserDel => config.lazy_user_del = switch(text)?,
            Setting::LazyfreeLazyUserFlush => config.lazy_user_flush = switch(text)?,
            Setting::NotifyKeyspaceEvents => config.notify = Classes::parse(text, version)?,
            Setting::Appendonly => config.append_only = switch(text)?,
            Setting::RdbKeySaveDelay => config.key_save_delay = within(text, i32::MIN, MOST_DELAY)?,
            Setting::ReplBacklogSize => config.backlog_size = backlog_size(text)?,
            Setting::ReplicaIgnoreMaxmemory | Setting::SlaveIgnoreMaxmemory => {
                config.replica_ignores_limit = switch(text)?
            }
        }
        Ok(())
    }
}

pub(crate) const IMMUTABLE: &str = "can't set immutable config";

fn within<T: TryFrom<i64> + PartialOrd + Copy + std::fmt::Display>(text: &[u8], low: T, high: T) -> Result<T, String> {
    let number = integer(text).ok_or("argument couldn't be parsed into an integer")?;
    let number = T::try_from(number).ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| format!("argument must be between {low} and {high} inclusive"))
}

fn backlog_size(text: &[u8]) -> Result<Bytes, String> {
    let size = Some(memory(text)?).filter(|size| (1..=i64::MAX as u64).contains(&size.0));
    size.map(|size| size.max(SMALLEST_BACKLOG))
        .ok_or_else(|| format!("argument must be between 1 and {} inclusive", i64::MAX))
}

fn yes_or_no(on: bool) -> &'static str {
    if on { "yes" } else { "no" }
}

fn switch(text: &[u8]) -> Result<bool, String> {
    let matches = |on: &bool| yes_or_no(*on).as_bytes().eq_ignore_ascii_case(text);
    [true, false].into_iter().find(matches).ok_or_else(|| "argument must be 'yes' or 'no'".to_owned())
}

fn policy(text: &[u8], version: Version) -> Result<Policy, String> {
    let names = || Policy::all_in(version).map(Policy::name).collect::<Vec<_>>().join(", ");
    match Policy::named(text) {
        Some(policy) if policy.is_in(version) => Ok(policy),
        Some(policy) => Err(Feature::Lrm.missing_from(version, policy.name())),
        None => Err(format!("argument(s) must be one of the following: {}", names())),
    }
}

fn client_limit(text: &[u8]) -> Result<ClientLimit, String> {
    let unreadable = || "argument must be a memory or percent value".to_owned();
    match text.strip_suffix(b"%").map(integer) {
        None => memory(text).map(ClientLimit::Bytes).map_err(|_| unreadable()),
        Some(Some(0)) => Ok(ClientLimit::Bytes(Bytes(0))),
        Some(Some(percent @ 1..=100)) => Ok(ClientLimit::Percent(percent as u8)),
        Some(Some(101..)) => Err("percentage argument must be less or equal to 100".to_owned()),
        Some(_) => Err(unreadable()),
    }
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
