//! The simulation stands without the rest of its crate.

use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn the_simulation_imports_no_scene_text_importer_or_adapter_support() {
    // The modules beside it, and what the crate's root exports from them.
    let modules = ["scene", "text", "import", "adapter"].map(|module| format!("{module}::"));
    let files = files(&devkit::workspace().join("smoke-core/src/simulation"));
    assert!(files.len() > 100);
    for path in files {
        let source = fs::read_to_string(&path).unwrap();
        for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let paths = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
            let mut names = paths.flat_map(|path| path.split_inclusive("::"));
            let foreign =
                names.find(|name| modules.iter().any(|it| it == name) || ["Stock", "ImportError"].contains(name));
            assert_eq!(foreign, None, "in {}: {line}", path.display());
        }
    }
}
