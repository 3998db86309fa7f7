//! Step, Back, Play and the rest of the bar at the bottom.

use keyfall_explain::history::{Grain, Mark};
use keyfall_words::{MessageId, id, stopwatch};
use strum::VariantArray;
use yew::prelude::*;

use super::controls::{Choice, icon_button, picker};
use super::{Ui, timeline};
use crate::model::{Action, Model, Move, Player, SPEEDS, Toggle};

/// Unless it `has_more`, there are only Back, Step, Play and the timeline.
pub fn transport(ui: &Ui, model: &Model, player: &Player, has_more: bool) -> Html {
    let session = &player.session;
    let grains = Grain::VARIANTS.iter().map(|&grain| Choice {
        value: grain.name().into(),
        label: ui.t(grain_label(grain)),
        action: Action::SetGrain(grain),
    });
    let marks = Mark::VARIANTS.iter().map(|&mark| Choice {
        value: mark.name().into(),
        label: ui.t(mark_label(mark)),
        action: Action::Move(Move::RunTo(mark)),
    });
    let is_asking = player.question.as_ref().is_some_and(|question| !question.revealed);
    html! {
        <section class="transport" aria-label={ui.t(id!("transport"))}>
            <div class="moves">
                { back_and_step(ui, player.place().0 == 0, player.is_at_end(), is_asking) }
                <button type="button" class="play" onclick={ui.on(Action::Toggle(Toggle::Play))}>
                    { ui.t(if player.playing { id!("pause") } else { id!("play") }) }
                </button>
            </div>
            if has_more {
                <div class="moves finer">
                    { icon_button(ui, "icon-restart", id!("restart"), Action::Move(Move::Restart)) }
                    { picker(ui, ui.t(id!("grain")), grains.collect(), Some(player.grain as usize)) }
                    { speed(ui, model) }
                    { picker(ui, ui.t(id!("run-to")), marks.collect(), None) }
                </div>
            }
            { timeline::timeline(ui, player) }
            <span
                class="clock"
                title={ui.t(id!("clock-help"))}
            >
                { session.frame().map(|frame| stopwatch(frame.clock)) }
            </span>
        </section>
    }
}

pub fn speed(ui: &Ui, model: &Model) -> Html {
    let speeds = SPEEDS.iter().enumerate().map(|(index, (name, _))| Choice {
        value: (*name).into(),
        label: (*name).to_owned(),
        action: Action::SetSpeed(index),
    });
    picker(ui, ui.t(id!("speed")), speeds.collect(), Some(model.speed))
}

fn grain_label(grain: Grain) -> MessageId {
    match grain {
        Grain::Key => id!("grain-key"),
        Grain::Decision => id!("grain-decision"),
        Grain::Round => id!("grain-round"),
        Grain::Command => id!("grain-command"),
        Grain::Tick => id!("grain-tick"),
    }
}

fn mark_label(mark: Mark) -> MessageId {
    match mark {
        Mark::Expiry => id!("next-expiry"),
        Mark::Eviction => id!("next-eviction"),
        Mark::Refusal => id!("next-refusal"),
        Mark::Increment => id!("next-increment"),
        Mark::Query => id!("next-query"),
    }
}

/// They are never truly disabled, or they would drop the focus at either end.
pub fn back_and_step(ui: &Ui, at_start: bool, at_end: bool, is_asking: bool) -> Html {
    // The second half of a double click must not give away the answer to a question that the first half brought.
    let step = ui.send.filter_reform(move |event: MouseEvent| {
        (!is_asking || event.detail() <= 1).then_some(Action::Move(Move::Step))
    });
    html! {
        <>
            <button
                type="button"
                class="back"
                aria-disabled={at_start.to_string()}
                onclick={ui.on(Action::Move(Move::Back))}
            >
                { ui.t(id!("back")) }
            </button>
            <button
                type="button"
                class="step primary"
                aria-disabled={at_end.to_string()}
                onclick={move |event| _ = step.emit(event)}
            >
                { ui.t(id!("step")) }
            </button>
        </>
    }
}
