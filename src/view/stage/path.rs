//! A command's way from question to question: through a lookup, the memory gate, or a topic's own path.

use keyfall_core::commands::{COMMANDS, CommandId};
use keyfall_core::step::LookupStep;
use keyfall_core::{Step, Which};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Path, Station, Tone};
use keyfall_explain::topics::eviction::Gate;
use keyfall_explain::topics::lookup::Lookup;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::heading;
use crate::view::Ui;

/// The commands that the gate's panel sorts by their flag.
const EXAMPLES: [CommandId; 10] = {
    use CommandId::*;
    [Get, Del, Expire, Ttl, Flushall, Set, Incr, Append, Lpush, Hset]
};

fn path(ui: &Ui, stations: impl IntoIterator<Item = Station>) -> Html {
    let stations: Vec<_> = stations.into_iter().collect();
    let latest = stations.iter().rposition(|(_, answer)| answer.is_some());
    let stations = stations.into_iter().enumerate().map(|(index, (question, answer))| {
        html! {
            <li
                class={classes!(answer.as_ref().map(|(tone, _)| ["reached", tone.into()]))}
                aria-current={(Some(index) == latest).then_some("step")}
            >
                <span>{ ui.t(question) }</span>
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
                <span>{ command }</span>
                <samp class={classes!(is_error.then_some("error"))}>
                    { reply.clone().unwrap_or_else(|| "…".to_owned()) }
                </samp>
            } else {
                <i>{ ui.t(id!("no-command")) }</i>
            }
        </p>
    }
}

pub fn way(ui: &Ui, way: &Path, asking: bool) -> Html {
    html! {
        <>
            { heading(ui.t(way.title), String::new(), Html::default()) }
            if let Some(subject) = &way.subject {
                { path(ui, way.stations.clone()) }
                <p class="exchange"><samp>{ subject }</samp></p>
            } else {
                <div class="facts">
                    { path(ui, way.stations.iter().map(|(id, answer)| (*id, answer.clone().filter(|_| !asking)))) }
                </div>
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
    let found = lookup.map(|lookup| (Tone::Look, message!("station-found", found = lookup.found)));
    let checked =
        lookup.filter(|lookup| lookup.found && !matches!(frame.step, Some(Step::Lookup(LookupStep::LookedUp { .. }))));
    let deadline = checked.map(|lookup| match lookup.compared {
        Some((deadline, _)) => (Tone::Look, message!("value", value = frame.time_of(deadline))),
        None => (Tone::Alive, message!("station-permanent")),
    });
    let compared = checked.and_then(|lookup| lookup.compared).map(|(deadline, now)| {
        (
            if now > deadline { Tone::Stale } else { Tone::Alive },
            message!("station-compared", past = now > deadline, now = frame.time_of(now)),
        )
    });
    let outcome = lookup.and_then(|lookup| match lookup {
        Lookup { deleted: true, .. } => Some((Tone::Gone, message!("station-deleted"))),
        Lookup { spared: Some(hidden), .. } => {
            Some((if *hidden { Tone::Stale } else { Tone::Refused }, message!("station-spared", hidden = *hidden)))
        }
        Lookup { found: true, .. } => reply.as_ref().map(|_| (Tone::Alive, message!("station-used"))),
        Lookup { found: false, .. } => reply.as_ref().map(|_| (Tone::Gone, message!("station-missing"))),
    });
    html! {
        <>
            { heading(ui.t(id!("panel-lookup")), ui.t(id!("lookup-remark")), Html::default()) }
            { path(ui, [(id!("station-main"), found), (id!("station-expires"), deadline), (id!("station-past"), compared), (id!("station-outcome"), outcome)]) }
            { exchange(ui, command, reply) }
        </>
    }
}

pub fn gate(ui: &Ui, frame: &Frame, gate: &Gate, asking: bool) -> Html {
    let over = gate.excess.map(|excess| {
        (
            if excess.0 > 0 { Tone::Refused } else { Tone::Alive },
            message!("station-excess", over = excess.0 > 0, excess = excess),
        )
    });
    let evicted = gate.failed.map(|failed| match gate.candidates {
        _ if !failed => (Tone::Alive, message!("answer", yes = true)),
        None => (Tone::Refused, message!("station-noeviction")),
        Some((which, _)) => (Tone::Refused, message!("station-no-candidates", volatile = which == Which::Expires)),
    });
    let adds = gate
        .refused
        .map(|refused| (if refused { Tone::Refused } else { Tone::Alive }, message!("answer", yes = refused)));
    let outcome = gate.reply.as_ref().map(|_| match gate.refused {
        Some(true) => (Tone::Refused, message!("station-refused")),
        _ => (Tone::Alive, message!("station-ran")),
    });
    let sorted = |denied: bool| {
        let commands = EXAMPLES
            .iter()
            .filter_map(|&id| COMMANDS.iter().find(|command| command.id == id && command.denies_oom == denied));
        commands.map(|command| command.title()).collect::<Vec<_>>().join(" ")
    };
    let counter = ui.say(message!("refused-so-far", refused = frame.stats.refused_commands));
    html! {
        <>
            { heading(ui.t(id!("panel-gate")), frame.config.policy.name().to_owned(), html! { <p class="aside">{counter}</p> }) }
            { path(ui, [(id!("station-over"), over), (id!("station-evict"), evicted), (id!("station-adds"), adds), (id!("station-outcome"), outcome)]) }
            { exchange(ui, &gate.command, &gate.reply) }
            <p class="flags">
                if !asking {
                    <span>{ ui.rich(&message!("still-work", commands = sorted(false))) }</span>
                    <span>{ ui.rich(&message!("are-refused", commands = sorted(true))) }</span>
                }
            </p>
        </>
    }
}
