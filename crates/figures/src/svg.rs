//! Paints a scene as SVG text, coloured by the classes of [`STYLESHEET`].

use std::fmt::{self, Display, Write};

use html_escape::encode_text;

use crate::geometry::Rect;
use crate::scene::{Align, Mark, Role, Scene, Shape};

/// It takes its colours from the page's tokens.
pub const STYLESHEET: &str = include_str!("../figure.css");

const HATCH: &str = r#"<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="7" height="7"/><rect width="3" height="7"/></pattern>"#;

/// One for each family of keys, in a square of 10 about the origin. The first family has none.
const GLYPHS: [&str; 5] =
    ["", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M0-5L5 4H-5z", "M0-5L5 0L0 5L-5 0z", "M-4-4h8v8h-8z"];
const SMALLEST_GLYPH: f32 = 4.0;

/// In a square of 10 from the origin.
const PERSON: &str = "M2.4 2.2a2.6 2.2 0 1 0 5.2 0a2.6 2.2 0 1 0-5.2 0M0 10a5 4.6 0 0 1 10 0z";
const DISK: &str = "M0 2a5 2 0 0 1 10 0v6.6a5 2 0 0 1-10 0zM10 2a5 2 0 0 1-10 0";

/// Each element but the first is on a line of its own, so that a page can tell which have changed.
pub fn paint(scene: &Scene) -> String {
    let [width, height] = [scene.width, scene.height].map(Tenths);
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let mut out = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" class="scene" {size}>{HATCH}"#);
    for mark in scene.marks.iter().filter(|mark| mark.opacity > 0.0) {
        write_mark(&mut out, mark).expect("a string takes any write");
    }
    out + "\n</svg>"
}

/// A length, to a tenth of a pixel. Whole numbers are several times quicker to write than floats are.
#[derive(Clone, Copy)]
struct Tenths(f32);

impl Display for Tenths {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0.abs() * 10.0).round() as u32;
        let sign = if self.0 < 0.0 { "-" } else { "" };
        match tenths % 10 {
            0 => write!(out, "{sign}{}", tenths / 10),
            tenth => write!(out, "{sign}{}.{tenth}", tenths / 10),
        }
    }
}

/// Starts an element. `transform` is applied before the mark's own turn.
fn open(out: &mut String, element: &str, class: &str, mark: &Mark, transform: &str) -> fmt::Result {
    let role: &str = mark.role.into();
    write!(out, "\n<{element} class=\"is-{role}{class}")?;
    if let Shape::Tile(Some(family)) | Shape::Band(family) | Shape::Bead(family) = mark.shape {
        write!(out, " family-{}", family % GLYPHS.len())?;
    }
    out.push('"');
    if mark.opacity < 1.0 {
        write!(out, r#" opacity="{}%""#, Tenths(100.0 * mark.opacity))?;
    }
    let centre = mark.place.centre();
    match (mark.turn, transform) {
        (0.0, "") => Ok(()),
        (0.0, _) => write!(out, r#" transform="{transform}""#),
        (turn, _) => {
            let [turn, x, y] = [turn, centre.x, centre.y].map(Tenths);
            write!(out, r#" transform="rotate({turn} {x} {y}){transform}""#)
        }
    }
}

/// Puts a drawing's origin at a place, and stretches each ten of its units to a width and a height.
fn fitted(Rect { x, y, width, height }: Rect) -> String {
    let [x, y, width, height] = [x, y, width, height].map(Tenths);
    format!("matrix({width}e-1 0 0 {height}e-1 {x} {y})")
}

fn write_mark(out: &mut String, mark: &Mark) -> fmt::Result {
    let place = mark.place;
    let centre = place.centre();
    let [x, y, width, height] = [place.x, place.y, place.width, place.height].map(Tenths);
    let line = |is_dashed: bool| if is_dashed { " line dashed" } else { " line" };
    match &mark.shape {
        Shape::Tile(family) => write_tile(out, mark, *family),
        Shape::Band(_) => write_tile(out, mark, None),
        Shape::Dot | Shape::Bead(_) => {
            open(out, "circle", "", mark, "")?;
            let [x, y, radius] = [centre.x, centre.y, place.width / 2.0].map(Tenths);
            write!(out, r#" cx="{x}" cy="{y}" r="{radius}"/>"#)
        }
        Shape::Person => open(out, "path", "", mark, &fitted(place)).and_then(|()| write!(out, r#" d="{PERSON}"/>"#)),
        Shape::Disk => open(out, "path", " disk", mark, &fitted(place)).and_then(|()| write!(out, r#" d="{DISK}"/>"#)),
        Shape::Line { is_dashed } => {
            open(out, "path", line(*is_dashed), mark, "")?;
            write!(out, r#" d="M{x} {y}l{width} {height}"/>"#)
        }
        Shape::Curve { points, is_dashed } => {
            open(out, "polyline", line(*is_dashed), mark, "")?;
            out.push_str(r#" points=""#);
            points.iter().try_for_each(|point| write!(out, "{} {} ", Tenths(point.x), Tenths(point.y)))?;
            out.write_str(r#""/>"#)
        }
        Shape::Label { text, face, align } => {
            let x = Tenths(match align {
                Align::Start => place.x,
                Align::Middle => centre.x,
                Align::End => place.right(),
            });
            let [face, align]: [&str; 2] = [face.into(), align.into()];
            let [y, size] = [centre.y, place.height.round()].map(Tenths);
            open(out, "text", &format!(" {face}"), mark, "")?;
            write!(out, r#" x="{x}" y="{y}" font-size="{size}" text-anchor="{align}">{}</text>"#, encode_text(text))
        }
    }
}

fn write_tile(out: &mut String, mark: &Mark, family: Option<usize>) -> fmt::Result {
    let place = mark.place;
    let side = place.width.min(place.height);
    let [x, y, width, height, corner] =
        [place.x, place.y, place.width, place.height, (side / 5.0).min(8.0)].map(Tenths);
    open(out, "rect", "", mark, "")?;
    write!(out, r#" x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}"/>"#)?;

    let size = (side * 0.36).min(12.0);
    let glyph = family.map_or("", |family| GLYPHS[family % GLYPHS.len()]);
    if size < SMALLEST_GLYPH || glyph.is_empty() || mark.role == Role::Ghost {
        return Ok(());
    }
    let centre = place.centre();
    open(out, "path", " glyph", mark, &fitted(Rect { x: centre.x, y: centre.y, width: size, height: size }))?;
    write!(out, r#" d="{glyph}"/>"#)
}
