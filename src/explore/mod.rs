//! Searches the futures of a puzzle, by running the world's own scripts: all of them, or else the
//! most novel.
//!
//! An answer is never wrong: whatever was not seen, or cannot be trusted, counts as unknown both
//! ways.

mod coverage;
mod detours;
mod exhaustive_search;
mod graph;
mod narrated_steps;
mod novelty_search;
mod probe;
mod report;
mod shorten;
mod state_cache;
mod target;
mod walkthrough;
mod walkthrough_search;
mod win_probability;

pub use report::SearchReport;
pub use target::SearchTarget;
pub use walkthrough::Walkthrough;

use crate::eval::{Context, UntrustedReason};
use crate::report::{Fault, Outcome};
use crate::session::Session;
use coverage::{Coverage, Unseen};
use detours::Detour;
use exhaustive_search::ExhaustiveSearch;
use graph::UnknownsAssumed;
use novelty_search::NoveltySearch;
use probe::{Probe, SearchLimit};
use state_cache::{Edge, StateCache};
use target::{CommandCoverage, TargetKind};

/// How many moves the exhaustive search of an adventure tries before the search by novelty gets a
/// turn.
const FIRST_TURN: u64 = 20_000;

/// Hears how much is done, and of how much at the most.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// Bounds on the best chance that are closer than this count as one value.
const CLOSE_ENOUGH: f64 = 1e-11;

#[derive(Clone, Copy)]
pub struct SearchOptions {
    pub max_states: usize,
    pub finds_dead_ends: bool,
    /// Whether the exhaustive search goes on after another has found a win.
    pub is_exhaustive: bool,
    /// By the host's clock.
    pub deadline: Option<std::time::Duration>,
}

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

#[derive(Default)]
pub struct SearchResult {
    pub answer: Winnability,
    pub is_certain: Option<bool>,
    pub best_chance: Option<f64>,
    pub states: usize,
    pub win: Option<Vec<SearchStep>>,
    /// Whether it is proved that no win is shorter.
    pub is_shortest: bool,
    /// A shortest way into a state that is not lost but cannot be won.
    pub dead_end: Option<Vec<SearchStep>>,
    /// What kept the search from seeing everything.
    pub bounds: Vec<SearchLimit>,
    /// The first script error met, with the steps that lead to it.
    pub error: Option<(Fault, Vec<SearchStep>)>,
    pub unseen: Option<Unseen>,
    /// Around a walkthrough.
    pub detours: Option<Vec<Detour>>,
    /// After how many of the walkthrough's moves the search had to stop, if it did.
    pub stopped_after: Option<usize>,
}

/// From the start, or else around a `walkthrough`.
pub fn explore(
    session: &mut Session,
    search_target: &SearchTarget,
    walkthrough: Option<&Walkthrough>,
    search_options: &SearchOptions,
    progress: Progress,
) -> Outcome<SearchResult> {
    if let Some(walkthrough) = walkthrough {
        return walkthrough_search::explore_around(
            session,
            search_target,
            walkthrough,
            search_options,
            progress,
        );
    }
    let coverage = Coverage::of(search_target.player);
    let mut findings = session.peek(|me| {
        Ok(search_both_ways(
            me,
            search_target,
            search_options,
            &coverage,
            progress,
        ))
    })?;
    if findings.answer == Winnability::Yes && findings.dead_end.is_some() {
        findings.bounds.extend(
            Some(search_target.unlisted_verbs(session))
                .filter(|verbs| !verbs.is_empty())
                .map(SearchLimit::Verbs),
        );
    }
    let mut findings = make_sure_of_no(
        session,
        search_target,
        (search_options, u64::MAX),
        &coverage,
        findings,
        progress,
    )?;
    findings.unseen =
        (findings.answer == Winnability::Unknown).then(|| coverage.unseen(session.store()));
    Ok(findings)
}

fn start<'a>(
    me: &'a Context<'a>,
    search_target: &'a SearchTarget,
    search_options: &'a SearchOptions,
    coverage: &'a Coverage,
) -> ExhaustiveSearch<'a> {
    me.search_mode().has_read_time.set(false);
    ExhaustiveSearch::new(Probe::new(
        me,
        search_target,
        search_options,
        coverage,
        false,
    ))
}

