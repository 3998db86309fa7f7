//! Two runs side by side, and the dialog that sets them up.

use keyfall_core::config::Setting;
use keyfall_core::{Policy, Version};
use keyfall_sim::shortcut::CONTROLS;
use keyfall_sim::{Difference, compare::Comparison};
use keyfall_sim::{Frame, message};
use std::cmp::Ordering;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::controls::button;
use super::dialog::Modal;
use super::stage::{Show, stage};
use super::{AtFrame, Ui, settings, transport};
use crate::model::{Action, Model, Move, Player};

pub fn compare(ui: &Ui, model: &Model, player: &Player, comparison: &Comparison) -> Html {
    let difference = &comparison.difference;
    let sides = [(&player.session, "caption"), (&comparison.other, "caption-other")]
        .into_iter()
        .zip(comparison.moved())
        .map(|((session, label), moved)| {
            let content = session.frame().filter(|_| comparison.is_ready()).map(|frame| {
                let (stats, mut value) = (&frame.stats, difference.value_in(&frame.config, frame.version));
                if label == "caption-other" && value != difference.value {
                    value += &format!(" → {}", difference.value);
                }
                let score = message!(
                    "run-score",
                    hits = stats.hits,
                    expired = stats.expired_keys,
                    evicted = stats.evicted_keys,
                    refused = stats.refused_commands
                );
                html! {
                    <>
                        <header>
                            <h2><code>{format!("{} {value}", difference.name)}</code></h2>
                            if !moved { <b class="verdict">{ui.t("run-waits")}</b> }
                            <p>{ui.say(score)}</p>
                        </header>
                        { stage(ui, frame, Show { label: Some(label), ..Show::of(model) }) }
                    </>
                }
            });
            html! { <div class={classes!("side", (!moved).then_some("waiting"))}>{content}</div> }
        });
    let (state, class) = match comparison.first_difference().map(|first| comparison.index().cmp(&first)) {
        _ if !comparison.is_ready() => ("runs-working", ""),
        None | Some(Ordering::Less) if comparison.set_up_differs() => ("runs-set-up", ""),
        None => ("runs-same", ""),
        Some(Ordering::Less) => ("runs-before", ""),
        Some(Ordering::Equal) => ("runs-differ-here", "differs"),
        Some(Ordering::Greater) => ("runs-after", ""),
    };
    html! {
        <>
            <div class={classes!("banner", class)}>
                <h1 aria-live="polite">{ui.t(state)}</h1>
                if comparison.first_difference().is_some() { { button(ui, "to-difference", Action::Move(Move::ToDifference)) } }
                { button(ui, "stop-comparing", Action::StopComparing) }
            </div>
            { for sides }
            { transport::transport(ui, player) }
        </>
    }
}

/// The values on offer for a setting, other than the one that it has.
fn alternatives(name: &str, frame: &Frame) -> Vec<String> {
    let now = Setting::named(name.as_bytes())
        .map_or_else(|| frame.version.to_string(), |setting| (setting.get)(&frame.config));
    let room = if frame.config.maxmemory.0 > 0 { frame.config.maxmemory } else { frame.memory.total() }
        .above(frame.memory.server)
        .0;
    let mut values: Vec<_> = match name {
        Difference::VERSION => Version::ALL.map(|version| version.to_string()).into(),
        "maxmemory-policy" => Policy::allkeys_first().map(|policy| policy.name().to_owned()).collect(),
        "maxmemory" => [2, 3, 6, 8].map(|quarters| (frame.memory.server.0 + room / 4 * quarters).to_string()).into(),
        _ if matches!(now.as_str(), "yes" | "no") => ["yes", "no"].map(String::from).into(),
        _ => settings::notches(name).iter().map(u64::to_string).collect(),
    };
    values.retain(|value| *value != now);
    values
}

#[component]
pub fn Chooser(AtFrame { ui, frame }: &AtFrame) -> Html {
    let names: Vec<_> = CONTROLS
        .into_iter()
        .filter(|name| !matches!(*name, "sweep" | "appendonly"))
        .filter(|name| {
            Setting::named(name.as_bytes())
                .zip(frame.as_ref())
                .is_none_or(|(setting, frame)| setting.since <= frame.version.profile().release)
        })
        .chain([Difference::VERSION])
        .collect();
    let evicts = frame.as_ref().is_some_and(|frame| frame.config.maxmemory.0 > 0);
    let chosen = use_state(|| (if evicts { 0 } else { names.len() - 1 }, 0));
    let (name, (row, column)) = (names[chosen.0], *chosen);
    let values = frame.as_ref().map(|frame| alternatives(name, frame)).unwrap_or_default();

    let select = |label: &str, options: Vec<String>, selected: usize, choose: Box<dyn Fn(usize) -> (usize, usize)>| {
        let (setter, identity) = (chosen.setter(), options.concat());
        let onchange = move |event: Event| {
            setter.set(choose(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize))
        };
        let options = options
            .into_iter()
            .enumerate()
            .map(|(index, option)| html! { <option selected={index == selected}>{option}</option> });
        html! { <label class="setting"><span>{ui.t(label)}</span><select key={identity} aria-label={ui.t(label)} {onchange}>{ for options }</select></label> }
    };
    let start = |label, from_here| {
        button(ui, label, Action::Compare { name, value: values.get(column).cloned().unwrap_or_default(), from_here })
    };
    html! {
        <Modal ui={ui.clone()} title={ui.t("compare")}>
            <p class="faint">{ui.t("compare-help")}</p>
            <div class="versions">
                { select("compare-setting", names.iter().map(|&name| name.to_owned()).collect(), row, Box::new(|row| (row, 0))) }
                { select("compare-value", values.clone(), column, Box::new(move |column| (row, column))) }
            </div>
            <div class="row">{start("compare-from-start", false)}{start("compare-from-here", true)}</div>
        </Modal>
    }
}
