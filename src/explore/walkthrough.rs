//! Follows an author's walkthrough, and finds the move that each of its lines stands for.

use std::collections::VecDeque;
use std::path::Path;

use indexmap::IndexSet;

use super::coverage::Coverage;
use super::graph::NodeStatus;
use super::probe::{Probe, Setting, Time};
use super::state_cache::{Edge, StateCache, StateId};
use super::target::Breadth;
use super::{SearchOptions, SearchStep, SearchTarget};
use crate::eval::{Context, DicePolicy, Local, Slip};
use crate::host::Host;
use crate::library::{self, Puzzle};
use crate::load::Loader;
use crate::report::{Fault, Outcome};
use crate::session::{Request, Session, deliver_answer, faces_in};
use crate::world::{Symbol, Text, Value};

/// What was typed, each with its line in the transcript.
#[derive(Clone)]
pub struct Walkthrough(Vec<(usize, String)>);

/// A line that did not go through.
#[derive(Clone)]
pub struct WalkthroughSlip {
    pub line: usize,
    pub text: String,
    pub kind: SlipKind,
}

#[derive(Clone)]
pub enum SlipKind {
    NotUnderstood,
    Refused,
    Error(Fault),
}

/// A walkthrough as the search's own steps.
pub(super) struct Followed {
    pub steps: Vec<SearchStep>,
    pub is_won: bool,
    pub slips: Vec<WalkthroughSlip>,
}

/// A line that changed the world.
struct Passage {
    line: usize,
    text: String,
    is_answer: bool,
    has_slipped: bool,
    outcomes: Vec<u64>,
    from: StateId,
    to: StateId,
}

struct Playthrough {
    passages: Vec<Passage>,
    end: StateId,
    slips: Vec<WalkthroughSlip>,
}

fn cannot_follow(line: usize, text: &str) -> Fault {
    Fault::new(format!(
        "the search cannot follow `{text}`, at line {line} of the walkthrough"
    ))
}

impl WalkthroughSlip {
    /// An author may show a refusal on purpose.
    pub fn is_mistake(&self) -> bool {
        !matches!(self.kind, SlipKind::Refused)
    }
}

impl Walkthrough {
    /// A file that it loads is found from the `transcript`.
    pub fn of(
        commands: impl Iterator<Item = (usize, String)>,
        transcript: &Path,
        host: &dyn Host,
    ) -> Self {
        let from_here = |(line, text): (usize, String)| match text
            .strip_prefix(":load ")
            .map(|it| transcript.with_file_name(it.trim()))
        {
            Some(path) if host.entry(&path).is_some() => {
                (line, format!(":load {}", path.display()))
            }
            _ => (line, text),
        };
        Self(commands.map(from_here).collect())
    }

    /// Runs the lines that come before the first move, such as `play_game()`, and answers the rest.
    pub(super) fn run_setup_lines(&self, session: &mut Session) -> Outcome<Self> {
        let mut lines = self.0.iter().cloned().peekable();
        loop {
            let puzzles = session
                .store()
                .world()
                .instances(Symbol::new(Puzzle::CLASS));
            let is_waiting = session.player().is_none() && puzzles.is_empty();
            let is_setup =
                |text: &str| text.starts_with(":load") || is_waiting && text.contains('(');
            let Some((line, text)) = lines.next_if(|(_, text)| is_setup(text)) else {
                return Ok(Self(lines.collect()));
            };
            session
                .handle(Request::Line { text })
                .map_err(|fault| fault.note(format!("at line {line} of the walkthrough")))?;
        }
    }

