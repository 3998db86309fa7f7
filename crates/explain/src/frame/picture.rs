//! What lies around a server: two servers and their stream, three shards, the files, or
//! the host's memory.

use std::cmp::Reverse;

use keyfall_core::cluster::SLOTS;
use keyfall_core::persistence::pages::{Pages, Stretch};
use keyfall_core::persistence::{self, Snapshot};
use keyfall_core::replication::Role;
use keyfall_core::step::{PersistenceStep, ReplicationStep};
use keyfall_core::store::{self, Db, Names};
use keyfall_core::{Bytes, Key, Millis, Nanos, Server, Step, Which};
use keyfall_sim::app::Cures;
use keyfall_sim::fleet::{Host, PRIMARY};
use keyfall_sim::{External, World};

use super::LoggedWrite;
use crate::frame::{Activity, Flow, KeyName, Ledger, MOST_KEYS_DRAWN, Resident, State};

const KEYS_SHOWN: usize = 12;
const LINES_SHOWN: usize = 7;
const SLOT_RANGES: usize = 96;

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    /// There is no stream once the replica has been promoted.
    Pair {
        sides: Vec<Side>,
        stream: Option<Stream>,
    },
    /// With the owner of each of the ranges of slots that a side's `slots` stand for.
    Cluster {
        sides: Vec<Side>,
        owners: Vec<usize>,
    },
    Files {
        memory: Box<Side>,
        rdb: Option<Box<File>>,
        aof: Option<Box<File>>,
        in_use: Option<persistence::File>,
    },
    Ram(Ram),
}

/// One server.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Side {
    pub is_active: bool,
    pub is_down: bool,
    pub role: Role,
    /// By its own clock.
    pub now: Millis,
    pub keys: u64,
    pub stale: u64,
    pub used: Bytes,
    pub limit: Bytes,
    /// What it takes with no keys.
    pub empty: Bytes,
    pub evicted: u64,
    pub items: Vec<Item>,
    /// In a cluster, its data by range of slots.
    pub slots: Vec<Bytes>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: KeyName,
    pub state: State,
    pub deadline: Option<Millis>,
    pub size: Bytes,
    pub looked_at: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    pub lag: Nanos,
    /// The next to arrive first, each with how much of the way it has come.
    pub lines: Vec<(LoggedWrite, f32)>,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// The RDB, or the AOF's base, as of when it was written.
    pub saved: Side,
    /// Some of the AOF's writes, numbered from 1.
    pub lines: Vec<(usize, LoggedWrite)>,
    pub count: usize,
    /// The one just appended or replayed.
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ram {
    pub total: Bytes,
    pub used: Bytes,
    pub copied: Bytes,
    pub limit: Bytes,
    /// The pages that there were at the fork, one stretch to each of their cells.
    pub stretches: Vec<Stretch>,
    pub was_killed: bool,
}

impl Ram {
    pub const CELLS: usize = 512;

    pub fn cells(&self, bytes: Bytes) -> usize {
        (bytes.0 as f64 * Ram::CELLS as f64 / self.total.0 as f64).round() as usize
    }

    fn of(host: &Host, server: &Server) -> Ram {
        let (used, pages) = match host.fatal.as_deref() {
            Some((used, pages)) => (*used, pages.as_ref()),
            None => (server.used_memory(), server.child().map(|child| &child.pages)),
        };
        let total = host.ram;
        let copied = pages.map_or(Bytes(0), Pages::copied);
        let limit = server.config().maxmemory;
        let ram = Ram { total, used, copied, limit, stretches: Vec::new(), was_killed: host.fatal.is_some() };
        Ram {
            stretches: pages.map_or_else(Vec::new, |pages| pages.stretches(ram.cells(pages.shared().min(used)))),
            ..ram
        }
    }
}

