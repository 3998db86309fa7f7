//! The numbers that a page states without its run showing them, each worked out here.

use keyfall_core::evict::{lfu, lru, pool};
use keyfall_core::store::LruField;
use keyfall_core::{Config, Policy, Version};
use keyfall_course::lesson::Lesson;
use keyfall_course::lfu_table::HITS;
use keyfall_lab::experiment::{Dial, Setup};
use keyfall_sim::World;
use keyfall_words::Language;

/// By the page's heading, or for a lesson's title and summary by its title.
pub fn checked(lesson: &Lesson, heading: &str) -> Vec<f64> {
    vec![match heading {
        "Four one-time codes" => {
            let mut world = World::default();
            let mut script = lesson.script.clone();
            script.truncate(lesson.pages[0].lines.end - 1);
            script.push("@wait 5001ms").unwrap();
            world.play(&script).unwrap();
            world.server().count_stale() as f64
        }
        "In an interview" if lesson.title.starts_with("Eight policies") => Policy::all_in(Version::V7_2).count() as f64,
        "One allocation" => Version::V7_2.layout().string_key(7, 3, false).len() as f64,
        "A memory for samples" => pool::PLACES as f64,
        "Counting to a million in 8 bits" => HITS[HITS.len() - 1] as f64,
        "The factor" => {
            let reads: u64 = (lfu::INITIAL_COUNTER..u8::MAX)
                .map(|counter| lfu::odds(counter, Config::default().lfu_log_factor))
                .sum();
            (reads as f64 / 1e5).round() * 1e5
        }
        "After 45 days" => {
            let turn = lru::idle(LruField(1), LruField(0), Version::CURRENT).0 as f64 / 86_400_000.0;
            return vec![(f64::from(u16::MAX) / 1440.0).floor(), turn.floor()];
        }
        "Ten million logins" => Setup::parse("logins logins=10000000").unwrap().number(Dial::Logins) as f64,
        "Twenty myths" => crate::read("myths", Language::English).pages.len() as f64,
        _ => return Vec::new(),
    }]
}
