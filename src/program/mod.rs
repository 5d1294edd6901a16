//! Every definition in force: methods, functions, class declarations, and the files that hold them.
//!
//! A definition that another hides is kept, so that it comes back when the other is edited away.
//! Copies of a program share their contents, so rollback and undo pay only for what a command
//! defined.

mod contracts;
mod guests;
mod ordered_map;
mod prose_declarations;
pub mod resolver;
mod statement_records;
mod story_files;
mod unit;

use std::cell::Cell;
use std::rc::Rc;

use rhai::Dynamic;

pub use contracts::{Condition, Contract, Term};
pub use guests::{AnswerKind, GuestRecord, LeftOut, OwnerOnly, refusal};
use ordered_map::OrderedMap;
pub use prose_declarations::{ProseDeclaration, ProseSetting, TitlePage};
pub use statement_records::{
    Effect, SlotWrite, StatementChanges, StatementRecord, StatementRecords,
};
pub use story_files::{StoryFiles, address_of_media, bytes_in_address, stays_inside};
pub use unit::{Constant, Imports, Unit};

use crate::report::{Guest, Location, Origin, Owner, Source};
use crate::syntax::Function;
use crate::world::{Classes, Symbol, Text, Value, World};

/// A function, as one loading of its script defined it.
pub struct Definition {
    pub function: Rc<Function>,
    /// For a method: the class that its written name means.
    pub class: Option<Symbol>,
    pub unit: Rc<Unit>,
    /// How many definitions came before it.
    pub serial: u32,
    /// For a search to tell what it never reached. No rollback clears it.
    pub has_run: Cell<bool>,
}

impl Definition {
    pub fn owner(&self) -> Owner {
        self.source.owner
    }
    /// A script may have an `after_take(person)` of its own, so a rule is known by its parameter
    /// too.
    pub fn is_rule(&self) -> bool {
        self.is_named_as_rule() && *self.params == ["action"] && !self.is_private
    }

    pub fn is_named_as_rule(&self) -> bool {
        self.name == "why_not_obey" || self.moment_and_verb().is_some()
    }

    pub fn moment_and_verb(&self) -> Option<(&str, &str)> {
        let moments = ["before_", "instead_of_", "after_"];
        moments
            .into_iter()
            .find_map(|moment| Some((moment, self.name.strip_prefix(moment)?)))
    }
}

impl std::ops::Deref for Definition {
    type Target = Function;

    fn deref(&self) -> &Function {
        &self.function
    }
}

#[derive(Clone)]
pub struct Declaration {
    pub parents: Vec<Symbol>,
    pub slots: Vec<(Symbol, Value)>,
    pub location: Location,
    pub rank: u32,
    /// Methods from units below this rank belonged to the class that this one replaced.
    pub lowest_rank: u32,
}

impl Declaration {
    /// The `///` comment above it, or else its file's `//!` comment.
    pub fn help(&self) -> String {
        let Location { source, line, .. } = &self.location;
        Some(source.comment_above(*line))
            .filter(|comment| !comment.is_empty())
            .unwrap_or_else(|| source.introduction())
    }
}

/// A message that every instance must have a method for.
pub struct Abstract {
    pub class: Symbol,
    pub message: Symbol,
    pub location: Location,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerbListing {
    /// `help` and `actions` offer it.
    Listed,
    Unlisted,
    /// More words for a method, which are tried when no other verb's fit.
    Spare,
    /// As `Spare`, but with no method: the library answers.
    Everyday,
}

pub struct Verb {
    pub class: Symbol,
    pub message: Symbol,
    pub phrases: Vec<Text>,
    pub standing: VerbListing,
    pub location: Location,
}

/// A script that is loaded, and what its statements did.
#[derive(Clone)]
pub struct Loaded {
    pub unit: Rc<Unit>,
    pub statement_records: Rc<StatementRecords>,
    /// Whether its text came from a save, and not from its path.
    pub is_from_save: bool,
}

/// One step in how the program came to be. A save holds these.
#[derive(Clone)]
pub enum ProgramStep {
    Load(Origin),
    Invite(Guest),
    /// A line typed at the prompt, with the values of the variables that it used.
    Typed(Loaded, Rc<[(Text, Dynamic)]>),
}

/// In order of rank.
type RankedDefinitions = Vec<Rc<Definition>>;

#[derive(Clone, Default)]
pub struct Program {
    /// By class, then by message.
    methods: OrderedMap<Symbol, OrderedMap<Symbol, RankedDefinitions>>,
    functions: OrderedMap<Text, RankedDefinitions>,
    /// Each list is in order of rank.
    pub declarations: OrderedMap<Symbol, Vec<Rc<Declaration>>>,
    pub contracts: OrderedMap<Symbol, Vec<Rc<Contract>>>,
    pub seals: imbl::Vector<(Symbol, Location)>,
    pub verbs: imbl::Vector<Rc<Verb>>,
    pub abstracts: imbl::Vector<Rc<Abstract>>,
    pub prose_declarations: imbl::Vector<Rc<ProseDeclaration>>,
    pub guests: OrderedMap<Guest, GuestRecord>,
    pub owner_only: imbl::Vector<Rc<OwnerOnly>>,
    /// A guest finds no instance of these but its own.
    pub hidden_classes: imbl::Vector<Symbol>,
    pub answer_kinds: OrderedMap<Symbol, AnswerKind>,
    voice: Option<Text>,
    pub files: OrderedMap<Origin, Loaded>,
    /// What has been imported under a name at the prompt.
    pub typed_modules: OrderedMap<Text, Origin>,
    pub steps: imbl::Vector<ProgramStep>,
    pub last_rank: u32,
    pub definition_count: u32,
    /// Whether it began as a save's, which `:replay` would open again.
    pub is_restored: bool,
    /// Whether any `fn int.NAME` or `fn float.NAME` was defined.
    pub extends_numbers: bool,
}

impl Program {
    pub fn define_all(&mut self, unit: &Rc<Unit>) {
        self.last_rank = self.last_rank.max(unit.rank);
        for function in &unit.script.functions {
            self.extends_numbers |= function.name.contains('.');
            self.define(function, unit, self.definition_count);
            self.definition_count += 1;
        }
    }

