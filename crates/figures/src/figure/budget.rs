//! The one thread over time: each tick's slice for the sweep, the fast cycles between, and the clients who wait.

use keyfall_core::Nanos;
use keyfall_core::expire::Cycle;
use keyfall_explain::Frame;
use keyfall_explain::frame::{CycleTime, RECENT};
use keyfall_words::message;

use super::lanes::{Busy, Lanes};
use crate::canvas::Style;
use crate::geometry::{Rect, point};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const LAPSE_BEATS: i64 = 14;

pub fn draw(frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
    let now = frame.instant;
    let start = now - RECENT;
    let since = before.map_or(now, |before| before.instant.clamp(start, now));
    let moments = (0..LAPSE_BEATS).map(|beat| since + Nanos((now - since).0 / LAPSE_BEATS * beat));
    // The first beat moves the axis on, and the rest play the time since.
    let lapse = moments.enumerate().map(|(beat, time)| (time, since < now, if beat == 0 { 300.0 } else { 80.0 }));
    let beats: Vec<_> = lapse.chain([(now, true, 80.0)]).collect();
    // Time goes on within an event, so no two frames share their beats.
    let episode = Episode::new("budget", frame, frame.position.step.into());
    Storyboard::of(episode, &beats, |now| scene(frame, &Lanes { canvas, start, span: RECENT, now }))
}

fn scene(frame: &Frame, lanes: &Lanes) -> Scene {
    let canvas = lanes.canvas;
    let em = canvas.em;
    let mut scene = canvas.blank();
    let lane = Rect { height: 0.17 * canvas.height, ..canvas.band(1.6, 0.0) };
    lanes.lane(&mut scene, "thread", lane, message!("figure-thread", span = RECENT), true);

    let in_sight = |cycle: &&CycleTime| cycle.start <= lanes.now && cycle.end >= lanes.start;
    let cycles: Vec<_> = frame.cycles.iter().filter(in_sight).collect();
    let busy = |cycle: &&CycleTime| Busy { start: cycle.start, end: cycle.end.min(lanes.now) };
    for cycle in &cycles {
        let id = |name| Id::Part(name, cycle.start.micros() as usize);
        let place = lanes.stretch(lane, busy(cycle));
        scene.add(Mark::tile(id("cycle"), place, Role::Look).coming_from(Rect { width: 0.0, ..place }));
        if cycle.cycle == Cycle::Slow {
            // A bracket for the time that it is allowed.
            let allowed = Busy { start: cycle.start, end: cycle.start + cycle.budget };
            let bracket = Rect { y: lane.bottom() + 0.2 * em, height: 0.25 * em, ..lanes.stretch(lane, allowed) };
            scene.add(Mark::tile(id("allowed"), bracket, Role::Ink));
        }
    }

    if let (keys @ 1.., false) = (frame.dicts.expires.stale, canvas.is_narrow())
        && lanes.now == frame.instant
    {
        let text = canvas.say(message!("figure-backlog", keys = keys));
        let at = point(lane.right(), lane.y - 0.8 * em);
        scene.add(canvas.label(Id::Part("backlog", 0), text, at, Style::news(Role::Stale, Align::End)));
    }
    let y = lane.bottom() + 1.3 * em;
    if let Some(slow) = cycles.iter().rfind(|cycle| cycle.cycle == Cycle::Slow) {
        let took = slow.end.min(lanes.now) - slow.start;
        let text = canvas.say(message!("figure-slow", took = took, budget = slow.budget));
        let at = point(lanes.x(slow.start), y);
        scene.add(canvas.label(Id::Part("slow", 0), text, at, Style::news(Role::Look, Align::Start)));
    }
    if let Some(fast) = cycles.iter().rfind(|cycle| cycle.cycle == Cycle::Fast) {
        let text = canvas.say(message!("figure-fast", budget = fast.budget));
        let at = point(lane.right(), y + 1.3 * em);
        scene.add(canvas.label(Id::Part("fast", 0), text, at, Style::note(Align::End)));
    }

    let top = y + 2.4 * em;
    let area = Rect { y: top, height: canvas.height - top - 1.8 * em, ..lane };
    lanes.waits(&mut scene, area, &cycles.iter().map(busy).collect::<Vec<_>>(), frame.effort.slow_budget);
    scene
}
