//! The project's own transcripts, and `askworld test` itself.

use crate::harness::{Folder, askworld, project};

/// Every other transcript, so that two cores can share the work.
fn passes_half(first: usize) {
    let entries = walkdir::WalkDir::new(project("tests/transcripts"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().path().display().to_string());
    let half: Vec<_> = entries
        .filter(|path| path.ends_with(".transcript"))
        .skip(first)
        .step_by(2)
        .collect();
    let args: Vec<_> = ["test"]
        .into_iter()
        .chain(half.iter().map(String::as_str))
        .collect();
    askworld(&args, "")
        .exits(0)
        .says(&format!("{} passed, 0 failed", half.len()));
}

#[test]
fn half_of_the_transcripts_pass() {
    passes_half(0);
}

#[test]
fn the_other_half_pass() {
    passes_half(1);
}

const WRONG: &str = ";; world: empty\n> 1 + 1\n[..]\n;; Kept.\n> [1,\n+ 2]\n[1, 3]\n";

#[test]
fn a_failure_shows_its_file_line_and_diff() {
    let run = Folder::new()
        .write("sums.transcript", WRONG)
        .run(&["test", "."], "");
    run.exits(1)
        .says("sums.transcript:5")
        .says("- [1, 3]\n+ [1, 2]")
        .says("0 passed, 1 failed");
}

#[test]
fn update_rewrites_only_what_differs() {
    let folder = Folder::new();
    folder
        .write("sums.transcript", WRONG)
        .run(&["test", "--update", "sums.transcript"], "")
        .exits(0);
    assert_eq!(
        folder.read("sums.transcript"),
        WRONG.replace("[1, 3]", "[1, 2]")
    );
}

#[test]
fn update_keeps_output_that_looks_like_input_apart_from_input() {
    let folder = Folder::new();
    folder
        .write("echo.transcript", "> print(\"> 1\\n;; seed: x\")\n")
        .run(&["test", "--update", "."], "")
        .exits(0);
    folder.run(&["test", "."], "").exits(0);
}

#[test]
fn nothing_to_check_is_no_pass() {
    let folder = Folder::new();
    folder
        .run(&["test", "."], "")
        .exits(2)
        .says("no `.transcript` file");
    folder
        .write("blank.transcript", ";; world: empty\n")
        .run(&["test", "."], "")
        .exits(1)
        .says("has no command");
}
