//! The lessons, for reading. Their questions and challenges are in the app.

use keyfall_course::lesson::narrate;
use keyfall_sim::script::{Instruction, Line};
use keyfall_words::id;
use maud::Markup;
use maud::html as markup;

use super::{Page, Subject, titled};
use crate::context::{Context, Told};
use crate::{figure, prose};

pub fn contents(context: &Context) -> Page {
    let title = context.t(id!("site-lessons"));
    let content = markup! {
        h1 { (title) }
        ol.tiles {
            @for (index, told) in context.library.lessons.iter().enumerate() {
                @let lesson = context.own(&told.lesson);
                li {
                    a href=(Subject::Lesson(index).href(context)) {
                        h2 { (index + 1) ". " (lesson.title) }
                        p { (prose::plain(&lesson.summary)) }
                    }
                }
            }
        }
    };
    let preview = figure::preview_of(context, "lru");
    Page { title: titled(&title), description: context.t(id!("course-lead")), class: "listed", content, preview }
}

pub fn lesson(context: &Context, told: &Told) -> Page {
    let lesson = context.own(&told.lesson);
    let in_app = |page: usize| context.app(&format!("learn/{}?page={}", told.id, page + 1));
    let content = markup! {
        article {
            h1 { (lesson.title) }
            p.lead { (prose::plain(&lesson.summary)) }
            .starts { a.button.primary href=(in_app(0)) { (context.t(id!("site-take-lesson"))) } }
            @for (index, (page, still)) in lesson.pages.iter().zip(&told.stills).enumerate() {
                .prose { h2 { (prose::inline(context, &page.words.heading)) } }
                (prose::markdown(context, &page.words.prose))
                @if !page.listing.is_empty() { .listing { @for line in &page.listing { p { (listed(context, line)) } } } }
                @if let Some(still) = still { (figure::still(context, still)) }
                @if page.challenge.is_some() || (still.is_none() && !page.is_takeaway) {
                    p { a href=(in_app(index)) { (context.t(id!("site-try-it"))) } }
                } @else {
                    (prose::markdown(context, &page.words.then))
                }
            }
        }
    };
    let stills: Vec<_> = told.stills.iter().flatten().collect();
    let preview = figure::preview_of_still(context, stills.get(1).unwrap_or(&stills[0]));
    Page {
        title: titled(&lesson.title),
        description: prose::plain(&lesson.summary),
        class: "reading",
        content,
        preview,
    }
}

/// A directive is put into words.
fn listed(context: &Context, line: &str) -> Markup {
    let directive = Line::parse(line).ok().map(|line| line.instruction);
    let words = if let Some(Instruction::Directive(directive)) = directive { narrate(&directive) } else { None };
    words.map_or_else(|| markup! { code { (line) } }, |words| context.rich(&words))
}