    fn define(&mut self, function: &Rc<Function>, unit: &Rc<Unit>, serial: u32) {
        let class = function
            .class
            .map(|name| self.class_for_method(name, function.source.owner));
        let rivals = match class {
            Some(class) => self
                .methods
                .get_or_insert(class, OrderedMap::default)
                .get_or_insert(function.message(), Vec::new),
            None => self
                .functions
                .get_or_insert(function.name.clone(), Vec::new),
        };
        // A definition typed at the prompt is replaced permanently; one from a file is only
        // shadowed.
        rivals.retain(|old| old.source.origin != Origin::Prompt || !old.has_signature_of(function));
        let definition = Definition {
            function: function.clone(),
            class,
            unit: unit.clone(),
            serial,
            has_run: Cell::new(false),
        };
        rivals.insert(
            rivals.partition_point(|old| old.unit.rank <= unit.rank),
            Rc::new(definition),
        );
    }

    /// A script's methods are defined before its classes. So once it has declared one that shadows
    /// the library's or a guest's, the methods that it wrote for that name move over.
    pub fn claim_methods(&mut self, class: Symbol, source: &Rc<Source>) {
        for twin in class.library_twin().into_iter().chain(class.guest_twins()) {
            self.claim_methods_from(twin, source);
        }
    }

    fn claim_methods_from(&mut self, twin: Symbol, source: &Rc<Source>) {
        let claimed: Vec<_> = self
            .methods_of(twin)
            .filter(|it| Rc::ptr_eq(&it.source, source))
            .cloned()
            .collect();
        for method in claimed {
            if let Some(rivals) = self
                .methods
                .get_mut(&twin)
                .and_then(|all| all.get_mut(&method.message()))
            {
                rivals.retain(|it| it.serial != method.serial);
            }
            self.define(&method.function, &method.unit, method.serial);
        }
    }

    /// Drops all that a file defined, and answers the classes that it had declared.
    pub fn forget(&mut self, old: &Unit) -> Vec<Symbol> {
        let is_own = |location: &Location| location.source.origin == *old.origin();
        for function in &old.script.functions {
            let is_another = |it: &Rc<Definition>| it.unit.origin() != old.origin();
            let Some(name) = function.class else {
                if let Some(rivals) = self.functions.get_mut(&function.name) {
                    rivals.retain(is_another);
                }
                continue;
            };
            let twins = match old.source().owner {
                Owner::Guest(guest) => Vec::from_iter(name.guest_twin(guest)),
                _ => name.guest_twins(),
            };
            for class in [name].into_iter().chain(name.library_twin()).chain(twins) {
                if let Some(rivals) = self
                    .methods
                    .get_mut(&class)
                    .and_then(|all| all.get_mut(&function.message()))
                {
                    rivals.retain(is_another);
                }
            }
        }
        self.seals.retain(|(_, by)| !is_own(by));
        self.verbs.retain(|verb| !is_own(&verb.location));
        self.abstracts.retain(|it| !is_own(&it.location));
        self.owner_only.retain(|it| !is_own(&it.location));
        self.prose_declarations
            .retain(|declaration| !is_own(&declaration.location));
        self.settle_voice();
        remove_where(&mut self.contracts, |contract| is_own(&contract.location));
        remove_where(&mut self.declarations, |declaration| {
            is_own(&declaration.location)
        })
    }

    pub fn declaration(&self, class: Symbol) -> Option<&Rc<Declaration>> {
        self.declarations.get(&class)?.last()
    }

