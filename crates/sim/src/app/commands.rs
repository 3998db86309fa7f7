//! What the app sends for each errand.

use std::rc::Rc;

use keyfall_core::store::Names;
use keyfall_core::store::value::integer;
use keyfall_core::{Millis, Reply};

use super::errand::{Action, Errand, Lifetime, Read};
use super::{App, Cure};
use crate::{Event, Filling, Outcome};

pub(super) fn command(words: &[&[u8]]) -> Event {
    Event::Command(Rc::new(words.iter().map(|word| word.to_vec()).collect()))
}

pub(super) fn digits(number: u64) -> Vec<u8> {
    number.to_string().into_bytes()
}

/// The deadline that a value starts with, under logical expiry.
pub(super) fn logical_deadline(outcome: &Outcome) -> Option<Millis> {
    let Outcome::Reply(Reply::Bulk(value)) = outcome else { return None };
    integer(value.split(|&byte| byte == b':').next()?).map(Millis)
}

impl App {
    /// Only a string with a TTL has a deadline to carry.
    pub(super) fn is_logical(&self, read: &Read) -> bool {
        let is_timed = !matches!(read.wanted.lifetime, Lifetime::Endless);
        self.cures.has(Cure::Logical) && is_timed && matches!(read.wanted.filling, Filling::Bytes(_))
    }

    pub(super) fn request(&mut self, errand: &Errand, names: &mut Names, now: Millis) -> Event {
        let read = &errand.read;
        match errand.action {
            Action::Get | Action::GetAgain | Action::Recheck if self.is_logical(read) => command(&[b"GET", &read.name]),
            Action::Get | Action::GetAgain | Action::Recheck => Event::Get { key: names.key(&read.name) },
            Action::AskTtl => command(&[b"PTTL", &read.name]),
            Action::Probe(hash) => {
                let filter = self.filter.expect("a read's probes follow one another at once");
                command(&[b"GETBIT", &filter.key(), &digits(filter.bit(read.wanted.number, hash))])
            }
            Action::Lock => {
                let ttl = self.cures.lock().expect("a lock is asked for at once");
                command(&[b"SET", &read.lock(), b"1", b"NX", b"PX", &digits(ttl.0 as u64)])
            }
            Action::Store => self.store(read, names, now),
            Action::StoreEmpty(ttl) => command(&[b"SET", &read.name, b"", b"PX", &digits(ttl.0 as u64)]),
            Action::Unlock => Event::Del { key: names.key(&read.lock()) },
        }
    }

    fn store(&mut self, read: &Read, names: &mut Names, now: Millis) -> Event {
        let deadline = read.wanted.lifetime.deadline(now).map(|deadline| self.jittered(deadline, now));
        match (deadline, read.wanted.filling) {
            (Some(deadline), Filling::Bytes(size)) if self.is_logical(read) => {
                let mut value = format!("{}:", deadline.0).into_bytes();
                value.resize(value.len().max(size as usize), b'x');
                command(&[b"SET", &read.name, &value])
            }
            (_, filling) => Event::Set { key: names.key(&read.name), filling, deadline },
        }
    }
}
