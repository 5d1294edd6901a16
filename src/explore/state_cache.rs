//! The states that the searches for a win have met so far, with what they have learnt about the
//! world on the way. Only some falls of the dice are followed, so nothing here can prove that a win
//! is out of reach.

use std::cmp::Ordering;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::SearchStep;

use super::graph::NodeStatus;
use super::narrated_steps::Face;
use super::probe::{Probe, SearchLimit, Throws, Trial, next_dice_outcomes};
use crate::eval::DicePolicy;
use crate::program::Program;
use crate::report::{Fault, Owner, Source};
use crate::syntax::{Node, PathStepKind};
use crate::world::{Aspect, AspectKind, Atom, ObjectId, State, Symbol, Value};

/// How many times an aspect must change by itself before the search assumes that it always does.
const HABIT: u32 = 3;

/// A state, by its number.
pub type StateId = usize;

pub struct StateSummary {
    pub status: NodeStatus,
    pub atoms: Box<[Atom]>,
    /// Where the player is, and how many things they have.
    pub place: Option<ObjectId>,
    pub load: usize,
}

#[derive(Clone)]
pub struct Edge {
    pub action: Value,
    choice: usize,
    throws: Rc<Throws>,
    /// How many of them the move threw itself, before any tick did.
    pub own_throws: usize,
    /// Nothing if the result cannot be trusted.
    pub to: Option<StateId>,
    pub fault: Option<Fault>,
    /// The sends and calls that it stands for, whether or not they were reused.
    pub effort: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// As `Hasty`, and a move that has only ever got rid of something here is passed over.
    Hoarding,
    /// Of the moves that do the same, only the first is kept.
    Hasty,
    Thorough,
}

impl Effort {
    /// How many outcomes of a move's own dice are followed.
    fn most_ways(self) -> usize {
        if self == Self::Thorough { 100 } else { 8 }
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    idle: u32,
    active: u32,
}

pub struct StateCache<'a> {
    pub probe: Probe<'a>,
    pub summaries: IndexMap<State, StateSummary, FxBuildHasher>,
    edges: FxHashMap<(StateId, DicePolicy, Effort), Rc<[Edge]>>,
    read_slots: Rc<ReadSlots>,
    /// How often each aspect changed while the player waited, and how often by a move.
    aspect_tallies: FxHashMap<Aspect, Tally>,
    /// The moves, each with a place, that have done nothing there but lighten the player's load.
    discards: FxHashSet<(Value, Option<ObjectId>)>,
    /// The aspects that have been seen to go back to how they started.
    reversible: FxHashSet<Aspect>,
    pub whereabouts: Option<Aspect>,
    pub most_effort: u64,
}

/// The slots that some script reads, or names in quotes. A counter that is only ever added to is
/// not among them.
struct ReadSlots(FxHashSet<Symbol>);

/// The library is taken to read all of its own, so that it need not be parsed whole.
fn slots_read_in(program: &Program) -> ReadSlots {
    let mut slots = FxHashSet::default();
    let mut visit = |_: &_, node: &Node| {
        let steps = node.place().map_or(&[][..], |place| &place.steps);
        let is_written = matches!(node, Node::Assign(_) | Node::Update(_)) && steps.len() == 1;
        let read = steps.iter().filter(|_| !is_written);
        slots.extend(read.filter_map(|step| {
            if let PathStepKind::Field(it) = &step.kind {
                Some(it.slot)
            } else {
                None
            }
        }));
        slots.extend(
            node.as_text()
                .filter(|text| text.len() < 40 && !text.contains(' '))
                .map(|text| Symbol::new(&text)),
        );
    };
    let is_users = |source: &Source| source.owner != Owner::Library;
    for unit in program.units().filter(|it| is_users(it.source())) {
        unit.script.walk_statements(&mut visit);
    }
    let definitions = program.methods().chain(program.functions());
    for it in definitions.filter(|it| is_users(&it.source)) {
        it.body().walk(&mut visit);
    }
    for declaration in program.declarations.values().flatten() {
        if !is_users(&declaration.location.source) {
            slots.extend(declaration.slots.iter().map(|(slot, _)| *slot));
        }
    }
    ReadSlots(slots)
}

/// The atoms of `after` that `before` lacks, and one with the value 0 for each aspect that has gone
/// back to its start. Both lists are in order of aspect.
pub fn changes<'a>(
    mut before: &'a [Atom],
    mut after: &'a [Atom],
) -> impl Iterator<Item = Atom> + 'a {
    std::iter::from_fn(move || {
        loop {
            let order = match (before.first(), after.first()) {
                (Some(old), Some(new)) => old.aspect.cmp(&new.aspect),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => return None,
            };
            let old = order.is_le().then(|| before.split_off_first()).flatten();
            let new = order.is_ge().then(|| after.split_off_first()).flatten();
            if old != new {
                return new.copied().or(old.map(|it| Atom { value: 0, ..*it }));
            }
        }
    })
}

impl Edge {
    pub fn step(&self) -> SearchStep {
        SearchStep {
            choice: self.choice,
            dice: Face::all(&self.throws),
        }
    }

