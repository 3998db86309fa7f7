//! What an app can do to spare its database.

use keyfall_core::{Millis, Nanos};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::script::write_duration;

const USUAL_LOCK: Nanos = Nanos::from_secs(10);
const USUAL_EMPTY: Nanos = Nanos::from_secs(30);
const USUAL_BITS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Cure {
    /// Each TTL gets a random extra.
    Jitter,
    /// Only the reader that wins `SET NX PX` asks the database.
    Lock,
    /// A key that is near its deadline is loaded again while it is still served.
    Early,
    /// The deadline is in the value, and an old value is served while it is loaded again.
    Logical,
    /// That a key is in no table is cached too.
    Empty,
    /// A filter in a bitmap turns away most keys that are in no table.
    Bloom,
}

/// The cures that are in force, each with its amount if one was given: nanoseconds, or a filter's bits for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cures([Option<Option<u64>>; Cure::VARIANTS.len()]);

impl Cure {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Cures {
    /// The word for no cure at all.
    pub const NONE: &str = "none";

    pub(crate) fn add(&mut self, cure: Cure, amount: Option<u64>) {
        self.0[cure as usize] = Some(amount);
    }

    pub fn has(self, cure: Cure) -> bool {
        self.0[cure as usize].is_some()
    }

    pub fn iter(self) -> impl Iterator<Item = Cure> {
        Cure::VARIANTS.iter().copied().filter(move |&cure| self.has(cure))
    }

    fn span(self, cure: Cure, usual: Nanos) -> Option<Millis> {
        Some(self.0[cure as usize]?.map_or(usual, |nanos| Nanos(nanos as i64)).millis())
    }

    /// The most that is added to a TTL.
    pub(super) fn jitter(self, ttl: Millis) -> Option<Millis> {
        self.span(Cure::Jitter, Nanos::from_millis(ttl.0.max(0)))
    }

    /// The TTL of a lock. A refresh needs one too, or every reader would start its own.
    pub(super) fn lock(self) -> Option<Millis> {
        let refreshes = self.has(Cure::Early) || self.has(Cure::Logical);
        self.span(Cure::Lock, USUAL_LOCK).or(refreshes.then_some(USUAL_LOCK.millis()))
    }

    /// How long before its deadline a key is loaded again.
    pub(super) fn early(self, ttl: Millis) -> Option<Millis> {
        self.span(Cure::Early, Nanos::from_millis(ttl.0 / 4))
    }

    /// The TTL of an empty answer.
    pub(super) fn empty(self) -> Option<Millis> {
        self.span(Cure::Empty, USUAL_EMPTY)
    }

    pub(super) fn bits_a_row(self) -> Option<u64> {
        Some(self.0[Cure::Bloom as usize]?.unwrap_or(USUAL_BITS))
    }

    /// As `@cure` takes them.
    pub fn text(self) -> String {
        let words = self.iter().map(|cure| match (cure, self.0[cure as usize].flatten()) {
            (_, None) => cure.name().to_owned(),
            (Cure::Bloom, Some(bits)) => format!("bloom={bits}"),
            (_, Some(nanos)) => format!("{}={}", cure.name(), write_duration(Nanos(nanos as i64))),
        });
        let text = words.collect::<Vec<_>>().join(" ");
        if text.is_empty() { Cures::NONE.to_owned() } else { text }
    }
}
