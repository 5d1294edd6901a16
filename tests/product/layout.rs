//! What `docs/architecture.md` says of the source.

use crate::harness::{askworld, project};

/// From the bottom up.
const LAYERS: [&[&str]; 7] = [
    &["text"],
    &["world"],
    &["kit", "contract"],
    &["script"],
    &["runtime"],
    &["shell", "transcript", "explore", "draw"],
    &["cli"],
];

#[test]
fn each_layer_imports_only_from_those_below() {
    for (height, module) in
        LAYERS.iter().enumerate().flat_map(|(height, modules)| modules.iter().map(move |module| (height, module)))
    {
        let root = [project("src").join(module), project("src").join(format!("{module}.rs"))];
        let entries = walkdir::WalkDir::new(root.iter().find(|it| it.exists()).unwrap()).into_iter();
        for file in entries.map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let text = std::fs::read_to_string(file.path()).unwrap();
            for other in LAYERS[height..].concat().iter().filter(|other| *other != module) {
                let import = regex_lite::Regex::new(&format!(r"crate::(\{{[^;]*)?\b{other}\b")).unwrap();
                assert!(!import.is_match(&text), "{} imports {other}", file.path().display());
            }
            assert!(
                matches!(*module, "script" | "world") || !text.contains("rhai::"),
                "{} uses Rhai",
                file.path().display()
            );
        }
    }
}

#[test]
fn the_readme_shows_the_map_as_it_is_drawn() {
    assert_eq!(
        askworld(&["draw", "map", "--format", "svg"], "").text,
        std::fs::read_to_string(project("docs/campus.svg")).unwrap()
    );
}

#[test]
fn every_command_has_an_example_in_its_help() {
    for command in ["play", "run", "test", "check", "explore", "draw", "new"] {
        askworld(&[command, "--help"], "").exits(0).says(&format!("askworld {command} ")).says("Example");
    }
    askworld(&["--version"], "").exits(0).says(env!("CARGO_PKG_VERSION"));
}
