//! The child process that writes a file while the server goes on.
//!
//! It sees memory as it was at the fork, so each page that the server then changes must exist twice. To change
//! fewer, the server stops recording uses and resizing tables until the child has ended.

use std::rc::Rc;

use crate::dict::Which;
use crate::disk::Snapshot;
use crate::pages::{PAGE, Pages};
use crate::value::Type;
use crate::{Bytes, Nanos, Observer, Server, Step, Subject, cost};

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
    pub(crate) snapshot: Rc<Snapshot>,
}

impl Child {
    /// How much of the data it has written, from 0 to 1.
    pub fn progress(&self, now: Nanos) -> f64 {
        ((now - self.started).0 as f64 / self.takes.0.max(1) as f64).clamp(0.0, 1.0)
    }

    pub(crate) fn ends(&self) -> Nanos {
        self.started + self.takes
    }
}

impl Server {
    pub(crate) fn fork<O: Observer + ?Sized>(&mut self, job: Job, snapshot: Rc<Snapshot>, o: &mut O) {
        // Only the page tables are copied, but clients wait for that.
        let took = cost::FORK_PAGE.times(self.used_memory().0 / PAGE.0);
        self.now += took;
        self.stats.latest_fork = took;
        let pages = Pages::new(&snapshot.0, self.rules().child_releases_pages);
        self.set_child(Some(Child { job, started: self.now, takes: snapshot.time_to_save(), pages, snapshot }));
        o.step(self, Step::Forked { took });
    }

    pub(crate) fn set_child(&mut self, child: Option<Child>) {
        self.child = child;
        let resizing = self.resizing();
        self.dbs.iter_mut().for_each(|db| db.set_resizing(resizing));
    }

    /// The cron's look at the child.
    pub(crate) fn reap<O: Observer + ?Sized>(&mut self, o: &mut O) {
        let Some(child) = &mut self.child else { return };
        child.pages.follow(child.progress(self.now));
        if self.now >= child.ends() {
            let (job, took, peak, snapshot) = (child.job, child.takes, child.pages.peak(), child.snapshot.clone());
            self.set_child(None);
            if job == Job::Save {
                self.stats.latest_copied = peak;
                self.keep_rdb(snapshot);
            }
            o.step(self, Step::ChildEnded { job, took, peak });
        }
    }

    /// Memory that the host has to find besides `used_memory`. `maxmemory` knows nothing of it.
    pub fn copied_memory(&self) -> Bytes {
        self.child.as_ref().map_or(Bytes(0), |child| child.pages.copied())
    }

    /// A key is about to change. With `wholly`, its value is replaced or freed.
    #[inline]
    pub(crate) fn dirty<O: Observer + ?Sized>(&mut self, subject: Subject, wholly: bool, o: &mut O) {
        if self.child.is_some() {
            self.copy_pages(subject, wholly, o);
        }
    }

    #[cold]
    fn copy_pages<O: Observer + ?Sized>(&mut self, subject: Subject, wholly: bool, o: &mut O) {
        let wholly = wholly || self.dbs[subject.db].value(subject.id).kind() == Type::String;
        let Some(child) = &mut self.child else { return };
        let saved = child.snapshot.0.dbs.get(subject.db);
        let Some((_, id)) = saved.and_then(|db| db.dict(Which::Main).locate(subject.key, &db.entries)) else { return };
        child.pages.follow(child.progress(self.now));
        let bytes = child.pages.write(subject.db, id, wholly);
        o.step(self, Step::Copied { subject, bytes });
    }
}
