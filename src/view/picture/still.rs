//! A figure that stands still, and is scaled to the width that it is given.

use keyfall_core::Key;
use keyfall_figures::{Canvas, Scene, svg};
use yew::prelude::*;

use crate::model::Still;
use crate::view::Ui;

#[derive(Clone, PartialEq)]
pub enum Style {
    /// With no words, and for the eye alone.
    Thumbnail,
    /// On paper, with a tag on each key that its question offers.
    Question(Vec<(Key, String)>),
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub ui: Ui,
    /// Until there is one, its room is kept.
    pub still: Option<Still>,
    pub style: Style,
}

pub fn painted(scene: &Scene) -> Html {
    Html::from_html_unchecked(svg::paint(scene).into())
}

#[component]
pub fn Print(Props { ui, still, style }: &Props) -> Html {
    let (class, width, height) = match style {
        Style::Thumbnail => ("thumbnail", 340.0, 210.0),
        Style::Question(_) => ("on-paper", 640.0, 280.0),
    };
    let Some(Still { figure, frame }) = still else { return html! { <div class={classes!("print", class)} /> } };
    let canvas = Canvas::new(width, height, &ui.text).asking(matches!(style, Style::Question(_)));
    let mut scene = figure.draw(frame, None, &canvas).still().clone();
    match style {
        Style::Thumbnail => {
            return html! {
                <div class={classes!("print", class)} aria-hidden="true">{ painted(&scene.wordless()) }</div>
            };
        }
        Style::Question(tags) => scene.tag(&canvas, tags),
    }
    let words: Vec<_> = scene.labels().map(|(text, _)| text).collect();
    let label = format!("{}: {}", ui.t(figure.title()), words.join("; "));
    html! {
        <div class={classes!("print", class)} role="img" aria-label={label}>
            { painted(&scene) }
            { legend(ui, &scene, frame) }
        </div>
    }
}

pub fn legend(ui: &Ui, scene: &Scene, frame: &keyfall_explain::Frame) -> Html {
    let entries =
        scene.legend(frame).into_iter().map(|(swatch, text)| html! { <li>{ painted(&swatch) }{ ui.say(text) }</li> });
    html! { <ul class="legend" aria-hidden="true">{ for entries }</ul> }
}
