//! Each key between the two dicts that point at it, and what a command does to its deadline.

use keyfall_core::Millis;
use keyfall_explain::Frame;
use keyfall_explain::frame::{Invocation, Portrait};
use keyfall_words::{Message, message};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point, rect};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Before,
    Met,
    Changed,
    Answered,
}

struct Dicts<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    invocation: Invocation,
    keys: Vec<&'a Portrait>,
    /// The main dict, the keys, and expires.
    columns: [Rect; 3],
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let em = canvas.em;
    let band = canvas.band(1.7, 4.0);
    let in_dicts = frame.census.keys.iter().filter(|key| key.db == frame.dicts.db);
    let keys = keys::listed(in_dicts, (band.height / (1.8 * em)) as usize);
    let column = |from: f32, to: f32| rect(band.x + band.width * from, band.y, band.width * (to - from), band.height);
    // The deadline is drawn where it is kept: with the key, or up to 7.2 in expires.
    let keys_end = if frame.version.layout().is_joined() { 0.79 } else { 0.6 };
    let columns = [column(0.0, 0.18), column(0.23, keys_end), column(keys_end + 0.05, 1.0)];

    let invocation = frame.invocation.clone().unwrap_or_default();
    let has_run = invocation.reply.is_some();
    let beats = [
        (Phase::Before, true, 200.0),
        (Phase::Met, frame.invocation.is_some(), 350.0),
        (Phase::Changed, has_run || keys.iter().any(|key| keys::is_gone(key)), 550.0),
        (Phase::Answered, has_run, 200.0),
    ];
    let dicts = Dicts { frame, canvas, invocation, keys, columns };
    Storyboard::of(Episode::new("ttl", frame, 0), &beats, |phase| dicts.scene(phase))
}

impl Dicts<'_> {
    fn scene(&self, phase: Phase) -> Scene {
        let canvas = self.canvas;
        let em = canvas.em;
        let mut scene = canvas.blank();
        let dicts = &self.frame.dicts;
        let is_only = dicts.db == 0 && u64::from(dicts.keys) == self.frame.keys;
        let keys = if is_only { message!("figure-keys") } else { message!("figure-keys-of", db = dicts.db) };
        let titles = [message!("figure-main"), keys, message!("figure-expires")];
        for (index, (title, column)) in titles.into_iter().zip(self.columns).enumerate() {
            let at = point(column.centre().x, 0.7 * em);
            scene.add(canvas.label(Id::Part("column", index), canvas.say(title), at, Style::note(Align::Middle)));
            if index != 1 {
                scene.add(Mark::tile(Id::Part("dict", index), column, Role::Well));
            }
        }
        self.keys.iter().enumerate().for_each(|(index, key)| self.row(&mut scene, index, key, phase));

        let under = point(0.0, canvas.height - 3.0 * em);
        scene.marks.extend(keys::some_of(canvas, self.keys.len(), dicts.keys.into(), under, Align::Start));
        if phase >= Phase::Met {
            keys::exchange(&mut scene, self.frame, canvas, phase == Phase::Answered);
        }
        if let Some((text, role)) = self.effect().filter(|_| phase >= Phase::Changed) {
            let at = point(canvas.width, under.y);
            scene.add(canvas.label(Id::Part("effect", 0), canvas.say(text), at, Style::news(role, Align::End)));
        }
        scene
    }

    /// What a write did to the deadline of its key.
    fn effect(&self) -> Option<(Message, Role)> {
        let key = self.keys.iter().find(|key| keys::is_named(self.frame, key) && !keys::is_gone(key))?;
        match (self.invocation.deadline_before, key.deadline) {
            (Some(_), None) => Some((message!("figure-deadline-dropped"), Role::Refused)),
            (before, now) if before != now => Some((message!("figure-deadline-set"), Role::Look)),
            (Some(_), _) if self.invocation.has_written => Some((message!("figure-deadline-kept"), Role::Alive)),
            _ => None,
        }
    }

    fn row(&self, scene: &mut Scene, index: usize, key: &Portrait, phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        let rows = self.keys.len().max(4);
        let [slot, body, entry] = self.columns.map(|column| column.inset(0.2 * em).row(index, rows).inset(0.15 * em));
        let y = body.centre().y;
        let of = |name| Id::Of(name, key.key, key.db as u64);
        let is_named = keys::is_named(self.frame, key);
        if is_named && self.invocation.has_created && phase < Phase::Changed {
            return;
        }
        if keys::is_gone(key) && phase >= Phase::Changed {
            return scene.add(keys::ghost(key, body));
        }

        let has_focus = is_named && phase >= Phase::Met;
        let wire = if has_focus { Role::Look } else { Role::Soft };
        let pointer = |scene: &mut Scene, name, from: f32, to: f32| {
            let back = if from < to { -0.4 } else { 0.4 } * em;
            let [above, below] = [-0.3, 0.3].map(|side| point(to + back, y + side * em));
            scene.add(Mark::curve(of(name), vec![point(from, y), point(to, y), above, point(to, y), below], wire));
        };
        scene.add(Mark::dot(of("slot"), slot.centre(), 0.6 * em, wire));
        pointer(scene, "from-main", slot.centre().x, body.x - 3.0);

        // The name takes the place of the glyph.
        scene.add(Mark { shape: Shape::Band(key.family), ..keys::mark(key, body, keys::role(key, Role::Quiet)) });
        let is_joined = self.frame.version.layout().is_joined();
        let (name_place, deadline_place) =
            if is_joined { (body.column(0, 2), body.column(1, 2).inset(0.12 * em)) } else { (body, entry) };
        let name = canvas.fit(&self.frame.name(key.key), name_place.width - 0.4 * em);
        let label = canvas.label(of("name"), name, name_place.centre(), Style(Role::Ink, Face::Code, Align::Middle));
        scene.add(label.falling(keys::is_gone(key)));
        if has_focus {
            scene.add(Mark::tile(of("used"), body.inset(-1.5), Role::Ring).coming_from(slot));
        }

        let deadline = if is_named && phase < Phase::Changed { self.invocation.deadline_before } else { key.deadline };
        if let Some(deadline) = deadline {
            if is_joined {
                scene.add(Mark::dot(of("timed-slot"), entry.centre(), 0.6 * em, wire).falling(true));
            }
            pointer(scene, "from-expires", if is_joined { entry.centre().x } else { entry.x }, body.right() + 3.0);
            self.entry(scene, key, deadline, deadline_place);
        } else if is_named && self.invocation.deadline_before.is_some() {
            scene.add(Mark::tile(of("dropped"), deadline_place, Role::Ghost));
        }
    }

    /// Another deadline is another mark, so the old one falls.
    fn entry(&self, scene: &mut Scene, key: &Portrait, deadline: Millis, place: Rect) {
        let of = |name| Id::Of(name, key.key, (deadline.0 as u64).wrapping_mul(64).wrapping_add(key.db as u64));
        let falls = keys::is_gone(key) || key.deadline != Some(deadline);
        scene.add(Mark::tile(of("entry"), place, Role::Alive).falling(falls));
        let text = self.canvas.say(message!("figure-ends", time = self.frame.time_of(deadline)));
        let text = if self.canvas.measure(&text, Face::Bold) <= place.width {
            text
        } else {
            self.canvas.fit(&self.frame.time_of(deadline), place.width)
        };
        let style = Style::news(Role::Inverse, Align::Middle);
        scene.add(self.canvas.label(of("ends"), text, place.centre(), style).falling(falls));
    }
}
