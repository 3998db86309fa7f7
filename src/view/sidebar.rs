//! The scenario, its settings, and buttons for those who never type.

use keyfall_sim::scenario::SCENARIOS;
use keyfall_sim::shortcut;
use yew::prelude::*;

use super::controls::{Choice, button, picker, switch};
use super::{Ui, settings};
use crate::browser;
use crate::keeper::Document;
use crate::model::{Action, Dialog, Sandbox, Toggle};

pub fn sidebar(ui: &Ui, model: &Sandbox, script: Option<&Document>) -> Html {
    let [can_undo, can_redo] = [Document::undone, Document::redone].map(|way| script.and_then(way).is_some());
    let session = &model.player.session;
    let scenarios = SCENARIOS.iter().map(|scenario| Choice {
        value: scenario.id,
        label: ui.t(&format!("scenario-{}", scenario.id)),
        action: Action::ChooseScenario(scenario),
    });
    let chosen = SCENARIOS.iter().position(|scenario| Some(scenario) == model.scenario);
    let reseed = ui.send.reform(|_| Action::Set("@seed".to_owned(), browser::new_seed().to_string()));

    let controls = session.frame().map(|frame| {
        let script = session.script();
        let (featured, more): (Vec<_>, Vec<_>) = shortcut::CONTROLS.into_iter().partition(|name| {
            model.scenario.map_or(&["maxmemory-policy", "maxmemory"][..], |scenario| scenario.settings).contains(name)
        });
        let control = |name| settings::control(ui, name, script, frame);
        html! {
            <>
                <div class="settings">{ for featured.into_iter().map(control) }</div>
                <div class="actions">
                    { button(ui, "add-keys", Action::Run(shortcut::add_keys(script, false))) }
                    { button(ui, "add-ttl-keys", Action::Run(shortcut::add_keys(script, true))) }
                    { button(ui, "wait-second", Action::Run("@wait 1s".to_owned())) }
                    { button(ui, "wait-minute", Action::Run("@wait 1m".to_owned())) }
                    { button(ui, "send-traffic", Action::Run(shortcut::send_traffic(script, frame))) }
                    <button type="button" onclick={reseed}>{ui.t("new-seed")}</button>
                    { button(ui, "edit-script", Action::Open(Some(Dialog::Editor))) }
                    { button(ui, "compare", Action::Open(Some(Dialog::Compare))) }
                    <button type="button" disabled={!can_undo} onclick={ui.on(Action::Undo)}>{ui.t("undo")}</button>
                    <button type="button" disabled={!can_redo} onclick={ui.on(Action::Redo)}>{ui.t("redo")}</button>
                    { button(ui, "your-work", Action::Open(Some(Dialog::Work))) }
                    { switch(ui, ui.t("quiz"), model.player.quiz, Action::Toggle(Toggle::Quiz)) }
                </div>
                { super::story::finder(ui, frame) }
                <details>
                    <summary>{ui.t("more-settings")}</summary>
                    <div class="settings">
                        { switch(ui, ui.t("live"), model.live, Action::Toggle(Toggle::Live)) }
                        { switch(ui, ui.t("pause-first"), model.pause, Action::Toggle(Toggle::Pause)) }
                        { for more.into_iter().map(control) }
                    </div>
                </details>
            </>
        }
    });
    html! {
        <section class="sidebar" aria-labelledby="scenario-title">
            <h2 id="scenario-title" class="eyebrow">{ui.t("scenario")}</h2>
            { picker(ui, ui.t("scenario"), scenarios.collect(), chosen) }
            if let Some(scenario) = model.scenario { <p class="blurb">{ui.t(&format!("scenario-{}-blurb", scenario.id))}</p> }
            {controls}
        </section>
    }
}
