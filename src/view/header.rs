//! The bar at the top.

use keyfall_sim::Language;
use yew::prelude::*;

use super::Ui;
use super::controls::icon_button;
use crate::model::{Action, Dialog, Model};

pub fn header(ui: &Ui, model: &Model) -> Html {
    let version = model.player.session.frame().map(|frame| frame.version).unwrap_or_default();
    let (other, name, tag) = match model.language {
        Language::English => (Language::Chinese, "中文", "zh-Hans"),
        Language::Chinese => (Language::English, "English", "en"),
    };
    html! {
        <header class="masthead">
            <h1>{"Keyfall"}</h1>
            <p class="tagline">{ui.t("tagline")}</p>
            <button type="button" class="badge" aria-haspopup="dialog" onclick={ui.on(Action::Open(Some(Dialog::About)))}>
                {format!("Redis {version}")}
            </button>
            <button type="button" lang={tag} onclick={ui.on(Action::SetLanguage(other))}>{name}</button>
            { icon_button(ui, "icon-theme", if model.dark { "theme-light" } else { "theme-dark" }, Action::ToggleTheme) }
            { icon_button(ui, "icon-keys", "keys", Action::Open(Some(Dialog::Keys))) }
        </header>
    }
}
