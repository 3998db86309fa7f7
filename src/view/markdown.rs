//! A lesson's prose and headings.

use yew::prelude::*;

use crate::loader;

/// `crates/prose` sees to it that a stranger's text stays text.
pub fn markdown(text: &str) -> Html {
    Html::from_html_unchecked(format!(r#"<div class="prose">{}</div>"#, loader::prose(text)).into())
}

/// A heading, in which only code is marked up.
pub fn heading(text: &str) -> Html {
    let pieces = text.split('`').enumerate();
    pieces
        .map(|(index, piece)| {
            if index % 2 == 1 {
                html! { <code>{ piece }</code> }
            } else {
                piece.into()
            }
        })
        .collect()
}

/// The same as plain text, for a label or a tooltip.
pub fn plain_heading(text: &str) -> String {
    text.replace('`', "")
}
