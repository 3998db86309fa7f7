//! The count of keys that have expired but are still in memory, kept up event by event, so that no peak is missed.

use std::collections::BTreeMap;

use keyfall_core::step::KeyspaceStep;
use keyfall_core::{Millis, Server, Step, Which};

/// It follows the keys that were there when it began, for as long as their deadlines stay as they were.
pub struct Census {
    /// How many keys have each deadline that is still ahead.
    ahead: BTreeMap<Millis, u64>,
    stale: u64,
    peak: u64,
}

impl Census {
    pub fn of(server: &Server) -> Census {
        let mut deadlines: Vec<_> =
            server.dbs()[0].members(Which::Expires).filter_map(|(_, entry)| entry.deadline()).collect();
        deadlines.sort_unstable();
        let ahead = deadlines.chunk_by(PartialEq::eq).map(|keys| (keys[0], keys.len() as u64)).collect();
        Census { ahead, stale: 0, peak: 0 }
    }

    /// The count only falls when a key is removed, so every peak comes just before that.
    #[inline]
    pub fn record(&mut self, server: &Server, step: Step) {
        let Step::Keyspace(KeyspaceStep::Removing { subject, .. }) = step else { return };
        self.catch_up(server);
        match server.deadline(subject).map(|deadline| self.ahead.get_mut(&deadline)) {
            Some(Some(alive)) => *alive -= 1,
            Some(None) => self.stale -= 1,
            None => {}
        }
    }

    /// The most that there have been since this was last asked.
    pub fn take_peak(&mut self, server: &Server) -> u64 {
        self.catch_up(server);
        std::mem::take(&mut self.peak)
    }

    fn catch_up(&mut self, server: &Server) {
        while let Some(passed) = self.ahead.first_entry().filter(|first| *first.key() < server.now().millis()) {
            self.stale += passed.remove();
        }
        self.peak = self.peak.max(self.stale);
    }
}
