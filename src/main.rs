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

fn main() {
    yew::Renderer::<app::App>::new().render();
}
