//! How commands reach keys: the lookup with its lazy expiry, the touch, and writes.

use rand::RngExt;

use crate::dict::Which;
use crate::lru::{self, LruField};
use crate::step::Cause;
use crate::value::Value;
use crate::{Bytes, Key, Millis, Observer, Server, Step, Subject, cost, lfu};

/// What a lookup does besides finding the key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Touches it, and counts a hit or a miss.
    Read,
    /// Counts a hit or a miss.
    Inspect,
    /// Touches it.
    Write,
    Quiet,
}

impl Server {
    /// Finds a key of the selected database. One that is past its deadline is deleted here, and not found.
    #[inline(always)]
    pub(crate) fn lookup<O: Observer + ?Sized>(&mut self, key: Key, access: Access, o: &mut O) -> Option<Subject> {
        let db = self.selected;
        let found = self.dbs[db].find(Which::Main, key).map(|id| Subject { db, key, id });
        o.step(self, Step::LookedUp { db, key, found: found.is_some() });

        let alive = found.filter(|&subject| !self.expire_if_needed(subject, o));
        if let (Some(subject), Access::Read | Access::Write) = (alive, access) {
            self.touch(subject, o);
        }
        if let Access::Read | Access::Inspect = access {
            self.stats.hits += u64::from(alive.is_some());
            self.stats.misses += u64::from(alive.is_none());
        }
        alive
    }

    /// Lazy expiry. Returns whether the key was deleted.
    #[inline]
    pub(crate) fn expire_if_needed<O: Observer + ?Sized>(&mut self, subject: Subject, o: &mut O) -> bool {
        self.dbs[subject.db].rehash_step(Which::Expires);
        let (Some(deadline), now) = (self.deadline(subject), self.command_time) else { return false };
        o.step(self, Step::DeadlineChecked { subject, deadline, now });
        let expired = now > deadline;
        if expired {
            self.remove(subject, Cause::LazyExpiry, o);
            o.step(self, Step::LazilyExpired { subject });
        }
        expired
    }

    /// Records a use in the object's 24 bits.
    #[inline]
    fn touch<O: Observer + ?Sized>(&mut self, subject: Subject, o: &mut O) {
        let before = self.lru_field(subject);
        let after = if self.config.policy.is_lfu() { self.count_use(subject, before, o) } else { self.cron.lru_clock };
        self.set_lru_field(subject, after);
        o.step(self, Step::Touched { subject, before, after });
    }

    /// LFU: decay first, then a chance to count this use.
    fn count_use<O: Observer + ?Sized>(&mut self, subject: Subject, field: LruField, o: &mut O) -> LruField {
        let minute = lfu::minute(self.now);
        let (stored, counter) = (lfu::counter(field), lfu::decayed(field, minute, self.config.lfu_decay_time));
        if counter < stored {
            let idle_minutes = lfu::idle_minutes(field, minute);
            o.step(self, Step::Decayed { subject, idle_minutes, from: stored, to: counter });
        }
        if counter == u8::MAX {
            return lfu::pack(minute, counter);
        }
        let (odds, roll) = (lfu::odds(counter, self.config.lfu_log_factor), self.dice.random::<f64>());
        let won = roll * (odds as f64) < 1.0;
        o.step(self, Step::Rolled { subject, counter, odds, roll, won });
        lfu::pack(minute, counter + u8::from(won))
    }

    /// Keys that hold the same small integer share one object, and so its 24 bits.
    #[inline]
    pub fn lru_field(&self, subject: Subject) -> LruField {
        let object = self.dbs[subject.db].entries[subject.id].object;
        match object.value.shared_integer() {
            Some(number) => self.shared_fields.get(&number).copied().unwrap_or_default(),
            None => object.lru,
        }
    }

    #[inline(always)]
    pub(crate) fn set_lru_field(&mut self, subject: Subject, field: LruField) {
        let object = &mut self.dbs[subject.db].entries[subject.id].object;
        match object.value.shared_integer() {
            Some(number) => drop(self.shared_fields.insert(number, field)),
            None => object.lru = field,
        }
    }

    pub fn idle_time(&self, subject: Subject) -> Millis {
        lru::idle(self.lru_field(subject), self.cron.lru_clock)
    }

    pub fn frequency(&self, subject: Subject) -> u8 {
        lfu::decayed(self.lru_field(subject), lfu::minute(self.now), self.config.lfu_decay_time)
    }

    #[inline]
    pub fn deadline(&self, subject: Subject) -> Option<Millis> {
        self.dbs[subject.db].entries[subject.id].deadline()
    }

    /// Integers are shared unless the policy needs each key to have 24 bits of its own.
    pub(crate) fn shares_integers(&self) -> bool {
        self.config.maxmemory == Bytes(0) || !(self.config.policy.is_lru() || self.config.policy.is_lfu())
    }

    /// Creates a key that a lookup has just missed.
    #[inline]
    pub(crate) fn add<O: Observer + ?Sized>(&mut self, key: Key, value: Value, o: &mut O) -> Subject {
        let field = if self.config.policy.is_lfu() {
            lfu::pack(lfu::minute(self.now), lfu::INITIAL_COUNTER)
        } else {
            self.cron.lru_clock
        };
        let (db, headroom) = (self.selected, self.headroom().above(value.memory()));
        let subject = Subject { db, key, id: self.dbs[db].add(key, value, field, &self.names, headroom) };
        o.step(self, Step::Wrote { subject, created: true });
        subject
    }

    /// Changes a key's value. The deadline stays, and so do the 24 bits.
    pub(crate) fn edit<T, O: Observer + ?Sized>(
        &mut self,
        subject: Subject,
        o: &mut O,
        change: impl FnOnce(&mut Value) -> T,
    ) -> T {
        let field = self.lru_field(subject);
        let result = self.dbs[subject.db].edit(subject.id, change);
        self.set_lru_field(subject, field);
        o.step(self, Step::Wrote { subject, created: false });
        result
    }

    /// Stores a value under a key, given what its lookup found. The deadline stays.
    #[inline]
    pub(crate) fn put<O: Observer + ?Sized>(
        &mut self,
        key: Key,
        old: Option<Subject>,
        value: Value,
        o: &mut O,
    ) -> Subject {
        let Some(subject) = old else { return self.add(key, value, o) };
        let replaced = self.edit(subject, o, |old| std::mem::replace(old, value));
        self.now += cost::FREE_PART.times(replaced.parts());
        subject
    }

    #[inline]
    pub(crate) fn set_deadline<O: Observer + ?Sized>(&mut self, subject: Subject, deadline: Option<Millis>, o: &mut O) {
        if deadline.is_some() || self.deadline(subject).is_some() {
            let headroom = self.headroom();
            self.dbs[subject.db].set_deadline(subject.id, deadline, headroom);
            o.step(self, Step::DeadlineChanged { subject, deadline });
        }
    }

    pub(crate) fn remove<O: Observer + ?Sized>(&mut self, subject: Subject, cause: Cause, o: &mut O) -> Value {
        o.step(self, Step::Removing { subject, cause });
        let value = self.dbs[subject.db].remove(subject.id, &self.names);
        self.now += cost::FREE_KEY + cost::FREE_PART.times(value.parts());
        match cause {
            Cause::LazyExpiry | Cause::ActiveExpiry => self.stats.expired_keys += 1,
            Cause::Eviction => self.stats.evicted_keys += 1,
            Cause::Command => {}
        }
        value
    }

    pub(crate) fn flush<O: Observer + ?Sized>(&mut self, db: usize, o: &mut O) {
        o.step(self, Step::Flushing { db });
        self.dbs[db] = self.empty_db();
    }
}
