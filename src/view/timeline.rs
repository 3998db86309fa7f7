//! The timeline: a slider over every stop, with marks where keys expire, keys are evicted and commands are refused.

use std::fmt::Write;

use keyfall_explain::history::Mark;
use keyfall_words::{MessageId, id, message};
use yew::prelude::*;

use super::Ui;
use super::controls::slider_value;
use crate::model::{Action, BINS, Bin, Move, Player};

/// Each kind has a lane of its own, so that it does not rest on colour alone.
const LANES: [(Mark, MessageId); 3] = [
    (Mark::Expiry, id!("marks-expiry")),
    (Mark::Eviction, id!("marks-eviction")),
    (Mark::Refusal, id!("marks-refusal")),
];

pub fn timeline(ui: &Ui, player: &Player) -> Html {
    let (at, last) = player.place();
    // In a quiz, marks that are still to come would give the answers away.
    let bins = &player.bins[..if player.quiz { at * (BINS - 1) / last.max(1) } else { BINS }.min(player.bins.len())];
    let difference = player.comparison.as_ref().and_then(|comparison| comparison.first_difference());
    let present: Vec<_> =
        LANES.into_iter().filter(|&(mark, _)| bins.iter().any(|bin| bin[mark as usize] > 0)).collect();
    let lanes = present.iter().enumerate().map(|(lane, &(mark, _))| {
        html! { <path class={format!("mark-{}", mark.name())} d={bars(bins, mark, lane)} /> }
    });
    let legend = present
        .iter()
        .map(|&(mark, label)| html! { <span class={format!("mark-{}", mark.name())}>{ ui.t(label) }</span> });
    let place = ui.say(message!("place", at = player.steps_to(at), last = player.steps_to(last)));
    let oninput = ui.send.reform(|event: InputEvent| Action::Move(Move::Jump(slider_value(&event))));
    html! {
        <div class="timeline" style={format!("--done:{}", at as f64 / last.max(1) as f64)}>
            <svg
                aria-hidden="true"
                viewBox={format!("0 0 {} {}", BINS - 1, present.len().max(1))}
                preserveAspectRatio="none"
            >
                { for lanes }
            </svg>
            if let Some(index) = difference {
                <i
                    class="difference"
                    title={ui.t(id!("runs-differ-here"))}
                    style={format!("--at:{}", index as f64 / last.max(1) as f64)}
                />
            }
            <input
                type="range"
                aria-label={ui.t(id!("timeline"))}
                aria-valuetext={place.clone()}
                min="0"
                max={last.to_string()}
                value={at.to_string()}
                {oninput}
            />
            <p aria-hidden="true">{ for legend }<span class="place">{ place }</span></p>
        </div>
    }
}

fn bars(bins: &[Bin], mark: Mark, lane: usize) -> String {
    let most = bins.iter().map(|bin| bin[mark as usize]).max().unwrap_or(0) as f32;
    let mut path = String::new();
    for (x, count) in bins.iter().map(|bin| bin[mark as usize]).enumerate().filter(|(_, count)| *count > 0) {
        let _ = write!(path, "M{x} {}v-{:.2}", lane + 1, 0.35 + 0.5 * count as f32 / most);
    }
    path
}
