//! Transcripts: what to type and what must come back, as tests.

mod format;
mod pattern;
mod record;
mod replay;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};

use crate::runtime::Setup;
use crate::script::{Fault, Outcome, built_in_transcripts};
use crate::text::{FileError, read_file, write_file};
use format::Transcript;
pub use record::{RECORD_COMMAND, write_transcript};

pub enum Case {
    File(PathBuf),
    BuiltIn(String, &'static str),
}

/// One command whose output was not what the transcript expects.
pub struct Mismatch {
    pub line: usize,
    pub input: String,
    pub diff: String,
}

/// The transcripts at these paths, with folders searched to any depth. A built-in world's name means its own.
pub fn gather(paths: &[PathBuf]) -> Outcome<Vec<Case>> {
    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("transcript"))
        };
        found.extend(
            entries.filter(is_wanted).map(walkdir::DirEntry::into_path).filter(|it| !it.is_dir()).map(Case::File),
        );
        if found.len() == before {
            found.extend(
                built_in_transcripts(&path.to_string_lossy()).into_iter().map(|(name, text)| Case::BuiltIn(name, text)),
            );
        }
        if found.len() == before && !path.exists() {
            return Err(FileError::Missing(path.clone()).into());
        }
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

impl Case {
    /// Runs the transcript. A `seed` replaces its own.
    pub fn check(&self, setup: &Setup, seed: Option<u64>, remedy: Remedy) -> Outcome<Vec<Mismatch>> {
        let (text, folder) = match self {
            Self::File(path) => (read_file(path)?, path.parent()),
            Self::BuiltIn(_, text) => ((*text).into(), None),
        };
        let transcript = Transcript::parse(&text).map_err(|problem| Fault::new(format!("{self}:{problem}")))?;
        let outputs = replay::replay(&transcript, folder.unwrap_or(Path::new("")), setup, seed)?;
        let mismatches: Vec<_> = transcript
            .exchanges
            .iter()
            .zip(&outputs)
            .filter_map(|(exchange, actual)| {
                let expected: Vec<_> = exchange.expected().collect();
                (!pattern::matches(&expected, actual)).then(|| Mismatch {
                    line: exchange.line,
                    input: exchange.input.join("\n+ "),
                    diff: diff(&expected, actual),
                })
            })
            .collect();
        match (self, remedy == Remedy::Update && !mismatches.is_empty()) {
            (Self::File(path), true) => {
                write_file(path, |file| file.write_all(transcript.updated(&outputs).as_bytes()))?
            }
            (Self::BuiltIn(..), true) => return Err(Fault::new("a built-in transcript cannot be updated")),
            (_, false) => {}
        }
        Ok(mismatches)
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::BuiltIn(name, _) => f.write_str(name),
        }
    }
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
