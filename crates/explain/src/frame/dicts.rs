//! The picture of a database: its two dicts, key by key while they are small, and as a map of fixed size after that.

use std::collections::BTreeMap;

use keyfall_core::config::Ranking;
use keyfall_core::profile::Sweep;
use keyfall_core::step::ExpiryStep;
use keyfall_core::store::dict::{Place, scan_order};
use keyfall_core::{Bytes, Cause, Key, Millis, Server, Step, Subject, Which};

use super::{Activity, Detail, MOST_KEYS_DRAWN};
use crate::topics::eviction::shown_score;

const MOST_BUCKETS_DRAWN: u32 = 1536;
const MAP_CELLS: u32 = 8192;

#[derive(Clone, Debug, PartialEq)]
pub struct Dicts {
    pub db: usize,
    /// The dict that the step is about.
    pub focus: Which,
    pub lens: Lens,
    /// The main dict, and expires.
    pub tables: [Table; 2],
}

/// What a key shows besides its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lens {
    Ttl,
    Idle,
    Counter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub which: Which,
    pub keys: u32,
    pub stale: u32,
    /// The buckets of each array. The second has some only during a rehash, and its cells follow the first's.
    pub sizes: [u32; 2],
    /// Whether cells are in the order that the cursor takes them, rather than by number.
    pub in_scan_order: bool,
    pub cursor: Option<u32>,
    /// Cells looked into, in order and without repeats.
    pub visited: Vec<u32>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Keys(Vec<Chip>),
    Map(Vec<Cell>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Alive,
    /// Expired, but still in memory.
    Stale,
    /// Removed by this event.
    Gone(Cause),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub key: Key,
    pub cell: u32,
    pub depth: u32,
    pub chain: u32,
    pub state: State,
    pub looked_at: bool,
    pub ttl: Option<Millis>,
    /// Seconds idle or the counter, by the lens.
    pub score: i64,
    /// From 0 to 1, among this table's keys: the time left, or how much the policy values the key.
    pub level: f32,
}

/// One or more neighbouring buckets of a big table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub alive: u32,
    pub stale: u32,
    /// One of its keys.
    pub example: Option<Key>,
}

impl Dicts {
    pub(super) fn capture(activity: &Activity, step: Option<Step>, detail: &Detail, server: &Server) -> Dicts {
        let policy = server.config().policy;
        let ranked = match policy.ranking() {
            Some(Ranking::Lru) => Lens::Idle,
            Some(Ranking::Lfu) => Lens::Counter,
            _ => Lens::Ttl,
        };
        let (db, focus, lens, looked_at) = match detail {
            Detail::Sweep(round) => {
                let focus = if server.count(Which::Expires) == 0 && round.cycle.is_none() {
                    Which::Main
                } else {
                    Which::Expires
                };
                let latest =
                    round.tray.last().filter(|_| matches!(step, Some(Step::Expiry(ExpiryStep::Sampled { .. }))));
                // Draws fall anywhere, so each is marked. The cursor's keys stand in a run of visited buckets.
                let drawn =
                    round.tray.iter().filter(|_| server.rules().sweep == Sweep::Random && round.next_db.is_none());
                (round.db, focus, Lens::Ttl, drawn.chain(latest).map(|(key, _)| *key).collect())
            }
            Detail::Choosing(eviction) => {
                let drawn = eviction.sample.iter().map(|sampled| (sampled.candidate.db, sampled.candidate.key));
                let keys: Vec<_> = match (step, eviction.victim) {
                    (None, _) => Vec::new(),
                    (_, Some(victim)) => vec![(victim.db, victim.key)],
                    (_, None) => drawn.collect(),
                };
                let db = keys.last().map_or(server.selected(), |(db, _)| *db);
                (
                    db,
                    eviction.which,
                    ranked,
                    keys.into_iter().filter(|(its, _)| *its == db).map(|(_, key)| key).collect(),
                )
            }
            Detail::Lookup { lookup, .. } => {
                let lens = if activity.lazily_expired > 0 { Lens::Ttl } else { ranked };
                (server.selected(), Which::Main, lens, lookup.iter().map(|lookup| lookup.key).collect())
            }
            Detail::Bits(bits) => (bits.db, Which::Main, ranked, vec![bits.key]),
            Detail::Feed(_) if server.count(Which::Expires) > 0 && activity.evicting.is_none() => (
                activity.round.as_ref().map_or(server.selected(), |round| round.db),
                Which::Expires,
                Lens::Ttl,
                Vec::new(),
            ),
            Detail::Gate(_) | Detail::Feed(_) | Detail::Threads(_) | Detail::Path(_) => {
                (server.selected(), Which::Main, ranked, Vec::new())
            }
        };

        // Eviction reads buckets that are neighbours by number, and the cursor ones that are neighbours in its order.
        let evicts = policy.rule().is_some() && server.config().maxmemory > Bytes(0);
        let sweeps = server.rules().sweep == Sweep::Cursor && server.sweeps();
        let is_sweep = matches!((detail, focus), (Detail::Sweep(_), _) | (Detail::Feed(_), Which::Expires));
        let in_scan_order = sweeps && (is_sweep || !evicts) && server.dbs()[db].dict(Which::Expires).slots() > 0;
        let painter = Painter { activity, server, db, lens, looked_at, in_scan_order };
        let tables = [Which::Main, Which::Expires].map(|which| {
            let mut table = painter.table(which);
            if is_sweep && sweeps && which == Which::Expires && table.sizes[0] > 0 {
                let array = usize::from(table.sizes[1] > 0);
                table.cursor = server.dbs()[db]
                    .dict(which)
                    .place_of(server.dbs()[db].expires_cursor, array)
                    .map(|place| table.cell(place));
            }
            if step.is_none() || !(is_sweep || matches!(detail, Detail::Choosing(_))) {
                table.visited.clear();
            }
            if let (Detail::Lookup { lookup: Some(lookup), .. }, true) =
                (detail, which == Which::Main || painter.has_compared())
            {
                let hash = server.dbs()[db].entries.hash(lookup.key);
                table.visited = (0..2)
                    .filter_map(|array| server.dbs()[db].dict(which).place_of(hash, array))
                    .map(|place| table.cell(place))
                    .collect();
            }
            table
        });
        Dicts { db, focus, lens, tables }
    }
}

