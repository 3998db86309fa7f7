//! The lessons and the class that come with Keyfall.

use keyfall_course::drill;
use keyfall_course::lesson::Lesson;
use keyfall_figures::Figure;
use keyfall_words::{Catalogue, Language};

use strum::{EnumString, IntoStaticStr, VariantArray};

/// What the home page says of each lesson.
pub const COVERS: &[Cover] = include!(concat!(env!("OUT_DIR"), "/covers.rs"));

pub struct Cover {
    file: &'static str,
    pub id: &'static str,
    pub pages: usize,
    figure: &'static str,
    /// By language, its title and its summary.
    pub words: [(&'static str, &'static str); 2],
}

impl Cover {
    pub fn figure(&self) -> Figure {
        self.figure.parse().unwrap_or(Figure::Buckets)
    }
}

/// Empty until its texts have been fetched.
#[derive(Default)]
pub struct Course {
    pub lessons: Vec<Entry>,
    /// A playlist: each page stands for a lesson, and its prose is the speaker's notes.
    pub class: Lesson,
    decks: Vec<Lesson>,
    /// A whole lesson file, to start one's own from.
    pub example: String,
}

/// A file whose every page runs alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Deck {
    Myths,
    Interview,
}

impl Deck {
    pub fn route(self) -> &'static str {
        self.into()
    }

    /// The id under which a page opens as a lesson.
    pub fn card(self, index: usize) -> String {
        format!("{}-{}", self.route(), index + 1)
    }
}

/// Where a lesson comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelved {
    Lesson(usize),
    Card(Deck, usize),
    Drill(u32),
    Custom,
}

pub struct Entry {
    pub id: &'static str,
    pub lesson: Lesson,
}

/// In a bundle, each file follows a form feed and its name: `01-ttl`, `01-ttl.zh`, and so on.
fn file<'a>(bundle: &'a str, name: &str) -> Option<&'a str> {
    bundle.split('\u{c}').find_map(|file| file.strip_prefix(name)?.strip_prefix('\n'))
}

/// A lesson that has no translation keeps its own words.
fn read(bundle: &str, name: &str, language: Language) -> Lesson {
    let lesson = Lesson::parse(file(bundle, name).unwrap_or_default());
    let translated = match file(bundle, &format!("{name}.{}", language.code())) {
        Some(translation) => lesson.and_then(|lesson| lesson.translated(translation)),
        None => lesson,
    };
    translated.expect("a test reads every lesson")
}

impl Course {
    /// The bundle must be the one that this page was built with.
    pub fn new(bundle: &str, language: Language) -> Course {
        let read = |name: &str| read(bundle, name, language);
        Course {
            lessons: COVERS.iter().map(|cover| Entry { id: cover.id, lesson: read(cover.file) }).collect(),
            class: read("class"),
            decks: Deck::VARIANTS.iter().map(|deck| read(deck.route())).collect(),
            example: file(bundle, COVERS[0].file).unwrap_or_default().to_owned(),
        }
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.lessons.iter().position(|entry| entry.id == id)
    }

    pub fn deck(&self, deck: Deck) -> &Lesson {
        &self.decks[deck as usize]
    }

    /// What an id stands for: `sweep`, `myths-3` or `drill-42`.
    pub fn open(&self, id: &str, words: &Catalogue) -> Option<(Shelved, Lesson)> {
        if let Some(index) = self.position(id) {
            return Some((Shelved::Lesson(index), self.lessons[index].lesson.clone()));
        }
        let (name, number) = id.split_once('-').and_then(|(name, number)| Some((name, number.parse::<u32>().ok()?)))?;
        if name == "drill" {
            return Some((Shelved::Drill(number), drill::drill(number, words)));
        }
        let deck = name.parse().ok()?;
        let index = number.checked_sub(1)? as usize;
        Some((Shelved::Card(deck, index), self.deck(deck).excerpt(index)?))
    }

    pub fn playlist(&self) -> Vec<&str> {
        self.class.pages.iter().filter_map(|page| Some(page.plays.as_ref()?.0.as_str())).collect()
    }
}
