//! One round of the expiry cycle: take about twenty keys that have deadlines, and delete those that have expired.

use super::active::{Expiring, ExpiryStep};
use super::effort::Tally;
use crate::cost;
use crate::keyspace::{self, KeyspaceStep};
use crate::profile::Sweep;
use crate::store::{Cause, EntryId, Which};
use crate::units::{Dice, Millis};

/// A round makes up one part in this many of `avg_ttl`.
pub(crate) const AVG_TTL_PARTS: i64 = 50;

struct Round {
    db: usize,
    wanted: u32,
    now: Millis,
    tally: Tally,
    live: LiveTtls,
}

/// What the sampled keys that were still alive had left, since `avg_ttl` was last updated.
#[derive(Clone, Copy, Default)]
pub(super) struct LiveTtls {
    sum: i128,
    keys: u32,
    rounds: u32,
}

pub(super) fn sample_and_delete(
    server: &mut impl Expiring,
    db: usize,
    keys: u32,
    live: &mut LiveTtls,
    dice: &mut Dice,
) -> Tally {
    let wanted = keys.min(server.dbs[db].dict(Which::Expires).len());
    server.report(ExpiryStep::RoundStarted { db, wanted });

    let mut round = Round { db, wanted, now: server.now.millis(), tally: Tally::default(), live: *live };
    match server.rules().sweep {
        Sweep::Random => sample_at_random(server, &mut round, dice),
        Sweep::Cursor => sample_at_cursor(server, &mut round),
    }
    *live = LiveTtls { rounds: live.rounds + u32::from(round.live.keys > live.keys), ..round.live };

    server.report(ExpiryStep::RoundSampled { tally: round.tally });
    round.tally
}

/// Redis 5.0: separate draws, so a live key can come up twice.
fn sample_at_random(server: &mut impl Expiring, round: &mut Round, dice: &mut Dice) {
    for _ in 0..round.wanted {
        let id = keyspace::random_key(server, round.db, Which::Expires, dice);
        try_expire(server, round, id);
    }
}

/// From 6.0 on: whole chains from the cursor on, so a round may take a few keys more than it wanted.
fn sample_at_cursor(server: &mut impl Expiring, round: &mut Round) {
    let db = round.db;
    server.dbs[db].pause_rehash(Which::Expires, true);
    for _ in 0..round.wanted * server.rules().scans_per_key {
        let (places, next_cursor) = server.dbs[db].dict(Which::Expires).scan(server.dbs[db].expires_cursor);
        for place in places {
            server.now += cost::BUCKET;
            server.report(KeyspaceStep::Visited { db, which: Which::Expires, place });

            // The next link is read first, since this key may go.
            let mut next = server.dbs[db].dict(Which::Expires).head(place);
            while let Some(id) = next {
                next = server.dbs[db].dict(Which::Expires).after(id, &server.dbs[db].entries);
                try_expire(server, round, id);
            }
        }
        server.dbs[db].expires_cursor = next_cursor;
        if round.tally.sampled >= round.wanted || (next_cursor == 0 && server.rules().sweeps_one_lap) {
            break;
        }
    }
    server.dbs[db].pause_rehash(Which::Expires, false);
    server.shrink_after_removal(db, Which::Expires);
}

/// `activeExpireCycleTryExpire`.
fn try_expire(server: &mut impl Expiring, round: &mut Round, id: EntryId) {
    server.now += cost::SAMPLE_KEY;
    let subject = server.subject(round.db, id);
    let deadline = server.deadline(subject).expect("a key in expires has a deadline");
    let expired = round.now > deadline;
    round.count(deadline, expired);

    let lazily = server.config.lazy_expire;
    if expired {
        keyspace::remove(server, subject, Cause::ActiveExpiry, lazily);
    }
    server.report(ExpiryStep::Sampled { subject, deadline, expired });
    if expired {
        keyspace::announce(server, subject, Some(deadline), Cause::ActiveExpiry, lazily);
    }
}

impl Round {
    fn count(&mut self, deadline: Millis, expired: bool) {
        self.tally += Tally { sampled: 1, expired: expired.into() };
        if deadline > self.now {
            self.live.sum += i128::from((deadline - self.now).0);
            self.live.keys += 1;
        }
    }
}

impl LiveTtls {
    /// Their mean and the average to start from, if there were any. It then counts afresh.
    fn take(&mut self, average: Millis) -> Option<(i64, i64)> {
        let LiveTtls { sum, keys, .. } = std::mem::take(self);
        let mean = sum.checked_div(keys.into())? as i64;
        Some((mean, if average.0 == 0 { mean } else { average.0 }))
    }

    /// After each round, up to 7.2.
    pub fn add_round_to(&mut self, average: &mut Millis) {
        if let Some((mean, before)) = self.take(*average) {
            average.0 = before / AVG_TTL_PARTS * (AVG_TTL_PARTS - 1) + mean / AVG_TTL_PARTS;
        }
    }

    /// The same weights for several rounds at once.
    pub fn add_rounds_to(&mut self, average: &mut Millis) {
        let kept = (0..self.rounds).map(|_| 1.0 - 1.0 / AVG_TTL_PARTS as f64).product::<f64>();
        if let Some((mean, before)) = self.take(*average) {
            average.0 = mean + ((before - mean) as f64 * kept).floor() as i64;
        }
    }
}
