//! What the version badge and the `?` key open.

use keyfall_core::Version;
use yew::prelude::*;

use super::Ui;
use super::dialog::Modal;
use crate::model::{Action, Model};

/// Each list's entry, and how many items it has. `docs/fidelity.md` holds the same lists.
const LISTS: [(&str, usize); 3] = [("simplified", 12), ("classic", 3), ("newer", 4)];

pub fn about(ui: &Ui, model: &Model) -> Html {
    let current = model.frame().map(|frame| frame.version).unwrap_or_default();
    let versions = Version::ALL.map(|version| {
        let pressed = (version == current).to_string();
        html! {
            <button type="button" aria-pressed={pressed} onclick={ui.on(Action::Set("@version".to_owned(), version.to_string()))}>
                <b>{format!("Redis {version}")}</b>
                <span>{ui.t(if version == Version::V5_0 { "version-classic" } else { "version-current" })}</span>
            </button>
        }
    });
    let lists = LISTS.map(|(list, items)| {
        html! {
            <>
                <h3>{ui.t(list)}</h3>
                <ul>{ for (1..=items).map(|item| html! { <li>{ui.t(&format!("{list}-{item}"))}</li> }) }</ul>
            </>
        }
    });
    html! {
        <Modal ui={ui.clone()} title={ui.t("about")}>
            if model.page.sandbox().is_some() { <div class="versions">{ for versions }</div> }
            <p>{ui.t("about-tested")}</p>
            { for lists }
            <p class="faint">{ui.t("not-affiliated")}</p>
        </Modal>
    }
}

pub fn keys(ui: &Ui) -> Html {
    let rows = crate::keys::HELP.map(|(keys, meaning)| {
        html! { <><dt>{ for keys.split("  ").map(|key| html! { <kbd>{key}</kbd> }) }</dt><dd>{ui.t(meaning)}</dd></> }
    });
    html! { <Modal ui={ui.clone()} title={ui.t("keys")}><dl class="shortcuts">{ for rows }</dl></Modal> }
}
