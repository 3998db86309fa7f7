//! Motion is a function from time to a scene. Playing back, scrubbing and slowing down only change the time asked for.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::geometry::{Rect, mix};
use crate::scene::{Mark, Scene, Shape};

/// Where marks take turns, the share of a tween over which their starts are spread.
const SPREAD: f32 = 0.65;
const FALL_TURN: f32 = 35.0;

pub struct Motion {
    pub millis: f32,
    /// From the share of the time that has passed.
    scene: Box<dyn Fn(f32) -> Scene>,
}

impl Motion {
    pub fn at(&self, millis: f32) -> Scene {
        (self.scene)((millis / self.millis).clamp(0.0, 1.0))
    }

    /// Each mark moves to its place in `to`. New ones arrive, and the rest leave.
    pub fn tween(from: Scene, to: Scene, millis: f32) -> Motion {
        // Most tweens of a step that is cut short are never played, so the marks are paired only when one is.
        let pairing = OnceCell::new();
        let scene = move |share: f32| match share {
            ..=0.0 => from.clone(),
            1.0.. => to.clone(),
            _ => between(&from, &to, pairing.get_or_init(|| Pairing::of(&from, &to)), share),
        };
        Motion { millis, scene: Box::new(scene) }
    }

    /// This, and then another.
    pub fn then(self, next: Motion) -> Motion {
        let millis = self.millis + next.millis;
        let border = self.millis / millis;
        let scene = move |share: f32| match share < border {
            true => (self.scene)(share / border),
            false => (next.scene)((share - border) / (1.0 - border)),
        };
        Motion { millis, scene: Box::new(scene) }
    }

    pub fn reversed(self) -> Motion {
        Motion { millis: self.millis, scene: Box::new(move |share| (self.scene)(1.0 - share)) }
    }

    pub fn lasting(self, millis: f32) -> Motion {
        Motion { millis, ..self }
    }
}

/// Marks of the first scene, by their places in it.
struct Pairing {
    /// For each mark of the second scene.
    earlier: Vec<Option<usize>>,
    leaving: Vec<usize>,
}

impl Pairing {
    fn of(from: &Scene, to: &Scene) -> Pairing {
        let mut places: HashMap<_, _> = from.marks.iter().map(|mark| mark.id).zip(0..).collect();
        let earlier = to.marks.iter().map(|mark| places.remove(&mark.id)).collect();
        Pairing {
            earlier,
            leaving: (0..from.marks.len()).filter(|&index| places.contains_key(&from.marks[index].id)).collect(),
        }
    }
}

fn between(from: &Scene, to: &Scene, pairing: &Pairing, share: f32) -> Scene {
    let own_share = |turn: f32| ((share - turn * SPREAD) / (1.0 - SPREAD)).clamp(0.0, 1.0);
    let staying = to.marks.iter().zip(&pairing.earlier).map(|(mark, earlier)| {
        let share = mark.travel.turn.map_or(share, own_share);
        earlier.map_or_else(|| arriving(mark, share), |index| moving(&from.marks[index], mark, share))
    });
    let leaving = pairing.leaving.iter().map(|&index| &from.marks[index]);
    let (falling, fading): (Vec<_>, Vec<_>) = leaving.partition(|mark| mark.travel.falls);
    // What fades out has gone before anything fades in, so two labels are never on top of each other.
    let left = (1.0 - 2.0 * share).max(0.0);
    let fading = fading.into_iter().map(|mark| Mark { opacity: mark.opacity * left, ..mark.clone() });
    // From left to right, which also keeps a tile and its label together.
    let falling = falling.into_iter().map(|mark| {
        let delay = 0.3 * mark.place.centre().x / to.width;
        fall(mark, ((share - delay) / (1.0 - delay)).max(0.0), to.height)
    });
    let (words, backdrop): (Vec<_>, Vec<_>) = fading.partition(|mark| matches!(mark.shape, Shape::Label { .. }));
    Scene { marks: backdrop.into_iter().chain(staying).chain(words).chain(falling).collect(), ..*to }
}

fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Its look, and a label's words, change halfway.
fn moving(from: &Mark, to: &Mark, share: f32) -> Mark {
    let eased = ease(share);
    Mark {
        place: along(from.place, to, share),
        opacity: mix(from.opacity, to.opacity, eased),
        turn: mix(from.turn, to.turn, eased),
        ..if share < 0.5 { from.clone() } else { to.clone() }
    }
}

fn arriving(mark: &Mark, share: f32) -> Mark {
    let (start, opacity) = match mark.travel.origin {
        Some(origin) => (origin, (share * 8.0).min(1.0)),
        None => (mark.place, (2.0 * share - 1.0).max(0.0)),
    };
    Mark { place: along(start, mark, share), opacity: mark.opacity * opacity, ..mark.clone() }
}

/// A mark that already stands on its route goes on from there.
fn along(start: Rect, to: &Mark, share: f32) -> Rect {
    let route = &to.travel.route;
    if route.is_empty() || start == to.place {
        return start.toward(to.place, ease(share));
    }
    let passed = route.iter().position(|&place| place == start).map_or(0, |index| index + 1);
    let places = [&[start], &route[passed..], &[to.place]].concat();
    let legs = (places.len() - 1) as f32 * share;
    let leg = (legs as usize).min(places.len() - 2);
    places[leg].toward(places[leg + 1], legs - leg as f32)
}

pub(crate) fn fall(mark: &Mark, share: f32, floor: f32) -> Mark {
    let y = mix(mark.place.y, floor, share * share);
    // A long bar would sweep across its neighbours.
    let squareness = mark.place.width.min(mark.place.height) / mark.place.width.max(mark.place.height).max(1.0);
    let turn = mark.turn + FALL_TURN * share * squareness.max(0.15);
    Mark { place: Rect { y, ..mark.place }, turn, opacity: mark.opacity * (1.0 - share.powi(4)), ..mark.clone() }
}
