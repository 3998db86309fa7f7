//! What the version badge and the `?` key open.

use keyfall_core::Version;
use keyfall_words::{MessageId, id};
use strum::VariantArray;
use yew::prelude::*;

use super::Ui;
use super::dialog::Modal;
use crate::model::{Action, Model};

/// A list's heading, and its numbered items.
macro_rules! list {
    ($name:literal: $($number:literal)+) => {
        (id!($name), &[$(id!(concat!($name, "-", $number))),+])
    };
}

/// `docs/fidelity.md` holds the same lists.
const LISTS: [(MessageId, &[MessageId]); 3] =
    [list!("simplified": 1 2 3 4 5 6 7 8 9 10 11 12 13 14), list!("classic": 1 2 3), list!("newer": 1 2 3 4)];

fn gist(version: Version) -> MessageId {
    match version {
        Version::V5_0 => id!("version-classic"),
        Version::V7_2 => id!("version-cursor"),
        Version::V8_8 => id!("version-redis-8"),
        Version::Valkey9_1 => id!("version-valkey"),
    }
}

pub fn about(ui: &Ui, model: &Model) -> Html {
    let current = model.version();
    let versions = Version::VARIANTS.iter().map(|&version| {
        let pressed = (version == current).to_string();
        html! {
            <button
                type="button"
                aria-pressed={pressed}
                onclick={ui.on(Action::Set("@version".to_owned(), version.to_string()))}
            >
                <b>{ version.title() }</b>
                <span>{ ui.t(gist(version)) }</span>
            </button>
        }
    });
    let lists = LISTS.map(|(list, items)| {
        html! { <><h3>{ ui.t(list) }</h3><ul>{ for items.iter().map(|&item| html! { <li>{ui.t(item)}</li> }) }</ul></> }
    });
    html! {
        <Modal ui={ui.clone()} title={ui.t(id!("about"))}>
            if model.page.player().is_some_and(|player| player.comparison.is_some()) {
                <p>{ ui.t(id!("about-comparing")) }</p>
            } else if model.page.sandbox().is_some() {
                <div class="versions">{ for versions }</div>
            } else {
                <p>{ ui.t(id!("about-switching")) }</p>
            }
            <p>{ ui.t(id!("about-tested")) }</p>
            { for lists }
            <p class="faint">{ ui.t(id!("not-affiliated")) }</p>
        </Modal>
    }
}

pub fn keys(ui: &Ui) -> Html {
    let rows = crate::keys::HELP.map(|(keys, meaning)| {
        html! { <><dt>{ for keys.split("  ").map(|key| html! { <kbd>{key}</kbd> }) }</dt><dd>{ ui.t(meaning) }</dd></> }
    });
    html! { <Modal ui={ui.clone()} title={ui.t(id!("keys"))}><dl class="shortcuts">{ for rows }</dl></Modal> }
}
