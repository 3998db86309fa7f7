//! The Sandbox. It opens with little more than its figure, and the rest is a click away.

use keyfall_core::Setting;
use keyfall_sim::control::Control;
use keyfall_sim::scenario::{SCENARIOS, Scenario};
use keyfall_words::{id, message};
use yew::prelude::*;

use super::sidebar;
use crate::keeper::Subject;
use crate::model::{Action, Model, Panel};
use crate::pages::sandbox::Sandbox;
use crate::view::controls::{Choice, picker};
use crate::view::workbench::{beside, centre};
use crate::view::{Ui, console, outline, question, settings, transport};

/// Those that are always in view.
pub const MAIN_CONTROLS: [Control; 3] =
    [Control::Cure, Control::Setting(Setting::MaxmemoryPolicy), Control::Setting(Setting::Maxmemory)];

pub fn view(ui: &Ui, model: &Model, sandbox: &Sandbox) -> Html {
    let player = &sandbox.player;
    let is_whole = !model.presenting && !model.embedded;
    let has_more = is_whole && model.shows(Panel::More);
    html! {
        <>
            <h1 class="unseen">{ ui.t(id!("nav-sandbox")) }</h1>
            if is_whole { { set_up(ui, model, sandbox) } }
            { centre(ui, model) }
            { remark(ui, model, sandbox) }
            { transport::transport(ui, model, player, has_more) }
            if !model.presenting { { console::console(ui, model, model.shows(Panel::Console)) } }
            { beside(ui, model, player.question.as_ref().map(|asked| question::question(ui, asked)), player.quiz) }
            if has_more { { sidebar::sidebar(ui, sandbox, model.keeper.opened(&Subject::Script)) } }
        </>
    }
}

fn set_up(ui: &Ui, model: &Model, sandbox: &Sandbox) -> Html {
    let scenarios = SCENARIOS.iter().map(|scenario| Choice {
        value: scenario.id.into(),
        label: ui.t(scenario.title),
        action: Action::ChooseScenario(scenario),
    });
    let chosen = SCENARIOS.iter().position(|scenario| Some(scenario) == sandbox.scenario);
    let session = &sandbox.player.session;
    let controls = session
        .frame()
        .into_iter()
        .flat_map(|frame| MAIN_CONTROLS.map(|control| settings::control(ui, control, session.script(), frame)));
    let panels = [(Panel::Console, id!("console")), (Panel::Outline, id!("outline")), (Panel::More, id!("more"))];
    let panels = panels.map(|(panel, label)| {
        html! {
            <button
                type="button"
                aria-pressed={model.shows(panel).to_string()}
                onclick={ui.on(Action::TogglePanel(panel))}
            >
                { ui.t(label) }
            </button>
        }
    });
    html! {
        <div class="set-up-bar">
            { picker(ui, ui.t(id!("scenario")), scenarios.collect(), chosen) }
            { for controls }
            <div class="panels">{ for panels }</div>
        </div>
    }
}

/// What a scenario is about may not happen on another version, with its other table and other draws.
fn blurb(ui: &Ui, model: &Model, scenario: &Scenario) -> String {
    match model.frame().filter(|frame| frame.version != scenario.version()) {
        Some(frame) => {
            ui.say(message!("scenario-moved", own = scenario.version().title(), now = frame.version.title()))
        }
        None => ui.t(scenario.blurb),
    }
}

/// The belief that this step disproves, or else what the scenario is about. Either could answer a question.
fn remark(ui: &Ui, model: &Model, sandbox: &Sandbox) -> Html {
    let remark = match (model.frame().and_then(|frame| frame.myth), sandbox.scenario) {
        _ if model.page.is_asking() => None,
        (Some(myth), _) => Some(outline::myth(ui, myth)),
        (None, scenario) => scenario.map(|scenario| html! { <p>{ blurb(ui, model, scenario) }</p> }),
    };
    html! { <div class="remark">{ remark }</div> }
}
