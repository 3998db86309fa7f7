//! Freeing what has left the dicts, and charging the time to the thread that does it.

use super::{Keys, Keyspace};
use crate::cost;
use crate::lazyfree::{Freeing, LAZYFREE_THRESHOLD};
use crate::store::{Db, Subject, Value, Which};

/// `freeObjAsync`, which frees a small value on the spot even when it is asked to be lazy.
#[inline]
pub(super) fn free_value(server: &mut impl Keys, Subject { db, key, .. }: Subject, value: &Value, lazily: bool) {
    if !server.readers.is_empty() {
        let bytes = value.memory(server.layout());
        server.readers.adopt(db, key, bytes);
    }
    let parts = value.parts();
    let takes = cost::FREE_PART.times(parts);
    if parts > LAZYFREE_THRESHOLD {
        let bytes = value.memory(server.layout());
        free_big(server, Freeing { key: Some(key), parts, bytes, begins: server.now, takes, lazily });
    } else {
        server.now += takes;
    }
}

/// `emptyDbAsync` if `lazily`, which hands over a database of any size.
pub(super) fn free_db(server: &mut impl Keys, db: &Db, lazily: bool) {
    let keys = u64::from(db.dict(Which::Main).len());
    let parts = db.parts();
    if keys + parts > LAZYFREE_THRESHOLD || (lazily && keys > 0) {
        let takes = cost::FLUSH_KEY.times(keys) + cost::FREE_PART.times(parts);
        free_big(server, Freeing { key: None, parts: keys, bytes: db.memory(), begins: server.now, takes, lazily });
    }
}

fn free_big(server: &mut impl Keys, freeing: Freeing) {
    let freeing = server.lazyfree.begin(freeing);
    if freeing.lazily {
        server.stats.handed_over += freeing.objects();
    } else {
        server.now += freeing.takes;
        server.stats.time_freeing += freeing.takes;
    }
    server.report(freeing);
}

impl Keyspace {
    /// Drops the jobs that the background thread has done.
    pub(crate) fn forget_freed(&mut self) {
        self.lazyfree.forget_finished(self.now);
    }
}
