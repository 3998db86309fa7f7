//! The running algorithm in outline, and any myth that this step disproves.

use keyfall_explain::Frame;
use keyfall_explain::frame::Myth;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::Ui;

/// While a question is open, it would spell out the answer, so only its name is left.
pub fn outline(ui: &Ui, frame: &Frame, asking: bool) -> Html {
    let outline = &frame.outline;
    let shown = if asking { 0 } else { outline.lines.len() };
    let lines = outline.lines.iter().take(shown).enumerate().map(|(index, line)| {
        html! {
            <li
                style={format!("--depth:{}", line.depth)}
                aria-current={(outline.current == Some(index)).then_some("step")}
            >
                <span>{ ui.text.plain(&line.text) }</span>
                <b>{ line.value.clone().map(|value| ui.value(value)) }</b>
            </li>
        }
    });
    html! {
        <section class="outline" aria-label={ui.t(id!("outline"))}>
            <h2 class="eyebrow">{ ui.say(message!("in-outline", function = outline.function)) }</h2>
            <ol>{ for lines }</ol>
        </section>
    }
}

pub fn myth(ui: &Ui, myth: Myth) -> Html {
    html! {
        <dl class="myth">
            <dt>{ ui.t(id!("often-taught")) }</dt>
            <dd>{ ui.t(myth.belief) }</dd>
            <dt>{ ui.t(id!("actually")) }</dt>
            <dd>{ ui.t(myth.truth) }</dd>
        </dl>
    }
}
