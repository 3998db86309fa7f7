//! A primary and its replica, and the writes on their way from one to the other.

use keyfall_explain::Frame;
use keyfall_explain::frame::{LoggedWrite, Picture, Side, Stream};
use keyfall_words::message;

use super::boxes::{self, Boxed, Phase};
use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, rect};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

pub fn draw(frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("replica", frame, 0);
    let Some((sides, stream)) = pair(frame) else { return Storyboard::blank(episode, canvas) };
    // A write that was on its way, and no longer is, has been delivered.
    let is_on_its_way = |write: &LoggedWrite| stream.is_some_and(|now| now.lines.iter().any(|(its, _)| its == write));
    let earlier = before.and_then(pair).and_then(|(_, stream)| stream).and_then(|stream| stream.lines.first());
    let delivered = earlier.map(|(write, _)| write).filter(|write| stream.is_some() && !is_on_its_way(write));

    Storyboard::of(episode, &boxes::beats(frame, true), |phase| {
        let mut scene = canvas.blank();
        let band = canvas.band(0.2, if canvas.height < 20.0 * canvas.em { 6.4 } else { 8.0 });
        let places =
            [0, 1].map(|index| Rect { width: 0.47 * band.width, x: band.x + 0.53 * band.width * index as f32, ..band });
        let titles = match stream {
            Some(_) => [message!("figure-primary"), message!("figure-replica")],
            None => [message!("figure-old-primary"), message!("figure-promoted")],
        };
        for (index, (side, title)) in sides.iter().zip(titles).enumerate() {
            let boxed = Boxed { frame, canvas, name: ["primary", "replica"][index], index, place: places[index] };
            boxed.frame(&mut scene, title, boxes::census(frame, side, phase), side.is_active);
            boxed.clock(&mut scene, side.now);
            if boxes::is_over_limit(side) {
                let rule = Rect { y: boxed.inside().y - 0.25 * canvas.em, height: 0.2 * canvas.em, ..boxed.inside() };
                scene.add(Mark::tile(Id::Part("over", index), rule, Role::Refused));
            }
            boxed.keys(&mut scene, side, None, phase);
        }
        if let Some(stream) = stream {
            wire(&mut scene, canvas, places, stream, delivered.filter(|_| phase == Phase::Arrived), phase);
        }
        keys::exchange(&mut scene, frame, canvas, phase == Phase::Answered);
        scene
    })
}

fn pair(frame: &Frame) -> Option<(&[Side], Option<&Stream>)> {
    let Some(Picture::Pair { sides, stream }) = &frame.picture else { return None };
    Some((sides, stream.as_ref()))
}

fn wire(
    scene: &mut Scene,
    canvas: &Canvas,
    [primary, replica]: [Rect; 2],
    stream: &Stream,
    delivered: Option<&LoggedWrite>,
    phase: Phase,
) {
    let em = canvas.em;
    let [left, right, top] = [primary.x + 0.6 * em, replica.right() - 0.6 * em, primary.bottom()];
    let bottom = canvas.height - 2.3 * em;
    let tip = point(right, top + 0.2 * em);
    let barb = |side: f32| point(right + side * 0.35 * em, tip.y + 0.5 * em);
    let way = vec![point(left, top), point(left, bottom), point(right, bottom), tip, barb(-1.0), tip, barb(1.0)];
    scene.add(Mark::curve(Id::Part("wire", 0), way, Role::Soft));
    let unsent = stream.lines.iter().filter(|(_, come)| *come == 0.0 && phase == Phase::Arrived).count();
    let text = canvas.say(message!("figure-stream", writes = stream.count - unsent, lag = stream.lag));
    scene.add(canvas.label(
        Id::Part("wire", 1),
        text,
        point((left + right) / 2.0, top + 0.9 * em),
        Style::note(Align::Middle),
    ));

    let width = 0.45 * (right - left);
    let room = |come: f32, row: usize| {
        rect(
            mix(left + 0.3 * em, right - 0.3 * em - width, come),
            bottom - (row + 1) as f32 * 1.75 * em,
            width,
            1.75 * em,
        )
    };
    let rows = ((bottom - top - 1.6 * em) / (1.75 * em)) as usize;
    let arriving = delivered.map(|write| (write, 1.0));
    // One that has just been sent waits for its cause to be shown.
    let sent = stream.lines.iter().filter(|(_, come)| *come > 0.0 || phase > Phase::Arrived);
    let writes: Vec<_> = arriving.into_iter().chain(sent.map(|(write, come)| (write, *come))).take(rows).collect();
    for (row, &(write, come)) in writes.iter().enumerate() {
        let twins = writes[..row].iter().filter(|(other, _)| other.text == write.text).count();
        let slip = boxes::slip(canvas, write, twins, room(come, row), Role::Look);
        let spare = width - slip[0].place.width;
        for mut mark in slip {
            mark.place.x += spare * come;
            let origin = Rect::centred(primary.centre(), mark.place.width, mark.place.height);
            scene.add(mark.coming_from(origin));
        }
    }
}