impl Side {
    /// Some data, in memory or in a file. `marked` is the key that the step is about. Of very many keys, it takes
    /// those that it meets first.
    fn of_data(dbs: &[Db], names: &Names, now: Millis, marked: Option<Key>) -> Side {
        let count = store::count(dbs, Which::Main);
        let is_small = count <= MOST_KEYS_DRAWN.into();
        let items = dbs.iter().enumerate().flat_map(|(db, keys)| {
            let some = keys.members(Which::Main).take(if is_small { usize::MAX } else { KEYS_SHOWN });
            let extra = marked.filter(|_| !is_small).and_then(|key| keys.peek(key)).map(|id| (id, &keys.entries[id]));
            some.chain(extra).map(move |(id, entry)| Item {
                name: KeyName { db, name: names.spell(entry.key).into() },
                state: if entry.is_expired(now) { State::Stale } else { State::Alive },
                deadline: entry.deadline(),
                size: keys.memory_of(id, names),
                looked_at: marked == Some(entry.key),
            })
        });
        let stale = dbs.iter().map(|db| db.stale(now).count() as u64).sum();
        Side { now, keys: count, stale, items: items.collect(), ..Side::default() }
    }

    fn of(server: &Server, now: Millis, marked: Option<Key>) -> Side {
        let mut slots = vec![Bytes(0); if server.shard().is_some() { SLOT_RANGES } else { 0 }];
        for (subject, slot) in server.shard().iter().flat_map(|_| server.slots()) {
            let range = usize::from(slot) * SLOT_RANGES / usize::from(SLOTS);
            slots[range] += server.dbs()[0].memory_of(subject.id, server.names());
        }

        let mut side = Side {
            is_down: server.is_down(),
            role: server.role(),
            used: server.used_memory(),
            limit: server.config().maxmemory,
            empty: server.layout().empty_server,
            evicted: server.stats().evicted_keys,
            slots,
            ..Side::of_data(server.dbs(), server.names(), now, marked)
        };
        side.choose_items();
        side
    }

    /// Keys are shown by name, but in a cluster the largest come first.
    fn choose_items(&mut self) {
        let by_size = !self.slots.is_empty();
        let size = |item: &Item| Reverse(if by_size { item.size.0.max(1).ilog2() } else { 0 });
        self.items.sort_by(|one, other| {
            (size(one), one.name.db, &one.name.name).cmp(&(size(other), other.name.db, &other.name.name))
        });
        self.items.dedup_by(|one, other| one.name == other.name);
        let mut room = KEYS_SHOWN.saturating_sub(self.items.iter().filter(|item| item.looked_at).count());
        self.items.retain(|item| item.looked_at || room.checked_sub(1).map(|left| room = left).is_some());
    }

    /// The server of the event, with the keys that it has just lost.
    fn active(server: &Server, activity: &Activity, marked: Option<Key>) -> Side {
        let last_gone = activity.gone.last().map(|gone| gone.subject.key);
        let marked = marked.or(last_gone).or(activity.lookup.as_ref().map(|lookup| lookup.key));
        let mut side = Side { is_active: true, ..Side::of(server, server.now().millis(), marked) };
        let gone = activity
            .gone
            .iter()
            .rev()
            .take(KEYS_SHOWN)
            .filter(|gone| server.dbs()[gone.subject.db].peek(gone.subject.key).is_none());
        side.items.extend(gone.map(|gone| Item {
            name: KeyName { db: gone.subject.db, name: server.names().spell(gone.subject.key).into() },
            state: State::Gone(gone.cause),
            deadline: None,
            size: gone.size,
            looked_at: marked == Some(gone.subject.key),
        }));
        side.choose_items();
        side
    }
}

impl File {
    fn of(snapshot: &Snapshot, marked: Option<Key>) -> File {
        let mut saved = Side::of_data(&snapshot.dbs, &snapshot.names, snapshot.time.millis(), marked);
        saved.choose_items();
        File { saved, lines: Vec::new(), count: 0, current: None }
    }
}

/// All of the world but the server of an event, which alone changes while that runs.
pub(crate) struct Outlook {
    sides: Vec<Option<Side>>,
    stream: Option<Stream>,
    host: Option<Host>,
    /// The key that is being followed, if it belongs on another node.
    pub elsewhere: Option<Option<Resident>>,
    pub flow: Option<Flow>,
    pub cures: Cures,
}

