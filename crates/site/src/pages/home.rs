//! The home page, which is mostly the living picture, and any figure alone for another site's frame.

use keyfall_core::Version;
use keyfall_course::demo::Demo;
use keyfall_embed::LIVE;
use keyfall_words::{id, message};
use maud::html as markup;

use super::{Page, Subject, titled};
use crate::context::Context;
use crate::figure;

pub fn home(context: &Context) -> Page {
    let ways = [
        (context.app("learn"), id!("course"), id!("course-lead")),
        (Subject::Myths.href(context), id!("tab-myths"), id!("myths-lead")),
        (context.app("sandbox"), id!("nav-sandbox"), id!("site-sandbox-lead")),
        (context.app("lab/own"), id!("lab-own"), id!("own-lead")),
        (context.app("class"), id!("nav-class"), id!("site-class-lead")),
        (context.app("drill"), id!("tab-drill"), id!("drill-lead")),
    ];
    let content = markup! {
        h1 { (context.t(id!("site-tagline"))) }
        (figure::live(context, LIVE, false, None))
        .starts {
            a.button.primary href=(Subject::Question(0).href(context)) { (context.t(id!("site-to-interview"))) }
            a.button href=(Subject::Article.href(context)) { (context.t(id!("site-to-article"))) }
        }
        p.claim { (context.t(id!("site-claim"))) }
        ul.tiles {
            @for (href, title, lead) in ways {
                li { a href=(href) { h2 { (context.t(title)) } p { (context.t(lead)) } } }
            }
        }
    };
    let [title, description] = [id!("site-title"), id!("site-description")].map(|id| context.t(id));
    Page { title, description, class: "front", content, preview: figure::preview_of(context, LIVE) }
}

pub fn alone(context: &Context, name: &str) -> Page {
    let title = context.t(Demo::named(name).map_or(id!("shop-title"), |demo| demo.figure.title()));
    let content = markup! {
        h1.unseen { (title) }
        (figure::live(context, name, false, None))
        a.credit href=(Subject::Home.href(context)) target="_blank" rel="noopener" {
            "Keyfall · " (Version::CURRENT.title()) " ↗"
        }
    };
    let description = context.say(&message!("site-figure-description", figure = title.as_str()));
    Page { title: titled(&title), description, class: "alone", content, preview: figure::preview_of(context, name) }
}
