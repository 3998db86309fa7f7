//! The child process that writes a file while the server goes on.
//!
//! It sees memory as it was at the fork, so each page that the server then changes must exist twice. To change
//! fewer, the server stops recording uses and resizing tables until the child has ended.

use std::rc::Rc;

use super::pages::{PAGE, Pages};
use super::{Persisting, Snapshot, keep_rdb};
use crate::cost;
use crate::keyspace::Keyspace;
use crate::store::value::Type;
use crate::store::{Subject, Which};
use crate::units::{Bytes, Nanos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForkStep {
    Forked {
        took: Nanos,
    },
    /// A key that the child can see is about to change.
    Copied {
        subject: Subject,
        bytes: Bytes,
    },
    ChildEnded {
        job: Job,
        took: Nanos,
        peak: Bytes,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Save,
    Rewrite,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub job: Job,
    pub started: Nanos,
    pub takes: Nanos,
    pub pages: Pages,
    pub(super) snapshot: Rc<Snapshot>,
}

impl Child {
    /// How much of the data it has written, from 0 to 1.
    pub fn progress(&self, now: Nanos) -> f64 {
        ((now - self.started).0 as f64 / self.takes.0.max(1) as f64).clamp(0.0, 1.0)
    }

    pub(crate) fn ends(&self) -> Nanos {
        self.started + self.takes
    }

    /// Returns how much had to be copied for a key to change, unless the key is newer than the fork.
    #[cold]
    pub(crate) fn copy_pages(&mut self, keyspace: &Keyspace, subject: Subject, wholly: bool) -> Option<Bytes> {
        let id = self.snapshot.dbs.get(subject.db)?.peek(subject.key)?;
        let wholly = wholly || keyspace.dbs[subject.db].kind(subject.id) == Type::String;
        self.pages.follow(self.progress(keyspace.now));
        Some(self.pages.write(subject.db, id, wholly))
    }

    pub(crate) fn copy_database(&mut self, keyspace: &Keyspace, db: usize) {
        for (id, _) in keyspace.dbs[db].members(Which::Main) {
            self.copy_pages(keyspace, keyspace.subject(db, id), true);
        }
    }
}

/// `redisFork`. Only the page tables are copied, but clients wait for that.
pub(super) fn start(server: &mut impl Persisting, job: Job, snapshot: Rc<Snapshot>) {
    let took = cost::FORK_PAGE.times(server.used_memory().0 / PAGE.0);
    server.now += took;
    server.stats.latest_fork = took;

    let pages = Pages::new(&snapshot, server.version);
    let takes = snapshot.time_to_save(server.config.key_save_delay);
    server.persistence().child = Some(Child { job, started: server.now, takes, pages, snapshot });
    server.set_has_child(true);
    server.report(ForkStep::Forked { took });
}

/// Ends the child, if it is at this job.
pub(crate) fn kill(server: &mut impl Persisting, job: Job) {
    if server.persistence().child.take_if(|child| child.job == job).is_some() {
        server.set_has_child(false);
    }
}

/// `checkChildrenDone`.
pub(super) fn reap(server: &mut impl Persisting) {
    let now = server.now;
    let slot = &mut server.persistence().child;
    if let Some(child) = slot {
        child.pages.follow(child.progress(now));
    }
    let Some(Child { job, takes, pages, snapshot, .. }) = slot.take_if(|child| now >= child.ends()) else { return };

    server.set_has_child(false);
    if job == Job::Save {
        server.stats.latest_copied = pages.peak();
        keep_rdb(server, snapshot);
    }
    server.report(ForkStep::ChildEnded { job, took: takes, peak: pages.peak() });
}
