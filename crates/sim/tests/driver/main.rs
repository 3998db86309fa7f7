//! Scripts, workloads and fleets of servers.

mod app;
mod classic;
mod fleet;
mod generated;
mod scripts;
mod secrets;
mod skipping;
mod versions;
mod workloads;

use keyfall_sim::{Script, World, redis_cli};
use keyfall_words::{Catalogue, Language, Message};

fn script(text: &str) -> Script {
    Script::parse(&text.replace("; ", "\n")).unwrap()
}

fn played(text: &str) -> World {
    let mut world = World::default();
    world.play(&script(text)).unwrap();
    world
}

/// The replies to a script's commands, as they are printed.
fn replies(text: &str) -> Vec<String> {
    let replies = World::default().play(&script(text)).unwrap();
    replies.iter().map(|reply| redis_cli::format(reply).trim_end().to_owned()).collect()
}

fn english(message: &Message) -> String {
    Catalogue::new(Language::English).plain(message)
}
