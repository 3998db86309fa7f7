//! A simulated Redis server.
//!
//! The server has no clock, socket or thread of its own. A driver hands it the time, commands and timer
//! events, and it reports each decision that it takes as a [`Step`] to an [`Observer`].
//!
//! To learn how Redis works, read [`expire`], [`evict`] and [`pool`], then [`lru`] and [`lfu`].
//! What lies around one server starts at [`journal`], [`replica`], [`restart`] and [`fork`].

pub mod allowance;
mod backlog;
pub mod cluster;
pub mod commands;
pub mod config;
pub mod cost;
mod cron;
pub mod db;
pub mod dict;
pub mod disk;
pub mod entry;
pub mod evict;
pub mod expire;
pub mod fork;
mod glob;
pub mod journal;
mod keyspace;
pub mod lazyfree;
pub mod lfu;
pub mod lru;
mod lull;
pub mod memory;
pub mod name;
pub mod notify;
pub mod object;
pub mod pages;
pub mod pool;
pub mod profile;
pub mod replica;
mod reply;
pub mod restart;
mod sampling;
mod server;
pub mod step;
mod units;
pub mod value;

pub use config::{Config, Policy};
pub use lull::Rhythm;
pub use name::Key;
pub use profile::Version;
pub use reply::Reply;
pub use server::{Server, Stats};
pub use step::{Observer, Step, Subject, Unobserved};
pub use units::{Bytes, Millis, Nanos};

/// The one generator in use. It is named, because the library's default ones differ between platforms.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
