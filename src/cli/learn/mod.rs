//! `askworld learn`: a lesson at the prompt. Its files and its progress are in a folder of its own.

mod commands;
mod markdown;
mod progress;

use std::cell::RefCell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use super::arguments::{LearnTask, Options};
use super::batch::table;
use super::{ExitStatus, join, prompt, say, starter};
use crate::EXTRA_COMMANDS;
use crate::course::{AssignmentText, BuiltInLesson, STARTER_FILE, TEXT_FILE, WORLD_FILE};
use crate::eval::Interrupt;
use crate::host::{Disk, Host};
use crate::report::{Fault, Outcome};
use crate::session::{BufferedConsole, Command, Session, Setup};
use crate::shell::{catch_endings, report};
use progress::Progress;

fn list(host: &dyn Host) -> Outcome<ExitStatus> {
    let row = |(lesson, number): (BuiltInLesson, u32)| {
        let folder = Path::new(lesson.name());
        let standing = AssignmentText::read(host, folder)
            .map(|text| Progress::read(host, folder).report(&text));
        let standing = standing.map(|it| match it.step {
            Some(_) => format!("{} of {} steps", it.done, it.steps),
            None => "done".into(),
        });
        vec![
            number.to_string(),
            lesson.text().title,
            standing.unwrap_or_default(),
        ]
    };
    say(table(&Vec::from_iter(
        BuiltInLesson::all().into_iter().zip(1..).map(row),
    )))?;
    say("\n`askworld learn 1` starts the first, in a new folder here, or goes on with it.")?;
    Ok(ExitStatus::Success)
}

/// A built-in lesson's files are written the first time.
fn folder_for(host: &dyn Host, lesson: &Path) -> Outcome<PathBuf> {
    if host.entry(&lesson.join(TEXT_FILE)).is_some() && !crate::host::is_zip(lesson) {
        return Ok(lesson.into());
    }
    let built_in = BuiltInLesson::called(&lesson.to_string_lossy()).map_err(|fault| match host
        .entry(lesson)
    {
        Some(_) => Fault::new(format!(
            "`{}` is not a folder with an `{TEXT_FILE}`",
            lesson.display()
        ))
        .help("if it is a zip, unpack it first"),
        None => fault,
    })?;
    // A student may have gone into the folder to edit.
    let is_here = host.resolve(Path::new(".")).ends_with(built_in.name());
    let folder = PathBuf::from(if is_here { "." } else { built_in.name() });
    let missing = built_in
        .students_files()
        .filter(|it| host.entry(&folder.join(it.0)).is_none());
    starter::write_files(&folder, missing.map(|(name, text)| (name, text.to_owned())))?;
    Ok(folder)
}

/// A broken file must not keep a student from the lesson's text and hints.
fn add_starter_if_it_loads(setup: &mut Setup, folder: &Path) {
    let with_starter = with_starter(setup, folder);
    let console = Rc::new(RefCell::new(BufferedConsole::default()));
    match Session::start(with_starter.clone(), console) {
        Ok(_) => *setup = with_starter,
        Err(fault) => {
            let file = folder.join(STARTER_FILE);
            let file = file.strip_prefix(".").unwrap_or(&file).display();
            report(&fault.help(format!(
                "the lesson starts without your file; mend it, and type `:load {file}`"
            )));
        }
    }
}

fn with_starter(setup: &Setup, folder: &Path) -> Setup {
    let mut setup = setup.clone();
    let starter = folder.join(STARTER_FILE);
    if setup.host.entry(&starter).is_some() && !setup.overlays.contains(&starter) {
        setup.overlays.insert(0, starter);
    }
    setup
}

pub fn run(task: &LearnTask, options: &Options) -> Outcome<ExitStatus> {
    static COMMANDS: LazyLock<Vec<Command>> =
        LazyLock::new(|| [EXTRA_COMMANDS, commands::COMMANDS].concat());
    let host: &dyn Host = &Disk::default();
    let Some(lesson) = &task.lesson else {
        return list(host);
    };
    let folder = Path::new(".").join(folder_for(host, lesson)?);
    let text = AssignmentText::read(host, &folder)?;
    let reporter = task.class.as_ref().map(|link| {
        // The reporter has a thread, which must not be the one that a hang-up reaches.
        if cfg!(unix) && std::io::stdin().is_terminal() {
            catch_endings(&Interrupt::default());
        }
        let folder = folder.clone();
        let standing = move || Progress::read(&Disk::default(), &folder).report(&text);
        join::Reporter::start(link, task.name.as_deref(), standing)
    });
    let reporter = reporter.transpose()?;
    let mut setup = Setup {
        extra_commands: &COMMANDS,
        ..options.setup(&[folder.join(WORLD_FILE)])
    };
    add_starter_if_it_loads(&mut setup, &folder);
    let status = prompt::converse_after(setup, ":lesson", options);
    if let Some(reporter) = reporter {
        reporter.finish();
    }
    status
}
