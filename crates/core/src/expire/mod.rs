//! Expiry. A deadline sets off nothing: a key stays in memory until one of two things finds that it has passed.
//!
//! - [`lazy`]: a command asks for the key.
//! - [`active`]: the expiry cycle happens to sample it.

pub mod active;
pub mod effort;
pub mod lazy;
pub(crate) mod round;

pub use active::{ActiveExpiry, Cycle, ExpiryStep, Verdict};
pub use effort::{Effort, Tally, Threshold};
pub use lazy::LookupStep;
