//! What each directive does to the world, and the chores of those that take several events.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;

use keyfall_core::cluster::NODES;
use keyfall_core::profile::Feature;
use keyfall_core::replication::Role;
use keyfall_core::{Args, Nanos, Policy, Reply, Server, Version, Which, commands};
use keyfall_words::{Message, message};

use super::fleet::{Fleet, Host, Node, PRIMARY, REPLICA, Wire};
use super::{Cursor, World, traffic_dice};
use crate::app::{App, Cure, Filter};
use crate::load::{Generator, Load, Operation, Requests, Sender};
use crate::script::{Directive, LAST_MOMENT};
use crate::{Event, External, Filling, redis_cli};

/// Each command is told to every one of them that is a monitor.
const MOST_STALLED: usize = 16;

#[derive(Clone, Debug)]
pub(super) enum Chore {
    Stop,
    Boot,
    Sync,
    Stall(Rc<Args>, u32),
    Import { from: usize, to: usize, slots: RangeInclusive<u16> },
    Export { from: usize, slots: RangeInclusive<u16> },
}

/// Chores in order, each with the time before which it does not start.
pub(super) type Agenda = VecDeque<(Nanos, Chore)>;

impl World {
    pub(super) fn direct(&mut self, directive: &Directive, now: Nanos) -> Result<Cursor, Message> {
        let fleet = &mut self.fleet;
        let unused = fleet.nodes.len() == 1 && now == fleet.nodes[0].server.origin();
        let after = |span: Nanos| {
            Some(now + span).filter(|&end| end <= LAST_MOMENT).ok_or_else(|| message!("error-last-moment"))
        };
        let addressed = &fleet.nodes[fleet.on].server;
        let (is_down, stalled) = (addressed.is_down(), addressed.readers().list().len());
        let servers = fleet.nodes.iter_mut().map(|node| &mut node.server);
        match *directive {
            Directive::Wait(span) => return Ok(Cursor::Wait { end: after(span)? }),
            Directive::Load(ref load) => {
                after(load.interval.times(load.count))?;
                check_version(load, fleet.nodes[fleet.on].server.version())?;
                self.check_room(load)?;
                self.check_cures(load)?;
                return Ok(Cursor::Load(Sender::new(load.clone(), now)));
            }
            Directive::Clock(_) | Directive::Databases(_) if !unused => return Err(message!("error-start-only")),
            Directive::Clock(start) => servers.for_each(|server| server.start_at(start)),
            Directive::Databases(count) => servers.for_each(|server| server.config_mut().databases = count),
            Directive::Version(version) => fleet.switch_to(version)?,
            Directive::Stall(..) if is_down => return Err(message!("error-down")),
            Directive::Stall(..) if stalled == MOST_STALLED => {
                return Err(message!("error-stalled", most = MOST_STALLED));
            }
            Directive::Stall(ref args, count) => {
                return Ok(Cursor::Chores([(now, Chore::Stall(args.clone(), count))].into()));
            }
            Directive::Resume => servers.for_each(Server::resume),
            Directive::Clients(count) => servers.for_each(|server| server.set_connections(count)),
            Directive::Seed(seed) => {
                servers.zip(0..).for_each(|(server, index)| server.reseed(seed.wrapping_add(index)));
                self.traffic_dice = traffic_dice(seed);
                self.app.reseed(seed);
            }
            Directive::Reset => {
                let follows_slabs = fleet.nodes[0].server.holes().is_some();
                self.fleet = if follows_slabs { World::with_slabs().fleet } else { Fleet::default() };
                self.app = App::default();
                self.listed_from = Nanos(0);
                self.traffic_dice = traffic_dice(Server::DEFAULT_SEED);
            }
            Directive::Database(specification) => self.app.connect(specification, now),
            Directive::Cure(cures) => self.app.cures = cures,
            Directive::Report if self.app.database.is_none() => return Err(message!("error-no-database")),
            Directive::Report => return Ok(Cursor::Report),
            Directive::Begin(delay) => self.listed_from = now + delay,

            Directive::On(name) => {
                let known = fleet.names();
                let index = known.iter().position(|its| *its == name);
                let known: Vec<_> = known.iter().map(|node| node.name()).collect();
                fleet.on =
                    index.ok_or_else(|| message!("error-no-node", name = name.name(), known = known.join(" ")))?;
            }
            Directive::Host(ram) => fleet.host = Some(Host { ram, fatal: None }),
            Directive::Replica { lag, skew, role } => return fleet.attach(lag, skew, role, now),
            Directive::Restart(down) => {
                let sync = fleet.wire.is_some().then_some((now, Chore::Sync));
                return Ok(Cursor::Chores(
                    [(now, Chore::Stop), (after(down)?, Chore::Boot)].into_iter().chain(sync).collect(),
                ));
            }
            Directive::Cluster => fleet.form_cluster()?,
            Directive::Move { .. } if !fleet.is_cluster() => return Err(message!("error-no-cluster")),
            Directive::Move { .. } if fleet.servers().any(|server| server.is_down()) => {
                return Err(message!("error-down"));
            }
            Directive::Move { ref slots, to } => {
                fleet.nodes.iter_mut().for_each(|node| node.server.assign_slots(slots.clone(), to));
                let others = (0..NODES.len()).filter(|&from| from != to);
                let chores = others.flat_map(|from| {
                    [Chore::Import { from, to, slots: slots.clone() }, Chore::Export { from, slots: slots.clone() }]
                });
                return Ok(Cursor::Chores(chores.map(|chore| (now, chore)).collect()));
            }
        }
        Ok(Cursor::Finished)
    }

