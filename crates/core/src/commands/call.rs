//! What a command's code has at hand: its arguments, the server, and the usual errors.

use std::borrow::Cow;
use std::rc::Rc;

use super::Command;
use crate::allowance::Overrun;
use crate::journal::{Source, Write};
use crate::keyspace::Access;
use crate::profile::Release;
use crate::step::Cause;
use crate::value::{Type, Value, integer};
use crate::{Key, Observer, Reply, Server, Subject, Version};

/// Either way it is the reply; an `Err` ends the command early.
pub type Answer = Result<Reply, Reply>;

pub struct Call<'a> {
    pub server: &'a mut Server,
    pub name: &'static str,
    pub args: &'a [Vec<u8>],
    pub o: &'a mut dyn Observer,
    /// It has changed data, so it is to be propagated.
    pub has_changed: bool,
    /// What to propagate in its place, if running it again later would not do the same.
    rewritten: Vec<Write>,
    /// The rewriting only turns a TTL into a deadline.
    pub gave_ttl: bool,
}

impl Call<'_> {
    pub fn run(server: &mut Server, command: &Command, args: &[Vec<u8>], o: &mut dyn Observer) -> Reply {
        let mut call =
            Call { server, name: command.name, args, o, has_changed: false, rewritten: Vec::new(), gave_ttl: false };
        let (Ok(reply) | Err(reply)) = (command.run)(&mut call);
        let Call { has_changed, mut rewritten, gave_ttl, .. } = call;
        server.stats.commands += 1;
        if matches!(reply, Reply::Error(_)) && reply == Reply::over_budget() {
            server.allowance.overrun = Some(Overrun::Bytes);
        }
        if has_changed && server.is_propagating() {
            let as_sent = Write::Command(Rc::new(args.to_vec()));
            if rewritten.is_empty() {
                rewritten.push(as_sent.clone());
            }
            let as_sent = if gave_ttl { as_sent } else { rewritten[0].clone() };
            server.propagate_either(server.selected, &rewritten, as_sent, o);
        }
        reply
    }

    /// Notes a change to a key, and tells subscribers.
    pub fn changed(&mut self, event: &'static str, key: Key) {
        self.has_changed = true;
        self.server.notify(event, self.server.selected, key, self.o);
    }

    pub fn propagate_as(&mut self, words: &[&[u8]]) {
        if self.server.is_propagating() {
            self.rewritten.push(Write::of(words));
        }
    }

    pub fn key(&mut self, arg: usize) -> Key {
        self.server.names.key(&self.args[arg])
    }

    pub fn lookup(&mut self, arg: usize, access: Access) -> Option<Subject> {
        let key = self.key(arg);
        self.server.lookup(key, access, self.o)
    }

    /// Looks up the first argument, which must be missing or of this type.
    pub fn lookup_as(&mut self, kind: Type, access: Access) -> Result<Option<Subject>, Reply> {
        match self.lookup(1, access) {
            Some(subject) if self.value(subject).kind() != kind => Err(Reply::wrong_type()),
            found => Ok(found),
        }
    }

    pub fn value(&self, subject: Subject) -> Cow<'_, Value> {
        self.server.dbs[subject.db].value(subject.id)
    }

    pub fn delete(&mut self, subject: Subject, lazily: bool) {
        let deadline = self.server.remove(subject, Cause::Command, lazily, self.o);
        self.has_changed = true;
        self.server.notify_removal("del", subject.db, subject.key, deadline, self.o);
    }

    pub fn integer(&self, arg: usize) -> Result<i64, Reply> {
        integer(&self.args[arg]).ok_or_else(not_an_integer)
    }

    /// An option's name, in lower case.
    pub fn word(&self, arg: usize) -> Vec<u8> {
        self.args[arg].to_ascii_lowercase()
    }

    /// Fails if the option at `arg` came after the version being simulated.
    pub fn option_since(&self, arg: usize, release: Release) -> Result<(), Reply> {
        self.since(release, || format!("the {} option", text(&self.args[arg]).to_uppercase()))
    }

    /// The error for a name that is left without its value. 5.0 calls the command `classic_name`.
    pub fn unpaired(&self, classic_name: &str) -> Reply {
        match self.server.rules().detailed_errors {
            true => wrong_arity(self.name),
            false => Reply::err(format!("wrong number of arguments for {classic_name}")),
        }
    }

    /// What the primary or a file says was accepted once, and is not questioned again.
    pub fn since(&self, release: Release, what: impl FnOnce() -> String) -> Result<(), Reply> {
        if self.server.source == Source::Client { require(release, self.server.version, what) } else { Ok(()) }
    }
}

pub fn require(release: Release, version: Version, what: impl FnOnce() -> String) -> Result<(), Reply> {
    if release <= version.profile().release {
        return Ok(());
    }
    Err(Reply::err(format!("{} came with Redis {release}, and this server follows {version}", what())))
}

/// An argument as an error quotes it, which is up to its first zero byte.
pub fn text(arg: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(arg.split(|&byte| byte == 0).next().unwrap_or_default())
}

pub fn syntax_error() -> Reply {
    Reply::err("syntax error")
}

pub fn not_an_integer() -> Reply {
    Reply::err("value is not an integer or out of range")
}

/// For a subcommand that is unknown or, where errors are not detailed, has the wrong count of arguments.
pub fn bad_subcommand(args: &[Vec<u8>], version: Version) -> Reply {
    let (parent, child) = (text(&args[0]).to_uppercase(), text(&args[1]));
    let (first, end) = match version.profile().detailed_errors {
        true => ('u', "."),
        false => ('U', if parent == "MEMORY" { "" } else { "." }),
    };
    Reply::err(format!("{first}nknown subcommand or wrong number of arguments for '{child}'. Try {parent} HELP{end}"))
}

pub fn wrong_arity(name: &str) -> Reply {
    Reply::err(format!("wrong number of arguments for '{name}' command"))
}
