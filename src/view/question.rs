//! Predict, then reveal.

use keyfall_course::question::Question;
use keyfall_words::{MessageId, id, message};
use yew::prelude::*;

use super::Ui;
use crate::model::Action;

pub fn question(ui: &Ui, question: &Question) -> Html {
    titled(ui, question, id!("predict"))
}

/// `title` heads it while it is open.
pub fn titled(ui: &Ui, question: &Question, title: MessageId) -> Html {
    let choices = question.choices.iter().enumerate().map(|(index, choice)| {
        let (state, sign) = match question.revealed {
            true if index == question.correct => ("right", "✓".to_owned()),
            true if question.picked == Some(index) => ("wrong", "✗".to_owned()),
            true => ("other", (index + 1).to_string()),
            false => ("open", (index + 1).to_string()),
        };
        html! {
            <button
                type="button"
                class={state}
                aria-disabled={question.revealed.to_string()}
                onclick={ui.on(Action::Answer(index))}
            >
                <i aria-hidden="true">{ sign }</i>
                <span>{ ui.rich(&choice.label) }</span>
            </button>
        }
    });
    let verdict = match question.picked {
        _ if !question.revealed => id!("predict"),
        Some(picked) if picked == question.correct => id!("predicted-right"),
        Some(_) => id!("predicted-wrong"),
        None => id!("predicted-nothing"),
    };
    let prompt = question.prompt.clone();
    let prompt = if question.wants_key() { message!("pick-by-click", prompt = prompt) } else { prompt };
    let is_short = question.choices.iter().all(|choice| {
        ui.text.plain(&choice.label).chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum::<usize>() <= 13
    });
    html! {
        <section class={classes!("question", verdict.as_str())} aria-label={ui.t(id!("question"))}>
            <h3 aria-live="polite">{ ui.t(if question.revealed { verdict } else { title }) }</h3>
            <p>{ ui.rich(&prompt) }</p>
            <div class={classes!("choices", is_short.then_some("short"))}>{ for choices }</div>
        </section>
    }
}