    pub fn outcomes(&self) -> Vec<u64> {
        self.throws.iter().map(|throw| throw.1).collect()
    }
}

impl<'a> StateCache<'a> {
    pub fn new(probe: Probe<'a>) -> Self {
        let me = probe.setting.me;
        Self {
            read_slots: me.derived(|| slots_read_in(&me.program())),
            whereabouts: probe.setting.target.player.map(Aspect::whereabouts),
            probe,
            summaries: IndexMap::default(),
            edges: FxHashMap::default(),
            aspect_tallies: FxHashMap::default(),
            discards: FxHashSet::default(),
            reversible: FxHashSet::default(),
            most_effort: u64::MAX,
        }
    }

    /// Whether it must stop, or has merged states that differ and must start again.
    pub fn is_spent(&self) -> bool {
        self.probe.is_stopped
            || self.probe.has_missed_the_time()
            || self.probe.effort > self.most_effort
    }

    /// The world as it is now.
    pub fn here(&mut self) -> Option<StateId> {
        let state = self.probe.capture()?;
        if let Some(known) = self.summaries.get_index_of(&state) {
            return Some(known);
        }
        let status = self
            .probe
            .has_room(self.summaries.len())
            .then(|| self.probe.status())??;
        let world = self.probe.setting.me.world();
        let is_read = |slot| self.read_slots.0.contains(&slot);
        let atoms = self.probe.space.atoms(&world, &state, is_read).into();
        let player = self.probe.setting.target.player;
        let player = player.filter(|&it| world.is_alive(it));
        let summary = StateSummary {
            status,
            atoms,
            place: player.and_then(|it| world.surroundings(it).last()),
            load: player.map_or(0, |it| world.all_inside(it).len()),
        };
        Some(self.summaries.insert_full(state, summary).0)
    }

    /// Runs `work` with the world in that state, and with its moves.
    pub fn within<T>(&mut self, id: StateId, work: impl FnOnce(&mut Self, &[Value]) -> T) -> T {
        let state = self.summaries.get_index(id).map_or(&[][..], |it| it.0);
        let savepoint = self.probe.enter(state);
        let is_open = self.summaries[id].status == NodeStatus::Waiting;
        let moves = is_open.then(|| self.probe.moves()).flatten();
        let answer = work(self, &moves.unwrap_or_default());
        self.probe.leave(savepoint);
        answer
    }

    /// From the world as it is now. The error is the number of an earlier move that does the same.
    fn edge(
        &mut self,
        choice: usize,
        action: &Value,
        dice: (&[u64], DicePolicy),
    ) -> Result<Edge, usize> {
        self.probe.fault = None;
        let watch = self.probe.setting.me.load_watch();
        let calls_before = watch.calls_on_world();
        match self.probe.perform(choice, action, dice) {
            Trial::SameAs(twin) => Err(twin),
            Trial::Made {
                is_trusted,
                seen,
                savepoint,
            } => {
                let effort = watch.calls_on_world() - calls_before;
                let to = if is_trusted { self.here() } else { None };
                self.probe.leave(savepoint);
                Ok(Edge {
                    action: action.clone(),
                    choice,
                    own_throws: seen.own_throws,
                    throws: seen.throws.into(),
                    to,
                    fault: self.probe.fault.take(),
                    effort,
                })
            }
        }
    }

    /// Inside `within`. Nothing if it does the same as a move that was tried there before.
    pub fn try_move(&mut self, choice: usize, action: &Value) -> Option<Edge> {
        self.edge(choice, action, (&[], DicePolicy::Calm)).ok()
    }

    /// Makes one move with these outcomes, if it is on offer.
    pub fn follow(&mut self, id: StateId, action: &Value, outcomes: &[u64]) -> Option<Edge> {
        self.within(id, |it, moves| {
            let choice = moves.iter().position(|it| it == action)?;
            it.edge(choice, action, (outcomes, DicePolicy::Calm)).ok()
        })
    }

    /// The state that the world is in, and the edges for some steps from it.
    pub fn follow_steps(&mut self, steps: &[SearchStep]) -> Option<(StateId, Vec<Edge>)> {
        let start = self.here()?;
        let mut way = Vec::<Edge>::new();
        for step in steps {
            let id = way.last().map_or(Some(start), |edge| edge.to)?;
            way.push(self.within(id, |it, moves| {
                let dice = (&step.outcomes()[..], DicePolicy::Calm);
                it.edge(step.choice, moves.get(step.choice)?, dice).ok()
            })?);
        }
        Some((start, way))
    }

