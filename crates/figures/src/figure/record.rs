//! What one string key is made of in each version: a box for each allocation, as wide as its bytes.

use enumset::EnumSet;
use keyfall_core::profile::layout::{HeaderPart, Part};
use keyfall_core::store::value::{Encoding, Type};
use keyfall_core::{Bytes, Version};
use keyfall_explain::Frame;
use keyfall_explain::topics::usage::Bits;
use keyfall_words::{MessageId, id, message};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const VERSIONS: [Version; 3] = [Version::V7_2, Version::V8_8, Version::Valkey9_1];
/// A longer value is drawn as if it were this long, or the other boxes would be slivers.
const WIDEST: Bytes = Bytes(128);
/// The type, the encoding, the 24 bits and the count of references.
const HEADER_BITS: f32 = 64.0;

/// The key that the frame is about, if it is a string of letters.
pub fn subject(frame: &Frame) -> Option<&Bits> {
    frame.bits.as_ref().filter(|bits| bits.kind == Type::String && bits.encoding != Encoding::Int)
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("record", frame, 0);
    let Some(key) = subject(frame) else { return Storyboard::blank(episode, canvas) };
    Storyboard::of(episode, &[((), true, 900.0)], |()| scene(frame, canvas, key))
}

fn scene(frame: &Frame, canvas: &Canvas, key: &Bits) -> Scene {
    let em = canvas.em;
    let mut scene = canvas.blank();
    let name = frame.names.length(key.key);
    let rows = VERSIONS.map(|version| version.layout().string_key(name, key.length as u64, key.has_deadline));
    let drawn = |row: &Vec<(_, Bytes)>| row.iter().map(|&(_, bytes)| bytes.min(WIDEST).0).sum::<u64>();
    let has_header = !canvas.is_narrow() && canvas.height > 21.0 * em;
    let area = canvas.band(0.0, if has_header { 6.0 } else { 2.3 });
    // The scale leaves room for a deadline, so that a box which gains one is seen to grow.
    let widest = VERSIONS.map(|version| drawn(&version.layout().string_key(name, key.length as u64, true)));
    let scale = area.width / widest.into_iter().max().unwrap_or(1) as f32;

    for (index, (version, allocations)) in VERSIONS.into_iter().zip(&rows).enumerate() {
        let row = area.row(index, VERSIONS.len());
        let is_running = version.layout() == frame.version.layout();
        let total: Bytes = allocations.iter().map(|&(_, bytes)| bytes).sum();
        let text = message!("figure-record", version = version.title(), bytes = total.0, pieces = allocations.len());
        let style = if is_running { Style::news(Role::Ink, Align::Start) } else { Style::note(Align::Start) };
        scene.add(canvas.label(Id::Part("version", index), canvas.say(text), point(row.x, row.y + 0.8 * em), style));

        let mut place = Rect { y: row.y + 1.6 * em, width: 0.0, height: (row.height - 2.0 * em).min(3.6 * em), ..row };
        for &(parts, bytes) in allocations {
            place = Rect { x: place.right(), width: bytes.min(WIDEST).0 as f32 * scale, ..place };
            let number = index * 8 + parts.iter().next().map_or(0, |part| part as usize);
            let role = if parts.contains(Part::Value) { Role::Alive } else { Role::Look };
            let tile = Mark::tile(Id::Part("allocation", number), place.inset(1.5), role);
            scene.add(Mark { subject: Some((key.db, key.key)), ..tile });
            describe(&mut scene, canvas, number, place, parts, bytes);
        }
    }
    if has_header {
        header(&mut scene, frame, canvas, Rect { y: area.bottom() + 1.6 * em, height: 1.7 * em, ..area });
    }
    keys::exchange(&mut scene, frame, canvas, true);
    scene
}

fn word(part: Part) -> MessageId {
    match part {
        Part::Entry => id!("figure-part-entry"),
        Part::Object => id!("figure-part-object"),
        Part::Name => id!("figure-part-name"),
        Part::Deadline => id!("figure-part-deadline"),
        Part::Value => id!("figure-part-value"),
    }
}

/// What a box holds and its bytes, as far as they fit in it.
fn describe(scene: &mut Scene, canvas: &Canvas, number: usize, place: Rect, parts: EnumSet<Part>, bytes: Bytes) {
    let words: Vec<_> = parts.iter().map(|part| canvas.say(message!(word(part)))).collect();
    let fits = |text: &String| canvas.measure(text, Face::Plain) + 2.0 <= place.width;
    let together = if words.len() > 2 { canvas.say(message!("figure-all-parts")) } else { format!("{}+", words[0]) };
    let what = [words.join(" + "), words.join("+"), together].into_iter().find(fits);
    let lines: Vec<_> =
        what.into_iter().chain([format!("{} B", bytes.0), bytes.0.to_string()].into_iter().find(fits)).collect();
    let first = place.centre().y - 0.55 * canvas.em * (lines.len() as f32 - 1.0);
    for (line, text) in lines.into_iter().enumerate() {
        let at = point(place.centre().x, first + 1.1 * canvas.em * line as f32);
        scene.add(canvas.label(
            Id::Part("holds", 2 * number + line),
            text,
            at,
            Style(Role::Inverse, Face::Plain, Align::Middle),
        ));
    }
}

/// Where the running version keeps the 24 bits.
fn header(scene: &mut Scene, frame: &Frame, canvas: &Canvas, strip: Rect) {
    let text = canvas.say(message!("figure-header", version = frame.version.title()));
    let at = point(strip.x, strip.y - 0.7 * canvas.em);
    scene.add(canvas.label(Id::Part("header-title", 0), text, at, Style::note(Align::Start)));
    let mut place = Rect { width: 0.0, ..strip };
    for &(part, bits) in frame.version.layout().header {
        place = Rect { x: place.right(), width: strip.width * bits as f32 / HEADER_BITS, ..place };
        let (role, ink) = if part == HeaderPart::Lru { (Role::Ink, Role::Inverse) } else { (Role::Well, Role::Ink) };
        scene.add(Mark::tile(Id::Part("header", part as usize), place.inset(1.0), role));
        let name: &str = part.into();
        let fits = |text: &String| canvas.measure(text, Face::Code) <= place.width;
        let text =
            [format!("{name} {bits}"), name.to_owned(), bits.to_string()].into_iter().find(fits).unwrap_or_default();
        let style = Style(ink, Face::Code, Align::Middle);
        scene.add(canvas.label(Id::Part("header-part", part as usize), text, place.centre(), style));
    }
}
