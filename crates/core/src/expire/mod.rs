//! Expiry. A deadline sets off nothing: a key stays in memory until one of two things finds that it has passed.
//!
//! - [`lazy`]: a command asks for the key.
//! - [`active`]: the expiry cycle happens to sample it.
//!
//! In Redis 8 and Valkey the [`fields`] of a hash can have deadlines too.

pub mod active;
pub mod effort;
pub mod fields;
pub mod lazy;
pub(crate) mod round;

pub use active::{ActiveExpiry, Cycle, ExpiryStep, Verdict};
pub use effort::{Effort, Tally, Threshold};
pub use fields::FieldStep;
pub use lazy::LookupStep;
