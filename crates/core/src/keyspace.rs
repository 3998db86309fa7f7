//! How commands reach keys: the lookup with its lazy expiry, the touch, and writes.

use rand::RngExt;

use crate::dict::Which;
use crate::journal::{Source, Write};
use crate::lazyfree::MOST_PARTS_INLINE;
use crate::lru::{self, LruField};
use crate::replica::Role;
use crate::step::Cause;
use crate::value::{Encoding, Value};
use crate::{Bytes, Key, Millis, Observer, Server, Step, Subject, Unobserved, cost, lfu};

/// What a lookup does besides finding the key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Touches it, and counts a hit or a miss.
    Read,
    /// Counts a hit or a miss.
    Inspect,
    /// The same, but tells no subscriber of a miss.
    Peek,
    /// Touches it.
    Write,
    Quiet,
}

impl Server {
    /// Finds a key of the selected database. One that is past its deadline is not found.
    #[inline(always)]
    pub(crate) fn lookup<O: Observer + ?Sized>(&mut self, key: Key, access: Access, o: &mut O) -> Option<Subject> {
        let db = self.selected;
        let found = self.dbs[db].find(Which::Main, key).map(|id| Subject { db, key, id });
        o.step(self, Step::LookedUp { db, key, found: found.is_some() });

        let alive = found.filter(|&subject| !self.expire_if_needed(subject, o));
        if let (Some(subject), Access::Read | Access::Write) = (alive, access) {
            self.touch(subject, o);
        }
        if let Access::Read | Access::Inspect | Access::Peek = access {
            self.stats.hits += u64::from(alive.is_some());
            self.stats.misses += u64::from(alive.is_none());
            if alive.is_none() && access != Access::Peek {
                self.notify("keymiss", db, key, o);
            }
        }
        alive
    }

    /// Lazy expiry. Returns whether the key is to be taken for missing.
    #[inline]
    pub(crate) fn expire_if_needed<O: Observer + ?Sized>(&mut self, subject: Subject, o: &mut O) -> bool {
        self.dbs[subject.db].rehash_step(Which::Expires);
        // A write from the primary or a file was made while the key was alive, however late it comes.
        let deadline = self.deadline(subject).filter(|_| self.source == Source::Client);
        let (Some(deadline), now) = (deadline, self.command_time) else { return false };
        o.step(self, Step::DeadlineChecked { subject, deadline, now });
        if now <= deadline {
            return false;
        }
        if self.is_replica() {
            let hidden = self.role == Role::Replica;
            o.step(self, Step::Spared { subject, hidden });
            return hidden;
        }
        self.remove(subject, Cause::LazyExpiry, self.config.lazy_expire, o);
        o.step(self, Step::LazilyExpired { subject });
        self.announce(subject, Some(deadline), Cause::LazyExpiry, self.config.lazy_expire, o);
        true
    }

