//! The child that writes a file, and the pages that are copied for it.

use keyfall_core::persistence::Job;
use keyfall_core::step::ForkStep;
use keyfall_core::{Server, Which};
use keyfall_words::{id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Listing, name_of};
use crate::history::{ALWAYS, Counts, Pause, ROUND};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ForkCue {
    Forked,
    Copied,
    #[strum(serialize = "child done")]
    ChildDone,
    /// The host ran out of memory while a child lived.
    #[strum(serialize = "child killed")]
    ChildKilled,
}

pub(crate) const LISTING: Listing = Listing {
    function: "rdbSaveBackground",
    lines: &[
        (0, id!("outline-fork")),
        (0, id!("outline-while-child")),
        (1, id!("outline-copy-page")),
        (1, id!("outline-no-touch")),
        (1, id!("outline-no-resize")),
        (0, id!("outline-reap")),
    ],
};

fn is_rewriting(server: &Server) -> bool {
    server.child().is_some_and(|child| child.job == Job::Rewrite)
}

impl Topic for ForkStep {
    fn stop(&self, counts: &mut Counts, server: &Server) -> Option<Pause> {
        match *self {
            // Switching the AOF on forks a child too, but with no keys to write it is over before it matters.
            ForkStep::Forked { .. } if is_rewriting(server) && server.count(Which::Main) == 0 => None,
            ForkStep::ChildEnded { job: Job::Rewrite, took, .. } if took.0 == 0 => None,
            ForkStep::Forked { .. } => counts.notable(ForkCue::Forked, ROUND),
            ForkStep::Copied { .. } => counts.consequence_if_typed(ForkCue::Copied),
            ForkStep::ChildEnded { .. } => counts.notable(ForkCue::ChildDone, ALWAYS),
        }
    }

    fn explain(&self, activity: &Activity, server: &Server) -> Option<Explanation> {
        Some(match *self {
            ForkStep::Forked { took } => {
                let caption =
                    message!("forked", took = took, size = server.used_memory(), rewrite = is_rewriting(server));
                Explanation::at(id!("outline-fork"), caption)
                    .disproves_if(activity.situation.ram.is_some(), myth!("double"))
            }
            ForkStep::Copied { subject, bytes } => {
                let caption =
                    message!("pages-copied", key = name_of(server, subject.key), bytes = bytes, any = bytes.0 > 0);
                Explanation::at(id!("outline-copy-page"), caption)
            }
            ForkStep::ChildEnded { job, took, peak } => {
                let caption = message!("child-ended", rewrite = job == Job::Rewrite, took = took, peak = peak);
                Explanation::at(id!("outline-reap"), caption)
            }
        })
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Elsewhere(LISTING))
    }
}
