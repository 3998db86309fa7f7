//! Keyspace notifications. Only those that tell of a key's end are worth a stop.

use keyfall_core::Server;
use keyfall_core::notify::{KeyEvent, Notification};
use keyfall_words::{Arg, Message, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Followed, Listing, name_of};
use crate::history::{Counts, DECISION, Pause};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum NotificationCue {
    Notice,
}

pub(crate) const LISTING: Listing = Listing {
    function: "notifyKeyspaceEvent",
    lines: &[
        (0, id!("outline-on-delete")),
        (1, id!("outline-if-class")),
        (2, id!("outline-publish")),
        (0, id!("outline-on-deadline")),
        (1, id!("outline-nothing")),
    ],
};

impl Topic for Notification {
    fn stop(&self, counts: &mut Counts, _: &Server) -> Option<Pause> {
        if self.event.is_removal() { counts.consequence(NotificationCue::Notice, DECISION) } else { None }
    }

    fn explain(&self, _: &Activity, server: &Server) -> Option<Explanation> {
        let key = name_of(server, self.key);
        let published = |caption| Explanation::at(id!("outline-publish"), caption);
        Some(if self.event == KeyEvent::Expired {
            published(message!("notice-expired", key = key, late = self.late.unwrap_or_default()))
                .disproves(myth!("alarm"))
        } else if self.event == KeyEvent::Evicted {
            published(message!("notice-evicted", key = key))
        } else {
            published(message!("notice-del", key = key, replica = server.is_replica()))
        })
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Feed)
    }

    fn chapter(&self, followed: &Followed, server: &Server) -> Option<Message> {
        (self.event.is_removal() && followed.is_key(self.db, self.key, server))
            .then(|| message!("story-notified", event = Arg::Code(self.event.name().to_owned())))
    }
}
