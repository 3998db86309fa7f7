//! A simulated Redis server.
//!
//! The server has no clock, socket or thread of its own. A driver hands it the time, commands and timer
//! events, and it reports each decision that it takes as a [`Step`] to an [`Observer`].
//!
//! To learn how Redis works, read [`expire`], [`evict`] and [`pool`], then [`lru`] and [`lfu`].

pub mod commands;
pub mod config;
pub mod cost;
mod cron;
pub mod db;
pub mod dict;
pub mod entry;
pub mod evict;
pub mod expire;
mod glob;
mod keyspace;
pub mod lfu;
pub mod lru;
mod lull;
pub mod memory;
pub mod name;
pub mod object;
pub mod pool;
pub mod profile;
mod reply;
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
