//! The ready class: its plan, the way from lesson to lesson, and its last slide.

mod closing;
mod stepping;
mod view;

pub use closing::closing;
pub use view::view;
