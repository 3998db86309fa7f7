//! Finding a command by its name, and the errors for one that is unknown or has the wrong count of arguments.

use super::call::{bad_subcommand, require, text, wrong_arity};
use super::{Command, CommandId, all, omitted};
use crate::profile::Version;
use crate::reply::Reply;

/// How much of its arguments an error quotes.
const QUOTED: usize = 128;

fn is_named(args: &[Vec<u8>], arg: usize, name: &str) -> bool {
    args.get(arg).is_some_and(|arg| name.as_bytes().eq_ignore_ascii_case(arg))
}

/// `lookupCommand`.
pub(super) fn find(args: &[Vec<u8>]) -> Option<&'static Command> {
    all().find(|command| match command.name.split_once('|') {
        Some((parent, child)) => is_named(args, 0, parent) && is_named(args, 1, child),
        None => is_named(args, 0, command.name),
    })
}

/// The command, or the error if a version would turn it away unread.
pub fn check(args: &[Vec<u8>], version: Version) -> Result<&'static Command, Reply> {
    resolve(args, version, true)
}

pub(super) fn resolve(args: &[Vec<u8>], version: Version, minds_features: bool) -> Result<&'static Command, Reply> {
    let command = find(args).ok_or_else(|| not_found(args, version))?;
    if let Some(feature) = command.feature.filter(|_| minds_features) {
        require(feature, version, || command.title())?;
    }

    let rules = version.rules();
    let needed = usize::from(command.arity.unsigned_abs());
    let takes_one_name =
        matches!(command.id, CommandId::ConfigGet | CommandId::ConfigSet) && !rules.takes_several_names;
    let takes_more = command.arity < 0 && !takes_one_name;
    match args.len() == needed || (takes_more && args.len() > needed) {
        true => Ok(command),
        false if command.name.contains('|') && !rules.detailed_errors => Err(bad_subcommand(args, version)),
        false => Err(wrong_arity(command.name)),
    }
}

fn not_found(args: &[Vec<u8>], version: Version) -> Reply {
    let mut parents = all().filter_map(|command| Some(command.name.split_once('|')?.0));
    match (parents.find(|parent| is_named(args, 0, parent)), args.get(1)) {
        (None, _) => omitted::command(&text(&args[0]), version).unwrap_or_else(|| unknown(args, version)),
        (Some(parent), None) => wrong_arity(parent),
        (Some(parent), Some(child)) => match omitted::command(&format!("{parent}|{}", text(child)), version) {
            Some(error) => error,
            None if version.rules().detailed_errors => Reply::err(format!(
                "unknown subcommand '{}'. Try {} HELP.",
                clipped(child, QUOTED),
                parent.to_ascii_uppercase()
            )),
            None => bad_subcommand(args, version),
        },
    }
}

fn clipped(arg: &[u8], most: usize) -> String {
    text(&arg[..arg.len().min(most)]).into_owned()
}

fn unknown(args: &[Vec<u8>], version: Version) -> Reply {
    let (quote, gap) = if version.rules().detailed_errors { ('\'', " ") } else { ('`', ", ") };
    if args.len() == 1 && version == Version::V8_8 {
        return Reply::err(format!("unknown command '{}'", clipped(&args[0], QUOTED)));
    }
    let mut quoted = String::new();
    let mut room = QUOTED;
    for arg in &args[1..] {
        if room > 0 {
            quoted += &format!("{quote}{}{quote}{gap}", clipped(arg, room));
            room = room.saturating_sub(arg.iter().take_while(|&&byte| byte != 0).count() + 2 + gap.len());
        }
    }
    Reply::err(format!(
        "unknown command {quote}{}{quote}, with args beginning with: {quoted}",
        clipped(&args[0], QUOTED)
    ))
}