impl Outlook {
    /// With `has_run`, the world stands after the event.
    pub fn of(world: &World, ledgers: &[Ledger], followed: Option<&KeyName>, has_run: bool) -> Outlook {
        let fleet = &world.fleet;
        let now = world.now();
        let sides = fleet.nodes.iter().enumerate().map(|(index, node)| {
            (index != fleet.active).then(|| Side::of(&node.server, (now + node.skew).millis(), None))
        });
        let stream = fleet.wire.as_ref().map(|wire| {
            let lines = wire.in_flight().iter().take(LINES_SHOWN).map(|(due, record)| {
                let left = (*due - now).0 as f32 / wire.lag.0.max(1) as f32;
                (LoggedWrite::of(&record.write, fleet.nodes[PRIMARY].server.names()), (1.0 - left).clamp(0.0, 1.0))
            });
            Stream { lag: wire.lag, lines: lines.collect(), count: wire.in_flight().len() }
        });
        let owner = followed.map(|key| (key, fleet.owner(&key.name))).filter(|(_, owner)| *owner != fleet.active);
        let elsewhere = owner.map(|(key, owner)| Resident::of(key, &fleet.nodes[owner].server, &ledgers[owner]));
        let host = fleet.host.clone().filter(|_| fleet.active == 0);
        let flow = Flow::of(world, has_run);
        Outlook { sides: sides.collect(), stream, host, elsewhere, flow, cures: world.app.cures }
    }

    pub(super) fn picture(
        self,
        activity: &Activity,
        step: Option<Step>,
        marked: Option<Key>,
        server: &Server,
    ) -> Option<Picture> {
        let Outlook { sides, mut stream, host, .. } = self;
        let active = || Side::active(server, activity, marked);
        let is_of_files = matches!(activity.event.external(), Some(External::Stop | External::Boot));
        if let Some(host) = host.filter(|_| !is_of_files && sides.len() == 1) {
            return Some(Picture::Ram(Ram::of(&host, server)));
        }
        let has_files = server.rdb().is_some() || server.aof().is_some();
        if is_of_files
            || matches!(step, Some(Step::Persistence(PersistenceStep::Saved { .. })))
            || (sides.len() == 1 && has_files)
        {
            return Some(files(active(), activity, step, server));
        }
        if sides.len() == 1 {
            return None;
        }
        let sides = sides.into_iter().map(|side| side.unwrap_or_else(active)).collect();
        if let Some(shard) = &server.shard() {
            let middle = |range: usize| ((2 * range + 1) * usize::from(SLOTS) / (2 * SLOT_RANGES)) as u16;
            return Some(Picture::Cluster {
                sides,
                owners: (0..SLOT_RANGES).map(|range| shard.owner(middle(range))).collect(),
            });
        }
        if let (Some(stream), Some(sent)) = (&mut stream, &server.stream()) {
            let room = LINES_SHOWN - stream.lines.len();
            stream
                .lines
                .extend(sent.iter().take(room).map(|record| (LoggedWrite::of(&record.write, server.names()), 0.0)));
            stream.count += sent.len();
        }
        Some(Picture::Pair { sides, stream: stream.filter(|_| step != Some(ReplicationStep::Promoted.into())) })
    }
}

fn files(memory: Side, activity: &Activity, step: Option<Step>, server: &Server) -> Picture {
    let in_use = server
        .loaded()
        .file
        .filter(|_| matches!(activity.event.external(), Some(External::Boot)) || server.is_loading());
    let loading = |file| {
        let Some(Step::Persistence(PersistenceStep::KeyLoaded { key, .. })) = step else { return None };
        (in_use == Some(file)).then_some(key)
    };
    let aof = server.aof().map(|aof| {
        let count = aof.count();
        let current = match step == Some(PersistenceStep::Replayed.into()) {
            true => Some(server.loaded().replayed as usize),
            false => activity.written.as_ref().map(|_| count).filter(|_| server.config().append_only),
        };
        let reached = if server.is_loading() { current.unwrap_or(0).max(LINES_SHOWN).min(count) } else { count };
        let lines = (1..).zip(aof.records()).take(reached).skip(reached.saturating_sub(LINES_SHOWN));
        let lines = lines.map(|(number, record)| (number, LoggedWrite::of(&record.write, server.names()))).collect();
        File { lines, count, current, ..File::of(&aof.base, loading(persistence::File::Aof)) }
    });
    Picture::Files {
        memory: Box::new(memory),
        rdb: server.rdb().map(|rdb| Box::new(File::of(rdb, loading(persistence::File::Rdb)))),
        aof: aof.map(Box::new),
        in_use,
    }
}
