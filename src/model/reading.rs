//! The lesson that is open, and what the browser keeps of one's progress.

use std::collections::BTreeMap;
use std::rc::Rc;

use keyfall_sim::history::Pace;
use keyfall_sim::lesson::{Lesson, Study};
use keyfall_sim::link::Link;
use keyfall_sim::{Frame, Message};
use serde::{Deserialize, Serialize};

use super::Shelved;
use super::address::add;

/// By lesson id.
pub type Progress = BTreeMap<String, Standing>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// Where one last was, counting from 0.
    pub page: usize,
    pub solved: bool,
}

pub struct Reading {
    pub id: String,
    pub shelved: Shelved,
    /// The file of a lesson that is not one of the course's.
    pub source: Option<String>,
    pub study: Study,
    pub hint_is_shown: bool,
    /// For a worksheet, the frame at which each page asks its question.
    pub pauses: Vec<Option<Rc<Frame>>>,
}

impl Reading {
    pub fn new(id: &str, source: Option<String>, (shelved, lesson): (Shelved, Lesson)) -> Reading {
        Reading {
            id: id.to_owned(),
            shelved,
            source,
            study: Study::new(lesson),
            hint_is_shown: false,
            pauses: Vec::new(),
        }
    }

    pub fn work(&mut self, for_print: bool, pace: Pace) -> bool {
        let more = self.study.work(pace);
        if for_print && !more && self.pauses.is_empty() {
            let stops: Vec<_> = self
                .study
                .questions()
                .iter()
                .map(|question| question.as_ref().map(|question| question.pause))
                .collect();
            self.pauses = stops.into_iter().map(|stop| Some(Rc::new(self.study.story.peek(stop?)))).collect();
        }
        more
    }

    pub fn address(&self, section: &str) -> Result<String, Message> {
        let (mut address, (page, step)) = (format!("#/{section}/{}", self.id), self.study.place());
        for (name, index) in
            [("page", page), ("step", step)].into_iter().filter(|(_, index)| *index > 0 && section == "learn")
        {
            add(&mut address, name, index.saturating_add(1));
        }
        let script = self
            .study
            .attempt_on(page)
            .filter(|attempt| !attempt.is_given)
            .map(|attempt| attempt.moves().text())
            .unwrap_or_default();
        if self.source.is_some() || !script.is_empty() {
            add(&mut address, "s", Link { script, lesson: self.source.clone(), ..Link::default() }.pack()?);
        }
        Ok(address)
    }
}
