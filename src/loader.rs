//! Fetches an asset from beside the page, or finds it within the single file.

use gloo_utils::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;
use web_sys::js_sys::{Function, Promise, Reflect};

use crate::model::Asset;

/// The single file carries each under its name.
pub fn embedded(name: &str) -> Option<String> {
    document().get_element_by_id(name)?.text_content()
}

/// All at once. `None` if any could not be had.
pub async fn load(assets: Vec<Asset>) -> Option<Vec<(Asset, String)>> {
    let under_way: Vec<_> = assets.into_iter().map(|asset| (asset, request(asset))).collect();
    let mut loaded = Vec::new();
    for (asset, request) in under_way {
        let text = match JsFuture::from(request).await.ok()?.dyn_into::<Response>() {
            Ok(response) => JsFuture::from(Some(response).filter(Response::ok)?.text().ok()?).await.ok()?,
            Err(text) => text,
        };
        loaded.push((asset, text.as_string().unwrap_or_default()));
    }
    Some(loaded)
}

fn request(asset: Asset) -> Promise {
    let name = match asset {
        Asset::Words(language) => format!("words.{}.txt", language.code()),
        Asset::Course(language) => format!("course.{}.txt", language.code()),
        // Only the site's code comes in two parts. `packaging/split.js` joins them.
        Asset::Code => {
            let join =
                Reflect::get(&window(), &"keyfallRest".into()).ok().and_then(|join| join.dyn_into::<Function>().ok());
            return Promise::resolve(&join.and_then(|join| join.call0(&JsValue::NULL).ok()).unwrap_or_default());
        }
    };
    embedded(&name).map_or_else(|| window().fetch_with_str(&name), |text| Promise::resolve(&JsValue::from(text)))
}
