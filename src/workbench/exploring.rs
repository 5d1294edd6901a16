//! A search for the page, in a world of its own.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::page_wording::for_page;
use super::protocol::{Play, Reply};
use crate::explore::{
    Detail, OwnWork, Search, SearchHost, SearchOptions, SearchReport, SearchResult, SearchTarget,
    Walkthrough,
};
use crate::report::Outcome;
use crate::session::{BufferedConsole, Session, Setup};

/// A page has no clock to stop by, and nobody waits long at one.
const MOST_STATES: usize = 400_000;
/// The page hears of progress in steps of this share of the whole.
const STEPS_OF_PROGRESS: usize = 200;

/// How a page hears of a long call while it runs.
#[derive(Clone, Copy)]
pub struct Bulletins {
    /// What share of it is done.
    pub progress: fn(f64),
    /// The reply, as JSON, that stands if the page stops the call.
    pub interim_reply: fn(&str),
}

/// A world that is ready to be searched.
struct Opened {
    session: Session,
    target: SearchTarget,
    buffer: Rc<RefCell<BufferedConsole>>,
}

struct PageHost<'a> {
    search: &'a Search,
    bulletins: Option<Bulletins>,
    steps_told: usize,
    /// The searched world is busy, so findings so far are narrated in this one.
    twin: Opened,
}

impl SearchHost for PageHost<'_> {
    fn tell_progress(&mut self, done: usize, total: usize) {
        let step = done.min(total) * STEPS_OF_PROGRESS / total.max(1);
        if let Some(bulletins) = self.bulletins
            && std::mem::replace(&mut self.steps_told, step) != step
        {
            (bulletins.progress)(step as f64 / STEPS_OF_PROGRESS as f64);
        }
    }

    fn tell_findings(&mut self, findings: &dyn Fn() -> SearchResult) {
        if let Some(bulletins) = self.bulletins
            && let Ok(reply) = reply_for(findings(), self.search, &self.twin)
            && let Ok(json) = serde_json::to_string(&reply)
        {
            (bulletins.interim_reply)(&json);
        }
    }

    fn with_helpers(&mut self, _: &(dyn Fn(&mut Session) + Sync), own: &mut OwnWork) {
        own(self);
    }
}

pub fn search(
    setup: Setup,
    walkthrough: Option<Vec<String>>,
    bulletins: Option<Bulletins>,
) -> Outcome<Reply> {
    let numbered = |lines| Walkthrough::of((1..).zip(lines), Path::new(""), &*setup.host);
    let search = Search {
        puzzle: None,
        character: None,
        walkthrough: walkthrough.map(numbered),
        options: SearchOptions {
            max_states: MOST_STATES,
            finds_dead_ends: false,
            is_exhaustive: false,
            deadline: None,
        },
    };
    let mut world = open(setup.clone(), &search)?;
    let mut host = PageHost {
        search: &search,
        bulletins,
        steps_told: 0,
        twin: open(setup, &search)?,
    };
    let findings = search.run(&mut world.session, &world.target, &mut host)?;
    reply_for(findings, &search, &world)
}

fn open(setup: Setup, search: &Search) -> Outcome<Opened> {
    let buffer = Rc::new(RefCell::new(BufferedConsole::default()));
    let mut session = Session::start(setup, buffer.clone())?;
    Ok(Opened {
        target: search.prepare(&mut session)?,
        session,
        buffer,
    })
}

fn reply_for(findings: SearchResult, search: &Search, world: &Opened) -> Outcome<Reply> {
    let Opened {
        session,
        target,
        buffer,
    } = world;
    let heard = &|| buffer.take().lines;
    let report = SearchReport::of(findings, search.options, session, target, heard)?;
    let troubles = report.troubles().into_iter().map(|(title, scenes)| Play {
        title,
        lines: target.script(session, &scenes),
    });
    Ok(Reply::Explored {
        text: for_page(&report.to_text(Detail::ForPage)),
        problems: report.faults().map(Into::into).collect(),
        win: report.win.as_ref().map(|win| target.script(session, win)),
        troubles: troubles.collect(),
    })
}
