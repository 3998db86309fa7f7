//! A command's search for a key, and lazy expiry.

use keyfall_core::step::LookupStep;
use keyfall_core::{Key, Millis, Server, Subject};
use keyfall_words::{Message, MessageId, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::outline::{answer, bare, line};
use crate::frame::{Activity, Detail, Followed, Outline, name_of, time_of};
use crate::history::{Counts, DECISION, Mark, Pause, REPEATS_SHOWN, ROUND, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum LookupCue {
    Lookup,
    Deadline,
    Lazy,
    Spared,
}

/// A command's search for one key, so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookup {
    pub db: usize,
    pub key: Key,
    pub found: bool,
    /// The deadline, and the time that it was compared with.
    pub compared: Option<(Millis, Millis)>,
    pub deleted: bool,
    /// A replica left it in place though it had expired. Whether it was hidden.
    pub spared: Option<bool>,
}

impl Lookup {
    fn new(db: usize, key: Key, found: bool) -> Lookup {
        Lookup { db, key, found, compared: None, deleted: false, spared: None }
    }
}

impl Topic for LookupStep {
    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause> {
        match *self {
            LookupStep::LookedUp { db, key, .. } => {
                counts.lookups += 1;
                counts.seen.remove(Sight::Increment);
                let db = &server.dbs()[db];
                let is_stale = db.peek(key).is_some_and(|id| db.entries[id].is_expired(server.now().millis()));
                counts.within_lookup(LookupCue::Lookup, is_stale)
            }
            LookupStep::DeadlineChecked { deadline, now, .. } => {
                (now > deadline && counts.expired < REPEATS_SHOWN).then(|| Pause::new(LookupCue::Deadline, DECISION))
            }
            LookupStep::LazilyExpired { subject } => {
                counts.expired += 1;
                let pause = Pause::new(LookupCue::Lazy, ROUND).marked(Mark::Expiry).about(subject.key);
                (counts.expired <= REPEATS_SHOWN).then_some(pause)
            }
            LookupStep::Spared { .. } => {
                counts.expired += 1;
                counts.consequence(LookupCue::Spared, ROUND)
            }
        }
    }

    fn record(&self, activity: &mut Activity, _: &Server) {
        match *self {
            LookupStep::LookedUp { db, key, found } => {
                activity.lookup = Some(Lookup::new(db, key, found));
                activity.touch = None;
            }
            LookupStep::DeadlineChecked { subject: Subject { db, key, .. }, deadline, now } => {
                activity.lookup = Some(Lookup { compared: Some((deadline, now)), ..Lookup::new(db, key, true) });
            }
            LookupStep::LazilyExpired { .. } => {
                activity.lazily_expired += 1;
                activity.lookup.iter_mut().for_each(|lookup| lookup.deleted = true);
            }
            LookupStep::Spared { hidden, .. } => {
                activity.spared += 1;
                activity.lookup.iter_mut().for_each(|lookup| lookup.spared = Some(hidden));
            }
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        Some(match *self {
            LookupStep::LookedUp { key, found, .. } => {
                let command = activity.quoted_command(server);
                let caption = message!("lookup", command = command, key = name_of(server, key), found = found);
                Explanation::at(id!("outline-find"), caption)
            }
            LookupStep::DeadlineChecked { subject, deadline, now } => {
                let key = name_of(server, subject.key);
                let caption =
                    message!("deadline-passed", key = key, deadline = time_of(server, deadline), late = now - deadline);
                Explanation::at(id!("outline-if-past"), caption).disproves(myth!("late"))
            }
            LookupStep::LazilyExpired { subject } => Explanation::at(
                id!("outline-delete-both"),
                message!("lazily-expired", key = name_of(server, subject.key)),
            ),
            LookupStep::Spared { subject, hidden } => {
                let caption = message!("spared", key = name_of(server, subject.key), hidden = hidden);
                Explanation::at(id!("outline-leave-it"), caption).disproves_if(hidden, myth!("replica"))
            }
        })
    }

    fn detail(&self, activity: &Activity, _: &Server) -> Option<Detail> {
        Some(detail(activity, false))
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        match *self {
            LookupStep::LookedUp { db, key, found } => {
                (!found && followed.has_story && followed.is_key(db, key, server)).then(|| message!("story-missed"))
            }
            LookupStep::Spared { subject, hidden } => {
                followed.is_named(subject.db, subject.key, server).then(|| message!("story-spared", hidden = hidden))
            }
            LookupStep::DeadlineChecked { .. } | LookupStep::LazilyExpired { .. } => None,
        }
    }
}

pub(crate) fn detail(activity: &Activity, has_replied: bool) -> Detail {
    Detail::Lookup { lookup: activity.lookup.clone(), has_replied }
}

pub(crate) fn outline(
    lookup: Option<&Lookup>,
    has_replied: bool,
    current: Option<MessageId>,
    server: &Server,
) -> Outline {
    let compared = lookup.and_then(|lookup| lookup.compared);
    let expired = lookup.filter(|lookup| lookup.deleted || lookup.spared.is_some());
    let fate = if server.is_replica() { id!("outline-leave-it") } else { id!("outline-delete-both") };
    let lines = vec![
        line(0, id!("outline-find"), lookup.map(|lookup| answer(lookup.found))),
        line(0, id!("outline-find-deadline"), compared.map(|(deadline, _)| time_of(server, deadline))),
        line(0, id!("outline-if-past"), compared.map(|(deadline, now)| answer(now > deadline))),
        line(1, fate, expired.map(|lookup| name_of(server, lookup.key))),
        bare(1, id!("outline-as-missing")),
        bare(0, id!("outline-use")),
    ];
    let at_rest = lookup.map(|lookup| match has_replied {
        true if lookup.deleted || lookup.spared == Some(true) => id!("outline-as-missing"),
        true if lookup.found => id!("outline-use"),
        _ => id!("outline-find"),
    });
    Outline::new("lookupKey", lines, current.or(at_rest))
}