    /// Has the target offer its answers at every question, and in every state of an adventure, those
    /// of its commands that are no move already.
    pub(super) fn add_own_moves(
        &self,
        session: &mut Session,
        target: &mut SearchTarget,
        options: &SearchOptions,
    ) -> Outcome<()> {
        let mut answers = IndexSet::new();
        let mut commands = IndexSet::new();
        target.search(session, options, &Coverage::default(), |setting| {
            let mut cache = StateCache::new(Probe::new(setting, Breadth::Sensible, Time::Counted));
            for passage in self.play(&mut cache)?.passages {
                if passage.is_answer {
                    answers.insert(Text::from(passage.text));
                } else if passage.has_slipped || moves_for(&mut cache, &passage).is_none() {
                    commands.insert(Text::from(passage.text));
                }
            }
            Ok(())
        })?;
        target.known_answers = answers.into_iter().collect();
        match target.adventure {
            Some(adventure) => session.run("explore", |me| adventure.also_offer(me, commands)),
            None => Ok(()),
        }
    }

    pub(super) fn follow(&self, setting: Setting) -> Outcome<Followed> {
        let mut cache = StateCache::new(Probe::new(setting, Breadth::Sensible, Time::Counted));
        let playthrough = self.play(&mut cache)?;
        let mut steps = Vec::new();
        for passage in &playthrough.passages {
            let edges = moves_for(&mut cache, passage).ok_or_else(|| {
                cannot_follow(passage.line, &passage.text).help("no move does the same")
            })?;
            steps.extend(edges.iter().map(Edge::step));
        }
        Ok(Followed {
            steps,
            is_won: cache.is_won(playthrough.end),
            slips: playthrough.slips,
        })
    }

    /// Types the lines up to and with the one numbered `last`. `before_line` is called before each.
    pub(super) fn type_up_to(
        &self,
        me: &Context,
        target: &SearchTarget,
        last: usize,
        before_line: &dyn Fn(),
    ) -> Outcome<()> {
        for (_, text) in self.0.iter().take_while(|(line, _)| *line <= last) {
            before_line();
            me.budget().renew();
            match text.strip_prefix(":dice") {
                Some(faces) => me.world_mut().force_dice(faces_in(faces)?),
                None => type_line(me, target, text)?,
            }
        }
        Ok(())
    }

    fn play(&self, cache: &mut StateCache) -> Outcome<Playthrough> {
        let no_start = Fault::new("the search cannot start");
        let start = cache
            .here()
            .ok_or_else(|| cache.probe.fault.take().unwrap_or(no_start))?;
        let me = cache.probe.setting.me;
        let mut playthrough = Playthrough {
            passages: Vec::new(),
            end: start,
            slips: Vec::new(),
        };
        let whole = me.world_mut().begin();
        let mut lines = self.0.iter();
        let outcome = lines.try_for_each(|(line, text)| playthrough.add_line(cache, *line, text));
        me.world_mut().roll_back(whole);
        outcome.map(|()| playthrough)
    }
}

fn type_line(me: &Context, target: &SearchTarget, text: &str) -> Outcome<()> {
    let is_answer = me.world().question().is_some();
    match target.player {
        _ if is_answer => deliver_answer(me, Some(text)).map(drop),
        Some(player) => library::obey(me, player, text).map(drop),
        None => Loader::new(me, "".as_ref())
            .run_line(text, |names| vec![Local::Unset; names.len()])
            .map(drop),
    }
}

