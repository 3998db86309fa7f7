//! The servers of a world and what joins them: one server, a primary with a replica, or three shards.
//!
//! Each has a clock and an event loop of its own. Times here are the world's, which a skewed clock is ahead of.

use std::collections::VecDeque;
use std::rc::Rc;

use keyfall_core::cluster::slot;
use keyfall_core::persistence::pages::Pages;
use keyfall_core::replication::Record;
use keyfall_core::{Bytes, Nanos, Server, Stats, commands};
use strum::{IntoStaticStr, VariantArray};

use super::EventLoop;
use crate::{Event, External};

pub const PRIMARY: usize = 0;
pub const REPLICA: usize = 1;

/// What `@on` calls a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum NodeName {
    Primary,
    Replica,
    A,
    B,
    C,
}

impl NodeName {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub server: Server,
    pub event_loop: EventLoop,
    pub skew: Nanos,
}

impl Node {
    #[inline]
    pub fn now(&self) -> Nanos {
        self.server.now() - self.skew
    }

    #[inline]
    fn timer_before(&mut self, arrival: Nanos) -> Option<Event> {
        self.event_loop.timer_before(arrival + self.skew, &mut self.server)
    }

    #[inline]
    pub(super) fn accept(&mut self, arrival: Nanos) {
        self.event_loop.accept(arrival + self.skew, &mut self.server);
    }
}

/// The connection from a primary to its replica.
#[derive(Clone, Debug)]
pub struct Wire {
    pub lag: Nanos,
    in_flight: VecDeque<(Nanos, Record)>,
    real_bytes: Bytes,
}

impl Wire {
    pub(super) fn new(lag: Nanos) -> Wire {
        Wire { lag, in_flight: VecDeque::new(), real_bytes: Bytes(0) }
    }

    /// Each write with the time that it arrives.
    pub fn in_flight(&self) -> &VecDeque<(Nanos, Record)> {
        &self.in_flight
    }

    pub(super) fn real_bytes(&self) -> Bytes {
        self.real_bytes
    }

    pub(super) fn clear(&mut self) {
        *self = Wire::new(self.lag);
    }

    fn send(&mut self, now: Nanos, record: Record) {
        self.real_bytes += record.real_bytes();
        self.in_flight.push_back((now + self.lag, record));
    }

    fn receive(&mut self) -> Option<Record> {
        let (_, record) = self.in_flight.pop_front()?;
        self.real_bytes -= record.real_bytes();
        Some(record)
    }
}

/// The machine that the first server runs on.
#[derive(Clone, Debug)]
pub struct Host {
    pub ram: Bytes,
    /// The server's own memory and its child's pages, at the moment when the two no longer fitted.
    pub fatal: Option<Rc<(Bytes, Option<Pages>)>>,
}

#[derive(Clone, Debug)]
pub struct Fleet {
    pub nodes: Vec<Node>,
    /// The node of the current event.
    pub active: usize,
    /// The node that the script's commands go to, unless a key's slot says otherwise.
    pub on: usize,
    pub wire: Option<Wire>,
    pub host: Option<Host>,
    /// When the current event's turn began, unless a client began it.
    pub(super) woke: Option<Nanos>,
}

impl Default for Fleet {
    fn default() -> Fleet {
        Fleet { nodes: vec![Node::default()], active: 0, on: 0, wire: None, host: None, woke: None }
    }
}

impl Fleet {
    #[inline]
    pub fn node(&self) -> &Node {
        &self.nodes[self.active]
    }

    #[inline]
    pub(super) fn node_mut(&mut self) -> &mut Node {
        &mut self.nodes[self.active]
    }

    pub fn servers(&self) -> impl Iterator<Item = &Server> {
        self.nodes.iter().map(|node| &node.server)
    }

    pub fn is_cluster(&self) -> bool {
        self.nodes[0].server.shard().is_some()
    }

