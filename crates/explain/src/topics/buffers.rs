//! Clients that do not read their replies.

use keyfall_core::Server;
use keyfall_core::step::BufferStep;
use keyfall_words::{Message, id, message};
use strum::{IntoStaticStr, VariantArray};

use super::{Explanation, Topic};
use crate::frame::{Activity, Detail, Listing};
use crate::history::{Counts, Pause, ROUND};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum BufferCue {
    #[strum(serialize = "client closed")]
    Closed,
}

pub(crate) const LISTING: Listing = Listing {
    function: "evictClients",
    lines: &[
        (0, id!("outline-buffer-reply")),
        (0, id!("outline-clients-over")),
        (1, id!("outline-close-client")),
        (0, id!("outline-keys-instead")),
    ],
};

impl Topic for BufferStep {
    fn stop(&self, counts: &mut Counts, _: &Server) -> Option<Pause> {
        counts.notable(BufferCue::Closed, ROUND)
    }

    fn explain(&self, _: &Activity, _: &Server) -> Option<Explanation> {
        let BufferStep::Closed { held, limit } = *self;
        Some(Explanation::at(id!("outline-close-client"), message!("client-closed", held = held, limit = limit)))
    }

    fn detail(&self, _: &Activity, _: &Server) -> Option<Detail> {
        Some(Detail::Buffers)
    }
}

/// After `@stall`.
pub(crate) fn stalled(activity: &Activity, server: &Server) -> Message {
    let (now, before) = (&activity.so_far.stats, &activity.line_start.stats);
    let evicted = now.evicted_keys.saturating_sub(before.evicted_keys);
    match server.readers().list().last() {
        Some(reader) if now.evicted_clients == before.evicted_clients => match reader.shared.0 {
            _ if reader.is_monitor => message!("stalled-monitor"),
            0 if reader.waiting().0 == 0 => message!("stalled-in-socket", held = server.readers().memory()),
            0 => message!("stalled", waiting = server.readers().memory(), evicted = evicted),
            _ => message!("stalled-sharing", waiting = reader.waiting()),
        },
        _ => message!("stalled-closed", evicted = evicted),
    }
}
