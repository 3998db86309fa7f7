//! A control for each setting. It shows the frame's value, and changes the script.

use keyfall_core::config::Setting;
use keyfall_core::{Bytes, Policy};
use keyfall_sim::shortcut::Room;
use keyfall_sim::{Frame, Script, message};
use yew::prelude::*;

use super::Ui;
use super::controls::{Choice, picker, slider_value, switch};
use crate::model::Action;

const ROOMS: [u64; 14] = [5, 10, 12, 15, 20, 30, 40, 50, 60, 100, 200, 500, 1000, 10_000];

fn set(name: &str, value: impl ToString) -> Action {
    Action::Set(format!("CONFIG SET {name}"), value.to_string())
}

pub fn notches(name: &str) -> &'static [u64] {
    match name {
        "maxmemory-samples" => &[1, 2, 3, 4, 5, 7, 10, 15, 20],
        "hz" => &[1, 2, 5, 10, 20, 50, 100, 500],
        "active-expire-effort" => &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
        "lfu-log-factor" => &[0, 1, 2, 5, 10, 20, 50, 100],
        "lfu-decay-time" => &[0, 1, 2, 5, 10, 30, 60],
        "maxmemory-eviction-tenacity" => &[0, 5, 10, 20, 50, 100],
        _ => &[],
    }
}

fn nearest(notches: &[u64], value: u64) -> usize {
    (0..notches.len()).min_by_key(|&index| notches[index].abs_diff(value)).unwrap_or(0)
}

pub fn control(ui: &Ui, name: &'static str, script: &Script, frame: &Frame) -> Html {
    let Some(setting) = Setting::named(name.as_bytes()) else {
        let flip = Action::Set("DEBUG SET-ACTIVE-EXPIRE".to_owned(), u8::from(!frame.sweep_is_on).to_string());
        return switch(ui, ui.t("sweep-switch"), frame.sweep_is_on, flip);
    };
    let value = (setting.get)(&frame.config);
    match (name, value.parse::<u64>()) {
        _ if setting.since > frame.version.profile().release => Html::default(),
        ("maxmemory", _) => limit(ui, script, frame),
        ("maxmemory-policy", _) => {
            let choices = Policy::ALL.map(|(policy, _)| Choice {
                value: policy,
                label: policy.to_owned(),
                action: set(name, policy),
            });
            let chosen = Policy::ALL.iter().position(|(_, policy)| *policy == frame.config.policy);
            html! { <label class="setting"><code>{name}</code>{ picker(ui, name.to_owned(), choices.into(), chosen) }</label> }
        }
        (_, Ok(number)) => slider(ui, name, notches(name).to_vec(), nearest(notches(name), number), value, None),
        (_, Err(_)) => {
            switch(ui, name.to_owned(), value == "yes", set(name, if value == "yes" { "no" } else { "yes" }))
        }
    }
}

/// The notches are counts of keys, since bytes say little where the empty server takes most of them.
fn limit(ui: &Ui, script: &Script, frame: &Frame) -> Html {
    let (room, limit) = (Room::new(script, frame), frame.config.maxmemory);
    let values = ROOMS.iter().map(|&keys| room.limit_for(keys).0).chain([0]).collect();
    if limit == Bytes(0) {
        return slider(ui, "maxmemory", values, ROOMS.len(), ui.t("no-limit"), None);
    }
    let keys = room.keys_within(limit);
    let note =
        if limit < frame.memory.server { ui.t("below-empty") } else { ui.say(message!("room-for", keys = keys)) };
    slider(ui, "maxmemory", values, nearest(&ROOMS, keys), ui.value(limit), Some(note))
}

fn slider(ui: &Ui, name: &'static str, values: Vec<u64>, at: usize, shown: String, note: Option<String>) -> Html {
    let max = (values.len() - 1).to_string();
    let oninput = ui.send.reform(move |event: InputEvent| set(name, values[slider_value(&event)]));
    html! {
        <label class="setting">
            <code>{name}</code>
            <b>{&shown}</b>
            <input type="range" aria-label={name} aria-valuetext={shown} min="0" {max} value={at.to_string()} {oninput} />
            if let Some(note) = note { <small>{note}</small> }
        </label>
    }
}
