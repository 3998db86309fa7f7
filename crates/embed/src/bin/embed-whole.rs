//! The same program as `embed`, built with every command and figure.

mod program;

fn main() {}
