//! Running a script at full speed, and taking readings at even intervals from its `@begin`.

use keyfall_core::step::KeyspaceStep;
use keyfall_core::{Cause, Nanos, Server, Step, Which};
use keyfall_sim::{Script, ScriptError, World};
use serde::{Deserialize, Serialize};

use super::stale::Census;

pub const MAP_CELLS: usize = 1024;
/// The levels of a map cell's two counts, which share one character.
pub const MAP_LEVELS: u8 = 8;
const EVENTS_BETWEEN_REPORTS: u64 = 1 << 19;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub seconds: f64,
    pub keys: u64,
    pub stale: u64,
    pub memory: u64,
    pub stale_memory: u64,
    /// Since the last reading: the cycle's share of the time, and the longest that a request took.
    pub cycle_share: f64,
    pub worst_wait_millis: f64,
    /// The most expired keys in memory at any instant since the last reading. It comes with the map.
    pub most_stale: u64,
    /// Since `@begin`.
    pub live_evicted: u64,
    pub hits: u64,
    pub misses: u64,
    /// The expires table in the cursor's order. Each character is `0` plus 8 times a cell's live level plus its stale
    /// one.
    pub map: String,
}

/// `report` hears the readings so far, now and then.
pub fn run(
    script: &Script,
    every: Nanos,
    with_map: bool,
    report: &mut dyn FnMut(&[Reading]),
) -> Result<Vec<Reading>, ScriptError> {
    let mut world = World::default();
    let mut readings = Vec::new();
    let begin = script.begin();
    let mut meter: Option<Meter> = None;
    let mut most_volatile = 0;
    let mut events = 0;

    while let Some(event) = world.next_event(script)? {
        let line = world.at.0;
        if line == begin {
            meter = Some(Meter::start(&world, every, with_map));
        }
        if event.is_done() {
            most_volatile = most_volatile.max(world.server().count(Which::Expires));
        }
        let is_last = line == script.lines().len() && event.is_done();
        if let Some(meter) =
            meter.as_mut().filter(|meter| world.now() >= meter.due || (is_last && world.now() > meter.read_at))
        {
            readings.push(meter.read(&world, with_map.then_some(most_volatile)));
        }

        world.run(&event, &mut |server: &Server, step| meter.iter_mut().for_each(|meter| meter.record(server, step)));
        if let Some(meter) = meter.as_mut().filter(|_| line > begin && event.is_request()) {
            meter.worst_wait = meter.worst_wait.max(world.now() - world.sent_at);
        }

        events += 1;
        if events % EVENTS_BETWEEN_REPORTS == 0 {
            report(&readings);
        }
    }
    Ok(readings)
}

/// What is kept up between two readings.
struct Meter {
    every: Nanos,
    origin: Nanos,
    due: Nanos,
    read_at: Nanos,
    /// As of the last reading.
    cycle_time: Nanos,
    worst_wait: Nanos,
    live_evicted: u64,
    census: Option<Census>,
}

impl Meter {
    fn start(world: &World, every: Nanos, with_census: bool) -> Meter {
        let now = world.now();
        Meter {
            every,
            origin: now,
            due: now,
            read_at: now,
            cycle_time: world.server().stats().cycle_time,
            worst_wait: Nanos(0),
            live_evicted: 0,
            census: with_census.then(|| Census::of(world.server())),
        }
    }

    #[inline]
    fn record(&mut self, server: &Server, step: Step) {
        if let Some(census) = &mut self.census {
            census.record(server, step);
        }
        if let Step::Keyspace(KeyspaceStep::Removing { subject, cause: Cause::Eviction }) = step {
            let is_alive = server.deadline(subject).is_none_or(|deadline| deadline >= server.now().millis());
            self.live_evicted += u64::from(is_alive);
        }
    }

    fn read(&mut self, world: &World, full: Option<u64>) -> Reading {
        let server = world.server();
        let elapsed = world.now() - self.origin;
        let cycle_time = server.stats().cycle_time;
        let reading = Reading {
            seconds: elapsed.0 as f64 / 1e9,
            cycle_share: (cycle_time - self.cycle_time).0 as f64 / (world.now() - self.read_at).0.max(1) as f64,
            worst_wait_millis: std::mem::take(&mut self.worst_wait).0 as f64 / 1e6,
            most_stale: self.census.as_mut().map_or(0, |census| census.take_peak(server)),
            live_evicted: self.live_evicted,
            ..read(server, full)
        };
        self.due = self.origin + self.every.times((elapsed.0 / self.every.0 + 1) as u64);
        self.read_at = world.now();
        self.cycle_time = cycle_time;
        reading
    }
}

/// With `full`, also the map, on which that many keys fill every cell.
fn read(server: &Server, full: Option<u64>) -> Reading {
    let db = &server.dbs()[0];
    let now = server.now().millis();
    let mut cells = [[0_u32; 2]; MAP_CELLS];
    let mut stale = 0;
    let mut example = None;
    for (id, entry) in db.members(Which::Expires) {
        let expired = entry.is_expired(now);
        if expired {
            stale += 1;
            example = Some(id);
        }
        if full.is_some() {
            cells[(db.entries.hash(entry.key).reverse_bits() >> (32 - MAP_CELLS.ilog2())) as usize]
                [usize::from(expired)] += 1;
        }
    }
    let level = |keys: u32, full: u64| ((u64::from(keys) * MAP_CELLS as u64 * 7 + full / 2) / full.max(1)).min(7) as u8;
    let map = full.into_iter().flat_map(|full| {
        cells.map(|[alive, stale]| char::from(b'0' + level(alive, full) * MAP_LEVELS + level(stale, full)))
    });
    Reading {
        keys: server.count(Which::Main),
        stale,
        memory: server.used_memory().0,
        // The Lab's keys with a TTL are all of one size.
        stale_memory: example.map_or(0, |id| db.memory_of(id, server.names()).0 * stale),
        hits: server.stats().hits,
        misses: server.stats().misses,
        map: map.collect(),
        ..Reading::default()
    }
}

/// For each of the first `keys` numbered keys, `1` if it is still there after the script and `0` if not.
pub fn survivors(script: &Script, keys: u64) -> Result<String, ScriptError> {
    let mut world = World::default();
    world.play(script)?;
    let server = &mut world.fleet.nodes[0].server;
    let mut is_there = |number| {
        let key = server.names_mut().numbered(b"key:", number, 8);
        server.dbs()[0].peek(key).is_some()
    };
    Ok((0..keys).map(|number| if is_there(number) { '1' } else { '0' }).collect())
}
