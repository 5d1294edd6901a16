//! Searches the futures of a puzzle, by running the world's own scripts: all of them, or else the
//! most novel.
//!
//! An answer is never wrong: whatever was not seen, or cannot be trusted, counts as unknown both
//! ways. Nor does it depend on how many threads there are.

mod coverage;
mod detours;
mod exhaustive_search;
mod graph;
mod job_board;
mod landmark_run;
mod narrated_steps;
mod novelty_run;
mod novelty_search;
mod probe;
mod report;
mod search_from_start;
mod shorten;
mod state_cache;
mod target;
mod walkthrough;
mod walkthrough_search;
mod wander_run;
mod win_probability;

pub use report::{Detail, SearchReport};
pub use target::SearchTarget;
pub use walkthrough::Walkthrough;

use crate::report::{Fault, Outcome};
use crate::session::Session;
use coverage::{Coverage, Unseen};
use detours::Detour;
use probe::{SearchLimit, Setting};
use walkthrough::WalkthroughSlip;

/// Hears how much is done, and of how much at the most.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// What a user asks to have searched.
pub struct Search {
    pub puzzle: Option<String>,
    pub character: Option<String>,
    pub walkthrough: Option<Walkthrough>,
    pub options: SearchOptions,
}

#[derive(Clone, Copy)]
pub struct SearchOptions {
    pub max_states: usize,
    pub finds_dead_ends: bool,
    /// Whether the exhaustive search goes on after another has found a win.
    pub is_exhaustive: bool,
    /// By the host's clock.
    pub deadline: Option<std::time::Duration>,
}

/// What a search needs of the program that runs it.
pub trait SearchHost {
    /// Hears how much is done, and of how much at the most.
    fn tell_progress(&mut self, done: usize, total: usize);

    /// Hears now and then what the search would report if it were stopped.
    fn tell_findings(&mut self, _findings: &dyn Fn() -> SearchResult) {}

    /// Runs `own` work. Meanwhile each spare core opens the same world afresh, and runs `help` on it.
    fn with_helpers(&mut self, help: &(dyn Fn(&mut Session) + Sync), own: &mut OwnWork);
}

pub type OwnWork<'a> = dyn FnMut(&mut dyn SearchHost) + 'a;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Winnability {
    Yes,
    No,
    #[default]
    Unknown,
}

/// One move, by its place among the state's moves, with what its dice showed.
#[derive(Clone, PartialEq)]
pub struct SearchStep {
    choice: usize,
    dice: Vec<narrated_steps::Face>,
}

impl SearchStep {
    fn outcomes(&self) -> Vec<u64> {
        self.dice.iter().map(|face| face.outcome).collect()
    }
}

#[derive(Clone, Default)]
pub struct SearchResult {
    pub answer: Winnability,
    pub is_certain: Option<bool>,
    pub best_chance: Option<f64>,
    pub states: usize,
    /// Whether any move threw dice.
    pub has_dice: bool,
    pub win: Option<Vec<SearchStep>>,
    /// Whether it is proved that no win is shorter.
    pub is_shortest: bool,
    /// Whether the `error` is on the way to the win.
    pub is_win_faulty: bool,
    /// A shortest way into a state that is not lost but cannot be won.
    pub dead_end: Option<Vec<SearchStep>>,
    /// What kept the search from seeing everything.
    pub bounds: Vec<SearchLimit>,
    /// The first script error met, with the steps that lead to it.
    pub error: Option<(Fault, Vec<SearchStep>)>,
    pub unseen: Option<Unseen>,
    /// Around a walkthrough: each with its script error, if it met one.
    pub detours: Option<Vec<(Detour, Option<Fault>)>>,
    /// After how many of the walkthrough's moves the search had to stop, if it did.
    pub stopped_after: Option<usize>,
    /// The walkthrough's first, and after a refusal its first mistake.
    pub slips: Vec<WalkthroughSlip>,
    /// How many moves the walkthrough itself has, if it stops short of a win.
    pub unfinished_after: Option<usize>,
}

impl Search {
    /// Sets up the game in a world that has just been opened.
    pub fn prepare(&self, session: &mut Session) -> Outcome<SearchTarget> {
        let walkthrough = self.walkthrough.as_ref();
        let rest = walkthrough
            .map(|it| it.run_setup_lines(session))
            .transpose()?;
        let mut target =
            SearchTarget::find(session, self.puzzle.as_deref(), self.character.as_deref())?;
        if let Some(rest) = rest {
            rest.add_own_moves(session, &mut target, &self.options)?;
            target.walkthrough = Some(rest);
        }
        Ok(target)
    }

    /// From the start, or else around the walkthrough.
    pub fn run(
        &self,
        session: &mut Session,
        target: &SearchTarget,
        host: &mut dyn SearchHost,
    ) -> Outcome<SearchResult> {
        match &target.walkthrough {
            Some(walkthrough) => walkthrough_search::run(self, session, target, walkthrough, host),
            None => search_from_start::run(self, session, target, host),
        }
    }

    /// Does jobs in another thread's world. If that cannot be set up, the others do them.
    fn help(&self, session: &mut Session, do_jobs: impl FnOnce(Setting)) {
        if let Ok(target) = self.prepare(session) {
            let coverage = Coverage::of(target.player);
            let work = |setting: Setting| {
                do_jobs(setting);
                Ok(())
            };
            drop(target.search(session, &self.helpers_options(), &coverage, work));
        }
    }

    /// A helper has no deadline, since its clock started later. The thread that it helps stops it.
    fn helpers_options(&self) -> SearchOptions {
        SearchOptions {
            deadline: None,
            ..self.options
        }
    }
}

impl SearchTarget {
    /// Runs some searching, and leaves the world as it was.
    fn search<T>(
        &self,
        session: &Session,
        options: &SearchOptions,
        coverage: &Coverage,
        work: impl FnOnce(Setting) -> Outcome<T>,
    ) -> Outcome<T> {
        session.peek(|me| {
            work(Setting {
                me,
                target: self,
                options,
                coverage,
                is_needless: &|| false,
            })
        })
    }
}

impl SearchResult {
    fn add_bound(&mut self, bound: SearchLimit) {
        if !self.bounds.contains(&bound) {
            self.bounds.push(bound);
        }
    }

    /// An error on the way to the win matters more than any other.
    fn check_win(&mut self, setting: Setting) {
        let mut probe =
            probe::Probe::new(setting, target::Breadth::WithGuesses, probe::Time::Counted);
        if let Some(win) = &self.win
            && let Some((fault, count)) = probe.first_fault_along(win)
        {
            self.error = Some((fault, win[..count].into()));
            self.is_win_faulty = true;
        }
    }
}
