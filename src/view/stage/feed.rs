//! What a subscriber to keyspace events has heard, and how late.

use keyfall_core::notify::Feed;
use keyfall_explain::Frame;
use keyfall_sim::redis_cli;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::{heading, share};
use crate::view::Ui;

const SHOWN: usize = 6;

pub fn feed(ui: &Ui, frame: &Frame, feed: &Feed) -> Html {
    let most = feed.latest.iter().filter_map(|notice| notice.late).max().unwrap_or_default();
    let rows = feed.latest.iter().rev().take(SHOWN).zip((0..feed.count).rev()).map(|(notice, number)| {
        html! {
            <li key={number} class={notice.event.name()}>
                <time>{ frame.time_of(notice.time) }</time>
                <b>{ notice.event.name() }</b>
                <code>{ redis_cli::clip(&frame.name(notice.key), 16) }</code>
                if let Some(late) = notice.late {
                    <i style={format!("--share:{}", share(late.0 as f64, most.0 as f64))} />
                    <span>{ ui.say(message!("late-by", late = late)) }</span>
                }
            </li>
        }
    });
    let count = html! { <p class="aside">{ ui.say(message!("events-so-far", count = feed.count)) }</p> };
    html! {
        <>
            { heading(ui.t(id!("panel-feed")), format!("notify-keyspace-events {}", frame.config.notify), count) }
            if feed.count == 0 { <p class="vacant">{ ui.t(id!("feed-empty")) }</p> } else { <ol>{ for rows }</ol> }
        </>
    }
}
