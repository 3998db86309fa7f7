//! The host's memory as pages. A page that changes while a child is saving it is copied into the free ones.

use keyfall_core::Bytes;
use keyfall_explain::Frame;
use keyfall_explain::frame::{Picture, Ram};
use keyfall_words::message;

use super::boxes::Phase;
use super::keys;
use crate::canvas::Style;
use crate::geometry::point;
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

/// One small page is a speck of its square, so it is drawn as this share.
const LEAST_SEEN: f32 = 0.4;

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("fork", frame, 0);
    let Some(Picture::Ram(ram)) = &frame.picture else { return Storyboard::blank(episode, canvas) };
    let beats = [(Phase::Changed, true, 1100.0), (Phase::Answered, true, 250.0)];
    Storyboard::of(episode, &beats, |phase| scene(frame, canvas, ram, phase))
}

fn scene(frame: &Frame, canvas: &Canvas, ram: &Ram, phase: Phase) -> Scene {
    let em = canvas.em;
    let mut scene = canvas.blank();
    let area = canvas.band(1.6, 5.0);
    let pages: Vec<_> = area.cells(Ram::CELLS, 2.0 * em).map(|cell| cell.inset(1.0)).collect();
    let used = ram.cells(ram.used).min(Ram::CELLS);
    let taken = ram.cells(ram.used + ram.copied).min(Ram::CELLS);

    let mut changed = Vec::new();
    for (index, &page) in pages.iter().enumerate() {
        let stretch = ram.stretches.get(index).copied().unwrap_or_default();
        let role = match index {
            _ if stretch.is_saved => Role::Alive,
            _ if index < used => Role::Quiet,
            _ => Role::Well,
        };
        scene.add(Mark::tile(Id::Part("page", index), page, role));
        if stretch.copied > 0.0 {
            scene.add(Mark::tile(
                Id::Part("changed", index),
                page.filled(stretch.copied.clamp(LEAST_SEEN, 1.0)),
                Role::Look,
            ));
            changed.push(page);
        }
    }
    let copies = taken - used;
    for (index, &page) in pages[used..taken].iter().enumerate() {
        let mut copy = Mark::tile(Id::Part("copy", index), page, Role::Refused).in_turn(index, copies);
        copy.travel.origin = changed.get(index * changed.len() / copies).copied();
        scene.add(copy);
    }

    let free = ram.total.above(ram.used + ram.copied);
    let [top, first, second] = [0.7 * em, area.bottom() + 0.9 * em, area.bottom() + 2.2 * em];
    let news = |role| Style::news(role, Align::Start);
    let notes = [
        (true, message!("figure-host", total = ram.total, free = free), point(area.x, top), Style::note(Align::Start)),
        (true, message!("figure-redis", used = ram.used), point(area.x, first), news(Role::Alive)),
        (!ram.stretches.is_empty(), message!("figure-written"), point(area.x, second), Style::note(Align::Start)),
        (
            !changed.is_empty(),
            message!("figure-changed"),
            point(area.right(), second),
            Style::news(Role::Look, Align::End),
        ),
        (
            ram.copied > Bytes(0),
            message!("figure-copies", copied = ram.copied),
            point(area.right(), first),
            Style::news(Role::Refused, Align::End),
        ),
    ];
    for (index, (_, text, at, style)) in notes.into_iter().enumerate().filter(|(_, note)| note.0) {
        scene.add(canvas.label(Id::Part("note", index), canvas.say(text), at, style));
    }
    if let [page] = changed[..] {
        scene.add(Mark::tile(Id::Part("only-change", 0), page.inset(-0.25 * em), Role::Ring));
    }
    if !ram.stretches.is_empty() && changed.is_empty() && !ram.was_killed {
        let text = canvas.say(message!("figure-shared-pages"));
        scene.marks.extend(canvas.pill("child", text, area.centre(), Style::news(Role::Ink, Align::Middle)));
    }
    if ram.was_killed && phase == Phase::Answered {
        let text = canvas.say(message!("figure-killed"));
        scene.marks.extend(canvas.pill("killed", text, area.centre(), Style::news(Role::Refused, Align::Middle)));
    }
    keys::exchange(&mut scene, frame, canvas, phase == Phase::Answered);
    // Pages have no names, so a key is reached through its command.
    let key = frame.invocation.as_ref().and_then(|invocation| invocation.key);
    if let Some(command) = scene.marks.iter_mut().find(|mark| mark.id == Id::Part("command", 0)) {
        command.subject = key.map(|key| (frame.selected, key));
    }
    scene
}
