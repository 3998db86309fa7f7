//! The freeing of a big value: which thread does it, and how long requests wait meanwhile.

use keyfall_core::Nanos;
use keyfall_core::lazyfree::Freeing;
use keyfall_explain::Frame;
use keyfall_explain::frame::Detail;
use keyfall_words::message;

use super::keys;
use super::lanes::{Busy, Lanes};
use crate::canvas::Style;
use crate::geometry::{Rect, point};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

/// The axis is this many moments long, and the freeing takes these.
const MOMENTS: i64 = 16;
const FREEING: std::ops::Range<i64> = 4..12;

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("threads", frame, 0);
    let Detail::Threads(freeing) = &frame.detail else { return Storyboard::blank(episode, canvas) };
    let length = |moment| if moment == FREEING.start { 400.0 } else { 70.0 };
    let beats: Vec<_> = (1..=MOMENTS).map(|moment| (moment, true, length(moment))).collect();
    Storyboard::of(episode, &beats, |moment| scene(frame, canvas, freeing, moment))
}

fn scene(frame: &Frame, canvas: &Canvas, freeing: &Freeing, moment: i64) -> Scene {
    let em = canvas.em;
    let time = |moment: i64| Nanos(freeing.takes.0 * moment / (FREEING.end - FREEING.start));
    let lanes = Lanes { canvas, start: Nanos(0), span: time(MOMENTS), now: time(moment) };
    let mut scene = canvas.blank();
    let main = Rect { height: 0.125 * canvas.height, ..canvas.band(2.2, 0.0) };
    let background = Rect { y: main.bottom() + 1.8 * em, ..main };
    lanes.lane(&mut scene, "thread", main, message!("figure-main-thread"), true);
    lanes.lane(&mut scene, "background", background, message!("figure-background"), false);
    let at = point(main.right(), 0.9 * em);
    scene.marks.extend(keys::command(frame, canvas, at, Align::End, 0.4 * canvas.width));

    let whole = Busy { start: time(FREEING.start), end: time(FREEING.end) };
    let so_far = Busy { end: whole.end.min(lanes.now), ..whole };
    let has_begun = moment >= FREEING.start;
    if has_begun {
        let lane = if freeing.lazily { background } else { main };
        let value = Mark::tile(Id::Part("value", 0), lanes.stretch(lane, whole), Role::Visited);
        let subject = freeing.key.map(|key| (frame.selected, key));
        scene.add(Mark { subject, ..value }.coming_from(lanes.stretch(main, whole)));
        scene.add(Mark::tile(Id::Part("freed", 0), lanes.stretch(lane, so_far), Role::Look));
    }
    if moment >= FREEING.end {
        let lane = if freeing.lazily { background } else { main };
        let text = canvas.say(message!("figure-freeing", takes = freeing.takes));
        let style = Style::news(Role::Inverse, Align::Middle);
        scene.add(canvas.label(Id::Part("freed", 1), text, lanes.stretch(lane, whole).centre(), style));
    }

    let top = background.bottom() + 0.7 * em;
    let area = Rect { y: top, height: canvas.height - top - 1.8 * em, ..main };
    let blocking = (has_begun && !freeing.lazily).then_some(so_far);
    lanes.waits(&mut scene, area, blocking.as_slice(), freeing.takes);
    scene
}
