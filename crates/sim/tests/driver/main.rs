//! Scripts, workloads, history and words.

mod around;
mod budget;
mod catalogues;
mod classic;
mod comparing;
mod drill;
mod editing;
mod files;
mod fuzzing;
mod generated;
mod history;
mod lab;
mod links;
mod scripts;
mod secrets;
mod skipping;
mod workloads;

use keyfall_sim::{Catalogue, Language, Message, Script, Session, World, redis_cli};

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

fn session(text: &str) -> Session {
    let mut session = Session::new(script(text));
    session.settle();
    session
}

fn english(message: &Message) -> String {
    Catalogue::new(Language::English).plain(message)
}
