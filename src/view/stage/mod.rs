//! The stage: the caption, the keyspace, and one panel for the idea at hand.

mod bits;
mod chip;
mod dicts;
mod feed;
mod memory;
mod path;
mod picture;
mod pixels;
mod pool;
mod ram;
mod round;
mod threads;

use keyfall_core::{Bytes, Which};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Detail, Picture};
use keyfall_sim::script::Instruction;
use keyfall_words::{MessageId, id};
use yew::prelude::*;

use super::Ui;
use crate::model::{Action, Model, Toggle};

/// How a frame is shown.
#[derive(Clone, Copy, Default)]
pub struct Show {
    /// The caption's name, if it is to be announced.
    pub label: Option<MessageId>,
    pub enlarged: Option<Which>,
    /// The dicts are shown even where there is a wider picture.
    pub inside: bool,
    pub other_reading: bool,
    pub playing: bool,
    /// A question is open, so the panels leave out their reminders of the rule.
    pub asking: bool,
    /// The caption would only say that a setting was accepted, which is no part of the question.
    pub wordless: bool,
    pub interactive: bool,
}

impl Show {
    pub fn of(model: &Model) -> Show {
        let page = &model.page;
        let stage = model.stage;
        let line = page.session().and_then(|session| session.script().instruction(session.position().line));
        let is_setting = matches!(line, Some(Instruction::Command(args)) if args[0].eq_ignore_ascii_case(b"config"));
        Show {
            label: Some(id!("caption")),
            enlarged: stage.enlarged.map(|which| if which == Which::Main as u8 { Which::Main } else { Which::Expires }),
            inside: stage.inside,
            other_reading: stage.other_reading,
            playing: page.player().is_some_and(|player| player.playing),
            asking: page.is_asking(),
            wordless: page.is_asking() && is_setting && model.frame().is_some_and(|frame| frame.step.is_none()),
            interactive: page.is_interactive(),
        }
    }
}

pub fn stage(ui: &Ui, frame: &Frame, show: Show) -> Html {
    let (class, label, detail) = match &frame.detail {
        Detail::Sweep(round) => ("round", id!("panel-round"), round::round(ui, frame, round)),
        Detail::Lookup { command, lookup, reply } => {
            ("lookup", id!("panel-lookup"), path::lookup(ui, frame, command, lookup.as_ref(), reply))
        }
        Detail::Choosing(eviction) => ("pool", id!("panel-pool"), pool::pool(ui, frame, eviction, show.asking)),
        Detail::Bits(bits) => ("bits", id!("panel-bits"), bits::bits(ui, frame, bits, show)),
        Detail::Gate(gate) => ("gate", id!("panel-gate"), path::gate(ui, frame, gate, show.asking)),
        Detail::Feed(heard) => ("feed", id!("panel-feed"), feed::feed(ui, frame, heard)),
        Detail::Threads(freeing) => ("threads", id!("panel-threads"), threads::threads(ui, frame, freeing)),
        Detail::Path(way) => ("way", id!("panel-way"), path::way(ui, way, show.asking)),
    };
    let picture = frame.picture.as_ref().filter(|_| !show.inside);
    // Where there are several servers, each has a bar of its own.
    let has_bar = frame.config.maxmemory > Bytes(0)
        && !matches!(frame.picture, Some(Picture::Pair { .. } | Picture::Cluster { .. }));
    let is_idle = match &frame.detail {
        Detail::Sweep(round) => round.cycle.is_none(),
        Detail::Choosing(eviction) => {
            eviction.sample.is_empty() && eviction.victim.is_none() && (eviction.pool.is_empty() || show.asking)
        }
        Detail::Lookup { command, .. } => command.is_none(),
        Detail::Gate(gate) => gate.command.is_none(),
        Detail::Path(way) => way.subject.is_none(),
        _ => false,
    };
    let live = show.label.map(|_| if show.playing { "off" } else { "polite" });
    html! {
        <div class={classes!("stage", show.asking.then_some("asking"), is_idle.then_some("idle"))}>
            <p
                class="caption"
                role={live.map(|_| "status")}
                aria-live={live}
                aria-label={show.label.map(|label| ui.t(label))}
            >
                if !show.wordless { { ui.rich(&frame.caption) } }
            </p>
            if has_bar { { memory::memory(ui, frame) } }
            { picture.map_or_else(|| dicts::dicts(ui, frame, show.enlarged), |picture| picture::picture(ui, frame, picture)) }
            <section class={classes!("card", "detail", class)} aria-label={ui.t(label)}>{ detail }</section>
        </div>
    }
}

/// A panel's title, with a quieter remark beside it and anything else at the far end.
fn heading(title: String, remark: String, end: Html) -> Html {
    html! { <header><h2>{ title }</h2><p>{ remark }</p>{ end }</header> }
}

fn inside_switch(ui: &Ui, label: MessageId) -> Html {
    html! { <button type="button" class="link" onclick={ui.on(Action::Toggle(Toggle::Inside))}>{ ui.t(label) }</button> }
}

/// A share from 0 to 1, for the stylesheet.
fn share(part: f64, whole: f64) -> String {
    format!("{:.4}", if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 })
}
