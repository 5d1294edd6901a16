//! `askworld explore`.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;

use super::arguments::{ExploreTask, Options};
use super::batch::deep_thread;
use super::{ExitStatus, say};
use crate::eval::Interrupt;
use crate::explore::{
    Detail, OwnWork, Search, SearchHost, SearchOptions, SearchReport, Walkthrough, Winnability,
};
use crate::report::Outcome;
use crate::session::{BufferedConsole, Session, Setup};
use crate::shell::{Output, catch_interrupts, report};
use crate::transcript::{Case, write_transcript};

/// Each holds a world of its own, and a run that is so far ahead is seldom needed.
const MOST_CORES: usize = 64;
const UNKNOWN: ExitStatus = ExitStatus::Code(3);

/// Shows a search's progress, and gives it the other cores.
struct TerminalHost<'a> {
    output: Output,
    helpers: usize,
    /// Makes the setup of the world that is searched, on any thread.
    setup: &'a (dyn Fn() -> Setup + Sync),
}

impl SearchHost for TerminalHost<'_> {
    fn tell_progress(&mut self, done: usize, total: usize) {
        self.output.progress(done.min(total) as u64, total as u64);
    }

    fn with_helpers(&mut self, help: &(dyn Fn(&mut Session) + Sync), own: &mut OwnWork) {
        let setup = self.setup;
        let helper = || {
            let console = Rc::new(RefCell::new(BufferedConsole::default()));
            if let Ok(mut session) = Session::start(setup(), console) {
                help(&mut session);
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..self.helpers {
                // The search does not need a thread that cannot be had.
                drop(deep_thread().spawn_scoped(scope, helper));
            }
            own(self);
        });
    }
}

pub fn run(task: &ExploreTask, options: &Options) -> Outcome<ExitStatus> {
    let worlds = std::slice::from_ref(&task.world);
    let first_setup = options.setup(worlds);
    let mut seed = first_setup.seed;
    let mut walkthrough = None;
    if let Some(path) = &task.from {
        let transcript = Case::File(path.clone()).read(&*first_setup.host)?;
        seed = options.seed.unwrap_or(transcript.seed());
        walkthrough = Some(Walkthrough::of(
            transcript.commands(),
            path,
            &*first_setup.host,
        ));
    }
    let interrupt = Interrupt::default();
    let setup = || Setup {
        seed,
        interrupt: interrupt.clone(),
        ..options.setup(worlds)
    };
    let buffer = Rc::new(RefCell::new(BufferedConsole::default()));
    let mut session = Session::start(setup(), buffer.clone())?;
    super::batch::tell_left_out(&session.left_out_guests());
    let time = session.setup().limits.time;
    let search = Search {
        puzzle: task.puzzle.clone(),
        character: task.character.clone(),
        walkthrough,
        options: SearchOptions {
            max_states: task.max_states as usize,
            finds_dead_ends: task.dead_ends,
            is_exhaustive: task.exhaustive,
            deadline: time.and_then(|time| session.host().elapsed().checked_add(time)),
        },
    };
    let target = search.prepare(&mut session)?;
    if let Some(player) = session.player().filter(|_| !options.json) {
        say(format!(
            "Playing as {}.",
            session.store().world().name(player)
        ))?;
    }
    catch_interrupts(session.interrupt());
    let restart_stopwatch = |session: &Session| {
        session
            .peek(|me| Ok(me.search_mode().restart_stopwatch()))
            .unwrap_or_default()
    };
    let start = task
        .timing
        .then(|| restart_stopwatch(&session))
        .map(|_| std::time::Instant::now());
    let cores = task.jobs.or(std::thread::available_parallelism().ok());
    let mut host = TerminalHost {
        output: Output::new(false),
        helpers: cores.map_or(0, |cores| cores.get().min(MOST_CORES) - 1),
        setup: &setup,
    };
    let findings = search.run(&mut session, &target, &mut host);
    host.tell_progress(1, 1);
    let seconds = start
        .map(|start| [restart_stopwatch(&session), start.elapsed()].map(|it| it.as_secs_f64()))
        .map(|[scripts, all]| (scripts, all - scripts));
    session.interrupt().clear();

    let found = SearchReport::of(findings?, search.options, &session, &target, &|| {
        buffer.take().lines
    })?;
    // Before the report, whose reader may close the pipe.
    if let (Some(path), Some(win)) = (&task.transcript, &found.win) {
        // `askworld test` must replay it with no further flag, so the user's own classes are loaded
        // in it.
        let mut setup = session.setup().clone();
        let loads: Vec<_> = setup
            .overlays
            .drain(..)
            .map(|file| format!(":load {}", file.display()))
            .collect();
        write_transcript(
            path,
            &setup,
            &[loads, target.script(&session, win)].concat(),
        )?;
    } else if task.transcript.is_some() {
        host.output
            .aside("note: there is no win to write as a transcript");
    }
    if options.json {
        let mut result = found.to_json();
        if let Some((scripts, own)) = seconds {
            result["seconds"] = json!({ "scripts": scripts, "search": own });
        }
        say(result)?;
    } else {
        say(found.to_text(if task.verbose {
            Detail::Full
        } else {
            Detail::Short
        }))?;
        found.faults().for_each(report);
        if let Some((scripts, own)) = seconds {
            say(format!(
                "The scripts took {scripts:.2} s, and the search's own work {own:.2} s."
            ))?;
        }
    }
    Ok(match found.answer() {
        _ if found.is_spoilt() => ExitStatus::Failure,
        Winnability::Yes => ExitStatus::Success,
        Winnability::No => ExitStatus::Failure,
        Winnability::Unknown => UNKNOWN,
    })
}
