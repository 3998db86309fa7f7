//! The algorithms around a server, in outline.

use keyfall_core::Step;

use super::path::Topic;
use crate::frame::outline::bare;
use crate::frame::{Detail, Outline};

pub fn outline(detail: &Detail, step: Option<Step>) -> Outline {
    let (function, lines): (_, &[(u8, &'static str)]) = match detail {
        Detail::Feed(_) => (
            "notifyKeyspaceEvent",
            &[
                (0, "outline-on-delete"),
                (1, "outline-if-class"),
                (2, "outline-publish"),
                (0, "outline-on-deadline"),
                (1, "outline-nothing"),
            ],
        ),
        Detail::Threads(_) => (
            "freeObjAsync",
            &[
                (0, "outline-unlink"),
                (0, "outline-if-lazy"),
                (1, "outline-hand-over"),
                (0, "outline-otherwise"),
                (1, "outline-free-now"),
            ],
        ),
        Detail::Path(path) => match path.topic {
            Topic::Relay => (
                "propagateNow",
                &[
                    (0, "outline-on-change"),
                    (1, "outline-absolute"),
                    (1, "outline-as-del"),
                    (1, "outline-append"),
                    (0, "outline-on-replica"),
                    (1, "outline-obey"),
                ],
            ),
            Topic::Route => (
                "getNodeByQuery",
                &[(0, "outline-if-tag"), (1, "outline-hash-tag"), (0, "outline-slot"), (0, "outline-owner")],
            ),
            Topic::Role => (
                "serverCron",
                &[
                    (0, "outline-if-primary"),
                    (1, "outline-run-cycle"),
                    (1, "outline-mind-limit"),
                    (0, "outline-otherwise"),
                    (1, "outline-await-del"),
                ],
            ),
            Topic::Save => {
                ("rdbSave", &[(0, "outline-each-key"), (1, "outline-write-deadline"), (1, "outline-write-key")])
            }
            Topic::Child => (
                "rdbSaveBackground",
                &[
                    (0, "outline-fork"),
                    (0, "outline-while-child"),
                    (1, "outline-copy-page"),
                    (1, "outline-no-touch"),
                    (1, "outline-no-resize"),
                    (0, "outline-reap"),
                ],
            ),
            Topic::Load => (
                "loadDataFromDisk",
                &[
                    (0, "outline-choose-file"),
                    (0, "outline-each-key"),
                    (1, "outline-if-droppable"),
                    (2, "outline-leave-out"),
                    (1, "outline-add"),
                    (0, "outline-replay"),
                    (0, "outline-serve"),
                ],
            ),
        },
        _ => unreachable!("this detail is within one server"),
    };
    let current = step.and_then(|step| {
        Some(match step {
            Step::Notified { .. } => "outline-publish",
            Step::Freed { freeing } if freeing.lazily => "outline-hand-over",
            Step::Freed { .. } => "outline-free-now",
            Step::Propagated => "outline-append",
            Step::Routed { .. } => "outline-owner",
            Step::Promoted => "outline-if-primary",
            Step::Saved { .. } => "outline-write-key",
            Step::Forked { .. } => "outline-fork",
            Step::Copied { .. } => "outline-copy-page",
            Step::Untouched { .. } => "outline-no-touch",
            Step::ChildEnded { .. } => "outline-reap",
            Step::LoadStarted => "outline-choose-file",
            Step::KeyLoaded { kept: false, .. } => "outline-leave-out",
            Step::KeyLoaded { .. } => "outline-add",
            Step::Replayed => "outline-replay",
            Step::LoadEnded => "outline-serve",
            _ => return None,
        })
    });
    Outline::new(function, lines.iter().map(|&(depth, id)| bare(depth, id)).collect(), current)
}
