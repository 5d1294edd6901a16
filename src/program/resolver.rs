//! What a name means, given whose code it stands in. Every rule about owners and names is here.
//!
//! The host's definitions win over the library's for the host's own code. The library goes on
//! meaning its own: its functions, the classes that it has gained since names had owners, and its
//! slots and messages that begin with `_`.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definition, Program, Unit};
use crate::report::{Origin, Owner, Source};
use crate::world::{LIBRARY_PREFIX, Symbol, Text, World};

/// Each released class, with its messages.
static RELEASED: LazyLock<FxHashMap<&str, FxHashSet<&str>>> = LazyLock::new(|| {
    let mut classes = FxHashMap::<_, FxHashSet<_>>::default();
    for line in include_str!("released_names.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let mut words = line.split(' ');
        classes
            .entry(words.next().unwrap_or_default())
            .or_default()
            .extend(words);
    }
    classes
});

/// The runtime and the whole library stand on the classes declared in this folder.
const CORE: &str = "scripts/core/";

/// The class that `owner` means by declaring one called `name`.
pub fn class_to_declare(name: Symbol, owner: Owner) -> Symbol {
    let text = name.text();
    if owner == Owner::Library && !RELEASED.contains_key(text.as_str()) {
        Symbol::library_own(&text)
    } else {
        name
    }
}

/// The class that `name` means. `written_by` is asked only if both the host and the library have
/// one.
pub fn class_named(world: &World, name: Symbol, written_by: impl FnOnce() -> Owner) -> Symbol {
    match name
        .library_twin()
        .filter(|&twin| world.class(twin).is_ok())
    {
        Some(twin) if world.class(name).is_err() || written_by() == Owner::Library => twin,
        _ => name,
    }
}

/// The library's own class, if `text` asks for that with `library::`.
pub fn qualified_class(text: &str) -> Option<Symbol> {
    let name = Symbol::existing(text.strip_prefix(LIBRARY_PREFIX)?)?;
    Some(name.library_twin().unwrap_or(name))
}

/// The text by which the host's code can name a class.
pub fn class_spelling(world: &World, class: Symbol) -> Text {
    let is_shadowed =
        || Symbol::existing(&class.text()).is_some_and(|plain| world.class(plain).is_ok());
    if class.is_library_own() && is_shadowed() {
        class.qualified()
    } else {
        class.text()
    }
}

pub fn can_be_replaced(declared_in: &Source) -> bool {
    !declared_in.is_built_in_under(CORE)
}

/// Whether a function that a Rust program has registered comes before a script's `rival` of the
/// same name.
pub fn prefers_registered(from: &Source, rival: Option<&Definition>) -> bool {
    !from.is_built_in() && rival.is_none_or(|rival| rival.owner() == Owner::Library)
}

fn is_released(method: &Definition) -> bool {
    let messages = method
        .class
        .filter(|it| !it.is_library_own())
        .and_then(|it| RELEASED.get(it.text().as_str()));
    messages.is_some_and(|messages| messages.contains(method.name.as_str()))
}

/// Puts the host's methods first if they may be older than the library's message, so that adding
/// one breaks nobody. `methods` are those for one message along a lineage, the nearest first.
pub fn give_way_to_host(methods: &mut [Rc<Definition>]) {
    let is_of_old_class =
        |it: &&Rc<Definition>| it.class.is_some_and(|class| !class.is_library_own());
    let mut librarys = methods.iter().filter(|it| it.owner() == Owner::Library);
    if librarys.all(|it| is_of_old_class(&it) && !is_released(it)) {
        methods.sort_by_key(|it| it.owner() == Owner::Library);
    }
}

impl Program {
    /// The class that gets a method which `owner` wrote for `name`.
    pub(super) fn class_for_method(&self, name: Symbol, owner: Owner) -> Symbol {
        match owner {
            Owner::Library => class_to_declare(name, owner),
            Owner::Host if self.declaration(name).is_some() => name,
            Owner::Host => name
                .library_twin()
                .filter(|&twin| self.declaration(twin).is_some())
                .unwrap_or(name),
        }
    }

    /// A file's own function wins. Built-in code, and a file that seals a class, then prefer the
    /// meanings that they were written against, so that no later file can capture their calls.
    ///
    /// `rivals` are the functions of the name, the latest first. `is_native` says whether Rust or
    /// Rhai has one too.
    pub fn function_among<'a>(
        &self,
        rivals: impl DoubleEndedIterator<Item = &'a Rc<Definition>> + Clone,
        from: &Unit,
        is_native: impl FnOnce() -> bool,
    ) -> Option<&'a Rc<Definition>> {
        let home = from.origin();
        let is_file = *home != Origin::Prompt;
        if let Some(own) = rivals
            .clone()
            .find(|it| is_file && it.source.origin == *home)
        {
            return Some(own);
        }
        let mut public = rivals.filter(|it| !it.is_private || it.source.origin == *home);
        let is_built_in = from.source().is_built_in();
        let has_sealed = || is_file && self.seals.iter().any(|(_, by)| by.source.origin == *home);
        if !is_built_in && !has_sealed() {
            return public.next();
        }
        let is_imported = |it: &Definition| {
            from.imports
                .values()
                .any(|origin| *origin == it.source.origin)
        };
        let is_trusted =
            |it: &&Rc<Definition>| it.source.is_built_in() || (!is_built_in && is_imported(it));
        public
            .clone()
            .find(is_trusted)
            .or_else(|| public.next_back().filter(|_| !is_native()))
    }

    /// The library's own function of that name, whatever else has it.
    pub fn library_function(&self, name: &str, arity: usize) -> Option<&Rc<Definition>> {
        self.functions_named(name)
            .iter()
            .find(|it| it.owner() == Owner::Library && it.params.len() == arity)
    }

    /// The methods and functions that the user can edit.
    pub fn users_definitions(&self) -> impl Iterator<Item = &Rc<Definition>> {
        self.methods()
            .chain(self.functions())
            .filter(|it| !it.source.is_built_in())
    }

    /// The files that the user can edit.
    pub fn users_units(&self) -> impl Iterator<Item = &Rc<Unit>> {
        self.units().filter(|unit| !unit.source().is_built_in())
    }
}
