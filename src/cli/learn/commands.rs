//! The colon commands of a lesson.

use std::path::PathBuf;
use std::time::Duration;

use super::markdown::as_text;
use super::progress::Progress;
use crate::course::{AssignmentText, BuiltInLesson, LessonStep, STARTER_FILE};
use crate::report::{Fault, Outcome};
use crate::session::{Command, Session, Setup};
use crate::transcript::{Case, Purpose, RunOptions, Test, Verdict};

const TIME_FOR_A_CHECK: Duration = Duration::from_secs(20);

pub const COMMANDS: &[Command] = &[
    Command {
        usage: ":lesson [STEP]",
        help: "Shows the step that you are at, or goes to the one with that number.",
        run: |session, argument| with_lesson(session, |it| it.show(argument)),
    },
    Command {
        usage: ":next",
        help: "Checks this step, and goes on if it is right.",
        run: |session, _| with_lesson(session, Sitting::next),
    },
    Command {
        usage: ":guess ANSWER",
        help: "Makes this step's prediction, and shows what really happens.",
        run: |session, guess| with_lesson(session, |it| it.guess(guess)),
    },
    Command {
        usage: ":hint",
        help: "Gives a hint for this step, and a stronger one each time.",
        run: |session, _| with_lesson(session, Sitting::hint),
    },
];

/// The commands before the one that failed, since they made the objects that it names.
fn lead_up(test: &Test, verdict: &Verdict) -> String {
    let failed = verdict
        .outcome
        .iter()
        .flatten()
        .next()
        .map_or(0, |it| it.line);
    let earlier = test.commands().filter(|(line, _)| *line < failed);
    earlier
        .map(|(_, command)| format!("> {command}\n"))
        .collect()
}

/// A lesson, for the length of one command.
struct Sitting<'a> {
    session: &'a Session,
    folder: PathBuf,
    text: AssignmentText,
    progress: Progress,
}

fn with_lesson<'a>(
    session: &'a Session,
    work: impl FnOnce(&mut Sitting<'a>) -> Outcome<()>,
) -> Outcome<()> {
    let world = session.setup().worlds.first().map(|it| it.0.as_path());
    let folder = PathBuf::from(world.and_then(|it| it.parent()).unwrap_or(".".as_ref()));
    let mut sitting = Sitting {
        text: AssignmentText::read(session.host(), &folder)?,
        progress: Progress::read(session.host(), &folder),
        session,
        folder,
    };
    work(&mut sitting)?;
    sitting.progress.write(session.host(), &sitting.folder)
}

