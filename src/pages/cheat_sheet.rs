//! The course on one page. Its figures are the engine's defaults.

use keyfall_core::evict::{lfu, pool};
use keyfall_core::expire::Threshold;
use keyfall_core::{Server, Version};
use keyfall_words::{id, message};
use yew::prelude::*;

use crate::model::Action;
use crate::view::controls::button;
use crate::view::{Ui, tables};

pub fn cheat_sheet(ui: &Ui) -> Html {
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
        (id!("cheat-watch"), vec![message!("cheat-info"), message!("cheat-object"), message!("cheat-jitter")]),
    ];
    let sections = sections.map(|(title, points)| {
        html! {
            <section>
                <h2>{ ui.t(title) }</h2>
                <ul>{ for points.iter().map(|point| html! { <li>{ui.rich(point)}</li> }) }</ul>
            </section>
        }
    });
    html! {
        <>
            <h1>{ ui.t(id!("cheat-title")) }</h1>
            <div class="row">{ button(ui, id!("print"), Action::Print) }</div>
            { tables::policies(ui) }
            <div class="cheats">{ for sections }</div>
        </>
    }
}
