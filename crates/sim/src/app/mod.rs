//! An app in front of Redis, and its database behind. A miss asks the database, and is refilled when the answer
//! comes, while other requests go on arriving.
//!
//! The app only sends commands and reads replies, on connections of its own. It never looks inside the server.

mod bloom;
mod commands;
mod cures;
mod database;
mod errand;
mod meter;
mod reading;

use std::collections::BinaryHeap;
use std::rc::Rc;

pub use bloom::Filter;
use commands::{command, digits};
pub use cures::{Cure, Cures};
pub use database::{Database, Specification};
use errand::{Action, Errand, Read};
pub(crate) use errand::{Destination, Lifetime, Wanted};
use keyfall_core::store::Names;
use keyfall_core::{Bytes, Dice, Millis, Nanos, Server};
pub use meter::{Leg, Meter, Tally, Trip};
use rand::{RngExt, SeedableRng};
pub use reading::RETRY;

use crate::{Event, Outcome};

/// What came of one of the app's commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    /// `waited` is for one that had to wait for someone else's lock.
    Served {
        waited: Option<Nanos>,
    },
    ServedStale,
    /// A miss, which goes on to the filter or to the lock.
    ToFilter,
    ToLock,
    /// One of the key's bits in the filter is set, and there are more to look at.
    Probed,
    Rejected {
        exists: bool,
    },
    /// PTTL has said whether it is time for a refresh.
    Timed {
        is_due: bool,
    },
    LockWon,
    LockedOut,
    /// Someone else is already refreshing the key.
    LeftToAnother,
    /// `queue` counts this query too, if it has to wait.
    Queried {
        queue: u64,
        takes: Nanos,
        exists: bool,
        holds_lock: bool,
        is_refresh: bool,
    },
    Stored {
        is_empty: bool,
        has_failed: bool,
    },
    Unlocked,
    /// A row has got one of its bits in the filter.
    Entered,
}

/// The command that is running, if it is one of the app's.
#[derive(Clone, Debug)]
enum Running {
    Errand(Errand),
    Entering(Destination),
}

#[derive(Clone, Debug)]
pub struct App {
    pub database: Option<Database>,
    pub cures: Cures,
    pub meter: Meter,
    /// Readers that are waiting for someone else's lock.
    pub sleepers: u64,
    /// Of the event that has just run.
    pub news: Option<News>,
    filter: Option<Filter>,
    /// While the filter is being built: when that began, where, and how many bits it has set.
    building: Option<(Nanos, Destination, u64)>,
    agenda: BinaryHeap<Errand>,
    running: Option<Running>,
    reads: u64,
    /// Its own, so that a cure does not change the traffic.
    dice: Dice,
}

fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed ^ 0x6461_7461_6261_7365)
}

impl Default for App {
    fn default() -> App {
        App {
            database: None,
            cures: Cures::default(),
            meter: Meter::default(),
            sleepers: 0,
            news: None,
            filter: None,
            building: None,
            agenda: BinaryHeap::new(),
            running: None,
            reads: 0,
            dice: dice(Server::DEFAULT_SEED),
        }
    }
}

