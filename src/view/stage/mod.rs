//! The stage: the caption, the keyspace, and one panel for the idea at hand.

mod bits;
mod chip;
mod keyspace;
mod memory;
mod path;
mod pixels;
mod pool;
mod round;

use keyfall_core::Bytes;
use keyfall_core::dict::Which;
use keyfall_sim::Frame;
use keyfall_sim::frame::Detail;
use yew::prelude::*;

use super::Ui;
use crate::model::Model;

/// How a frame is shown.
#[derive(Clone, Copy, Default)]
pub struct Show {
    /// The caption's name, if it is to be announced.
    pub label: Option<&'static str>,
    pub enlarged: Option<Which>,
    pub other_reading: bool,
    pub playing: bool,
    /// A question is open, so the panels leave out their reminders of the rule.
    pub asking: bool,
    pub interactive: bool,
}

impl Show {
    pub fn of(model: &Model) -> Show {
        Show {
            label: Some("caption"),
            enlarged: model.enlarged,
            other_reading: model.other_reading,
            playing: model.sandbox.player.playing || model.example.playing,
            asking: model.is_asking(),
            interactive: model.is_interactive(),
        }
    }
}

pub fn stage(ui: &Ui, frame: &Frame, show: Show) -> Html {
    let (topic, detail) = match &frame.detail {
        Detail::Sweep(round) => ("round", round::round(ui, frame, round)),
        Detail::Lookup { command, lookup, reply } => {
            ("lookup", path::lookup(ui, frame, command, lookup.as_ref(), reply))
        }
        Detail::Eviction(eviction) => ("pool", pool::pool(ui, frame, eviction, show.asking)),
        Detail::Bits(bits) => ("bits", bits::bits(ui, frame, bits, show)),
        Detail::Gate(gate) => ("gate", path::gate(ui, frame, gate, show.asking)),
    };
    let live = show.label.map(|_| if show.playing { "off" } else { "polite" });
    html! {
        <div class="stage">
            <p class="caption" role={live.map(|_| "status")} aria-live={live} aria-label={show.label.map(|label| ui.t(label))}>{ui.rich(&frame.caption)}</p>
            if frame.config.maxmemory > Bytes(0) { { memory::memory(ui, frame) } }
            { keyspace::keyspace(ui, frame, show.enlarged) }
            <section class={classes!("card", "detail", topic)} aria-label={ui.t(&format!("panel-{topic}"))}>{detail}</section>
        </div>
    }
}

/// A panel's title, with a quieter remark beside it and anything else at the far end.
fn heading(title: String, remark: String, end: Html) -> Html {
    html! { <header><h2>{title}</h2><p>{remark}</p>{end}</header> }
}

/// A share from 0 to 1, for the stylesheet.
fn share(part: f64, whole: f64) -> String {
    format!("{:.4}", if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 })
}
