//! Drawing keys from a database, with the rehash work that comes first and a report of each bucket visited.

use crate::dict::Which;
use crate::entry::EntryId;
use crate::{Dice, Observer, Server, Step, cost};

impl Server {
    /// A random key, on the server's own dice.
    pub(crate) fn draw_key<O: Observer + ?Sized>(&mut self, db: usize, which: Which, o: &mut O) -> EntryId {
        let mut dice = self.dice.clone();
        let id = self.random_key(db, which, &mut dice, o);
        self.dice = dice;
        id
    }

    pub(crate) fn random_key<O: Observer + ?Sized>(
        &mut self,
        db: usize,
        which: Which,
        dice: &mut Dice,
        o: &mut O,
    ) -> EntryId {
        self.dbs[db].rehash_step(which);
        self.now += cost::BUCKET;
        let visit = |place| o.step(self, Step::Visited { db, which, place });
        self.dbs[db].dict(which).random_key(&self.dbs[db].entries, dice, visit)
    }

    pub(crate) fn some_keys<O: Observer + ?Sized>(
        &mut self,
        db: usize,
        which: Which,
        count: u32,
        sample: &mut Vec<EntryId>,
        o: &mut O,
    ) {
        let (dict, entries) = self.dbs[db].dict_mut(which);
        dict.prepare_sample(count, entries);
        let (mut dice, whole_chains) = (self.dice.clone(), self.rules().samples_whole_chains);
        let visit = |place| o.step(self, Step::Visited { db, which, place });
        self.dbs[db].dict(which).some_keys(count, whole_chains, &self.dbs[db].entries, &mut dice, sample, visit);
        self.dice = dice;
    }
}
