//! Keeps the browser's address and storage in step with the model, so that a reload loses nothing.

use keyfall_sim::Language;

use crate::browser::{self, Shelf};
use crate::model::address::Address;
use crate::model::{Action, Draft, Manuscript, Model, Preferences, Progress, Route};

const PREFERENCES: Shelf = Shelf::Lasting("keyfall.preferences");
const PROGRESS: Shelf = Shelf::Lasting("keyfall.progress");
const DRAFT: Shelf = Shelf::Lasting("keyfall.draft");
/// The Sandbox's address, for when another page is reloaded.
const SANDBOX: Shelf = Shelf::Tab("keyfall.sandbox");

/// What was last written.
pub struct Keeper {
    preferences: Preferences,
    progress: Progress,
    draft: Manuscript,
}

impl Keeper {
    /// With the actions that lead back to where the user was.
    pub fn restore() -> (Keeper, Model, Vec<Action>) {
        let keeper = Keeper {
            preferences: PREFERENCES.recall().unwrap_or_default(),
            progress: PROGRESS.recall().unwrap_or_default(),
            draft: DRAFT.recall().unwrap_or_default(),
        };
        let (search, preferences) = (browser::search(), keeper.preferences.clone());
        let asked = Address::new(&search).get("lang").or(preferences.language.as_deref()).and_then(Language::tagged);
        let dark = preferences.dark.unwrap_or_else(browser::prefers_dark);
        let mut model = Model::new(
            preferences,
            keeper.progress.clone(),
            asked.unwrap_or_else(browser::preferred_language),
            dark,
            browser::new_seed(),
        );
        model.draft = Draft::stored(keeper.draft.clone());
        let fragment = browser::fragment();
        let sandbox = SANDBOX.recall().filter(|_| Address::new(&fragment).get("fresh").is_none());
        (keeper, model, sandbox.into_iter().chain([fragment]).map(Action::Navigate).collect())
    }

    pub fn store(&mut self, model: &Model) {
        if self.preferences != model.preferences {
            self.preferences = model.preferences.clone();
            PREFERENCES.remember(&self.preferences);
        }
        if self.draft != model.draft.manuscript {
            self.draft = model.draft.manuscript.clone();
            DRAFT.remember(&self.draft);
        }
        if self.progress != model.progress {
            // Another tab may have got on with other lessons.
            let mut stored: Progress = PROGRESS.recall().unwrap_or_default();
            for (id, standing) in
                model.progress.iter().filter(|(id, standing)| self.progress.get(*id) != Some(standing))
            {
                let kept = stored.entry(id.clone()).or_default();
                (kept.page, kept.solved) = (standing.page, standing.solved || kept.solved);
            }
            PROGRESS.remember(&stored);
            self.progress = model.progress.clone();
        }
    }

    /// Another page or scenario gets an entry of its own in the history, unless the browser has just made one.
    pub fn publish(model: &Model, after_navigation: bool) {
        let Ok(address) = model.address(false) else { return };
        if model.route == Route::Sandbox && !model.embedded {
            SANDBOX.remember(&address);
        }
        let (new, old) = (model.with_modes(address), browser::fragment());
        if new != old {
            let place = |fragment| Some(Address::new(fragment)).map(|address| (address.path, address.get("scenario")));
            browser::set_fragment(&new, !after_navigation && place(&new) != place(&old));
        }
    }
}
