//! What makes a scene unreadable, for the tests of anything that draws one.

use std::collections::HashSet;

use keyfall_explain::Frame;
use keyfall_words::{Arg, Catalogue};
use strum::VariantArray;

use crate::{Canvas, Figure, Scene};

/// A phone's smallest frame, a low and wide one, half a slide, a laptop's and a hall's. Each is a width and a
/// height, with the least size of text there.
const ROOMS: [(f32, f32, f32); 5] =
    [(340.0, 210.0, 12.0), (880.0, 290.0, 16.0), (470.0, 480.0, 16.0), (860.0, 460.0, 16.0), (1260.0, 760.0, 16.0)];

/// The faults of every figure of a frame, at each of its beats and in each room. `shown` goes with its caption.
pub fn faults(frame: &Frame, shown: Figure, words: &Catalogue) -> Vec<String> {
    let mut found = Vec::new();
    for (width, height, least_text) in ROOMS {
        for &figure in Figure::VARIANTS.iter().filter(|figure| figure.has_subject(frame)) {
            let board = figure.draw(frame, None, &Canvas::new(width, height, words));
            let mut faults: Vec<_> = board.scenes().flat_map(|scene| of_scene(scene, least_text)).collect();
            if figure == shown {
                faults.extend(unshown_keys(frame, board.still()));
            }
            found.extend(faults.into_iter().map(|fault| format!("{figure:?} at {width}: {fault}")));
        }
    }
    found.dedup();
    found
}

pub fn of_scene(scene: &Scene, least_text: f32) -> Vec<String> {
    let mut faults = Vec::new();
    let mut ids = HashSet::new();
    for mark in &scene.marks {
        let place = mark.place;
        let is_inside =
            |x: f32, y: f32| (-0.5..scene.width + 0.5).contains(&x) && (-0.5..scene.height + 0.5).contains(&y);
        if !is_inside(place.x, place.y) || !is_inside(place.right(), place.bottom()) {
            faults.push(format!("{:?} is clipped", mark.id));
        }
        if !ids.insert(mark.id) {
            faults.push(format!("{:?} is there twice", mark.id));
        }
    }
    let labels: Vec<_> = scene.labels().collect();
    for (index, &(text, place)) in labels.iter().enumerate() {
        if place.height < least_text {
            faults.push(format!("{text:?} is too small"));
        }
        let covered = labels[..index].iter().filter(|(_, other)| other.overlaps(place));
        faults.extend(covered.map(|(other, _)| format!("{text:?} overlaps {other:?}")));
    }
    faults
}

/// The keys that the caption names and the scene lacks.
fn unshown_keys(frame: &Frame, scene: &Scene) -> Vec<String> {
    let is_named =
        |name: &str| frame.caption.args.iter().any(|(_, arg)| matches!(arg, Arg::Code(code) if code == name));
    let is_shown = |key| scene.marks.iter().any(|mark| mark.subject.is_some_and(|(_, its)| its == key));
    let names = frame.census.keys.iter().filter(|key| !is_shown(key.key)).map(|key| frame.name(key.key));
    names.filter(|name| is_named(name)).map(|name| format!("the caption names {name}, which is not shown")).collect()
}

#[cfg(test)]
mod tests {
    use keyfall_words::Language;

    use super::*;
    use crate::canvas::Style;
    use crate::geometry::point;
    use crate::scene::{Align, Id};

    #[test]
    fn labels_that_overlap_or_are_clipped_or_small_are_found() {
        let words = Catalogue::new(Language::English);
        let canvas = Canvas::new(340.0, 210.0, &words);
        let mut scene = canvas.blank();
        for (index, (text, y)) in [("a", 50.0), ("b", 55.0), ("c", 208.0)].into_iter().enumerate() {
            scene.add(canvas.label(Id::Part("note", index), text.into(), point(9.0, y), Style::note(Align::Start)));
        }
        assert_eq!(of_scene(&scene, 12.0), [r#"Part("note", 2) is clipped"#, r#""b" overlaps "a""#]);
        assert_eq!(of_scene(&scene, 16.0).iter().filter(|fault| fault.ends_with("too small")).count(), 3);
    }
}
