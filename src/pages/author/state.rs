//! The lesson being written. It is checked as it is typed, by reading it and then by playing it.

use keyfall_course::lesson::{Audit, Lesson};
use keyfall_explain::history::Pace;
use keyfall_sim::ScriptError;
use keyfall_sim::secrets::blank_lesson;

use crate::address::Address;
use crate::keeper::{Keeper, Origin, Subject};
use crate::model::custom_lesson;

pub struct Draft {
    /// As it was typed. Its document has any password blanked.
    pub text: String,
    unreadable: Vec<ScriptError>,
    pub audit: Option<Audit>,
    /// The page stopped while it last played this text, so it waits for a change.
    pub is_held: bool,
    /// The text is none of the author's own, and another lesson is.
    pub can_restore: bool,
}

impl Draft {
    pub fn open(keeper: &mut Keeper) -> Draft {
        let is_held = keeper.has_crashed(&Subject::Lesson);
        let mut draft = Draft::new(keeper.document(&Subject::Lesson).text().to_owned(), keeper);
        draft.audit.take_if(|_| is_held);
        Draft { is_held, ..draft }
    }

    pub fn typed(text: String, keeper: &mut Keeper) -> Draft {
        keeper.document(&Subject::Lesson).record(&blank_lesson(&text), Origin::Typed);
        Draft::new(text, keeper)
    }

    /// A file, an example or a run is a lesson of its own, and takes nothing's place.
    pub fn given(text: &str, keeper: &mut Keeper) -> Draft {
        let text = blank_lesson(text);
        if keeper.document(&Subject::Lesson).text() != text {
            keeper.start_afresh(&Subject::Lesson);
            keeper.document(&Subject::Lesson).record(&text, Origin::Given);
        }
        Draft::new(text.into_owned(), keeper)
    }

    pub fn restored(keeper: &mut Keeper) -> Draft {
        keeper.other_work(&Subject::Lesson).into_iter().for_each(|filed| keeper.switch_to(filed));
        Draft::open(keeper)
    }

    fn new(text: String, keeper: &mut Keeper) -> Draft {
        let can_restore =
            !keeper.document(&Subject::Lesson).has_own_work() && keeper.other_work(&Subject::Lesson).is_some();
        let (audit, unreadable) = match Lesson::parse(&text) {
            Ok(lesson) => (Some(Audit::new(lesson)), Vec::new()),
            Err(errors) => (None, errors),
        };
        Draft { text, unreadable, audit, is_held: false, can_restore }
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        self.audit.as_mut().is_some_and(|audit| audit.work(pace))
    }

    pub fn errors(&self) -> &[ScriptError] {
        self.audit.as_ref().map_or(&self.unreadable, |audit| &audit.errors)
    }

    /// Where the lesson can be taken.
    pub fn address(&self) -> Address {
        custom_lesson(&self.text)
    }
}
