//! Follows an author's walkthrough, and finds the move that each of its lines stands for.

use std::collections::VecDeque;
use std::path::Path;

use super::graph::NodeStatus;
use super::probe::Probe;
use super::state_cache::{Edge, StateCache, StateId};
use super::{SearchOptions, SearchTarget, narrated_steps};
use crate::eval::{DicePolicy, Local};
use crate::host::Host;
use crate::library::{self, Puzzle};
use crate::load::Loader;
use crate::report::{Fault, Outcome};
use crate::session::{Request, Session, faces_in};
use crate::world::{Symbol, Text, Value};

/// What was typed, each with its line in the transcript.
pub struct Walkthrough(Vec<(usize, String)>);

/// A line that changed the world.
struct WalkthroughLine {
    line: usize,
    text: String,
    outcomes: Vec<u64>,
    to: StateId,
}

fn cannot_follow(line: usize, text: &str) -> Fault {
    Fault::new(format!(
        "the search cannot follow `{text}`, at line {line} of the walkthrough"
    ))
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

    /// Runs the lines that come before the first move, such as `play_game()`, and takes them off.
    pub fn run_setup_lines(&mut self, session: &mut Session) -> Outcome<()> {
        while let Some((line, text)) = self.0.first().cloned() {
            let is_waiting = session.player().is_none()
                && session
                    .store()
                    .world()
                    .instances(Symbol::new(Puzzle::CLASS))
                    .is_empty();
            if !(text.starts_with(":load") || is_waiting && text.contains('(')) {
                break;
            }
            session
                .handle(Request::Line { text })
                .map_err(|fault| fault.note(format!("at line {line} of the walkthrough")))?;
            self.0.remove(0);
        }
        Ok(())
    }

    /// Has an adventure offer, in every state, the lines that are none of its `actions`.
    pub(super) fn add_extra_moves(
        &self,
        session: &mut Session,
        search_target: &SearchTarget,
        search_options: &SearchOptions,
    ) -> Outcome<()> {
        let Some(adventure) = search_target.as_adventure() else {
            return Ok(());
        };
        let coverage = Default::default();
        let unlisted = session.peek(|me| {
            let mut cache = StateCache::new(Probe::new(
                me,
                search_target,
                search_options,
                &coverage,
                true,
            ));
            let (mut id, passages) = self.passages(&mut cache)?;
            let is_unlisted = |it: &&WalkthroughLine| {
                moves_for(&mut cache, std::mem::replace(&mut id, it.to), it).is_none()
            };
            Ok(passages
                .iter()
                .filter(is_unlisted)
                .map(|it| Text::from(&it.text))
                .collect::<indexmap::IndexSet<_>>())
        })?;
        session.run("explore", |me| adventure.also_offer(me, unlisted))
    }

    /// The start, and the moves.
    pub(super) fn follow(&self, cache: &mut StateCache) -> Outcome<(StateId, Vec<Edge>)> {
        let (start, passages) = self.passages(cache)?;
        let mut id = start;
        let as_move = |it: &WalkthroughLine| {
            let edge = moves_for(cache, std::mem::replace(&mut id, it.to), it);
            edge.ok_or_else(|| cannot_follow(it.line, &it.text).help("no move does the same"))
        };
        Ok((
            start,
            passages
                .iter()
                .map(as_move)
                .collect::<Outcome<Vec<_>>>()?
                .concat(),
        ))
    }

    fn passages(&self, cache: &mut StateCache) -> Outcome<(StateId, Vec<WalkthroughLine>)> {
        let me = cache.probe.me;
        let search_target = cache.probe.search_target;
        let start = cache.here().ok_or_else(|| {
            cache
                .probe
                .fault
                .take()
                .unwrap_or(Fault::new("the search cannot start"))
        })?;
        let whole = me.world_mut().begin();
        let mut passages = Vec::new();
        let mut id = start;
        let outcome = self.0.iter().try_for_each(|(line, text)| {
            if let Some(faces) = text.strip_prefix(":dice") {
                me.world_mut().force_dice(faces_in(faces)?);
            }
            if text.starts_with(":dice") || cache.summaries[id].status != NodeStatus::Waiting {
                return Ok(());
            }
            let first = text
                .split_whitespace()
                .next()
                .unwrap_or_default()
                .to_lowercase();
            if text.starts_with(':')
                || ["undo", "redo", "restart", "restore"].contains(&first.as_str())
            {
                return Err(cannot_follow(*line, text).help(
                    "a walkthrough goes straight through, with no colon command but `:dice`",
                ));
            }

            let (outcome, seen, savepoint) =
                me.run_search_step((&[], DicePolicy::Real), || match search_target.player {
                    Some(player) => library::obey(me, player, text).map(drop),
                    None => Loader::new(me, "".as_ref())
                        .run_line(text, |names| vec![Local::Unset; names.len()])
                        .map(drop),
                });
            me.world_mut().commit(savepoint);
            outcome.map_err(|fault| fault.note(format!("at line {line} of the walkthrough")))?;
            // What the parser remembers of the last line is no part of a state.
            let remembering = me.world_mut().begin();
            let forgotten = search_target
                .as_adventure()
                .map(|it| it.forget_lines(me))
                .transpose();
            let to = cache
                .here()
                .filter(|_| seen.doubt.is_none() && forgotten.is_ok());
            me.world_mut().roll_back(remembering);
            let to = to.ok_or_else(|| {
                cannot_follow(*line, text).help("it asks a question, or meets a limit")
            })?;
            if std::mem::replace(&mut id, to) != to {
                passages.push(WalkthroughLine {
                    line: *line,
                    text: text.clone(),
                    outcomes: seen.throws.iter().map(|it| it.1).collect(),
                    to,
                });
            }
            Ok(())
        });
        me.world_mut().roll_back(whole);
        outcome.map(|()| (start, passages))
    }
}

/// A line such as `go to the cellar` may stand for a walk of several moves.
fn moves_for(
    cache: &mut StateCache,
    from: StateId,
    passage: &WalkthroughLine,
) -> Option<Vec<Edge>> {
    if let Some(edge) = move_for(cache, from, passage) {
        return Some(vec![edge]);
    }
    let mut walks = VecDeque::from([(from, Vec::<Edge>::new())]);
    let mut places = vec![cache.summaries[from].place];
    while let Some((id, walk)) = walks
        .pop_front()
        .filter(|_| places[0] != cache.summaries[passage.to].place)
    {
        let thrown: usize = walk.iter().map(|edge| edge.outcomes().len()).sum();
        for &action in cache.offers(id).iter() {
            let edge = cache.follow(
                id,
                action,
                passage.outcomes.get(thrown..).unwrap_or_default(),
            )?;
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
fn move_for(cache: &mut StateCache, from: StateId, passage: &WalkthroughLine) -> Option<Edge> {
    let mut offers = cache.offers(from).to_vec();
    let likeness = |action: &Value| {
        narrated_steps::command_of(action)
            .map_or(0.0, |it| strsim::sorensen_dice(&it, &passage.text))
    };
    offers.sort_by(|&a, &b| likeness(cache.action(b)).total_cmp(&likeness(cache.action(a))));
    offers.into_iter().find_map(|it| {
        cache
            .follow(from, it, &passage.outcomes)
            .filter(|edge| edge.to == Some(passage.to))
    })
}