/// The two searches take ever longer turns. A puzzle is likely to be small,
/// so there the exhaustive one goes first, to its end.
fn search_both_ways(
    me: &Context,
    search_target: &SearchTarget,
    search_options: &SearchOptions,
    coverage: &Coverage,
    progress: Progress,
) -> SearchResult {
    let now = me.budget().now();
    let sooner = SearchOptions {
        deadline: search_options
            .deadline
            .map(|it| now + it.saturating_sub(now).mul_f64(0.9)),
        ..*search_options
    };
    let mut search = Some(start(me, search_target, &sooner, coverage));
    let mut findings = SearchResult::default();
    let mut least_length = 0;
    let mut cache = StateCache::new(Probe::new(
        me,
        search_target,
        search_options,
        coverage,
        true,
    ));
    let mut novelty = NoveltySearch::default();
    let mut way = None;
    let mut turn = if search_target.kind == TargetKind::Puzzle {
        u64::MAX
    } else {
        FIRST_TURN
    };
    let mut has_had_last_turn = false;
    loop {
        // After the novelty search wins, the exhaustive search gets one more turn if its depth
        // is already over three fifths of that win's length.
        let is_near = |way: &Vec<Edge>| {
            search
                .as_ref()
                .is_some_and(|it| 5 * it.least_length_unseen() > 3 * way.len())
        };
        let has_last_turn =
            way.as_ref().is_some_and(is_near) && !std::mem::replace(&mut has_had_last_turn, true);
        let is_left = way.is_some()
            && !search_options.is_exhaustive
            && !search_options.finds_dead_ends
            && !has_last_turn;
        if let Some(search) = search.as_mut().filter(|_| !is_left) {
            search.advance(turn, progress);
        }
        if let Some(mut search) = search.take_if(|it| it.is_over() || is_left) {
            let is_cut_short = search.probe.is_stopped && search.first_win.is_none();
            if !search.is_over() {
                search.probe.note(SearchLimit::Won);
            }
            (findings, least_length) = (
                conclude(&search, search_options),
                search.least_length_unseen(),
            );
            if way.is_none()
                && (!is_cut_short || findings.bounds.contains(&SearchLimit::Interrupted))
            {
                return findings;
            }
        }
        if way.is_none() && search.as_ref().is_none_or(|it| it.first_win.is_none()) {
            let Some(start) = cache.here() else {
                return findings;
            };
            way = novelty
                .advance(&mut cache, start, turn.saturating_mul(3), progress)
                .map(|way| shorten::shorten(&mut cache, start, way));
        }
        if search.is_none() && (way.is_some() || novelty.is_over(&cache)) {
            break;
        }
        turn = turn.saturating_mul(2);
    }
    let steps = |way: &Vec<Edge>| way.iter().map(Edge::step).collect::<Vec<_>>();
    if let Some(way) = way.filter(|_| findings.win.is_none()) {
        (findings.answer, findings.is_shortest, findings.win) = (
            Winnability::Yes,
            way.len() <= least_length,
            Some(steps(&way)),
        );
    }
    let error = novelty
        .error
        .and_then(|way| Some((way.last()?.fault.clone()?, steps(&way))));
    findings.error = findings.error.or(error);
    findings.states = findings.states.max(cache.summaries.len());
    findings.bounds.extend(
        cache
            .probe
            .bounds
            .iter()
            .filter(|it| **it == SearchLimit::Interrupted)
            .cloned(),
    );
    findings.bounds.dedup();
    findings
}

fn exhaust(
    session: &Session,
    search_target: &SearchTarget,
    (search_options, tries): (&SearchOptions, u64),
    coverage: &Coverage,
    progress: Progress,
) -> Outcome<SearchResult> {
    session.peek(|me| {
        let mut search = start(me, search_target, search_options, coverage);
        search.advance(tries, progress);
        Ok(conclude(&search, search_options))
    })
}

/// An adventure is searched with the commands that make sense. Before that may count as no, it is
/// searched again with all that a player could type.
fn make_sure_of_no(
    session: &mut Session,
    search_target: &SearchTarget,
    (search_options, tries): (&SearchOptions, u64),
    coverage: &Coverage,
    mut findings: SearchResult,
    progress: Progress,
) -> Outcome<SearchResult> {
    let unknown = |states, bound| SearchResult {
        states,
        bounds: vec![bound],
        ..SearchResult::default()
    };
    for reach in search_target.wider_reaches() {
        if findings.answer != Winnability::No {
            break;
        }
        search_target.widen(session, *reach)?;
        let wider = exhaust(
            session,
            search_target,
            (search_options, tries),
            coverage,
            progress,
        )?;
        findings = match (wider.answer, reach) {
            (Winnability::No, _) => findings,
            // The search with lists allows more in one command than the parser may, so its win
            // may not be playable.
            (Winnability::Yes, CommandCoverage::Lists) => {
                unknown(findings.states, SearchLimit::Lists)
            }
            _ => wider,
        };
    }
    if findings.answer == Winnability::No && search_target.has_own_parser(session) {
        findings = unknown(
            findings.states,
            SearchLimit::SearchStep(UntrustedReason::FreeText("obey".into())),
        );
    }
    Ok(findings)
}

fn conclude(search: &ExhaustiveSearch, search_options: &SearchOptions) -> SearchResult {
    let graph = &search.graph;
    let is_certain = match (graph.is_surely_won(UnknownsAssumed::None), graph.is_whole()) {
        (true, _) => Some(true),
        (false, true) => Some(false),
        (false, false) => (!graph.is_surely_won(UnknownsAssumed::Full)).then_some(false),
    };
    let best_chance = if is_certain == Some(true) {
        Some(1.0)
    } else {
        let chance = |hope| win_probability::best(graph, hope, &search.probe.me.budget().interrupt);
        chance(UnknownsAssumed::None).filter(|&least| {
            graph.is_whole()
                || least == 1.0
                || (search.first_win.is_some()
                    && chance(UnknownsAssumed::Full)
                        .is_some_and(|most| most - least < CLOSE_ENOUGH))
        })
    };
    let answer = match (search.first_win, graph.is_whole()) {
        (Some(_), _) => Winnability::Yes,
        (None, true) => Winnability::No,
        (None, false) => Winnability::Unknown,
    };
    let win = search.first_win.map(|node| search.steps_to(node));
    search.probe.coverage.see_depth(
        search
            .steps_to(graph.len().saturating_sub(1) as graph::NodeId)
            .len(),
    );
    SearchResult {
        is_shortest: win
            .as_ref()
            .is_some_and(|win| win.len() <= search.least_length_unseen()),
        answer,
        is_certain: is_certain.filter(|_| answer != Winnability::Unknown),
        best_chance,
        states: graph.len(),
        win,
        dead_end: search_options
            .finds_dead_ends
            .then(|| graph.first_dead_end())
            .flatten()
            .map(|node| search.steps_to(node)),
        bounds: search.probe.bounds.clone(),
        error: search.error.clone(),
        ..SearchResult::default()
    }
}
