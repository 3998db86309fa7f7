//! A round of the expiry cycle: its tray, and the two gauges that decide whether there is another.

use keyfall_core::expire::{Cycle, Threshold, Verdict};
use keyfall_explain::Frame;
use keyfall_explain::topics::expiry::Round;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::chip::{Look, chip, in_table};
use super::{heading, share};
use crate::view::Ui;

const DATABASES_SHOWN: usize = 16;

pub fn round(ui: &Ui, frame: &Frame, round: &Round) -> Html {
    let title =
        if round.number > 0 { ui.say(message!("round-title", round = round.number)) } else { ui.t(id!("panel-round")) };
    let remark = ui.t(match round.cycle {
        Some(Cycle::Slow) => id!("slow-cycle"),
        Some(Cycle::Fast) => id!("fast-cycle"),
        None if frame.sweep_is_on => id!("between-ticks"),
        None => id!("sweep-off"),
    });
    let position = frame.position;
    let places = round.tray.len().max(round.wanted as usize).max(20);
    let tray = round.tray.iter().enumerate().map(|(index, &(key, expired))| {
        let look = Look {
            style: format!("--order:{index}"),
            from: Some(in_table(key)),
            ..Look::new(classes!(if expired { "stale struck" } else { "kept" }), 4)
        };
        chip(
            ui,
            frame,
            format!("{}.{}.{}.{}.{index}", position.line, position.event, round.db, round.number),
            (round.db, key),
            look,
        )
    });
    html! {
        <>
            { heading(title, remark, databases(ui, round)) }
            <div class="tray" style={format!("--places:{}", if places > 26 { places.div_ceil(2) } else { places })}>
                <div>{ for tray }</div>
                if round.tray.is_empty() {
                    <p>{ ui.say(message!("tray-empty", keys = frame.effort.keys_per_round)) }</p>
                }
            </div>
            <div class="gauges">{ expired(ui, frame, round) }{ time(ui, round) }</div>
        </>
    }
}

fn databases(ui: &Ui, round: &Round) -> Html {
    let (marked, label) = match round.next_db {
        Some(next) => (next, message!("db-next", db = next)),
        None => (round.db, message!("db-now", db = round.db)),
    };
    let first = marked / DATABASES_SHOWN * DATABASES_SHOWN;
    let dots = (first..round.databases.min(first + DATABASES_SHOWN))
        .map(|db| html! { <i class={classes!((db == marked).then_some("here"))} /> });
    html! { <p class="databases aside">{ ui.say(label) }<span>{ for dots }</span></p> }
}

fn expired(ui: &Ui, frame: &Frame, round: &Round) -> Html {
    let tally = round.tally;
    let (amount, filled, limit, rule) = match frame.effort.threshold {
        Threshold::Percent(limit) => (
            format!("{}%", tally.percent()),
            share(tally.percent().into(), 100.0),
            share(limit.into(), 100.0),
            format!("{limit}%"),
        ),
        Threshold::Keys(limit) => {
            let whole = frame.effort.keys_per_round.into();
            (
                tally.expired.to_string(),
                share(tally.expired.into(), whole),
                share(limit.into(), whole),
                limit.to_string(),
            )
        }
    };
    let verdict = match round.verdict {
        Some(Verdict::Again) => Some(id!("verdict-again")),
        Some(Verdict::Enough) => Some(id!("verdict-enough")),
        Some(Verdict::NothingLeft) => Some(id!("verdict-nothing-left")),
        _ => None,
    };
    let label = ui.rich(&message!("gauge-expired", amount = if tally.sampled > 0 { amount } else { "–".to_owned() }));
    gauge(
        "expired",
        label,
        filled,
        Some((limit, ui.say(message!("gauge-threshold", limit = rule)))),
        verdict.map(|id| ui.t(id)),
    )
}

fn time(ui: &Ui, round: &Round) -> Html {
    let label = ui.rich(&message!("gauge-time", elapsed = round.elapsed, budget = round.budget));
    let verdict = (round.verdict == Some(Verdict::OutOfTime)).then(|| ui.t(id!("verdict-out-of-time")));
    gauge("time", label, share(round.elapsed.0 as f64, round.budget.0 as f64), None, verdict)
}

fn gauge(
    kind: &'static str,
    label: Html,
    filled: String,
    limit: Option<(String, String)>,
    verdict: Option<String>,
) -> Html {
    html! {
        <div style={limit.as_ref().map(|(at, _)| format!("--limit:{at}"))}>
            <p><span>{ label }</span>if let Some(verdict) = verdict { <b class="verdict">{ verdict }</b> }</p>
            <div class="gauge">
                <div class="fill"><i class={kind} style={format!("--share:{filled}")} /></div>
                if limit.is_some() { <i class="limit" /> }
            </div>
            <small>{ limit.map(|(_, rule)| rule) }</small>
        </div>
    }
}
