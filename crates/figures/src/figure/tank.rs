//! Packing keys into a tank from the bottom up, so that each covers an area in proportion to its bytes.

use crate::geometry::{Rect, rect};

/// How much wider than high a typical tile is.
const TILE_SHAPE: f32 = 1.4;

pub struct Tank {
    pub inside: Rect,
    /// Where what does not fit lies, on top.
    pub overflow: Rect,
    /// The share of the tank's height that a row takes.
    row: f32,
}

impl Tank {
    /// `typical` is the share of the tank that a typical key takes.
    pub fn new(inside: Rect, overflow: Rect, typical: f32) -> Tank {
        let rows = (inside.height * TILE_SHAPE / (inside.width * typical)).sqrt().round().clamp(2.0, 60.0);
        Tank { inside, overflow, row: 1.0 / rows }
    }

    /// A place for each of `shares` of the tank. Some lie on top exactly if they add up to more than 1.
    pub fn pack(&self, shares: &[f32], is_over: bool) -> Vec<Rect> {
        let mut total = 0.0;
        let fits = |share: &&f32| {
            total += **share;
            !is_over || total <= 1.0
        };
        let held = shares.iter().take_while(fits).count().min(shares.len().saturating_sub(usize::from(is_over)));
        let (held, spilled) = shares.split_at(held);

        // A key that sticks out is drawn whole on top, so the rest are stretched up to the brim.
        let stretch = if is_over { 1.0 / held.iter().sum::<f32>() } else { 1.0 };
        let mut places = self.rows(&held.iter().map(|share| share * stretch).collect::<Vec<_>>());

        let spill: f32 = spilled.iter().sum();
        let height = (self.inside.height * self.row).min(self.overflow.height);
        let width = (self.inside.width * spill / self.row).min(self.overflow.width);
        places.extend(divide(rect(self.overflow.x, self.overflow.bottom() - height, width, height), spilled));
        places
    }

    fn rows(&self, mut shares: &[f32]) -> Vec<Rect> {
        let mut places = Vec::new();
        let mut level = 0.0;
        let mut is_reversed = false;
        while !shares.is_empty() {
            let mut taken = 0.0;
            let fits = |share: &&f32| {
                let fits = taken == 0.0 || taken + **share / 2.0 <= self.row;
                taken += if fits { **share } else { 0.0 };
                fits
            };
            let mut count = shares.iter().take_while(fits).count();
            // What is left under the brim would be a sliver, so this row takes it too.
            if 1.0 - level - taken < self.row / 2.0 {
                count = shares.len();
                taken = shares.iter().sum();
            }
            let (row, rest) = shares.split_at(count);

            // The top row keeps its height and leaves a gap. The others fill the width.
            let height = if rest.is_empty() { self.row.min(1.0 - level).max(taken) } else { taken };
            level += height;
            let strip = self.inside.filled(level.min(1.0));
            let strip = Rect { width: strip.width * taken / height, height: self.inside.height * height, ..strip };
            // Rows wind to and fro, so that keys close up by sliding along and none crosses the tank.
            let mirrored = |place: Rect| Rect { x: self.inside.x + self.inside.right() - place.right(), ..place };
            places.extend(divide(strip, row).map(|place| if is_reversed { mirrored(place) } else { place }));
            is_reversed = !is_reversed;
            shares = rest;
        }
        places
    }
}

fn divide(strip: Rect, shares: &[f32]) -> impl Iterator<Item = Rect> {
    let total: f32 = shares.iter().sum();
    shares.iter().scan(strip.x, move |x, share| {
        let place = Rect { x: *x, width: strip.width * share / total, ..strip };
        *x = place.right();
        Some(place)
    })
}
