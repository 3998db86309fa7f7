//! The Sandbox.

use yew::prelude::*;

use crate::keeper::Subject;
use crate::model::{Model, Sandbox};
use crate::view::stage::{Show, stage};
use crate::view::{Ui, console, outline, question, sidebar, story, transport};

pub fn sandbox(ui: &Ui, model: &Model, sandbox: &Sandbox) -> Html {
    let player = &sandbox.player;
    html! {
        <>
            <h1 class="unseen">{ui.t("nav-sandbox")}</h1>
            { centre(ui, model) }
            { transport::transport(ui, player) }
            { beside(ui, model, player.question.as_ref().map(|asked| question::question(ui, asked)), player.quiz) }
            if !model.presenting && !model.embedded { { sidebar::sidebar(ui, sandbox, model.keeper.opened(&Subject::Script)) } }
        </>
    }
}

pub(super) fn centre(ui: &Ui, model: &Model) -> Html {
    html! { <div class="centre">{ model.frame().map(|frame| stage(ui, frame, Show::of(model))) }</div> }
}

/// The column beside the stage. A presenter has it only for the outline or a quiz, which keep it in place.
pub(super) fn beside(ui: &Ui, model: &Model, question: Option<Html>, is_quiz: bool) -> Html {
    let shows_outline = !model.presenting || model.outline_is_shown;
    let top = model.frame().and_then(|frame| match (&frame.biography, question) {
        (_, Some(question)) => Some(html! { <div class="quiz">{question}</div> }),
        (Some(biography), None) => Some(story::story(ui, frame, biography, model.page.is_interactive())),
        (None, None) => shows_outline.then(|| outline::outline(ui, frame, model.page.is_asking())),
    });
    html! {
        if top.is_some() || shows_outline || is_quiz {
            <div class="beside">{top} if !model.presenting { { console::console(ui, model) } }</div>
        }
    }
}
