//! Four questions and their answers so far, for each thing that happens around a server.

use keyfall_core::cluster::{NODES, checksum, hashed_part, slot};
use keyfall_core::dict::Which;
use keyfall_core::journal::{Record, Write};
use keyfall_core::restart::File;
use keyfall_core::step::Cause;
use keyfall_core::{Key, Server, Step};

use super::caption::file_name;
use super::{Line, latest, replayed};
use crate::frame::{Scene, time_of};
use crate::message::Arg;
use crate::{Incident, Message, message, redis_cli};

/// A question, with its tone and answer once things have got that far.
pub type Station = (&'static str, Option<(&'static str, Message)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Relay,
    Route,
    Role,
    Save,
    Child,
    Load,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub topic: Topic,
    pub stations: [Station; 4],
    /// The write or the key in question. Without one, the stations are facts in no order.
    pub subject: Option<String>,
}

fn say(tone: &'static str, value: impl Into<Arg>) -> Option<(&'static str, Message)> {
    Some((tone, message!("value", value = value.into())))
}

fn name(key: Key, server: &Server) -> String {
    redis_cli::brief(&server.names.spell(key), 60)
}

impl Path {
    pub fn title(&self) -> &'static str {
        ["path-relay", "path-route", "path-role", "path-save", "path-child", "path-load"][self.topic as usize]
    }

    /// `None` unless the step is about the surroundings.
    pub(in crate::frame) fn of_step(step: Step, scene: &Scene, server: &Server) -> Option<Path> {
        match step {
            Step::Propagated => Some(Path::relay(latest(server)?, scene, server)),
            Step::Routed { key } => Path::route(key, server),
            Step::Promoted => Some(Path::role(server)),
            Step::Saved { took } => Some(Path {
                topic: Topic::Save,
                stations: [
                    ("at-keys", say("look", server.count(Which::Main))),
                    ("at-stale", say("stale", server.count_stale())),
                    ("at-written", say("alive", server.count(Which::Main))),
                    ("at-waited", say("refused", took)),
                ],
                subject: None,
            }),
            Step::Stopping if matches!(scene.event.incident(), Some(Incident::Kill)) => Some(Path::child(server)),
            Step::Forked { .. } | Step::Untouched { .. } | Step::Copied { .. } | Step::ChildEnded { .. } => {
                Some(Path::child(server))
            }
            Step::Stopping | Step::LoadStarted | Step::KeyLoaded { .. } | Step::Replayed | Step::LoadEnded => {
                Some(Path::load(Some(step), server))
            }
            _ => None,
        }
    }

    /// What the surroundings have to show after an event in which nothing weightier happened.
    pub(in crate::frame) fn at_rest(scene: &Scene, server: &Server) -> Option<Path> {
        match (scene.event.incident(), scene.routed) {
            (Some(Incident::Replicate(record)), _) => Some(Path::relay(record, scene, server)),
            (_, Some(key)) => Path::route(key, server),
            _ if scene.setting.ram.is_some() => Some(Path::child(server)),
            _ if let Some(record) = &scene.written => Some(Path::relay(record, scene, server)),
            _ if scene.lookup.is_some() => None,
            _ if server.is_replica() => Some(Path::role(server)),
            _ if matches!(scene.directive, Some(crate::script::Directive::Restart(_))) => {
                Some(Path::load(None, server))
            }
            _ => None,
        }
    }

    fn relay(record: &Record, scene: &Scene, server: &Server) -> Path {
        let (line, arrived) = (Line::of(&record.write, &server.names), scene.event.incident().is_some());
        let cause = match record.write {
            Write::Remove { cause: Cause::LazyExpiry | Cause::ActiveExpiry, .. } => ("stale", message!("is-expiry")),
            Write::Remove { cause: Cause::Eviction, .. } => ("refused", message!("is-eviction")),
            _ => ("look", message!("is-command")),
        };
        let form = match (line.deadline, &record.write) {
            (Some(deadline), _) => ("look", message!("is-deadline", time = time_of(server, deadline))),
            (_, Write::Remove { lazily, .. }) => {
                ("gone", message!("value", value = if *lazily { "UNLINK" } else { "DEL" }))
            }
            _ => ("look", message!("is-as-sent")),
        };
        let replica = match scene.setting.lag {
            _ if arrived => ("alive", message!("is-applied")),
            Some(lag) => ("look", message!("is-under-way", lag = lag)),
            None => ("gone", message!("is-absent")),
        };
        let aof =
            if server.config.append_only { ("alive", message!("is-appended")) } else { ("gone", message!("is-off")) };
        let stations =
            [("at-cause", Some(cause)), ("at-form", Some(form)), ("at-aof", Some(aof)), ("at-replica", Some(replica))];
        Path { topic: Topic::Relay, stations, subject: Some(line.text) }
    }

    fn route(key: Key, server: &Server) -> Option<Path> {
        let spelt = server.names.spell(key);
        let owner = server.shard.as_ref()?.owner(slot(&spelt));
        let stations = [
            ("at-hashed", say("look", redis_cli::brief(&spelt[hashed_part(&spelt)], 16))),
            ("at-checksum", say("look", checksum(&spelt).to_string())),
            ("at-slot", say("look", slot(&spelt).to_string())),
            ("at-owner", say("alive", NODES[owner].to_uppercase())),
        ];
        Some(Path { topic: Topic::Route, stations, subject: Some(name(key, server)) })
    }

    fn role(server: &Server) -> Path {
        let does = |yes: bool| Some((if yes { "alive" } else { "gone" }, message!("answer", yes = yes)));
        let stations = [
            ("at-role", Some(("look", message!("is-role", replica = server.is_replica())))),
            ("at-sweeps", does(server.sweeps())),
            ("at-evicts", does(server.minds_limit())),
            ("at-takes-writes", does(!server.is_replica())),
        ];
        Path { topic: Topic::Role, stations, subject: None }
    }

    fn child(server: &Server) -> Path {
        let child = server.child.as_ref();
        let saved = child.map(|child| format!("{:.0}%", child.progress(server.now()) * 100.0));
        let peak = child.map_or(server.stats.latest_copied, |child| child.pages.peak());
        let paused =
            Some((if child.is_some() { "stale" } else { "alive" }, message!("is-paused", paused = child.is_some())));
        let stations = [
            ("at-saved", saved.map_or(Some(("gone", message!("is-childless"))), |saved| say("look", saved))),
            ("at-peak", say(if peak.0 > 0 { "refused" } else { "gone" }, peak)),
            ("at-uses", paused.clone()),
            ("at-resizing", paused),
        ];
        Path { topic: Topic::Child, stations, subject: None }
    }

    fn load(step: Option<Step>, server: &Server) -> Path {
        let (loaded, begun) = (server.loaded, step != Some(Step::Stopping));
        let tone = if loaded.file == Some(File::Sync) { "look" } else { "alive" };
        let file = begun.then(|| (tone, message!("is-file", file = file_name(loaded.file))));
        let who = begun.then(|| ("look", message!("is-role", replica = server.is_replica())));
        let past = |past: bool| Some((if past { "stale" } else { "alive" }, message!("answer", yes = past)));
        let (past, outcome, subject) = match step {
            Some(Step::KeyLoaded { key, expired, kept, .. }) => (
                past(expired),
                Some((if kept { "alive" } else { "gone" }, message!("is-kept", kept = kept))),
                Some(name(key, server)),
            ),
            Some(Step::Replayed) => {
                let line = replayed(server).map(|record| Line::of(&record.write, &server.names));
                let is_past = line.as_ref().and_then(|line| line.deadline).map(|time| time < server.now().millis());
                (is_past.and_then(past), Some(("alive", message!("is-applied"))), line.map(|line| line.text))
            }
            Some(Step::LoadEnded) | None => {
                let tally = message!("is-loaded", keys = server.count(Which::Main), dropped = loaded.dropped);
                (None, Some(("alive", tally)), None)
            }
            Some(_) => (None, None, None),
        };
        let stations = [("at-file", file), ("at-loader", who), ("at-past", past), ("at-outcome", outcome)];
        Path { topic: Topic::Load, stations, subject: subject.or(Some(String::new())) }
    }
}
