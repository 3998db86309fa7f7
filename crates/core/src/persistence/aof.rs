//! The append-only file: a snapshot, and every write since.

use std::rc::Rc;

use super::Snapshot;
use crate::keyspace::Keyspace;
use crate::replication::Record;
use crate::units::Bytes;

/// `auto-aof-rewrite-min-size`.
const SMALLEST_TO_REWRITE: Bytes = Bytes(64 << 20);
const RECORDS_A_CHUNK: usize = 1024;

#[derive(Clone, Debug)]
pub struct Aof {
    pub base: Rc<Snapshot>,
    /// In chunks, which copies of a server share.
    chunks: Vec<Rc<Vec<Record>>>,
    appended: Bytes,
    records_real_bytes: Bytes,
}

impl Aof {
    pub(super) fn new(base: Rc<Snapshot>) -> Aof {
        Aof { base, chunks: Vec::new(), appended: Bytes(0), records_real_bytes: Bytes(0) }
    }

    pub(crate) fn append(&mut self, record: Record, keyspace: &Keyspace) {
        self.appended += record.write.size(&keyspace.names, keyspace.layout());
        self.records_real_bytes += record.real_bytes();
        match self.chunks.last_mut().filter(|chunk| chunk.len() < RECORDS_A_CHUNK) {
            Some(chunk) => Rc::make_mut(chunk).push(record),
            None => self.chunks.push(Rc::new(vec![record])),
        }
    }

    /// The writes since its base.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn count(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.len()).sum()
    }

    /// It is rewritten once it is twice what the last rewrite left.
    pub(super) fn has_doubled(&self) -> bool {
        self.base.size() + self.appended > SMALLEST_TO_REWRITE && self.appended >= self.base.size()
    }

    pub(super) fn real_bytes(&self) -> Bytes {
        self.base.real_bytes() + self.records_real_bytes
    }
}
