//! Tables of real against simulated figures, which fail the test where a figure is out of bounds.

use std::ops::RangeInclusive;
use std::sync::Mutex;

const DOC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/fidelity.md");
static WRITING: Mutex<()> = Mutex::new(());

pub struct Table {
    name: &'static str,
    text: String,
    misses: Vec<String>,
}

impl Table {
    pub fn new(name: &'static str, header: &[&str]) -> Table {
        Table {
            name,
            text: format!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len())),
            misses: Vec::new(),
        }
    }

    pub fn row(&mut self, label: impl std::fmt::Display) {
        self.text += &format!("\n| {label} |");
    }

    pub fn text(&mut self, text: impl std::fmt::Display) {
        self.text += &format!(" {text} |");
    }

    /// Shows `real / simulated`.
    pub fn cell(&mut self, real: f64, simulated: f64, decimals: usize, allowed: RangeInclusive<f64>) {
        self.require(simulated, allowed);
        self.text(format!("{real:.decimals$} / {simulated:.decimals$}"));
    }

    pub fn require(&mut self, simulated: f64, allowed: RangeInclusive<f64>) {
        if !allowed.contains(&simulated) {
            self.misses.push(format!("{} {simulated} is outside {allowed:?}", self.text.lines().last().unwrap()));
        }
    }

    pub fn finish(self) {
        assert!(self.misses.is_empty(), "{}\n\n{}", self.text, self.misses.join("\n"));
        let _lock = WRITING.lock();
        let doc = std::fs::read_to_string(DOC).unwrap();
        let opening = format!("<!-- {} -->\n", self.name);
        let (before, rest) = doc.split_once(&opening).unwrap();
        let (old, after) = rest.split_once("<!-- end -->").unwrap();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(DOC, format!("{before}{opening}{}\n<!-- end -->{after}", self.text)).unwrap();
        } else {
            assert_eq!(old.trim(), self.text, "docs/fidelity.md is out of date: run ./dev fidelity");
        }
    }
}

pub fn within(real: f64, tolerance: f64) -> RangeInclusive<f64> {
    real - tolerance..=real + tolerance
}
