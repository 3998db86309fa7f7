//! What each step of a run means: where to stop, what to show there, and what to say.
//!
//! A [`Session`] picks a stop of a script's [`history`] and captures a [`Frame`], which is all that a view needs.
//! What is particular to one kind of step is in its module of [`topics`].

pub mod compare;
pub mod frame;
pub mod history;
pub mod live;
pub mod narrator;
mod session;
pub mod shortcut;
pub mod topics;

pub use frame::Frame;
pub use session::{Direction, Exchange, Passage, Session, SetAside};
pub use topics::{Cue, CuePattern};
