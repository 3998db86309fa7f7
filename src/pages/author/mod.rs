//! Writing a lesson.

mod state;
mod view;

pub use state::Draft;
pub use view::view;
