//! What a search has met, so that one that ends unknown can say what it never did.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::eval::Store;
use crate::program::{Definition, Verb};
use crate::report::Owner;
use crate::world::{ObjectId, Symbol, Text, Value, World};

#[derive(Default)]
pub struct Coverage {
    /// In a puzzle there is none, and only methods count.
    player: Option<ObjectId>,
    /// The places that the player has been in, and the things that they have held.
    met: RefCell<FxHashSet<ObjectId>>,
    succeeded: RefCell<FxHashSet<Text>>,
    pub depth: Cell<usize>,
}

/// The names of the places, things, verbs and methods that a search never reached.
#[derive(Clone, Serialize)]
pub struct Unseen {
    /// The most moves from the start to a state that was seen.
    pub depth: usize,
    pub places: Vec<String>,
    pub things: Vec<String>,
    pub verbs: Vec<String>,
    pub methods: Vec<String>,
}

impl Unseen {
    /// Takes away what another search has reached.
    pub fn narrow(&mut self, other: &Self) {
        self.depth = self.depth.max(other.depth);
        self.places.retain(|it| other.places.contains(it));
        self.things.retain(|it| other.things.contains(it));
        self.verbs.retain(|it| other.verbs.contains(it));
        self.methods.retain(|it| other.methods.contains(it));
    }
}

impl Coverage {
    pub fn of(player: Option<ObjectId>) -> Self {
        Self {
            player,
            ..Self::default()
        }
    }

    pub fn see_state(&self, world: &World) {
        if let Some(player) = self.player.filter(|&it| world.is_alive(it)) {
            self.met
                .borrow_mut()
                .extend(world.surroundings(player).chain(world.all_inside(player)));
        }
    }

    pub fn see_success(&self, send: &Value) {
        if let Value::Text(message) = super::target::verb_of(send) {
            self.succeeded.borrow_mut().insert(message.clone());
        }
    }

    pub fn see_depth(&self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }

    pub fn unseen(&self, store: &Store) -> Unseen {
        let world = store.world();
        let program = store.program();
        let unmet = |class: &str| {
            let all = world
                .instances(Symbol::new(class))
                .into_iter()
                .filter(|_| self.player.is_some());
            let unmet = all.filter(|it| {
                !self.met.borrow().contains(it) && !world.is_a(*it, Symbol::new("scenery"))
            });
            unmet.map(|it| world.name(it).to_string()).collect()
        };
        let has_failed = |verb: &&Rc<Verb>| {
            self.player.is_some()
                && verb.location.source.owner == Owner::Host
                && !self.succeeded.borrow().contains(&verb.message.text())
        };
        let verbs: IndexSet<_> = program
            .verbs
            .iter()
            .filter(has_failed)
            .filter_map(|it| it.phrases.first())
            .collect();
        let is_idle = |it: &&Rc<Definition>| it.source.owner == Owner::Host && !it.has_run.get();
        let rules = program.functions().filter(|it| it.is_rule());
        let mut methods: Vec<_> = program.methods().chain(rules).filter(is_idle).collect();
        methods.sort_by_key(|it| it.serial);
        Unseen {
            depth: self.depth.get(),
            places: unmet("place"),
            things: unmet("thing"),
            verbs: verbs.into_iter().map(Text::to_string).collect(),
            methods: methods.into_iter().map(|it| it.title()).collect(),
        }
    }
}
