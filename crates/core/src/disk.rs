//! The two files: an RDB, which is the data at one instant, and the AOF, which is an RDB and every write since.
//!
//! Both hold deadlines rather than TTLs, so time spent down counts. Neither leaves out keys that have expired.

use std::rc::Rc;

use crate::dict::Which;
use crate::fork::Job;
use crate::journal::Record;
use crate::name::Names;
use crate::{Bytes, Nanos, Observer, Server, Step, cost};

/// The AOF is rewritten once it is this large, and twice what the last rewrite left.
const SMALLEST_TO_REWRITE: Bytes = Bytes(64 << 20);
const RECORDS_A_CHUNK: usize = 1024;

/// What an RDB holds: a server that stands still.
#[derive(Debug)]
pub struct Snapshot(pub Server);

impl Snapshot {
    pub(crate) fn size(&self) -> Bytes {
        self.0.dbs.iter().map(|db| db.memory() - db.bucket_memory()).sum()
    }

    pub(crate) fn time_to_save(&self) -> Nanos {
        let delay = match i64::from(self.0.config.key_save_delay) {
            micros @ 0.. => Nanos::from_micros(micros),
            keys => Nanos(Nanos::from_micros(1).0 / -keys),
        };
        (cost::SAVE_KEY + delay).times(self.0.count(Which::Main)) + cost::SAVE_BYTE.times(self.size().0)
    }
}

#[derive(Clone, Debug)]
pub struct Aof {
    pub base: Rc<Snapshot>,
    /// In chunks, which copies of a server share.
    chunks: Vec<Rc<Vec<Record>>>,
    appended: Bytes,
    pub(crate) real_bytes: Bytes,
}

impl Aof {
    pub(crate) fn append(&mut self, record: Record, names: &Names) {
        self.appended += record.write.size(names);
        self.real_bytes += record.real_bytes();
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

    fn has_doubled(&self) -> bool {
        self.base.size() + self.appended > SMALLEST_TO_REWRITE && self.appended >= self.base.size()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Disk {
    pub rdb: Option<Rc<Snapshot>>,
    /// It stays as it is once `appendonly` is off.
    pub aof: Option<Aof>,
    /// These wait for a tick at which there is no child.
    pub(crate) rewrite_is_due: bool,
    pub(crate) save_is_due: bool,
    pub(crate) saved_at: Option<Nanos>,
}

impl Server {
    pub fn snapshot(&self) -> Rc<Snapshot> {
        let stream = None;
        Rc::new(Snapshot(Server { disk: Disk::default(), child: None, transaction: None, stream, ..self.clone() }))
    }

    /// SAVE, on the main thread.
    pub(crate) fn save(&mut self, o: &mut dyn Observer) {
        let snapshot = self.snapshot();
        let took = snapshot.time_to_save();
        self.now += took;
        self.keep_rdb(snapshot);
        o.step(self, Step::Saved { took });
    }

    pub(crate) fn save_in_background<O: Observer + ?Sized>(&mut self, o: &mut O) {
        self.disk.save_is_due = !self.may_fork();
        if self.may_fork() {
            self.fork(Job::Save, self.snapshot(), o);
        }
    }

    pub(crate) fn may_fork(&self) -> bool {
        self.child.is_none() && !(self.is_executing && self.rules().exec_defers_saving)
    }

    pub(crate) fn keep_rdb(&mut self, snapshot: Rc<Snapshot>) {
        (self.disk.rdb, self.disk.saved_at) = (Some(snapshot), Some(self.now));
    }

    /// Starts the AOF afresh from the data as it is. The child that writes the new base may have to wait its turn.
    pub(crate) fn rewrite_aof<O: Observer + ?Sized>(&mut self, o: &mut O) {
        let base = self.snapshot();
        self.disk.aof = Some(Aof { base: base.clone(), chunks: Vec::new(), appended: Bytes(0), real_bytes: Bytes(0) });
        self.disk.rewrite_is_due = !self.may_fork();
        if self.may_fork() {
            self.fork(Job::Rewrite, base, o);
        }
    }

    pub(crate) fn wants_rewrite(&self) -> bool {
        self.disk.rewrite_is_due || (self.config.append_only && self.disk.aof.as_ref().is_some_and(Aof::has_doubled))
    }
}
