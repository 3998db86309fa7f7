//! A table as pixels, for when its keys are too many to name. Each state is one SVG path.

use std::fmt::Write;

use keyfall_core::Key;
use keyfall_explain::Frame;
use keyfall_explain::frame::{Body, State, Table};
use keyfall_words::message;
use web_sys::Element;
use yew::prelude::*;

use super::chip::follow;
use crate::view::{Ui, table};

/// Drawing units to a cell.
pub const UNIT: u32 = 20;
/// A strip merges cells beyond this many.
const WIDEST_STRIP: u32 = 128;

#[derive(Default)]
struct Paths {
    alive: String,
    stale: String,
    gone: String,
    looked_at: String,
    visited: String,
    cursor: String,
}

pub struct Grid {
    pub columns: u32,
    /// Cells of the table to each cell drawn.
    pub merged: u32,
}

impl Grid {
    pub fn rectangle(&self, path: &mut String, cell: u32, (left, top): (u32, u32), (width, height): (u32, u32)) {
        let (x, y) = (cell / self.merged % self.columns * UNIT + left, cell / self.merged / self.columns * UNIT + top);
        if width > 0 && height > 0 {
            let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
        }
    }
}

pub fn pixels(ui: &Ui, frame: &Frame, table: &Table, large: bool) -> Html {
    let cells = table.cells();
    let grid = match large {
        true => Grid { columns: (cells * 2).isqrt().next_power_of_two().max(32), merged: 1 },
        false => Grid { columns: cells.div_ceil(cells.div_ceil(WIDEST_STRIP)), merged: cells.div_ceil(WIDEST_STRIP) },
    };
    let rows = cells.div_ceil(grid.merged).div_ceil(grid.columns);
    let (paths, examples) = draw(frame, table, &grid, large);

    let send = ui.send.clone();
    let columns = grid.columns;
    let db = frame.dicts.db;
    let names = frame.names.clone();
    let onclick = move |event: MouseEvent| {
        let area = event.target_unchecked_into::<Element>().get_bounding_client_rect();
        let along =
            |at: i32, from: f64, length: f64, count: u32| ((f64::from(at) - from) / length * f64::from(count)) as u32;
        let cell = along(event.client_y(), area.y(), area.height(), rows) * columns
            + along(event.client_x(), area.x(), area.width(), columns);
        if let Some(key) = examples.get(cell as usize).copied().flatten() {
            send.emit(follow(&names, db, key));
        }
    };
    let label = ui.say(message!("pixels", keys = table.keys, stale = table.stale));
    let figures = large.then(|| table::eighths(ui, label.clone(), &census(table), |keys, _| ui.value(keys)));
    html! {
        <>
            { figures }
            <svg
                class="pixels"
                role="img"
                aria-label={label}
                viewBox={format!("0 0 {} {}", columns * UNIT, rows * UNIT)}
                preserveAspectRatio="none"
                {onclick}
            >
                <path class="visited" d={paths.visited} />
                <path class="alive" d={paths.alive} />
                <path class="stale" d={paths.stale} />
                <path class="gone" d={paths.gone} />
                <path class="looked-at" d={paths.looked_at} />
                <path class="cursor" d={paths.cursor} />
            </svg>
        </>
    }
}

/// The live and the expired keys of each cell.
fn census(table: &Table) -> Vec<(u32, u32)> {
    match &table.body {
        Body::Map(cells) => cells.iter().map(|cell| (cell.alive, cell.stale)).collect(),
        Body::Keys(chips) => chips.iter().fold(vec![(0, 0); table.cells() as usize], |mut cells, chip| {
            cells[chip.cell as usize].0 += u32::from(chip.state == State::Alive);
            cells[chip.cell as usize].1 += u32::from(chip.state == State::Stale);
            cells
        }),
    }
}

/// The paths, and a key for each cell drawn.
fn draw(frame: &Frame, table: &Table, grid: &Grid, large: bool) -> (Paths, Vec<Option<Key>>) {
    let drawn = table.cells().div_ceil(grid.merged) as usize;
    let mut paths = Paths::default();
    let mut examples = vec![None; drawn];
    let mut counts = vec![(0, 0); drawn];
    let mut count = |cell: u32, alive: u32, stale: u32, key: Option<Key>| {
        let index = (cell / grid.merged) as usize;
        counts[index].0 += alive;
        counts[index].1 += stale;
        examples[index] = key.or(examples[index]);
    };
    match &table.body {
        Body::Map(cells) => {
            cells.iter().zip(0..).for_each(|(cell, index)| count(index, cell.alive, cell.stale, cell.example))
        }
        Body::Keys(chips) if !large => {
            chips.iter().for_each(|chip| {
                count(
                    chip.cell,
                    (chip.state == State::Alive).into(),
                    (chip.state == State::Stale).into(),
                    Some(chip.key),
                )
            });
        }
        Body::Keys(chips) => {
            for chip in chips {
                count(chip.cell, 0, 0, Some(chip.key));
                let height = ((UNIT - 3) / chip.chain).max(2);
                let corner = (2, 2 + chip.depth * height);
                let size = (UNIT - 4, height - 1);
                let path = match chip.state {
                    State::Alive => &mut paths.alive,
                    State::Stale => &mut paths.stale,
                    State::Gone(_) => &mut paths.gone,
                };
                grid.rectangle(path, chip.cell, corner, size);
                if chip.looked_at || frame.biography.as_ref().is_some_and(|biography| biography.key == Some(chip.key)) {
                    grid.rectangle(&mut paths.looked_at, chip.cell, corner, size);
                }
            }
        }
    }

    // A cell is full at one key a bucket. Its expired keys lie below its live ones.
    let buckets = (table.sizes[0].max(table.sizes[1]) / drawn as u32).max(if large { 1 } else { 3 });
    for (&(alive, stale), cell) in counts.iter().zip((0..).step_by(grid.merged as usize)) {
        let height = |keys: u32| (keys * (UNIT - 2)).div_ceil(buckets.max(alive + stale));
        let (low, high) = (height(stale), height(alive).min(UNIT - 1 - height(stale)));
        grid.rectangle(&mut paths.stale, cell, (2, UNIT - 1 - low), (UNIT - 4, low));
        grid.rectangle(&mut paths.alive, cell, (2, UNIT - 1 - low - high), (UNIT - 4, high));
    }
    table.visited.iter().for_each(|&cell| grid.rectangle(&mut paths.visited, cell, (0, 0), (UNIT, UNIT)));
    table.cursor.into_iter().for_each(|cell| grid.rectangle(&mut paths.cursor, cell, (0, 0), (UNIT, UNIT)));
    (paths, examples)
}
