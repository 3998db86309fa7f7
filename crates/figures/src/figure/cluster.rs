//! Three nodes, each with a limit of its own. A key goes to the node that owns its slot.

use keyfall_core::Bytes;
use keyfall_core::cluster::NODES;
use keyfall_explain::Frame;
use keyfall_explain::frame::Picture;
use keyfall_words::message;

use super::boxes::{self, Boxed};
use crate::canvas::Style;
use crate::geometry::{Rect, point, rect, share};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Storyboard};

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("cluster", frame, frame.stats.evicted_keys);
    let Some(Picture::Cluster { sides, .. }) = &frame.picture else { return Storyboard::blank(episode, canvas) };
    let em = canvas.em;
    let client = rect(0.0, canvas.height - em, canvas.width, 0.0);

    Storyboard::of(episode, &boxes::beats(frame, sides.iter().any(boxes::loses_keys)), |phase| {
        let mut scene = canvas.blank();
        for (index, (side, node)) in sides.iter().zip(NODES).enumerate() {
            let place = canvas.band(0.0, 4.6).column(index, NODES.len()).inset(0.2 * em);
            let boxed = Boxed { frame, canvas, name: "node", index, place };
            let is_active = side.is_active && frame.invocation.is_some();
            let title = message!("figure-node", node = node.to_uppercase());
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
        boxes::exchange(&mut scene, frame, canvas, phase);
        scene
    })
}
