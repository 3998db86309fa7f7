//! Points and rectangles, in CSS pixels from the top left.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub(crate) fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

pub(crate) fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width, height }
}

pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// From 0 to 1, and 0 of nothing.
pub(crate) fn share(part: f64, whole: f64) -> f32 {
    if whole > 0.0 { (part / whole).clamp(0.0, 1.0) as f32 } else { 0.0 }
}

impl Rect {
    pub(crate) fn centred(centre: Point, width: f32, height: f32) -> Rect {
        rect(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        point(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Smaller on every side, or larger if `by` is negative. A small one keeps most of itself.
    pub(crate) fn inset(self, by: f32) -> Rect {
        let by = by.min(self.width.min(self.height) / 8.0);
        rect(self.x + by, self.y + by, self.width - 2.0 * by, self.height - 2.0 * by)
    }

    pub(crate) fn overlaps(self, other: Rect) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    pub(crate) fn toward(self, other: Rect, share: f32) -> Rect {
        let between = |from, to| mix(from, to, share);
        rect(
            between(self.x, other.x),
            between(self.y, other.y),
            between(self.width, other.width),
            between(self.height, other.height),
        )
    }

    /// One of `count` columns of equal width.
    pub(crate) fn column(self, index: usize, count: usize) -> Rect {
        let width = self.width / count.max(1) as f32;
        Rect { x: self.x + width * index as f32, width, ..self }
    }

    /// One of `count` rows of equal height.
    pub(crate) fn row(self, index: usize, count: usize) -> Rect {
        let height = self.height / count.max(1) as f32;
        Rect { y: self.y + height * index as f32, height, ..self }
    }

    /// Its lowest part, as a bar that is so full.
    pub(crate) fn filled(self, share: f32) -> Rect {
        Rect { y: self.bottom() - self.height * share, height: self.height * share, ..self }
    }

    /// `count` cells in reading order, as large as fit but no higher than `most`.
    pub(crate) fn cells(self, count: usize, most: f32) -> impl Iterator<Item = Rect> {
        let height_with = |columns: usize| (self.height / count.div_ceil(columns).max(1) as f32).min(most);
        let columns = (1..).find(|&columns| self.width / columns as f32 <= 1.25 * height_with(columns)).unwrap_or(1);
        let row = Rect { height: height_with(columns), ..self };
        (0..count).map(move |index| {
            Rect { y: row.y + row.height * (index / columns) as f32, ..row }.column(index % columns, columns)
        })
    }
}
