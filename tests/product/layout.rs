//! What `docs/architecture.md` says of the source.

use regex_lite::Regex;

use crate::harness::{askworld, project};

/// From the bottom up. Each may import from those before it.
const LAYERS: [&str; 28] = [
    "host",
    "report",
    "world",
    "contract",
    "kit",
    "syntax",
    "program",
    "eval",
    "library",
    "primitives",
    "reload",
    "load",
    "analysis",
    "session",
    "transcript",
    "mark",
    "course",
    "contest",
    "draw",
    "debug",
    "explore",
    "publish",
    "assist",
    "workbench",
    "serve",
    "lsp",
    "shell",
    "cli",
];

/// No layer needs these.
const FRONT_ENDS: [&str; 1] = ["cli"];

/// Each source file of a layer: its path from `src`, and its code without comments or tests.
fn files(layer: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(project("src").join(layer))
        .into_iter()
        .map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let lines = text
            .split("#[cfg(test)]\nmod tests")
            .next()
            .unwrap()
            .lines();
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
        (
            file.path()
                .strip_prefix(project("src"))
                .unwrap()
                .display()
                .to_string()
                .replace('\\', "/"),
            code,
        )
    };
    entries
        .filter(|it| it.file_type().is_file())
        .map(read)
        .collect()
}

/// Only files whose paths start with one of `allowed` match the pattern. Answers those that do.
#[track_caller]
fn nowhere_but(pattern: &str, allowed: &[&str]) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let users = LAYERS
        .into_iter()
        .flat_map(files)
        .filter(|(_, code)| pattern.is_match(code))
        .map(|(path, _)| path);
    let (inside, outside): (Vec<_>, Vec<_>) =
        users.partition(|path| allowed.iter().any(|it| path.starts_with(it)));
    assert!(outside.is_empty(), "{pattern} is in {outside:?}");
    inside
}

/// As `nowhere_but`, and some file must match, or the pattern proves nothing.
#[track_caller]
fn only_in(pattern: &str, allowed: &[&str]) {
    assert!(
        !nowhere_but(pattern, allowed).is_empty(),
        "nothing matches {pattern}"
    );
}

#[test]
fn every_folder_is_a_layer_with_at_most_a_quarter_of_the_code() {
    let folders = project("src")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|it| it.path().is_dir());
    assert_eq!(folders.count(), LAYERS.len());
    let sizes = LAYERS.map(|layer| {
        files(layer)
            .iter()
            .map(|(_, code)| code.lines().count())
            .sum::<usize>()
    });
    for (layer, size) in LAYERS.iter().zip(sizes) {
        assert!(
            4 * size <= sizes.iter().sum(),
            "{layer} has {size} lines of {sizes:?}"
        );
    }
}

#[test]
fn each_layer_imports_only_from_those_below() {
    for (height, layer) in LAYERS.iter().enumerate() {
        let (import, allowed) = (format!(r"crate::(\{{[^;]*)?\b{layer}\b"), &LAYERS[height..]);
        if FRONT_ENDS.contains(layer) {
            nowhere_but(&import, allowed);
        } else {
            only_in(&import, allowed)
        }
    }
}

#[test]
fn rhais_types_stay_with_the_code_that_runs_scripts() {
    let runs_scripts = [
        "syntax",
        "program",
        "eval",
        "primitives",
        "load",
        "analysis/advice/types.rs",
    ];
    only_in(
        r"\b(Dynamic|Scope|Engine|AST|FnPtr|EvalAltResult)\b",
        &runs_scripts,
    );
    only_in(
        r"\brhai::",
        &[&runs_scripts[..], &["world/value.rs"]].concat(),
    );
    only_in(r"pub (use|type) [^;]*\brhai::", &["world/value.rs"]);
}

#[test]
fn only_a_host_reaches_the_disk_the_clock_or_the_environment() {
    let outside = r"\b(fs|env|process|thread)::|\b(Instant|SystemTime|tempfile|walkdir|stdin|stdout|stderr)\b|println!|\.(is_file|is_dir|canonicalize|read_dir|metadata|exists)\(\)";
    only_in(outside, &["host/disk/", "serve", "shell", "cli", "lsp"]);
}

#[test]
fn the_docs_show_the_map_as_it_is_drawn() {
    assert_eq!(
        askworld(&["draw", "map", "--format", "svg"], "").text,
        std::fs::read_to_string(project("docs/campus.svg")).unwrap()
    );
}

#[test]
fn every_command_has_an_example_in_its_help() {
    for command in [
        "play",
        "run",
        "test",
        "check",
        "explore",
        "draw",
        "new",
        "publish",
        "lsp",
        "mark",
        "match",
        "serve",
        "join",
        "learn",
        "handout",
        "workbench",
    ] {
        askworld(&[command, "--help"], "")
            .exits(0)
            .says(&format!("askworld {command} "))
            .says("Example");
    }
    askworld(&["--version"], "")
        .exits(0)
        .says(env!("CARGO_PKG_VERSION"));
}
