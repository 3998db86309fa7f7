//! Eviction: getting back under `maxmemory` before a command runs.

use crate::allowance::{Overrun, USUAL_SAMPLE};
use crate::config::Ranking;
use crate::dict::Which;
use crate::entry::EntryId;
use crate::pool::{Candidate, Pool};
use crate::step::Cause;
use crate::{Bytes, Nanos, Observer, Server, Step, Subject, cost};

pub const VICTIMS_PER_TIME_CHECK: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eviction {
    Enough,
    /// Time ran out. Commands go through, writes too, and a timer carries on.
    Unfinished,
    /// There is nothing that the policy may evict.
    Failed,
}

/// What one eviction leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Evictor {
    pub pool: Pool,
    pub timer_armed: bool,
    pub(crate) over_limit_since: Option<Nanos>,
    /// The random policies take the databases in turn, whatever their sizes.
    last_db: usize,
    sample: Vec<EntryId>,
}

impl Server {
    /// Runs before every command, reads included. It never asks what the command will need, so a write can leave
    /// memory over the limit until the next command.
    #[inline]
    pub(crate) fn evict<O: Observer + ?Sized>(&mut self, o: &mut O) -> Eviction {
        let mut outcome = Eviction::Enough;
        if self.is_over_limit() && self.minds_limit() {
            outcome = self.free_excess(o);
            o.step(self, Step::EvictionEnded { outcome });
        }
        if outcome != Eviction::Enough {
            self.evictor.over_limit_since.get_or_insert(self.now);
        } else if let Some(since) = self.evictor.over_limit_since.take() {
            self.stats.time_over_limit += self.now - since;
        }
        outcome
    }

    /// Whether the policy has any key to evict.
    pub fn has_victims(&self) -> bool {
        self.config.policy.rule().is_some_and(|(which, _)| self.count(which) > 0)
    }

    /// The timer that finishes an eviction: it runs on each turn of the event loop while armed.
    pub fn eviction_timer<O: Observer + ?Sized>(&mut self, o: &mut O) {
        self.evictor.timer_armed = self.evict(o) == Eviction::Unfinished;
    }

    /// Out of line, so that the check before every command stays small.
    #[inline(never)]
    fn free_excess<O: Observer + ?Sized>(&mut self, o: &mut O) -> Eviction {
        let (used, limit, start) = (self.used_memory(), self.config.maxmemory, self.now);
        self.stats.peak_memory = self.stats.peak_memory.max(used);
        o.step(self, Step::OverLimit { used, limit });
        let Some((which, ranking)) = self.config.policy.rule() else { return Eviction::Failed };
        let lazily = self.config.lazy_eviction;

        let (mut total, mut victims) = (Bytes(0), 0);
        while total < used - limit {
            if self.count(which) == 0 {
                return self.await_background();
            }
            if self.config.samples > USUAL_SAMPLE && ranking.is_scored() && !self.affords_sample(which, victims) {
                return Eviction::Unfinished;
            }
            o.step(self, Step::VictimWanted);
            let (subject, candidate) = match ranking {
                Ranking::Random => (self.random_victim(which, o), None),
                _ => self.pooled_victim(which, o),
            };
            o.step(self, Step::Chosen { subject, candidate });

            let before = self.used_memory();
            let deadline = self.remove(subject, Cause::Eviction, lazily, o);
            let freed = before - self.used_memory();
            total += freed;
            o.step(self, Step::Evicted { subject, freed });
            self.announce(subject, deadline, Cause::Eviction, lazily, o);

            victims += 1;
            if victims % VICTIMS_PER_TIME_CHECK != 0 {
                continue;
            }
            // A value that was handed over has freed next to nothing yet, so more victims follow it until here.
            if lazily && !self.is_over_limit() {
                break;
            }
            if self.now - start > self.eviction_time_limit() {
                self.evictor.timer_armed = true;
                return Eviction::Unfinished;
            }
        }
        Eviction::Enough
    }

    /// With nothing to evict, the last hope is what the background thread is still freeing. It gets a short wait.
    fn await_background(&mut self) -> Eviction {
        self.now += (self.reclaimer.idle_from(self.now) - self.now).min(self.eviction_time_limit());
        if self.is_over_limit() || !self.rules().awaits_background { Eviction::Failed } else { Eviction::Enough }
    }

    /// Not Redis's concern: a huge sample for each of many victims would hold up the simulation itself.
    fn affords_sample(&mut self, which: Which, victims: u32) -> bool {
        let sample = self.count(which).min(self.config.samples.into());
        let is_affordable = sample * (u64::from(victims) + 1) <= self.allowance.draws;
        if !is_affordable {
            self.allowance.overrun = Some(Overrun::Draws);
        }
        is_affordable
    }

    /// From `maxmemory-eviction-tenacity`.
    pub fn eviction_time_limit(&self) -> Nanos {
        match self.config.tenacity {
            _ if !self.rules().eviction_yields => Nanos::NEVER,
            tenacity @ 0..=10 => Nanos::from_micros(50 * i64::from(tenacity)),
            tenacity @ 11..100 => Nanos::from_micros((500.0 * libm::pow(1.15, f64::from(tenacity - 10))) as i64),
            _ => Nanos::NEVER,
        }
    }

    /// Samples every database into the pool, then takes the best entry that still names a key.
    fn pooled_victim<O: Observer + ?Sized>(&mut self, which: Which, o: &mut O) -> (Subject, Option<Candidate>) {
        loop {
            for db in 0..self.dbs.len() {
                if !self.dbs[db].dict(which).is_empty() {
                    self.feed_pool(db, which, o);
                }
            }
            while let Some(candidate) = self.evictor.pool.take_best() {
                let Candidate { db, key, .. } = candidate;
                match self.dbs[db].find(which, key) {
                    Some(id) => return (Subject { db, key, id }, Some(candidate)),
                    None => o.step(self, Step::GhostDropped { candidate }),
                }
            }
        }
    }

    fn feed_pool<O: Observer + ?Sized>(&mut self, db: usize, which: Which, o: &mut O) {
        let mut sample = std::mem::take(&mut self.evictor.sample);
        self.some_keys(db, which, self.config.samples, &mut sample, o);
        for &id in &sample {
            o.step(self, Step::Drawn { subject: self.subject(db, id) });
        }
        o.step(self, Step::SampleDrawn { db });
        for &id in &sample {
            self.now += cost::SAMPLE_KEY;
            let subject = self.subject(db, id);
            let candidate = Candidate { db, key: subject.key, score: self.score(subject) };
            let offer = self.evictor.pool.offer(candidate);
            o.step(self, Step::Offered { subject, candidate, offer });
        }
        self.evictor.sample = sample;
    }

    /// How much the policy wants a key gone. No policy asks whether it has already expired.
    #[inline]
    pub fn score(&self, subject: Subject) -> u64 {
        match self.config.policy.ranking() {
            Some(Ranking::Lfu) => u64::from(u8::MAX - self.frequency(subject)),
            Some(Ranking::Ttl) => self.deadline(subject).map_or(0, |deadline| u64::MAX - deadline.0 as u64),
            _ => self.idle_time(subject).0 as u64,
        }
    }

    fn random_victim<O: Observer + ?Sized>(&mut self, which: Which, o: &mut O) -> Subject {
        let turns = (self.evictor.last_db + 1..self.dbs.len()).chain(0..self.dbs.len());
        let db = turns.into_iter().find(|&db| !self.dbs[db].dict(which).is_empty()).expect("there are candidates");
        self.evictor.last_db = db;
        let id = self.draw_key(db, which, o);
        self.subject(db, id)
    }
}