impl Playthrough {
    fn add_line(&mut self, cache: &mut StateCache, line: usize, text: &str) -> Outcome<()> {
        let Setting { me, target, .. } = cache.probe.setting;
        if let Some(faces) = text.strip_prefix(":dice") {
            me.world_mut().force_dice(faces_in(faces)?);
            return Ok(());
        }
        if cache.summaries[self.end].status != NodeStatus::Waiting {
            return Ok(());
        }
        let is_answer = cache.probe.is_at_question();
        let first = text
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let goes_back = ["undo", "redo", "restart", "restore"].contains(&first.as_str());
        if text.starts_with(':') || goes_back && !is_answer {
            return Err(cannot_follow(line, text)
                .help("a walkthrough goes straight through, with no colon command but `:dice`"));
        }

        let dice = (&[][..], DicePolicy::Real);
        let (outcome, seen, savepoint) = cache.probe.run(dice, |_| type_line(me, target, text));
        if let Err(fault) = outcome {
            me.world_mut().roll_back(savepoint);
            if fault.is_limit() || fault.ends_command() {
                return Err(fault.note(format!("at line {line} of the walkthrough")));
            }
            self.note_slip(line, text, SlipKind::Error(fault));
            return Ok(());
        }
        me.world_mut().commit(savepoint);
        let kind = match (seen.tick_error, seen.slip) {
            (Some(fault), _) => Some(SlipKind::Error(fault)),
            (None, Some(Slip::NotUnderstood)) => Some(SlipKind::NotUnderstood),
            (None, Some(Slip::Refused)) => Some(SlipKind::Refused),
            (None, None) => None,
        };
        let has_slipped = kind.is_some();
        if let Some(kind) = kind {
            self.note_slip(line, text, kind);
        }

        // What the parser remembers of the last line is no part of a state.
        let remembering = me.world_mut().begin();
        let forgotten = target.adventure.map(|it| it.forget_lines(me)).transpose();
        let to = cache
            .here()
            .filter(|_| seen.doubt.is_none() && forgotten.is_ok());
        me.world_mut().roll_back(remembering);
        let to = to.ok_or_else(|| {
            cannot_follow(line, text).help("it calls `read_line`, or meets a limit")
        })?;
        if to != self.end {
            self.passages.push(Passage {
                line,
                text: text.into(),
                is_answer,
                has_slipped,
                outcomes: seen.throws.iter().map(|it| it.1).collect(),
                from: std::mem::replace(&mut self.end, to),
                to,
            });
        }
        Ok(())
    }

    /// Keeps the first. A refusal may be meant, so after one it keeps the first mistake too.
    fn note_slip(&mut self, line: usize, text: &str, kind: SlipKind) {
        let text = text.into();
        let slip = WalkthroughSlip { line, text, kind };
        let is_graver = |earlier: &WalkthroughSlip| slip.is_mistake() && !earlier.is_mistake();
        if self.slips.last().is_none_or(is_graver) {
            self.slips.push(slip);
        }
    }
}

/// A line such as `go to the cellar` may stand for a walk of several moves.
fn moves_for(cache: &mut StateCache, passage: &Passage) -> Option<Vec<Edge>> {
    if let Some(edge) = move_for(cache, passage) {
        return Some(vec![edge]);
    }
    let mut places = vec![cache.summaries[passage.from].place];
    if places[0] == cache.summaries[passage.to].place {
        return None;
    }
    let mut walks = VecDeque::from([(passage.from, Vec::<Edge>::new())]);
    while let Some((id, walk)) = walks.pop_front() {
        let thrown: usize = walk.iter().map(|edge| edge.outcomes().len()).sum();
        let outcomes = passage.outcomes.get(thrown..).unwrap_or_default();
        for action in cache.within(id, |_, moves| moves.to_vec()) {
            let edge = cache.follow(id, &action, outcomes)?;
            let (Some(to), walk) = (edge.to, [&walk[..], &[edge]].concat()) else {
                continue;
            };
            if to == passage.to {
                return Some(walk);
            }
            if !places.contains(&cache.summaries[to].place) {
                places.push(cache.summaries[to].place);
                walks.push_back((to, walk));
            }
        }
    }
    None
}

/// Of the moves that do the same as a line, the one that reads most like it.
fn move_for(cache: &mut StateCache, passage: &Passage) -> Option<Edge> {
    let Setting { me, target, .. } = cache.probe.setting;
    let typed = match passage.text.as_str() {
        "z" => "wait",
        text => text,
    };
    let with_likeness = |action: &Value| {
        let command = target.command_for(me, action).ok().flatten();
        let likeness = command.map_or(0.0, |it| strsim::sorensen_dice(&it, typed));
        (likeness, action.clone())
    };
    let mut offers: Vec<_> = cache.within(passage.from, |_, moves| {
        moves.iter().map(with_likeness).collect()
    });
    offers.sort_by(|a, b| b.0.total_cmp(&a.0));
    offers.into_iter().find_map(|(_, action)| {
        let edge = cache.follow(passage.from, &action, &passage.outcomes);
        edge.filter(|edge| edge.to == Some(passage.to))
    })
}
