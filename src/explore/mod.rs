//! Searches every future of a puzzle, by running the world's own scripts.
//!
//! An answer is never wrong: whatever was not seen, or cannot be trusted, counts as unknown both ways.

mod chance;
mod graph;
mod quest;
mod search;
mod story;

pub use quest::Quest;
pub use search::Bound;
pub use story::Scene;

use crate::eval::Doubt;
use crate::report::{Fault, Outcome};
use crate::session::Session;
use graph::Hope;
use quest::Reach;
use search::Search;

/// Bounds on the best chance that are closer than this count as one value.
const CLOSE_ENOUGH: f64 = 1e-11;

pub struct Wishes {
    pub max_states: usize,
    pub finds_dead_ends: bool,
    /// By the host's clock.
    pub deadline: Option<std::time::Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Unknown,
}

/// One move, by its place among the state's moves, with what its dice showed.
#[derive(Clone)]
pub struct Step {
    choice: usize,
    dice: Vec<story::Face>,
}

pub struct Findings {
    pub answer: Answer,
    pub is_certain: Option<bool>,
    pub best_chance: Option<f64>,
    pub states: usize,
    pub win: Option<Vec<Step>>,
    /// A shortest way into a state that is not lost but cannot be won.
    pub dead_end: Option<Vec<Step>>,
    /// What kept the search from seeing everything.
    pub bounds: Vec<Bound>,
    /// The first script error met, with the steps that lead to it.
    pub error: Option<(Fault, Vec<Step>)>,
}

/// `progress` hears how many states have been seen.
///
/// An adventure is searched with the commands that make sense. Before that may count as no, it is searched again
/// with all that a player could type.
pub fn explore(
    session: &mut Session,
    quest: &Quest,
    wishes: &Wishes,
    progress: &mut dyn FnMut(usize),
) -> Outcome<Findings> {
    let mut findings = search(session, quest, wishes, progress)?;
    if findings.answer == Answer::Yes && findings.dead_end.is_some() {
        findings.bounds.extend(Some(quest.unlisted_verbs(session)).filter(|verbs| !verbs.is_empty()).map(Bound::Verbs));
    }
    let wishes = &Wishes { finds_dead_ends: false, ..*wishes };
    for reach in quest.wider_reaches() {
        if findings.answer != Answer::No {
            break;
        }
        quest.widen(session, *reach)?;
        let wider = search(session, quest, wishes, progress)?;
        findings = match (wider.answer, reach) {
            (Answer::No, _) => findings,
            // That search is generous with what one command can name, so its win may not be a real one.
            (Answer::Yes, Reach::Lists) => Findings::unknown(findings.states, vec![Bound::Lists]),
            _ => wider,
        };
    }
    if findings.answer == Answer::No && quest.has_own_parser(session) {
        findings = Findings::unknown(findings.states, vec![Bound::Step(Doubt::FreeText("obey".into()))]);
    }
    Ok(findings)
}

fn search(session: &Session, quest: &Quest, wishes: &Wishes, progress: &mut dyn FnMut(usize)) -> Outcome<Findings> {
    let machine = session.machine();
    machine.rehearsal.take_has_read_time();
    let mut attempt = |counts_time| {
        machine.peek(|_| {
            Ok(Search::run(session, quest.puzzle, wishes, counts_time, progress)
                .map(|search| conclude(&search, wishes)))
        })
    };
    // Time is left out of the states until a script asks for it. Then those seen so far were too few.
    let findings = match attempt(false)? {
        Some(findings) => findings,
        None => attempt(true)?.ok_or_else(|| Fault::new("the search could not settle whether time counts"))?,
    };
    Ok(findings)
}

impl Findings {
    fn unknown(states: usize, bounds: Vec<Bound>) -> Self {
        let (is_certain, best_chance, win, dead_end, error) = Default::default();
        Self { answer: Answer::Unknown, is_certain, best_chance, states, win, dead_end, bounds, error }
    }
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
        let chance = |hope| chance::best(graph, hope, search.interrupt());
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
    Findings {
        answer,
        is_certain: is_certain.filter(|_| answer != Answer::Unknown),
        best_chance,
        states: graph.len(),
        win: search.first_win.map(|node| search.steps_to(node)),
        dead_end: wishes.finds_dead_ends.then(|| graph.first_dead_end()).flatten().map(|node| search.steps_to(node)),
        bounds: search.bounds.clone(),
        error: search.error.clone(),
    }
}
