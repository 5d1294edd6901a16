//! Every definition in force: methods, functions, class declarations, and the files that hold them.
//!
//! A definition that another hides is kept, so that it comes back when the other is edited away.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::contracts::Contract;
use super::source::{Location, Origin, Source};
use super::syntax::Function;
use crate::world::{Symbol, Text, Value};

#[derive(Clone)]
pub struct Declaration {
    pub parents: Vec<Symbol>,
    pub slots: Vec<(Symbol, Value)>,
    pub location: Location,
    /// Methods from sources below this rank belonged to the class that this one replaced.
    pub(super) lowest_rank: u32,
}

impl Declaration {
    /// The `///` comment above it, or else its file's `//!` comment.
    pub fn help(&self) -> String {
        let Location { source, line, .. } = &self.location;
        Some(source.comment_above(*line)).filter(|comment| !comment.is_empty()).unwrap_or_else(|| source.introduction())
    }
}

#[derive(Clone)]
pub struct Verb {
    pub class: Symbol,
    pub message: Symbol,
    pub phrases: Vec<Text>,
    /// Whether `help` and `actions` offer it.
    pub is_listed: bool,
    pub location: Location,
}

/// One step in how the program came to be. A save holds these.
#[derive(Clone)]
pub enum Step {
    Load(Origin),
    /// A line typed at the prompt, with the values of the variables that it used.
    Typed(Rc<Source>, Vec<(Text, Value)>),
}

#[derive(Clone, Default)]
pub struct Program {
    /// Each list is in order of rank.
    methods: IndexMap<Symbol, Vec<Rc<Function>>, FxBuildHasher>,
    functions: IndexMap<Text, Vec<Rc<Function>>, FxBuildHasher>,
    pub(super) declarations: IndexMap<Symbol, Vec<Declaration>, FxBuildHasher>,
    pub(super) contracts: Vec<Rc<Contract>>,
    pub(super) seals: Vec<(Symbol, Location)>,
    pub verbs: Vec<Verb>,
    pub files: IndexMap<Origin, Rc<Source>, FxBuildHasher>,
    pub steps: Vec<Step>,
    pub(super) last_rank: u32,
    /// Whether any `fn int.NAME` or `fn float.NAME` was defined.
    pub(super) extends_numbers: bool,
}

impl Program {
    pub(super) fn define(&mut self, function: Rc<Function>) {
        self.extends_numbers |= function.name.contains('.');
        let rivals = match function.class {
            Some(class) => self.methods.entry(class).or_default(),
            None => self.functions.entry(function.name.clone()).or_default(),
        };
        // What was typed at the prompt gives way for good; a file's definition is only hidden.
        rivals.retain(|old| old.source.origin != Origin::Prompt || !old.has_signature_of(&function));
        let at = rivals.partition_point(|old| old.source.rank.get() <= function.source.rank.get());
        rivals.insert(at, function);
    }

    /// Drops all that a file defined, and answers the classes that it had declared.
    pub(super) fn forget(&mut self, origin: &Origin) -> Vec<Symbol> {
        for rivals in self.methods.values_mut().chain(self.functions.values_mut()) {
            rivals.retain(|function| function.source.origin != *origin);
        }
        self.contracts.retain(|contract| contract.location.source.origin != *origin);
        self.seals.retain(|(_, by)| by.source.origin != *origin);
        self.verbs.retain(|verb| verb.location.source.origin != *origin);
        let mut classes = Vec::new();
        for (&class, rivals) in &mut self.declarations {
            classes.extend(rivals.extract_if(.., |it| it.location.source.origin == *origin).map(|_| class));
        }
        classes
    }

    pub fn declaration(&self, class: Symbol) -> Option<&Declaration> {
        self.declarations.get(&class)?.last()
    }

    /// A class's own methods, those in force before those that they hide.
    pub fn methods_of(&self, class: Symbol) -> impl Iterator<Item = &Rc<Function>> {
        let lowest = self.declaration(class).map_or(0, |declaration| declaration.lowest_rank);
        self.methods.get(&class).into_iter().flatten().rev().filter(move |method| method.source.rank.get() >= lowest)
    }

    pub fn methods(&self) -> impl Iterator<Item = &Rc<Function>> {
        self.methods.keys().flat_map(|&class| self.methods_of(class))
    }

    pub fn functions_named(&self, name: &str) -> &[Rc<Function>] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn functions(&self) -> impl Iterator<Item = &Rc<Function>> {
        self.functions.values().flatten()
    }
}