    /// Records a use in the object's 24 bits.
    #[inline]
    fn touch<O: Observer + ?Sized>(&mut self, subject: Subject, o: &mut O) {
        if self.child.is_some() {
            return o.step(self, Step::Untouched { subject });
        }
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
            Some(number) => self.shared_fields.get(&number).copied().unwrap_or_else(|| self.unused_shared_field()),
            None => object.lru,
        }
    }

    fn unused_shared_field(&self) -> LruField {
        if self.rules().stamps_shared_integers { lru::clock(self.booted) } else { LruField(0) }
    }

    #[inline(always)]
    pub(crate) fn set_lru_field(&mut self, subject: Subject, field: LruField) {
        let object = &mut self.dbs[subject.db].entries[subject.id].object;
        match object.value.shared_integer() {
            Some(number) => drop(self.shared_fields.insert(number, field)),
            None => object.lru = field,
        }
    }

    pub fn encoding(&self, subject: Subject) -> Encoding {
        let value = self.dbs[subject.db].value(subject.id);
        if self.rules().has_listpacks { value.encoding() } else { value.classic_encoding() }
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
        self.notify("new", db, key, o);
        subject
    }

    /// Changes a key's value. The deadline stays, and so do the 24 bits.
    pub(crate) fn edit<T, O: Observer + ?Sized>(
        &mut self,
        subject: Subject,
        o: &mut O,
        change: impl FnOnce(&mut Value) -> T,
    ) -> T {
        self.edit_object(subject, true, o, change)
    }

    /// Unless it `keeps_field`, the value is a new object, with the 24 bits that such a one starts with.
    fn edit_object<T, O: Observer + ?Sized>(
        &mut self,
        subject: Subject,
        keeps_field: bool,
        o: &mut O,
        change: impl FnOnce(&mut Value) -> T,
    ) -> T {
        self.dirty(subject, false, o);
        let field = self.lru_field(subject);
        let result = self.dbs[subject.db].edit(subject.id, change);
        if keeps_field {
            self.set_lru_field(subject, field);
        } else {
            self.dbs[subject.db].entries[subject.id].object.lru = self.cron.lru_clock;
        }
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
        let keeps_field = self.rules().overwrite_keeps_lru || self.config.policy.is_lfu();
        let replaced = self.edit_object(subject, keeps_field, o, |old| std::mem::replace(old, value));
        self.free(key, &replaced, self.config.lazy_server_del, o);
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

    /// Takes a key out of both dicts, and hands back its value.
    #[inline]
    pub(crate) fn detach<O: Observer + ?Sized>(&mut self, subject: Subject, cause: Cause, o: &mut O) -> Value {
        self.dirty(subject, true, o);
        o.step(self, Step::Removing { subject, cause });
        self.now += cost::FREE_KEY;
        match cause {
            Cause::LazyExpiry | Cause::ActiveExpiry => self.stats.expired_keys += 1,
            Cause::Eviction => self.stats.evicted_keys += 1,
            Cause::Command | Cause::Migration => {}
        }
        self.dbs[subject.db].remove(subject.id, &self.names)
    }

    /// Removes a key and frees its value. Returns the deadline that it had.
    pub(crate) fn remove<O: Observer + ?Sized>(
        &mut self,
        subject: Subject,
        cause: Cause,
        lazily: bool,
        o: &mut O,
    ) -> Option<Millis> {
        let (deadline, value) = (self.deadline(subject), self.detach(subject, cause, o));
        self.free(subject.key, &value, lazily, o);
        deadline
    }

    /// Tells subscribers, the AOF and the replica of a key that has been removed.
    #[inline]
    pub(crate) fn announce<O: Observer + ?Sized>(
        &mut self,
        Subject { db, key, .. }: Subject,
        deadline: Option<Millis>,
        cause: Cause,
        lazily: bool,
        o: &mut O,
    ) {
        let event = match cause {
            Cause::LazyExpiry | Cause::ActiveExpiry => "expired",
            Cause::Eviction => "evicted",
            Cause::Command | Cause::Migration => "del",
        };
        self.notify_removal(event, db, key, deadline, o);
        if self.is_propagating() {
            self.propagate(db, Write::Remove { key, lazily, cause }, o);
        }
    }

    pub(crate) fn flush<O: Observer + ?Sized>(&mut self, db: usize, lazily: bool, o: &mut O) {
        o.step(self, Step::Flushing { db });
        if self.child.is_some() {
            let keys: Vec<_> = self.dbs[db].members(Which::Main).map(|(id, _)| self.subject(db, id)).collect();
            keys.into_iter().for_each(|subject| self.dirty(subject, true, &mut Unobserved));
        }
        let empty = self.empty_db();
        let old = std::mem::replace(&mut self.dbs[db], empty);
        let (keys, parts) = (u64::from(old.dict(Which::Main).len()), old.parts());
        if keys + parts > MOST_PARTS_INLINE || (lazily && keys > 0) {
            let takes = cost::FLUSH_KEY.times(keys) + cost::FREE_PART.times(parts);
            self.free_big(None, keys, old.memory(), takes, lazily, o);
        }
    }
}
