//! What a use does to a key's 24 bits: the LRU clock, or the LFU counter with its decay and its roll.

use keyfall_core::evict::{lfu, lru};
use keyfall_core::step::UsageStep;
use keyfall_core::store::LruField;
use keyfall_core::store::value::{Encoding, Type};
use keyfall_core::{Key, Millis, Server, Subject};
use keyfall_words::{Message, MessageId, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic, fork};
use crate::frame::outline::{answer, bare, line};
use crate::frame::{Activity, Detail, Followed, Outline, name_of};
use crate::history::{Counts, Mark, Pause, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum UsageCue {
    Decay,
    #[strum(serialize = "roll won")]
    RollWon,
    #[strum(serialize = "roll lost")]
    RollLost,
    Touch,
    Untouched,
    Ignored,
}

/// One access to a key's 24 bits, so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    pub decay: Option<Decay>,
    pub roll: Option<Roll>,
    /// The field as it was, once the new one is stored.
    pub before: Option<LruField>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decay {
    pub idle_minutes: u16,
    pub from: u8,
    pub to: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub counter: u8,
    pub odds: u64,
    pub roll: f64,
    pub won: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bits {
    pub db: usize,
    pub key: Key,
    pub kind: Type,
    pub encoding: Encoding,
    /// A string's bytes, or a collection's elements.
    pub length: usize,
    pub has_deadline: bool,
    pub field: LruField,
    /// Whether the policy reads the field as a minute and a counter.
    pub is_lfu: bool,
    pub lru_clock: LruField,
    pub idle: Millis,
    pub idle_minutes: u16,
    /// After decay.
    pub counter: u8,
    pub odds: u64,
    pub touch: Option<Touch>,
}

impl Topic for UsageStep {
    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause> {
        match *self {
            UsageStep::Decayed { .. } => counts.within_lookup(UsageCue::Decay, true),
            UsageStep::Rolled { won: false, .. } => counts.within_lookup(UsageCue::RollLost, true),
            UsageStep::Rolled { won: true, .. } => {
                counts.seen.insert(Sight::Increment);
                counts.within_lookup(UsageCue::RollWon, true)
            }
            UsageStep::Touched { before, after, .. } => {
                let has_risen = counts.seen.contains(Sight::Increment);
                let matters = server.config().policy.ranks_by_use() && (before != after || has_risen);
                let pause = counts.within_lookup(UsageCue::Touch, matters)?;
                Some(if has_risen { pause.marked(Mark::Increment) } else { pause })
            }
            UsageStep::Untouched { .. } => counts.consequence_if_typed(UsageCue::Untouched),
            UsageStep::Ignored { .. } => counts.within_lookup(UsageCue::Ignored, false),
        }
    }

    fn record(&self, activity: &mut Activity, _: &Server) {
        fn touch(activity: &mut Activity, subject: Subject) -> &mut Touch {
            &mut activity.touch.get_or_insert((subject, Touch::default())).1
        }
        match *self {
            UsageStep::Decayed { subject, idle_minutes, from, to } => {
                touch(activity, subject).decay = Some(Decay { idle_minutes, from, to })
            }
            UsageStep::Rolled { subject, counter, odds, roll, won } => {
                touch(activity, subject).roll = Some(Roll { counter, odds, roll, won })
            }
            UsageStep::Touched { subject, before, .. } => touch(activity, subject).before = Some(before),
            UsageStep::Ignored { subject } => *touch(activity, subject) = Touch::default(),
            UsageStep::Untouched { .. } => {}
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        let name = |subject: Subject| name_of(server, subject.key);
        Some(match *self {
            UsageStep::Decayed { subject, idle_minutes, from, to } => {
                let period = server.config().lfu_decay_time;
                let caption = message!(
                    "decayed",
                    key = name(subject),
                    minutes = idle_minutes,
                    from = from,
                    to = to,
                    period = period
                );
                Explanation::at(id!("outline-decay"), caption).disproves(myth!("timer"))
            }
            UsageStep::Rolled { subject, counter, odds, roll, won } => {
                let caption = if odds == 1 {
                    message!(
                        "rolled-certain",
                        key = name(subject),
                        counter = counter,
                        young = counter <= lfu::INITIAL_COUNTER
                    )
                } else {
                    let decimals = odds.ilog10() as usize + 2;
                    let [roll, chance] = [roll, 1.0 / odds as f64].map(|share| format!("{share:.decimals$}"));
                    message!(
                        "rolled",
                        key = name(subject),
                        counter = counter,
                        odds = odds,
                        roll = roll,
                        chance = chance,
                        won = won
                    )
                };
                Explanation::at(id!("outline-roll"), caption)
                    .disproves_if(counter == lfu::INITIAL_COUNTER, myth!("first"))
            }
            UsageStep::Touched { subject, after, .. } if server.config().policy.is_lfu() => {
                let won = activity.touch.and_then(|(_, touch)| touch.roll).is_some_and(|roll| roll.won);
                let caption = message!(
                    "touched-lfu",
                    key = name(subject),
                    counter = lfu::counter(after),
                    minute = lfu::stamp(after),
                    won = won
                );
                Explanation::at(id!("outline-store"), caption)
            }
            UsageStep::Touched { subject, before, after } => {
                let caption = match before == after {
                    true => message!("touched-same-second", key = name(subject)),
                    false => {
                        let words =
                            if server.config().policy.is_lrm() { id!("touched-lrm") } else { id!("touched-lru") };
                        message!(words, key = name(subject), idle = lru::idle(before, after, server.version()))
                    }
                };
                Explanation::at(id!("outline-copy-clock"), caption)
            }
            UsageStep::Ignored { subject } => Explanation::new(message!("ignored-by-lrm", key = name(subject))),
            UsageStep::Untouched { subject } => {
                Explanation::at(id!("outline-no-touch"), message!("untouched", key = name(subject)))
            }
        })
    }

    fn detail(&self, activity: &Activity, server: &Server) -> Option<Detail> {
        match self {
            UsageStep::Decayed { .. }
            | UsageStep::Rolled { .. }
            | UsageStep::Touched { .. }
            | UsageStep::Ignored { .. } => {
                activity.touch.map(|(subject, touch)| Detail::Bits(Bits::of(subject, Some(touch), server)))
            }
            UsageStep::Untouched { .. } => Some(Detail::Elsewhere(fork::LISTING)),
        }
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        match *self {
            UsageStep::Decayed { subject, from, to, .. } => {
                followed.is(subject, server).then(|| message!("story-decayed", from = from, to = to))
            }
            UsageStep::Touched { subject, .. } => {
                followed.is(subject, server).then(|| match server.config().policy.is_lfu() {
                    true => message!("story-counted", counter = server.frequency(subject)),
                    false => message!("story-used"),
                })
            }
            UsageStep::Rolled { .. } | UsageStep::Untouched { .. } | UsageStep::Ignored { .. } => None,
        }
    }
}

impl Bits {
    pub(crate) fn of(subject: Subject, touch: Option<Touch>, server: &Server) -> Bits {
        let field = server.lru_field(subject);
        let counter = server.frequency(subject);
        Bits {
            db: subject.db,
            key: subject.key,
            kind: server.dbs()[subject.db].value(subject.id).kind(),
            encoding: server.encoding(subject),
            length: server.dbs()[subject.db].value(subject.id).len(),
            has_deadline: server.deadline(subject).is_some(),
            field,
            is_lfu: server.config().policy.is_lfu(),
            lru_clock: server.lru_clock(),
            idle: server.idle_time(subject),
            idle_minutes: lfu::idle_minutes(field, lfu::minute(server.now()), server.version()),
            counter,
            odds: lfu::odds(counter, server.config().lfu_log_factor),
            touch,
        }
    }

    pub(crate) fn outline(&self, current: Option<MessageId>) -> Outline {
        if self.is_lfu { self.counter_outline(current) } else { self.clock_outline(current) }
    }

    fn counter_outline(&self, current: Option<MessageId>) -> Outline {
        let Touch { decay, roll, before } = self.touch.unwrap_or_default();
        let decayed = decay.map_or(self.counter, |decay| decay.to);
        let lines = vec![
            line(0, id!("outline-idle-minutes"), Some(decay.map_or(self.idle_minutes, |decay| decay.idle_minutes))),
            line(0, id!("outline-decay"), Some(roll.map_or(decayed, |roll| roll.counter))),
            line(0, id!("outline-odds"), Some(roll.map_or(self.odds, |roll| roll.odds))),
            line(0, id!("outline-roll"), roll.map(|roll| answer(roll.won))),
            bare(1, id!("outline-increment")),
            line(0, id!("outline-store"), before.map(|_| lfu::counter(self.field))),
        ];
        Outline::new("updateLFU", lines, current)
    }

    fn clock_outline(&self, current: Option<MessageId>) -> Outline {
        let lines = vec![
            bare(0, id!("outline-on-tick")),
            line(1, id!("outline-clock"), Some(self.lru_clock.0)),
            bare(0, id!("outline-on-use")),
            line(1, id!("outline-copy-clock"), Some(self.field.0)),
            bare(0, id!("outline-on-sample")),
            line(1, id!("outline-idle"), Some(self.idle)),
        ];
        Outline::new("estimateObjectIdleTime", lines, current)
    }
}
