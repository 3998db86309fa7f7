//! From one frame to the next: forwards, back, or as a time-lapse.

use keyfall_explain::frame::State;
use keyfall_explain::{Direction, Frame, Passage};

use crate::scene::Id;
use crate::{Canvas, Figure, Motion, Scene, Storyboard};

/// In milliseconds, from one moment of a time-lapse to the next.
const LAPSE_BEAT: f32 = 260.0;
/// A restart has only two: the stop, and the load.
const RESTART_BEAT: f32 = 750.0;

/// Where a passage ends, and the way there. `figures` draw its first frame and its last.
pub fn play(passage: &Passage, figures: [Figure; 2], canvas: &Canvas) -> (Scene, Motion) {
    let first = passage.from.as_deref().map(|frame| (figures[0], frame));
    let last = (figures[1], &*passage.to);
    match first {
        Some(first) if passage.direction == Direction::Back => {
            let motion = forwards(Some(last), passage, first, canvas).1.reversed();
            (motion.at(motion.millis), motion)
        }
        _ => forwards(first, passage, last, canvas),
    }
}

fn forwards(
    start: Option<(Figure, &Frame)>,
    passage: &Passage,
    (figure, end): (Figure, &Frame),
    canvas: &Canvas,
) -> (Scene, Motion) {
    let mut frame = start.map(|(_, frame)| frame);
    let mut board = match start {
        Some((figure, frame)) => figure.draw(frame, None, canvas),
        None => Storyboard::empty(canvas),
    };
    let beat = if figure == Figure::Restart && passage.lapse.len() <= 3 { RESTART_BEAT } else { LAPSE_BEAT };
    let mut tweens = Vec::new();
    for moment in passage.lapse.iter().filter(|moment| figure.has_subject(moment)) {
        let next = figure.draw(moment, None, canvas);
        if next.still() != board.still() {
            let_fall(board.still_mut(), moment);
            tweens.push(Motion::tween(board.still().clone(), next.still().clone(), beat));
        }
        board = next;
        frame = Some(moment);
    }
    let_fall(board.still_mut(), end);
    let ending = figure.draw(end, frame, canvas);
    if tweens.is_empty() || ending.scenes().any(|scene| scene != board.still()) {
        tweens.push(ending.motion_from(&board));
    }
    (ending.still().clone(), tweens.into_iter().reduce(Motion::then).expect("there is an ending"))
}

/// Keys that have gone by the next frame fall, though no step of theirs is shown.
fn let_fall(scene: &mut Scene, next: &Frame) {
    let is_gone = |db, key| next.census.find(db, key).is_none_or(|key| matches!(key.state, State::Gone(_)));
    let gone: Vec<_> = (scene.marks.iter())
        .filter_map(|mark| if let Id::Key(db, key) = mark.id { Some((db, key)) } else { None })
        .filter(|&(db, key)| next.census.is_whole && is_gone(db, key))
        .collect();
    for mark in &mut scene.marks {
        mark.travel.falls |= match mark.id {
            Id::Key(db, key) => gone.contains(&(db, key)),
            Id::Of("name" | "reading", key, db) => gone.contains(&(db as usize, key)),
            Id::Of(..) | Id::Part(..) => false,
        };
    }
}
