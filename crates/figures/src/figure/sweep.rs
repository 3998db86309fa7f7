//! A round of the expiry cycle: keys drop into a tray as they are met, the expired fall, and the verdict comes last.

use keyfall_core::expire::{Threshold, Verdict};
use keyfall_core::profile::Sweep;
use keyfall_core::step::ExpiryStep;
use keyfall_core::{Key, Step};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Body, Cell, Detail, State, Table};
use keyfall_explain::topics::expiry::Round;
use keyfall_words::message;

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point, share};
use crate::scene::{Align, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

/// A table too big to draw key by key is drawn as this many stretches of buckets.
const STRETCHES: usize = 128;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Ready,
    Walked,
    Sorted,
    Fallen,
    Judged,
}

struct Sweeping<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    table: &'a Table,
    round: Option<&'a Round>,
    /// Each key of the sample, and whether it had expired.
    tray: &'a [(Key, bool)],
    /// From this phase on, the expired keys of the sample are out of the table.
    taken_out: Phase,
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let round = if let Detail::Sweep(round) = &frame.detail { Some(round) } else { None };
    let round = round.filter(|round| round.number > 0);
    let tray = round.map_or(&[][..], |round| &round.tray);
    let is_whole = round.is_some() && !matches!(frame.step, Some(Step::Expiry(ExpiryStep::Sampled { .. })));
    let table = &frame.dicts.expires;
    let beats = [
        // Many rounds may have been folded into this one, and their work needs time to be seen.
        (Phase::Ready, true, if matches!(table.body, Body::Map(_)) { 600.0 } else { 120.0 }),
        (Phase::Walked, round.is_some(), 560.0),
        (Phase::Sorted, is_whole, 280.0),
        (Phase::Fallen, is_whole && tray.iter().any(|(_, expired)| *expired), 380.0),
        (Phase::Judged, round.is_some_and(|round| round.verdict.is_some()), 160.0),
    ];
    let number = round.map_or(0, |round| (round.db as u64) << 32 | u64::from(round.number));
    let taken_out = if is_whole { Phase::Sorted } else { Phase::Walked };
    let sweeping = Sweeping { frame, canvas, table, round, tray, taken_out };
    Storyboard::of(Episode::new("sweep", frame, number), &beats, |phase| sweeping.scene(phase))
}

