//! Lessons: Markdown files with script lines, stops, questions and a challenge. `docs/lessons.md` is the manual.

mod attempt;
mod audit;
mod draft;
mod goal;
mod parse;
mod plan;
mod study;

pub use attempt::Attempt;
pub use audit::Audit;
pub use draft::draft;
pub use goal::{Goal, Judgement};
pub use plan::{Beat, Role};
pub use study::Study;

use crate::lab::experiment::Setup;
use crate::{Script, ScriptError, message};

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    /// The set-up, and then every page's lines.
    pub script: Script,
    /// For each line of the script, its line in the file.
    pub sources: Vec<usize>,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Its heading's line in the file.
    pub source: usize,
    pub words: Words,
    /// The script lines that it adds.
    pub lines: std::ops::Range<usize>,
    /// Those of them that it shows.
    pub listing: Vec<String>,
    pub stop: Option<Halt>,
    pub figure: Option<Figure>,
    /// An experiment of the Lab, which takes the place of the stage.
    pub lab: Option<Setup>,
    pub challenge: Option<Challenge>,
    /// It is what the learner should be able to say afterwards.
    pub is_takeaway: bool,
    /// In a playlist, the lesson that it stands for and the minutes that it should take.
    pub plays: Option<(String, u32)>,
}

/// All of a page that a translation replaces, as Markdown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    pub heading: String,
    pub prose: String,
    /// Shown once the question is answered or the challenge solved.
    pub then: String,
    pub hint: String,
    /// For the speaker.
    pub notes: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Halt {
    pub source: usize,
    pub manner: Manner,
    pub cue: String,
    pub decoys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Go straight there.
    Stop,
    /// Go there decision by decision.
    Walk,
    /// Pause before it, and ask.
    Ask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    LfuTable,
    Policies,
}

/// The learner acts between `set_up` and `trial`, and the goals are judged after that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Challenge {
    pub set_up: Script,
    pub trial: Script,
    pub solution: Script,
    pub goals: Vec<Goal>,
    /// The settings to offer controls for.
    pub settings: Vec<&'static str>,
}

impl Lesson {
    /// Every mistake in the file, by line.
    pub fn parse(text: &str) -> Result<Lesson, Vec<ScriptError>> {
        parse::lesson(text)
    }

    /// The same lesson in the words of a translation, which has the same headings and nothing but prose.
    pub fn translated(mut self, text: &str) -> Result<Lesson, Vec<ScriptError>> {
        let translation = Lesson::parse(text)?;
        if translation.pages.len() != self.pages.len() {
            return Err(vec![ScriptError { line: 1, cause: message!("lesson-translation", pages = self.pages.len()) }]);
        }
        (self.title, self.summary) = (translation.title, translation.summary);
        self.pages.iter_mut().zip(translation.pages).for_each(|(page, translated)| page.words = translated.words);
        Ok(self)
    }
}
