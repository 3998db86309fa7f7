//! The course runs as Redis 8.8. Each lesson must hold on the other current servers too, or name the one that differs.

use keyfall_core::Version;
use keyfall_course::lesson::{Audit, Lesson, Study};
use keyfall_sim::script::size;

use crate::{STATIC, course};

/// A page may wait for a lucky draw, and another table needs another seed for that.
const SEEDS: u64 = 40;

/// With the same room for keys under each limit.
fn as_version(text: &str, version: Version, seed: u64) -> String {
    let [from, to] = [Version::CURRENT, version].map(|version| version.layout().empty_server.0);
    let converted = text.lines().map(|line| {
        let mut words: Vec<_> = line.split(' ').map(str::to_owned).collect();
        let limit = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["@version", "8.8"] => return format!("@version {version}"),
            ["@seed", own] => return format!("@seed {}", own.parse::<u64>().unwrap() + seed),
            ["CONFIG", "SET", "maxmemory", ..] | ["@goal", "maxmemory", ..] => 3,
            _ => return line.to_owned(),
        };
        let bytes = size(words[limit].as_bytes()).unwrap().0;
        words[limit] = if bytes == 0 { 0 } else { bytes + to - from }.to_string();
        words.join(" ")
    });
    converted.collect::<Vec<_>>().join("\n")
}

/// Which choice is right in each question, if the lesson plays and its challenge works. Numbers are offered in order,
/// so one may differ within its rank. Which key is chosen is left to chance.
fn answers(text: &str) -> Option<Vec<usize>> {
    let lesson = Lesson::parse(text).ok()?;
    let mut audit = Audit::new(lesson.clone());
    audit.work(&mut || true);
    let mut study = Study::new(lesson);
    study.work(&mut || true);
    let questions =
        study.questions().iter().flatten().filter(|question| question.choices[question.correct].key.is_none());
    audit.has_passed().then(|| questions.map(|question| question.correct).collect())
}

fn assert_each_lesson_holds_or_names(version: Version, name: &str) {
    let silent = course().into_iter().filter(|lesson| {
        let text = std::fs::read_to_string(format!("{STATIC}/{lesson}.md")).unwrap();
        let expected = answers(&text).unwrap();
        let seeds = if text.contains("@seed") { SEEDS } else { 1 };
        let holds = (0..seeds).any(|seed| answers(&as_version(&text, version, seed)).as_ref() == Some(&expected));
        !holds && !text.contains(name)
    });
    assert_eq!(silent.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_lesson_holds_on_redis_7_2_or_says_so() {
    assert_each_lesson_holds_or_names(Version::V7_2, "Redis 7.2");
}

#[test]
fn each_lesson_holds_on_valkey_or_says_so() {
    assert_each_lesson_holds_or_names(Version::Valkey9_1, "Valkey");
}