impl Sweeping<'_> {
    fn scene(&self, phase: Phase) -> Scene {
        let mut scene = self.canvas.blank();
        self.heading(&mut scene, phase);
        let area = self.canvas.band(1.8, 7.2);
        if self.round.is_none() {
            self.rule(&mut scene);
        }
        let origins = match &self.table.body {
            Body::Keys(chains) => self.keys(&mut scene, chains, area, phase),
            Body::Map(cells) => self.stretches(&mut scene, cells, area, phase),
        };
        if let Some(round) = self.round {
            self.tray(&mut scene, &origins, phase);
            self.verdict(&mut scene, round, phase);
        }
        scene
    }

    fn heading(&self, scene: &mut Scene, phase: Phase) {
        let canvas = self.canvas;
        let area = canvas.band(0.8, 0.0);
        let falling = self.tray.iter().filter(|(_, expired)| *expired && phase < self.taken_out).count() as u32;
        let title = canvas.say(message!("figure-volatile", keys = self.table.keys + falling));
        scene.add(canvas.label(Id::Part("title", 0), title, point(area.x, area.y), Style::note(Align::Start)));
        if self.table.stale + falling > 0 {
            let text = canvas.say(message!("figure-unfound", keys = self.table.stale + falling));
            let style = Style::news(Role::Stale, Align::End);
            scene.add(canvas.label(Id::Part("unfound", 0), text, point(area.right(), area.y), style));
        }
    }

    /// Between rounds, in the tray's place.
    fn rule(&self, scene: &mut Scene) {
        let canvas = self.canvas;
        let frame = self.frame;
        let well = self.well();
        let text = match frame.sweep_is_on {
            true => message!("figure-next-sample", hz = frame.config.hz, keys = frame.effort.keys_per_round),
            false => message!("figure-sweep-off"),
        };
        scene.add(Mark::tile(Id::Part("tray", 0), well, Role::Well));
        scene.add(canvas.label(Id::Part("tray", 1), canvas.say(text), well.centre(), Style::note(Align::Middle)));
        keys::exchange(scene, frame, canvas, true);
    }

    fn well(&self) -> Rect {
        let em = self.canvas.em;
        Rect { y: self.canvas.height - 5.2 * em, height: 2.4 * em, ..self.canvas.band(0.0, 0.0) }
    }

    /// The keys in the cursor's order. Returns where each key of the sample stands.
    fn keys(&self, scene: &mut Scene, chains: &[(u32, Key)], area: Rect, phase: Phase) -> Vec<Rect> {
        let mut keys = chains.to_vec();
        // During a rehash the cursor takes both arrays at once, each in its own order.
        let [first, second] = self.table.sizes.map(i64::from);
        let way = |cell: i64| if cell < first { cell * second.max(1) } else { (cell - first) * first };
        keys.sort_by_cached_key(|&(cell, _)| way(cell.into()));
        let cells: Vec<_> = area.cells(keys.len(), 3.0 * self.canvas.em).collect();
        let cell_of = |key: Key| keys.iter().position(|&(_, its)| its == key).map_or(area, |index| cells[index]);
        let met: Vec<_> = self.tray.iter().map(|&(key, _)| cell_of(key)).collect();

        if phase >= Phase::Walked {
            for (turn, &cell) in met.iter().enumerate() {
                scene.add(self.in_turn(Mark::tile(Id::Part("visited", turn), cell, Role::Visited), turn, phase));
            }
        }
        for (&(_, key), cell) in keys.iter().zip(&cells) {
            let place = cell.inset(0.18 * self.canvas.em);
            let Some(key) = self.frame.census.find(self.frame.dicts.db, key) else { continue };
            let is_yet_to_fall = phase < self.taken_out && self.tray.contains(&(key.key, true));
            scene.add(match key.state {
                State::Gone(_) if !is_yet_to_fall => keys::ghost(key, place),
                // Its likeness in the tray does the falling.
                _ => keys::mark(key, place, keys::role(key, Role::Alive)).falling(false),
            });
        }
        self.cursor(scene, &met, phase);
        met
    }

    /// Each stretch is as full as its buckets are, with its expired keys below its live ones.
    fn stretches(&self, scene: &mut Scene, cells: &[Cell], area: Rect, phase: Phase) -> Vec<Rect> {
        let merged = cells.len().div_ceil(STRETCHES).max(1);
        let places: Vec<_> = area.cells(cells.len().div_ceil(merged), 3.0 * self.canvas.em).collect();
        let buckets = self.table.sizes[0].max(self.table.sizes[1]) / places.len() as u32;
        let mut visited: Vec<_> = self.table.visited.iter().map(|&cell| cell as usize / merged).collect();
        visited.dedup();

        for (index, (cells, place)) in cells.chunks(merged).zip(&places).enumerate() {
            let alive: u32 = cells.iter().map(|cell| cell.alive).sum();
            let stale: u32 = cells.iter().map(|cell| cell.stale).sum();
            let is_visited = phase >= Phase::Walked && visited.contains(&index);
            let place = place.inset(1.0);
            let filled = |keys: u32| place.filled(share(keys.into(), buckets.max(alive + stale).into()));
            let stretch =
                Mark::tile(Id::Part("stretch", index), place, if is_visited { Role::Ghost } else { Role::Well });
            let example = cells.iter().find_map(|cell| cell.example);
            scene.add(Mark { subject: example.map(|key| (self.frame.dicts.db, key)), ..stretch });
            scene.add(Mark::tile(Id::Part("alive", index), filled(alive + stale), Role::Quiet));
            scene.add(Mark::tile(Id::Part("stale", index), filled(stale), Role::Stale));
        }

        let cursor = self.table.cursor.map(|cell| places[cell as usize / merged]);
        let drawn = visited.iter().map(|&index| places[index]).cycle();
        let met: Vec<_> = drawn.map(|place| cursor.unwrap_or(place)).take(self.tray.len()).collect();
        self.cursor(scene, &met, phase);
        met
    }

    /// Random draws have none.
    fn cursor(&self, scene: &mut Scene, met: &[Rect], phase: Phase) {
        if let (Sweep::Cursor, Some((&last, way))) = (self.frame.version.rules().sweep, met.split_last()) {
            let ring = |place| Mark::tile(Id::Part("cursor", 0), place, Role::Ring);
            scene.add(if phase == Phase::Ready { ring(met[0]) } else { ring(last).passing(way.to_vec()) });
        }
    }

    fn in_turn(&self, mark: Mark, turn: usize, phase: Phase) -> Mark {
        if phase == Phase::Walked { mark.in_turn(turn, self.tray.len()) } else { mark }
    }

    fn tray(&self, scene: &mut Scene, origins: &[Rect], phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        let well = self.well();
        scene.add(Mark::tile(Id::Part("tray", 0), well, Role::Well));
        if phase == Phase::Ready {
            return;
        }

        let is_sorted = phase >= Phase::Sorted;
        let (first, rest): (Vec<_>, Vec<_>) = (0..self.tray.len()).partition(|&turn| is_sorted && self.tray[turn].1);
        let order = [first, rest].concat();
        let places = if is_sorted { order.len() } else { order.len().max(self.frame.effort.keys_per_round as usize) };
        let row = well.inset(0.25 * em);
        for (index, turn) in order.into_iter().enumerate() {
            let (key, expired) = self.tray[turn];
            let db = self.frame.dicts.db;
            let place = row.column(index, places).inset(0.1 * em);
            let family = self.frame.census.find(db, key).map(|key| key.family);
            let (name, role) = match expired {
                true if phase >= Phase::Fallen => ("freed", Role::Ghost),
                true => ("sampled", Role::Stale),
                false => ("sampled", Role::Alive),
            };
            let mut mark = Mark::new(Id::Of(name, key, turn as u64), Shape::Tile(family), place, role);
            mark.subject = Some((db, key));
            mark.travel.origin = origins.get(turn).copied().filter(|_| role != Role::Ghost);
            scene.add(self.in_turn(mark.falling(role == Role::Stale), turn, phase));
        }

        if phase >= Phase::Sorted {
            let (reach, limit) = match self.frame.effort.threshold {
                Threshold::Percent(limit) => (share(limit.into(), 100.0), format!("{limit}%")),
                Threshold::Keys(limit) => (share(limit.into(), places as f64), limit.to_string()),
            };
            let x = row.x + row.width * reach;
            let top = point(x, well.y - 1.3 * em);
            scene.add(Mark::line(Id::Part("threshold", 0), top, point(x, well.bottom() + 0.3 * em), Role::Ink));
            let text = canvas.say(message!("figure-threshold", limit = limit));
            let at = point(x + 0.4 * em, well.y - 0.8 * em);
            scene.add(canvas.label(Id::Part("threshold", 1), text, at, Style::news(Role::Ink, Align::Start)));
        }
    }

    fn verdict(&self, scene: &mut Scene, round: &Round, phase: Phase) {
        let canvas = self.canvas;
        let band = canvas.band(0.0, 1.2);
        let tally = round.tally;
        let text = match phase >= Phase::Sorted {
            true => message!("figure-tally", expired = tally.expired, sampled = tally.sampled),
            false => message!(
                "figure-sampling",
                round = round.number,
                random = self.frame.version.rules().sweep == Sweep::Random
            ),
        };
        let at = point(band.x, band.bottom());
        scene.add(canvas.label(Id::Part("tally", 0), canvas.say(text), at, Style::note(Align::Start)));

        let Some(verdict) = round.verdict.filter(|_| phase == Phase::Judged) else { return };
        // In the unit of the rule.
        let found = match self.frame.effort.threshold {
            Threshold::Percent(_) => format!("{}%", tally.percent()),
            Threshold::Keys(_) => tally.expired.to_string(),
        };
        let (text, role) = match verdict {
            Verdict::Again => (message!("figure-again", found = found), Role::Ink),
            Verdict::Enough => (message!("figure-enough", found = found), Role::Alive),
            Verdict::Lapped => (message!("figure-lapped"), Role::Alive),
            Verdict::NothingLeft => (message!("figure-nothing-left"), Role::Alive),
            Verdict::OutOfTime => (message!("figure-out-of-time", budget = round.budget), Role::Refused),
        };
        let at = point(band.right(), band.bottom());
        scene.marks.extend(canvas.pill("verdict", canvas.say(text), at, Style::news(role, Align::End)));
    }
}
