//! The freeing of a big value on a line of time: which thread does it, and how long a request waits meanwhile.

use keyfall_core::lazyfree::Freeing;
use keyfall_core::{Nanos, cost};
use keyfall_explain::Frame;
use keyfall_sim::redis_cli;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::{heading, share};
use crate::view::Ui;

/// The line of time is cut into so many moments, of which the freeing takes these.
const MOMENTS: u64 = 48;
const BUSY: std::ops::Range<u64> = 8..40;

pub fn threads(ui: &Ui, frame: &Frame, freeing: &Freeing) -> Html {
    let block = html! { <b>{ ui.say(message!("thread-frees", takes = freeing.takes)) }</b> };
    let (main, background) = if freeing.lazily { (None, Some(block)) } else { (Some(block), None) };
    let wait = |moment: u64| match BUSY.contains(&moment) && !freeing.lazily {
        true => Nanos(freeing.takes.0 / (BUSY.end - BUSY.start) as i64).times(BUSY.end - moment) + cost::COMMAND,
        false => cost::COMMAND,
    };
    let bars = (0..MOMENTS).map(
        |moment| html! { <i style={format!("--share:{}", share(wait(moment).0 as f64, freeing.takes.0 as f64))} /> },
    );
    let what = freeing.key.map(|key| redis_cli::clip(&frame.name(key), 20) + " · ").unwrap_or_default();
    let span = format!(
        "--from:{};--span:{}",
        share(BUSY.start as f64, MOMENTS as f64),
        share((BUSY.end - BUSY.start) as f64, MOMENTS as f64)
    );
    html! {
        <>
            { heading(ui.t(id!("panel-threads")), what + &ui.value(freeing.bytes), html! { <p class="aside">{ui.t(id!("time-runs"))}</p> }) }
            <dl style={span} class={classes!(freeing.lazily.then_some("lazily"))}>
                <dt>{ ui.t(id!("thread-main")) }</dt>
                <dd class="serving">{ main }</dd>
                <dt>{ ui.t(id!("thread-background")) }</dt>
                <dd>{ background }</dd>
                <dt>{ ui.rich(&message!("thread-wait", most = wait(BUSY.start))) }</dt>
                <dd class="waits">{ for bars }</dd>
            </dl>
        </>
    }
}
