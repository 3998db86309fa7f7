//! A look-aside read, as an app's code would have it: what it does with each reply.

use keyfall_core::{Millis, Nanos, Reply};

use super::commands::logical_deadline;
use super::errand::{Action, Errand, Lifetime};
use super::{App, Leg, News};
use crate::Outcome;

/// How long a reader that finds the lock taken sleeps, before it tries GET again.
pub const RETRY: Nanos = Nanos::from_millis(50);

impl App {
    pub(super) fn follow_up(&mut self, mut errand: Errand, outcome: &Outcome, now: Nanos) -> News {
        let reply = if let Outcome::Reply(reply) = outcome { Some(reply) } else { None };
        // When Redis is down or full, users are still served, from the database.
        let has_failed = matches!(reply, Some(Reply::Error(_)));
        let is_nil = reply == Some(&Reply::Nil);
        match errand.action {
            Action::Get | Action::GetAgain if is_nil || has_failed => self.miss(errand, now),
            Action::Recheck if is_nil || has_failed => self.query(errand, now),
            Action::Get | Action::GetAgain | Action::Recheck => self.hit(errand, logical_deadline(outcome), now),
            Action::AskTtl => {
                let left = if let Some(&Reply::Integer(left @ 0..)) = reply { Some(Millis(left)) } else { None };
                let is_due = left.zip(self.margin(&errand)).is_some_and(|(left, margin)| left < margin);
                if is_due {
                    self.next(errand, Action::Lock);
                }
                News::Timed { is_due }
            }
            Action::Probe(_) if reply == Some(&Reply::Integer(0)) => self.reject(&errand, now),
            Action::Probe(hash) if self.filter.is_some_and(|filter| hash + 1 < filter.hashes) => {
                self.next(errand, Action::Probe(hash + 1));
                News::Probed
            }
            Action::Probe(_) => self.load(errand, now),
            Action::Lock if is_nil && errand.read.is_answered => News::LeftToAnother,
            Action::Lock if is_nil => {
                self.sleepers += 1;
                self.agenda.push(Errand { due: now + RETRY, action: Action::GetAgain, ..errand });
                News::LockedOut
            }
            Action::Lock => {
                errand.read.holds_lock = !has_failed;
                if has_failed || errand.read.is_answered {
                    return self.query(errand, now);
                }
                self.next(errand, Action::Recheck);
                News::LockWon
            }
            Action::Store | Action::StoreEmpty(_) => {
                self.meter.trip(now, Leg::Refill, &errand.read.name);
                let news = News::Stored { is_empty: errand.action != Action::Store, has_failed };
                if errand.read.holds_lock {
                    self.next(errand, Action::Unlock);
                }
                news
            }
            Action::Unlock => News::Unlocked,
        }
    }

    /// The next command of the same read, at once.
    fn next(&mut self, errand: Errand, action: Action) {
        self.agenda.push(Errand { action, ..errand });
    }

    /// How long before its deadline the key is to be loaded again.
    fn margin(&self, errand: &Errand) -> Option<Millis> {
        let Lifetime::For(ttl) = errand.read.wanted.lifetime else { return None };
        self.cures.early(ttl)
    }

    fn hit(&mut self, mut errand: Errand, deadline: Option<Millis>, now: Nanos) -> News {
        let is_first = errand.action == Action::Get;
        let is_stale = deadline.is_some_and(|deadline| deadline < now.millis());
        let waited = now - errand.read.asked;
        self.meter.trip(now, Leg::Hit, &errand.read.name);
        self.meter.count(now, &|tally| {
            tally.hits += u64::from(is_first);
            tally.stale += u64::from(is_stale);
            tally.note_wait(waited);
        });
        errand.read.is_answered = true;
        // A value that someone else wrote has no deadline in it, and gets one by a refresh.
        let is_unstamped = self.is_logical(&errand.read) && deadline.is_none() && self.has_row(&errand);
        if errand.read.holds_lock {
            self.next(errand, Action::Unlock);
        } else if is_stale || is_unstamped {
            self.next(errand, Action::Lock);
        } else if self.margin(&errand).is_some() && !self.is_logical(&errand.read) {
            self.next(errand, Action::AskTtl);
        }
        match is_stale {
            true => News::ServedStale,
            false => News::Served { waited: (!is_first).then_some(waited) },
        }
    }

    fn miss(&mut self, errand: Errand, now: Nanos) -> News {
        if errand.action == Action::Get && self.filter.is_some() {
            self.next(errand, Action::Probe(0));
            return News::ToFilter;
        }
        self.load(errand, now)
    }

    fn reject(&mut self, errand: &Errand, now: Nanos) -> News {
        let exists = self.has_row(errand);
        self.meter.count(now, &|tally| {
            tally.rejected += 1;
            tally.wrongly_rejected += u64::from(exists);
            tally.note_wait(now - errand.read.asked);
        });
        News::Rejected { exists }
    }

    /// A reader waits no longer than a lock lasts.
    fn load(&mut self, errand: Errand, now: Nanos) -> News {
        if self.cures.lock().is_some_and(|ttl| (now - errand.read.asked).millis() < ttl) {
            self.next(errand, Action::Lock);
            return News::ToLock;
        }
        self.query(errand, now)
    }

    fn has_row(&self, errand: &Errand) -> bool {
        self.database.as_ref().is_some_and(|database| database.has_row(errand.read.wanted.number))
    }

    fn query(&mut self, errand: Errand, now: Nanos) -> News {
        let exists = self.has_row(&errand);
        let database = self.database.as_mut().expect("there are errands only with a database");
        let query = database.query(now, &mut self.dice);
        let queue = database.queue(now);
        let read = &errand.read;
        self.meter.trip(now, Leg::Query, &read.name);
        self.meter.count(now, &|tally| {
            tally.queries += 1;
            tally.work = Nanos(tally.work.0.saturating_add(query.takes.0));
            tally.longest_queue = tally.longest_queue.max(queue);
            if !read.is_answered {
                tally.note_wait(query.answered - read.asked);
            }
        });
        let news = News::Queried {
            queue,
            takes: query.answered - now,
            exists,
            holds_lock: read.holds_lock,
            is_refresh: read.is_answered,
        };
        let action = match self.cures.empty() {
            _ if exists => Some(Action::Store),
            Some(ttl) => Some(Action::StoreEmpty(ttl)),
            None => read.holds_lock.then_some(Action::Unlock),
        };
        self.agenda.extend(action.map(|action| Errand { due: query.answered, action, ..errand }));
        news
    }
}
