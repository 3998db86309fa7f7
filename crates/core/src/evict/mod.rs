//! Eviction: getting back under `maxmemory` before a command runs.
//!
//! Redis keeps no order among its keys. For each victim it scores a few at random, offers them to the [`pool`], and
//! takes the best that the pool has seen. A score comes from a key's 24 bits, as [`lru`] or [`lfu`] reads them.

pub(crate) mod clients;
pub mod lfu;
pub mod lru;
pub mod pool;
mod step;
pub mod usage;
mod victim;

use pool::Pool;
pub use step::{Eviction, EvictionStep};
pub use usage::UsageStep;

use crate::buffers::BufferStep;
use crate::keyspace::{self, Keys, Keyspace, Report};
use crate::store::{Cause, EntryId, Subject};
use crate::units::{Bytes, Nanos};

/// Reading the clock costs time too, so the time limit is checked only after every 16th victim.
pub const VICTIMS_PER_TIME_CHECK: u32 = 16;

/// `performEvictions`, which 5.0 calls `freeMemoryIfNeeded`.
///
/// It runs before every command, reads included. It never asks what the command will need, so a write can leave
/// memory over the limit until the next command.
#[inline(always)]
pub(crate) fn perform_evictions(server: &mut impl Evicting) -> Eviction {
    let mut outcome = Eviction::Enough;
    if let Some(used) = server.used_over_limit()
        && server.minds_limit()
    {
        outcome = free_excess(server, used);
        server.report(EvictionStep::Ended { outcome });
    }
    count_time_over_limit(server, outcome);
    outcome
}

fn free_excess(server: &mut impl Evicting, used: Bytes) -> Eviction {
    let start = server.now;
    let limit = server.config.maxmemory;
    server.stats.peak_memory = server.stats.peak_memory.max(used);
    server.report(EvictionStep::OverLimit { used, limit });

    let Some((which, ranking)) = server.config.policy.rule() else { return Eviction::Failed };
    let mut left = used;
    let mut victims = 0;

    while left > limit {
        if server.count(which) == 0 {
            return await_lazyfree(server);
        }
        // Keyfall's own limit on work, which only a huge `maxmemory-samples` reaches.
        if !victim::is_affordable(server, which, ranking, victims) {
            return Eviction::Unfinished;
        }

        let Some(subject) = victim::choose(server, which, ranking) else { return await_lazyfree(server) };
        let [before, after] = evict(server, subject);
        left = left + after - before;
        victims += 1;

        if victims % VICTIMS_PER_TIME_CHECK == 0 {
            // Lazy eviction frees values in the background, which `left` does not follow. So memory is measured again.
            if server.config.lazy_eviction && !server.is_over_limit() {
                break;
            }
            if server.now - start > server.eviction_time_limit() {
                server.evictor().is_timer_armed = true;
                return Eviction::Unfinished;
            }
        }
    }
    Eviction::Enough
}

/// Deletes the victim, and returns `used_memory` before and after. It can rise, if a table starts to shrink.
fn evict(server: &mut impl Evicting, subject: Subject) -> [Bytes; 2] {
    let lazily = server.config.lazy_eviction;
    let before = server.used_memory();
    let deadline = keyspace::remove(server, subject, Cause::Eviction, lazily);
    let after = server.used_memory();
    server.report(EvictionStep::Evicted { subject, freed: before.above(after) });
    keyspace::announce(server, subject, deadline, Cause::Eviction, lazily);
    [before, after]
}

/// With nothing to evict, the last hope is what the background thread is still freeing. It gets a short wait.
fn await_lazyfree(server: &mut impl Evicting) -> Eviction {
    let wait = (server.lazyfree().idle_from(server.now) - server.now).min(server.eviction_time_limit());
    server.now += wait;
    if server.rules().awaits_background && !server.is_over_limit() { Eviction::Enough } else { Eviction::Failed }
}

/// `evictionTimeProc`: it carries on with an unfinished eviction, on each turn of the event loop.
pub(crate) fn run_timer(server: &mut impl Evicting) {
    let outcome = perform_evictions(server);
    server.evictor().is_timer_armed = outcome == Eviction::Unfinished;
}

#[inline]
fn count_time_over_limit(server: &mut impl Evicting, outcome: Eviction) {
    let now = server.now;
    if outcome != Eviction::Enough {
        server.evictor().over_limit_since.get_or_insert(now);
    } else if let Some(since) = server.evictor().over_limit_since.take() {
        server.stats.time_over_limit += now - since;
    }
}

/// What one eviction leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Evictor {
    pub pool: Pool,
    pub is_timer_armed: bool,
    pub(crate) over_limit_since: Option<Nanos>,
    /// The random policies take the databases in turn, whatever their sizes.
    last_db: usize,
    /// Each sample is drawn into this list, to save allocating one.
    sample: Vec<EntryId>,
}

/// What eviction needs of a server.
pub(crate) trait Evicting: Keys + Report<EvictionStep> + Report<BufferStep> {
    fn evictor(&mut self) -> &mut Evictor;

    /// Whether anyone hears the reports. If not, a loop that only makes them can be left out.
    fn is_observed(&self) -> bool;
}

impl Keyspace {
    /// `isSafeToPerformEvictions`: a server that is loading evicts nothing, and by default nor does a replica.
    #[inline]
    pub fn minds_limit(&self) -> bool {
        !(self.is_loading() || self.is_replica() && self.config.replica_ignores_limit)
    }

    /// Whether the policy has any key to evict.
    pub fn has_victims(&self) -> bool {
        self.config.policy.rule().is_some_and(|(which, _)| self.count(which) > 0)
    }

    /// `evictionTimeLimitUs`: how long one eviction may keep clients waiting. Each step of
    /// `maxmemory-eviction-tenacity` adds 50 µs up to the default of 10, and 15% after that. At 100 there is no limit.
    pub fn eviction_time_limit(&self) -> Nanos {
        const MICROS_A_POINT: u32 = 50;
        const DEFAULT: u32 = 10;
        const GROWTH: f64 = 1.15;
        match self.config.tenacity {
            _ if !self.rules().eviction_yields => Nanos::NEVER,
            tenacity @ ..=DEFAULT => Nanos::from_micros((MICROS_A_POINT * tenacity).into()),
            100.. => Nanos::NEVER,
            tenacity => {
                let factor = libm::pow(GROWTH, f64::from(tenacity - DEFAULT));
                Nanos::from_micros((f64::from(MICROS_A_POINT * DEFAULT) * factor) as i64)
            }
        }
    }
}
