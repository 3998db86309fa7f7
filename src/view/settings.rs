//! A control for each setting. It shows the frame's value, and changes the script.

use keyfall_core::{Bytes, Policy, Setting};
use keyfall_explain::Frame;
use keyfall_explain::shortcut::Room;
use keyfall_sim::Script;
use keyfall_sim::control::{Control, notches};
use keyfall_words::{id, message};
use yew::prelude::*;

use super::Ui;
use super::controls::{Choice, picker, slider_value, switch};
use crate::model::Action;

const ROOMS: [u64; 14] = [5, 10, 12, 15, 20, 30, 40, 50, 60, 100, 200, 500, 1000, 10_000];

fn set(setting: Setting, value: impl ToString) -> Action {
    Action::Set(format!("CONFIG SET {}", setting.name()), value.to_string())
}

fn nearest(notches: &[u64], value: u64) -> usize {
    (0..notches.len()).min_by_key(|&index| notches[index].abs_diff(value)).unwrap_or(0)
}

pub fn control(ui: &Ui, control: Control, script: &Script, frame: &Frame) -> Html {
    let setting = match control {
        Control::Setting(setting) => setting,
        Control::Cure => return cure(ui, frame),
        Control::Sweep => {
            let flip = Action::Set("DEBUG SET-ACTIVE-EXPIRE".to_owned(), u8::from(!frame.sweep_is_on).to_string());
            return switch(ui, ui.t(id!("sweep-switch")), frame.sweep_is_on, flip);
        }
    };
    let value = setting.get(&frame.config);
    let name = setting.name();
    match (setting, value.parse::<u64>()) {
        _ if !setting.is_in(frame.version) => Html::default(),
        (Setting::Maxmemory, _) => limit(ui, script, frame),
        (Setting::MaxmemoryPolicy, _) => {
            let choices = Policy::all_in(frame.version).map(|policy| Choice {
                value: policy.name().into(),
                label: policy.name().to_owned(),
                action: set(setting, policy.name()),
            });
            let chosen = Policy::all_in(frame.version).position(|policy| policy == frame.config.policy);
            html! {
                <label class="setting">
                    <code>{ name }</code>
                    { picker(ui, name.to_owned(), choices.collect(), chosen) }
                </label>
            }
        }
        (Setting::MaxmemoryClients, Ok(bytes)) => {
            let shown = if bytes == 0 { ui.t(id!("no-limit")) } else { ui.value(Bytes(bytes)) };
            slider(ui, setting, notches(setting).to_vec(), nearest(notches(setting), bytes), shown, None)
        }
        (_, Ok(number)) => {
            slider(ui, setting, notches(setting).to_vec(), nearest(notches(setting), number), value, None)
        }
        (_, Err(_)) => {
            switch(ui, name.to_owned(), value == "yes", set(setting, if value == "yes" { "no" } else { "yes" }))
        }
    }
}

fn cure(ui: &Ui, frame: &Frame) -> Html {
    if frame.flow.is_none() {
        return Html::default();
    }
    let mut values = frame.cure_choices();
    let current = frame.cures.text();
    values.extend((!values.contains(&current)).then(|| current.clone()));
    let choices = values.iter().map(|value| Choice {
        value: value.clone().into(),
        label: ui.say(message!("cure-choice", cure = value.as_str())),
        action: Action::Set("@cure".to_owned(), value.clone()),
    });
    let chosen = values.iter().position(|value| *value == current);
    html! {
        <label class="setting">
            <code>{ "@cure" }</code>
            { picker(ui, Control::Cure.name().to_owned(), choices.collect(), chosen) }
        </label>
    }
}

/// The notches are counts of keys, since bytes say little where the empty server takes most of them.
fn limit(ui: &Ui, script: &Script, frame: &Frame) -> Html {
    let room = Room::new(script, frame);
    let limit = frame.config.maxmemory;
    let values = ROOMS.iter().map(|&keys| room.limit_for(keys).0).chain([0]).collect();
    if limit == Bytes(0) {
        return slider(ui, Setting::Maxmemory, values, ROOMS.len(), ui.t(id!("no-limit")), None);
    }
    let keys = room.keys_within(limit);
    let note =
        if limit < frame.memory.server { ui.t(id!("below-empty")) } else { ui.say(message!("room-for", keys = keys)) };
    slider(ui, Setting::Maxmemory, values, nearest(&ROOMS, keys), ui.value(limit), Some(note))
}

fn slider(ui: &Ui, setting: Setting, values: Vec<u64>, at: usize, shown: String, note: Option<String>) -> Html {
    let name = setting.name();
    let max = (values.len() - 1).to_string();
    let oninput = ui.send.reform(move |event: InputEvent| set(setting, values[slider_value(&event)]));
    html! {
        <label class="setting">
            <code>{ name }</code>
            <b>{ &shown }</b>
            <input
                type="range"
                aria-label={name}
                aria-valuetext={shown}
                min="0"
                {max}
                value={at.to_string()}
                {oninput}
            />
            if let Some(note) = note { <small>{ note }</small> }
        </label>
    }
}
