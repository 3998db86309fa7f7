//! What an event has done so far, gathered from its steps. State is read from the server instead.

use std::collections::VecDeque;

use keyfall_core::commands::{self, CommandId};
use keyfall_core::replication::Record;
use keyfall_core::store::dict::Place;
use keyfall_core::{Args, Bytes, Cause, Key, Millis, Nanos, Server, Step, Subject, Which};
use keyfall_sim::app::{News, Tally};
use keyfall_sim::load::Requests;
use keyfall_sim::script::{Directive, Instruction};
use keyfall_sim::{Counters, Event, External, Filling, World, redis_cli};
use keyfall_words::Arg;

use super::MOST_KEYS_DRAWN;
use crate::frame::situation::Situation;
use crate::frame::{Exact, KeyName, Portrait, TimedHash};
use crate::topics;
use crate::topics::eviction::Evicting;
use crate::topics::expiry::Round;
use crate::topics::lookup::Lookup;
use crate::topics::usage::Touch;

/// A key that this event removed, with where it stood in expires: the arrays' sizes, its bucket and its depth.
#[derive(Clone, Debug)]
pub(crate) struct Gone {
    pub subject: Subject,
    pub cause: Cause,
    pub size: Bytes,
    pub stood: Option<([u32; 2], Place, usize)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Activity {
    pub event: Event,
    pub directive: Option<Directive>,
    pub line_start: Counters,
    /// As this event began.
    pub so_far: Counters,
    pub situation: Situation,
    pub started: Nanos,

    pub visited: Vec<(usize, Which, Place)>,
    pub gone: Vec<Gone>,
    pub lookup: Option<Lookup>,
    pub touch: Option<(Subject, Touch)>,
    pub wrote: Option<(Subject, bool)>,
    pub deadline_change: Option<(Subject, Option<Millis>)>,
    pub deleted: u32,
    pub lazily_expired: u32,
    pub spared: u32,
    pub routed: Option<Key>,
    /// The latest write that it propagated.
    pub written: Option<Record>,
    pub round: Option<Round>,
    /// The first of those with deadlines on their fields that it came to, as it found them.
    pub hashes: Vec<TimedHash>,
    pub has_reclaimed: bool,
    pub evicting: Option<Evicting>,
    /// Whether the command was refused, if eviction failed.
    pub gated: Option<bool>,
    /// How the latest victim compares with an exact policy's. Whoever has a ledger fills it in.
    pub exact: Option<Exact>,
    /// The latest keys that it removed, likewise.
    pub removed: VecDeque<Portrait>,
    /// Of the key that the command names, as it began.
    pub key_existed: bool,
    pub deadline_before: Option<Millis>,
    /// With a database, what the app's reads had come to in this line, and in all.
    pub tallies: Option<[Tally; 2]>,
    /// What came of it, if it is a command of the app's. Whoever has run it fills that in.
    pub news: Option<News>,
}

impl Activity {
    pub fn new(event: &Event, instruction: &Instruction, world: &World) -> Activity {
        let mut activity = Activity {
            event: event.clone(),
            directive: if let Instruction::Directive(directive) = instruction { Some(directive.clone()) } else { None },
            line_start: world.line_start,
            so_far: world.counters(),
            situation: Situation::of(&world.fleet),
            started: world.server().now(),
            spared: 0,
            routed: None,
            written: None,
            visited: Vec::new(),
            gone: Vec::new(),
            lookup: None,
            touch: None,
            wrote: None,
            deadline_change: None,
            deleted: 0,
            lazily_expired: 0,
            round: None,
            hashes: Vec::new(),
            has_reclaimed: false,
            evicting: None,
            gated: None,
            exact: None,
            removed: VecDeque::new(),
            key_existed: false,
            deadline_before: None,
            tallies: world.app.database.as_ref().map(|_| [world.app.meter.line, world.app.meter.total]),
            news: None,
        };
        let server = world.server();
        let named = activity.named_key(server).and_then(|key| key.find(server));
        activity.key_existed = named.is_some();
        activity.deadline_before = named.and_then(|subject| server.deadline(subject));
        activity
    }

    /// The keys that a picture must show, however many it leaves out.
    pub fn featured_keys(&self, server: &Server) -> Vec<Key> {
        let named = self.named_key(server).and_then(|key| server.names().find(&key.name));
        let single = [
            named,
            self.lookup.as_ref().map(|lookup| lookup.key),
            self.exact.map(|exact| exact.first.key),
            self.removed.back().map(|key| key.key),
        ];
        let tray = self.round.iter().flat_map(|round| &round.tray).map(|&(key, _)| key);
        single.into_iter().flatten().chain(tray).chain(self.evicting.iter().flat_map(Evicting::keys)).collect()
    }

