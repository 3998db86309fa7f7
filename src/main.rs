//! The Keyfall page. No rule of Redis lives here: it draws the frames of `keyfall-explain`, and edits scripts.

mod address;
mod app;
mod browser;
mod keeper;
mod keys;
mod loader;
mod locator;
mod model;
mod pages;
mod view;
mod workers;

use wasm_bindgen::prelude::*;

/// The app, while it has the page's body.
#[wasm_bindgen]
pub struct Open(yew::AppHandle<app::App>);

/// `static/scripts/router.js` calls these, as the address enters the app and leaves it.
#[wasm_bindgen]
pub fn open() -> Open {
    Open(yew::Renderer::<app::App>::new().render())
}

#[wasm_bindgen]
impl Open {
    pub fn close(self) {
        self.0.destroy();
    }
}

fn main() {}
