//! The app's commands. They are events rather than steps of the server, so their stops come after their replies.

use keyfall_core::commands::CommandId;
use keyfall_core::{Nanos, Server};
use keyfall_sim::app::{Cure, Cures, News, RETRY, Specification, Tally};
use keyfall_words::{Message, message};
use strum::{IntoStaticStr, VariantArray};

use super::EventCue;
use crate::frame::Activity;
use crate::history::{COMMAND, Mark, Pause};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum AppCue {
    #[strum(serialize = "app miss")]
    Miss,
    #[strum(serialize = "app query")]
    Query,
    /// A query that has to wait for a connection.
    #[strum(serialize = "app queue")]
    Queue,
    #[strum(serialize = "app refresh")]
    Refresh,
    #[strum(serialize = "app refill")]
    Refill,
    #[strum(serialize = "app empty")]
    Empty,
    #[strum(serialize = "app lock")]
    Lock,
    #[strum(serialize = "app wait")]
    Wait,
    #[strum(serialize = "app stale")]
    Stale,
    #[strum(serialize = "app reject")]
    Reject,
}

/// `None` for what is only worth a stop if the server did something notable meanwhile.
pub(crate) fn pause(news: News) -> Option<Pause> {
    let cue = match news {
        News::Entered => return None,
        News::Served { .. } | News::Probed | News::Timed { .. } | News::LeftToAnother | News::Unlocked => {
            return Some(Pause::new(EventCue::Reply, COMMAND));
        }
        News::ServedStale => AppCue::Stale,
        News::ToFilter | News::ToLock => AppCue::Miss,
        News::Rejected { .. } => AppCue::Reject,
        News::LockWon => AppCue::Lock,
        News::LockedOut => AppCue::Wait,
        News::Queried { is_refresh: true, .. } => AppCue::Refresh,
        News::Queried { queue: 0, .. } => AppCue::Query,
        News::Queried { .. } => AppCue::Queue,
        News::Stored { is_empty: true, .. } => AppCue::Empty,
        News::Stored { .. } => AppCue::Refill,
    };
    let pause = Pause::new(cue, COMMAND);
    Some(if matches!(news, News::Queried { .. }) { pause.marked(Mark::Query) } else { pause })
}

pub(crate) fn caption(news: News, activity: &Activity, server: &Server) -> Message {
    let command = activity.quoted_command(server);
    match news {
        News::Served { waited: None } => message!("app-served", command = command),
        News::Served { waited: Some(waited) } => message!("app-served-late", command = command, waited = waited),
        News::ServedStale => message!("app-served-stale", command = command),
        News::ToFilter => message!("app-to-filter", command = command),
        News::ToLock => message!("app-to-lock", command = command),
        News::Probed => message!("app-probed", command = command),
        News::Rejected { exists } => message!("app-rejected", command = command, exists = exists),
        News::Timed { is_due } => message!("app-timed", command = command, due = is_due),
        News::LockWon => message!("app-lock-won", command = command),
        News::LockedOut => message!("app-locked-out", command = command, retry = RETRY),
        News::LeftToAnother => message!("app-left-to-another", command = command),
        News::Queried { is_refresh: true, holds_lock: true, .. } => message!("app-refreshing", command = command),
        News::Queried { queue, takes, exists, holds_lock, .. } => {
            let how = match activity.command_id(server) {
                _ if holds_lock => "lock",
                Some(CommandId::Getbit) => "filter",
                Some(CommandId::Get) => "miss",
                _ => "refused",
            };
            let fate = if exists { message!("app-fate", queue = queue, takes = takes) } else { message!("app-no-row") };
            message!("app-queried", command = command, how = how, fate = fate)
        }
        News::Stored { has_failed: true, .. } => message!("app-not-stored", command = command),
        News::Stored { is_empty, .. } => message!("app-stored", command = command, empty = is_empty),
        News::Unlocked => message!("app-unlocked", command = command),
        News::Entered => message!("app-entered", command = command),
    }
}

/// After `@database`.
pub fn connected(specification: Specification) -> Message {
    let connections = specification.connections.unwrap_or(0);
    message!("app-connected", latency = specification.latency, connections = connections)
}

/// After `@cure`.
pub fn cured(cures: Cures) -> Message {
    let names = cures.iter().map(cure_name).reduce(|first, second| message!("app-and", first = first, second = second));
    names.map_or_else(|| message!("app-uncured"), |cures| message!("app-cured", cures = cures))
}

pub fn cure_name(cure: Cure) -> Message {
    message!("cure-name", cure = cure.name())
}

/// A user's wait. Microseconds would suggest a precision that a model with no network lacks.
pub fn wait(wait: Nanos) -> Message {
    match wait.millis().0 {
        0 => message!("figure-instant"),
        millis => message!("value", value = Nanos::from_millis(millis)),
    }
}

/// What some reads came to.
pub(crate) fn summary(tally: &Tally) -> Message {
    let cost = match tally {
        Tally { wrongly_rejected: count @ 1.., .. } => message!("app-cost-wrong", count = *count),
        Tally { stale: count @ 1.., .. } => message!("app-cost-stale", count = *count),
        Tally { longest_queue: count @ 1.., .. } => message!("app-cost-queue", count = *count),
        Tally { rejected: count @ 1.., .. } => message!("app-cost-rejected", count = *count),
        _ => message!("why-nothing"),
    };
    message!("app-summary", reads = tally.reads, queries = tally.queries, wait = wait(tally.longest_wait), cost = cost)
}