impl Table {
    fn is_map(sizes: [u32; 2], keys: u32) -> bool {
        keys > MOST_KEYS_DRAWN || sizes[0] + sizes[1] > MOST_BUCKETS_DRAWN
    }

    fn order(&self, bucket: u32, size: u32) -> u32 {
        if self.in_scan_order { scan_order(bucket, size) } else { bucket }
    }

    pub fn cells(&self) -> u32 {
        match Table::is_map(self.sizes, self.keys) {
            true => self.sizes[0].max(self.sizes[1]).min(MAP_CELLS),
            false => self.sizes[0] + self.sizes[1],
        }
    }

    /// On a map the two arrays lie on top of each other, stretched to the same length.
    fn cell(&self, place: Place) -> u32 {
        let size = self.sizes[place.array];
        let order = self.order(place.bucket, size);
        match Table::is_map(self.sizes, self.keys) {
            true => (u64::from(order) * u64::from(self.cells()) / u64::from(size)) as u32,
            false => order + place.array as u32 * self.sizes[0],
        }
    }

    /// The bucket that a cell stands for, in a table drawn key by key.
    pub fn bucket(&self, cell: u32) -> Place {
        let array = usize::from(cell >= self.sizes[0]);
        Place { array, bucket: self.order(cell - array as u32 * self.sizes[0], self.sizes[array]) }
    }
}

struct Painter<'a> {
    activity: &'a Activity,
    server: &'a Server,
    db: usize,
    lens: Lens,
    looked_at: Vec<Key>,
    in_scan_order: bool,
}

