//! The settings that are simulated, with their defaults.

mod classes;
mod policy;
mod settings;

pub use classes::{Class, Classes};
pub use policy::{Policy, Ranking};
pub(crate) use settings::IMMUTABLE;
pub use settings::{Setting, memory};

use crate::units::Bytes;

/// `CONFIG_MAX_HZ`.
pub const MAX_HZ: u32 = 500;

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
