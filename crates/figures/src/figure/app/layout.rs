//! Where the app, Redis and the database stand, and the lanes between them.

use keyfall_sim::app::Leg;

use crate::Canvas;
use crate::geometry::{Point, Rect, mix, point, rect};
use crate::scene::Align;

/// A cubic Bézier curve, in the direction of travel.
#[derive(Clone, Copy)]
pub struct Lane([Point; 4]);

/// Where a label goes.
pub type Spot = (Point, Align);

pub struct Layout {
    pub people: Rect,
    pub tank: Rect,
    pub database: Rect,
    /// The head of the queue, and the way from there to its tail.
    pub queue: (Point, Point),
    pub gauges: Rect,
    lanes: [Lane; 4],
    pub app_title: Spot,
    pub redis_title: Spot,
    pub database_title: Spot,
    /// Of those who wait for the database, and of those who wait in the app for a lock.
    pub waiting: Spot,
    pub sleeping: Spot,
}

impl Lane {
    /// Level at both ends.
    fn across(from: Point, to: Point) -> Lane {
        let middle = mix(from.x, to.x, 0.5);
        Lane([from, point(middle, from.y), point(middle, to.y), to])
    }

    /// Level at first, and then upright.
    fn turning(from: Point, to: Point) -> Lane {
        Lane([from, point(mix(from.x, to.x, 0.8), from.y), point(to.x, mix(from.y, to.y, 0.1)), to])
    }

    fn reversed(mut self) -> Lane {
        self.0.reverse();
        self
    }

    pub fn at(self, share: f32) -> Point {
        let rest = 1.0 - share;
        let weights = [rest.powi(3), 3.0 * rest * rest * share, 3.0 * rest * share * share, share.powi(3)];
        let weighed = self.0.iter().zip(weights);
        weighed.fold(Point::default(), |sum, (its, weight)| point(sum.x + its.x * weight, sum.y + its.y * weight))
    }

    /// Roughly.
    pub fn length(self) -> f32 {
        let [from, .., to] = self.0;
        (to.x - from.x).abs() + (to.y - from.y).abs()
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..=10_u8).map(move |step| self.at(f32::from(step) / 10.0))
    }
}

impl Layout {
    /// `foot` ems are left free along the bottom.
    pub fn new(canvas: &Canvas, foot: f32) -> Layout {
        if canvas.is_narrow() { Layout::narrow(canvas, foot) } else { Layout::wide(canvas, foot) }
    }

    pub fn lane(&self, leg: Leg) -> Lane {
        self.lanes[leg as usize]
    }

    /// Left to right.
    fn wide(canvas: &Canvas, foot: f32) -> Layout {
        let Canvas { width, em, .. } = *canvas;
        let whole = canvas.band(0.0, foot);
        let gauges = whole.filled(3.0 * em / whole.height);
        let [top, bottom] = [1.9 * em, gauges.y - 2.2 * em];
        let height = bottom - top;
        let down = |share: f32| mix(top, bottom, share);
        let people = Rect::centred(point(0.06 * width, down(0.5)), 0.11 * width, 0.8 * height);
        let tank = rect(0.27 * width, top, 0.38 * width, height);
        let database = Rect::centred(point(0.93 * width, down(0.5)), 0.11 * width, (0.62 * height).min(0.13 * width));
        let [left, right] = [people.right() + 0.8 * em, tank.x - 0.9 * em];
        let [near, far] = [tank.right() + 0.9 * em, database.x - 0.8 * em];
        let head = point(far, database.y + 0.22 * database.height);
        Layout {
            people,
            tank,
            database,
            queue: (head, point(-1.0, 0.0)),
            gauges,
            lanes: [
                Lane::across(point(left, down(0.36)), point(right, down(0.22))),
                Lane::across(point(right, down(0.62)), point(left, down(0.74))),
                Lane::across(point(near, down(0.22)), head),
                Lane::across(point(far, database.bottom() - 0.4 * em), point(near, down(0.86))),
            ],
            app_title: (point(people.centre().x, 0.7 * em), Align::Middle),
            redis_title: (point(tank.x, 0.7 * em), Align::Start),
            database_title: (point(database.centre().x, 0.7 * em), Align::Middle),
            waiting: (point(width, database.bottom() + em), Align::End),
            sleeping: (point(people.x, bottom + 0.9 * em), Align::Start),
        }
    }

    /// The app is above the tank, and the database beside it.
    fn narrow(canvas: &Canvas, foot: f32) -> Layout {
        let Canvas { width, em, .. } = *canvas;
        let whole = canvas.band(0.0, foot);
        let gauges = whole.filled(if whole.height > 22.0 * em { 3.0 } else { 1.4 } * em / whole.height);
        let bottom = gauges.y - 2.0 * em;
        let people = rect(whole.x, 1.4 * em, 6.0 * em, 2.1 * em);
        let tank = rect(whole.x + 0.2 * em, 4.3 * em, 0.68 * width, bottom - 4.3 * em);
        let database = rect(0.81 * width, bottom - 3.4 * em, whole.right() - 0.81 * width, 3.4 * em);
        let head = point(database.centre().x, database.y - 0.6 * em);
        let above = |share: f32| point(mix(tank.x, tank.right(), share), tank.y - 0.7 * em);
        let start = people.right() + 0.9 * em;
        let low = bottom - 0.8 * em;
        Layout {
            people,
            tank,
            database,
            queue: (head, point(0.0, -1.0)),
            gauges,
            lanes: [
                Lane::turning(point(start, 0.9 * em), above(0.92)),
                Lane::turning(point(start, 2.4 * em), above(0.68)).reversed(),
                Lane::turning(point(tank.right() + 0.9 * em, tank.y + 0.8 * em), head),
                Lane::across(point(database.x - 0.6 * em, low), point(tank.right() + 0.8 * em, low)),
            ],
            app_title: (point(whole.x, 0.7 * em), Align::Start),
            redis_title: (point(whole.x, bottom + em), Align::Start),
            database_title: (point(whole.right(), bottom + em), Align::End),
            waiting: (point(whole.right(), 3.2 * em), Align::End),
            sleeping: (point(whole.right(), 3.2 * em), Align::End),
        }
    }
}
