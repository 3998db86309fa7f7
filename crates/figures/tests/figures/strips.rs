//! Six moments of each clip, as pages to look at.

use std::fs;

use keyfall_figures::{Canvas, svg};
use keyfall_words::{Catalogue, Language};

use crate::clips::CLIPS;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test-results/strips");
const TOKENS: &str = include_str!("../../../../static/styles/tokens.css");
const LAYOUT: &str = "body { display: grid; grid-template-columns: repeat(3, max-content); gap: 10px; margin: 10px; \
    width: max-content; background: var(--page) } svg { padding: 12px; border-radius: 12px; background: var(--card) }";

#[test]
fn each_clip_is_written_as_a_strip_in_which_something_moves() {
    fs::create_dir_all(FOLDER).unwrap();
    let rooms = [("laptop", 620.0, 320.0, Language::English), ("phone", 340.0, 230.0, Language::Chinese)];
    for (room, width, height, language) in rooms {
        let words = Catalogue::new(language);
        for clip in CLIPS {
            let motion = clip.motion(&Canvas::new(width, height, &words));
            let mut moments =
                [0.0, 0.25, 0.45, 0.65, 0.83, 1.0].map(|at| svg::paint(&motion.at(at * motion.millis))).to_vec();
            let style = format!("<style>{TOKENS}{}{LAYOUT}</style>", svg::STYLESHEET);
            let page = format!(r#"<!doctype html><meta charset="utf-8">{style}{}"#, moments.concat());
            fs::write(format!("{FOLDER}/{}.{room}.html", clip.name), page).unwrap();

            moments.dedup();
            assert!(moments.len() >= 3, "{} stands still", clip.name);
        }
    }
}
