//! Running a script at full speed, and taking readings at even intervals from its `@begin`.

use keyfall_core::dict::Which;
use keyfall_core::step::Cause;
use keyfall_core::{Nanos, Server, Step};
use serde::{Deserialize, Serialize};

use super::stale::Census;
use crate::{Script, ScriptError, World};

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
    /// The expires table in the cursor's order. Each character is `0` plus 8 times a cell's live level plus its stale one.
    pub map: String,
}

/// `report` hears the readings so far, now and then.
pub fn run(
    script: &Script,
    every: Nanos,
    with_map: bool,
    report: &mut dyn FnMut(&[Reading]),
) -> Result<Vec<Reading>, ScriptError> {
    let (mut world, mut readings, begin) = (World::default(), Vec::new(), script.begin());
    let (mut origin, mut due, mut last, mut full) = (Nanos(0), Nanos::NEVER, (Nanos(0), Nanos(0)), 0);
    let (mut worst, mut live_evicted, mut events) = (Nanos(0), 0, 0);
    let mut census = None;
    while let Some(event) = world.next_event(script)? {
        let (line, now) = (world.at.0, world.now());
        if line == begin {
            (origin, due, last, live_evicted) = (now, now, (now, world.server().stats.cycle_time), 0);
            census = with_map.then(|| Census::of(world.server()));
        }
        if event.is_done() {
            full = full.max(world.server().count(Which::Expires));
        }
        if now >= due || (line == script.lines().len() && event.is_done() && now > last.0) {
            let cycle_time = world.server().stats.cycle_time;
            readings.push(Reading {
                seconds: (now - origin).0 as f64 / 1e9,
                cycle_share: (cycle_time - last.1).0 as f64 / (now - last.0).0.max(1) as f64,
                worst_wait_millis: std::mem::take(&mut worst).0 as f64 / 1e6,
                most_stale: census.as_mut().map_or(0, |census| census.take_peak(world.server())),
                live_evicted,
                ..read(world.server(), with_map.then_some(full))
            });
            (due, last) = (origin + every.times(((now - origin).0 / every.0 + 1) as u64), (now, cycle_time));
        }
        world.run(&event, &mut |server: &Server, step| {
            if let Some(census) = &mut census {
                census.record(server, step);
            }
            if let Step::Removing { subject, cause: Cause::Eviction } = step {
                live_evicted +=
                    u64::from(server.deadline(subject).is_none_or(|deadline| deadline >= server.now().millis()));
            }
        });
        if line > begin && event.is_request() {
            worst = worst.max(world.now() - world.sent_at);
        }
        events += 1;
        if events % EVENTS_BETWEEN_REPORTS == 0 {
            report(&readings);
        }
    }
    Ok(readings)
}

/// With `full`, also the map, on which that many keys fill every cell.
fn read(server: &Server, full: Option<u64>) -> Reading {
    let (db, now, mut cells) = (&server.dbs()[0], server.now().millis(), [[0_u32; 2]; MAP_CELLS]);
    let (mut stale, mut example) = (0, None);
    for (id, entry) in db.members(Which::Expires) {
        let expired = entry.is_expired(now);
        (stale, example) = (stale + u64::from(expired), if expired { Some(id) } else { example });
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
        stale_memory: example.map_or(0, |id| db.memory_of(id, &server.names).0 * stale),
        hits: server.stats.hits,
        misses: server.stats.misses,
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
        let key = server.names.numbered(b"key:", number, 8);
        server.dbs()[0].peek(key).is_some()
    };
    Ok((0..keys).map(|number| if is_there(number) { '1' } else { '0' }).collect())
}
