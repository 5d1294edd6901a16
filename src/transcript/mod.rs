//! Transcripts: what to type and what must come back, as tests.

mod format;
mod pattern;
mod record;
mod replay;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};

use crate::host::{Entry, FileError, Host, built_in_transcripts};
use crate::report::{Fault, Outcome, abridge};
use crate::session::Setup;
use format::Transcript;
pub use record::{RECORD_COMMAND, write_transcript};

/// How many lines beyond those expected a diff shows, at each end.
const EXTRA_LINES_SHOWN: usize = 50;

pub enum Case {
    File(PathBuf),
    BuiltIn(String, &'static str),
}

/// One command whose output was not what the transcript expects.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mismatch {
    pub line: usize,
    pub input: String,
    pub diff: String,
}

/// The transcripts at these paths, with folders searched to any depth. A built-in world's name means its own.
pub fn gather(host: &dyn Host, paths: &[PathBuf]) -> Outcome<Vec<Case>> {
    let mut found = Vec::new();
    for path in paths {
        if path.extension().is_some_and(|it| it == "rhai") {
            return Err(Fault::new(format!("`{}` is a script, not a transcript", path.display()))
                .help("each script needs its own `--load`; mark several submissions one run at a time"));
        }
        let before = found.len();
        let is_transcript = |file: &PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("transcript"));
        match host.entry(path) {
            Some(Entry::Folder) => {
                found.extend(host.files_under(path, usize::MAX).into_iter().filter(is_transcript).map(Case::File))
            }
            entry => found.extend(entry.map(|_| Case::File(path.clone()))),
        }
        if found.len() == before {
            found.extend(
                built_in_transcripts(&path.to_string_lossy()).into_iter().map(|(name, text)| Case::BuiltIn(name, text)),
            );
        }
        if found.len() == before && host.entry(path).is_none() {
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
            Self::File(path) => (setup.host.read_text(path)?, path.parent()),
            Self::BuiltIn(_, text) => ((*text).into(), None),
        };
        let mut transcript = Transcript::parse(&text).map_err(|problem| Fault::new(format!("{self}:{problem}")))?;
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
                // The new output holds for this seed alone.
                if let Some(seed) = seed.filter(|&seed| transcript.seed != Some(seed)) {
                    transcript.set_seed(seed);
                }
                setup.host.write_text(path, &transcript.updated(&outputs))?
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
    // A runaway's output would bury the error at its end.
    let (head, tail) = (expected.len() + EXTRA_LINES_SHOWN, actual.len().saturating_sub(EXTRA_LINES_SHOWN));
    let abridged = (head + 1 < tail)
        .then(|| [&actual[..head], &[format!("({} more lines)", tail - head)], &actual[tail..]].concat());
    // A line that a pattern matches is no difference.
    let actual = pattern::aligned(expected, abridged.as_deref().unwrap_or(actual));
    let mut text = String::new();
    for change in TextDiff::from_slices(expected, &actual).iter_all_changes() {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        let _ = writeln!(text, "{sign} {}", abridge(change.value().into()));
    }
    text
}