impl App {
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.dice = dice(seed);
    }

    /// Counting starts again. Answers that are on their way still come.
    pub(crate) fn connect(&mut self, specification: Specification, now: Nanos) {
        self.database = Some(Database::new(specification));
        self.meter = Meter::starting(now);
    }

    /// The filter that the cures call for, if the database has a count of rows that one can hold.
    pub fn wanted_filter(&self) -> Option<Filter> {
        let rows = self.database.as_ref()?.specification.rows.filter(|&rows| rows <= Filter::MOST_ROWS)?;
        Some(Filter::new(rows, self.cures.bits_a_row()?))
    }

    pub(crate) fn update_filter(&mut self, now: Nanos, destination: Destination) {
        if self.filter != self.wanted_filter() {
            self.filter = self.wanted_filter();
            self.building = self.filter.map(|_| (now, destination, 0));
        }
    }

    /// When its next command is to be sent, and where.
    #[inline]
    pub(crate) fn due(&self) -> Option<(Nanos, Destination)> {
        match self.building {
            Some((since, destination, _)) => Some((since, destination)),
            None => self.agenda.peek().map(|errand| (errand.due, errand.destination)),
        }
    }

    /// The command that is due.
    pub(crate) fn next_request(&mut self, names: &mut Names, now: Millis) -> Event {
        if let (Some((since, destination, done)), Some(filter)) = (self.building, self.filter) {
            self.building = (done + 1 < filter.rows * filter.hashes).then_some((since, destination, done + 1));
            self.running = Some(Running::Entering(destination));
            let bit = filter.bit(done / filter.hashes, done % filter.hashes);
            return command(&[b"SETBIT", &filter.key(), &digits(bit), b"1"]);
        }
        let errand = self.agenda.pop().expect("an errand is due");
        self.sleepers -= u64::from(errand.action == Action::GetAgain);
        self.send(errand, names, now)
    }

    fn send(&mut self, errand: Errand, names: &mut Names, now: Millis) -> Event {
        let request = self.request(&errand, names, now);
        self.running = Some(Running::Errand(errand));
        request
    }

    /// Takes a request from the traffic. One that is `wanted` is a read for the app to see through.
    pub(crate) fn take(
        &mut self,
        mut request: Event,
        wanted: Option<Wanted>,
        destination: Destination,
        asked: Nanos,
        names: &mut Names,
    ) -> Event {
        if let Event::Set { deadline: Some(deadline), .. } = &mut request {
            *deadline = self.jittered(*deadline, asked.millis());
        }
        let (Event::Get { key } | Event::Set { key, .. } | Event::Del { key }, Some(_)) = (&request, &self.database)
        else {
            return request;
        };
        let name: Rc<[u8]> = names.spell(*key).into();
        self.meter.trip(asked, Leg::Request, &name);
        let Some(wanted) = wanted else { return request };
        self.meter.count(asked, &|tally| tally.reads += 1);
        self.reads += 1;
        let read = Read { name, wanted, asked, is_answered: false, holds_lock: false };
        let errand = Errand { due: asked, order: self.reads, action: Action::Get, destination, read };
        self.send(errand, names, asked.millis())
    }

    /// Whether it has anything to do with the traffic.
    #[inline]
    pub(crate) fn is_involved(&self) -> bool {
        self.database.is_some() || self.cures.has(Cure::Jitter)
    }

    fn jittered(&mut self, deadline: Millis, now: Millis) -> Millis {
        let most = self.cures.jitter(deadline - now);
        most.map_or(deadline, |most| deadline + Millis(self.dice.random_range(0..=most.0)))
    }

    /// Where the event that is about to run goes, if it is one of the app's.
    #[inline]
    pub(crate) fn destination(&self) -> Option<Destination> {
        self.running.as_ref().map(|running| match running {
            Running::Errand(errand) => errand.destination,
            Running::Entering(destination) => *destination,
        })
    }

    pub fn is_sending(&self) -> bool {
        self.running.is_some()
    }

    /// Whether that event is any but a first GET, which the traffic counts as its own request.
    pub(crate) fn is_following_up(&self) -> bool {
        self.running.as_ref().is_some_and(|running| match running {
            Running::Errand(errand) => errand.action != Action::Get,
            Running::Entering(_) => true,
        })
    }

    pub(crate) fn answered(&mut self, outcome: &Outcome, now: Nanos) {
        self.news = self.running.take().map(|running| match running {
            Running::Errand(errand) => self.follow_up(errand, outcome, now),
            Running::Entering(_) => News::Entered,
        });
    }

    pub(crate) fn real_bytes(&self) -> Bytes {
        let name = self.agenda.peek().map_or(0, |errand| errand.read.name.len());
        let queue = self.database.as_ref().map_or(0, Database::real_bytes);
        Bytes((self.agenda.len() * (size_of::<Errand>() + name) + queue) as u64)
    }

    /// What `@report` prints, in the manner of INFO.
    pub(crate) fn report(&self, now: Nanos) -> String {
        let tally = &self.meter.total;
        let now_of = |count: fn(&Database, Nanos) -> u64| self.database.as_ref().map_or(0, |its| count(its, now));
        let fields = [
            ("reads", tally.reads),
            ("hits", tally.hits),
            ("stale_reads", tally.stale),
            ("rejected_reads", tally.rejected),
            ("wrongly_rejected_reads", tally.wrongly_rejected),
            ("queries", tally.queries),
            ("query_time_ms", tally.work.millis().0 as u64),
            ("busy_connections", now_of(Database::busy)),
            ("queue", now_of(Database::queue)),
            ("longest_queue", tally.longest_queue),
            ("mean_wait_us", tally.mean_wait().micros() as u64),
            ("longest_wait_us", tally.longest_wait.micros() as u64),
        ];
        fields.iter().map(|(name, value)| format!("{name}:{value}\r\n")).collect()
    }
}
