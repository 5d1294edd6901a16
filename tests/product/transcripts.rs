//! The project's own transcripts, and `askworld test` itself.

use crate::harness::{Folder, askworld, project};

#[test]
fn every_transcript_passes() {
    askworld(&["test", project("tests/transcripts").to_str().unwrap()], "").exits(0).says(" passed, 0 failed");
}

const WRONG: &str = ";; world: empty\n> 1 + 1\n[..]\n;; Kept.\n> [1,\n+ 2]\n[1, 3]\n";

#[test]
fn a_failure_shows_its_file_line_and_diff() {
    let run = Folder::new().write("sums.transcript", WRONG).run(&["test", "."], "");
    run.exits(1).says("sums.transcript:5").says("- [1, 3]\n+ [1, 2]").says("0 passed, 1 failed");
}

#[test]
fn update_rewrites_only_what_differs() {
    let folder = Folder::new();
    folder.write("sums.transcript", WRONG).run(&["test", "--update", "sums.transcript"], "").exits(0);
    assert_eq!(folder.read("sums.transcript"), WRONG.replace("[1, 3]", "[1, 2]"));
}

#[test]
fn update_keeps_output_that_looks_like_input_apart_from_input() {
    let folder = Folder::new();
    folder.write("echo.transcript", "> print(\"> 1\\n;; seed: x\")\n").run(&["test", "--update", "."], "").exits(0);
    folder.run(&["test", "."], "").exits(0);
}

#[test]
fn nothing_to_check_is_no_pass() {
    let folder = Folder::new();
    folder.run(&["test", "."], "").exits(2).says("no `.transcript` file");
    folder.write("blank.transcript", ";; world: empty\n").run(&["test", "."], "").exits(1).says("has no command");
}
