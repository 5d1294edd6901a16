//! The states that the searches for a win have met so far, with what they have learnt about the world on the way.
//! Only some falls of the dice are followed, so nothing here can prove that a win is out of reach.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Step;
use super::coverage::load_of;
use super::graph::Status;
use super::probe::{Bound, Probe, Throws, next_way};
use super::story::Face;
use crate::eval::Whim;
use crate::program::Program;
use crate::report::Fault;
use crate::syntax::{Node, StepKind};
use crate::world::{Aspect, Atom, ObjectId, State, Symbol, Value};

/// How many falls of a move's own dice are followed, in haste and otherwise.
const MOST_WAYS: [usize; 2] = [8, 100];
/// How often an aspect must change by itself, or a move change nothing, before that is taken for its nature.
const HABIT: u32 = 3;
/// A move that never changes anything is still tried in one state of this many.
const IDLE_TRIES: usize = 8;

/// A state, by its number.
pub type StateId = usize;

pub struct Sight {
    pub status: Status,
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

pub struct Terrain<'a> {
    pub probe: Probe<'a>,
    pub sights: IndexMap<State, Sight, FxBuildHasher>,
    actions: IndexSet<Value, FxBuildHasher>,
    offers: FxHashMap<StateId, Rc<[usize]>>,
    edges: FxHashMap<(StateId, Whim, Effort), Rc<[Edge]>>,
    read_slots: FxHashSet<Symbol>,
    /// How often each move did no more than waiting does, and how often each aspect changed while the player waited.
    action_tallies: FxHashMap<usize, Tally>,
    aspect_tallies: FxHashMap<Aspect, Tally>,
    /// The aspects that have been seen to go back to how they started.
    reversible: FxHashSet<Aspect>,
    pub whereabouts: Option<Aspect>,
}

/// The slots that some script reads, or names in quotes. A counter that is only ever added to is not among them.
fn slots_read_in(program: &Program) -> FxHashSet<Symbol> {
    let mut slots = FxHashSet::default();
    let mut visit = |_: &_, node: &Node| {
        let steps = node.place().map_or(&[][..], |place| &place.steps);
        let is_written = matches!(node, Node::Assign(_) | Node::Update(_)) && steps.len() == 1;
        let read = steps.iter().filter(|_| !is_written);
        slots.extend(read.filter_map(|step| if let StepKind::Field(it) = &step.kind { Some(it.slot) } else { None }));
        slots.extend(
            node.as_text().filter(|text| text.len() < 40 && !text.contains(' ')).map(|text| Symbol::new(&text)),
        );
    };
    program.units().for_each(|unit| unit.script.walk_statements(&mut visit));
    program.methods().chain(program.functions()).for_each(|it| it.body().walk(&mut visit));
    slots
}

/// The atoms of `after` that `before` lacks, and one with the value 0 for each aspect that has gone back to its start.
pub fn changes<'a>(before: &'a [Atom], after: &'a [Atom]) -> impl Iterator<Item = Atom> + 'a {
    let is_gone = |it: &&Atom| after.binary_search_by_key(&it.aspect, |atom| atom.aspect).is_err();
    let undone = before.iter().filter(is_gone).map(|it| Atom { value: 0, ..*it });
    after.iter().filter(|it| before.binary_search(it).is_err()).copied().chain(undone)
}

impl Edge {
    pub fn step(&self) -> Step {
        Step { choice: self.choice, dice: Face::all(&self.throws) }
    }

    pub fn outcomes(&self) -> Vec<u64> {
        self.throws.iter().map(|throw| throw.1).collect()
    }
}

