//! The site with everything inside it, so that it runs from a file.

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use keyfall_words::Language;
use maud::{Markup, PreEscaped, html as markup};
use strum::VariantArray;

use crate::context::{Context, Library, Linking};
use crate::document::{Site, template};
use crate::pages::Subject;

pub fn write(site: &Site, library: &Library, subjects: &[Subject]) -> Result<Markup> {
    let mut assets = Vec::new();
    for name in site.assets.names.keys() {
        let bytes = site.assets.bytes(name)?;
        assets.push((name, if name.ends_with(".wasm") { STANDARD.encode(bytes) } else { String::from_utf8(bytes)? }));
    }
    let head = markup! { @for (name, text) in assets { script type="text/plain" id=(name) { (PreEscaped(text)) } } };

    // The app has the lessons themselves, so their pages for reading are left out.
    let is_wanted = |subject: &&Subject| !matches!(subject, Subject::Lessons | Subject::Lesson(_));
    let contexts: Vec<_> =
        Language::VARIANTS.iter().map(|&language| Context::new(library, language, Linking::Fragments)).collect();
    let others = markup! {
        @for context in &contexts { @for subject in subjects.iter().filter(is_wanted) { (template(context, subject)) } }
    };
    site.door(&contexts[0], &Subject::Home.page(&contexts[0]), head, others)
}
