//! Transcripts: what to type and what must come back, as tests.

mod answers;
mod format;
mod headers;
mod judge;
mod pattern;
mod record;
mod replay;
mod test_run;

use std::path::{Path, PathBuf};

use crate::host::{Entry, FileError, Host, built_in_transcripts, sort_by_numbers};
use crate::report::{Fault, Origin, Outcome};
use crate::session::{Setup, WorldName};
use format::Transcript;
pub use record::{RECORD_COMMAND, write_transcript};
pub use replay::clashes;
pub use test_run::{Mismatch, ModelReplies, Purpose, RunOptions, Test, Verdict};

pub enum Case {
    File(PathBuf),
    BuiltIn(String, &'static str),
}

/// The transcripts at these paths, with folders searched to any depth. A built-in world's name
/// means its own.
pub fn gather(host: &dyn Host, paths: &[PathBuf]) -> Outcome<Vec<Case>> {
    let mut found = Vec::new();
    for path in paths {
        if path.extension().is_some_and(|it| it == "rhai") {
            return Err(Fault::new(format!(
                "`{}` is a script, not a transcript",
                path.display()
            ))
            .help("give one script with `--load`, or several submissions to `askworld mark`"));
        }
        let before = found.len();
        let is_transcript = |file: &PathBuf| {
            file.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("transcript"))
        };
        match host.entry(path) {
            Some(Entry::Folder) => {
                let mut files = host.files_under(path, usize::MAX);
                files.retain(is_transcript);
                sort_by_numbers(&mut files);
                found.extend(files.into_iter().map(Case::File));
            }
            entry => found.extend(entry.map(|_| Case::File(path.clone()))),
        }
        if found.len() == before {
            found.extend(
                built_in_transcripts(&path.to_string_lossy())
                    .into_iter()
                    .map(|(name, text)| Case::BuiltIn(name, text)),
            );
        }
        if found.len() == before && host.entry(path).is_none() {
            return Err(FileError::Missing(path.clone()).into());
        }
        if found.len() == before {
            return Err(Fault::new(format!(
                "there is no `.transcript` file in `{}`",
                path.display()
            )));
        }
    }
    Ok(found)
}

/// What some lines give back.
pub struct TrialOutput {
    /// All of it, with each line as it was typed.
    pub lines: Vec<String>,
    /// Of the last line.
    pub answer: String,
}

/// Types the lines of `code` into a fresh `world`.
pub fn try_lines(setup: &Setup, world: &Path, code: &str) -> Outcome<TrialOutput> {
    let typed = Vec::from_iter(code.lines().map(|line| format!("> {line}")));
    let mut transcript = Transcript::parse(&typed.join("\n")).map_err(Fault::new)?;
    transcript.worlds = vec![world.to_string_lossy().into()];
    let setup = replay::setup_for(&transcript, Path::new(""), setup, None);
    let (replies, _) = replay::replay(&transcript, &setup, Default::default())?;
    let exchanges = typed.into_iter().zip(replies.iter().skip(1));
    let lines = exchanges.flat_map(|(line, reply)| [line].into_iter().chain(reply.texts(|_| true)));
    let answer = replies.last().map(|it| it.on(replay::Channel::Answer));
    Ok(TrialOutput {
        lines: lines.collect(),
        answer: answer.unwrap_or_default().join("\n"),
    })
}

/// A verdict, with what is needed to tell it.
pub struct TestReport {
    pub name: String,
    pub title: Option<String>,
    pub hint: Option<String>,
    /// One for each mismatch.
    pub hints: Vec<Option<String>>,
    pub is_hidden: bool,
    pub verdict: Verdict,
}

impl Case {
    /// Runs it on the overlays of `setup`. The files of a `model` replace the usual one.
    pub fn try_out(
        &self,
        setup: &Setup,
        terms: RunOptions,
        model: Option<Vec<PathBuf>>,
    ) -> TestReport {
        let name = self.to_string();
        let test = match self.read(&*setup.host) {
            Ok(test) => test,
            Err(fault) => {
                return TestReport {
                    name,
                    title: None,
                    hint: None,
                    hints: Vec::new(),
                    is_hidden: false,
                    verdict: Verdict::failed(fault),
                };
            }
        };
        let model = model.or_else(|| {
            Some(vec![
                test.usual_model(&*setup.host)
                    .filter(|_| test.needs_model())?,
            ])
        });
        let key = model.map(|overlays| {
            test.key(
                &Setup {
                    overlays,
                    ..setup.clone()
                },
                terms,
            )
        });
        let verdict = match key.transpose() {
            Ok(key) => test.run_submission(setup, terms, &key.unwrap_or_default()),
            Err(verdict) => Verdict::failed(
                Fault::new("the model answer fails this test").note(verdict.first_thing_wrong()),
            ),
        };
        let title = test.headers().title.clone();
        let is_hidden = test.headers().is_hidden;
        let mismatches = verdict.outcome.iter().flatten();
        let hints = mismatches.map(|it| test.headers().hint_at(it.line).map(String::from));
        TestReport {
            name,
            title,
            hints: hints.collect(),
            hint: test.hint(&verdict).filter(|_| !is_hidden).map(String::from),
            is_hidden,
            verdict,
        }
    }

    /// Whether it opens that world.
    pub fn is_about(&self, host: &dyn Host, world: &Origin) -> bool {
        let Self::File(path) = self else { return true };
        let folder = path.parent().unwrap_or(Path::new(""));
        let is_it = |name: &String| {
            WorldName(name.into())
                .locate(host, folder)
                .is_ok_and(|it| it == *world)
        };
        self.read(host)
            .is_ok_and(|test| test.transcript.worlds.iter().any(is_it))
    }

    pub fn read(&self, host: &dyn Host) -> Outcome<Test> {
        let (text, path) = match self {
            Self::File(path) => (host.read_text(path)?, Some(path.clone())),
            Self::BuiltIn(_, text) => ((*text).into(), None),
        };
        let transcript =
            Transcript::parse(&text).map_err(|problem| Fault::new(format!("{self}:{problem}")))?;
        Ok(Test {
            name: self.to_string(),
            path,
            transcript,
        })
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
