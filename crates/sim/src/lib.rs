//! What drives the simulated server: scripts, workloads, history, frames and captions.
//!
//! Data runs one way: a [`Script`] feeds a [`World`], whose server reports steps; a [`Session`] picks one and
//! captures a [`Frame`], which is all that a view needs.

pub mod compare;
pub mod completion;
pub mod drill;
pub mod files;
pub mod frame;
pub mod headroom;
pub mod history;
pub mod lab;
pub mod lesson;
pub mod lfu_table;
pub mod link;
pub mod load;
pub mod message;
pub mod narrator;
pub mod question;
pub mod redis_cli;

pub mod scenario;
pub mod script;
mod session;
pub mod shortcut;

mod world;
mod zipf;

pub use frame::Frame;
pub use message::{Catalogue, Language, Message};
pub use script::{Script, ScriptError};
pub use session::{Exchange, Session};
pub use world::{Event, EventLoop, Filling, Incident, Outcome, World, fleet};
