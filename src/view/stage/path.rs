//! A command's way from question to question: through a lookup, the memory gate, or what lies around a server.

use keyfall_core::Step;
use keyfall_core::commands::COMMANDS;
use keyfall_core::dict::Which;
use keyfall_sim::frame::{Gate, Lookup, Path, Station};
use keyfall_sim::{Frame, message};
use yew::prelude::*;

use super::heading;
use crate::view::Ui;

/// The commands that the gate's panel sorts by their flag.
const EXAMPLES: [&str; 10] = ["get", "del", "expire", "ttl", "flushall", "set", "incr", "append", "lpush", "hset"];

fn path(ui: &Ui, stations: [Station; 4]) -> Html {
    let latest = stations.iter().rposition(|(_, answer)| answer.is_some());
    let stations = stations.into_iter().enumerate().map(|(index, (question, answer))| {
        html! {
            <li class={classes!(answer.as_ref().map(|(tone, _)| ["reached", tone]))} aria-current={(Some(index) == latest).then_some("step")}>
                <span>{ui.t(question)}</span>
                <b>{ answer.map(|(_, answer)| ui.text.plain(&answer)) }</b>
            </li>
        }
    });
    html! { <ol class="path">{ for stations }</ol> }
}

fn exchange(ui: &Ui, command: &Option<String>, reply: &Option<String>) -> Html {
    let is_error = reply.as_ref().is_some_and(|reply| reply.starts_with("(error)"));
    html! {
        <p class="exchange">
            if let Some(command) = command {
                <span>{command}</span>
                <samp class={classes!(is_error.then_some("error"))}>{reply.clone().unwrap_or_else(|| "…".to_owned())}</samp>
            } else {
                <i>{ui.t("no-command")}</i>
            }
        </p>
    }
}

pub fn around(ui: &Ui, way: &Path, asking: bool) -> Html {
    html! {
        <>
            { heading(ui.t(way.title()), String::new(), Html::default()) }
            if let Some(subject) = &way.subject {
                { path(ui, way.stations.clone()) }
                <p class="exchange"><samp>{subject}</samp></p>
            } else {
                <div class="facts">{ path(ui, way.stations.clone().map(|(question, answer)| (question, answer.filter(|_| !asking)))) }</div>
            }
        </>
    }
}

pub fn lookup(
    ui: &Ui,
    frame: &Frame,
    command: &Option<String>,
    lookup: Option<&Lookup>,
    reply: &Option<String>,
) -> Html {
    let found = lookup.map(|lookup| ("look", message!("station-found", found = lookup.found)));
    let checked = lookup.filter(|lookup| lookup.found && !matches!(frame.step, Some(Step::LookedUp { .. })));
    let deadline = checked.map(|lookup| match lookup.compared {
        Some((deadline, _)) => ("look", message!("value", value = frame.time_of(deadline))),
        None => ("alive", message!("station-permanent")),
    });
    let compared = checked.and_then(|lookup| lookup.compared).map(|(deadline, now)| {
        (
            if now > deadline { "stale" } else { "alive" },
            message!("station-compared", past = now > deadline, now = frame.time_of(now)),
        )
    });
    let outcome = lookup.and_then(|lookup| match lookup {
        Lookup { deleted: true, .. } => Some(("gone", message!("station-deleted"))),
        Lookup { spared: Some(hidden), .. } => {
            Some((if *hidden { "stale" } else { "refused" }, message!("station-spared", hidden = *hidden)))
        }
        Lookup { found: true, .. } => reply.as_ref().map(|_| ("alive", message!("station-used"))),
        Lookup { found: false, .. } => reply.as_ref().map(|_| ("gone", message!("station-missing"))),
    });
    html! {
        <>
            { heading(ui.t("panel-lookup"), ui.t("lookup-remark"), Html::default()) }
            { path(ui, [("station-main", found), ("station-expires", deadline), ("station-past", compared), ("station-outcome", outcome)]) }
            { exchange(ui, command, reply) }
        </>
    }
}

pub fn gate(ui: &Ui, frame: &Frame, gate: &Gate, asking: bool) -> Html {
    let over = gate.excess.map(|excess| {
        (
            if excess.0 > 0 { "refused" } else { "alive" },
            message!("station-excess", over = excess.0 > 0, excess = excess),
        )
    });
    let evicted = gate.failed.map(|failed| match gate.candidates {
        _ if !failed => ("alive", message!("answer", yes = true)),
        None => ("refused", message!("station-noeviction")),
        Some((which, _)) => ("refused", message!("station-no-candidates", volatile = which == Which::Expires)),
    });
    let adds =
        gate.refused.map(|refused| (if refused { "refused" } else { "alive" }, message!("answer", yes = refused)));
    let outcome = gate.reply.as_ref().map(|_| match gate.refused {
        Some(true) => ("refused", message!("station-refused")),
        _ => ("alive", message!("station-ran")),
    });
    let sorted = |denied: bool| {
        let commands = EXAMPLES
            .iter()
            .filter(|name| COMMANDS.iter().any(|command| command.name == **name && command.denies_oom == denied));
        commands.map(|name| name.to_uppercase()).collect::<Vec<_>>().join(" ")
    };
    let counter = ui.say(message!("refused-so-far", refused = frame.stats.refused_commands));
    html! {
        <>
            { heading(ui.t("panel-gate"), frame.config.policy.name().to_owned(), html! { <p class="aside">{counter}</p> }) }
            { path(ui, [("station-over", over), ("station-evict", evicted), ("station-adds", adds), ("station-outcome", outcome)]) }
            { exchange(ui, &gate.command, &gate.reply) }
            <p class="flags">
                if !asking {
                    <span>{ui.rich(&message!("still-work", commands = sorted(false)))}</span>
                    <span>{ui.rich(&message!("are-refused", commands = sorted(true)))}</span>
                }
            </p>
        </>
    }
}
