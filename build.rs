//! Tells the page of the texts that it fetches: their fingerprints, so that it takes no others for them, and the
//! lessons' covers, so that the home page can show the course without it.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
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

fn files(folder: &Path) -> io::Result<Vec<String>> {
    let files = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut files = files.collect::<io::Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

fn fingerprints(out: &Path) -> Result<String, Box<dyn Error>> {
    if !Command::new("sh").arg("packaging/gather-texts.sh").arg(out).status()?.success() {
        return Err("packaging/gather-texts.sh failed".into());
    }
    let mut list = String::new();
    for name in files(out)?.iter().filter(|name| name.ends_with(".txt")) {
        writeln!(list, "({name:?}, {}),", crc32fast::hash(&fs::read(out.join(name))?))?;
    }
    Ok(format!("&[{list}]"))
}

fn covers() -> Result<String, Box<dyn Error>> {
    let folder = Path::new("static/lessons");
    let files = files(folder)?;
    let mut list = String::new();
    for name in files.iter().filter_map(|file| file.strip_suffix(".md")).filter(|name| !name.contains('.')) {
        let (english, pages) = cover(&fs::read_to_string(folder.join(format!("{name}.md")))?);
        let chinese =
            fs::read_to_string(folder.join(format!("{name}.zh.md"))).map_or(english.clone(), |text| cover(&text).0);
        let id = name.split_once('-').map_or(name, |(_, id)| id);
        writeln!(list, "Cover {{ file: {name:?}, id: {id:?}, pages: {pages}, words: [{english:?}, {chinese:?}] }},")?;
    }
    Ok(format!("&[{list}]"))
}

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["static", "crates/words/locales", "packaging/gather-texts.sh"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("texts.rs"), fingerprints(&out)?)?;
    Ok(fs::write(out.join("covers.rs"), covers()?)?)
}
