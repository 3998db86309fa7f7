//! History, sessions and comparisons.

mod budget;
mod comparing;
mod editing;
mod fleet;
mod history;
mod scenarios;

use keyfall_explain::Session;
use keyfall_sim::Script;
use keyfall_words::{Catalogue, Language, Message};

fn script(text: &str) -> Script {
    Script::parse(&text.replace("; ", "\n")).unwrap()
}

fn session(text: &str) -> Session {
    let mut session = Session::new(script(text));
    session.settle();
    session
}

fn english(message: &Message) -> String {
    Catalogue::new(Language::English).plain(message)
}
