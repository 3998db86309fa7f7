//! Moving what storage format 1 held into documents. Its progress and preferences are still read as they are.

use keyfall_sim::secrets::{blank_lesson, blank_script};
use serde::Deserialize;

use super::{Document, Filed, Keeper, Origin, Subject, fingerprint, folder};
use crate::address::Address;

const DRAFT: &str = "keyfall.draft";
/// The address of a tab's Sandbox, which was all that held its script.
const SANDBOX: &str = "keyfall.sandbox";

#[derive(Deserialize)]
struct Draft {
    #[serde(default)]
    text: String,
    /// An earlier text that could be restored.
    replaced: Option<String>,
}

impl Keeper {
    pub(super) fn take_over_format_1(&mut self) {
        if let Some(Draft { text, replaced }) = self.host.lasting.read(DRAFT) {
            let texts = [replaced.unwrap_or_default(), text].into_iter().zip([1, 0]);
            for (text, age) in texts.filter(|(text, _)| !text.trim().is_empty()) {
                self.take_over_lesson(&text, age);
            }
            if self.unsaved.is_empty() {
                self.host.lasting.remove(DRAFT);
            }
        }
        if let Some(fragment) = self.host.tab.read::<String>(SANDBOX) {
            self.take_over_sandbox(&fragment);
            self.host.tab.remove(SANDBOX);
        }
    }

    /// Its name follows from its text, so that a second try makes no second copy.
    fn take_over_lesson(&mut self, text: &str, age: u64) {
        let name = format!("{}{:x}", folder(&Subject::Lesson), fingerprint(text));
        if self.host.lasting.get(&name).is_none() {
            let mut document = Document::new(Subject::Lesson);
            document.now = (self.host.clock)().saturating_sub(age);
            document.record(&blank_lesson(text), Origin::Own);
            self.store(&mut Filed { name, document });
        }
    }

    fn take_over_sandbox(&mut self, fragment: &str) {
        let Ok(mut address) = Address::parse(fragment) else { return };
        if let Some(link) = &mut address.link {
            let document = self.document(&Subject::Script);
            document.record(&blank_script(&std::mem::take(&mut link.script)), Origin::Own);
            document.change_note(|note| note.scenario = address.get("scenario").map(str::to_owned));
            address.is_bookmark = true;
        }
        self.bookmark(address, fragment);
        self.save();
    }
}