    /// A cure that could do nothing for these reads would pass for one that does not help.
    fn check_cures(&self, load: &Load) -> Result<(), Message> {
        let app = &self.app;
        match app.database {
            _ if load.generators().iter().all(|generator| generator.operation != Operation::CacheAside) => Ok(()),
            None if app.cures.iter().any(|cure| cure != Cure::Jitter) => Err(message!("error-no-database")),
            Some(_) if app.cures.has(Cure::Bloom) && app.wanted_filter().is_none() => {
                Err(message!("error-bloom-rows", most = Filter::MOST_ROWS))
            }
            _ => Ok(()),
        }
    }
}

/// A load's replies are not shown, so what came after 7.2 is refused here for a version that lacks it.
fn check_version(load: &Load, version: Version) -> Result<(), Message> {
    let times_fields =
        |generator: &Generator| matches!(generator.filling, Filling::Fields(_)) && generator.expiry.is_some();
    let is_newer = |args| commands::check(args, Version::V7_2).is_err();
    let reply = match &load.requests {
        Requests::Repeat(args) if is_newer(args) => commands::check(args, version).err(),
        _ if load.generators().iter().any(times_fields) && !version.has(Feature::FieldTtl) => {
            Some(Reply::err(Feature::FieldTtl.missing_from(version, "a TTL on a field")))
        }
        _ => None,
    };
    reply.map_or(Ok(()), |reply| Err(message!("error-repeat", reply = redis_cli::format(&reply).trim_end())))
}

impl Fleet {
    /// All of the servers, or none.
    pub(crate) fn switch_to(&mut self, version: Version) -> Result<(), Message> {
        let has_writes_in_flight = self.wire.as_ref().is_some_and(|wire| !wire.in_flight().is_empty());
        let is_held = |server: &&Server| {
            !server.can_become(version) || (has_writes_in_flight && server.layout() != version.layout())
        };
        if let Some(server) = self.servers().find(is_held) {
            return Err(message!("error-layout", old = server.version().title(), new = version.title()));
        }
        let mut policies = self.servers().map(|server| server.config().policy);
        if let Some(policy) = policies.find(|&policy| !Policy::all_in(version).any(|its| its == policy)) {
            return Err(message!("error-policy-lacking", version = version.title(), policy = policy.name()));
        }
        drop(policies);
        self.nodes.iter_mut().for_each(|node| node.server.set_version(version));
        Ok(())
    }
    /// A new replica takes the place of any earlier one.
    fn attach(&mut self, lag: Nanos, skew: Nanos, role: Role, now: Nanos) -> Result<Cursor, Message> {
        let primary = &self.nodes[PRIMARY].server;
        if self.is_cluster() {
            return Err(message!("error-replica-in-cluster"));
        }
        if primary.is_down() {
            return Err(message!("error-down"));
        }
        if primary.now() + skew < Nanos(0) {
            return Err(message!("error-before-1970"));
        }
        let server = primary.sibling(role, skew, 1);
        self.nodes.truncate(REPLICA);
        self.nodes.push(Node { server, skew, ..Node::default() });
        self.wire = Some(Wire::new(lag));
        Ok(Cursor::Chores([(now, Chore::Sync)].into()))
    }

    fn form_cluster(&mut self) -> Result<(), Message> {
        let first = &self.nodes[0].server;
        if self.nodes.len() > 1 || first.count(Which::Main) > 0 || first.selected() > 0 || first.is_down() {
            return Err(message!("error-cluster-first"));
        }
        let others: Vec<_> = (1..NODES.len() as u64).map(|seed| first.sibling(Role::Primary, Nanos(0), seed)).collect();
        self.nodes.extend(others.into_iter().map(|server| Node { server, ..Node::default() }));
        self.nodes.iter_mut().enumerate().for_each(|(index, node)| node.server.join_cluster(index));
        Ok(())
    }

    /// The event of a chore, with its node made the active one. A sync or a move ends if it needs a server
    /// that is down.
    pub(super) fn start(&mut self, chore: Chore, time: Nanos) -> Option<Event> {
        let (node, external) = match chore {
            Chore::Stop => (self.on, External::Stop),
            Chore::Boot => (self.on, External::Boot),
            Chore::Stall(args, count) => (self.on, External::Stall(args, count)),
            Chore::Import { .. } | Chore::Export { .. } if self.servers().any(|server| server.is_down()) => {
                return None;
            }
            Chore::Import { from, to, slots } => {
                (to, External::Import(Rc::new(self.nodes[from].server.migration(&slots))))
            }
            Chore::Export { from, slots } => (from, External::Export(slots)),
            Chore::Sync => {
                let primary = Some(&mut self.nodes[PRIMARY].server).filter(|primary| !primary.is_down())?;
                self.wire.as_mut()?.clear();
                (REPLICA, External::Sync(primary.accept_replica()))
            }
        };
        if let (External::Boot, 0, Some(host)) = (&external, node, &mut self.host) {
            host.fatal = None;
        }
        self.active = node;
        self.node_mut().accept(time);
        Some(Event::External(external))
    }
}
