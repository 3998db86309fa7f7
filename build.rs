//! Lists the files in `static/lessons`, so that adding a lesson needs no Rust.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("static");
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut paths = fs::read_dir(folder.join("lessons"))?
        .chain(fs::read_dir(folder)?)
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort_by_key(|path| path.file_name().map(ToOwned::to_owned));

    let mut list = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        writeln!(list, "({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default())?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("lessons.rs"), format!("&[{list}]"))?)
}
