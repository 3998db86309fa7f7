//! From a key's name to its slot and its node.

use keyfall_core::Server;
use keyfall_core::cluster::{checksum, hashed_part, slot};
use keyfall_core::step::ClusterStep;
use keyfall_sim::redis_cli;
use keyfall_words::{Arg, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Listing};
use crate::history::{Counts, Pause};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ClusterCue {
    Routed,
}

pub(crate) const LISTING: Listing = Listing {
    function: "getNodeByQuery",
    lines: &[
        (0, id!("outline-if-tag")),
        (1, id!("outline-hash-tag")),
        (0, id!("outline-slot")),
        (0, id!("outline-owner")),
    ],
};

impl Topic for ClusterStep {
    fn stop(&self, counts: &mut Counts, _: &Server) -> Option<Pause> {
        let ClusterStep::Routed { .. } = self;
        counts.consequence(ClusterCue::Routed, counts.interest())
    }

    fn record(&self, activity: &mut Activity, _: &Server) {
        let ClusterStep::Routed { key } = *self;
        activity.routed = Some(key);
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        let ClusterStep::Routed { key } = *self;
        let name = server.names().spell(key);
        let part = &name[hashed_part(&name)];
        let caption = message!(
            "routed",
            tagged = part.len() < name.len(),
            part = Arg::Code(redis_cli::brief(part, 20)),
            sum = checksum(&name).to_string(),
            slot = slot(&name).to_string(),
            node = activity.situation.node.name().to_ascii_uppercase()
        );
        Some(Explanation::at(id!("outline-owner"), caption).marking(key))
    }

    fn detail(&self, _: &Activity, server: &Server) -> Option<Detail> {
        let ClusterStep::Routed { key } = *self;
        Some(Detail::Route(slot(&server.names().spell(key))))
    }
}