impl<'a> Terrain<'a> {
    pub fn new(probe: Probe<'a>) -> Self {
        let (read_slots, whereabouts) =
            (slots_read_in(&probe.me.program()), probe.quest.player.map(Aspect::whereabouts));
        let (sights, actions, offers, edges, action_tallies, aspect_tallies, reversible) = Default::default();
        Self {
            probe,
            sights,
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
        if let Some(known) = self.sights.get_index_of(&state) {
            return Some(known);
        }
        let status = self.probe.has_room(self.sights.len()).then(|| self.probe.status())??;
        let world = self.probe.me.world();
        let is_read = |object: u32, slot: u32| {
            let class = world.by_number(object as usize).and_then(|it| world.class_of(it).ok());
            class.and_then(|class| world.slot_name(class, slot)).is_none_or(|name| self.read_slots.contains(&name))
        };
        let (atoms, player) =
            (self.probe.space.atoms(&state, is_read).into(), self.probe.quest.player.filter(|&it| world.is_alive(it)));
        let (place, load) = player.map_or((None, 0), |it| (world.surroundings(it).last(), load_of(&world, it).len()));
        Some(self.sights.insert_full(state, Sight { status, atoms, place, load }).0)
    }

    pub fn action(&self, number: usize) -> &Value {
        &self.actions[number]
    }

    fn within<T>(&mut self, id: StateId, work: impl FnOnce(&mut Self) -> T) -> T {
        let savepoint = self.probe.enter(self.sights.get_index(id).map_or(&[][..], |it| it.0));
        let answer = work(self);
        self.probe.leave(savepoint);
        answer
    }

    /// The moves that can be made.
    pub fn offers(&mut self, id: StateId) -> Rc<[usize]> {
        if !self.offers.contains_key(&id) {
            let is_open = self.sights[id].status == Status::Waiting;
            let moves = is_open.then(|| self.within(id, |it| it.probe.moves())).flatten().unwrap_or_default();
            // Listing the moves costs about as much as trying a few.
            self.probe.tries += 2;
            let numbers = moves.into_iter().map(|it| self.actions.insert_full(it).0).collect();
            self.offers.insert(id, numbers);
        }
        self.offers[&id].clone()
    }

    /// From the world as it is now.
    fn edge(&mut self, (choice, action): (usize, usize), dice: (&[u64], Whim)) -> Edge {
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
        Some(self.within(id, |it| it.edge((choice, action), (outcomes, Whim::Calm))))
    }

    /// Every move, with a few falls of its own dice. All the other dice follow the `whim`.
    pub fn expand(&mut self, id: StateId, whim: Whim, effort: Effort) -> Rc<[Edge]> {
        let known = [Effort::Thorough, effort].into_iter().find_map(|effort| self.edges.get(&(id, whim, effort)));
        if let Some(known) = known {
            return known.clone();
        }
        let (offers, mut edges, mut idlers) = (self.offers(id), Vec::new(), 0);
        self.within(id, |it| {
            for (choice, &action) in offers.iter().enumerate() {
                let tally = it.action_tallies.get(&action).copied().unwrap_or_default();
                let is_idler = tally.active == 0 && tally.idle >= HABIT;
                idlers += usize::from(is_idler);
                // Two are needed to tell what happens by itself.
                if is_idler && effort == Effort::Hasty && idlers > 2 && !(id + action).is_multiple_of(IDLE_TRIES) {
                    continue;
                }
                let mut dice = Some(Vec::new());
                for _ in 0..if whim == Whim::Calm { MOST_WAYS[effort as usize] } else { 1 } {
                    let Some(outcomes) = dice.take().filter(|_| it.probe.may_go_on()) else { break };
                    let edge = it.edge((choice, action), (&outcomes, whim));
                    dice = next_way(&edge.throws[..edge.own_throws]);
                    if edge.own_throws < edge.throws.len() {
                        it.probe.note(Bound::Falls);
                    }
                    edges.push(edge);
                }
                dice.into_iter().for_each(|_| it.probe.note(Bound::Falls));
            }
        });
        self.learn(id, &edges);
        self.probe.mind_the_time();
        self.edges.entry((id, whim, effort)).or_insert(edges.into()).clone()
    }

    /// The state that the most moves lead to is taken for the result of doing nothing.
    fn learn(&mut self, id: StateId, edges: &[Edge]) {
        let ways_to = |to: &StateId| edges.iter().filter(|it| it.to == Some(*to)).count();
        let idle = edges.iter().filter_map(|it| it.to).max_by_key(ways_to).filter(|it| ways_to(it) > 1);
        let [before, waited] = [id, idle.unwrap_or(id)].map(|it| &self.sights[it].atoms);
        changes(before, waited).for_each(|atom| self.aspect_tallies.entry(atom.aspect).or_default().idle += 1);
        let mut touched = FxHashSet::default();
        for edge in edges {
            let (tally, after) =
                (self.action_tallies.entry(edge.action).or_default(), edge.to.map(|to| &self.sights[to].atoms));
            *if after == Some(waited) { &mut tally.idle } else { &mut tally.active } += 1;
            for atom in after.into_iter().flat_map(|after| changes(before, after)) {
                self.reversible.extend((atom.value == 0).then_some(atom.aspect));
            }
            touched.extend(after.into_iter().flat_map(|after| changes(waited, after)).map(|atom| atom.aspect));
        }
        touched.into_iter().for_each(|aspect| self.aspect_tallies.entry(aspect).or_default().active += 1);
    }

    /// Whether it mostly changes by itself, as the time, a wanderer's place or a lamp's oil does.
    pub fn drifts(&self, aspect: Aspect) -> bool {
        let tally = self.aspect_tallies.get(&aspect).filter(|_| Some(aspect) != self.whereabouts);
        tally.is_some_and(|it| it.idle >= HABIT && 4 * it.idle >= it.active)
    }

    pub fn is_reversible(&self, aspect: Aspect) -> bool {
        self.reversible.contains(&aspect)
    }

    /// The atoms that are the player's doing.
    pub fn deeds(&self, id: StateId) -> Vec<Atom> {
        self.sights[id].atoms.iter().filter(|it| !self.drifts(it.aspect)).copied().collect()
    }

    pub fn is_won(&self, id: StateId) -> bool {
        self.sights[id].status == Status::Won
    }
}
