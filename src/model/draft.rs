//! The lesson being written. It is checked as it is typed, by reading it and then by playing it.

use keyfall_sim::history::Pace;
use keyfall_sim::lesson::{Lesson, Study};
use keyfall_sim::link::Link;
use keyfall_sim::{Message, ScriptError};

use super::address::CUSTOM;

#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// The text before a file or a run took its place.
    pub replaced: Option<String>,
    pub errors: Vec<ScriptError>,
    pub study: Option<Study>,
}

impl Draft {
    pub fn write(&mut self, text: String) {
        (self.study, self.errors) = match Lesson::parse(&text) {
            Ok(lesson) => (Some(Study::new(lesson)), Vec::new()),
            Err(errors) => (None, errors),
        };
        self.text = text;
    }

    pub fn replace(&mut self, text: String) {
        self.replaced = Some(std::mem::take(&mut self.text)).filter(|old| !old.trim().is_empty() && *old != text);
        self.write(text);
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        let more = self.study.as_mut().is_some_and(|study| study.work(pace));
        if let Some(error) = self.study.as_ref().and_then(Study::error) {
            self.errors = vec![error.clone()];
        }
        more
    }

    /// Where the lesson can be taken.
    pub fn address(&self) -> Result<String, Message> {
        if let Some(error) = self.errors.first() {
            return Err(error.message());
        }
        Ok(format!("#/learn/{CUSTOM}?s={}", Link { lesson: Some(self.text.clone()), ..Link::default() }.pack()?))
    }
}
