//! HELP, which in real life belongs to `redis-cli`, and the HELP subcommands.

use super::call::{Answer, Call, text};
use super::{Command, all, omitted};
use crate::reply::Reply;

fn usage(command: &Command) -> String {
    format!("{} {}", command.title(), command.syntax).trim_end().to_owned()
}

fn family(name: &str) -> impl Iterator<Item = &'static Command> {
    all().filter(move |command| command.name == name || command.name.split('|').next() == Some(name))
}

pub fn help(c: &mut Call) -> Answer {
    let name = c.args[1..].iter().map(|word| text(word).to_ascii_lowercase()).collect::<Vec<_>>().join("|");
    if name.is_empty() {
        let lines = all().map(|command| format!("{:<16} {}\n", command.title(), command.summary));
        return Ok(Reply::Text(lines.collect()));
    }
    let pages: String = (family(&name))
        .map(|command| {
            let when_full = if command.denies_oom { "Refused" } else { "Still allowed" };
            format!("{}\n  {}.\n  {when_full} when memory is full.\n", usage(command), command.summary)
        })
        .collect();
    if pages.is_empty() {
        return Err(omitted::command(&name, c.server.version)
            .unwrap_or_else(|| Reply::err("no such command. HELP lists them all")));
    }
    Ok(Reply::Text(pages))
}

pub fn subcommands(c: &mut Call) -> Answer {
    let lines = family(c.command.name.trim_end_matches("|help"))
        .flat_map(|command| [usage(command), format!("    {}.", command.summary)]);
    Ok(Reply::Array(lines.map(Reply::Status).collect()))
}
