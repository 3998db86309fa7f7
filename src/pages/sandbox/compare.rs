//! Two runs side by side, and the dialog that sets them up.

use std::cmp::Ordering;

use keyfall_core::{Policy, Setting, Version};
use keyfall_explain::Frame;
use keyfall_explain::compare::Comparison;
use keyfall_sim::Difference;
use keyfall_sim::control::{CONTROLS, Control, notches};
use keyfall_words::{MessageId, id, message};
use strum::VariantArray;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::model::{Action, Model, Move, Player};
use crate::view::controls::button;
use crate::view::dialog::Modal;
use crate::view::stage::stage;
use crate::view::{AtFrame, Ui, transport};

pub fn compare(ui: &Ui, model: &Model, player: &Player, comparison: &Comparison) -> Html {
    let difference = &comparison.difference;
    let sides = [(&player.session, id!("caption")), (&comparison.other, id!("caption-other"))]
        .into_iter()
        .zip(comparison.moved())
        .map(|((session, label), moved)| {
            let content = session.frame().filter(|_| comparison.is_ready()).map(|frame| {
                let stats = &frame.stats;
                let mut value = difference.value_in(&frame.config, frame.version, frame.cures);
                if label == id!("caption-other") && value != difference.value {
                    value += &format!(" → {}", difference.value);
                }
                let score = match &frame.flow {
                    Some(flow) => message!("run-harm", queries = flow.total.queries, wait = flow.total.longest_wait),
                    None => message!(
                        "run-score",
                        hits = stats.hits,
                        expired = stats.expired_keys,
                        evicted = stats.evicted_keys,
                        refused = stats.refused_commands
                    ),
                };
                html! {
                    <>
                        <header>
                            <h2><code>{ format!("{} {value}", difference.name) }</code></h2>
                            if !moved { <b class="verdict">{ ui.t(id!("run-waits")) }</b> }
                            <p>{ ui.say(score) }</p>
                        </header>
                        { stage(ui, model, session, label) }
                    </>
                }
            });
            html! { <div class={classes!("side", (!moved).then_some("waiting"))}>{ content }</div> }
        });
    let (state, class) = match comparison.first_difference().map(|first| comparison.index().cmp(&first)) {
        _ if !comparison.is_ready() => (id!("runs-working"), ""),
        None | Some(Ordering::Less) if comparison.set_up_differs() => (id!("runs-set-up"), ""),
        None => (id!("runs-same"), ""),
        Some(Ordering::Less) => (id!("runs-before"), ""),
        Some(Ordering::Equal) => (id!("runs-differ-here"), "differs"),
        Some(Ordering::Greater) => (id!("runs-after"), ""),
    };
    html! {
        <>
            <div class={classes!("banner", class)}>
                <h1 aria-live="polite">{ ui.t(state) }</h1>
                if comparison.first_difference().is_some() {
                    { button(ui, id!("to-difference"), Action::Move(Move::ToDifference)) }
                }
                { button(ui, id!("stop-comparing"), Action::StopComparing) }
            </div>
            { for sides }
            { transport::transport(ui, model, player, !model.presenting && !model.embedded) }
        </>
    }
}

/// The values on offer for what a difference can name, other than the one that it has.
fn alternatives(name: &str, frame: &Frame) -> Vec<String> {
    let setting = Setting::named(name.as_bytes());
    let difference = Difference { name: name.to_owned(), value: String::new(), from: (0, 0) };
    let now = difference.value_in(&frame.config, frame.version, frame.cures);
    let room = if frame.config.maxmemory.0 > 0 { frame.config.maxmemory } else { frame.memory.total() }
        .above(frame.memory.server)
        .0;
    let mut values: Vec<_> = match setting {
        None if name == Difference::CURE => frame.cure_choices(),
        None => {
            let has_policy = |version: &&Version| Policy::all_in(**version).any(|policy| policy == frame.config.policy);
            Version::VARIANTS.iter().filter(has_policy).map(Version::to_string).collect()
        }
        Some(Setting::MaxmemoryPolicy) => {
            Policy::allkeys_first(frame.version).map(|policy| policy.name().to_owned()).collect()
        }
        Some(Setting::Maxmemory) => {
            [2, 3, 6, 8].map(|quarters| (frame.memory.server.0 + room / 4 * quarters).to_string()).into()
        }
        Some(setting) => match notches(setting) {
            [] => ["yes", "no"].map(String::from).into(),
            notches => notches.iter().map(u64::to_string).collect(),
        },
    };
    values.retain(|value| *value != now);
    values
}

#[component]
pub fn Chooser(AtFrame { ui, frame }: &AtFrame) -> Html {
    let settings = CONTROLS.into_iter().filter_map(|control| match control {
        Control::Sweep | Control::Cure | Control::Setting(Setting::Appendonly) => None,
        Control::Setting(setting) => Some(setting),
    });
    let is_available = |setting: &Setting| frame.as_ref().is_none_or(|frame| setting.is_in(frame.version));
    let cure = frame.as_ref().and_then(|frame| frame.flow.as_ref()).map(|_| Difference::CURE);
    let settings = settings.filter(is_available).map(Setting::name);
    let names: Vec<_> = cure.into_iter().chain(settings).chain([Difference::VERSION]).collect();
    let evicts = frame.as_ref().is_some_and(|frame| frame.config.maxmemory.0 > 0);
    let chosen = use_state(|| (if evicts || cure.is_some() { 0 } else { names.len() - 1 }, 0));
    let (name, (row, column)) = (names[chosen.0], *chosen);
    let values = frame.as_ref().map(|frame| alternatives(name, frame)).unwrap_or_default();

    let select =
        |label: MessageId, options: Vec<String>, selected: usize, choose: Box<dyn Fn(usize) -> (usize, usize)>| {
            let setter = chosen.setter();
            let identity = options.concat();
            let onchange = move |event: Event| {
                setter.set(choose(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize))
            };
            let options = options
                .into_iter()
                .enumerate()
                .map(|(index, option)| html! { <option selected={index == selected}>{ option }</option> });
            html! {
                <label class="setting">
                    <span>{ ui.t(label) }</span>
                    <select key={identity} aria-label={ui.t(label)} {onchange}>{ for options }</select>
                </label>
            }
        };
    let start = |label: MessageId, from_here| {
        button(ui, label, Action::Compare { name, value: values.get(column).cloned().unwrap_or_default(), from_here })
    };
    let other =
        values.get(column).filter(|_| name == Difference::VERSION).and_then(|value| value.parse::<Version>().ok());
    // Keys cannot change their layout in mid-run.
    let can_fork = other.zip(frame.as_ref()).is_none_or(|(other, frame)| other.layout() == frame.version.layout());
    html! {
        <Modal ui={ui.clone()} title={ui.t(id!("compare"))}>
            <p class="faint">{ ui.t(id!("compare-help")) }</p>
            <div class="versions">
                { select(id!("compare-setting"), names.iter().map(|&name| name.to_owned()).collect(), row, Box::new(|row| (row, 0))) }
                { select(id!("compare-value"), values.clone(), column, Box::new(move |column| (row, column))) }
            </div>
            <div class="row">
                { start(id!("compare-from-start"), false) }
                if can_fork { { start(id!("compare-from-here"), true) } }
            </div>
        </Modal>
    }
}
