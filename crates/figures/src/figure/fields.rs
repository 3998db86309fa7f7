//! Hashes as rows of fields, in the order in which the cycle comes to them. Expired fields fall.

use keyfall_explain::Frame;
use keyfall_explain::frame::{State, TimedField, TimedHash};
use keyfall_words::message;

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Before,
    Met,
    Freed,
}

struct Rows<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let visited = frame.hashes.iter().filter(|hash| hash.is_visited).count();
    let beats = [(Phase::Before, visited <= 1, 250.0), (Phase::Met, visited > 0, 450.0), (Phase::Freed, true, 600.0)];
    let rows = Rows { frame, canvas };
    Storyboard::of(Episode::new("fields", frame, visited as u64), &beats, |phase| rows.scene(phase))
}

fn is_gone(field: &TimedField) -> bool {
    matches!(field.state, State::Gone(_))
}

fn has_stale(hash: &TimedHash, phase: Phase) -> bool {
    hash.fields.iter().any(|field| field.state == State::Stale || (is_gone(field) && phase < Phase::Freed))
}

impl Rows<'_> {
    fn scene(&self, phase: Phase) -> Scene {
        let Rows { frame, canvas } = *self;
        let em = canvas.em;
        let mut scene = canvas.blank();
        let area = canvas.band(3.0, 2.4);
        let hashes = &frame.hashes;

        if hashes.len() as f32 * 2.7 * em <= area.height {
            let area = Rect { height: area.height.min(hashes.len() as f32 * 4.2 * em), ..area };
            let columns = hashes.iter().map(|hash| hash.fields.len()).max().unwrap_or(1);
            for (index, hash) in hashes.iter().enumerate() {
                self.row(&mut scene, hash, area.row(index, hashes.len()), columns, phase);
            }
        } else {
            for (hash, cell) in hashes.iter().zip(area.cells(hashes.len(), 2.6 * em)) {
                tile(&mut scene, hash, cell, phase);
            }
        }

        if hashes.len() > 1 {
            let text = canvas.say(message!("figure-hash-order", scanned = frame.version.rules().is_valkey()));
            scene.add(canvas.label(Id::Part("order", 0), text, point(0.0, 0.7 * em), Style::note(Align::Start)));
        }
        if hashes.iter().any(|hash| has_stale(hash, phase)) {
            let text = canvas.say(message!("figure-stale-fields"));
            let style = Style::news(Role::Stale, Align::Start);
            scene.add(canvas.label(Id::Part("stale", 0), text, point(0.0, 2.0 * em), style));
        }
        match frame.invocation {
            Some(_) => keys::exchange(&mut scene, frame, canvas, phase == Phase::Freed),
            None => {
                let at = point(canvas.width, canvas.height - em);
                scene.marks.extend(keys::some_of(canvas, hashes.len(), frame.timed_hashes as u64, at, Align::End));
                if frame.stats.expired_fields > 0 && phase == Phase::Freed {
                    let text = canvas.say(message!("figure-fields-freed", fields = frame.stats.expired_fields));
                    let style = Style::news(Role::Look, Align::Start);
                    scene.add(canvas.label(Id::Part("freed", 0), text, point(0.0, at.y), style));
                }
            }
        }
        scene
    }

    /// A hash's name, and then each field with its name and the time that it has left.
    fn row(&self, scene: &mut Scene, hash: &TimedHash, row: Rect, columns: usize, phase: Phase) {
        let Rows { frame, canvas } = *self;
        let em = canvas.em;
        let of = |name, number: u64| Id::Of(name, hash.key, number);
        let names = if canvas.is_narrow() { 6.0 } else { 8.0 } * em;
        let frame_place = Rect { x: row.x + names, width: row.width - names, ..row }.inset(0.12 * em);
        let columns = columns.min((frame_place.width / (5.2 * em)) as usize);
        let has_more = hash.count > columns;

        let name = canvas.fit(&frame.name(hash.key), names - 0.3 * em);
        scene.add(canvas.label(
            of("name", 0),
            name,
            point(row.x, row.centre().y),
            Style(Role::Ink, Face::Code, Align::Start),
        ));
        let is_emptied = phase == Phase::Freed && !has_more && hash.fields.iter().all(is_gone);
        let container =
            Mark::tile(Id::Key(hash.db, hash.key), frame_place, if is_emptied { Role::Ghost } else { Role::Well });
        scene.add(Mark { subject: Some((hash.db, hash.key)), ..container });
        if hash.is_visited && phase >= Phase::Met {
            scene.add(Mark::tile(of("met", 0), frame_place, Role::Ring));
        }

        let shown = &hash.fields[..hash.fields.len().min(columns - usize::from(has_more))];
        for (index, field) in shown.iter().enumerate() {
            let number = field.name.iter().fold(0, |sum: u64, &byte| sum.wrapping_mul(257).wrapping_add(byte.into()));
            let place = frame_place.column(index, columns).inset(0.16 * em);
            if is_gone(field) && phase == Phase::Freed {
                let name = canvas.fit(&String::from_utf8_lossy(&field.name), place.width - 0.3 * em);
                scene.add(Mark::tile(of("ghost", number), place, Role::Ghost));
                scene.add(canvas.label(of("ghost-name", number), name, place.centre(), Style::note(Align::Middle)));
                continue;
            }
            let (role, ink) = match (field.state, field.deadline) {
                (State::Alive, Some(_)) => (Role::Alive, Role::Inverse),
                (State::Alive, None) => (Role::Quiet, Role::Ink),
                _ => (Role::Stale, Role::Ink),
            };
            let state = match field.deadline {
                Some(_) if role == Role::Stale => message!("figure-field-expired"),
                Some(deadline) => message!("figure-field-left", left = deadline - frame.now),
                None => message!("figure-field-permanent"),
            };
            let name = canvas.fit(&String::from_utf8_lossy(&field.name), place.width - 0.3 * em);
            let line = |offset: f32| point(place.centre().x, place.centre().y + offset * em);
            let marks = [
                Mark::tile(of("field", number), place, role),
                canvas.label(of("field-name", number), name, line(-0.52), Style(ink, Face::Code, Align::Middle)),
                canvas.label(
                    of("field-state", number),
                    canvas.say(state),
                    line(0.52),
                    Style(ink, Face::Plain, Align::Middle),
                ),
            ];
            scene.marks.extend(marks.map(|mark| mark.falling(role == Role::Stale)));
        }
        if has_more {
            let text = canvas.say(message!("figure-more-fields", fields = hash.count - shown.len()));
            let at = frame_place.column(columns - 1, columns).centre();
            scene.add(canvas.label(of("more", 0), text, at, Style::note(Align::Middle)));
        }
    }
}

/// Among many hashes each is one tile, hatched if it holds an expired field.
fn tile(scene: &mut Scene, hash: &TimedHash, cell: Rect, phase: Phase) {
    let role = if has_stale(hash, phase) { Role::Stale } else { Role::Quiet };
    let mark = Mark::tile(Id::Key(hash.db, hash.key), cell.inset(2.0), role);
    scene.add(Mark { subject: Some((hash.db, hash.key)), ..mark });
    if hash.is_visited && phase >= Phase::Met {
        scene.add(Mark::tile(Id::Of("met", hash.key, 0), cell.inset(1.5), Role::Ring));
    }
}
