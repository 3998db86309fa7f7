//! The HTML around a page: what search engines and link previews read, its styles and scripts, and the header.

use anyhow::Result;
use keyfall_core::Version;
use keyfall_words::{Language, id};
use maud::{DOCTYPE, Markup, PreEscaped, html as markup};
use strum::VariantArray;
use url::Url;

use crate::assets::{Assets, compact, read};
use crate::context::{Context, Library, Linking};
use crate::pages::{Page, Subject};
use crate::preview;

const ICON: &str = include_str!("../../../static/icon.txt");
const SITE_SCRIPTS: [&str; 4] = [
    include_str!("../../../static/scripts/paint.js"),
    include_str!("../../../static/scripts/site.js"),
    include_str!("../../../static/scripts/assets.js"),
    include_str!("../../../static/scripts/figures.js"),
];
const DOOR_SCRIPTS: [&str; 2] =
    [include_str!("../../../static/scripts/rescue.js"), include_str!("../../../static/scripts/router.js")];

pub struct Site {
    pub assets: Assets,
    /// Where it is published.
    pub address: Option<Url>,
}

fn tag(language: Language) -> &'static str {
    match language {
        Language::English => "en",
        Language::Chinese => "zh-Hans",
    }
}

impl Site {
    /// A path from the top of the site, as others must be given it.
    fn public(&self, context: &Context, path: &str) -> String {
        self.address.as_ref().map_or_else(|| context.top(), Url::to_string) + path
    }

    pub fn page(&self, context: &Context, subject: &Subject, page: &Page, preview: &str) -> Markup {
        let path = subject.path_in(context.language, context.library);
        markup! {
            (DOCTYPE)
            html lang=(tag(context.language)) {
                head {
                    (self.head(context, page, &SITE_SCRIPTS))
                    (self.about(context, subject, page, &path, preview))
                    (self.asset_names(context, |name| name.starts_with("embed")))
                }
                body { (body(context, subject, page)) }
            }
        }
    }

    /// The top of the site. It is the home page, in the visitor's language, and with a fragment it is the app.
    pub fn front_door(&self, library: &Library) -> Result<Markup> {
        let context = Context::new(library, Language::English, Linking::Folders { depth: 0 });
        let page = Subject::Home.page(&context);
        let preview = self.assets.add_preview(&page.preview)?;
        let head = markup! {
            (self.about(&context, &Subject::Home, &page, "", &preview))
            (self.asset_names(&context, |_| true))
        };
        let chinese = Context::new(library, Language::Chinese, context.linking);
        self.door(&context, &page, head, template(&chinese, &Subject::Home))
    }

    /// `others` are the pages that it can show in place of its own.
    pub fn door(&self, context: &Context, page: &Page, head: Markup, others: Markup) -> Result<Markup> {
        Ok(markup! {
            (DOCTYPE)
            html lang="en" {
                head {
                    (self.head(context, page, &[&SITE_SCRIPTS[..], &DOOR_SCRIPTS].concat()))
                    (PreEscaped(compact(&read("static/rescue.html")?)))
                    (head)
                    (others)
                }
                body data-page="en/home/" data-figures=(Subject::figures().collect::<Vec<_>>().join(" ")) {
                    (body(context, &Subject::Home, page))
                    p.opening { "Keyfall is opening… " span lang="zh-Hans" { "正在打开……" } }
                    script { "route(location.hash)" }
                }
            }
        })
    }

    fn head(&self, context: &Context, page: &Page, scripts: &[&str]) -> Markup {
        markup! {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (page.title) }
            meta name="description" content=(page.description);
            meta name="top" content=(context.top());
            link rel="icon" href=(ICON.trim());
            style { (PreEscaped(&self.assets.common_style)) }
            style #site-style { (PreEscaped(&self.assets.site_style)) }
            script { (PreEscaped(compact(&scripts.concat()))) }
        }
    }

    fn about(&self, context: &Context, subject: &Subject, page: &Page, path: &str, preview: &str) -> Markup {
        let in_language = |language: Language| subject.path_in(language, context.library);
        let default = if matches!(subject, Subject::Home) { String::new() } else { in_language(Language::English) };
        markup! {
            @if self.address.is_some() {
                link rel="canonical" href=(self.public(context, path));
                meta property="og:url" content=(self.public(context, path));
            }
            @for &language in Language::VARIANTS {
                link rel="alternate" hreflang=(tag(language)) href=(self.public(context, &in_language(language)));
            }
            link rel="alternate" hreflang="x-default" href=(self.public(context, &default));
            meta property="og:type" content="website";
            meta property="og:title" content=(page.title);
            meta property="og:description" content=(page.description);
            meta property="og:image" content=(self.public(context, preview));
            meta property="og:image:width" content=(preview::SIZE.0);
            meta property="og:image:height" content=(preview::SIZE.1);
            meta name="twitter:card" content="summary_large_image";
        }
    }

    fn asset_names(&self, context: &Context, is_wanted: fn(&str) -> bool) -> Markup {
        markup! {
            @for (name, hashed) in self.assets.names.iter().filter(|(name, _)| is_wanted(name)) {
                meta name={ "asset " (name) } content={ (context.top()) (hashed) };
            }
        }
    }
}

/// A page that the top of the site can show without leaving itself.
pub fn template(context: &Context, subject: &Subject) -> Markup {
    let page = subject.page(context);
    let path = subject.path_in(context.language, context.library);
    markup! { template data-page=(path) data-title=(page.title) { (body(context, subject, &page)) } }
}

fn body(context: &Context, subject: &Subject, page: &Page) -> Markup {
    let is_alone = matches!(subject, Subject::Figure(_));
    markup! {
        @if !is_alone { (header(context, subject)) }
        main.(page.class) { (page.content) }
        @if !is_alone { (footer(context)) }
    }
}

fn header(context: &Context, subject: &Subject) -> Markup {
    let (other, name) = match context.language {
        Language::English => (Language::Chinese, "中文"),
        Language::Chinese => (Language::English, "English"),
    };
    let path = subject.path(context.library);
    let sections = [
        (id!("nav-read"), context.site(""), path.is_empty()),
        (id!("nav-learn"), context.app("learn"), path.starts_with("learn/")),
        (id!("tab-interview"), context.site("interview/"), path.starts_with("interview/")),
        (id!("tab-myths"), context.site("myths/"), path.starts_with("myths/")),
        (id!("nav-sandbox"), context.app("sandbox"), false),
        (id!("nav-lab"), context.app("lab"), false),
        (id!("nav-class"), context.app("class"), false),
    ];
    let links = markup! {
        nav aria-label=(context.t(id!("nav"))) {
            @for (label, href, is_current) in &sections {
                a href=(href) aria-current=[is_current.then_some("page")] { (context.t(*label)) }
            }
        }
    };
    markup! {
        header.top {
            a.name href=(context.site("home/")) { "Keyfall" }
            (links)
            a.version href=(context.app("sandbox?about=1")) { (Version::CURRENT.title()) }
            a.language href=(context.site_in(other, &path)) lang=(tag(other)) hreflang=(tag(other)) { (name) }
            details { summary.icon.icon-menu aria-label=(context.t(id!("menu"))) {} (links) }
        }
    }
}

fn footer(context: &Context) -> Markup {
    markup! {
        footer.bottom {
            @if matches!(context.linking, Linking::Folders { .. }) {
                a href=(context.site("learn/")) { (context.t(id!("site-lessons"))) }
            }
            a href=(context.site("cheatsheet/")) { (context.t(id!("cheat-sheet"))) }
            p { (context.t(id!("not-affiliated"))) }
        }
    }
}
