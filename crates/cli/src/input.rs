//! Opening a file or standard input within a budget, and showing progress on long work.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use keyfall_core::Bytes;
use keyfall_sim::Budget;

#[derive(clap::Args)]
pub struct Spending {
    /// The most of this computer's memory to hold at once, for a run's values, queues and replies, or an unpacked file
    #[arg(long, value_name = "SIZE", default_value = "1536mb", value_parser = size)]
    budget: Bytes,
}

impl Spending {
    pub fn budget(&self) -> Budget {
        Budget { bytes: self.budget, ..Budget::COMMAND_LINE }
    }
}

pub fn size(text: &str) -> Result<Bytes, &'static str> {
    let bytes = keyfall_sim::script::size(text.as_bytes());
    bytes.ok_or("use a whole number and one of b, k, kb, m, mb, g or gb")
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(|| name(path))?) })
}

/// A bar that shows only on a terminal, and leaves nothing behind.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left").expect("a valid template");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