    pub fn remember(&mut self, removed: Portrait) {
        if self.removed.len() == MOST_KEYS_DRAWN as usize {
            self.removed.pop_front();
        }
        self.removed.push_back(removed);
    }

    /// The command that is running, short enough for a sentence.
    pub fn command(&self, server: &Server) -> Option<String> {
        let name = |key: &Key| redis_cli::brief(&server.names().spell(*key), 20);
        Some(match &self.event {
            Event::Command(args) => {
                let text = redis_cli::join(&[&[args[0].to_ascii_uppercase()], &args[1..]].concat());
                redis_cli::clip(&text, 36)
            }
            Event::Get { key } => format!("GET {}", name(key)),
            Event::Del { key } => format!("DEL {}", name(key)),
            Event::External(External::Stall(args, _)) => redis_cli::clip(&redis_cli::join(args), 36),
            Event::Set { key, filling: Filling::Members(_), .. } => format!("SADD {} …", name(key)),
            Event::Set { key, filling: Filling::Fields(_), .. } => format!("HSET {} …", name(key)),
            Event::Set { key, .. } => format!("SET {} …", name(key)),
            _ => return None,
        })
    }

    /// The key that the command names, or at the end of a `@repeat` the key that its command did.
    pub fn named_key(&self, server: &Server) -> Option<KeyName> {
        let first_key = |args: &Args| Some(commands::check(args, server.version()).ok()?.keys(args).first()?.to_vec());
        let name = match (&self.event, &self.directive) {
            (Event::Command(args), _) => first_key(args)?,
            (Event::Get { key } | Event::Set { key, .. } | Event::Del { key }, _) => server.names().spell(*key),
            (Event::Done, Some(Directive::Load(load))) if let Requests::Repeat(args) = &load.requests => {
                first_key(args)?
            }
            _ => return None,
        };
        Some(KeyName { db: server.selected(), name: name.into() })
    }

    /// For a caption.
    pub fn quoted_command(&self, server: &Server) -> Arg {
        Arg::Code(self.command(server).unwrap_or_default())
    }

    /// Which command is running, if it is one that the server knows.
    pub fn command_id(&self, server: &Server) -> Option<CommandId> {
        match &self.event {
            Event::Command(args) => commands::check(args, server.version()).ok().map(|command| command.id),
            Event::Get { .. } => Some(CommandId::Get),
            Event::Del { .. } => Some(CommandId::Del),
            Event::Set { filling: Filling::Members(_), .. } => Some(CommandId::Sadd),
            Event::Set { filling: Filling::Fields(_), .. } => Some(CommandId::Hset),
            Event::Set { filling: Filling::Bytes(_), .. } => Some(CommandId::Set),
            Event::Tick | Event::FastCycle | Event::EvictionTimer | Event::External(_) | Event::Done => None,
        }
    }

    pub fn victims(&self) -> u32 {
        self.evicting.as_ref().map_or(0, |evicting| evicting.victims)
    }

    /// The deadline that it last gave a key.
    pub fn new_deadline(&self) -> Option<Millis> {
        self.deadline_change?.1
    }

    pub fn record(&mut self, server: &Server, step: Step) {
        topics::of(&step).record(self, server);
        if let Some(round) = &mut self.round {
            round.elapsed = server.now() - self.started;
        }
    }

    pub fn record_removal(&mut self, server: &Server, subject: Subject, cause: Cause) {
        self.deleted += u32::from(cause == Cause::Command);
        self.touch.take_if(|(touched, _)| *touched == subject);
        self.wrote.take_if(|(written, _)| *written == subject);
        let db = &server.dbs()[subject.db];
        let dict = db.dict(Which::Expires);
        let stood =
            dict.locate(subject.key, &db.entries).filter(|_| dict.len() <= MOST_KEYS_DRAWN).and_then(|(place, _)| {
                Some((dict.sizes(), place, dict.chain(place, &db.entries).position(|id| id == subject.id)?))
            });
        if stood.is_some() || db.dict(Which::Main).len() <= MOST_KEYS_DRAWN {
            self.gone.push(Gone { subject, cause, size: db.memory_of(subject.id, server.names()), stood });
        }
    }
}
