//! Events: the things that run to their end on one server before anything else can happen.

use std::ops::RangeInclusive;
use std::rc::Rc;

use keyfall_core::cluster::Migration;
use keyfall_core::persistence::Snapshot;
use keyfall_core::replication::Record;
use keyfall_core::store::value::Value;
use keyfall_core::{Args, Key, Millis, Observer, Reply, Server, Step};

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
    External(External),
    /// The end of a line of the script.
    Done,
}

/// A generated value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    Bytes(u32),
    Members(u32),
    /// A hash. Any deadline goes to its fields, and not to the key.
    Fields(u32),
}

/// What reaches a server from anyone but the clients that read their replies.
#[derive(Clone, Debug)]
pub enum External {
    Replicate(Rc<Record>),
    Sync(Rc<Snapshot>),
    Stop,
    /// The host has run out of memory.
    Kill,
    Boot,
    Import(Rc<Migration>),
    Export(RangeInclusive<u16>),
    /// Another client sends a command so many times, and reads nothing.
    Stall(Rc<Args>, u32),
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
    /// The value, and the deadline that is left for its key.
    #[inline]
    fn value(self, deadline: Option<Millis>, server: &Server) -> (Value, Option<Millis>) {
        match self {
            Filling::Bytes(size) => (Value::Filler(size), deadline),
            Filling::Members(count) => (Value::generated_set(count, server.layout()), deadline),
            Filling::Fields(count) => (Value::generated_hash(count, deadline, server.layout()), None),
        }
    }
}

impl Event {
    #[inline]
    pub fn run<O: Observer + ?Sized>(&self, server: &mut Server, observer: &mut O) -> Outcome {
        match *self {
            _ if server.is_down() && self.is_request() => {
                return Outcome::Reply(Reply::Error("Could not connect to Redis: Connection refused".to_owned()));
            }
            Event::Command(ref args) => {
                return Outcome::Reply(
                    server.execute(args, &mut |server: &Server, step: Step| observer.step(server, step)),
                );
            }
            Event::Get { key } => {
                return match server.get(key, observer) {
                    Ok(true) => Outcome::Hit,
                    Ok(false) => Outcome::Reply(Reply::Nil),
                    Err(reply) => Outcome::Reply(reply),
                };
            }
            Event::Set { key, filling, deadline } => {
                let (value, deadline) = filling.value(deadline, server);
                let stored = server.store(key, value, deadline, observer);
                return stored.map_or_else(|unwritten| Outcome::Reply(unwritten.reply()), |()| Outcome::Stored);
            }
            Event::Del { key } => return Outcome::Reply(server.delete(key, false, observer)),
            Event::Tick => server.tick(observer),
            Event::FastCycle => server.fast_cycle(observer),
            Event::EvictionTimer => server.eviction_timer(observer),
            Event::External(ref external) => {
                external.run(server, &mut |server: &Server, step: Step| observer.step(server, step))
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

    pub fn external(&self) -> Option<&External> {
        if let Event::External(external) = self { Some(external) } else { None }
    }
}

impl External {
    fn run(&self, server: &mut Server, observer: &mut dyn Observer) {
        match self {
            External::Replicate(record) => server.replicate(record, observer),
            External::Sync(snapshot) => server.synchronise(snapshot, observer),
            External::Stop | External::Kill => server.stop(observer),
            External::Boot => server.boot(observer),
            External::Import(migration) => server.take_in(migration, observer),
            External::Export(slots) => server.give_up(slots, observer),
            External::Stall(args, count) => server.stall(args, *count, observer),
        }
    }
}
