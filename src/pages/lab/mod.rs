//! The Lab, and an experiment within a lesson.

mod axis;
mod chart;
mod export;
mod files;
mod map;
mod state;
mod view;

pub use state::{Job, Lab, LabAction};
pub use view::{inset, view};
