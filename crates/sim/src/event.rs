//! Events: the things that run to their end on one server before anything else can happen.

use std::ops::RangeInclusive;
use std::rc::Rc;

use keyfall_core::cluster::Migration;
use keyfall_core::commands::Args;
use keyfall_core::disk::Snapshot;
use keyfall_core::expire::Cycle;
use keyfall_core::journal::Record;
use keyfall_core::value::Value;
use keyfall_core::{Key, Millis, Observer, Reply, Server, Step};

#[derive(Clone, Debug)]
pub enum Event {
    Command(Rc<Args>),
    Get {
        key: Key,
    },
    Set {
        key: Key,
        filling: Filling,
        deadline: Option<Millis>,
    },
    Del {
        key: Key,
    },
    Tick,
    FastCycle,
    EvictionTimer,
    Around(Incident),
    /// The end of a line of the script.
    Done,
}

/// A generated value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    Bytes(u32),
    Members(u32),
}

/// What reaches a server from anyone but its clients.
#[derive(Clone, Debug)]
pub enum Incident {
    Replicate(Rc<Record>),
    Sync(Rc<Snapshot>),
    Stop,
    /// The host has run out of memory.
    Kill,
    Boot,
    Import(Rc<Migration>),
    Export(RangeInclusive<u16>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Reply(Reply),
    /// A generated GET found its key. Nobody reads the value, so it is not built.
    Hit,
    Stored,
    Nothing,
}

impl Filling {
    #[inline]
    pub fn value(self) -> Value {
        match self {
            Filling::Bytes(size) => Value::Filler(size),
            Filling::Members(count) => Value::crowd(count),
        }
    }
}

impl Event {
    #[inline]
    pub fn run<O: Observer + ?Sized>(&self, server: &mut Server, o: &mut O) -> Outcome {
        match *self {
            _ if server.is_down && self.is_request() => {
                return Outcome::Reply(Reply::Error("Could not connect to Redis: Connection refused".to_owned()));
            }
            Event::Command(ref args) => {
                return Outcome::Reply(server.execute(args, &mut |server: &Server, step: Step| o.step(server, step)));
            }
            Event::Get { key } => {
                return match server.get(key, o) {
                    Ok(true) => Outcome::Hit,
                    Ok(false) => Outcome::Reply(Reply::Nil),
                    Err(reply) => Outcome::Reply(reply),
                };
            }
            Event::Set { key, filling, deadline } => {
                let stored = server.store(key, filling.value(), deadline, o);
                return stored.map_or_else(|unwritten| Outcome::Reply(unwritten.reply()), |()| Outcome::Stored);
            }
            Event::Del { key } => return Outcome::Reply(server.delete(key, false, o)),
            Event::Tick => server.tick(o),
            Event::FastCycle => server.expire_cycle(Cycle::Fast, o),
            Event::EvictionTimer => server.eviction_timer(o),
            Event::Around(ref incident) => {
                incident.run(server, &mut |server: &Server, step: Step| o.step(server, step))
            }
            Event::Done => {}
        }
        Outcome::Nothing
    }

    pub fn is_request(&self) -> bool {
        matches!(self, Event::Command(_) | Event::Get { .. } | Event::Set { .. } | Event::Del { .. })
    }

    pub fn is_done(&self) -> bool {
        matches!(self, Event::Done)
    }

    pub fn incident(&self) -> Option<&Incident> {
        if let Event::Around(incident) = self { Some(incident) } else { None }
    }
}

impl Incident {
    fn run(&self, server: &mut Server, o: &mut dyn Observer) {
        match self {
            Incident::Replicate(record) => server.replicate(record, o),
            Incident::Sync(snapshot) => server.synchronise(snapshot, o),
            Incident::Stop | Incident::Kill => server.stop(o),
            Incident::Boot => server.boot(o),
            Incident::Import(migration) => server.take_in(migration, o),
            Incident::Export(slots) => server.give_up(slots, o),
        }
    }
}
