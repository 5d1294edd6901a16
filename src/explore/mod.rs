//! Searches the futures of a puzzle, by running the world's own scripts: all of them, or else the most novel.
//!
//! An answer is never wrong: whatever was not seen, or cannot be trusted, counts as unknown both ways.

mod around;
mod chance;
mod coverage;
mod detours;
mod graph;
mod probe;
mod quest;
mod report;
mod scout;
mod search;
mod shorten;
mod story;
mod terrain;
mod walkthrough;

pub use quest::Quest;
pub use report::Report;
pub use walkthrough::Walkthrough;

use crate::eval::{Context, Doubt};
use crate::report::{Fault, Outcome};
use crate::session::Session;
use coverage::{Coverage, Unseen};
use detours::Detour;
use graph::Hope;
use probe::{Bound, Probe};
use quest::{Kind, Reach};
use scout::Scout;
use search::Search;
use terrain::{Edge, Terrain};

/// How many moves the exhaustive search of an adventure tries before the search by novelty gets a turn.
const FIRST_TURN: u64 = 20_000;

/// Hears how much is done, and of how much at the most.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// Bounds on the best chance that are closer than this count as one value.
const CLOSE_ENOUGH: f64 = 1e-11;

#[derive(Clone, Copy)]
pub struct Wishes {
    pub max_states: usize,
    pub finds_dead_ends: bool,
    /// Whether the exhaustive search goes on after another has found a win.
    pub is_exhaustive: bool,
    /// By the host's clock.
    pub deadline: Option<std::time::Duration>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    #[default]
    Unknown,
}

/// One move, by its place among the state's moves, with what its dice showed.
#[derive(Clone, PartialEq)]
pub struct Step {
    choice: usize,
    dice: Vec<story::Face>,
}

#[derive(Default)]
pub struct Findings {
    pub answer: Answer,
    pub is_certain: Option<bool>,
    pub best_chance: Option<f64>,
    pub states: usize,
    pub win: Option<Vec<Step>>,
    /// Whether it is proved that no win is shorter.
    pub is_shortest: bool,
    /// A shortest way into a state that is not lost but cannot be won.
    pub dead_end: Option<Vec<Step>>,
    /// What kept the search from seeing everything.
    pub bounds: Vec<Bound>,
    /// The first script error met, with the steps that lead to it.
    pub error: Option<(Fault, Vec<Step>)>,
    pub unseen: Option<Unseen>,
    /// Around a walkthrough.
    pub detours: Option<Vec<Detour>>,
    /// After how many of the walkthrough's moves the search had to stop, if it did.
    pub stopped_after: Option<usize>,
}

/// From the start, or else around a `walkthrough`.
pub fn explore(
    session: &mut Session,
    quest: &Quest,
    walkthrough: Option<&Walkthrough>,
    wishes: &Wishes,
    progress: Progress,
) -> Outcome<Findings> {
    if let Some(walkthrough) = walkthrough {
        return around::explore_around(session, quest, walkthrough, wishes, progress);
    }
    let coverage = Coverage::of(quest.player);
    let mut findings = session.peek(|me| Ok(search_both_ways(me, quest, wishes, &coverage, progress)))?;
    if findings.answer == Answer::Yes && findings.dead_end.is_some() {
        findings.bounds.extend(Some(quest.unlisted_verbs(session)).filter(|verbs| !verbs.is_empty()).map(Bound::Verbs));
    }
    let mut findings = make_sure_of_no(session, quest, (wishes, u64::MAX), &coverage, findings, progress)?;
    findings.unseen = (findings.answer == Answer::Unknown).then(|| coverage.unseen(session.store()));
    Ok(findings)
}

fn start<'a>(me: &'a Context<'a>, quest: &'a Quest, wishes: &'a Wishes, coverage: &'a Coverage) -> Search<'a> {
    me.rehearsal().has_read_time.set(false);
    Search::new(Probe::new(me, quest, wishes, coverage, false))
}

