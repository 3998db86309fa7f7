//! The expiry of a hash's fields.

use keyfall_core::expire::Tally;
use keyfall_core::step::FieldStep;
use keyfall_core::{Cause, Server};
use keyfall_words::{Message, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Followed, Listing, TimedHash, name_of};
use crate::history::{Counts, DECISION, KEY, Mark, Pause, ROUND, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum FieldCue {
    #[strum(serialize = "field passed")]
    Passed,
    #[strum(serialize = "field reclaimed")]
    Reclaimed,
    #[strum(serialize = "field hidden")]
    Hidden,
    #[strum(serialize = "field quota")]
    Quota,
    #[strum(serialize = "field round")]
    Round,
}

const IN_ORDER: Listing = Listing {
    function: "activeExpireHashFieldCycle",
    lines: &[(0, id!("outline-first-hash")), (1, id!("outline-reclaim-fields")), (1, id!("outline-field-quota"))],
};

const BY_SAMPLING: Listing = Listing {
    function: "activeExpireCycleJob",
    lines: &[(0, id!("outline-scan-hashes")), (1, id!("outline-reclaim-fields")), (0, id!("outline-hashes-again"))],
};

pub(crate) fn listing(server: &Server) -> Listing {
    if server.rules().is_valkey() { BY_SAMPLING } else { IN_ORDER }
}

impl Topic for FieldStep {
    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause> {
        match *self {
            FieldStep::Passed { subject, .. } => Some(counts.consequence(FieldCue::Passed, KEY)?.about(subject.key)),
            FieldStep::Reclaiming { .. } => None,
            FieldStep::Reclaimed { subject, .. } => {
                counts.seen.insert(Sight::Notable);
                counts.reclaimed_hashes += 1;
                // Redis has no rounds here, so each hash stands for one.
                let grains = if server.rules().is_valkey() { DECISION } else { ROUND };
                let pause = Pause::new(FieldCue::Reclaimed, grains).about(subject.key).marked(Mark::Expiry);
                (counts.reclaimed_hashes <= crate::history::REPEATS_SHOWN).then_some(pause)
            }
            FieldStep::Hidden { .. } => counts.consequence_if_typed(FieldCue::Hidden),
            FieldStep::QuotaUsed { .. } => counts.notable(FieldCue::Quota, ROUND),
            FieldStep::RoundJudged { .. } => Some(Pause::new(FieldCue::Round, ROUND)),
        }
    }

    fn record(&self, activity: &mut Activity, server: &Server) {
        let (subject, is_losing) = match *self {
            FieldStep::Reclaiming { subject } => (subject, true),
            FieldStep::Passed { subject, .. } | FieldStep::Hidden { subject, .. } => (subject, false),
            FieldStep::Reclaimed { .. } | FieldStep::QuotaUsed { .. } | FieldStep::RoundJudged { .. } => return,
        };
        activity.has_reclaimed |= is_losing;
        let is_new = !activity.hashes.iter().any(|hash| hash.is(subject));
        if is_new && activity.hashes.len() < TimedHash::MOST {
            activity.hashes.extend(TimedHash::of(subject, server));
        }
    }

    fn explain(&self, _: &Activity, server: &Server) -> Option<Explanation> {
        let is_valkey = server.rules().is_valkey();
        Some(match *self {
            FieldStep::Passed { subject, first } => {
                let left = first - server.now().millis();
                let caption =
                    message!("field-passed", key = name_of(server, subject.key), left = left, sampled = is_valkey);
                Explanation::at(listing(server).lines[0].1, caption)
            }
            FieldStep::Reclaiming { .. } => return None,
            FieldStep::Reclaimed { subject, fields, cause } => {
                let left = server.dbs()[subject.db].value(subject.id).len();
                let by = match (cause, is_valkey) {
                    (Cause::ActiveExpiry, false) => "order",
                    (Cause::ActiveExpiry, true) => "sample",
                    (Cause::LazyExpiry | Cause::Command | Cause::Eviction | Cause::Migration, _) => "command",
                };
                let key = name_of(server, subject.key);
                let caption = message!("field-reclaimed", key = key, fields = fields, left = left, by = by);
                Explanation::at(id!("outline-reclaim-fields"), caption)
            }
            FieldStep::Hidden { subject, fields } => {
                Explanation::new(message!("field-hidden", key = name_of(server, subject.key), fields = fields))
            }
            FieldStep::QuotaUsed { fields } => {
                Explanation::at(id!("outline-field-quota"), message!("field-quota", fields = fields))
            }
            FieldStep::RoundJudged { tally: Tally { sampled, expired }, again } => {
                let caption = message!("field-round", sampled = sampled, expired = expired, again = again);
                Explanation::at(id!("outline-hashes-again"), caption)
            }
        })
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Fields)
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        let FieldStep::Reclaimed { subject, fields, .. } = *self else { return None };
        followed.is(subject, server).then(|| message!("story-fields-expired", fields = fields))
    }
}
