//! An incident: a console and nothing else, until the learner has named a cause.

use keyfall_sim::lesson::{Attempt, Words};
use keyfall_sim::message;
use keyfall_sim::question::{Choice, Question};
use yew::prelude::*;

use super::controls::button;
use super::markdown::markdown;
use super::{Ui, console, question};
use crate::model::{Action, Model, Toggle};

const PROBES: [&str; 6] =
    ["INFO memory", "INFO stats", "INFO keyspace", "INFO persistence", "INFO replication", "CONFIG GET *"];

/// In place of the stage.
pub fn terminal(ui: &Ui, model: &Model) -> Html {
    let probes = PROBES.map(|line| html! { <button type="button" onclick={ui.on(Action::Run(line.to_owned()))}><code>{line}</code></button> });
    html! { <div class="covered"><div class="row">{ for probes }</div>{ console::console(ui, model) }</div> }
}

/// The causes to choose from, and then how the choice turned out.
pub fn diagnosis(ui: &Ui, attempt: &Attempt, words: &Words, hint_is_shown: bool) -> Html {
    let Some(correct) = attempt.challenge.cause else { return Html::default() };
    if let Some(picked) = attempt.diagnosis {
        let (class, verdict) =
            if picked == correct { ("tone-alive", "predicted-right") } else { ("tone-refused", "predicted-wrong") };
        return html! { <><p role="status"><b {class}>{ui.t(verdict)}</b>{" · "}{ui.t("the-cause")}{" "}<b>{ words.causes().nth(correct) }</b></p>{ markdown(&words.then) }</> };
    }
    let choices =
        words.causes().map(|cause| Choice { label: message!("value", value = cause.replace('`', "")), key: None });
    let prompt = message!("ask-cause");
    let asked = Question {
        reason: prompt.clone(),
        prompt,
        choices: choices.collect(),
        correct,
        pause: 0,
        target: 0,
        picked: None,
        revealed: false,
    };
    html! {
        <>
            { question::titled(ui, &asked, "diagnose") }
            if hint_is_shown { <div class="hint">{ markdown(&words.hint) }</div> } else { <div class="row">{ button(ui, "hint", Action::Toggle(Toggle::Hint)) }</div> }
        </>
    }
}
