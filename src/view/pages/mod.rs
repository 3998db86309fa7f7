//! One view for each route.

mod author;
mod cheat_sheet;
mod class;
mod closing;
mod decks;
mod home;
mod lesson;
mod sandbox;
mod worksheet;

pub use author::author;
pub use cheat_sheet::cheat_sheet;
pub use class::class;
pub use closing::closing;
pub use decks::{interview, myths};
pub use home::home;
pub use lesson::lesson;
pub use sandbox::sandbox;
pub use worksheet::worksheet;
