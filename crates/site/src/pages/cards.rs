//! Myths, follow-up questions and incidents: each is one page of a deck, and leads to its run in the app.

use keyfall_course::lesson;
use keyfall_words::id;
use maud::{Markup, html as markup};

use super::{Page, Subject, titled};
use crate::context::{Context, Told};
use crate::{figure, prose};

pub fn page_of<'a>(context: &Context, told: &'a Told) -> &'a lesson::Page {
    &context.own(&told.lesson).pages[0]
}

/// A belief is in quotation marks.
pub fn heading(context: &Context, page: &lesson::Page) -> Markup {
    let words = prose::inline(context, &page.words.heading);
    markup! { @if page.verdict.is_some() { q { (words) } } @else { (words) } }
}

pub fn verdict(context: &Context, page: &lesson::Page) -> Markup {
    let Some(verdict) = page.verdict else { return Markup::default() };
    let class: &str = verdict.into();
    markup! { p.held { b.(class) { (context.t(verdict.label())) } span { (prose::inline(context, &page.words.held)) } } }
}

pub fn card(context: &Context, told: &Told) -> Page {
    let page = page_of(context, told);
    let action = if page.challenge.is_some() { id!("diagnose") } else { id!("site-step-through") };
    let (list, all) = match page.verdict {
        Some(_) => (Subject::Myths, id!("all-myths")),
        None => (Subject::Interview, id!("all-interview")),
    };
    let content = markup! {
        h1 { (heading(context, page)) }
        .answer { (verdict(context, page)) (prose::markdown(context, &page.words.prose)) }
        @if let Some(still) = &told.stills[0] { (figure::still(context, still)) }
        .starts {
            a.button.primary href=(context.app(&format!("learn/{}", told.id))) { (context.t(action)) }
            a.button href=(list.href(context)) { (context.t(all)) }
        }
    };
    let preview = match &told.stills[0] {
        Some(still) => figure::preview_of_still(context, still),
        None => figure::preview_of(context, "gate"),
    };
    let description = prose::plain(&page.words.prose);
    Page { title: titled(&page.words.heading), description, class: "asked", content, preview }
}

pub fn myths(context: &Context) -> Page {
    let title = context.t(id!("site-myths"));
    let description = context.t(id!("myths-lead"));
    let content = markup! {
        h1 { (title) }
        p.lead { (description) }
        ol.tiles {
            @for (index, told) in context.library.myths.iter().enumerate() {
                @let page = page_of(context, told);
                li {
                    a href=(Subject::Myth(index).href(context)) {
                        h2 { (heading(context, page)) }
                        (verdict(context, page))
                        @if let Some(still) = &told.stills[0] { (figure::thumbnail(context, still)) }
                    }
                }
            }
        }
    };
    Page { title: titled(&title), description, class: "listed", content, preview: figure::preview_of(context, "sweep") }
}