    /// Every move, with a few falls of its own dice. All the other dice follow the policy.
    pub fn expand(&mut self, id: StateId, dice_policy: DicePolicy, effort: Effort) -> Rc<[Edge]> {
        if let Some(known) = self.edges.get(&(id, dice_policy, effort)) {
            return known.clone();
        }
        let mut edges = Vec::new();
        let mut twins = Vec::new();
        let place = self.summaries[id].place;
        self.within(id, |it, moves| {
            for (choice, action) in moves.iter().enumerate() {
                if effort == Effort::Hoarding && it.discards.contains(&(action.clone(), place)) {
                    continue;
                }
                if let Err(twin) = it.add_edges(choice, action, (dice_policy, effort), &mut edges) {
                    twins.push((twin, choice, action.clone()));
                }
            }
        });
        self.learn(id, &edges, twins.iter().map(|it| it.0));
        if effort == Effort::Thorough {
            for (twin, choice, action) in twins {
                let alike = edges.iter().filter(|it| it.choice == twin).cloned();
                let copies: Vec<_> = alike.collect();
                edges.extend(copies.into_iter().map(|edge| Edge {
                    action: action.clone(),
                    choice,
                    ..edge
                }));
            }
            edges.sort_by_key(|edge| edge.choice);
        }
        let edges: Rc<[Edge]> = edges.into();
        self.edges.insert((id, dice_policy, effort), edges.clone());
        edges
    }

    /// The error is the number of an earlier move that does the same.
    fn add_edges(
        &mut self,
        choice: usize,
        action: &Value,
        (dice_policy, effort): (DicePolicy, Effort),
        edges: &mut Vec<Edge>,
    ) -> Result<(), usize> {
        let most_ways = match dice_policy {
            DicePolicy::Calm => effort.most_ways(),
            _ => 1,
        };
        let mut dice = Some(Vec::new());
        for _ in 0..most_ways {
            let Some(outcomes) = dice.take().filter(|_| self.probe.may_go_on()) else {
                return Ok(());
            };
            let edge = self.edge(choice, action, (&outcomes, dice_policy))?;
            dice = next_dice_outcomes(&edge.throws[..edge.own_throws]);
            if edge.own_throws < edge.throws.len() {
                self.probe.note(SearchLimit::Falls);
            }
            edges.push(edge);
        }
        if dice.is_some() {
            self.probe.note(SearchLimit::Falls);
        }
        Ok(())
    }

    /// The state that the most moves lead to is taken for the result of doing nothing.
    /// `twins` has the number of an edge's move for each further move that does the same.
    fn learn(&mut self, id: StateId, edges: &[Edge], twins: impl Iterator<Item = usize>) {
        let mut ways_to = IndexMap::<StateId, usize, FxBuildHasher>::default();
        let of_twin = |twin| edges.get(edges.partition_point(|it| it.choice < twin));
        for to in edges
            .iter()
            .chain(twins.filter_map(of_twin))
            .filter_map(|it| it.to)
        {
            *ways_to.entry(to).or_default() += 1;
        }
        let commonest = ways_to.into_iter().max_by_key(|&(_, ways)| ways);
        let idle = commonest.filter(|&(_, ways)| ways > 1).map(|(to, _)| to);
        self.learn_from_waiting(id, idle.unwrap_or(id));
        let [before, waited] = [id, idle.unwrap_or(id)].map(|it| &self.summaries[it].atoms);
        let mut touched = FxHashSet::default();
        for edge in edges {
            let Some(after) = edge.to.map(|to| &self.summaries[to]) else {
                continue;
            };
            let undone = changes(before, &after.atoms).filter(|atom| atom.value == 0);
            self.reversible.extend(undone.map(|atom| atom.aspect));
            let mut has_only_moved_things = true;
            for atom in changes(waited, &after.atoms) {
                has_only_moved_things &= atom.aspect.kind != AspectKind::Other;
                touched.insert(atom.aspect);
            }
            let here = &self.summaries[id];
            if has_only_moved_things && after.load < here.load && after.place == here.place {
                self.discards.insert((edge.action.clone(), here.place));
            }
        }
        for aspect in touched {
            self.aspect_tallies.entry(aspect).or_default().active += 1;
        }
    }

    pub fn learn_from_waiting(&mut self, before: StateId, after: StateId) {
        for atom in changes(&self.summaries[before].atoms, &self.summaries[after].atoms) {
            self.aspect_tallies.entry(atom.aspect).or_default().idle += 1;
        }
    }

    /// Finds out what changes by itself in these states.
    pub fn learn_along(&mut self, states: &[StateId]) {
        for &id in states {
            if self.is_spent() {
                return;
            }
            self.expand(id, DicePolicy::Calm, Effort::Hasty);
        }
    }

    /// Whether it mostly changes by itself, as the time, a wanderer's place or a lamp's oil does.
    pub fn drifts(&self, aspect: Aspect) -> bool {
        let tally = self
            .aspect_tallies
            .get(&aspect)
            .filter(|_| Some(aspect) != self.whereabouts);
        tally.is_some_and(|it| it.idle >= HABIT && 4 * it.idle >= it.active)
    }

    pub fn is_reversible(&self, aspect: Aspect) -> bool {
        self.reversible.contains(&aspect)
    }

    /// The atoms that the player's moves caused, without those that change by themselves.
    pub fn player_changes(&self, id: StateId) -> Vec<Atom> {
        self.summaries[id]
            .atoms
            .iter()
            .filter(|it| !self.drifts(it.aspect))
            .copied()
            .collect()
    }

    pub fn is_won(&self, id: StateId) -> bool {
        self.summaries[id].status == NodeStatus::Won
    }
}
