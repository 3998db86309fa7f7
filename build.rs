//! Lists the lessons in `static/lessons` for the home page, so that it can show the course without fetching it.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

/// A lesson's title and summary as plain text, and its count of pages.
fn cover(text: &str) -> ((String, String), usize) {
    let mut events = Parser::new(text).skip_while(|event| !matches!(event, Event::Start(Tag::Heading { .. })));
    let [title, summary] = [TagEnd::Heading(HeadingLevel::H1), TagEnd::Paragraph].map(|end| {
        let block = events.by_ref().take_while(|event| *event != Event::End(end));
        block
            .filter_map(
                |event| if let Event::Text(text) | Event::Code(text) = event { Some(text.to_string()) } else { None },
            )
            .collect()
    });
    ((title, summary), events.filter(|event| *event == Event::End(TagEnd::Heading(HeadingLevel::H2))).count())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("static/lessons");
    println!("cargo::rerun-if-changed={}", folder.display());
    let files = fs::read_dir(&folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut files = files.collect::<io::Result<Vec<_>>>()?;
    files.sort();

    let mut list = String::new();
    for name in files.iter().filter_map(|file| file.strip_suffix(".md")).filter(|name| !name.contains('.')) {
        let (english, pages) = cover(&fs::read_to_string(folder.join(format!("{name}.md")))?);
        let chinese =
            fs::read_to_string(folder.join(format!("{name}.zh.md"))).map_or(english.clone(), |text| cover(&text).0);
        let id = name.split_once('-').map_or(name, |(_, id)| id);
        writeln!(list, "Cover {{ file: {name:?}, id: {id:?}, pages: {pages}, words: [{english:?}, {chinese:?}] }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("covers.rs"), format!("&[{list}]"))?)
}
