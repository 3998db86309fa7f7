//! Three nodes, each with a limit of its own. A key goes to the node that owns its slot.

use keyfall_core::Bytes;
use keyfall_core::cluster::{NODES, SLOTS};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Detail, Picture, Side};
use keyfall_words::message;

use super::boxes::{self, Boxed, Phase};
use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, rect, share};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("cluster", frame, frame.stats.evicted_keys);
    let Some(Picture::Cluster { sides, owners }) = &frame.picture else { return Storyboard::blank(episode, canvas) };
    let em = canvas.em;
    let client = rect(0.0, canvas.height - em, canvas.width, 0.0);

    Storyboard::of(episode, &boxes::beats(frame, sides.iter().any(boxes::loses_keys)), |phase| {
        let mut scene = canvas.blank();
        slots(&mut scene, frame, canvas, sides, owners);
        for (index, (side, node)) in sides.iter().zip(NODES).enumerate() {
            let place = canvas.band(3.0, 4.2).column(index, NODES.len()).inset(0.2 * em);
            let boxed = Boxed { frame, canvas, name: "node", index, place };
            let is_active = side.is_active && frame.invocation.is_some();
            let title = message!("figure-node", node = node.to_ascii_uppercase());
            boxed.frame(&mut scene, title, message!("figure-holds", keys = side.keys, stale = 0_u64), is_active);
            boxed.keys(&mut scene, side, Some(client), phase);
            if side.limit == Bytes(0) {
                continue;
            }

            // The empty server is the same on every node, so the bar is of the room that is left for data.
            let [data, room] = [side.used, side.limit].map(|bytes| bytes.above(side.empty).0 as f64);
            let gauge = Rect { y: place.bottom() + 0.35 * em, height: 0.6 * em, ..place };
            let role = if side.evicted > 0 || side.used > side.limit { Role::Refused } else { Role::Alive };
            scene.add(Mark::tile(Id::Part("room", index), gauge, Role::Well));
            scene.add(Mark::tile(
                Id::Part("data", index),
                Rect { width: gauge.width * share(data, room), ..gauge },
                role,
            ));
            let percent = (100.0 * share(data, room)) as u32;
            let text = canvas.say(message!("figure-fullness", percent = percent, evicted = side.evicted));
            let at = point(gauge.x, gauge.bottom() + 0.8 * em);
            scene.add(canvas.label(Id::Part("fullness", index), text, at, Style::news(role, Align::Start)));
        }
        keys::exchange(&mut scene, frame, canvas, phase == Phase::Answered);
        scene
    })
}

/// The slots in a row under their data, each stretch with a line to the node that owns it, and a pin in the command's own.
fn slots(scene: &mut Scene, frame: &Frame, canvas: &Canvas, sides: &[Side], owners: &[usize]) {
    let em = canvas.em;
    let row = Rect { height: 0.3 * em, ..canvas.band(2.3, 0.0) };
    let data = |range: usize| sides.iter().map(|side| side.slots[range].0).sum::<u64>() as f64;
    let most = (0..owners.len()).map(data).fold(0.0, f64::max);
    for range in (0..owners.len()).filter(|&range| data(range) > 0.0) {
        let room = Rect { y: row.y - 1.1 * em, height: 1.1 * em, ..row.column(range, owners.len()) };
        scene.add(Mark::tile(Id::Part("load", range), room.filled(share(data(range), most)), Role::Alive));
    }
    let mut first = 0;
    for run in owners.chunk_by(PartialEq::eq) {
        let start = row.column(first, owners.len());
        let stretch = Rect { width: start.width * run.len() as f32, ..start };
        scene.add(Mark::tile(Id::Part("slots", first), stretch.inset(1.0), Role::Soft));
        let node = point(row.column(run[0], NODES.len()).centre().x, 3.2 * em);
        scene.add(Mark::line(Id::Part("owner", first), stretch.centre(), node, Role::Soft));
        first += run.len();
    }
    let Detail::Route(slot) = frame.detail else {
        let text = canvas.say(message!("figure-slots", slots = SLOTS));
        return scene.add(canvas.label(
            Id::Part("slots-title", 0),
            text,
            point(row.x, 0.6 * em),
            Style::note(Align::Start),
        ));
    };
    let at = point(mix(row.x + 0.4 * em, row.right() - 0.4 * em, share(slot.into(), SLOTS.into())), row.centre().y);
    let client = Rect::centred(point(2.0 * em, canvas.height - em), em, em);
    scene.add(Mark::dot(Id::Part("slot", 0), at, 0.9 * em, Role::Look).coming_from(client));
    let text = canvas.say(message!("figure-slot", slot = slot.to_string()));
    scene.add(canvas.label(Id::Part("slot", 1), text, point(at.x, 0.6 * em), Style::news(Role::Look, Align::Middle)));
}
