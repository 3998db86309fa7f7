//! The program of the home page and the article. It is built with the feature `basic`.

mod program;

fn main() {}
