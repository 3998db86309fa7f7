//! The lessons and the class that come with Keyfall.

use keyfall_sim::lesson::Lesson;
use keyfall_sim::{Catalogue, Language, drill};

/// Each file's name without `.md`, and its text: `01-ttl`, `01-ttl.zh`, and so on.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

pub struct Course {
    pub lessons: Vec<Entry>,
    /// A playlist: each page stands for a lesson, and its prose is the speaker's notes.
    pub class: Lesson,
    decks: [Lesson; 2],
}

/// A file whose every page runs alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deck {
    Myths,
    Interview,
}

impl Deck {
    pub const ALL: [Deck; 2] = [Deck::Myths, Deck::Interview];

    pub fn route(self) -> &'static str {
        ["myths", "interview"][self as usize]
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

/// A lesson that has no translation keeps its own words.
fn read(name: &str, language: Language) -> Lesson {
    let text = |name: &str| FILES.iter().find(|(its, _)| *its == name).map(|(_, text)| *text);
    let lesson = Lesson::parse(text(name).unwrap_or_default());
    let translated = match text(&format!("{name}.{}", language.code())) {
        Some(translation) => lesson.and_then(|lesson| lesson.translated(translation)),
        None => lesson,
    };
    translated.expect("a test reads every lesson")
}

impl Course {
    pub fn new(language: Language) -> Course {
        let names = FILES
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| name.starts_with(|first: char| first.is_ascii_digit()) && !name.contains('.'));
        let lessons = names
            .map(|name| Entry { id: name.split_once('-').map_or(name, |(_, id)| id), lesson: read(name, language) });
        Course {
            lessons: lessons.collect(),
            class: read("class", language),
            decks: Deck::ALL.map(|deck| read(deck.route(), language)),
        }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.lessons.iter().position(|entry| entry.id == id)
    }

    pub fn lesson(&self, id: &str) -> Option<&Lesson> {
        Some(&self.lessons[self.position(id)?].lesson)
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
        let (deck, index) = (Deck::ALL.into_iter().find(|deck| deck.route() == name)?, number.checked_sub(1)? as usize);
        Some((Shelved::Card(deck, index), self.deck(deck).excerpt(index)?))
    }

    /// A whole lesson file, to start one's own from.
    pub fn example(&self) -> &'static str {
        FILES[0].1
    }

    pub fn playlist(&self) -> Vec<&str> {
        self.class.pages.iter().filter_map(|page| Some(page.plays.as_ref()?.0.as_str())).collect()
    }
}
