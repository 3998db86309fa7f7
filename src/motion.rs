//! Makes a new element fly in from the one that it stands for.
//!
//! An element with `data-from="x"` starts over the element with `data-origin="x"`. The stylesheet does the rest.

use gloo_utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub fn launch() {
    let Ok(found) = document().query_selector_all("[data-from]:not([data-flying])") else { return };
    let elements = (0..found.length()).filter_map(|index| found.get(index)?.dyn_into::<HtmlElement>().ok());
    // Every measurement comes before any change, so the page is laid out once.
    let flights: Vec<_> = elements.map(|element| (offset(&element).unwrap_or_default(), element)).collect();
    for ((x, y), element) in flights {
        let _ = element.style().set_property("--from", &format!("{x}px {y}px"));
        let _ = element.set_attribute("data-flying", "");
    }
}

fn offset(element: &HtmlElement) -> Option<(f64, f64)> {
    let selector = format!("[data-origin='{}']", element.get_attribute("data-from")?);
    let origin = element.closest(".stage").ok()??.query_selector(&selector).ok()??;
    let from = origin.get_bounding_client_rect();
    let to = element.get_bounding_client_rect();
    Some((from.x() - to.x(), from.y() - to.y()))
}
