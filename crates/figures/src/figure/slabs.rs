//! The allocator's slabs, each as full as it is, above what Redis counts and what the system does.

use keyfall_core::Bytes;
use keyfall_explain::Frame;
use keyfall_explain::frame::{SlabRow, Slabs};
use keyfall_words::message;

use crate::canvas::Style;
use crate::geometry::{Rect, point, share};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

pub fn draw(frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("slabs", frame, 0);
    let Some(slabs) = &frame.slabs else { return Storyboard::blank(episode, canvas) };
    // The scale of the moment before is kept, so that a bar which has shrunk looks it.
    let scale = before.and_then(|before| before.slabs.as_ref()).map_or(Bytes(0), |before| before.resident);
    Storyboard::of(episode, &[((), true, 1200.0)], |()| scene(frame, canvas, slabs, scale.max(slabs.resident)))
}

fn scene(frame: &Frame, canvas: &Canvas, slabs: &Slabs, scale: Bytes) -> Scene {
    let em = canvas.em;
    let mut scene = canvas.blank();
    let shelves = canvas.band(0.0, 8.0);
    for (index, bin) in slabs.bins.iter().enumerate() {
        shelf(&mut scene, canvas, bin, shelves.row(index, slabs.bins.len()));
    }

    let used = frame.memory.total();
    let bar = |y: f32, from: Bytes, bytes: Bytes| {
        let width = |bytes: Bytes| shelves.width * share(bytes.0 as f64, scale.0 as f64);
        Rect { x: shelves.x + width(from), y: shelves.bottom() + y * em, width: width(bytes), height: 1.2 * em }
    };
    let rest = slabs.resident - used - slabs.holes;
    let bars = [
        (bar(1.7, Bytes(0), used), Role::Alive),
        (bar(4.7, Bytes(0), used), Role::Alive),
        (bar(4.7, used, slabs.holes), Role::Visited),
        (bar(4.7, used + slabs.holes, rest), Role::Soft),
    ];
    for (index, (place, role)) in bars.into_iter().enumerate() {
        scene.add(Mark::tile(Id::Part("bar", index), place, role));
    }

    let ratio = format!("{:.2}", slabs.resident.0 as f64 / used.0 as f64);
    let labels = [
        (0.9, message!("figure-redis-counts", used = used), Style::news(Role::Alive, Align::Start)),
        (
            3.9,
            message!("figure-system-sees", resident = slabs.resident, ratio = ratio),
            Style::news(Role::Ink, Align::Start),
        ),
        (6.8, message!("figure-holes", holes = slabs.holes), Style::news(Role::Look, Align::Start)),
        (6.8, message!("figure-program"), Style::note(Align::End)),
    ];
    for (index, (y, text, style)) in labels.into_iter().enumerate() {
        let x = if style.2 == Align::End { shelves.right() } else { shelves.x };
        scene.add(canvas.label(Id::Part("total", index), canvas.say(text), point(x, shelves.bottom() + y * em), style));
    }
    scene
}

/// The slabs of one size. One that has been given back is an outline.
fn shelf(scene: &mut Scene, canvas: &Canvas, bin: &SlabRow, area: Rect) {
    let em = canvas.em;
    let id = |name, index: usize| Id::Part(name, bin.size.0 as usize * 1000 + index);
    let text = canvas.say(message!("figure-slabs", slabs = bin.held, size = bin.size));
    scene.add(canvas.label(id("shelf", 0), text, point(area.x, area.y + 0.7 * em), Style::note(Align::Start)));

    if bin.used.contains(&0) && canvas.width > 38.0 * em {
        let at = point(area.right(), area.y + 0.7 * em);
        scene.add(canvas.label(id("freed", 0), canvas.say(message!("figure-given-back")), at, Style::note(Align::End)));
    }

    let area = Rect { y: area.y + 1.5 * em, height: area.height - 1.7 * em, ..area };
    for (index, (&used, cell)) in bin.used.iter().zip(area.cells(bin.used.len(), 3.0 * em)).enumerate() {
        let slab = cell.inset(1.5);
        scene.add(Mark::tile(id("slab", index), slab, if used == 0 { Role::Ghost } else { Role::Visited }));
        let full = slab.filled(share(used.into(), bin.places.into()));
        scene.add(Mark::tile(id("in-use", index), full, Role::Alive));
    }
}
