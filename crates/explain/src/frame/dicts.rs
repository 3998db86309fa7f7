//! A database's two dicts: the size of the main one, and expires as the sweep meets it.

use keyfall_core::profile::Sweep;
use keyfall_core::store::Db;
use keyfall_core::store::dict::{Place, scan_order};
use keyfall_core::{Cause, Key, Millis, Server, Step, Which};

use super::{Activity, Detail, MOST_KEYS_DRAWN};

const MOST_BUCKETS_DRAWN: u32 = 1536;
const MAP_CELLS: u32 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Dicts {
    pub db: usize,
    /// Of the main dict.
    pub keys: u32,
    pub buckets: [u32; 2],
    pub expires: Table,
}

/// Key by key while it is small, and after that as a map of fixed size.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub keys: u32,
    pub stale: u32,
    /// The buckets of each array. The second has some only during a rehash, and its cells follow the first's.
    pub sizes: [u32; 2],
    /// Whether cells are in the order that the cursor takes them, rather than by number.
    in_scan_order: bool,
    pub cursor: Option<u32>,
    /// Cells that this cycle has looked into, in order and without repeats.
    pub visited: Vec<u32>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// By cell, and within one as they are chained. Those that the event removed keep their places.
    Keys(Vec<(u32, Key)>),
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
        let round = match detail {
            Detail::Sweep(round) => Some(round),
            Detail::Feed => activity.round.as_ref(),
            _ => None,
        };
        let index = round.map_or(server.selected(), |round| round.db);
        let db = &server.dbs()[index];
        let dict = db.dict(Which::Expires);
        let has_cursor = server.rules().sweep == Sweep::Cursor && server.sweeps();
        let mut table = Table {
            keys: dict.len(),
            stale: 0,
            sizes: dict.sizes(),
            in_scan_order: has_cursor,
            cursor: None,
            visited: Vec::new(),
            body: Body::Keys(Vec::new()),
        };
        if has_cursor && table.sizes[0] > 0 {
            let array = usize::from(table.sizes[1] > 0);
            table.cursor = dict.place_of(db.expires_cursor, array).map(|place| table.cell(place));
        }
        if step.is_some() && round.is_some() {
            table.visited = table.cells_visited(activity, index);
        }
        let now = server.now().millis();
        if table.is_map() {
            let cells = table.map(db, now);
            table.stale = cells.iter().map(|cell| cell.stale).sum();
            table.body = Body::Map(cells);
        } else {
            table.stale = db.stale(now).count() as u32;
            table.body = Body::Keys(table.chains(db, activity, index));
        }
        let main = db.dict(Which::Main);
        Dicts { db: index, keys: main.len(), buckets: main.sizes(), expires: table }
    }
}

impl Table {
    fn is_map(&self) -> bool {
        self.keys > MOST_KEYS_DRAWN || self.sizes[0] + self.sizes[1] > MOST_BUCKETS_DRAWN
    }

    fn order(&self, bucket: u32, size: u32) -> u32 {
        if self.in_scan_order { scan_order(bucket, size) } else { bucket }
    }

    pub fn cells(&self) -> u32 {
        let [first, second] = self.sizes;
        if self.is_map() { first.max(second).min(MAP_CELLS) } else { first + second }
    }

    /// On a map the two arrays lie on top of each other, stretched to the same length.
    fn cell(&self, place: Place) -> u32 {
        let size = self.sizes[place.array];
        let order = self.order(place.bucket, size);
        match self.is_map() {
            true => (u64::from(order) * u64::from(self.cells()) / u64::from(size)) as u32,
            false => order + place.array as u32 * self.sizes[0],
        }
    }

    fn cells_visited(&self, activity: &Activity, index: usize) -> Vec<u32> {
        let visits = activity.visited.iter().filter(|(db, which, place)| {
            (*db, *which) == (index, Which::Expires) && place.bucket < self.sizes[place.array]
        });
        let mut is_visited = vec![false; self.cells() as usize];
        visits.for_each(|(_, _, place)| is_visited[self.cell(*place) as usize] = true);
        (0..self.cells()).filter(|&cell| is_visited[cell as usize]).collect()
    }

    fn map(&self, db: &Db, now: Millis) -> Vec<Cell> {
        let mut cells = vec![Cell::default(); self.cells() as usize];
        // The larger array decides the cell, wherever the rehash has got to. Sizes are powers of two.
        let size = self.sizes[0].max(self.sizes[1]);
        let merged = (size / self.cells()).ilog2();
        db.members(Which::Expires).for_each(|(_, entry)| {
            let cell = &mut cells[(self.order(db.entries.hash(entry.key) & (size - 1), size) >> merged) as usize];
            let expired = entry.is_expired(now);
            cell.alive += u32::from(!expired);
            cell.stale += u32::from(expired);
            cell.example = Some(entry.key);
        });
        cells
    }

    fn chains(&self, db: &Db, activity: &Activity, index: usize) -> Vec<(u32, Key)> {
        let dict = db.dict(Which::Expires);
        let mut chains = vec![Vec::new(); self.cells() as usize];
        for place in dict.places() {
            chains[self.cell(place) as usize].extend(dict.chain(place, &db.entries).map(|id| db.entries[id].key));
        }
        // Putting the removed keys back, last first, restores each chain as it was.
        for gone in activity.gone.iter().rev().filter(|gone| gone.subject.db == index) {
            let key = gone.subject.key;
            let Some((sizes, place, depth)) = gone.stood.filter(|_| dict.locate(key, &db.entries).is_none()) else {
                continue;
            };
            let place = if sizes == self.sizes { Some(place) } else { dict.place_of(db.entries.hash(key), 0) };
            let Some(place) = place else { continue };
            let chain = &mut chains[self.cell(place) as usize];
            if !chain.contains(&key) {
                chain.insert(depth.min(chain.len()), key);
            }
        }
        (0..).zip(chains).flat_map(|(cell, keys)| keys.into_iter().map(move |key| (cell, key))).collect()
    }
}
