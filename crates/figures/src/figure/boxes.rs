//! A server or a file as a box of named keys, and a write as a slip that travels between boxes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use keyfall_core::{Bytes, Cause, Millis};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Item, LoggedWrite, Side, State};
use keyfall_sim::redis_cli;
use keyfall_words::{Message, message};

use crate::canvas::Style;
use crate::geometry::{Rect, point, rect};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::{Canvas, Scene};

/// The name of a box that is a file.
pub const FILE: &str = "file";
/// In ems.
const ROW: f32 = 1.6;
const NARROWEST_KEY: f32 = 6.2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Phase {
    /// A command or a write reaches its box.
    Arrived,
    /// Keys come and go.
    Changed,
    Answered,
}

pub struct Boxed<'a> {
    pub frame: &'a Frame,
    pub canvas: &'a Canvas<'a>,
    /// Keys in boxes with one name are the same keys, and glide from box to box.
    pub name: &'static str,
    pub index: usize,
    pub place: Rect,
}

/// Servers name their keys apart, so a key is known here by its spelling.
fn number(of: impl Hash) -> usize {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(of) as usize
}

impl Boxed<'_> {
    /// The box, with its title and a line under it.
    pub fn frame(&self, scene: &mut Scene, title: Message, remark: Message, is_active: bool) {
        let canvas = self.canvas;
        let em = canvas.em;
        scene.add(Mark::tile(Id::Part("box", self.index), self.place, Role::Well));
        if is_active {
            scene.add(Mark::tile(Id::Part("active", self.index), self.place, Role::Ring));
        }
        let x = self.place.x + 0.5 * em;
        let lines = [
            ("box-title", title, 0.95, Style::news(Role::Ink, Align::Start)),
            ("box-remark", remark, 2.1, Style::note(Align::Start)),
        ];
        for (name, text, down, style) in lines {
            scene.add(canvas.label(
                Id::Part(name, self.index),
                canvas.say(text),
                point(x, self.place.y + down * em),
                style,
            ));
        }
    }

    /// Its own clock, beside the title, where there is room.
    pub fn clock(&self, scene: &mut Scene, now: Millis) {
        let canvas = self.canvas;
        let text = canvas.say(message!("figure-time-now", time = self.frame.time_of(now)));
        let at = point(self.place.right() - 0.5 * canvas.em, self.place.y + 0.95 * canvas.em);
        if canvas.measure(&text, Face::Plain) + 7.5 * canvas.em <= self.place.width {
            scene.add(canvas.label(Id::Part("box-clock", self.index), text, at, Style::note(Align::End)));
        }
    }

    /// The room under the title.
    pub fn inside(&self) -> Rect {
        let em = self.canvas.em;
        rect(
            self.place.x + 0.35 * em,
            self.place.y + 2.9 * em,
            self.place.width - 0.7 * em,
            self.place.height - 3.2 * em,
        )
    }

    /// As many keys as fit, with the one that the step is about. A new one comes from the nearest point of `origin`.
    pub fn keys(&self, scene: &mut Scene, side: &Side, origin: Option<Rect>, phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        let inside = self.inside();
        let height = (inside.height / side.items.len().max(4) as f32).clamp(ROW * em, 1.5 * ROW * em);
        let rows = (inside.height / height + 0.01) as usize;
        let most_columns = (inside.width / (NARROWEST_KEY * em)).max(1.0) as usize;
        let columns = side.items.len().div_ceil(rows.max(1)).clamp(1, most_columns);
        let mut items: Vec<_> = side.items.iter().collect();
        let unlisted = |items: &[&Item]| {
            side.keys.saturating_sub(items.iter().filter(|item| !matches!(item.state, State::Gone(_))).count() as u64)
        };
        // The last place says how many are left out.
        while !items.is_empty() && items.len() + usize::from(unlisted(&items) > 0) > rows * columns {
            items.remove(items.iter().rposition(|item| !item.looked_at).unwrap_or(0));
        }
        let place = |index: usize| {
            let row = Rect { y: inside.y + (index / columns) as f32 * height, height, ..inside };
            row.column(index % columns, columns).inset(0.12 * em)
        };
        for (index, item) in items.iter().enumerate() {
            self.key(scene, item, place(index), origin, phase);
        }
        if let keys @ 1.. = unlisted(&items) {
            let text = canvas.say(message!("figure-and-more", keys = keys));
            scene.add(canvas.label(
                Id::Part("unlisted", self.index),
                text,
                place(items.len()).centre(),
                Style::note(Align::Middle),
            ));
        }
    }

    fn key(&self, scene: &mut Scene, item: &Item, place: Rect, origin: Option<Rect>, phase: Phase) {
        let id = |part: u8| Id::Part(self.name, number((item.name.db, &item.name.name, part)));
        let subject = self.frame.names.find(&item.name.name).map(|key| (item.name.db, key));
        let is_gone = matches!(item.state, State::Gone(_));
        if is_gone && phase >= Phase::Changed {
            // Nothing is left of a key that has moved to another box.
            let has_stayed = item.state != State::Gone(Cause::Migration);
            return scene.marks.extend(has_stayed.then(|| Mark { subject, ..Mark::tile(id(2), place, Role::Ghost) }));
        }
        // A file does not know that time has gone on, but the picture does.
        let is_overdue = self.name == FILE && item.deadline.is_some_and(|deadline| deadline < self.frame.now);
        let role = if is_overdue || had_expired(self.frame, item) { Role::Stale } else { Role::Quiet };
        let start = origin.map(|origin| {
            let centre = place.centre();
            point(centre.x.clamp(origin.x, origin.right()), centre.y.clamp(origin.y, origin.bottom()))
        });
        let room = place.width - 0.2 * self.canvas.em;
        let name = redis_cli::quote(&item.name.name);
        let timed = item.deadline.map(|deadline| {
            self.canvas.say(message!("figure-until", key = name.as_str(), time = self.frame.time_of(deadline)))
        });
        let text = timed
            .filter(|text| self.canvas.measure(text, Face::Code) <= room)
            .unwrap_or_else(|| self.canvas.fit(&name, room));
        let label = self.canvas.label(id(1), text, place.centre(), Style(Role::Ink, Face::Code, Align::Middle));
        for mut mark in [Mark { subject, ..Mark::tile(id(0), place, role) }, label] {
            mark.travel.origin = start.map(|start| Rect::centred(start, mark.place.width, mark.place.height));
            scene.add(mark.falling(is_gone));
        }
        if item.looked_at {
            scene.add(Mark::tile(Id::Part("looked-at", self.index), place, Role::Ring));
        }
    }
}