impl Sitting<'_> {
    fn step(&self) -> Outcome<&LessonStep> {
        let at = self.progress.current(&self.text.steps);
        let finished =
            || Fault::new("this lesson is done").help("`:lesson 1` goes back to its first step");
        at.map(|at| &self.text.steps[at]).ok_or_else(finished)
    }

    fn awaits_guess(&self, step: &LessonStep) -> bool {
        step.prediction.is_some() && !self.progress.predicted.contains(&step.title)
    }

    fn show(&mut self, argument: &str) -> Outcome<()> {
        let count = self.text.steps.len();
        if !argument.is_empty() {
            let step = argument
                .parse::<usize>()
                .ok()
                .and_then(|it| self.text.steps.get(it.checked_sub(1)?));
            let step = step
                .ok_or_else(|| Fault::new(format!("the steps are numbered from 1 to {count}")))?;
            self.progress.step = Some(step.title.clone());
        }
        let at = self.progress.current(&self.text.steps);
        if at == Some(0) || count == 0 {
            self.session.say(&format!(
                "# {}\n\n{}\n",
                self.text.title,
                as_text(&self.text.introduction)
            ))?;
        }
        let Some(at) = at else {
            return self.say_finished();
        };
        let step = &self.text.steps[at];
        let mut offers = Vec::new();
        if self.awaits_guess(step) {
            offers.push("`:guess ANSWER` makes your prediction.".into());
        }
        if step.test.is_some() {
            let file = self.folder.join(STARTER_FILE);
            let file = file.strip_prefix(".").unwrap_or(&file).display();
            offers.push(format!(
                "Edit {file} in your editor and save it; `:next` checks it, and `:hint` helps."
            ));
        } else {
            offers.push("`:next` goes on.".into());
        }
        let heading = format!("## Step {} of {count}: {}", at + 1, step.title);
        self.session.say(&format!(
            "{heading}\n\n{}\n\n{}",
            as_text(&step.text),
            offers.join("\n")
        ))
    }

    fn say_finished(&self) -> Outcome<()> {
        let lessons = BuiltInLesson::all();
        let at = lessons.iter().position(|it| {
            self.session
                .host()
                .resolve(&self.folder)
                .ends_with(it.name())
        });
        self.session
            .say(&match at.filter(|at| at + 1 < lessons.len()) {
                Some(at) => format!(
                    "This lesson is done. For the next, `:quit` and run `askworld learn {}`.",
                    at + 2
                ),
                None => "There are no more steps. `:quit` leaves.".into(),
            })
    }

    fn setup(&self) -> Setup {
        let mut setup = super::with_starter(self.session.setup(), &self.folder);
        setup.limits.time.get_or_insert(TIME_FOR_A_CHECK);
        setup
    }

    /// Answers what is wrong in one line, having told it in full.
    fn check(&self, step: &LessonStep) -> Outcome<Option<String>> {
        let Some(test) = &step.test else {
            return Ok(None);
        };
        let terms = RunOptions {
            purpose: Purpose::Test,
            seed: None,
            seeds: None,
        };
        let case = Case::File(test.into());
        let report = case.try_out(&self.setup(), terms, None);
        self.session.say(&match report.verdict.is_pass() {
            true => format!("Right: {}.\n", step.title),
            false => format!(
                "Not yet. The check ran in a fresh world:\n{}{}\n`:hint` helps, and `:next` checks again.",
                lead_up(&case.read(self.session.host())?, &report.verdict),
                report.verdict.first_thing_wrong()
            ),
        })?;
        Ok(report.verdict.headline())
    }

    fn next(&mut self) -> Outcome<()> {
        let step = self.step()?;
        if self.awaits_guess(step) {
            return self.session.say(
                "Make your prediction first, with `:guess ANSWER`. A wrong guess costs nothing.",
            );
        }
        let title = step.title.clone();
        self.progress.error = self.check(step)?;
        if self.progress.error.is_some() {
            return Ok(());
        }
        let mut later = self
            .text
            .steps
            .iter()
            .skip_while(|it| it.title != title)
            .skip(1);
        self.progress.step = later.next().map(|it| it.title.clone());
        self.progress.done.insert(title);
        self.show("")
    }

    fn guess(&mut self, guess: &str) -> Outcome<()> {
        let step = self.step()?;
        let prediction = step
            .prediction
            .as_ref()
            .ok_or_else(|| Fault::new("this step has nothing to predict"))?;
        let result = prediction.try_out(&self.setup(), &self.folder, guess)?;
        let verdict = if result.is_right {
            "As you predicted."
        } else {
            "Not what you predicted."
        };
        let output = textwrap::indent(&result.output.join("\n"), "    ");
        let explanation = as_text(&prediction.explanation);
        let next = match step.test {
            Some(_) => "Now do the step's task, which `:lesson` shows again. `:next` checks it.",
            None => "`:next` goes on.",
        };
        self.session
            .say(&format!("{output}\n\n{verdict}\n{explanation}\n\n{next}"))?;
        self.progress.predicted.insert(step.title.clone());
        Ok(())
    }

    fn hint(&mut self) -> Outcome<()> {
        let step = self.step()?;
        let count = step.hints.len();
        let number = (self.progress.hints.get(&step.title).unwrap_or(&0) + 1).min(count);
        let Some(hint) = step.hints.get(number.saturating_sub(1)) else {
            return self.session.say("This step has no hints.");
        };
        self.session
            .say(&as_text(&format!("Hint {number} of {count}: {hint}")))?;
        self.progress.hints.insert(step.title.clone(), number);
        Ok(())
    }
}
