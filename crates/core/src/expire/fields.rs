//! Reclaiming the fields of hashes, which the expiry cycle does beside its keys.
//!
//! Redis lists hashes by their first deadline, so it goes straight to those that are due. Valkey samples them, as
//! both do with keys.

use super::active::Expiring;
use super::effort::{Effort, Tally};
use crate::cost;
use crate::keyspace::{self, Keys, Report};
use crate::notify::KeyEvent;
use crate::replication::Write;
use crate::store::hash_index::HashIndex;
use crate::store::{Cause, Key, Subject, Value};
use crate::units::{Millis, Nanos};

/// `HFE_DB_BASE_ACTIVE_EXPIRE_FIELDS_PER_SEC`: Redis's quota for one step is this over `hz`.
pub const FIELDS_A_SECOND: u32 = 10_000;
/// The quota is multiplied by the millions of fields that one backlog has come to, up to this.
const MOST_MILLIONS: u32 = 32;
/// Valkey takes from one hash at a visit this many fields for each key of a round.
const FIELDS_A_KEY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldStep {
    /// The cycle came to a hash that had nothing due.
    Passed { subject: Subject, first: Millis },
    /// The hash still has them, for the last time.
    Reclaiming { subject: Subject },
    /// So many expired fields are gone. If they were the last, the key goes next.
    Reclaimed { subject: Subject, fields: u32, cause: Cause },
    /// A command met expired fields, answered as if they were gone, and left them there.
    Hidden { subject: Subject, fields: u32 },
    /// Redis has used the quota of one step.
    QuotaUsed { fields: u32 },
    /// Valkey has looked at some hashes, and goes again if enough had expired fields.
    RoundJudged { tally: Tally, again: bool },
}

/// What one cycle leaves for the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldExpiry {
    next_db: usize,
    /// The fields that Redis has reclaimed since it last caught up.
    backlog: u32,
    /// In Valkey, fields and keys take turns to have the budget first.
    pub(super) goes_first: bool,
}

/// `activeExpireHashFieldCycle`: Redis's step before each database of a cycle. It has a quota, and reads no clock.
pub(super) fn reclaim_in_order(server: &mut impl Expiring, is_slow: bool) {
    let FieldExpiry { next_db: db, backlog, .. } = server.active_expiry().fields;
    let factor = if is_slow { (backlog / 1_000_000).clamp(1, MOST_MILLIONS) } else { 1 };
    let quota = FIELDS_A_SECOND / server.hz * factor;
    let now = server.now.millis();

    let mut reclaimed = 0;
    while reclaimed < quota
        && let Some(HashIndex::Ordered(hashes)) = server.dbs.get(db).map(|keys| &keys.timed_hashes)
        && let Some(key) = hashes.next(now)
    {
        match visit(server, db, key, now, quota - reclaimed) {
            0 => break,
            fields => reclaimed += fields,
        }
    }

    let databases = server.config.databases;
    let state = &mut server.active_expiry().fields;
    if reclaimed == quota {
        state.backlog = backlog.saturating_add(quota);
        server.report(FieldStep::QuotaUsed { fields: quota });
    } else {
        state.backlog = 0;
        state.next_db = (db + 1) % databases;
    }
}

/// Valkey's second job: the sweep's rounds, over the table of hashes. Returns whether it ran out of time.
pub(super) fn reclaim_by_sampling(server: &mut impl Expiring, effort: Effort, until: Nanos) -> bool {
    let databases = server.config.databases;
    for _ in 0..databases {
        let state = &mut server.active_expiry().fields;
        let db = state.next_db;
        state.next_db = (db + 1) % databases;

        let mut again = true;
        while again && server.dbs.get(db).is_some_and(|keys| keys.timed_hashes.count() > 0) {
            let (tally, has_lapped) = sample_hashes(server, db, effort.keys_per_round);
            again = !has_lapped && effort.threshold.is_passed(tally);
            server.report(FieldStep::RoundJudged { tally, again });
            if server.now > until {
                return true;
            }
        }
    }
    false
}

