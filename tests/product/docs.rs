//! Runs every example in the README and the docs. Each page gets a folder, and its blocks run in
//! order.
//!
//! | fence | what happens |
//! |---|---|
//! | `rhai NAME.rhai` | written to that file, which must load; with `broken` after the name, it need not |
//! | `rhai` | must load in a world of its own |
//! | `transcript` | run by `askworld test`; without a `;; world:` line it continues the one before |
//! | `console` | each `$ ` line is run by the shell, and its output must match |
//! | `text NAME` | written to that file |
//! | `text`, `sh`, `toml`, `lua`, `rust` | not run here: pictures, Cargo's own commands, editors' settings, and the crate's doctest |

use std::path::Path;
use std::process::{Command, Stdio};

use crate::harness::{Folder, project};

fn blocks(page: &str) -> Vec<(Vec<&str>, &str)> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced
        .map(|block| block.split_once('\n').unwrap())
        .map(|(info, body)| (info.split_whitespace().collect(), body))
        .collect()
}

/// Has `askworld test` compare the two, so that docs and transcripts share one set of patterns.
fn assert_matches(command: &str, expected: &str, actual: &str) {
    let expected: Vec<_> = expected
        .lines()
        .map(|line| {
            if line.starts_with(['>', '+']) {
                format!("[..]{line}")
            } else {
                line.into()
            }
        })
        .collect();
    let transcript = format!(
        ";; world: empty\n> print({})\n{}",
        serde_json::Value::from(actual),
        expected.join("\n")
    );
    let run = Folder::new()
        .write("output.transcript", transcript)
        .run(&["test", "."], "");
    assert_eq!(run.status, 0, "$ {command}\n{}", run.text);
}

fn run_console(folder: &Folder, block: &str) {
    let binary = Path::new(env!("CARGO_BIN_EXE_askworld"));
    let path = format!(
        "{}:{}",
        binary.parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for exchange in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(folder.path(""))
            .env("PATH", &path)
            .stdin(Stdio::null());
        assert_matches(
            command,
            expected,
            &String::from_utf8_lossy(&shell.output().unwrap().stdout),
        );
    }
}

fn run_page(path: &Path) -> usize {
    let (page, folder) = (std::fs::read_to_string(path).unwrap(), Folder::new());
    let (mut transcript, blocks) = (String::new(), blocks(&page));
    println!("{}", path.display());
    for (info, body) in &blocks {
        match info[..] {
            ["rhai", name, "broken"] | ["text", name] => {
                _ = folder.write(name, format!("{body}\n"))
            }
            ["rhai", name] => {
                _ = folder
                    .write(name, format!("{body}\n"))
                    .run(&[name], "")
                    .exits(0)
            }
            ["rhai"] => {
                _ = folder
                    .write("example.rhai", body)
                    .run(&["example.rhai"], "")
                    .exits(0)
            }
            ["transcript"] => {
                transcript = if body.contains(";; world:") {
                    format!("{body}\n")
                } else {
                    format!("{transcript}{body}\n")
                };
                folder
                    .write("page.txt", &transcript)
                    .run(&["test", "page.txt"], "")
                    .exits(0);
            }
            ["console"] => run_console(&folder, body),
            ["text" | "sh" | "toml" | "lua" | "rust"] => {}
            _ => panic!("{}: a block fenced as {info:?} is not run", path.display()),
        }
    }
    blocks.len()
}

#[test]
fn every_example_works() {
    let docs = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([project("README.md")])
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 10);
}