impl Painter<'_> {
    fn has_compared(&self) -> bool {
        self.activity.lookup.as_ref().is_some_and(|lookup| lookup.compared.is_some())
    }

    fn table(&self, which: Which) -> Table {
        let dict = self.server.dbs()[self.db].dict(which);
        let keys = dict.len();
        let sizes = dict.sizes();
        let in_scan_order = self.in_scan_order;
        let mut table = Table {
            which,
            keys,
            stale: 0,
            sizes,
            in_scan_order,
            cursor: None,
            visited: Vec::new(),
            body: Body::Keys(Vec::new()),
        };
        let is_map = Table::is_map(sizes, keys);

        // A map is coarse enough to show the whole cycle's way; key by key, one round is enough.
        let visits = &self.activity.visited[if is_map { 0 } else { self.activity.latest_visits }..];
        let visits = visits
            .iter()
            .filter(|(db, its, place)| (*db, *its) == (self.db, which) && place.bucket < sizes[place.array]);
        table.visited = visits.map(|(_, _, place)| table.cell(*place)).collect();
        table.visited.sort_unstable();
        table.visited.dedup();

        if is_map {
            let cells = self.map(&table);
            table.stale = cells.iter().map(|cell| cell.stale).sum();
            table.body = Body::Map(cells);
        } else {
            let chips = self.chips(&table);
            table.stale = chips.iter().filter(|chip| chip.state == State::Stale).count() as u32;
            table.body = Body::Keys(chips);
        }
        table
    }

    fn map(&self, table: &Table) -> Vec<Cell> {
        let db = &self.server.dbs()[self.db];
        let now = self.server.now().millis();
        let mut cells = vec![Cell::default(); table.cells() as usize];
        // The larger array decides the cell, wherever the rehash has got to. Sizes are powers of two.
        let size = table.sizes[0].max(table.sizes[1]);
        let merged = (size / table.cells()).ilog2();
        db.members(table.which).for_each(|(_, entry)| {
            let cell = &mut cells[(table.order(db.entries.hash(entry.key) & (size - 1), size) >> merged) as usize];
            let expired = entry.is_expired(now);
            cell.alive += u32::from(!expired);
            cell.stale += u32::from(expired);
            cell.example = Some(entry.key);
        });
        cells
    }

    fn chips(&self, table: &Table) -> Vec<Chip> {
        let db = &self.server.dbs()[self.db];
        let now = self.server.now().millis();
        let dict = db.dict(table.which);
        let chip = |key: Key, state, ttl, score| Chip {
            key,
            cell: 0,
            depth: 0,
            chain: 0,
            state,
            looked_at: self.looked_at.contains(&key),
            ttl,
            score,
            level: 0.0,
        };

        let mut chains: BTreeMap<u32, Vec<Chip>> = BTreeMap::new();
        for place in dict.places() {
            for id in dict.chain(place, &db.entries) {
                let entry = &db.entries[id];
                let state = if entry.is_expired(now) { State::Stale } else { State::Alive };
                let raw = self.server.score(Subject { db: self.db, key: entry.key, id });
                let score = shown_score(self.server.config().policy.ranking(), raw, now);
                chains.entry(table.cell(place)).or_default().push(chip(
                    entry.key,
                    state,
                    entry.deadline().map(|deadline| deadline - now),
                    score,
                ));
            }
        }
        // Putting the removed keys back, last first, restores each chain as it was.
        for gone in self.activity.gone.iter().rev().filter(|gone| gone.subject.db == self.db) {
            let key = gone.subject.key;
            let Some((sizes, place, depth)) =
                gone.stood[table.which as usize].filter(|_| dict.locate(key, &db.entries).is_none())
            else {
                continue;
            };
            let Some(place) =
                Some(place).filter(|_| sizes == table.sizes).or_else(|| dict.place_of(db.entries.hash(key), 0))
            else {
                continue;
            };
            let chain = chains.entry(table.cell(place)).or_default();
            if chain.iter().all(|other| other.key != key) {
                chain.insert(depth.min(chain.len()), chip(key, State::Gone(gone.cause), None, 0));
            }
        }

        let placed = chains.into_iter().flat_map(|(cell, chips)| {
            let chain = chips.len() as u32;
            chips.into_iter().zip(0..).map(move |(chip, depth)| Chip { cell, depth, chain, ..chip })
        });
        self.levelled(placed.collect())
    }

    fn levelled(&self, mut chips: Vec<Chip>) -> Vec<Chip> {
        let worth = |chip: &Chip| match self.lens {
            _ if matches!(chip.state, State::Gone(_)) => None,
            Lens::Ttl => chip.ttl.map(|ttl| ttl.0.max(0)),
            Lens::Idle => Some(-chip.score),
            Lens::Counter => Some(chip.score),
        };
        let least = if self.lens == Lens::Ttl { 0 } else { chips.iter().filter_map(worth).min().unwrap_or(0) };
        let range = (chips.iter().filter_map(worth).max().unwrap_or(0) - least).max(1);
        for chip in &mut chips {
            chip.level = worth(chip).map_or(0.0, |worth| (worth - least) as f32 / range as f32);
        }
        // In an order that no step changes, so that a view can keep one element for each key.
        chips.sort_unstable_by_key(|chip| chip.key);
        chips
    }
}
