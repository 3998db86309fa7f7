//! What the page fetches only when an action first needs it, so that the first screen is light.

use std::rc::Rc;

use keyfall_sim::scenario::SCENARIOS;
use keyfall_sim::{Catalogue, Language};

use super::address::Address;
use super::{Action, Course, Model, Toggle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asset {
    Words(Language),
    Course(Language),
    /// The code beyond what it takes to step through the first scenario.
    Code,
}

impl Model {
    /// What must be fetched before an action is applied.
    pub fn lacks(&self, action: &Action) -> Vec<Asset> {
        let (language, needs_code, needs_course) = match action {
            Action::Navigate(fragment) => {
                let address = Address::new(fragment);
                let is_first =
                    address.get("s").is_none() && address.get("scenario").is_none_or(|id| id == SCENARIOS[0].id);
                let is_bare = matches!(address.path, "" | "learn" | "sandbox");
                (
                    address.get("lang").and_then(Language::tagged),
                    !(is_bare && is_first),
                    !is_bare && !address.path.starts_with("lab"),
                )
            }
            Action::SetLanguage(language) => (Some(*language), false, false),
            Action::Move(_) | Action::Toggle(Toggle::Play | Toggle::Theme) | Action::Dismiss | Action::FocusConsole => {
                (None, false, false)
            }
            Action::SetGrain(_) | Action::SetSpeed(_) | Action::Digit(_) => (None, false, false),
            other => (None, true, matches!(other, Action::DraftFromRun)),
        };
        let (language, needs_course) =
            (language.unwrap_or(self.language), needs_course || !self.course.lessons.is_empty());
        let needs =
            [(Asset::Words(language), true), (Asset::Code, needs_code), (Asset::Course(language), needs_course)];
        needs
            .into_iter()
            .filter(|(asset, is_needed)| *is_needed && !self.assets.contains_key(asset))
            .map(|(asset, _)| asset)
            .collect()
    }

    /// Takes in what was fetched. What is in another language waits for the action that switches to it.
    pub fn receive(&mut self, asset: Asset, text: String) {
        self.assets.insert(asset, text);
        self.adopt(asset);
    }

    fn adopt(&mut self, asset: Asset) {
        match (asset, self.assets.get(&asset)) {
            (Asset::Words(language), Some(text)) if language == self.language => {
                self.text = Rc::new(Catalogue::of(language, text.clone()))
            }
            (Asset::Course(language), Some(text)) if language == self.language => {
                self.course = Course::new(text, language)
            }
            _ => {}
        }
    }

    pub(super) fn set_language(&mut self, language: Language) {
        if language != self.language {
            self.language = language;
            self.adopt(Asset::Words(language));
            self.adopt(Asset::Course(language));
            if let Some(reading) = self.reading.as_mut().filter(|reading| reading.source.is_none()) {
                reading.study.lesson =
                    self.course.open(&reading.id, &self.text).expect("both languages have the same lessons").1;
            }
        }
    }
}
