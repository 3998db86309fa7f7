//! The course on one page. Its figures are the engine's defaults.

use keyfall_core::evict::{lfu, pool};
use keyfall_core::expire::Threshold;
use keyfall_core::{Policy, Server, Version};
use keyfall_course::policy_table::{COLUMNS, ROWS, cell};
use keyfall_words::{id, message};
use maud::{Markup, html as markup};

use super::{Page, titled};
use crate::context::Context;
use crate::figure;

pub fn cheat_sheet(context: &Context) -> Page {
    let mut server = Server::default();
    let effort = server.effort();
    let config = server.config().clone();
    server.set_version(Version::V5_0);
    let [now, classic] = [effort, server.effort()].map(|effort| match effort.threshold {
        Threshold::Percent(percent) => percent,
        Threshold::Keys(keys) => keys * 100 / effort.keys_per_round,
    });
    let sections = [
        (
            id!("cheat-expiry"),
            vec![
                message!("cheat-ttl"),
                message!("cheat-lazy"),
                message!("cheat-sweep", hz = config.hz, keys = effort.keys_per_round, now = now, classic = classic),
                message!(
                    "cheat-budget",
                    percent = effort.slow_percent,
                    slow = effort.slow_budget,
                    fast = effort.fast_budget
                ),
            ],
        ),
        (
            id!("cheat-eviction"),
            vec![
                message!("cheat-gate"),
                message!("cheat-oom"),
                message!("cheat-pool", samples = config.samples, places = pool::PLACES),
                message!("cheat-volatile"),
            ],
        ),
        (
            id!("cheat-bits"),
            vec![
                message!("cheat-lru"),
                message!("cheat-lfu", start = lfu::INITIAL_COUNTER, factor = config.lfu_log_factor),
                message!("cheat-decay", minutes = config.lfu_decay_time),
            ],
        ),
        (
            id!("cheat-harm"),
            vec![message!("cheat-stampede"), message!("cheat-avalanche"), message!("cheat-penetration")],
        ),
        (id!("cheat-watch"), vec![message!("cheat-info"), message!("cheat-object"), message!("cheat-jitter")]),
    ];
    let title = context.t(id!("cheat-title"));
    let content = markup! {
        h1 { (title) }
        .starts { button type="button" name="print" { (context.t(id!("print"))) } }
        (policies(context))
        .cheats {
            @for (title, points) in &sections {
                section { h2 { (context.t(*title)) } ul { @for point in points { li { (context.rich(point)) } } } }
            }
        }
    };
    let preview = figure::preview_of(context, "policies");
    Page { title: titled(&title), description: context.t(id!("site-description")), class: "listed", content, preview }
}

fn policies(context: &Context) -> Markup {
    markup! {
        table.figure {
            thead {
                tr {
                    th scope="col" { (context.t(id!("grid-first"))) }
                    @for (_, label) in COLUMNS { th scope="col" { (context.t(label)) } }
                }
            }
            tbody {
                @for (ranking, label) in ROWS {
                    tr {
                        th scope="row" { (context.t(label)) }
                        @for (which, _) in COLUMNS { td { code { (cell(which, ranking)) } } }
                    }
                }
                tr { th scope="row" { (context.t(id!("grid-none"))) } td colspan="2" { code { (Policy::NoEviction.name()) } } }
            }
        }
    }
}
