//! Keyspace notifications, and what a subscriber to all of them has heard.
//!
//! `expired` is published when a key is deleted, which can be long after its deadline.

use std::collections::VecDeque;

use crate::profile::Release;
use crate::{Key, Millis, Observer, Server, Step};

/// The classes of events and the two kinds of channel, in the order that CONFIG GET lists them.
const LETTERS: &[u8] = b"g$lshzxetdnKEm";
/// What `A` stands for: the first ten.
const ALL: u16 = (1 << 10) - 1;
const REMEMBERED: usize = 48;

/// The value of `notify-keyspace-events`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u16);

impl Classes {
    pub fn parse(text: &[u8]) -> Result<Classes, String> {
        let bits = text.iter().try_fold(0, |bits, &letter| Some(bits | Classes::bits(letter)?));
        bits.map(Classes).ok_or_else(|| "Invalid event class character. Use 'Ag$lshzxeKEtmdn'.".to_owned())
    }

    fn bits(letter: u8) -> Option<u16> {
        if letter == b'A' { Some(ALL) } else { LETTERS.iter().position(|&its| its == letter).map(|index| 1 << index) }
    }

    /// The release that brought the newest of these classes.
    pub(crate) fn since(self) -> Release {
        let newer = [(b'n', Release(7, 0)), (b'm', Release(6, 0))];
        newer.into_iter().find(|(letter, _)| self.has(*letter)).map_or(Release::OLD, |(_, release)| release)
    }

    fn has(self, letter: u8) -> bool {
        Classes::bits(letter).is_some_and(|bits| self.0 & bits == bits)
    }

    /// Classes alone publish nothing: it takes a kind of channel too.
    #[inline]
    pub fn is_on(self) -> bool {
        self.0 != 0 && (self.has(b'K') || self.has(b'E'))
    }
}

impl std::fmt::Display for Classes {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        // Beside A, Redis does not list n, though it is in force.
        let letters = if self.has(b'A') { b"AKEm" } else { LETTERS };
        letters.iter().filter(|&&letter| self.has(letter)).try_for_each(|&letter| write!(out, "{}", char::from(letter)))
    }
}

fn class_of(event: &str) -> u8 {
    match event {
        "expired" => b'x',
        "evicted" => b'e',
        "new" => b'n',
        "keymiss" => b'm',
        "set" | "incrby" | "append" | "setrange" => b'$',
        "lpush" | "rpush" | "lpop" | "rpop" => b'l',
        "sadd" | "srem" => b's',
        "hset" | "hdel" => b'h',
        _ => b'g',
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notice {
    pub time: Millis,
    pub event: &'static str,
    pub db: usize,
    pub key: Key,
    /// For a key that was removed after its deadline, by how much. The message itself does not say.
    pub late: Option<Millis>,
}

impl Notice {
    /// Whether it tells of a key's end.
    pub fn is_removal(&self) -> bool {
        matches!(self.event, "expired" | "evicted" | "del")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feed {
    pub latest: VecDeque<Notice>,
    pub count: u64,
    /// The longest that an `expired` was in coming.
    pub most_late: Option<Millis>,
}

impl Server {
    #[inline]
    pub(crate) fn notify<O: Observer + ?Sized>(&mut self, event: &'static str, db: usize, key: Key, o: &mut O) {
        self.notify_removal(event, db, key, None, o);
    }

    #[inline]
    pub(crate) fn notify_removal<O: Observer + ?Sized>(
        &mut self,
        event: &'static str,
        db: usize,
        key: Key,
        deadline: Option<Millis>,
        o: &mut O,
    ) {
        if self.config.notify.is_on() && self.config.notify.has(class_of(event)) && !self.is_loading() {
            let time = self.now.millis();
            let late = deadline.filter(|&deadline| time > deadline).map(|deadline| time - deadline);
            let notice = Notice { time, event, db, key, late };
            self.feed.hear(notice);
            o.step(self, Step::Notified { notice });
        }
    }
}

impl Feed {
    fn hear(&mut self, notice: Notice) {
        if self.latest.len() == REMEMBERED {
            self.latest.pop_front();
        }
        self.latest.push_back(notice);
        self.count += 1;
        self.most_late = self.most_late.max(notice.late.filter(|_| notice.event == "expired"));
    }
}
