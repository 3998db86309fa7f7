//! A scene is plain data: marks, each with an identity, a place and a role.

use keyfall_core::Key;
use strum::IntoStaticStr;

use crate::geometry::{Point, Rect, rect};

/// Later marks lie on top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

/// Marks of two scenes with the same identity are one thing, which moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// A key of a database. It has this identity in every figure, so it glides from one to the next.
    Key(usize, Key),
    /// Something that belongs to a key, with a number if there can be several.
    Of(&'static str, Key, u64),
    Part(&'static str, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub id: Id,
    pub shape: Shape,
    pub place: Rect,
    pub role: Role,
    /// The database and key whose story a click on it opens.
    pub subject: Option<(usize, Key)>,
    pub opacity: f32,
    /// In degrees, about its centre.
    pub turn: f32,
    pub travel: Travel,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// With the glyph of a family of keys, where there is room.
    Tile(Option<usize>),
    /// A tile in a family's colour, without its glyph.
    Band(usize),
    Dot,
    /// A dot in a family's colour.
    Bead(usize),
    Person,
    /// One layer of a database's cylinder.
    Disk,
    /// From the first corner of its place to the opposite one.
    Line {
        is_dashed: bool,
    },
    Curve {
        points: Vec<Point>,
        is_dashed: bool,
    },
    Label {
        text: String,
        face: Face,
        align: Align,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Face {
    Plain,
    Bold,
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Align {
    Start,
    Middle,
    End,
}

/// What a mark means. A painter gives each role its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    /// A live key, in the colour of its family.
    Alive,
    /// A live key that is not the subject, or a life still to come.
    Quiet,
    Stale,
    /// What Redis is looking at.
    Look,
    /// Where it has looked.
    Visited,
    /// An outline around what it is looking at.
    Ring,
    Victim,
    Refused,
    /// The place of something that has gone.
    Ghost,
    Ink,
    Soft,
    /// A container, or a bit that is 0.
    Well,
    /// A broad way that things travel along.
    Lane,
    /// Text on a strong colour.
    Inverse,
}

/// How a mark comes to its place in this scene, and how it leaves if the next has no place for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Travel {
    /// Where it starts, if the scene before did not have it. Otherwise it fades in.
    pub origin: Option<Rect>,
    /// Places to pass on the way.
    pub route: Vec<Rect>,
    /// Its turn among marks that move one after another, from 0 to 1.
    pub turn: Option<f32>,
    /// Otherwise it fades out.
    pub falls: bool,
}

impl Mark {
    pub(crate) fn new(id: Id, shape: Shape, place: Rect, role: Role) -> Mark {
        Mark { id, shape, place, role, subject: None, opacity: 1.0, turn: 0.0, travel: Travel::default() }
    }

    pub(crate) fn tile(id: Id, place: Rect, role: Role) -> Mark {
        Mark::new(id, Shape::Tile(None), place, role)
    }

    pub(crate) fn dot(id: Id, centre: Point, size: f32, role: Role) -> Mark {
        Mark::new(id, Shape::Dot, Rect::centred(centre, size, size), role)
    }

    pub(crate) fn line(id: Id, from: Point, to: Point, role: Role) -> Mark {
        Mark::new(id, Shape::Line { is_dashed: false }, rect(from.x, from.y, to.x - from.x, to.y - from.y), role)
    }

    pub(crate) fn curve(id: Id, points: Vec<Point>, role: Role) -> Mark {
        Mark::new(id, Shape::Curve { points, is_dashed: false }, Rect::default(), role)
    }

    pub(crate) fn dashed(mut self) -> Mark {
        if let Shape::Line { is_dashed } | Shape::Curve { is_dashed, .. } = &mut self.shape {
            *is_dashed = true;
        }
        self
    }

    pub(crate) fn coming_from(mut self, origin: Rect) -> Mark {
        self.travel.origin = Some(origin);
        self
    }

    pub(crate) fn passing(mut self, route: Vec<Rect>) -> Mark {
        self.travel.route = route;
        self
    }

    /// Makes it the `index`th of `count` to move.
    pub(crate) fn in_turn(mut self, index: usize, count: usize) -> Mark {
        self.travel.turn = Some(index as f32 / count.saturating_sub(1).max(1) as f32);
        self
    }

    pub(crate) fn falling(mut self, falls: bool) -> Mark {
        self.travel.falls = falls;
        self
    }
}

impl Scene {
    pub(crate) fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    pub fn find(&self, id: Id) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.id == id)
    }

    /// The uppermost mark that stands for a key, within `reach` pixels of a point.
    pub fn key_at(&self, point: Point, reach: f32) -> Option<&Mark> {
        let spot = Rect::centred(point, 2.0 * reach + 1.0, 2.0 * reach + 1.0);
        self.marks.iter().rfind(|mark| mark.subject.is_some() && mark.opacity > 0.0 && mark.place.overlaps(spot))
    }

    /// Each label's text and place.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.marks.iter().filter_map(|mark| match &mark.shape {
            Shape::Label { text, .. } => Some((text.as_str(), mark.place)),
            _ => None,
        })
    }
}
