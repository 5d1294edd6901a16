//! Looks for a win in a world too large to see whole, by many short runs.
//!
//! No one idea of progress suits every world, so each run has another, and goes on for longer than
//! the last. A run starts from nothing but its number, so any thread can do it.

use super::coverage::Unseen;
use super::job_board::JobBoard;
use super::landmark_run::LandmarkRun;
use super::novelty_run::{NoveltyRun, RunEnd};
use super::probe::{Probe, SearchLimit, Setting, Time};
use super::state_cache::{Edge, StateCache};
use super::target::Breadth;
use super::wander_run::WanderRun;
use super::{Progress, SearchStep};

/// A run of the first round ends after this many states are expanded, or this much effort is spent.
const FIRST_EXPANSIONS: usize = 1500;
const FIRST_EFFORT: u64 = 4_000_000;
/// A round has one run of each kind.
const ROUND: [RunKind; 3] = [RunKind::Landmarks, RunKind::Wandering, RunKind::Greedy];
/// After this many runs in a row have run out of states, the search assumes that none is left.
const MOST_DRY_RUNS: usize = 12;

#[derive(Clone, Copy)]
enum RunKind {
    Landmarks,
    Wandering,
    Greedy,
}

/// What one run found.
pub struct RunResult {
    win: Option<Vec<SearchStep>>,
    /// The way to the first script error.
    error: Option<Vec<SearchStep>>,
    is_dry: bool,
    states: usize,
    effort: u64,
    has_met_dice: bool,
    bounds: Vec<SearchLimit>,
    unseen: Unseen,
}

/// The runs, as jobs.
pub struct Runs {
    pub board: JobBoard<RunResult>,
    /// The steps from the start to where the runs begin.
    opening: Vec<SearchStep>,
    least_breadth: Breadth,
}

/// What the runs have found so far, in order of number.
#[derive(Default)]
pub struct NoveltySearch {
    runs_taken: usize,
    dry_runs: usize,
    is_stopped: bool,
    pub win: Option<Vec<SearchStep>>,
    pub error: Option<Vec<SearchStep>>,
    pub states: usize,
    pub has_met_dice: bool,
    pub bounds: Vec<SearchLimit>,
    pub unseen: Option<Unseen>,
}

impl Runs {
    pub fn new(opening: Vec<SearchStep>, least_breadth: Breadth) -> Self {
        Self {
            board: JobBoard::new(usize::MAX),
            opening,
            least_breadth,
        }
    }

    /// Does runs for as long as any is wanted.
    pub fn help(&self, setting: Setting) {
        while self.board.do_next(&mut |number| self.run(setting, number)) {}
    }

    fn run(&self, setting: Setting, number: usize) -> Option<RunResult> {
        setting
            .me
            .reuse()
            .afresh(|| self.run_afresh(setting, number))
    }

    fn run_afresh(&self, setting: Setting, number: usize) -> Option<RunResult> {
        let setting = Setting {
            is_needless: &|| !self.board.is_wanted(number),
            ..setting
        };
        let breadth = match number / ROUND.len() % 2 {
            1 => Breadth::WithGuesses,
            _ => self.least_breadth,
        };
        let mut cache = StateCache::new(Probe::new(setting, breadth, Time::Ignored));
        let mut end = self.run_in(&mut cache, number);
        if cache.probe.has_missed_the_time() {
            cache = StateCache::new(cache.probe.with_time());
            end = self.run_in(&mut cache, number);
        }
        let end = end.unwrap_or(RunEnd {
            is_dry: true,
            ..RunEnd::default()
        });
        if end.win.is_some() {
            self.board.end_after(number);
        }
        let steps = |way: Vec<Edge>| {
            let opening = self.opening.iter().cloned();
            opening.chain(way.iter().map(Edge::step)).collect()
        };
        Some(RunResult {
            win: end.win.map(steps),
            error: end.error.map(steps),
            is_dry: end.is_dry,
            states: cache.summaries.len(),
            effort: cache.probe.effort,
            has_met_dice: cache.probe.has_met_dice,
            bounds: cache.probe.bounds,
            unseen: setting.coverage.unseen(setting.me.store()),
        })
    }

    fn run_in(&self, cache: &mut StateCache, number: usize) -> Option<RunEnd> {
        let (start, opening) = cache.follow_steps(&self.opening)?;
        let from = opening.last().map_or(Some(start), |edge| edge.to)?;
        let round = number / ROUND.len();
        let variety = round as u64;
        let expansions = FIRST_EXPANSIONS + FIRST_EXPANSIONS * round / 2;
        cache.most_effort = FIRST_EFFORT + FIRST_EFFORT * variety / 2;
        Some(match ROUND[number % ROUND.len()] {
            RunKind::Landmarks => LandmarkRun::new(variety).search(cache, from, 4 * expansions),
            RunKind::Wandering => WanderRun::new(variety).search(cache, from, 2 * expansions),
            RunKind::Greedy => NoveltyRun::by_changes(variety).search(cache, from, expansions),
        })
    }
}

impl NoveltySearch {
    pub fn is_over(&self) -> bool {
        self.win.is_some() || self.is_stopped || self.dry_runs >= MOST_DRY_RUNS
    }

    /// Takes the next run's result, and answers the effort that went into it.
    pub fn take_run(&mut self, runs: &Runs, setting: Setting, progress: Progress) -> u64 {
        let mut limits = Probe::new(setting, Breadth::Sensible, Time::Ignored);
        let job = &mut |number| runs.run(setting, number);
        let result = runs
            .board
            .take(self.runs_taken, job, &mut || limits.may_go_on());
        self.runs_taken += 1;
        let effort = result.map_or(0, |result| self.add(result, &mut limits));
        if self.win.is_none() && limits.may_go_on() {
            limits.has_room(self.states);
        }
        self.is_stopped = limits.is_stopped;
        self.bounds = limits.bounds;
        progress(self.states, setting.options.max_states);
        effort
    }

    fn add(&mut self, result: RunResult, limits: &mut Probe) -> u64 {
        self.win = result.win;
        self.error = self.error.take().or(result.error);
        self.dry_runs = if result.is_dry { self.dry_runs + 1 } else { 0 };
        self.states += result.states;
        self.has_met_dice |= result.has_met_dice;
        if result.bounds.contains(&SearchLimit::Memory) {
            limits.note(SearchLimit::Memory);
        }
        match &mut self.unseen {
            Some(unseen) => unseen.narrow(&result.unseen),
            None => self.unseen = Some(result.unseen),
        }
        result.effort
    }
}
