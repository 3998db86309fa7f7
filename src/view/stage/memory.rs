//! Memory against the limit.

use keyfall_core::Bytes;
use keyfall_explain::Frame;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::{heading, share};
use crate::view::Ui;

/// Where the limit stands on the bar. It never moves, and what is beyond it has the rest.
const LIMIT_AT: f64 = 0.92;
/// The most of the bar that the empty server may take. Beyond that its part is drawn with a break in it.
const SERVER_AT_MOST: f64 = 0.16;

pub fn memory(ui: &Ui, frame: &Frame) -> Html {
    let memory = &frame.memory;
    let limit = frame.config.maxmemory;
    let stats = &frame.stats;
    let true_share = LIMIT_AT * memory.server.0 as f64 / limit.0 as f64;
    let zoomed = limit > memory.server && true_share > SERVER_AT_MOST;
    let (server, per_byte) = match zoomed {
        true => (SERVER_AT_MOST, (LIMIT_AT - SERVER_AT_MOST) / (limit - memory.server).0 as f64),
        false => (true_share, LIMIT_AT / limit.0 as f64),
    };
    let parts = [
        ("server", id!("memory-server"), memory.server),
        ("tables", id!("memory-tables"), memory.tables),
        ("live", id!("memory-live"), memory.live),
        ("expired", id!("memory-expired"), memory.expired),
    ];
    let width = |name: &str, bytes: Bytes| if name == "server" { server } else { bytes.0 as f64 * per_byte };
    let segments = parts.map(|(name, _, bytes)| {
        html! {
            <i
                class={classes!(name, (zoomed && name == "server").then_some("broken"))}
                style={format!("--share:{}", share(width(name, bytes), 1.0))}
            />
        }
    });
    let legend = parts.map(|(name, label, bytes)| {
        html! { <li><i class={classes!("swatch", name)} />{ ui.t(label) }{ " " }{ ui.value(bytes) }</li> }
    });
    let excess = memory.total().above(limit);
    // Rounded, the two can read the same on either side of the limit.
    let gap = Bytes(memory.total().0.abs_diff(limit.0));
    let used = match gap > Bytes(0) && ui.value(memory.total()) == ui.value(limit) {
        true => message!("memory-near", gap = gap, limit = limit, over = excess > Bytes(0)),
        false => message!("memory-used", used = memory.total(), limit = limit),
    };
    let counters = message!("memory-counters", evicted = stats.evicted_keys, refused = stats.refused_commands);
    html! {
        <section class="card memory" aria-label={ui.t(id!("memory"))}>
            { heading(ui.t(id!("memory")), ui.say(used), html! { <ul class="legend">{ for legend }</ul> }) }
            <div
                class="gauge"
                title={ui.say(counters)}
                style={format!("--limit:{LIMIT_AT};--excess:{}", share(excess.0 as f64 * per_byte, 1.0))}
            >
                <div class="fill">{ for segments }</div>
                if excess > Bytes(0) { <i class="excess" /> }
                <i class="limit" />
            </div>
        </section>
    }
}
