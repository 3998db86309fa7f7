//! Completion and hints for the console, from the table of commands.

use keyfall_core::{Policy, Setting, Version, commands};
use strum::VariantArray;

use crate::fleet::NodeName;
use crate::script::DIRECTIVES;

/// Every command and directive as it is typed, with its syntax.
fn forms() -> impl Iterator<Item = (String, &'static str)> {
    let commands = commands::all().map(|command| (command.title(), command.syntax));
    commands.chain(DIRECTIVES.map(|(name, syntax)| (name.to_owned(), syntax)))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

/// The whole form of the command that is being typed.
pub fn hint(line: &str) -> Option<String> {
    let typed = format!("{} ", line.trim_start());
    forms()
        .find(|(title, _)| starts_with(&typed, &format!("{title} ")))
        .map(|(title, syntax)| format!("{title} {syntax}"))
}

/// The words that could stand where the last word is being typed. `keys` are the names to offer for a key.
pub fn completions(line: &str, keys: &[&str]) -> Vec<String> {
    let words: Vec<_> = line.trim_start().split(' ').collect();
    let (partial, before) = words.split_last().expect("splitting gives at least one word");
    let before = before.join(" ").to_ascii_uppercase();
    let options = |syntax: &str| -> Vec<String> {
        let words = syntax.split([' ', '[', ']', '|']).map(|word| word.split_inclusive('=').next().unwrap_or(word));
        words.filter(|word| word.ends_with('=') || word.starts_with(char::is_uppercase)).map(str::to_owned).collect()
    };

    let mut candidates: Vec<String> = match (before.as_str(), hint(&before)) {
        ("", _) if partial.is_empty() => Vec::new(),
        ("" | "HELP", _) => forms().filter_map(|(title, _)| title.split(' ').next().map(str::to_owned)).collect(),
        ("CONFIG GET" | "CONFIG SET", _) => Setting::VARIANTS.iter().map(|setting| setting.name().to_owned()).collect(),
        ("CONFIG SET MAXMEMORY-POLICY", _) => Policy::VARIANTS.iter().map(|policy| policy.name().to_owned()).collect(),
        ("INFO", _) => ["memory", "stats", "keyspace", "persistence", "replication", "server", "clients", "cluster"]
            .map(str::to_owned)
            .into(),
        ("@VERSION", _) => Version::VARIANTS.iter().map(Version::to_string).collect(),
        ("@ON", _) => NodeName::VARIANTS.iter().map(|node| node.name().to_owned()).collect(),
        ("@TRAFFIC", _) => ["zipf", "uniform", "scan", "loop", "shift", "recent"].map(str::to_owned).into(),
        (_, Some(form)) if form.starts_with(&format!("{before} key")) => {
            keys.iter().map(|&key| key.to_owned()).collect()
        }
        (_, Some(form)) => {
            options(&form).into_iter().filter(|option| !before.split(' ').any(|word| word == option)).collect()
        }
        (_, None) => {
            forms().filter_map(|(title, _)| title.strip_prefix(&format!("{before} ")).map(str::to_owned)).collect()
        }
    };
    candidates.retain(|candidate| starts_with(candidate, partial) && !candidate.eq_ignore_ascii_case(partial));
    candidates.dedup();
    candidates
}

/// The line after Tab: its last word grown to what all the candidates share, or else to the first of them.
pub fn complete(line: &str, candidates: &[String]) -> Option<String> {
    let first = candidates.first()?;
    let typed = line.rsplit(' ').next()?;
    let is_shared = |end: &usize| candidates.iter().all(|other| other.starts_with(&first[..*end]));
    let shared =
        first.char_indices().map(|(at, letter)| at + letter.len_utf8()).take_while(is_shared).last().unwrap_or(0);
    let word = if shared > typed.len() { &first[..shared] } else { first };
    let gap = if word == first && !word.ends_with('=') { " " } else { "" };
    Some(format!("{}{word}{gap}", &line[..line.len() - typed.len()]))
}
