//! Memory beside the files. Keys are copied out by a save, and come back by a load.

use keyfall_core::persistence::File as Kind;
use keyfall_core::step::PersistenceStep;
use keyfall_explain::Frame;
use keyfall_explain::frame::{File, Picture, Side};
use keyfall_words::message;

use super::boxes::{self, Boxed, Phase};
use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point};
use crate::scene::{Align, Id, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("restart", frame, frame.position.step.into());
    let Some(Picture::Files { memory, rdb, aof, in_use }) = &frame.picture else {
        return Storyboard::blank(episode, canvas);
    };
    let band = canvas.band(0.2, 2.3);
    let gap = 0.6 * canvas.em;
    let in_memory = Rect { width: 0.42 * band.width, ..band };
    let disk = Rect { x: in_memory.right() + gap, width: band.width - in_memory.width - gap, ..band };
    let files: Vec<_> = [(Kind::Rdb, rdb), (Kind::Aof, aof)]
        .into_iter()
        .filter_map(|(kind, file)| Some((kind, file.as_deref()?)))
        .collect();
    let place_of = |index: usize| disk.row(index, files.len()).inset(if files.len() > 1 { 2.0 } else { 0.0 });
    let source = files.iter().position(|(kind, _)| Some(*kind) == *in_use).map(place_of);

    let is_stopping = frame.step == Some(PersistenceStep::Stopping.into());
    let stopped = Side { is_down: true, now: memory.now, ..Side::default() };
    Storyboard::of(episode, &boxes::beats(frame, is_stopping || boxes::loses_keys(memory)), |phase| {
        let memory = if is_stopping && phase >= Phase::Changed { &stopped } else { memory };
        let mut scene = canvas.blank();
        for (index, &(kind, file)) in files.iter().enumerate() {
            let boxed = Boxed { frame, canvas, name: boxes::FILE, index: index + 1, place: place_of(index) };
            let is_in_use = Some(kind) == *in_use;
            match kind {
                Kind::Rdb | Kind::Sync => {
                    let remark = message!("figure-saved", keys = file.saved.keys, time = frame.time_of(file.saved.now));
                    boxed.frame(&mut scene, message!("figure-rdb"), remark, is_in_use);
                    boxed.keys(&mut scene, &file.saved, Some(spine(in_memory)), phase);
                }
                Kind::Aof => {
                    let remark = message!("figure-logged", keys = file.saved.keys, writes = file.count);
                    boxed.frame(&mut scene, message!("figure-aof"), remark, is_in_use);
                    log(&mut scene, &boxed, file, in_memory);
                }
            }
        }
        let boxed = Boxed { frame, canvas, name: "memory", index: 0, place: in_memory };
        boxed.frame(&mut scene, message!("figure-memory"), boxes::census(frame, memory, phase), false);
        boxed.clock(&mut scene, memory.now);
        let first_key = scene.marks.len();
        boxed.keys(&mut scene, memory, source.map(spine), phase);
        scene.marks[first_key..].iter_mut().for_each(|mark| mark.travel.falls |= is_stopping);
        keys::exchange(&mut scene, frame, canvas, phase == Phase::Answered);
        let news = match source {
            _ if memory.is_down => Some((message!("figure-stopped"), Role::Refused)),
            Some(_) => Some((message!("figure-loading"), Role::Look)),
            None => None,
        };
        if let Some((text, role)) = news.filter(|_| frame.invocation.is_none()) {
            let at = point(band.x, canvas.height - canvas.em);
            scene.add(canvas.label(Id::Part("news", 0), canvas.say(text), at, Style::news(role, Align::Start)));
        }
        scene
    })
}

/// The line down the middle of a box, from which keys slide across.
fn spine(place: Rect) -> Rect {
    Rect { x: place.centre().x, width: 0.0, ..place }
}

/// The last writes that fit, up to the one that has just been appended or replayed.
fn log(scene: &mut Scene, boxed: &Boxed, file: &File, memory: Rect) {
    let inside = boxed.inside();
    let height = 1.6 * boxed.canvas.em;
    let rows = (inside.height / height) as usize;
    let current = file.lines.iter().position(|(number, _)| Some(*number) == file.current);
    let end = current.map_or(file.lines.len(), |index| (index + 1).max(rows).min(file.lines.len()));
    for (row, (number, write)) in file.lines[end.saturating_sub(rows)..end].iter().enumerate() {
        let room = Rect { y: inside.y + row as f32 * height, height, ..inside };
        let role = if Some(*number) == file.current { Role::Look } else { Role::Well };
        for mark in boxes::slip(boxed.canvas, write, *number, room, role) {
            let origin = Rect { x: memory.x, ..mark.place };
            scene.add(mark.coming_from(origin));
        }
    }
}
