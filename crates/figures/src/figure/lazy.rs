//! Lifetimes on a time axis. A dead key lingers until a command meets it.

use keyfall_core::step::LookupStep;
use keyfall_core::{Cause, Millis, Step};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Portrait, State};
use keyfall_words::message;

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, share};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

/// Time that has passed since the frame before is played in this many beats.
const LAPSE_BEATS: i64 = 16;
/// How far along the axis the present stands, once it has got that far.
const PRESENT_AT: f64 = 0.62;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Passing(Millis),
    Met,
    Freed,
    Answered,
}

struct Lifetimes<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    keys: Vec<&'a Portrait>,
    start: Millis,
    span: f64,
}

pub fn draw(frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
    let most = (canvas.band(3.0, 2.6).height / (1.6 * canvas.em)) as usize;
    let all_fit = frame.census.keys.len() <= most;
    let is_wanted = |key: &&Portrait| all_fit || key.deadline.is_some() || key.is_featured;
    let keys = keys::listed(frame.census.keys.iter().filter(is_wanted), most);
    let start = keys.iter().map(|key| key.born).min().unwrap_or(frame.now);
    let first_end = keys.iter().filter_map(|key| key.deadline).min().unwrap_or(frame.now);
    let span = (frame.now.max(first_end) - start).0.max(1) as f64 / PRESENT_AT;

    let since = before.map_or(frame.now, |before| before.now.min(frame.now)).max(start.min(frame.now));
    let lapse = (frame.now - since).0;
    let moments = (0..LAPSE_BEATS).map(|beat| since + Millis(lapse / LAPSE_BEATS * beat));
    let is_long = lapse as f64 > span / 50.0;
    let mut beats: Vec<_> = moments.map(|now| (Phase::Passing(now), is_long, 70.0)).collect();
    if is_long {
        beats[0].2 = 250.0;
    }
    let invocation = frame.invocation.as_ref();
    beats.extend([
        (Phase::Passing(frame.now), true, if is_long { 70.0 } else { 200.0 }),
        (Phase::Met, invocation.is_some(), 450.0),
        (Phase::Freed, keys.iter().any(|key| keys::is_gone(key)), 500.0),
        (Phase::Answered, invocation.is_some_and(|invocation| invocation.reply.is_some()), 200.0),
    ]);

    let lifetimes = Lifetimes { frame, canvas, keys, start, span };
    Storyboard::of(Episode::new("lazy", frame, 0), &beats, |phase| lifetimes.scene(phase))
}

impl Lifetimes<'_> {
    fn area(&self) -> Rect {
        let band = self.canvas.band(3.0, 2.6);
        let names = if self.canvas.is_narrow() { 5.8 } else { 7.6 } * self.canvas.em;
        let height = band.height.min(self.keys.len() as f32 * 3.4 * self.canvas.em);
        Rect { x: band.x + names, width: band.width - names, height, ..band }
    }

    fn x(&self, time: Millis) -> f32 {
        let area = self.area();
        mix(area.x, area.right(), share((time - self.start).0 as f64, self.span))
    }

    fn scene(&self, phase: Phase) -> Scene {
        let canvas = self.canvas;
        let em = canvas.em;
        let area = self.area();
        let now = if let Phase::Passing(now) = phase { now } else { self.frame.now };
        let mut scene = canvas.blank();
        for (index, key) in self.keys.iter().enumerate() {
            let row = area.row(index, self.keys.len());
            self.lifetime(&mut scene, key, Rect::centred(row.centre(), row.width, row.height * 0.68), now, phase);
        }

        let x = self.x(now);
        let foot = point(x, area.bottom() + 0.2 * em);
        scene.add(Mark::line(Id::Part("now", 0), point(x, area.y - 0.3 * em), foot, Role::Ink).dashed());
        let text = canvas.say(message!("figure-now"));
        scene.add(canvas.label(Id::Part("now", 1), text, point(x, 2.0 * em), Style::news(Role::Ink, Align::Middle)));

        // The first tick is named, wherever that leaves room for "now".
        let tick = self.keys.iter().find_map(|key| key.deadline).map(|deadline| self.x(deadline));
        if let Some(tick) = tick.filter(|&tick| tick < area.right() - 3.0 * em && (tick - x).abs() > 4.0 * em) {
            let text = canvas.say(message!("figure-deadline"));
            scene.add(canvas.label(Id::Part("tick", 0), text, point(tick, 2.4 * em), Style::note(Align::Middle)));
        }

        let is_lingering = |key: &&Portrait| key.deadline.is_some_and(|deadline| deadline < now);
        if self.keys.iter().any(is_lingering) {
            let text = canvas.say(message!("figure-lingering"));
            let style = Style::news(Role::Stale, Align::Start);
            scene.add(canvas.label(Id::Part("lingering", 0), text, point(0.0, 0.7 * em), style));
        }
        let volatile = self.frame.dicts.expires.keys.into();
        scene.marks.extend(keys::some_of(canvas, self.keys.len(), volatile, point(canvas.width, 0.7 * em), Align::End));

        if phase >= Phase::Met {
            keys::exchange(&mut scene, self.frame, canvas, phase == Phase::Answered);
        }
        scene
    }

    fn lifetime(&self, scene: &mut Scene, key: &Portrait, row: Rect, now: Millis, phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        let of = |name| Id::Of(name, key.key, key.db as u64);
        let stretch =
            |from: Millis, to: Millis| Rect { x: self.x(from), width: (self.x(to) - self.x(from)).max(0.0), ..row };
        let y = row.centre().y;
        let name = canvas.fit(&self.frame.name(key.key), row.x - 0.4 * em);
        let is_freed = keys::is_gone(key) && phase >= Phase::Freed;
        let ink = if is_freed { Role::Soft } else { Role::Ink };
        scene.add(canvas.label(of("name"), name, point(0.0, y), Style(ink, Face::Code, Align::Start)));

        let end = key.deadline.unwrap_or(self.start + Millis(self.span as i64));
        if is_freed {
            scene.add(keys::ghost(key, stretch(key.born, now)));
        } else {
            let falls = keys::is_gone(key);
            scene.add(Mark::new(of("future"), Shape::Band(key.family), stretch(key.born, end), Role::Quiet));
            scene.add(keys::mark(key, stretch(key.born, end.min(now)), Role::Alive));
            if key.deadline.is_some() {
                let lingering = if now > end { stretch(end, now) } else { stretch(end, end) };
                scene.add(Mark::tile(of("lingering"), lingering, Role::Stale).falling(falls));
            }
        }
        if key.deadline.is_some() && self.x(end) < row.right() {
            let x = self.x(end);
            scene.add(Mark::line(of("deadline"), point(x, row.y - 2.0), point(x, row.bottom() + 2.0), Role::Ink));
        }

        let is_named = keys::is_named(self.frame, key);
        if phase >= Phase::Met && (is_named || key.state == State::Gone(Cause::LazyExpiry)) {
            let at = point(self.x(now), y);
            let origin = Rect::centred(point(2.0 * em, canvas.height - em), em, em);
            scene.add(Mark::dot(of("read"), at, em, Role::Look).coming_from(origin));
            let has_compared = !matches!(self.frame.step, Some(Step::Lookup(LookupStep::LookedUp { .. })));
            if has_compared && now > end {
                let text = canvas.say(message!("figure-found-dead", freed = is_freed));
                let style = Style::news(Role::Look, Align::Start);
                scene.add(canvas.label(of("found"), text, point(at.x + 0.8 * em, y), style));
            }
        }
    }
}
