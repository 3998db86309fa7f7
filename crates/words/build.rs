//! Lists the entries of the English catalogues, so that `id!` can refuse any other name.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use fluent_syntax::ast::Entry;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales/en");
    let mut ids = Vec::new();
    for file in fs::read_dir("locales/en")? {
        let path = file?.path();
        let resource = fluent_syntax::parser::parse(fs::read_to_string(&path)?)
            .map_err(|(_, errors)| format!("{}: {errors:?}", path.display()))?;
        for entry in resource.body {
            if let Entry::Message(message) = entry {
                ids.push(message.id.name);
            }
        }
    }
    ids.sort();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("ids.rs"), format!("&{ids:?}"))?)
}
