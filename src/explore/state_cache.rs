//! The states that the searches for a win have met so far, with what they have learnt about the
//! world on the way. Only some falls of the dice are followed, so nothing here can prove that a win
//! is out of reach.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::SearchStep;
use super::coverage::contents_deep;
use super::graph::NodeStatus;
use super::narrated_steps::Face;
use super::probe::{Probe, SearchLimit, Throws, next_dice_outcomes};
use crate::eval::DicePolicy;
use crate::program::Program;
use crate::report::Fault;
use crate::syntax::{Node, PathStepKind};
use crate::world::{Aspect, Atom, ObjectId, State, Symbol, Value};

/// How many outcomes of a move's own dice are followed, in a hasty and in a thorough expansion.
const MOST_WAYS: [usize; 2] = [8, 100];
/// How many times an aspect must change by itself, or a move change nothing, before the search
/// assumes that it always does.
const HABIT: u32 = 3;
/// A move that never changes anything is still tried in one state of this many.
const IDLE_TRIES: usize = 8;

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
    /// The move, by its number among all that have been met.
    pub action: usize,
    choice: usize,
    throws: Rc<Throws>,
    /// How many of them the move threw itself, before any tick did.
    pub own_throws: usize,
    /// Nothing if the result cannot be trusted.
    pub to: Option<StateId>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// Moves that have never changed anything are mostly passed over.
    Hasty,
    Thorough,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    idle: u32,
    active: u32,
}

pub struct StateCache<'a> {
    pub probe: Probe<'a>,
    pub summaries: IndexMap<State, StateSummary, FxBuildHasher>,
    actions: IndexSet<Value, FxBuildHasher>,
    offers: FxHashMap<StateId, Rc<[usize]>>,
    edges: FxHashMap<(StateId, DicePolicy, Effort), Rc<[Edge]>>,
    read_slots: FxHashSet<Symbol>,
    /// How often each move did no more than waiting does, and how often each aspect changed while
    /// the player waited.
    action_tallies: FxHashMap<usize, Tally>,
    aspect_tallies: FxHashMap<Aspect, Tally>,
    /// The aspects that have been seen to go back to how they started.
    reversible: FxHashSet<Aspect>,
    pub whereabouts: Option<Aspect>,
}

/// The slots that some script reads, or names in quotes. A counter that is only ever added to is
/// not among them.
fn slots_read_in(program: &Program) -> FxHashSet<Symbol> {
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
    for unit in program.units() {
        unit.script.walk_statements(&mut visit);
    }
    for it in program.methods().chain(program.functions()) {
        it.body().walk(&mut visit);
    }
    slots
}

