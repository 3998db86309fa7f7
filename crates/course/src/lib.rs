//! What is taught and asked: lessons, questions and drills, and the links that carry a run or a lesson to someone else.

pub mod demo;
pub mod drill;
pub mod headroom;
pub mod lesson;
pub mod lfu_table;
pub mod link;
pub mod policy_table;
pub mod question;
pub mod shop;