/// Whether it is past its deadline, or was as it went. Only the server of the event has keys that are gone.
fn had_expired(frame: &Frame, item: &Item) -> bool {
    let portrait = || frame.census.find(item.name.db, frame.names.find(&item.name.name)?);
    match item.state {
        State::Gone(_) => portrait().and_then(|key| key.deadline).is_some_and(|deadline| deadline < frame.now),
        State::Alive | State::Stale => item.state == State::Stale,
    }
}

fn leaving(side: &Side) -> impl Iterator<Item = &Item> {
    side.items.iter().filter(|item| matches!(item.state, State::Gone(_)))
}

pub fn loses_keys(side: &Side) -> bool {
    leaving(side).next().is_some()
}

/// Keys that are yet to fall still count.
pub fn census(frame: &Frame, side: &Side, phase: Phase) -> Message {
    let staying = || leaving(side).filter(|_| phase == Phase::Arrived);
    let keys = side.keys + staying().count() as u64;
    let stale = side.stale + staying().filter(|item| had_expired(frame, item)).count() as u64;
    if side.is_down {
        message!("figure-down")
    } else if is_over_limit(side) {
        message!("figure-holds-too-much", keys = keys)
    } else {
        message!("figure-holds", keys = keys, stale = stale)
    }
}

pub fn is_over_limit(side: &Side) -> bool {
    side.limit > Bytes(0) && side.used > side.limit
}

/// A write on a pill no wider than `room`, which it fills from the left. `twins` counts the same writes before it.
pub fn slip(canvas: &Canvas, write: &LoggedWrite, twins: usize, room: Rect, role: Role) -> [Mark; 2] {
    let text = canvas.fit(&write.text, room.width - 1.2 * canvas.em);
    let mut marks = canvas.pill("slip", text, point(room.x, room.centre().y), Style(role, Face::Code, Align::Start));
    for (part, mark) in marks.iter_mut().enumerate() {
        mark.id = Id::Part("slip", number((&write.text, twins, part)));
    }
    marks[0].place = Rect::centred(marks[0].place.centre(), marks[0].place.width, room.height - 2.0);
    marks
}

/// The beats of a figure of boxes.
pub fn beats(frame: &Frame, has_change: bool) -> [(Phase, bool, f32); 3] {
    let is_answered = frame.invocation.as_ref().is_some_and(|invocation| invocation.reply.is_some());
    [(Phase::Arrived, true, 550.0), (Phase::Changed, has_change, 450.0), (Phase::Answered, is_answered, 200.0)]
}
