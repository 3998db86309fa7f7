//! One figure alone with its own controls, to embed in another page.

use keyfall_core::Version;
use keyfall_course::demo::{Demo, Dial};
use keyfall_explain::Frame;
use keyfall_figures::Figure;
use keyfall_sim::control::Control;
use keyfall_words::id;
use strum::VariantArray;
use yew::prelude::*;

use crate::model::{Action, Model, Move};
use crate::view::controls::{Choice, icon_button, picker};
use crate::view::stage::stage;
use crate::view::{Ui, settings, share};

const ORDERS: [Figure; 4] = [Figure::Buckets, Figure::Age, Figure::Frequency, Figure::Deadline];

pub fn view(ui: &Ui, model: &Model, demo: &Demo) -> Html {
    let buttons = demo.buttons.iter().enumerate().map(|(index, button)| {
        html! {
            <button
                type="button"
                class={classes!((index == 0).then_some("primary"))}
                onclick={ui.on(Action::Press(index))}
            >
                { ui.say(button.label()) }
            </button>
        }
    });
    let frame = demo.session.frame();
    let version = frame.map(|frame| frame.version).unwrap_or_default();
    html! {
        <>
            <h1 class="unseen">{ ui.t(demo.figure.title()) }</h1>
            { stage(ui, model, &demo.session, id!("caption")) }
            <div class="handles">{ for buttons }{ frame.map(|frame| dial(ui, model, demo, frame)) }</div>
            <footer>
                <a href={share::address(model, "#/learn")} target="_blank" rel="noopener">
                    { format!("Keyfall · Redis {version} ↗") }
                </a>
                { icon_button(ui, "icon-restart", id!("restart"), Action::Move(Move::Restart)) }
            </footer>
        </>
    }
}

fn dial(ui: &Ui, model: &Model, demo: &Demo, frame: &Frame) -> Html {
    match demo.dial {
        Some(Dial::Setting(setting)) => settings::control(ui, Control::Setting(setting), demo.session.script(), frame),
        Some(Dial::Cure) => settings::control(ui, Control::Cure, demo.session.script(), frame),
        Some(Dial::Version) => {
            let choices = Version::VARIANTS.iter().map(|version| Choice {
                value: version.to_string().into(),
                label: format!("Redis {version}"),
                action: Action::Set("@version".to_owned(), version.to_string()),
            });
            let chosen = Version::VARIANTS.iter().position(|&version| version == frame.version);
            picker(ui, ui.t(id!("about")), choices.collect(), chosen)
        }
        Some(Dial::Order) => {
            let choices = ORDERS.map(|figure| Choice {
                value: figure.name().into(),
                label: ui.t(figure.title()),
                action: Action::Show(Some(figure)),
            });
            let chosen = ORDERS.iter().position(|&figure| Some(figure) == model.wanted_figure());
            picker(ui, ui.t(id!("picture")), choices.into(), chosen)
        }
        None => Html::default(),
    }
}
