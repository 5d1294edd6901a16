//! The course, for a page.

use std::path::Path;
use std::rc::Rc;

use super::protocol::{File, Lesson};
use crate::course::{AssignmentText, BuiltInLesson, PredictionResult};
use crate::host::Memory;
use crate::report::{Fault, Outcome};
use crate::session::Setup;

pub fn all() -> Vec<Lesson> {
    let file = |(path, text): (&str, &str)| File {
        path: path.into(),
        text: text.into(),
    };
    let describe = |lesson: BuiltInLesson| Lesson {
        name: lesson.name().into(),
        title: lesson.text().title,
        files: lesson.students_files().map(file).collect(),
    };
    BuiltInLesson::all().into_iter().map(describe).collect()
}

pub fn predict(
    mut setup: Setup,
    folder: &Path,
    step: usize,
    guess: &str,
) -> Outcome<PredictionResult> {
    let text = AssignmentText::read(&*setup.host, folder)?;
    let prediction = text.steps.get(step).and_then(|it| it.prediction.as_ref());
    let prediction = prediction.ok_or_else(|| Fault::new("that step has no prediction"))?;
    setup.host = Rc::new(Memory::over(setup.host));
    prediction.try_out(&setup, folder, guess)
}