    /// The classes to show a user: of the inner ones, only those that the host has subclassed.
    pub fn shown_classes(&self, world: &World) -> Classes {
        let hosts_inner = world
            .classes()
            .values()
            .filter(|class| class.is_inner && !class.name.is_library_own());
        let subclassed: Vec<_> = hosts_inner.flat_map(|class| &class.lineage).collect();
        let shown = world
            .classes()
            .iter()
            .filter(|(name, class)| !class.is_inner || subclassed.contains(name));
        shown.map(|(name, class)| (*name, class.clone())).collect()
    }

    pub fn lowest_rank(&self, class: Symbol) -> u32 {
        self.declaration(class)
            .map_or(0, |declaration| declaration.lowest_rank)
    }

    /// A class's own methods for one message, those in force before those that they hide.
    pub fn methods_for(
        &self,
        class: Symbol,
        message: Symbol,
    ) -> impl Iterator<Item = &Rc<Definition>> {
        let rivals = self
            .methods
            .get(&class)
            .and_then(|methods| methods.get(&message));
        rivals
            .into_iter()
            .flatten()
            .rev()
            .filter(move |method| method.unit.rank >= self.lowest_rank(class))
    }

    /// The methods for a message along a lineage, the nearest first.
    pub fn methods_along(&self, lineage: &[Symbol], message: Symbol) -> Vec<Rc<Definition>> {
        lineage
            .iter()
            .flat_map(|&class| self.methods_for(class, message))
            .cloned()
            .collect()
    }

    /// All a class's own methods, the latest first.
    pub fn methods_of(&self, class: Symbol) -> impl Iterator<Item = &Rc<Definition>> {
        let all = self
            .methods
            .get(&class)
            .into_iter()
            .flat_map(OrderedMap::values);
        let lowest = self.lowest_rank(class);
        let mut methods: Vec<_> = all
            .flatten()
            .filter(|method| method.unit.rank >= lowest)
            .collect();
        methods.sort_by_key(|method| (method.unit.rank, method.serial));
        methods.into_iter().rev()
    }

    pub fn methods(&self) -> impl Iterator<Item = &Rc<Definition>> {
        self.methods
            .iter()
            .flat_map(|(&class, _)| self.methods_of(class))
    }

    pub fn has_methods_of_others(&self, class: Symbol, owner: Owner) -> bool {
        let mut rivals = self
            .methods
            .get(&class)
            .into_iter()
            .flat_map(OrderedMap::unordered_values);
        rivals.any(|all| all.iter().any(|method| method.owner() != owner))
    }

    /// The methods for a message in any class.
    pub fn all_methods_for(&self, message: Symbol) -> impl Iterator<Item = &Rc<Definition>> {
        self.methods
            .iter()
            .flat_map(move |(&class, _)| self.methods_for(class, message))
    }

    pub fn functions_named(&self, name: &str) -> &[Rc<Definition>] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn functions(&self) -> impl Iterator<Item = &Rc<Definition>> {
        self.functions.values().flatten()
    }

    /// The latest function of that name that is no guest's.
    pub fn hosts_function(&self, name: &str) -> Option<&Rc<Definition>> {
        self.functions_named(name)
            .iter()
            .rfind(|function| function.owner().guest().is_none())
    }

    /// The host's files that were loaded by name, and not by an import, in order. One may come
    /// again.
    pub fn loads(&self) -> impl Iterator<Item = &Origin> {
        self.steps.iter().filter_map(|step| match step {
            ProgramStep::Load(origin) => Some(origin),
            ProgramStep::Invite(_) | ProgramStep::Typed(..) => None,
        })
    }

    /// The world that was opened, after the `empty` that every world starts from.
    pub fn first_world(&self) -> Option<&Origin> {
        self.loads().nth(1)
    }

    pub fn is_loaded(&self, origin: &Origin) -> bool {
        self.files.get(origin).is_some()
    }

    pub fn units(&self) -> impl Iterator<Item = &Rc<Unit>> {
        self.files.values().map(|file| &file.unit)
    }

    /// The files that are loaded here, but not in `other` or not as they are there.
    pub fn files_unlike<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Rc<Unit>> {
        self.units().filter(|unit| {
            other
                .files
                .get(unit.origin())
                .is_none_or(|it| !Rc::ptr_eq(&it.unit, unit))
        })
    }
}

/// Answers the classes that lost something.
fn remove_where<T: Clone>(
    lists: &mut OrderedMap<Symbol, Vec<T>>,
    is_gone: impl Fn(&T) -> bool,
) -> Vec<Symbol> {
    let classes: Vec<_> = lists
        .iter()
        .filter(|(_, list)| list.iter().any(&is_gone))
        .map(|(&class, _)| class)
        .collect();
    for class in classes.iter() {
        if let Some(list) = lists.get_mut(class) {
            list.retain(|it| !is_gone(it));
        }
    }
    classes
}
