//! A search for the page, in a world of its own.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::page_wording::for_page;
use super::protocol::{Play, Reply};
use crate::explore::{SearchOptions, SearchReport, SearchTarget, Walkthrough, explore};
use crate::report::Outcome;
use crate::session::{BufferedConsole, Session, Setup};

/// A page has no clock to stop by, and nobody waits long at one.
const MOST_STATES: usize = 60_000;
/// The page hears of progress in steps of this share of the whole.
const STEPS_OF_PROGRESS: usize = 200;

pub fn search(setup: Setup, walkthrough: Option<Vec<String>>, tell: fn(f64)) -> Outcome<Reply> {
    let buffer = Rc::new(RefCell::new(BufferedConsole::default()));
    let mut walkthrough =
        walkthrough.map(|lines| Walkthrough::of((1..).zip(lines), Path::new(""), &*setup.host));
    let mut session = Session::start(setup, buffer.clone())?;
    if let Some(it) = &mut walkthrough {
        it.run_setup_lines(&mut session)?;
    }
    let target = SearchTarget::find(&mut session, None, None)?;
    let search_options = SearchOptions {
        max_states: MOST_STATES,
        finds_dead_ends: false,
        is_exhaustive: false,
        deadline: None,
    };
    let mut told = 0;
    let progress = &mut |done: usize, total: usize| {
        let step = done * STEPS_OF_PROGRESS / total.max(1);
        if std::mem::replace(&mut told, step) != step {
            tell(step as f64 / STEPS_OF_PROGRESS as f64);
        }
    };
    let findings = explore(
        &mut session,
        &target,
        walkthrough.as_ref(),
        &search_options,
        progress,
    );
    let report = SearchReport::of(findings?, search_options, &session, &target, &|| {
        buffer.take().lines
    })?;
    let troubles = report.troubles().into_iter().map(|(title, scenes)| Play {
        title,
        lines: target.script(&session, scenes),
    });
    Ok(Reply::Explored {
        text: for_page(&report.to_text(false)),
        problems: report.faults().map(Into::into).collect(),
        win: report.win.as_ref().map(|win| target.script(&session, win)),
        troubles: troubles.collect(),
    })
}
