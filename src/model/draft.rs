//! The lesson being written. It is checked as it is typed, by reading it and then by playing it.

use keyfall_sim::history::Pace;
use keyfall_sim::lesson::{Audit, Lesson};
use keyfall_sim::link::Link;
use keyfall_sim::{Message, ScriptError};
use serde::{Deserialize, Serialize};

use super::address::CUSTOM;

/// What the browser keeps of it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manuscript {
    pub text: String,
    /// The author's own text, from before a file, an example or a run took its place.
    pub replaced: Option<String>,
    /// The text has been typed in, so there may be no other copy of it.
    is_own: bool,
}

#[derive(Default)]
pub struct Draft {
    pub manuscript: Manuscript,
    unreadable: Vec<ScriptError>,
    pub audit: Option<Audit>,
}

impl Draft {
    /// Not yet checked, since most visits never open it.
    pub fn stored(manuscript: Manuscript) -> Draft {
        Draft { manuscript, ..Draft::default() }
    }

    pub fn check(&mut self) {
        *self = Draft::new(std::mem::take(&mut self.manuscript));
    }

    #[inline(never)]
    fn new(manuscript: Manuscript) -> Draft {
        match Lesson::parse(&manuscript.text) {
            Ok(lesson) => Draft { manuscript, unreadable: Vec::new(), audit: Some(Audit::new(lesson)) },
            Err(unreadable) => Draft { manuscript, unreadable, audit: None },
        }
    }

    pub fn write(&mut self, text: String) {
        *self = Draft::new(Manuscript { text, replaced: self.manuscript.replaced.take(), is_own: true });
    }

    pub fn replace(&mut self, text: String) {
        let Manuscript { text: old, replaced, is_own } = std::mem::take(&mut self.manuscript);
        let is_restored = replaced.as_ref() == Some(&text) || (is_own && old == text);
        let replaced =
            Some(old).filter(|old| is_own && !old.trim().is_empty()).or(replaced).filter(|kept| *kept != text);
        *self = Draft::new(Manuscript { text, replaced, is_own: is_restored });
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        self.audit.as_mut().is_some_and(|audit| audit.work(pace))
    }

    pub fn errors(&self) -> &[ScriptError] {
        self.audit.as_ref().map_or(&self.unreadable, |audit| &audit.errors)
    }

    /// Where the lesson can be taken.
    pub fn address(&self) -> Result<String, Message> {
        if let Some(error) = self.errors().first() {
            return Err(error.message());
        }
        Ok(format!(
            "#/learn/{CUSTOM}?s={}",
            Link { lesson: Some(self.manuscript.text.clone()), ..Link::default() }.pack()?
        ))
    }
}
