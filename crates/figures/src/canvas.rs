//! The room and the language that a figure is drawn for, and the labels that depend on them.

use keyfall_words::{Catalogue, Message};

use crate::geometry::{Point, Rect, rect};
use crate::scene::{Align, Face, Id, Mark, Role, Scene, Shape};

/// Every figure has a layout for this many letters' heights, across and down.
const LEAST_EMS: (f32, f32) = (28.0, 17.0);
const SMALLEST_TEXT: f32 = 12.0;
/// What can be read across a room. A figure takes its narrow layout before it goes below this.
const SLIDE_TEXT: f32 = 16.0;
const LARGEST_TEXT: f32 = 28.0;
/// With this many across, there is room for two things side by side.
const WIDE_EMS: f32 = 38.0;

#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub width: f32,
    pub height: f32,
    /// The size of all text, and the unit of every layout.
    pub em: f32,
    /// A question is open, so nothing states the rule that answers it.
    pub is_asking: bool,
    words: &'a Catalogue,
}

impl Canvas<'_> {
    /// A room too small for the smallest text gets a larger scene, which a painter scales down.
    pub fn new(width: f32, height: f32, words: &Catalogue) -> Canvas<'_> {
        let across = (width / WIDE_EMS).max((width / LEAST_EMS.0).min(SLIDE_TEXT));
        let most = across.min(height / LEAST_EMS.1);
        // Beyond that size, more room goes mostly to the picture.
        let em = most.min(SLIDE_TEXT + (most - SLIDE_TEXT) / 2.0).floor().clamp(SMALLEST_TEXT, LARGEST_TEXT);
        Canvas { width: width.max(LEAST_EMS.0 * em), height: height.max(LEAST_EMS.1 * em), em, is_asking: false, words }
    }

    pub fn asking(mut self, is_asking: bool) -> Self {
        self.is_asking = is_asking;
        self
    }

    /// For larger labels.
    pub(crate) fn enlarged(mut self, factor: f32) -> Self {
        self.em = (self.em * factor).round();
        self
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.width < WIDE_EMS * self.em
    }

    pub(crate) fn blank(&self) -> Scene {
        Scene { width: self.width, height: self.height, marks: Vec::new() }
    }

    /// The full width, less so many ems above and below.
    pub(crate) fn band(&self, above: f32, below: f32) -> Rect {
        let margin = 0.25 * self.em;
        rect(margin, above * self.em, self.width - 2.0 * margin, self.height - (above + below) * self.em)
    }

    pub(crate) fn say(&self, message: Message) -> String {
        self.words.plain(&message)
    }

    /// An estimate from above, since no font is at hand.
    pub(crate) fn measure(&self, text: &str, face: Face) -> f32 {
        let ems = |letter: char| match (letter, face) {
            ('\u{2000}'.., _) => 1.0,
            (_, Face::Code) => 0.6,
            (' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | '\'', _) => 0.3,
            ('f' | 'r' | 't' | '(' | ')', _) => 0.42,
            ('m' | 'w' | 'M' | 'W' | '%', _) => 0.98,
            ('A'..='Z', _) => 0.72,
            _ => 0.63,
        };
        let weight = if face == Face::Bold { 1.03 } else { 1.0 };
        text.chars().map(ems).sum::<f32>() * weight * self.em
    }

    /// A user's text, cut short to a width.
    pub(crate) fn fit(&self, text: &str, width: f32) -> String {
        let starts = text.char_indices().rev().map(|(end, _)| format!("{}…", text[..end].trim_end_matches('…')));
        let mut shorter = std::iter::once(text.to_owned()).chain(starts);
        shorter.find(|text| self.measure(text, Face::Code) <= width).unwrap_or_default()
    }

    /// `at` is halfway up the text. A label that would cross a side of the scene is moved in.
    pub(crate) fn label(&self, id: Id, text: String, at: Point, style: Style) -> Mark {
        let Style(role, face, align) = style;
        let place = self.within(at, align, self.measure(&text, face), self.em);
        Mark::new(id, Shape::Label { text, face, align }, place, role)
    }

    /// A label on a tile of the style's role.
    pub(crate) fn pill(&self, name: &'static str, text: String, at: Point, style: Style) -> [Mark; 2] {
        let Style(role, face, align) = style;
        let place = self.within(at, align, self.measure(&text, face) + 1.2 * self.em, 1.75 * self.em);
        let ink = if role == Role::Well { Role::Ink } else { Role::Inverse };
        let label = self.label(Id::Part(name, 1), text, place.centre(), Style(ink, face, Align::Middle));
        [Mark::tile(Id::Part(name, 0), place, role), label]
    }

    fn within(&self, at: Point, align: Align, width: f32, height: f32) -> Rect {
        let x = match align {
            Align::Start => at.x,
            Align::Middle => at.x - width / 2.0,
            Align::End => at.x - width,
        };
        rect(x.min(self.width - width).max(0.0), at.y - height / 2.0, width, height)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Style(pub Role, pub Face, pub Align);

impl Style {
    /// For what names a part of the figure.
    pub fn note(align: Align) -> Style {
        Style(Role::Soft, Face::Plain, align)
    }

    /// For what tells what happened.
    pub fn news(role: Role, align: Align) -> Style {
        Style(role, Face::Bold, align)
    }
}
