//! Fetches an asset from beside the page, or finds it within the single file.

use gloo_utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

use crate::model::{Asset, FetchFailure};

/// The single file carries each under its name.
pub fn embedded(name: &str) -> Option<String> {
    document().get_element_by_id(name)?.text_content()
}

pub async fn load(asset: Asset) -> Result<String, FetchFailure> {
    if let Some(text) = embedded(&asset.file()) {
        return Ok(text);
    }
    // A copy from before the last release must not be taken for this one's.
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    let request = window().fetch_with_str_and_init(&asset.file(), &options);
    let response: Response = JsFuture::from(request).await.map_err(|_| FetchFailure::Unreachable)?.unchecked_into();
    let body = response.text().ok().filter(|_| response.ok()).ok_or(FetchFailure::Unreachable)?;
    JsFuture::from(body).await.ok().and_then(|text| text.as_string()).ok_or(FetchFailure::Unreachable)
}
