//! The linked list of a textbook's LRU, which Redis does not keep, and what it would cost.

use keyfall_explain::Frame;
use keyfall_explain::frame::Portrait;
use keyfall_words::message;

use super::{bits, keys};
use crate::canvas::Style;
use crate::geometry::{Point, Rect, point};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

/// To the key before and the key after, on a 64-bit machine.
const POINTER_BITS: usize = 2 * 64;
const COLUMNS: usize = 4;
const ROWS: usize = 3;

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let mut keys = keys::by_worth(frame.census.residents().collect(), &|key| key.recency.into());
    keys.truncate(COLUMNS * ROWS);
    Storyboard::of(Episode::endless("list"), &[((), true, 1100.0)], |()| scene(frame, canvas, &keys))
}

fn scene(frame: &Frame, canvas: &Canvas, keys: &[&Portrait]) -> Scene {
    let em = canvas.em;
    let mut scene = canvas.blank();
    let area = canvas.band(2.0, 6.0);
    let is_moved = |key: &Portrait| keys::is_named(frame, key);
    let title = match keys.first() {
        Some(head) if is_moved(head) => (message!("figure-list-moved"), Style::news(Role::Look, Align::Start)),
        _ => (message!("figure-list"), Style::note(Align::Start)),
    };
    scene.add(canvas.label(Id::Part("title", 0), canvas.say(title.0), point(area.x, 0.9 * em), title.1));
    scene.marks.extend(keys::command(frame, canvas, point(area.right(), 0.9 * em), Align::End, 8.5 * em));

    // The list winds to and fro, so that neighbours are always side by side.
    let place_of = |index: usize| {
        let [row, along] = [index / COLUMNS, index % COLUMNS];
        let cell = area.row(row, ROWS).column(if row % 2 == 0 { along } else { COLUMNS - 1 - along }, COLUMNS);
        Rect::centred(cell.centre(), cell.width - 1.7 * em, (0.58 * cell.height).min(3.0 * em))
    };
    for index in 1..keys.len() {
        let role = if index == 1 && is_moved(keys[0]) { Role::Look } else { Role::Refused };
        let [one, other] = [index - 1, index].map(place_of);
        scene.add(Mark::curve(Id::Part("next", index), pointer(one, other, em), role));
        scene.add(Mark::curve(Id::Part("previous", index), pointer(other, one, em), role));
    }
    // The key that has been used travels furthest, so it lies on top.
    for (index, key) in keys.iter().enumerate().rev() {
        let place = place_of(index);
        let (role, ink) = if is_moved(key) { (Role::Look, Role::Inverse) } else { (Role::Quiet, Role::Ink) };
        scene.add(Mark { shape: Shape::Band(key.family), ..keys::mark(key, place, role) });
        let name = canvas.fit(&frame.name(key.key), place.width);
        let id = Id::Of("name", key.key, key.db as u64);
        scene.add(canvas.label(id, name, place.centre(), Style(ink, Face::Code, Align::Middle)));
    }
    costs(&mut scene, canvas, Rect { y: area.bottom() + 0.4 * em, height: 5.4 * em, ..area });
    scene
}

/// An arrow across the gap between two neighbours, to one side of the middle.
fn pointer(from: Rect, to: Rect, em: f32) -> Vec<Point> {
    let [start, end] = [from.centre(), to.centre()];
    let is_level = start.y == end.y;
    let ahead = if is_level { point((end.x - start.x).signum(), 0.0) } else { point(0.0, (end.y - start.y).signum()) };
    let edge = if is_level { from.width } else { from.height } / 2.0 + 2.0;
    let at = |centre: Point, along: f32, aside: f32| {
        point(centre.x + ahead.x * along + ahead.y * aside, centre.y + ahead.y * along - ahead.x * aside)
    };
    let side = 0.35 * em;
    let tip = at(end, -edge, side);
    let barb = |way: f32| at(end, -edge - 0.3 * em, side + way * 0.22 * em);
    vec![at(start, edge, side), tip, barb(-1.0), tip, barb(1.0)]
}

fn costs(scene: &mut Scene, canvas: &Canvas, area: Rect) {
    let em = canvas.em;
    let costs = [
        (POINTER_BITS, message!("figure-list-cost", bits = POINTER_BITS), Role::Refused),
        (bits::WIDTH, message!("figure-bits-cost", bits = bits::WIDTH), Role::Alive),
    ];
    for (index, (bits, text, role)) in costs.into_iter().enumerate() {
        let row = area.row(index, 2);
        let at = point(row.x, row.y + 0.7 * em);
        scene.add(canvas.label(Id::Part("cost", index), canvas.say(text), at, Style::news(role, Align::Start)));
        let width = row.width * bits as f32 / POINTER_BITS as f32;
        scene.add(Mark::tile(
            Id::Part("bar", index),
            Rect { y: row.y + 1.45 * em, width, height: 0.9 * em, ..row },
            role,
        ));
    }
}