/// The two searches take ever longer turns. A puzzle is likely to be small,
/// so there the exhaustive one goes first, to its end.
fn search_both_ways(me: &Context, quest: &Quest, wishes: &Wishes, coverage: &Coverage, progress: Progress) -> Findings {
    let now = me.budget().now();
    let sooner = Wishes { deadline: wishes.deadline.map(|it| now + it.saturating_sub(now).mul_f64(0.9)), ..*wishes };
    let (mut search, mut findings, mut least_length) =
        (Some(start(me, quest, &sooner, coverage)), Findings::default(), 0);
    let (mut terrain, mut scout, mut way) =
        (Terrain::new(Probe::new(me, quest, wishes, coverage, true)), Scout::default(), None);
    let mut turn = if quest.kind == Kind::Puzzle { u64::MAX } else { FIRST_TURN };
    let mut has_had_last_turn = false;
    loop {
        // It gets one more turn after the other's win, if it has come most of the way.
        let is_near = |way: &Vec<Edge>| search.as_ref().is_some_and(|it| 5 * it.least_length_unseen() > 3 * way.len());
        let has_last_turn = way.as_ref().is_some_and(is_near) && !std::mem::replace(&mut has_had_last_turn, true);
        let is_left = way.is_some() && !wishes.is_exhaustive && !wishes.finds_dead_ends && !has_last_turn;
        if let Some(search) = search.as_mut().filter(|_| !is_left) {
            search.advance(turn, progress);
        }
        if let Some(mut search) = search.take_if(|it| it.is_over() || is_left) {
            let is_cut_short = search.probe.is_stopped && search.first_win.is_none();
            if !search.is_over() {
                search.probe.note(Bound::Won);
            }
            (findings, least_length) = (conclude(&search, wishes), search.least_length_unseen());
            if way.is_none() && (!is_cut_short || findings.bounds.contains(&Bound::Interrupted)) {
                return findings;
            }
        }
        if way.is_none() && search.as_ref().is_none_or(|it| it.first_win.is_none()) {
            let Some(start) = terrain.here() else { return findings };
            way = scout
                .advance(&mut terrain, start, turn.saturating_mul(3), progress)
                .map(|way| shorten::shorten(&mut terrain, start, way));
        }
        if search.is_none() && (way.is_some() || scout.is_over(&terrain)) {
            break;
        }
        turn = turn.saturating_mul(2);
    }
    let steps = |way: &Vec<Edge>| way.iter().map(Edge::step).collect::<Vec<_>>();
    if let Some(way) = way.filter(|_| findings.win.is_none()) {
        (findings.answer, findings.is_shortest, findings.win) =
            (Answer::Yes, way.len() <= least_length, Some(steps(&way)));
    }
    let error = scout.error.and_then(|way| Some((way.last()?.fault.clone()?, steps(&way))));
    findings.error = findings.error.or(error);
    findings.states = findings.states.max(terrain.sights.len());
    findings.bounds.extend(terrain.probe.bounds.iter().filter(|it| **it == Bound::Interrupted).cloned());
    findings.bounds.dedup();
    findings
}

fn exhaust(
    session: &Session,
    quest: &Quest,
    (wishes, tries): (&Wishes, u64),
    coverage: &Coverage,
    progress: Progress,
) -> Outcome<Findings> {
    session.peek(|me| {
        let mut search = start(me, quest, wishes, coverage);
        search.advance(tries, progress);
        Ok(conclude(&search, wishes))
    })
}

/// An adventure is searched with the commands that make sense. Before that may count as no, it is searched again
/// with all that a player could type.
fn make_sure_of_no(
    session: &mut Session,
    quest: &Quest,
    (wishes, tries): (&Wishes, u64),
    coverage: &Coverage,
    mut findings: Findings,
    progress: Progress,
) -> Outcome<Findings> {
    let unknown = |states, bound| Findings { states, bounds: vec![bound], ..Findings::default() };
    for reach in quest.wider_reaches() {
        if findings.answer != Answer::No {
            break;
        }
        quest.widen(session, *reach)?;
        let wider = exhaust(session, quest, (wishes, tries), coverage, progress)?;
        findings = match (wider.answer, reach) {
            (Answer::No, _) => findings,
            // That search is generous with what one command can name, so its win may not be a real one.
            (Answer::Yes, Reach::Lists) => unknown(findings.states, Bound::Lists),
            _ => wider,
        };
    }
    if findings.answer == Answer::No && quest.has_own_parser(session) {
        findings = unknown(findings.states, Bound::Step(Doubt::FreeText("obey".into())));
    }
    Ok(findings)
}

fn conclude(search: &Search, wishes: &Wishes) -> Findings {
    let graph = &search.graph;
    let is_certain = match (graph.is_surely_won(Hope::None), graph.is_whole()) {
        (true, _) => Some(true),
        (false, true) => Some(false),
        (false, false) => (!graph.is_surely_won(Hope::Full)).then_some(false),
    };
    let best_chance = if is_certain == Some(true) {
        Some(1.0)
    } else {
        let chance = |hope| chance::best(graph, hope, &search.probe.me.budget().interrupt);
        chance(Hope::None).filter(|&least| {
            graph.is_whole()
                || least == 1.0
                || (search.first_win.is_some() && chance(Hope::Full).is_some_and(|most| most - least < CLOSE_ENOUGH))
        })
    };
    let answer = match (search.first_win, graph.is_whole()) {
        (Some(_), _) => Answer::Yes,
        (None, true) => Answer::No,
        (None, false) => Answer::Unknown,
    };
    let win = search.first_win.map(|node| search.steps_to(node));
    search.probe.coverage.see_depth(search.steps_to(graph.len().saturating_sub(1) as graph::Node).len());
    Findings {
        is_shortest: win.as_ref().is_some_and(|win| win.len() <= search.least_length_unseen()),
        answer,
        is_certain: is_certain.filter(|_| answer != Answer::Unknown),
        best_chance,
        states: graph.len(),
        win,
        dead_end: wishes.finds_dead_ends.then(|| graph.first_dead_end()).flatten().map(|node| search.steps_to(node)),
        bounds: search.probe.bounds.clone(),
        error: search.error.clone(),
        ..Findings::default()
    }
}
