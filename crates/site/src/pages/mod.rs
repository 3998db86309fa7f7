//! The pages that have an address of their own.

mod article;
mod cards;
mod cheat_sheet;
mod home;
mod interview;
mod lessons;

use keyfall_course::demo::Demo;
use keyfall_embed::LIVE;
use keyfall_figures::Scene;
use keyfall_words::Language;
use maud::Markup;

use crate::context::{Context, Library, Told};
use crate::prose::slug;

/// Each number is a place in its list of the [`Library`].
pub enum Subject {
    Home,
    Article,
    Lessons,
    Lesson(usize),
    Interview,
    Question(usize),
    Card(usize),
    Myths,
    Myth(usize),
    CheatSheet,
    Figure(&'static str),
}

pub struct Page {
    pub title: String,
    pub description: String,
    /// Of its `main`.
    pub class: &'static str,
    pub content: Markup,
    pub preview: Scene,
}

fn titled(heading: &str) -> String {
    format!("{} · Keyfall", heading.replace('`', ""))
}

impl Subject {
    pub fn figures() -> impl Iterator<Item = &'static str> {
        Demo::names().chain([LIVE])
    }

    pub fn all(library: &Library) -> Vec<Subject> {
        let mut all = vec![Subject::Home, Subject::Article, Subject::Lessons];
        all.extend((0..library.lessons.len()).map(Subject::Lesson));
        all.extend([Subject::Interview, Subject::Myths, Subject::CheatSheet]);
        all.extend((0..interview::questions(&library.questions[0]).len()).map(Subject::Question));
        all.extend((0..library.cards.len()).map(Subject::Card));
        all.extend((0..library.myths.len()).map(Subject::Myth));
        all.extend(Subject::figures().map(Subject::Figure));
        all
    }

    /// Under a language's folder. It comes from the English heading, in both.
    pub fn path(&self, library: &Library) -> String {
        let heading = |card: &Told| slug(&card.lesson[0].pages[0].words.heading);
        match *self {
            Subject::Home => "home/".to_owned(),
            Subject::Article => String::new(),
            Subject::Lessons => "learn/".to_owned(),
            Subject::Lesson(index) => format!("learn/{}/", library.lessons[index].id),
            Subject::Interview => "interview/".to_owned(),
            Subject::Question(index) => {
                format!("interview/{}/", slug(interview::questions(&library.questions[0])[index].heading))
            }
            Subject::Card(index) => format!("interview/{}/", heading(&library.cards[index])),
            Subject::Myths => "myths/".to_owned(),
            Subject::Myth(index) => format!("myths/{}/", heading(&library.myths[index])),
            Subject::CheatSheet => "cheatsheet/".to_owned(),
            Subject::Figure(name) => format!("figure/{name}/"),
        }
    }

    pub fn page(&self, context: &Context) -> Page {
        match *self {
            Subject::Home => home::home(context),
            Subject::Article => article::article(context),
            Subject::Lessons => lessons::contents(context),
            Subject::Lesson(index) => lessons::lesson(context, &context.library.lessons[index]),
            Subject::Interview => interview::contents(context),
            Subject::Question(index) => interview::question(context, index),
            Subject::Card(index) => cards::card(context, &context.library.cards[index]),
            Subject::Myths => cards::myths(context),
            Subject::Myth(index) => cards::card(context, &context.library.myths[index]),
            Subject::CheatSheet => cheat_sheet::cheat_sheet(context),
            Subject::Figure(name) => home::alone(context, name),
        }
    }

    /// From the top of the site.
    pub fn path_in(&self, language: Language, library: &Library) -> String {
        format!("{}/{}", language.code(), self.path(library))
    }

    fn href(&self, context: &Context) -> String {
        context.site(&self.path(context.library))
    }
}
