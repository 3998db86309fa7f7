//! Paints a scene as SVG text, coloured by the classes of [`STYLESHEET`].

use html_escape::encode_text;

use crate::geometry::Rect;
use crate::scene::{Align, Mark, Role, Scene, Shape};

/// It takes its colours from the page's tokens.
pub const STYLESHEET: &str = include_str!("../figure.css");

const HATCH: &str = r#"<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse"
patternTransform="rotate(45)"><rect width="7" height="7"/><rect width="3" height="7"/></pattern>"#;

/// One for each family of keys, in a square of 10 about the origin. The first family has none.
const GLYPHS: [&str; 5] =
    ["", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M0-5L5 4H-5z", "M0-5L5 0L0 5L-5 0z", "M-4-4h8v8h-8z"];
const SMALLEST_GLYPH: f32 = 4.0;

pub fn paint(scene: &Scene) -> String {
    let Scene { width, height, marks } = scene;
    let marks: String = marks.iter().filter(|mark| mark.opacity > 0.0).map(mark).collect();
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" class="scene" {size}>{HATCH}{marks}</svg>"#)
}

fn mark(mark: &Mark) -> String {
    let Rect { x, y, width, height } = mark.place;
    let centre = mark.place.centre();
    let dashes = |is_dashed: bool| if is_dashed { " dashed" } else { "" };
    let body = match &mark.shape {
        Shape::Tile(family) => tile(mark, *family),
        Shape::Band(_) => tile(mark, None),
        Shape::Dot => format!(r#"<circle cx="{:.1}" cy="{:.1}" r="{:.1}"/>"#, centre.x, centre.y, width / 2.0),
        Shape::Line { is_dashed } => {
            format!(r#"<path class="line{}" d="M{x:.1} {y:.1}l{width:.1} {height:.1}"/>"#, dashes(*is_dashed))
        }
        Shape::Curve { points, is_dashed } => {
            let points: String = points.iter().map(|point| format!("{:.1} {:.1} ", point.x, point.y)).collect();
            format!(r#"<polyline class="line{}" points="{points}"/>"#, dashes(*is_dashed))
        }
        Shape::Label { text, face, align } => {
            let x = match align {
                Align::Start => x,
                Align::Middle => centre.x,
                Align::End => mark.place.right(),
            };
            let [face, align]: [&str; 2] = [face.into(), align.into()];
            let place = format!(r#"x="{x:.1}" y="{:.1}" font-size="{height:.0}" text-anchor="{align}""#, centre.y);
            format!(r#"<text class="{face}" {place}>{}</text>"#, encode_text(text))
        }
    };
    let role: &str = mark.role.into();
    let family = match mark.shape {
        Shape::Tile(Some(family)) | Shape::Band(family) => family % GLYPHS.len(),
        _ => 0,
    };
    let turn = format!("rotate({:.1} {:.1} {:.1})", mark.turn, centre.x, centre.y);
    format!(r#"<g class="is-{role} family-{family}" opacity="{:.2}" transform="{turn}">{body}</g>"#, mark.opacity)
}

fn tile(mark: &Mark, family: Option<usize>) -> String {
    let Rect { x, y, width, height } = mark.place;
    let side = width.min(height);
    let corner = (side / 5.0).min(8.0);
    let body = format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{corner:.1}"/>"#);

    let size = (side * 0.36).min(12.0);
    match family.map(|family| GLYPHS[family % GLYPHS.len()]) {
        Some(glyph) if size >= SMALLEST_GLYPH && !glyph.is_empty() && mark.role != Role::Ghost => {
            let centre = mark.place.centre();
            let place = format!("translate({:.1} {:.1}) scale({:.2})", centre.x, centre.y, size / 10.0);
            format!(r#"{body}<path class="glyph" transform="{place}" d="{glyph}"/>"#)
        }
        _ => body,
    }
}
