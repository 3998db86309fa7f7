//! The project's own Markdown, as HTML.
//!
//! `![What to try](figure:sweep)` on a line of its own is a live figure, and `[dead](tone:stale)` has a mark's colour.

use maud::{Markup, PreEscaped, html as markup};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::context::Context;
use crate::figure;

/// A line that stands for a figure: what to try with it, and its name.
pub fn figure_line(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("![")?.strip_suffix(')')?.split_once("](figure:")
}

pub fn with_figures(context: &Context, text: &str) -> Markup {
    let stretches = text.split_inclusive("\n\n").collect::<Vec<_>>();
    let is_prose = |stretch: &&str| figure_line(stretch.trim()).is_none();
    markup! {
        @for run in stretches.chunk_by(|one, other| is_prose(one) && is_prose(other)) {
            @if let Some((advice, name)) = figure_line(run[0].trim()) {
                (figure::live(context, name, true, Some(inline(context, advice))))
            } @else {
                (markdown(context, &run.concat()))
            }
        }
    }
}

pub fn markdown(context: &Context, text: &str) -> Markup {
    markup! { @if !text.trim().is_empty() { .prose { (render(context, Parser::new(text))) } } }
}

/// One line, with no paragraph around it.
pub fn inline(context: &Context, text: &str) -> Markup {
    let is_paragraph = |event: &Event| matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph));
    render(context, Parser::new(text).filter(|event| !is_paragraph(event)))
}

/// The words of its first paragraph.
pub fn plain(text: &str) -> String {
    let first = Parser::new(text).take_while(|event| *event != Event::End(TagEnd::Paragraph));
    first
        .filter_map(
            |event| if let Event::Text(text) | Event::Code(text) = event { Some(text.to_string()) } else { None },
        )
        .collect()
}

/// For an address.
pub fn slug(heading: &str) -> String {
    let heading = heading.to_lowercase().replace('\'', "");
    let words = heading.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn render<'a>(context: &Context, events: impl Iterator<Item = Event<'a>>) -> Markup {
    let mut is_toned = false;
    let events = events.map(|event| match event {
        Event::Start(Tag::Link { ref dest_url, .. }) if let Some(tone) = dest_url.strip_prefix("tone:") => {
            is_toned = true;
            Event::InlineHtml(format!(r#"<span class="tone-{tone}">"#).into())
        }
        Event::End(TagEnd::Link) if std::mem::take(&mut is_toned) => Event::InlineHtml("</span>".into()),
        Event::Start(Tag::Link { link_type, dest_url, title, id }) if dest_url.starts_with("#/") => {
            Event::Start(Tag::Link { link_type, dest_url: context.app(&dest_url[2..]).into(), title, id })
        }
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    });
    let mut out = String::new();
    pulldown_cmark::html::push_html(&mut out, events);
    PreEscaped(out)
}
