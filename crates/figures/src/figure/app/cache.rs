//! Redis as a tank in which each key has its own place, so that thousands come and go while the rest stand still.

use keyfall_core::{Bytes, Millis, Nanos};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Portrait, State};

use crate::canvas::Style;
use crate::figure::keys;
use crate::geometry::{Rect, point, share};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::{Canvas, Scene};

const MOST_PLACES: usize = 192;
/// The count of places is a multiple of this, so that it seldom changes.
const PLACES_A_STEP: usize = 12;
/// A key shows its last moments as a strip that runs out.
const COUNTDOWN: Millis = Millis(2500);

pub struct Cache<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    tank: Rect,
    /// Each with its place.
    pub keys: Vec<(&'a Portrait, usize)>,
    columns: usize,
    rows: usize,
    largest: f32,
}

impl<'a> Cache<'a> {
    pub fn new(frame: &'a Frame, canvas: &'a Canvas<'a>, tank: Rect) -> Cache<'a> {
        let census = &frame.census;
        let largest = census.keys.iter().map(|key| key.size).max().unwrap_or(Bytes(1));
        let room = frame.config.maxmemory.above(frame.memory.server + frame.memory.tables).0 / largest.0.max(1);
        let taken = census.keys.iter().map(|key| key.record + 1).max().unwrap_or(0);
        let keys = match taken <= MOST_PLACES && census.keys.iter().all(|key| key.db == 0) {
            true => census.keys.iter().map(|key| (key, key.record)).collect(),
            false => {
                keys::thinned(keys::by_birth(census.keys.iter().collect()), MOST_PLACES).into_iter().zip(0..).collect()
            }
        };
        let keys: Vec<(&Portrait, usize)> = keys;
        let taken = keys.iter().map(|(_, place)| place + 1).max().unwrap_or(0);
        let places = taken.max((room as usize).min(MOST_PLACES));
        let places =
            if places <= PLACES_A_STEP / 2 { PLACES_A_STEP / 2 } else { places.next_multiple_of(PLACES_A_STEP) };
        // Whole rows, of tiles that are about this much wider than high.
        let shape = if places <= PLACES_A_STEP { 2.4 } else { 1.25 };
        let misfit = |columns: &usize| {
            let [width, height] = [tank.width / *columns as f32, tank.height / (places / columns) as f32];
            (100.0 * libm::logf(width / height / shape).abs()) as u32
        };
        let columns = (1..=places).filter(|&columns| places.is_multiple_of(columns)).min_by_key(misfit).unwrap_or(1);
        Cache { frame, canvas, tank, keys, columns, rows: places / columns, largest: largest.0 as f32 }
    }

    /// Places fill from the bottom up, and a small key leaves part of its own empty.
    pub fn place(&self, key: &Portrait, place: usize) -> Rect {
        let row = (place / self.columns).min(self.rows - 1);
        let cell = self.tank.row(self.rows - 1 - row, self.rows).column(place % self.columns, self.columns);
        let cell = cell.inset(0.14 * self.canvas.em);
        let height = cell.height * (key.size.0 as f32 / self.largest).sqrt().clamp(0.55, 1.0);
        Rect { y: cell.bottom() - height, height, ..cell }
    }

    /// One that nobody has read is pale.
    pub fn tile(&self, key: &Portrait, place: usize, now: Nanos) -> Mark {
        let role = match key.deadline {
            Some(deadline) if deadline < now.millis() => Role::Stale,
            _ if key.uses == 0 => Role::Quiet,
            _ => Role::Alive,
        };
        keys::mark(key, self.place(key, place), role)
    }

    pub fn add_key(&self, scene: &mut Scene, key: &Portrait, tile: Mark, now: Nanos) {
        let canvas = self.canvas;
        let Mark { place, role, opacity, .. } = tile;
        let of = |name| Id::Of(name, key.key, key.db as u64);
        let has_room =
            self.keys.len() <= PLACES_A_STEP && place.height >= 1.2 * canvas.em && place.width >= 4.0 * canvas.em;
        scene.add(if has_room { Mark { shape: Shape::Band(key.family), ..tile } } else { tile });
        if has_room {
            let style = Style(if role == Role::Alive { Role::Inverse } else { Role::Ink }, Face::Code, Align::Middle);
            let name = canvas.fit(&self.frame.name(key.key), place.width);
            scene.add(canvas.label(of("name"), name, place.centre(), style).falling(keys::is_gone(key)));
        }
        let left =
            key.deadline.map(|deadline| deadline - now.millis()).filter(|left| (Millis(0)..COUNTDOWN).contains(left));
        if let (Some(left), State::Alive) = (left, key.state) {
            let strip = place.filled(0.24);
            let width = strip.width * share(left.0 as f64, COUNTDOWN.0 as f64);
            scene.add(Mark { opacity, ..Mark::tile(of("countdown"), Rect { width, ..strip }, Role::Stale) });
        }
    }

    pub fn walls(&self, scene: &mut Scene) {
        let walls = self.tank.inset(-0.15 * self.canvas.em);
        let [left, right] = [walls.x, walls.right()];
        for (index, x) in [left, right].into_iter().enumerate() {
            scene.add(Mark::line(Id::Part("wall", index), point(x, walls.y), point(x, walls.bottom()), Role::Ink));
        }
        let level = |name, y, role| Mark::line(Id::Part(name, 0), point(left, y), point(right, y), role).dashed();
        scene.add(level("floor", walls.bottom(), Role::Ink));
        if self.frame.config.maxmemory > Bytes(0) {
            scene.add(level("limit", walls.y, Role::Refused));
        }
    }
}