/// The atoms of `after` that `before` lacks, and one with the value 0 for each aspect that has gone
/// back to its start.
pub fn changes<'a>(before: &'a [Atom], after: &'a [Atom]) -> impl Iterator<Item = Atom> + 'a {
    let is_gone = |it: &&Atom| {
        after
            .binary_search_by_key(&it.aspect, |atom| atom.aspect)
            .is_err()
    };
    let undone = before
        .iter()
        .filter(is_gone)
        .map(|it| Atom { value: 0, ..*it });
    after
        .iter()
        .filter(|it| before.binary_search(it).is_err())
        .copied()
        .chain(undone)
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
        let read_slots = slots_read_in(&probe.me.program());
        let whereabouts = probe.search_target.player.map(Aspect::whereabouts);
        let (summaries, actions, offers, edges, action_tallies, aspect_tallies, reversible) =
            Default::default();
        Self {
            probe,
            summaries,
            actions,
            offers,
            edges,
            read_slots,
            action_tallies,
            aspect_tallies,
            reversible,
            whereabouts,
        }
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
        let world = self.probe.me.world();
        let is_read = |object: u32, slot: u32| {
            let class = world
                .by_number(object as usize)
                .and_then(|it| world.class_of(it).ok());
            class
                .and_then(|class| world.slot_name(class, slot))
                .is_none_or(|name| self.read_slots.contains(&name))
        };
        let atoms = self.probe.space.atoms(&state, is_read).into();
        let player = self
            .probe
            .search_target
            .player
            .filter(|&it| world.is_alive(it));
        let (place, load) = player.map_or((None, 0), |it| {
            (
                world.surroundings(it).last(),
                contents_deep(&world, it).len(),
            )
        });
        Some(
            self.summaries
                .insert_full(
                    state,
                    StateSummary {
                        status,
                        atoms,
                        place,
                        load,
                    },
                )
                .0,
        )
    }

    pub fn action(&self, number: usize) -> &Value {
        &self.actions[number]
    }

    fn within<T>(&mut self, id: StateId, work: impl FnOnce(&mut Self) -> T) -> T {
        let savepoint = self
            .probe
            .enter(self.summaries.get_index(id).map_or(&[][..], |it| it.0));
        let answer = work(self);
        self.probe.leave(savepoint);
        answer
    }

    /// The moves that can be made.
    pub fn offers(&mut self, id: StateId) -> Rc<[usize]> {
        if !self.offers.contains_key(&id) {
            let is_open = self.summaries[id].status == NodeStatus::Waiting;
            let moves = is_open
                .then(|| self.within(id, |it| it.probe.moves()))
                .flatten()
                .unwrap_or_default();
            // Listing the moves costs about as much as trying a few.
            self.probe.tries += 2;
            let numbers = moves
                .into_iter()
                .map(|it| self.actions.insert_full(it).0)
                .collect();
            self.offers.insert(id, numbers);
        }
        self.offers[&id].clone()
    }

    /// From the world as it is now.
    fn edge(&mut self, (choice, action): (usize, usize), dice: (&[u64], DicePolicy)) -> Edge {
        self.probe.fault = None;
        let (is_trusted, seen, savepoint) = self.probe.perform(&self.actions[action], dice);
        let to = if is_trusted { self.here() } else { None };
        self.probe.leave(savepoint);
        Edge {
            action,
            choice,
            own_throws: seen.own_throws,
            throws: seen.throws.into(),
            to,
            fault: self.probe.fault.take(),
        }
    }

    /// Makes one move with these outcomes, if it is on offer.
    pub fn follow(&mut self, id: StateId, action: usize, outcomes: &[u64]) -> Option<Edge> {
        let choice = self.offers(id).iter().position(|&it| it == action)?;
        Some(self.within(id, |it| {
            it.edge((choice, action), (outcomes, DicePolicy::Calm))
        }))
    }

    /// Every move, with a few falls of its own dice. All the other dice follow the `whim`.
    pub fn expand(&mut self, id: StateId, dice_policy: DicePolicy, effort: Effort) -> Rc<[Edge]> {
        let known = [Effort::Thorough, effort]
            .into_iter()
            .find_map(|effort| self.edges.get(&(id, dice_policy, effort)));
        if let Some(known) = known {
            return known.clone();
        }
        let offers = self.offers(id);
        let mut edges = Vec::new();
        let mut idlers = 0;
        self.within(id, |it| {
            for (choice, &action) in offers.iter().enumerate() {
                let tally = it.action_tallies.get(&action).copied().unwrap_or_default();
                let is_idler = tally.active == 0 && tally.idle >= HABIT;
                idlers += usize::from(is_idler);
                // Keep at least two no-op moves, since comparing them shows what changes by
                // itself.
                if is_idler
                    && effort == Effort::Hasty
                    && idlers > 2
                    && !(id + action).is_multiple_of(IDLE_TRIES)
                {
                    continue;
                }
                let mut dice = Some(Vec::new());
                for _ in 0..if dice_policy == DicePolicy::Calm {
                    MOST_WAYS[effort as usize]
                } else {
                    1
                } {
                    let Some(outcomes) = dice.take().filter(|_| it.probe.may_go_on()) else {
                        break;
                    };
                    let edge = it.edge((choice, action), (&outcomes, dice_policy));
                    dice = next_dice_outcomes(&edge.throws[..edge.own_throws]);
                    if edge.own_throws < edge.throws.len() {
                        it.probe.note(SearchLimit::Falls);
                    }
                    edges.push(edge);
                }
                if dice.is_some() {
                    it.probe.note(SearchLimit::Falls);
                }
            }
        });
        self.learn(id, &edges);
        self.probe.check_deadline();
        self.edges
            .entry((id, dice_policy, effort))
            .or_insert(edges.into())
            .clone()
    }

    /// The state that the most moves lead to is taken for the result of doing nothing.
    fn learn(&mut self, id: StateId, edges: &[Edge]) {
        let ways_to = |to: &StateId| edges.iter().filter(|it| it.to == Some(*to)).count();
        let idle = edges
            .iter()
            .filter_map(|it| it.to)
            .max_by_key(ways_to)
            .filter(|it| ways_to(it) > 1);
        let [before, waited] = [id, idle.unwrap_or(id)].map(|it| &self.summaries[it].atoms);
        for atom in changes(before, waited) {
            self.aspect_tallies.entry(atom.aspect).or_default().idle += 1;
        }
        let mut touched = FxHashSet::default();
        for edge in edges {
            let tally = self.action_tallies.entry(edge.action).or_default();
            let after = edge.to.map(|to| &self.summaries[to].atoms);
            *if after == Some(waited) {
                &mut tally.idle
            } else {
                &mut tally.active
            } += 1;
            for atom in after.into_iter().flat_map(|after| changes(before, after)) {
                self.reversible
                    .extend((atom.value == 0).then_some(atom.aspect));
            }
            touched.extend(
                after
                    .into_iter()
                    .flat_map(|after| changes(waited, after))
                    .map(|atom| atom.aspect),
            );
        }
        for aspect in touched {
            self.aspect_tallies.entry(aspect).or_default().active += 1;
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
