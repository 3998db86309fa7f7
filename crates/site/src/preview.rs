//! The picture that a chat or a feed shows for a link. It has no words, so it needs no font.

use anyhow::{Context, Result};
use keyfall_figures::{Scene, svg};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

/// The scene is drawn at this size, and enlarged to fill the image within a margin.
pub const ROOM: (f32, f32) = (740.0, 360.0);
pub const SIZE: (u32, u32) = (1200, 630);
const SCALE: f32 = 1.5;

pub fn picture(scene: &Scene) -> String {
    svg::paint(&scene.clone().wordless())
}

pub fn png(picture: &str) -> Result<Vec<u8>> {
    let options = Options { style_sheet: Some(include_str!("../preview.css").to_owned()), ..Options::default() };
    let mut image = Pixmap::new(SIZE.0, SIZE.1).context("an image with no area")?;
    image.fill(Color::WHITE);
    let [x, y] = [SIZE.0 as f32 - SCALE * ROOM.0, SIZE.1 as f32 - SCALE * ROOM.1].map(|spare| spare / 2.0);
    let placing = Transform::from_scale(SCALE, SCALE).post_translate(x, y);
    resvg::render(&Tree::from_str(picture, &options, &Resolvers::default())?, placing, &mut image.as_mut());
    Ok(image.encode_png()?)
}
