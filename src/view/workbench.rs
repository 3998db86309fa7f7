//! The stage and what can stand around it, which the Sandbox and a lesson share.

use keyfall_words::id;
use yew::prelude::*;

use super::stage::stage;
use super::{Ui, outline, story};
use crate::model::Model;

pub fn centre(ui: &Ui, model: &Model) -> Html {
    html! { <div class="centre">{ model.page.session().map(|session| stage(ui, model, session, id!("caption"))) }</div> }
}

/// A question, a key's story or the outline. In a quiz it keeps its place between questions.
pub fn beside(ui: &Ui, model: &Model, question: Option<Html>, is_quiz: bool) -> Html {
    let content = model.frame().and_then(|frame| match (&frame.biography, question) {
        (_, Some(question)) => Some(html! { <div class="quiz">{ question }</div> }),
        (Some(biography), None) => Some(story::story(ui, frame, biography, model.page.is_interactive())),
        (None, None) => model.shows_outline().then(|| outline::outline(ui, frame, model.page.is_asking())),
    });
    html! { if content.is_some() || is_quiz { <div class="beside">{ content }</div> } }
}
