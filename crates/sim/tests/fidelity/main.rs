//! The simulation against measurements of real servers, each by the method that the measurement used.
//!
//! Every test also keeps its table in `docs/fidelity.md` current: `./dev fidelity` rewrites them.

mod client;
mod drain;
mod hit_ratio;
mod lfu_counter;
mod lru_picture;
mod memory;
mod report;
mod staleness;
