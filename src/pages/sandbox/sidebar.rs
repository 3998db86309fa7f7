//! The rest of the settings, and buttons for those who never type.

use keyfall_explain::shortcut;
use keyfall_sim::control::CONTROLS;
use keyfall_words::id;
use yew::prelude::*;

use crate::browser;
use crate::keeper::Document;
use crate::model::{Action, Dialog, Toggle};
use crate::pages::sandbox::Sandbox;
use crate::view::controls::{button, switch};
use crate::view::{Ui, settings};

pub fn sidebar(ui: &Ui, model: &Sandbox, script: Option<&Document>) -> Html {
    let [can_undo, can_redo] = [Document::undone, Document::redone].map(|way| script.and_then(way).is_some());
    let session = &model.player.session;
    let reseed = ui.send.reform(|_| Action::Set("@seed".to_owned(), browser::new_seed().to_string()));

    let controls = session.frame().map(|frame| {
        let script = session.script();
        let (featured, more): (Vec<_>, Vec<_>) = CONTROLS
            .into_iter()
            .filter(|control| !super::view::MAIN_CONTROLS.contains(control))
            .partition(|control| model.scenario.is_some_and(|scenario| scenario.controls.contains(control)));
        let control = |control| settings::control(ui, control, script, frame);
        html! {
            <>
                <div class="settings">{ for featured.into_iter().map(control) }</div>
                <div class="actions">
                    { button(ui, id!("add-keys"), Action::Run(shortcut::add_keys(script, false))) }
                    { button(ui, id!("add-ttl-keys"), Action::Run(shortcut::add_keys(script, true))) }
                    { button(ui, id!("wait-second"), Action::Run("@wait 1s".to_owned())) }
                    { button(ui, id!("wait-minute"), Action::Run("@wait 1m".to_owned())) }
                    { button(ui, id!("send-traffic"), Action::Run(shortcut::send_traffic(script, frame))) }
                    <button type="button" onclick={reseed}>{ ui.t(id!("new-seed")) }</button>
                    { button(ui, id!("edit-script"), Action::Open(Some(Dialog::Editor))) }
                    { button(ui, id!("compare"), Action::Open(Some(Dialog::Compare))) }
                    <button type="button" disabled={!can_undo} onclick={ui.on(Action::Undo)}>
                        { ui.t(id!("undo")) }
                    </button>
                    <button type="button" disabled={!can_redo} onclick={ui.on(Action::Redo)}>
                        { ui.t(id!("redo")) }
                    </button>
                    { button(ui, id!("your-work"), Action::Open(Some(Dialog::Work))) }
                    { switch(ui, ui.t(id!("quiz")), model.player.quiz, Action::Toggle(Toggle::Quiz)) }
                </div>
                { crate::view::story::finder(ui, frame) }
                <details>
                    <summary>{ ui.t(id!("more-settings")) }</summary>
                    <div class="settings">
                        { switch(ui, ui.t(id!("live")), model.live, Action::Toggle(Toggle::Live)) }
                        { switch(ui, ui.t(id!("pause-first")), model.pause, Action::Toggle(Toggle::Pause)) }
                        { for more.into_iter().map(control) }
                    </div>
                </details>
            </>
        }
    });
    html! { <section class="sidebar" aria-label={ui.t(id!("more"))}>{ controls }</section> }
}