    pub fn names(&self) -> &'static [NodeName] {
        if self.is_cluster() {
            &[NodeName::A, NodeName::B, NodeName::C]
        } else {
            &[NodeName::Primary, NodeName::Replica][..self.nodes.len()]
        }
    }

    /// The servers that together hold the data as the script's client sees it.
    pub fn addressed(&self) -> impl Iterator<Item = &Server> {
        self.servers().enumerate().filter(|(index, _)| self.is_cluster() || *index == self.on).map(|(_, server)| server)
    }

    pub fn totals(&self) -> Stats {
        self.servers().map(|server| *server.stats()).sum()
    }

    /// The node that a key belongs on.
    pub fn owner(&self, name: &[u8]) -> usize {
        self.nodes[0].server.shard().map_or(self.on, |shard| shard.owner(slot(name)))
    }

    /// The next event that comes before a command which arrives at `arrival`, with its node made the active one.
    #[inline]
    pub(super) fn event_before(&mut self, arrival: Nanos) -> Option<Event> {
        if self.host.is_some() && self.is_out_of_ram() {
            return Some(Event::External(External::Kill));
        }
        let event = if let [only] = &mut self.nodes[..] { only.timer_before(arrival) } else { self.earliest(arrival) }?;
        self.woke = self.node().event_loop.woke.map(|woke| woke - self.node().skew).or(self.woke);
        Some(event)
    }

    fn is_out_of_ram(&mut self) -> bool {
        let server = &self.nodes[0].server;
        let needed = server.used_memory() + server.copied_memory();
        let Some(host) = self.host.as_mut().filter(|host| !server.is_down() && needed > host.ram) else { return false };
        host.fatal = Some(Rc::new((server.used_memory(), server.child().map(|child| child.pages.clone()))));
        self.active = 0;
        true
    }

    /// A replica's own timers send nothing to anyone, so they are run only when it is next needed. Its lulls can then
    /// be skipped, without knowing when its primary will speak.
    fn earliest(&mut self, arrival: Nanos) -> Option<Event> {
        loop {
            if let Some(rest_of_turn) = self.node_mut().timer_before(Nanos(0)) {
                return Some(rest_of_turn);
            }
            let awake =
                self.nodes.iter().enumerate().filter(|(_, node)| !node.server.is_down() && !node.server.is_replica());
            let timers = awake.map(|(index, node)| (EventLoop::next_timer(&node.server) - node.skew, index));
            let timer = timers.min().filter(|&(time, _)| time < arrival);
            let first = timer.map_or(arrival, |(time, _)| time);
            let due = self
                .wire
                .as_ref()
                .and_then(|wire| wire.in_flight.front())
                .map(|(due, _)| *due)
                .filter(|&due| due <= first);
            if let (None, Some((_, index))) = (due, timer) {
                self.active = index;
                match self.node_mut().timer_before(arrival) {
                    Some(event) => return Some(event),
                    None => continue,
                }
            }
            self.wire.as_ref()?;
            let timer = self.nodes[REPLICA].timer_before(due.unwrap_or(arrival));
            let event = timer.or_else(|| self.deliver(due?))?;
            self.active = REPLICA;
            return Some(event);
        }
    }

    fn deliver(&mut self, due: Nanos) -> Option<Event> {
        let Record { db, write } = self.wire.as_mut()?.receive()?;
        let [primary, replica] = &mut self.nodes[..] else { unreachable!("a wire joins two nodes") };
        replica.accept(due);
        self.woke = Some(due);
        let write = write.renamed(primary.server.names(), replica.server.names_mut());
        Some(Event::External(External::Replicate(Rc::new(Record { db, write }))))
    }

    /// Puts on the wire what the primary has just propagated. A promoted replica hangs up, and one that is down
    /// misses it.
    pub(super) fn transmit(&mut self) {
        let (Some(wire), [primary, replica]) = (&mut self.wire, &mut self.nodes[..]) else { return };
        let now = primary.now();
        primary.server.drain_stream().for_each(|record| wire.send(now, record));
        if replica.server.is_down() || !replica.server.is_replica() {
            wire.clear();
            primary.server.drop_replica();
        }
        if !replica.server.is_replica() {
            self.wire = None;
        }
    }

    /// Makes the node that a request goes to the active one, as a client that knows the slots would. The request
    /// was made with the names of the node `on`, and the world's time. The app's are in no transaction.
    pub(super) fn address(&mut self, mut request: Event, on: usize, is_apps: bool) -> Event {
        let sender = &self.nodes[on].server;
        let is_routed = self.is_cluster() && (is_apps || !sender.in_transaction());
        self.active = on;
        match &mut request {
            Event::Command(args) if is_routed => {
                let key = commands::check(args, sender.version())
                    .ok()
                    .and_then(|command| command.keys(args).first().copied());
                self.active = key.map_or(on, |key| self.owner(key));
            }
            Event::Get { key } | Event::Set { key, .. } | Event::Del { key } if is_routed => {
                let name = sender.names().spell(*key);
                self.active = self.owner(&name);
                *key = self.node_mut().server.names_mut().key(&name);
            }
            Event::Set { deadline: Some(deadline), .. } => *deadline += self.node().skew.millis(),
            _ => {}
        }
        request
    }
}
