//! What the page fetches only when an action first needs it, so that the first screen is light.

use keyfall_sim::Language;
use keyfall_sim::scenario::SCENARIOS;

use super::address::Address;
use super::{Action, Model, Toggle};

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
}
