//! An assignment's text as steps, with their hints and predictions; and the lessons that come with
//! askworld, each of which is an ordinary assignment.

#[cfg(feature = "cli")]
mod handout;
mod text;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Serialize;

#[cfg(feature = "cli")]
pub use handout::Handout;
pub use text::{AssignmentText, LessonStep, Prediction};

use crate::host::Host;
use crate::report::{Fault, Outcome};
use crate::session::Setup;
use crate::transcript::try_lines;

pub const TEXT_FILE: &str = "assignment.md";
pub const WORLD_FILE: &str = "world.rhai";
pub const STARTER_FILE: &str = "starter.rhai";
pub const MODEL_FILE: &str = "model.rhai";

static LESSONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/course/lessons");

/// The world that an assignment's starter or model is loaded over. Nothing for any other file.
pub fn world_under(host: &dyn Host, file: &Path) -> Option<PathBuf> {
    let is_answer = file.ends_with(STARTER_FILE) || file.ends_with(MODEL_FILE);
    let is_beside = |name| host.entry(&file.with_file_name(name)).is_some();
    (is_answer && is_beside(TEXT_FILE) && is_beside(WORLD_FILE))
        .then(|| file.with_file_name(WORLD_FILE))
}

#[derive(Clone, Copy)]
pub struct BuiltInLesson(&'static Dir<'static>);

impl BuiltInLesson {
    /// In the order that they are to be taken.
    pub fn all() -> Vec<Self> {
        let mut lessons = Vec::from_iter(LESSONS.dirs().map(Self));
        lessons.sort_by_key(|it| it.name());
        lessons
    }

    /// By its number, or its name with or without that.
    pub fn called(word: &str) -> Outcome<Self> {
        let is_meant = |lesson: &Self| {
            let (number, topic) = lesson.name().split_once('-').unwrap_or_default();
            [lesson.name(), number, number.trim_start_matches('0'), topic].contains(&word)
        };
        let all = Self::all();
        all.iter().copied().find(is_meant).ok_or_else(|| {
            Fault::new(format!("there is no lesson `{word}`")).help(format!(
                "give a number from 1 to {}; `askworld learn` lists them",
                all.len()
            ))
        })
    }

    /// Such as `03-state`.
    pub fn name(self) -> &'static str {
        self.0.path().to_str().unwrap_or_default()
    }

    /// Each with its name. The model is among them.
    pub fn files(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let files = self.0.files();
        files.filter_map(|it| Some((it.path().file_name()?.to_str()?, it.contents_utf8()?)))
    }

    pub fn students_files(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.files().filter(|it| it.0 != MODEL_FILE)
    }

    pub fn text(self) -> AssignmentText {
        let markdown = self.files().find(|it| it.0 == TEXT_FILE);
        AssignmentText::parse(markdown.unwrap_or_default().1)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PredictionResult {
    pub is_right: bool,
    /// What the last line really answered.
    pub answer: String,
    /// Each line as it was typed, with what it gave back.
    pub output: Vec<String>,
}

/// A guess is about the value, and not about how the prompt punctuates it.
fn gist(answer: &str) -> String {
    let text = answer
        .to_lowercase()
        .replace("#t", "true")
        .replace("#f", "false");
    let words = text.split(|c: char| c.is_whitespace() || "\"'`“”‘’[](),;".contains(c));
    Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ")
}

impl Prediction {
    /// Runs it in the world of the assignment in `folder`, without the student's files.
    pub fn try_out(&self, setup: &Setup, folder: &Path, guess: &str) -> Outcome<PredictionResult> {
        let bare = Setup {
            overlays: Vec::new(),
            guests: Vec::new(),
            ..setup.clone()
        };
        let world = Path::new(".").join(folder).join(WORLD_FILE);
        let world = if setup.host.entry(&world).is_some() {
            world
        } else {
            "empty".into()
        };
        let output = try_lines(&bare, &world, &self.code)?;
        let is_nothing = output.answer.is_empty() && gist(guess) == "nothing";
        Ok(PredictionResult {
            is_right: is_nothing || gist(guess) == gist(&output.answer),
            answer: output.answer,
            output: output.lines,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::host::Memory;

    #[test]
    fn every_lesson_has_its_steps_tested_hinted_and_predicted() {
        let lessons = BuiltInLesson::all();
        assert_eq!(lessons.len(), 10);
        for lesson in lessons {
            let host = Rc::new(Memory::default());
            for (name, text) in lesson.files() {
                host.put(Path::new(name), text);
            }
            let text = AssignmentText::read(&*host, Path::new(".")).unwrap();
            let tested = Vec::from_iter(text.steps.iter().filter(|it| it.test.is_some()));
            let tests = lesson.files().filter(|it| it.0.ends_with(".transcript"));
            assert_eq!(tested.len(), tests.count(), "{}", lesson.name());
            assert!(
                tested.iter().all(|it| it.hints.len() >= 2),
                "{}",
                lesson.name()
            );
            let predictions = Vec::from_iter(text.steps.iter().flat_map(|it| &it.prediction));
            assert!(!predictions.is_empty(), "{}", lesson.name());
            let setup = Setup::new(host, 1);
            for prediction in predictions {
                let wrong = prediction
                    .try_out(&setup, Path::new("."), "no idea")
                    .unwrap();
                assert!(
                    !wrong.is_right && !wrong.answer.is_empty(),
                    "{:?}",
                    wrong.output
                );
                assert!(
                    !wrong.output.iter().any(|it| it.starts_with("error")),
                    "{:?}",
                    wrong.output
                );
                let guess = wrong.answer.replace('"', "").to_uppercase();
                assert!(
                    prediction
                        .try_out(&setup, Path::new("."), &guess)
                        .unwrap()
                        .is_right
                );
            }
        }
    }
}
