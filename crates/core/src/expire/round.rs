//! One round of the expiry cycle: take about twenty keys that have deadlines, and delete those that have expired.

use super::active::{Expiring, ExpiryStep};
use super::effort::Tally;
use crate::cost;
use crate::keyspace::{self, KeyspaceStep};
use crate::profile::Sweep;
use crate::store::{Cause, EntryId, Which};
use crate::units::{Dice, Millis};

/// A scan gives up after this many buckets for each key that it wants.
const BUCKETS_PER_KEY: u32 = 20;
/// A round makes up one part in this many of `avg_ttl`.
pub(crate) const AVG_TTL_PARTS: i64 = 50;

struct Round {
    db: usize,
    wanted: u32,
    now: Millis,
    tally: Tally,
    /// Of the keys that were still alive.
    ttl_sum: i128,
    ttl_count: u32,
}

pub(super) fn sample_and_delete(server: &mut impl Expiring, db: usize, keys: u32, dice: &mut Dice) -> Tally {
    let wanted = keys.min(server.dbs[db].dict(Which::Expires).len());
    server.report(ExpiryStep::RoundStarted { db, wanted });

    let mut round = Round { db, wanted, now: server.now.millis(), tally: Tally::default(), ttl_sum: 0, ttl_count: 0 };
    match server.rules().sweep {
        Sweep::Random => sample_at_random(server, &mut round, dice),
        Sweep::Cursor => sample_at_cursor(server, &mut round),
    }
    round.update_average(&mut server.dbs[db].avg_ttl);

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

/// Redis 7.2: whole chains from the cursor on, so a round may take a few keys more than it wanted.
fn sample_at_cursor(server: &mut impl Expiring, round: &mut Round) {
    let db = round.db;
    server.dbs[db].pause_rehash(Which::Expires, true);
    for _ in 0..round.wanted * BUCKETS_PER_KEY {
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
        if round.tally.sampled >= round.wanted {
            break;
        }
    }
    server.dbs[db].pause_rehash(Which::Expires, false);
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
            self.ttl_sum += i128::from((deadline - self.now).0);
            self.ttl_count += 1;
        }
    }

    fn update_average(&self, Millis(average): &mut Millis) {
        if self.ttl_count > 0 {
            let mean = (self.ttl_sum / i128::from(self.ttl_count)) as i64;
            let before = if *average == 0 { mean } else { *average };
            *average = before / AVG_TTL_PARTS * (AVG_TTL_PARTS - 1) + mean / AVG_TTL_PARTS;
        }
    }
}
