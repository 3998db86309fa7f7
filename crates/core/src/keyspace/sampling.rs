//! Drawing keys from a database, with the rehash work that comes first and a report of each bucket visited.

use super::{Keys, KeyspaceStep, Report};
use crate::cost;
use crate::store::{EntryId, Which};
use crate::units::Dice;

/// A random key, on the server's own dice.
pub(crate) fn draw_key(server: &mut impl Keys, db: usize, which: Which) -> EntryId {
    let mut dice = server.dice.clone();
    let id = random_key(server, db, which, &mut dice);
    server.dice = dice;
    id
}

pub(crate) fn random_key(server: &mut impl Keys, db: usize, which: Which, dice: &mut Dice) -> EntryId {
    server.dbs[db].rehash_step(which);
    server.now += cost::BUCKET;
    let (keyspace, mut report) = Report::<KeyspaceStep>::reporter(server);
    let keys = &keyspace.dbs[db];
    keys.dict(which).random_key(&keys.entries, dice, |place| report(KeyspaceStep::Visited { db, which, place }))
}

/// Fills `sample` with about `count` neighbours.
pub(crate) fn some_keys(server: &mut impl Keys, db: usize, which: Which, count: u32, sample: &mut Vec<EntryId>) {
    let (dict, entries) = server.dbs[db].dict_mut(which);
    dict.prepare_sample(count, entries);

    let mut dice = server.dice.clone();
    {
        let (keyspace, mut report) = Report::<KeyspaceStep>::reporter(server);
        let keys = &keyspace.dbs[db];
        let whole_chains = keyspace.rules().samples_whole_chains;
        let visit = |place| report(KeyspaceStep::Visited { db, which, place });
        keys.dict(which).some_keys(count, whole_chains, &keys.entries, &mut dice, sample, visit);
    }
    server.dice = dice;
}
