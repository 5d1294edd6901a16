//! Transcripts: what to type and what must come back, as tests.

mod format;
mod pattern;
mod replay;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};

use crate::runtime::Setup;
use crate::script::{Fault, Outcome};
use crate::text::{FileError, read_file, write_file};
use format::Transcript;

/// One command whose output was not what the transcript expects.
pub struct Mismatch {
    pub line: usize,
    pub input: String,
    pub diff: String,
}

/// The transcripts at these paths, with folders searched to any depth.
pub fn gather(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if !path.exists() {
            return Err(FileError::Missing(path.clone()).into());
        }
        let before = found.len();
        let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("transcript"))
        };
        found.extend(entries.filter(is_wanted).map(walkdir::DirEntry::into_path).filter(|it| !it.is_dir()));
        if found.len() == before {
            return Err(Fault::new(format!("there is no `.transcript` file in `{}`", path.display())));
        }
    }
    Ok(found)
}

/// What to do about output that differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    Report,
    Update,
}

/// Runs a transcript. A `seed` replaces the transcript's own.
pub fn check(path: &Path, setup: &Setup, seed: Option<u64>, remedy: Remedy) -> Outcome<Vec<Mismatch>> {
    let transcript =
        Transcript::parse(&read_file(path)?).map_err(|problem| Fault::new(format!("{}:{problem}", path.display())))?;
    let outputs = replay::replay(&transcript, path.parent().unwrap_or(Path::new("")), setup, seed)?;
    let mismatches: Vec<_> = transcript
        .exchanges
        .iter()
        .zip(&outputs)
        .filter_map(|(exchange, actual)| {
            let expected: Vec<_> = exchange.expected().collect();
            (!pattern::matches(&expected, actual)).then(|| Mismatch {
                line: exchange.line,
                input: exchange.input.join("\n"),
                diff: diff(&expected, actual),
            })
        })
        .collect();
    if remedy == Remedy::Update && !mismatches.is_empty() {
        write_file(path, |file| file.write_all(transcript.updated(&outputs).as_bytes()))?;
    }
    Ok(mismatches)
}

fn diff(expected: &[&str], actual: &[String]) -> String {
    // A line that a pattern matches is no difference.
    let actual: Vec<_> = actual.iter().map(|line| pattern::spelling(expected, line)).collect();
    let mut text = String::new();
    for change in TextDiff::from_slices(expected, &actual).iter_all_changes() {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        let _ = writeln!(text, "{sign} {}", change.value());
    }
    text
}