/// One round. The cursor waits at a hash that may have more. Also returns whether the cursor came back to 0.
fn sample_hashes(server: &mut impl Expiring, db: usize, keys_per_round: u32) -> (Tally, bool) {
    let wanted = keys_per_round.min(server.dbs[db].timed_hashes.count() as u32);
    let (now, most) = (server.now.millis(), keys_per_round * FIELDS_A_KEY);
    let mut tally = Tally::default();
    for _ in 0..wanted * server.rules().scans_per_key {
        let HashIndex::Scanned(table) = &server.dbs[db].timed_hashes else { break };
        let (keys, next) = table.scan(table.cursor);
        let mut has_more = false;
        for key in keys {
            let fields = visit(server, db, key, now, most);
            has_more |= fields == most;
            tally += Tally { sampled: 1, expired: (fields > 0).into() };
        }
        if let (HashIndex::Scanned(table), false) = (&mut server.dbs[db].timed_hashes, has_more) {
            table.cursor = next;
            if next == 0 {
                return (tally, true);
            }
        }
        if tally.sampled >= wanted {
            break;
        }
    }
    (tally, false)
}

/// Returns how many fields of the hash it reclaimed.
fn visit(server: &mut impl Expiring, db: usize, key: Key, now: Millis, most: u32) -> u32 {
    server.now += cost::SAMPLE_KEY;
    let subject = server.subject(db, server.dbs[db].peek(key).expect("a listed hash is there"));
    let Value::Hash(hash) = server.dbs[db].value(subject.id).into_owned() else {
        unreachable!("only hashes are listed")
    };
    let names: Vec<_> = hash.stale(now).take(most as usize).cloned().collect();
    let first = hash.first_deadline().expect("a listed hash has a deadline");
    drop(hash);

    if names.is_empty() {
        server.report(FieldStep::Passed { subject, first });
    } else {
        reclaim(server, subject, &names, Cause::ActiveExpiry);
        propagate_deletion(server, subject, &names);
        keyspace::notify(server, KeyEvent::Hexpired, db, key);
        keyspace::note_change(server, db, key);
        delete_if_emptied(server, subject);
    }
    names.len() as u32
}

/// Deletes fields that have expired.
pub(crate) fn reclaim(server: &mut (impl Keys + Report<FieldStep>), subject: Subject, names: &[Vec<u8>], cause: Cause) {
    server.report(FieldStep::Reclaiming { subject });
    keyspace::edit(server, subject, |value| names.iter().filter(|name| value.hash_mut().remove(name)).count());
    let fields = names.len() as u32;
    server.now += cost::FREE_FIELD.times(fields.into());
    server.stats.expired_fields += u64::from(fields);
    server.stats.swept_fields += if cause == Cause::ActiveExpiry { fields.into() } else { 0 };
    server.report(FieldStep::Reclaimed { subject, fields, cause });
}

/// Tells the replica and the AOF to do the same. Redis sends a command for each field.
pub(crate) fn propagate_deletion(server: &mut impl Keys, subject: Subject, names: &[Vec<u8>]) {
    if server.is_propagating() && !names.is_empty() {
        let key = server.names.spell(subject.key);
        for batch in names.chunks(if server.rules().is_valkey() { names.len() } else { 1 }) {
            let words: Vec<&[u8]> = [b"HDEL", &key[..]].into_iter().chain(batch.iter().map(Vec::as_slice)).collect();
            let write = Write::of(&words);
            keyspace::propagate(server, subject.db, std::slice::from_ref(&write), &write);
        }
    }
}

/// A hash goes with its last field, which does not count as the key's expiry. Returns whether it went.
pub(crate) fn delete_if_emptied(server: &mut impl Keys, subject: Subject) -> bool {
    let is_empty = server.dbs[subject.db].value(subject.id).is_empty();
    if is_empty {
        keyspace::remove(server, subject, Cause::Command, false);
        keyspace::notify(server, KeyEvent::Del, subject.db, subject.key);
    }
    is_empty
}
