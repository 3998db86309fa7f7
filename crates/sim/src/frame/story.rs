//! What happened to one key, gathered by listening to a replay.

use std::collections::VecDeque;
use std::rc::Rc;

use keyfall_core::pool::Offer;
use keyfall_core::step::Cause;
use keyfall_core::{Millis, Server, Step, Subject};

use serde::{Deserialize, Serialize};

use crate::frame::{score_phrase, time_of};
use crate::message::Arg;
use crate::{Message, message};

const LONGEST: usize = 40;

/// A key by its name, which holds in any run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyName {
    pub db: usize,
    pub name: Rc<[u8]>,
}

impl KeyName {
    pub fn find(&self, server: &Server) -> Option<Subject> {
        let key = server.names.find(&self.name)?;
        Some(Subject { db: self.db, key, id: server.dbs().get(self.db)?.peek(key)? })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    /// Since the server started. For a repeated chapter, its latest time.
    pub time: Millis,
    pub what: Message,
    pub times: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub key: KeyName,
    pub chapters: VecDeque<Chapter>,
    /// Earlier chapters that made way.
    pub forgotten: u64,
}

impl Story {
    pub fn new(key: KeyName) -> Story {
        Story { key, chapters: VecDeque::new(), forgotten: 0 }
    }

    pub fn record(&mut self, server: &Server, step: Step) {
        let Some(what) = self.tell(server, step) else { return };
        let time = (server.now() - server.origin()).millis();
        match self.chapters.back_mut() {
            // Idle ticks may be skipped, so the sweep's visits are not counted.
            Some(last) if last.what == what => {
                (last.time, last.times) = (time, last.times + u64::from(what.id != "story-sampled"))
            }
            _ => self.chapters.push_back(Chapter { time, what, times: 1 }),
        }
        if self.chapters.len() > LONGEST {
            self.chapters.pop_front();
            self.forgotten += 1;
        }
    }

    fn tell(&self, server: &Server, step: Step) -> Option<Message> {
        let is = |db, key| db == self.key.db && server.names.find(&self.key.name) == Some(key);
        let mine = |subject: Subject| is(subject.db, subject.key);
        Some(match step {
            // The story is the primary's. Of a replica it tells only where that differs.
            Step::Spared { subject, hidden } if mine(subject) => message!("story-spared", hidden = hidden),
            Step::Removing { subject, .. } if server.is_replica() && mine(subject) => message!("story-replica-deleted"),
            Step::KeyLoaded { db, key, kept, .. } if is(db, key) => {
                message!("story-loaded", kept = kept, replica = server.is_replica())
            }
            _ if server.is_replica() || server.is_loading() => return None,
            Step::Stopping if self.key.find(server).is_some() => message!("story-stopped"),
            Step::Notified { notice } if is(notice.db, notice.key) && notice.is_removal() => {
                message!("story-notified", event = Arg::Code(notice.event.to_owned()))
            }
            Step::LookedUp { db, key, found: false } if !self.chapters.is_empty() && is(db, key) => {
                message!("story-missed")
            }
            Step::Wrote { subject, created } if mine(subject) => message!("story-written", created = created),
            Step::Touched { subject, .. } if mine(subject) && server.config.policy.is_lfu() => {
                message!("story-counted", counter = server.frequency(subject))
            }
            Step::Touched { subject, .. } if mine(subject) => message!("story-used"),
            Step::Decayed { subject, from, to, .. } if mine(subject) => message!("story-decayed", from = from, to = to),
            Step::DeadlineChanged { subject, deadline } if mine(subject) => match deadline {
                Some(deadline) => message!("story-deadline", deadline = time_of(server, deadline)),
                None => message!("story-persisted"),
            },
            Step::Sampled { subject, expired: false, .. } if mine(subject) => message!("story-sampled"),
            Step::Offered { subject, candidate, offer } if mine(subject) => {
                message!("story-offered", kept = offer != Offer::Dropped, score = score_phrase(server, candidate.score))
            }
            Step::Offered { offer: Offer::Kept { pushed_out: Some(out), .. }, .. } if is(out.db, out.key) => {
                message!("story-pushed-out")
            }
            Step::Removing { subject, cause } if mine(subject) => {
                let late = server.deadline(subject).map_or(Millis(0), |deadline| server.now().millis() - deadline);
                match cause {
                    Cause::Command => message!("story-deleted"),
                    Cause::LazyExpiry => message!("story-expired-lazily", late = late),
                    Cause::ActiveExpiry => message!("story-swept", late = late),
                    Cause::Migration => message!("story-migrated"),
                    Cause::Eviction => message!("story-evicted", policy = server.config.policy.name()),
                }
            }
            Step::Flushing { db } if db == self.key.db && self.key.find(server).is_some() => message!("story-flushed"),
            _ => return None,
        })
    }
}
