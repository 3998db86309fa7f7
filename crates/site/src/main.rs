//! Writes the site around the compiled programs. Trunk runs it after each build, from the top of the project, with
//! its staging folder. `KEYFALL_ADDRESS` is where the site will be published, if that is known.

mod assets;
mod context;
mod document;
mod figure;
mod pages;
mod preview;
mod prose;
mod single_file;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context as _, Result, ensure};
use keyfall_words::Language;
use maud::{PreEscaped, html as markup};
use strum::VariantArray;
use url::Url;

use crate::assets::Assets;
use crate::context::{Context, Library, Linking};
use crate::document::Site;
use crate::pages::Subject;

fn main() -> Result<()> {
    let folder = PathBuf::from(env::var("TRUNK_STAGING_DIR").context("TRUNK_STAGING_DIR")?);
    let address = env::var("KEYFALL_ADDRESS").ok().filter(|address| !address.is_empty());
    let address = address.as_deref().map(public_address).transpose()?;
    let library = Library::read()?;
    let subjects = Subject::all(&library);
    let site = Site { assets: Assets::gather(&folder)?, address };

    let mut urls = Vec::new();
    for subject in &subjects {
        for &language in Language::VARIANTS {
            let path = subject.path_in(language, &library);
            let context = Context::new(&library, language, Linking::Folders { depth: path.matches('/').count() });
            let page = subject.page(&context);
            let preview = site.assets.add_preview(&page.preview)?;
            fs::create_dir_all(folder.join(&path))?;
            fs::write(folder.join(&path).join("index.html"), site.page(&context, subject, &page, &preview).0)?;
            urls.extend(site.address.iter().map(|address| format!("{address}{path}")));
        }
    }
    fs::write(folder.join("index.html"), site.front_door(&library)?.0)?;
    fs::write(folder.join("keyfall.html"), single_file::write(&site, &library, &subjects)?.0)?;
    if let Some(address) = &site.address {
        let sitemap = markup! {
            (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
            urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" {
                url { loc { (address) } }
                @for url in &urls { url { loc { (url) } } }
            }
        };
        fs::write(folder.join("sitemap.xml"), sitemap.0)?;
    }
    Ok(())
}

/// With a slash at its end, so that paths can follow it.
fn public_address(text: &str) -> Result<Url> {
    let address = Url::parse(&format!("{}/", text.trim_end_matches('/'))).ok();
    let address = address.filter(|address| matches!(address.scheme(), "http" | "https"));
    let address = address.with_context(|| format!("{text} is no address, such as https://example.org/keyfall/"))?;
    ensure!(address.query().or(address.fragment()).is_none(), "{text} must be a folder, with no ? or #");
    Ok(address)
}
