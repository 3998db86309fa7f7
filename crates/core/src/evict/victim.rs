//! Choosing one victim: at random, or by score through the pool.

use super::pool::Candidate;
use super::{Evicting, EvictionStep};
use crate::allowance::{Overrun, USUAL_SAMPLE};
use crate::config::Ranking;
use crate::cost;
use crate::keyspace::{self, Keyspace};
use crate::store::{Subject, Which};

pub(super) fn choose(server: &mut impl Evicting, which: Which, ranking: Ranking) -> Option<Subject> {
    server.report(EvictionStep::VictimWanted);
    let (subject, candidate) = if ranking.is_scored() {
        let (subject, candidate) = best_of_pool(server, which)?;
        (subject, Some(candidate))
    } else {
        (at_random(server, which), None)
    };
    server.report(EvictionStep::Chosen { subject, candidate });
    Some(subject)
}

/// Samples every database into the pool, then takes the best entry that still names a key.
fn best_of_pool(server: &mut impl Evicting, which: Which) -> Option<(Subject, Candidate)> {
    loop {
        let mut has_sampled = false;
        for db in 0..server.dbs.len() {
            if !server.dbs[db].dict(which).is_empty() {
                populate_pool(server, db, which);
                has_sampled |= !server.evictor().sample.is_empty();
            }
        }
        if !has_sampled && server.rules().empty_sample_fails {
            return None;
        }
        while let Some(candidate) = server.evictor().pool.take_best() {
            let Candidate { db, key, .. } = candidate;
            match server.dbs[db].find(which, key) {
                Some(id) => return Some((Subject { db, key, id }, candidate)),
                None => server.report(EvictionStep::GhostDropped { candidate }),
            }
        }
    }
}

/// `evictionPoolPopulate`: draws `maxmemory-samples` keys, and offers each to the pool with its score.
fn populate_pool(server: &mut impl Evicting, db: usize, which: Which) {
    let mut sample = std::mem::take(&mut server.evictor().sample);
    keyspace::some_keys(server, db, which, server.config.samples, &mut sample);
    if server.is_observed() {
        sample.iter().for_each(|&id| server.report(EvictionStep::Drawn { subject: server.subject(db, id) }));
    }
    server.report(EvictionStep::SampleDrawn { db });

    for &id in &sample {
        server.now += cost::SAMPLE_KEY;
        let subject = server.subject(db, id);
        server.note_frequency_read(subject);
        let candidate = Candidate { db, key: subject.key, score: server.score(subject) };
        let offer = server.evictor().pool.offer(candidate);
        server.report(EvictionStep::Offered { subject, candidate, offer });
    }
    server.evictor().sample = sample;
}

fn at_random(server: &mut impl Evicting, which: Which) -> Subject {
    let databases = server.dbs.len();
    let mut in_turn = (server.evictor().last_db + 1..databases).chain(0..databases);
    let db = in_turn.find(|&db| !server.dbs[db].dict(which).is_empty()).expect("there are candidates");
    server.evictor().last_db = db;
    let id = keyspace::draw_key(server, db, which);
    server.subject(db, id)
}

impl Keyspace {
    /// How much the policy wants a key gone. No policy asks whether it has already expired.
    #[inline]
    pub fn score(&self, subject: Subject) -> u64 {
        match self.config.policy.ranking() {
            Some(Ranking::Lfu) => u64::from(u8::MAX - self.frequency(subject)),
            Some(Ranking::Ttl) => self.deadline(subject).map_or(0, |deadline| u64::MAX - deadline.0 as u64),
            Some(Ranking::Lru | Ranking::Lrm | Ranking::Random) | None => self.idle_time(subject).0 as u64,
        }
    }
}

/// Not Redis's concern: a huge sample for each of many victims would hold up the simulation itself.
#[inline]
pub(super) fn is_affordable(keyspace: &mut Keyspace, which: Which, ranking: Ranking, victims: u32) -> bool {
    if keyspace.config.samples <= USUAL_SAMPLE || !ranking.is_scored() {
        return true;
    }
    let sample = keyspace.count(which).min(keyspace.config.samples.into());
    let is_affordable = sample * (u64::from(victims) + 1) <= keyspace.allowance.draws;
    if !is_affordable {
        keyspace.allowance.overrun = Some(Overrun::Draws);
    }
    is_affordable
}
