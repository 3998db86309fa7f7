//! The two dicts of a database, with their buckets and keys.

use keyfall_core::{Cause, Which};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Body, Chip, Detail, Lens, State, Table};
use keyfall_words::{id, message};
use yew::prelude::*;

use super::chip::{Look, brief_seconds, chip, in_table};
use super::{heading, inside_switch, pixels};
use crate::model::Action;
use crate::view::Ui;

/// With more buckets than this there is no room for names.
const MOST_NAMED: u32 = 128;
/// Tables this small both fit at full size.
const MOST_SIDE_BY_SIDE: u32 = 24;

pub fn dicts(ui: &Ui, frame: &Frame, enlarged: Option<Which>) -> Html {
    let keyspace = &frame.dicts;
    let focus = enlarged.unwrap_or(frame.dicts.focus);
    let both = keyspace.tables.iter().all(|table| table.cells() <= MOST_SIDE_BY_SIDE);
    let tables = keyspace.tables.iter().filter(|table| table.cells() > 0 || table.which == focus).map(|table| {
        let title = ui.t(if table.which == Which::Main { id!("main-dict") } else { id!("expires-dict") });
        let remark = ui.say(message!(
            "table-size",
            db = keyspace.db,
            keys = table.keys,
            buckets = table.sizes[0],
            rehashing = table.sizes[1] > 0,
            target = table.sizes[1]
        ));
        let large = table.which == focus || both;
        let body = match &table.body {
            _ if table.cells() == 0 => html! { <p class="vacant">{ ui.t(id!("no-table")) }</p> },
            Body::Keys(chips) if large && table.cells() <= MOST_NAMED => {
                named(ui, frame, table, chips, table.which == focus)
            }
            _ => pixels::pixels(ui, frame, table, large),
        };
        let end = match large {
            true if table.which == focus && frame.picture.is_some() => inside_switch(ui, id!("show-picture")),
            true if table.in_scan_order && table.cells() > 0 => html! {
                <p class="aside">{ ui.t(id!("scan-order")) }</p>
            },
            false => html! {
                <button type="button" class="link" onclick={ui.on(Action::Enlarge(table.which))}>
                    { ui.t(id!("enlarge")) }
                </button>
            },
            _ => Html::default(),
        };
        html! {
            <div
                class={classes!("table", if large { "large" } else { "small" })}
                style={format!("--rows:{}", table.cells().div_ceil(8).clamp(1, 3))}
            >
                { heading(title, remark, end) }
                { body }
            </div>
        }
    });
    html! {
        <section class="card keyspace" aria-label={ui.t(id!("panel-keyspace"))}>
            { for tables }
            { legend(ui, frame) }
        </section>
    }
}

fn named(ui: &Ui, frame: &Frame, table: &Table, chips: &[Chip], is_focus: bool) -> Html {
    let columns = if table.cells() <= 32 { 8 } else { 16 };
    // A narrow stage has half the columns.
    let at = |cell: u32| {
        let half = columns / 2;
        format!(
            "--wide-x:{};--wide-y:{};--narrow-x:{};--narrow-y:{}",
            cell % columns,
            cell / columns,
            cell % half,
            cell / half
        )
    };
    let buckets = (0..table.cells()).map(|cell| {
        let place = table.bucket(cell);
        let visited = table.visited.contains(&cell).then_some("visited");
        let class = classes!("bucket", visited, (table.sizes[1] > 0 && place.array == 0).then_some("old"));
        let crowded = chips.iter().any(|chip| chip.cell == cell && chip.chain > 1);
        html! { <div {class} style={at(cell)}>{ (!crowded).then_some(place.bucket) }</div> }
    });
    let chips = chips.iter().map(|key| {
        let look = Look {
            style: format!("{};--depth:{};--chain:{};--level:{:.2}", at(key.cell), key.depth, key.chain, key.level),
            origin: is_focus.then(|| in_table(key.key)),
            ..self::look(frame, key, if columns == 8 { 10 } else { 5 })
        };
        chip(ui, frame, key.key.bits().to_string(), (frame.dicts.db, key.key), look)
    });
    html! {
        <div
            class="buckets"
            style={format!("--columns:{columns};--rows:{};--narrow-rows:{}", table.cells().div_ceil(columns), table.cells().div_ceil(columns / 2))}
        >
            <div aria-hidden="true">{ for buckets }</div>
            <div>{ table.cursor.map(|cell| html! { <div class="cursor" style={at(cell)} /> }) }</div>
            <div>{ for chips }</div>
        </div>
    }
}

fn look(frame: &Frame, key: &Chip, room: usize) -> Look {
    let lens = frame.dicts.lens;
    let is_gone = matches!(key.state, State::Gone(_));
    let (victim, exact) = match &frame.detail {
        Detail::Choosing(eviction) => {
            (eviction.victim.map(|victim| victim.key), eviction.exact.map(|exact| exact.first.key))
        }
        _ => (None, None),
    };
    let state = match key.state {
        State::Gone(Cause::Eviction) => "gone evicted",
        State::Gone(_) => "gone",
        _ if victim == Some(key.key) => "victim",
        State::Stale => "stale",
        State::Alive if lens != Lens::Ttl => "ranked",
        State::Alive if key.ttl.is_some() => "volatile",
        State::Alive => "permanent",
    };
    let reading = match lens {
        _ if is_gone => None,
        Lens::Ttl => None,
        Lens::Idle => Some(brief_seconds(key.score).trim_end_matches(if room > 5 { " " } else { "s" }).to_owned()),
        Lens::Counter => Some(key.score.to_string()),
    };
    let timed = (lens != Lens::Ttl && key.ttl.is_some()).then_some("timed");
    let classes = classes!(
        state,
        timed,
        reading.is_some().then_some("read"),
        (key.looked_at && !is_gone).then_some("looked-at"),
        (exact == Some(key.key) && exact != victim).then_some("exact")
    );
    Look { room: if reading.is_some() && room > 5 { room - 2 } else { room }, reading, ..Look::new(classes, room) }
}

fn legend(ui: &Ui, frame: &Frame) -> Html {
    let keyspace = &frame.dicts;
    let is_pixels = keyspace.tables[keyspace.focus as usize].cells() > MOST_NAMED;
    let alive = match keyspace.lens {
        _ if is_pixels => ("solid", id!("legend-alive")),
        Lens::Ttl if keyspace.tables[1].keys == 0 => ("permanent", id!("legend-permanent")),
        Lens::Ttl => ("volatile", id!("legend-ttl")),
        Lens::Idle => ("ranked", id!("legend-idle")),
        Lens::Counter => ("ranked", id!("legend-counter")),
    };
    let entries = [
        Some(alive),
        (keyspace.tables[1].cells() > 0).then_some(("stale", id!("legend-stale"))),
        (!is_pixels).then_some(("gone", id!("legend-gone"))),
        Some(("visited", id!("legend-visited"))),
        keyspace.tables[1].cursor.map(|_| ("cursor", id!("legend-cursor"))),
    ];
    let entries = entries
        .into_iter()
        .flatten()
        .map(|(class, label)| html! { <li><i class={classes!("swatch", class)} />{ ui.t(label) }</li> });
    html! { <ul class="legend">{ for entries }</ul> }
}
