//! The freeing of a big value or a database, on the main thread or the background one.

use keyfall_core::Server;
use keyfall_core::lazyfree::Freeing;
use keyfall_words::{id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Listing, name_of};
use crate::history::{Counts, Origin, Pause, ROUND, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum LazyFreeCue {
    #[strum(serialize = "freed blocking")]
    Blocking,
    #[strum(serialize = "freed lazily")]
    Lazily,
}

pub(crate) const LISTING: Listing = Listing {
    function: "freeObjAsync",
    lines: &[
        (0, id!("outline-unlink")),
        (0, id!("outline-if-lazy")),
        (1, id!("outline-hand-over")),
        (0, id!("outline-otherwise")),
        (1, id!("outline-free-now")),
    ],
};

impl Topic for Freeing {
    /// A replica that applies a DEL stalls as its primary did.
    fn is_heard(&self, _: Origin, server: &Server) -> bool {
        !server.is_loading()
    }

    fn stop(&self, counts: &mut Counts, _: &Server) -> Option<Pause> {
        counts.seen.insert(Sight::Notable);
        counts.consequence(if self.lazily { LazyFreeCue::Lazily } else { LazyFreeCue::Blocking }, ROUND)
    }

    fn explain(&self, _: &Activity, server: &Server) -> Option<Explanation> {
        let what = match self.key {
            Some(key) => message!("big-value", key = name_of(server, key), parts = self.parts),
            None => message!("big-database", keys = self.parts),
        };
        let line = if self.lazily { id!("outline-hand-over") } else { id!("outline-free-now") };
        Some(Explanation::at(line, message!("freed", what = what, lazily = self.lazily, takes = self.takes)))
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Threads(*self))
    }
}
