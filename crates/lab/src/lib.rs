//! The Lab: the same engine at production scale, on generated traffic or on the user's own [`files`].
//!
//! An [`experiment::Setup`] is a list of [`task::Task`]s, which run anywhere and in any order. [`report`] turns
//! whatever outcomes have come back into charts and findings.

mod baseline;
pub mod experiment;
pub mod files;
pub mod replay;
pub mod report;
mod stale;
pub mod task;
pub mod timeline;
pub mod trace;
