//! The app and its database, as a frame shows them: who is waiting, what is on its way, and the last few seconds.

use keyfall_core::Nanos;
use keyfall_sim::World;
use keyfall_sim::app::{Cure, Cures, Filter, Meter, News, Specification, Tally, Trip};
use strum::VariantArray;

/// A gauge reads over this many of the meter's intervals.
const INTERVALS_A_READING: i64 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    /// By the world's clock, as are the trips and the readings.
    pub now: Nanos,
    pub database: Specification,
    pub busy: u64,
    pub queue: u64,
    /// Readers that are waiting for someone else's lock.
    pub sleepers: u64,
    /// Since `@database`, and since the current line began.
    pub total: Tally,
    pub line: Tally,
    /// Of the event that has just ended, if it was one of the app's.
    pub news: Option<News>,
    pub trips: Vec<Trip>,
    /// Latest last. The last is of the present.
    pub readings: Vec<Reading>,
}

/// Of the second up to a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub at: Nanos,
    /// `None` with no reads.
    pub hit_percent: Option<u64>,
    /// The work that came, as a percentage of what the connections can do. Without a limit, the queries.
    pub load: u64,
    /// Counts an earlier read for as long as it is still waiting.
    pub longest_wait: Nanos,
}

impl Flow {
    /// With `has_run`, the world stands after the event that the frame is of.
    pub(crate) fn of(world: &World, has_run: bool) -> Option<Flow> {
        let app = &world.app;
        let database = app.database.as_ref()?;
        let now = world.now();
        Some(Flow {
            now,
            database: database.specification,
            busy: database.busy(now),
            queue: database.queue(now),
            sleepers: app.sleepers,
            total: app.meter.total,
            line: app.meter.line,
            news: app.news.filter(|_| has_run),
            trips: app.meter.trips.iter().filter(|trip| trip.at > now - Meter::TRAIL).cloned().collect(),
            readings: readings(&app.meter, database.specification, now),
        })
    }
}

impl super::Frame {
    /// What `@cure` can be given here, one cure at a time. Keys that do not exist need a count of rows.
    pub fn cure_choices(&self) -> Vec<String> {
        let rows = self.flow.as_ref().and_then(|flow| flow.database.rows);
        let applies = |cure: &&Cure| match cure {
            Cure::Empty => rows.is_some(),
            Cure::Bloom => rows.is_some_and(|rows| rows <= Filter::MOST_ROWS),
            Cure::Jitter | Cure::Lock | Cure::Early | Cure::Logical => true,
        };
        let cures = Cure::VARIANTS.iter().filter(applies).map(|cure| cure.name());
        [Cures::NONE].into_iter().chain(cures).map(str::to_owned).collect()
    }
}

fn readings(meter: &Meter, database: Specification, now: Nanos) -> Vec<Reading> {
    let span = Meter::INTERVAL.0 * INTERVALS_A_READING;
    let latest = (now - meter.since).0.max(0) / Meter::INTERVAL.0;
    let earliest = (latest - Meter::HISTORY.0 / Meter::INTERVAL.0 + INTERVALS_A_READING).max(0);
    let reading = |index: i64| {
        let start = meter.since + Nanos(index * Meter::INTERVAL.0);
        let at = (start + Meter::INTERVAL).min(now);
        // An interval that is still under way comes on top of a whole second's.
        let first = Nanos(start.0 - span) + if index == latest { Nanos(0) } else { Meter::INTERVAL };
        let within = meter.intervals.iter().filter(|(its, _)| (first..=start).contains(its));
        let tally = within.fold(Tally::default(), |sum, (_, tally)| sum.merge(tally));
        let seconds = (at - first).0 as f64 / 1e9;
        let load = match database.connections {
            Some(connections) => tally.work.0 as f64 / 1e7 / f64::from(connections),
            None => tally.queries as f64,
        };
        let unanswered = meter.intervals.iter().filter(|(its, tally)| *its < first && *its + tally.longest_wait > at);
        Reading {
            at,
            hit_percent: (100 * tally.hits).checked_div(tally.reads),
            load: (load / seconds).round() as u64,
            longest_wait: unanswered.map(|(_, tally)| tally.longest_wait).fold(tally.longest_wait, Nanos::max),
        }
    };
    (earliest..=latest).map(reading).collect()
}
