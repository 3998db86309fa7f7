//! A key on the stage. Wherever one stands, a click follows it.

use keyfall_core::Key;
use keyfall_core::store::name::Names;
use keyfall_explain::Frame;
use keyfall_explain::frame::KeyName;
use keyfall_sim::redis_cli;
use yew::prelude::*;

use crate::model::Action;
use crate::view::Ui;

pub struct Look {
    pub classes: Classes,
    pub style: String,
    /// Letters that fit.
    pub room: usize,
    pub reading: Option<String>,
    /// Names this element, and the one that it flies in from, for `motion`.
    pub origin: Option<String>,
    pub from: Option<String>,
}

impl Look {
    pub fn new(classes: Classes, room: usize) -> Look {
        Look { classes, style: String::new(), room, reading: None, origin: None, from: None }
    }
}

pub fn follow(names: &Names, db: usize, key: Key) -> Action {
    Action::Follow(Some(KeyName { db, name: names.spell(key).into() }))
}

/// The end of a name says most about it: `session:1234` is its number.
pub fn shorten(name: &str, room: usize) -> String {
    let width = |letter: char| if letter.is_ascii() { 1 } else { 2 };
    if name.chars().take(room + 1).map(width).sum::<usize>() <= room {
        return name.to_owned();
    }
    let mut left = room - 1;
    let tail: Vec<_> = name
        .chars()
        .rev()
        .take_while(|&letter| left.checked_sub(width(letter)).map(|rest| left = rest).is_some())
        .collect();
    std::iter::once('…').chain(tail.into_iter().rev()).collect()
}

pub fn chip(ui: &Ui, frame: &Frame, identity: String, (db, key): (usize, Key), look: Look) -> Html {
    let name = frame.name(key);
    let followed =
        frame.biography.as_ref().is_some_and(|biography| (biography.story.key.db, biography.key) == (db, Some(key)));
    html! {
        <button
            key={identity}
            type="button"
            tabindex="-1"
            class={classes!("chip", look.classes, followed.then_some("followed"))}
            style={look.style}
            title={redis_cli::clip(&name, 80)}
            data-origin={look.origin}
            data-from={look.from}
            onclick={ui.on(follow(&frame.names, db, key))}
        >
            <span>{ shorten(&name, look.room) }</span>
            if let Some(reading) = look.reading { <small>{ reading }</small> }
        </button>
    }
}

pub fn in_table(key: Key) -> String {
    format!("key-{}", key.bits())
}

/// Seconds in two or three letters.
pub fn brief_seconds(seconds: i64) -> String {
    match seconds.unsigned_abs() {
        0..100 => format!("{seconds}s"),
        100..6_000 => format!("{}m", seconds / 60),
        6_000..360_000 => format!("{}h", seconds / 3_600),
        _ => format!("{}d", (seconds / 86_400).clamp(-999, 999)),
    }
}
