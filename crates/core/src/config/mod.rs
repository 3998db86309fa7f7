//! The settings that are simulated, with their defaults.

mod classes;
mod policy;
mod settings;

pub use classes::{Class, Classes};
pub use policy::{Policy, Ranking};
pub(crate) use settings::IMMUTABLE;
pub use settings::{Setting, memory};

use strum::VariantArray;

use crate::profile::Version;
use crate::units::Bytes;

/// `CONFIG_MAX_HZ`.
pub const MAX_HZ: u32 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// Zero means no limit.
    pub maxmemory: Bytes,
    pub policy: Policy,
    pub client_limit: ClientLimit,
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

/// `maxmemory-clients`. Zero means no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientLimit {
    Bytes(Bytes),
    /// Of `maxmemory`.
    Percent(u8),
}

impl Default for Config {
    fn default() -> Config {
        Config::of(Version::default())
    }
}

impl Config {
    /// What is still at the old version's default, or has no place in the new version, takes the new one's default.
    pub(crate) fn move_to(&mut self, new: Version, old: Version) {
        let defaults = Config::of(new);
        for setting in Setting::VARIANTS {
            let value = setting.get(self);
            let is_kept = value != setting.get(&Config::of(old)) && setting.set(self, value.as_bytes(), new).is_ok();
            if !is_kept {
                // `databases` cannot be set, and stays as it is.
                let _ = setting.set(self, setting.get(&defaults).as_bytes(), new);
            }
        }
    }

    /// A version's defaults.
    pub fn of(version: Version) -> Config {
        let is_valkey = version.rules().is_valkey();
        Config {
            client_limit: ClientLimit::Bytes(Bytes(0)),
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
            lazy_eviction: is_valkey,
            lazy_expire: is_valkey,
            lazy_server_del: is_valkey,
            lazy_user_del: is_valkey,
            lazy_user_flush: is_valkey,
            notify: Classes::default(),
            append_only: false,
            key_save_delay: 0,
            backlog_size: Bytes(if is_valkey { 10 << 20 } else { 1 << 20 }),
            replica_ignores_limit: true,
        }
    }
}
