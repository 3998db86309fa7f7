//! A lesson's prose. It may come from a stranger, so elements are built one by one from a short list: HTML stays
//! text, an image is only its description, and a link must lead to the web or into Keyfall.

use pulldown_cmark::{Event, Parser, Tag};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// Anything nested deeper keeps only its text.
const DEEPEST: usize = 12;

pub fn markdown(text: &str) -> Html {
    let mut open = vec![VTag::new("div")];
    let mut too_deep = 0;
    for event in Parser::new(text) {
        let child = match event {
            Event::Start(_) if open.len() > DEEPEST => {
                too_deep += 1;
                continue;
            }
            Event::End(_) if too_deep > 0 => {
                too_deep -= 1;
                continue;
            }
            Event::Start(tag) => {
                open.push(element(&tag));
                continue;
            }
            Event::End(_) => open.pop().expect("every end has its start").into(),
            Event::Code(code) => html! { <code>{ code.to_string() }</code> },
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => text.to_string().into(),
            Event::HardBreak => html! { <br /> },
            Event::Rule => html! { <hr /> },
            _ => "\n".into(),
        };
        open.last_mut().expect("the outer element is never closed").add_child(child);
    }
    let mut outer = open.swap_remove(0);
    outer.add_attribute("class", "prose");
    outer.into()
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

fn element(tag: &Tag) -> VTag {
    let is_safe = |url: &str| ["https://", "http://", "#/"].iter().any(|start| url.starts_with(start));
    VTag::new(match tag {
        Tag::Link { dest_url, .. } if is_safe(dest_url) => {
            let mut link = VTag::new("a");
            link.add_attribute("href", dest_url.to_string());
            link.add_attribute("rel", "noopener noreferrer");
            return link;
        }
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "span",
    })
}
