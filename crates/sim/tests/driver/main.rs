//! Scripts, workloads, history and words.

mod around;
mod catalogues;
mod comparing;
mod drill;
mod files;
mod fuzzing;
mod history;
mod lab;
mod links;
mod scripts;
mod skipping;
mod workloads;

use keyfall_sim::{Catalogue, Language, Message, Script, World};

fn script(text: &str) -> Script {
    Script::parse(&text.replace("; ", "\n")).unwrap()
}

fn played(text: &str) -> World {
    let mut world = World::default();
    world.play(&script(text)).unwrap();
    world
}

fn english(message: &Message) -> String {
    Catalogue::new(Language::English).plain(message)
}
