//! Step, Back, Play and the rest of the bar at the bottom.

use keyfall_sim::history::{Grain, Mark};
use keyfall_sim::message::stopwatch;
use yew::prelude::*;

use super::controls::{Choice, icon_button, picker};
use super::{Ui, timeline};
use crate::model::{Action, Move, Player, SPEEDS, Toggle};

pub fn transport(ui: &Ui, player: &Player) -> Html {
    let session = &player.session;
    let grains = Grain::ALL.map(|grain| Choice {
        value: grain.name(),
        label: ui.t(&format!("grain-{}", grain.name())),
        action: Action::SetGrain(grain),
    });
    let marks = Mark::ALL.map(|mark| Choice {
        value: mark.name(),
        label: ui.t(&format!("next-{}", mark.name())),
        action: Action::Move(Move::RunTo(mark)),
    });
    let speeds = SPEEDS.iter().enumerate().map(|(index, (name, _))| Choice {
        value: name,
        label: (*name).to_owned(),
        action: Action::SetSpeed(index),
    });
    html! {
        <section class="transport" aria-label={ui.t("transport")}>
            <div class="moves">
                { icon_button(ui, "icon-restart", "restart", Action::Move(Move::Restart)) }
                { back_and_step(ui, player.place().0 == 0, player.is_at_end()) }
                { picker(ui, ui.t("grain"), grains.into(), Some(player.grain as usize)) }
                <button type="button" class="play" onclick={ui.on(Action::Toggle(Toggle::Play))}>{ui.t(if player.playing { "pause" } else { "play" })}</button>
                { picker(ui, ui.t("speed"), speeds.collect(), Some(player.speed)) }
                { picker(ui, ui.t("run-to"), marks.into(), None) }
            </div>
            { timeline::timeline(ui, player) }
            <span class="clock" title={ui.t("clock-help")}>{ session.frame().map(|frame| stopwatch(frame.clock)) }</span>
        </section>
    }
}

/// They are never truly disabled, or they would drop the focus at either end.
pub fn back_and_step(ui: &Ui, at_start: bool, at_end: bool) -> Html {
    html! {
        <>
            <button type="button" class="back" aria-disabled={at_start.to_string()} onclick={ui.on(Action::Move(Move::Back))}>{ui.t("back")}</button>
            <button type="button" class="step primary" aria-disabled={at_end.to_string()} onclick={ui.on(Action::Move(Move::Step))}>{ui.t("step")}</button>
        </>
    }
}
