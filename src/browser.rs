//! What the page asks of the browser: time, language, the address, storage, the clipboard and the screen.

use gloo_utils::{document, document_element, history, window};
use keyfall_sim::Language;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::Reflect;
use web_sys::{HtmlElement, Storage};

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn search() -> String {
    window().location().search().unwrap_or_default()
}

/// The page's own address, without its parameters.
pub fn page_address() -> String {
    window().location().href().unwrap_or_default().split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Browsers limit how often this may be done, and drop the rest.
pub fn set_fragment(fragment: &str, as_new_entry: bool) {
    let _ = match as_new_entry {
        true => history().push_state_with_url(&JsValue::NULL, "", Some(fragment)),
        false => history().replace_state_with_url(&JsValue::NULL, "", Some(fragment)),
    };
}

pub fn preferred_language() -> Language {
    let tags = window().navigator().languages();
    tags.iter().find_map(|tag| Language::tagged(&tag.as_string()?)).unwrap_or_default()
}

fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

pub fn prefers_dark() -> bool {
    matches("(prefers-color-scheme: dark)")
}

pub fn is_narrow() -> bool {
    matches("(width < 30rem)")
}

pub fn set_appearance(language: Language, dark: bool, mode: &str, title: &str) {
    let tag = if language == Language::Chinese { "zh-Hans" } else { language.code() };
    for (name, value) in [("lang", tag), ("data-theme", if dark { "dark" } else { "light" }), ("data-mode", mode)] {
        if document_element().get_attribute(name).as_deref() != Some(value) {
            document_element().set_attribute(name, value).expect("a valid attribute name");
        }
    }
    if document().title() != title {
        document().set_title(title);
    }
}

pub fn is_full_screen() -> bool {
    document().fullscreen_element().is_some()
}

/// A browser allows it only just after a click or a key. Presenting works in a window as well.
pub fn set_full_screen(on: bool) {
    let just_acted = window().navigator().user_activation().is_active();
    match (on, is_full_screen()) {
        (true, false) if just_acted && document().fullscreen_enabled() => drop(document_element().request_fullscreen()),
        (false, true) => document().exit_fullscreen(),
        _ => {}
    }
}

/// Returns whether the text reached the clipboard, which only secure pages have.
pub async fn copy(text: String) -> bool {
    window().is_secure_context()
        && wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(&text)).await.is_ok()
}

pub fn pasted(event: &web_sys::Event) -> Option<String> {
    event.dyn_ref::<web_sys::ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()
}

pub fn focus(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        let _ = element.unchecked_ref::<HtmlElement>().focus();
    }
}

pub fn new_seed() -> u32 {
    getrandom::u32().unwrap_or_default() % 10_000
}

/// Where something is kept: for good, or for as long as this tab is open.
#[derive(Clone, Copy)]
pub enum Shelf {
    Lasting(&'static str),
    Tab(&'static str),
}

impl Shelf {
    /// Nothing, where storage is blocked.
    fn open(self) -> Option<(Storage, &'static str)> {
        match self {
            Shelf::Lasting(key) => Some((window().local_storage().ok()??, key)),
            Shelf::Tab(key) => Some((window().session_storage().ok()??, key)),
        }
    }

    pub fn recall<T: DeserializeOwned>(self) -> Option<T> {
        let (storage, key) = self.open()?;
        serde_json::from_str(&storage.get_item(key).ok()??).ok()
    }

    pub fn remember(self, value: &impl Serialize) {
        if let (Some((storage, key)), Ok(text)) = (self.open(), serde_json::to_string(value)) {
            let _ = storage.set_item(key, &text);
        }
    }
}

/// Where `static/rescue.js` finds it.
pub fn leave_for_rescue(script: &str) {
    let _ = Reflect::set(&window(), &"keyfallScript".into(), &script.into());
}
