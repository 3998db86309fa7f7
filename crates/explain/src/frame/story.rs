//! What happened to one key, gathered by listening to a replay.

use std::collections::VecDeque;
use std::rc::Rc;

use keyfall_core::{Key, Millis, Server, Step, Subject};
use keyfall_words::{Message, id};
use serde::{Deserialize, Serialize};

use crate::topics;

const LONGEST: usize = 40;

/// A key by its name, which holds in any run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyName {
    pub db: usize,
    pub name: Rc<[u8]>,
}

impl KeyName {
    pub fn find(&self, server: &Server) -> Option<Subject> {
        let key = server.names().find(&self.name)?;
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
        let followed = Followed { key: &self.key, has_story: !self.chapters.is_empty() };
        let Some(what) = topics::of(&step).chapter(&followed, server) else { return };
        let time = (server.now() - server.origin()).millis();
        match self.chapters.back_mut() {
            // Idle ticks may be skipped, so the sweep's visits are not counted.
            Some(last) if last.what == what => {
                last.time = time;
                last.times += u64::from(what.id != id!("story-sampled"));
            }
            _ => self.chapters.push_back(Chapter { time, what, times: 1 }),
        }
        if self.chapters.len() > LONGEST {
            self.chapters.pop_front();
            self.forgotten += 1;
        }
    }
}

/// The key that a story is of. It is the primary's story, and tells of a replica or a load only where they differ.
pub(crate) struct Followed<'a> {
    key: &'a KeyName,
    pub has_story: bool,
}

impl Followed<'_> {
    /// On any server, at any time.
    pub fn is_named(&self, db: usize, key: Key, server: &Server) -> bool {
        db == self.key.db && server.names().find(&self.key.name) == Some(key)
    }

    pub fn is_key(&self, db: usize, key: Key, server: &Server) -> bool {
        is_told(server) && self.is_named(db, key, server)
    }

    pub fn is(&self, subject: Subject, server: &Server) -> bool {
        self.is_key(subject.db, subject.key, server)
    }

    pub fn find(&self, server: &Server) -> Option<Subject> {
        self.key.find(server).filter(|_| is_told(server))
    }
}

fn is_told(server: &Server) -> bool {
    !server.is_replica() && !server.is_loading()
}
