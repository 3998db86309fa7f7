//! The stage and the column beside it, which the Sandbox and a lesson share.

use yew::prelude::*;

use super::stage::{Show, stage};
use super::{Ui, console, outline, story};
use crate::model::Model;

pub fn centre(ui: &Ui, model: &Model) -> Html {
    html! { <div class="centre">{ model.frame().map(|frame| stage(ui, frame, Show::of(model))) }</div> }
}

/// The column beside the stage. A presenter has it only for the outline or a quiz, which keep it in place.
pub fn beside(ui: &Ui, model: &Model, question: Option<Html>, is_quiz: bool) -> Html {
    let shows_outline = !model.presenting || model.outline_is_shown;
    let top = model.frame().and_then(|frame| match (&frame.biography, question) {
        (_, Some(question)) => Some(html! { <div class="quiz">{ question }</div> }),
        (Some(biography), None) => Some(story::story(ui, frame, biography, model.page.is_interactive())),
        (None, None) => shows_outline.then(|| outline::outline(ui, frame, model.page.is_asking())),
    });
    html! {
        if top.is_some() || shows_outline || is_quiz {
            <div class="beside">{ top }if !model.presenting { { console::console(ui, model) } }</div>
        }
    }
}
