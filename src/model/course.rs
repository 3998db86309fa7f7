//! The lessons and the class that come with Keyfall.

use keyfall_sim::Language;
use keyfall_sim::lesson::Lesson;

/// Each file's name without `.md`, and its text: `01-ttl`, `01-ttl.zh`, and so on.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
const CLASS: &[(&str, &str)] =
    &[("class", include_str!("../../static/class.md")), ("class.zh", include_str!("../../static/class.zh.md"))];

pub struct Course {
    pub lessons: Vec<Entry>,
    /// A playlist: each page stands for a lesson, and its prose is the speaker's notes.
    pub class: Lesson,
}

pub struct Entry {
    pub id: &'static str,
    pub lesson: Lesson,
}

/// A lesson that has no translation keeps its own words.
fn read(files: &[(&str, &str)], name: &str, language: Language) -> Lesson {
    let text = |name: &str| files.iter().find(|(its, _)| *its == name).map(|(_, text)| *text);
    let lesson = Lesson::parse(text(name).unwrap_or_default());
    let translated = match text(&format!("{name}.{}", language.code())) {
        Some(translation) => lesson.and_then(|lesson| lesson.translated(translation)),
        None => lesson,
    };
    translated.expect("a test reads every lesson")
}

impl Course {
    pub fn new(language: Language) -> Course {
        let names = FILES.iter().map(|(name, _)| *name).filter(|name| !name.contains('.'));
        let lessons = names.map(|name| Entry {
            id: name.split_once('-').map_or(name, |(_, id)| id),
            lesson: read(FILES, name, language),
        });
        Course { lessons: lessons.collect(), class: read(CLASS, "class", language) }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.lessons.iter().position(|entry| entry.id == id)
    }

    pub fn lesson(&self, id: &str) -> Option<&Lesson> {
        Some(&self.lessons[self.position(id)?].lesson)
    }

    /// A whole lesson file, to start one's own from.
    pub fn example(&self) -> &'static str {
        FILES[0].1
    }

    pub fn playlist(&self) -> Vec<&str> {
        self.class.pages.iter().filter_map(|page| Some(page.plays.as_ref()?.0.as_str())).collect()
    }
}
