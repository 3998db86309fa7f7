//! What drives the simulated server: scripts, generated traffic, and the event loop.
//!
//! A [`Script`] feeds a [`World`], which hands out one [`Event`] at a time and runs it on one of its servers.

pub mod app;
mod budget;
pub mod completion;
pub mod control;
mod difference;
mod event;
pub mod load;
pub mod redis_cli;
pub mod scenario;
pub mod script;
pub mod secrets;
mod world;
mod zipf;

pub use budget::Budget;
pub use difference::Difference;
pub use event::{Event, External, Filling, Outcome};
pub use script::{Script, ScriptError};
pub use world::{Counters, EventLoop, Progress, World, fleet};
