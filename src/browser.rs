//! What the page asks of the browser: time, language, storage and a new seed.

use gloo_utils::{document, document_element, window};
use keyfall_sim::Language;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, UrlSearchParams};

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// A parameter of the address, before the `#` or after it.
pub fn parameter(name: &str) -> Option<String> {
    let location = window().location();
    let (hash, search) = (location.hash().ok()?, location.search().ok()?);
    let queries = [hash.split_once('?').map_or("", |(_, query)| query), &search];
    queries.into_iter().find_map(|query| UrlSearchParams::new_with_str(query).ok()?.get(name))
}

pub fn preferred_language() -> Language {
    let tags = window().navigator().languages();
    tags.iter().find_map(|tag| Language::tagged(&tag.as_string()?)).unwrap_or_default()
}

pub fn prefers_dark() -> bool {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches())
}

pub fn set_appearance(language: Language, dark: bool, title: &str) {
    let tag = if language == Language::Chinese { "zh-Hans" } else { language.code() };
    for (name, value) in [("lang", tag), ("data-theme", if dark { "dark" } else { "light" })] {
        document_element().set_attribute(name, value).expect("a valid attribute name");
    }
    document().set_title(title);
}

pub fn focus(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        let _ = element.unchecked_ref::<HtmlElement>().focus();
    }
}

pub fn new_seed() -> u32 {
    getrandom::u32().unwrap_or_default() % 10_000
}

/// Nothing, where storage is blocked.
pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&window().local_storage().ok()??.get_item(key).ok()??).ok()
}

pub fn remember(key: &str, value: &impl Serialize) {
    if let (Ok(Some(storage)), Ok(text)) = (window().local_storage(), serde_json::to_string(value)) {
        // Storage that is full or blocked costs only the memory of this choice.
        let _ = storage.set_item(key, &text);
    }
}
