//! What drives the simulated server: scripts, workloads, history, frames and captions.
//!
//! Data runs one way: a [`Script`] feeds a [`World`], whose server reports steps; a [`Session`] picks one and
//! captures a [`Frame`], which is all that a view needs.

mod budget;
pub mod compare;
pub mod completion;
mod difference;
pub mod drill;
mod event;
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
pub mod secrets;
mod session;
pub mod shortcut;
pub mod trace;
mod world;
mod zipf;

pub use budget::Budget;
pub use difference::Difference;
pub use event::{Event, Filling, Incident, Outcome};
pub use frame::Frame;
pub use message::{Catalogue, Language, Message};
pub use script::{Script, ScriptError};
pub use session::{Exchange, Session, SetAside};
pub use world::{EventLoop, World, fleet};
