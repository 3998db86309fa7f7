//! A lesson's worksheet and its answer key.

mod state;
mod view;

pub use state::Worksheet;
pub use view::view;
