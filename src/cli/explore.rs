//! `askworld explore`.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;

use super::arguments::{ExploreTask, Options};
use super::{ExitStatus, say};
use crate::explore::{
    SearchOptions, SearchReport, SearchTarget, Walkthrough, Winnability, explore,
};
use crate::report::Outcome;
use crate::session::{BufferedConsole, Session};
use crate::shell::{Output, catch_interrupts, report};
use crate::transcript::{Case, write_transcript};

pub fn run(task: &ExploreTask, options: &Options) -> Outcome<ExitStatus> {
    let buffer = Rc::new(RefCell::new(BufferedConsole::default()));
    let mut setup = options.setup(std::slice::from_ref(&task.world));
    let mut walkthrough = None;
    if let Some(path) = &task.from {
        let transcript = Case::File(path.clone()).read(&*setup.host)?;
        setup.seed = options.seed.unwrap_or(transcript.seed());
        walkthrough = Some(Walkthrough::of(transcript.commands(), path, &*setup.host));
    }
    let mut session = Session::start(setup, buffer.clone())?;
    super::batch::tell_left_out(&session.left_out_guests());
    if let Some(it) = &mut walkthrough {
        it.run_setup_lines(&mut session)?;
    }
    let target = SearchTarget::find(
        &mut session,
        task.puzzle.as_deref(),
        task.character.as_deref(),
    )?;
    if let Some(player) = session.player().filter(|_| !options.json) {
        say(format!(
            "Playing as {}.",
            session.store().world().name(player)
        ))?;
    }
    catch_interrupts(session.interrupt());
    let deadline = session
        .setup()
        .limits
        .time
        .and_then(|time| session.host().elapsed().checked_add(time));
    let search_options = SearchOptions {
        max_states: task.max_states as usize,
        finds_dead_ends: task.dead_ends,
        is_exhaustive: task.exhaustive,
        deadline,
    };
    let restart_stopwatch = |session: &Session| {
        session
            .peek(|me| Ok(me.search_mode().restart_stopwatch()))
            .unwrap_or_default()
    };
    let start = task
        .timing
        .then(|| restart_stopwatch(&session))
        .map(|_| std::time::Instant::now());
    let mut output = Output::new(false);
    let progress = &mut |done, total| output.progress(done as u64, total as u64);
    let findings = explore(
        &mut session,
        &target,
        walkthrough.as_ref(),
        &search_options,
        progress,
    );
    progress(1, 1);
    let seconds = start
        .map(|start| [restart_stopwatch(&session), start.elapsed()].map(|it| it.as_secs_f64()))
        .map(|[scripts, all]| (scripts, all - scripts));
    session.interrupt().clear();

    let found = SearchReport::of(findings?, search_options, &session, &target, &|| {
        buffer.take().lines
    })?;
    if options.json {
        let mut result = found.to_json();
        if let Some((scripts, own)) = seconds {
            result["seconds"] = json!({ "scripts": scripts, "search": own });
        }
        say(result)?;
    } else {
        say(found.to_text(true))?;
        found.faults().for_each(report);
        if let Some((scripts, own)) = seconds {
            say(format!(
                "The scripts took {scripts:.2} s, and the search's own work {own:.2} s."
            ))?;
        }
    }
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
        output.aside("note: there is no win to write as a transcript");
    }
    Ok(match found.answer() {
        Winnability::Yes => ExitStatus::Success,
        Winnability::No => ExitStatus::Failure,
        Winnability::Unknown => ExitStatus::Code(3),
    })
}
