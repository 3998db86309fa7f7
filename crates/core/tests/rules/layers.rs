//! The modules of core import one way.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// In the order that `lib.rs` declares them.
fn modules() -> Vec<String> {
    let lib = fs::read_to_string(Path::new(SOURCE).join("lib.rs")).unwrap();
    let declared = lib.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    declared.map(|name| name.trim_end_matches(';').to_owned()).collect()
}

fn text(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| text(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

/// What follows each `crate::`: one name, or several in braces.
fn imports(module: &str) -> BTreeSet<String> {
    let text = text(&Path::new(SOURCE).join(module));
    let paths = text.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(", ").collect(),
        None => vec![rest],
    });
    paths.map(|path| path.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()).collect()
}

#[test]
fn each_module_imports_only_those_declared_before_it() {
    let modules = modules();
    assert!(imports("expire").contains("keyspace"));
    for (index, module) in modules.iter().enumerate() {
        for import in imports(module) {
            assert!(modules[..=index].contains(&import), "{module} imports {import}");
        }
    }
}
