//! The article: one essay, in which each figure adds an idea to the last.

use keyfall_embed::LIVE;
use keyfall_words::id;
use maud::html as markup;

use super::{Page, Subject, titled};
use crate::context::Context;
use crate::{figure, prose};

/// How many times as fast as usual every figure moves.
const SPEEDS: [(&str, &str); 4] = [("0.25", "¼×"), ("0.5", "½×"), ("1", "1×"), ("2", "2×")];

pub fn article(context: &Context) -> Page {
    let text = context.own(&context.library.article);
    let mut parts = text.splitn(3, "\n\n");
    let [title, lead, rest] = [(); 3].map(|()| parts.next().expect("the article has a title and a lead"));
    let title = title.trim_start_matches("# ");
    let content = markup! {
        article {
            h1 { (title) }
            p.lead { (prose::inline(context, lead)) }
            p.byline {
                (context.t(id!("site-reading-time")))
                label {
                    (context.t(id!("speed")))
                    select name="speed" {
                        @for (value, label) in SPEEDS { option value=(value) selected[value == "1"] { (label) } }
                    }
                }
            }
            (prose::with_figures(context, rest))
        }
        .starts {
            a.button.primary href=(Subject::Question(0).href(context)) { (context.t(id!("site-to-interview"))) }
            a.button href=(context.app("learn")) { (context.t(id!("site-to-course"))) }
        }
    };
    let preview = figure::preview_of(context, LIVE);
    Page { title: titled(title), description: prose::plain(lead), class: "reading", content, preview }
}
