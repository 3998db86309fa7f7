//! The Sandbox: any script, with a console, settings and a comparison.

mod compare;
mod sidebar;
mod state;
mod view;

pub use compare::{Chooser, compare};
pub use state::{Arrival, Sandbox};
pub use view::view;
