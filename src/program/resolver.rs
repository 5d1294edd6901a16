//! What a name means, given whose code it stands in. Every rule about owners and names is here.
//!
//! The host's definitions win over the library's for the host's own code. The library goes on
//! meaning its own: its functions, the classes that it has gained since names had owners, and its
//! slots and messages that begin with `_`. A guest finds its own first, and anyone finds other
//! guests' last.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definition, Program, Unit};
use crate::report::{Origin, Owner, Source};
use crate::world::{Symbol, Text, World, same_name, split_owner};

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
    match owner {
        Owner::Library if !RELEASED.contains_key(text.as_str()) => Symbol::library_own(&text),
        Owner::Guest(guest) => Symbol::guests_own(guest, &text),
        _ => name,
    }
}

/// The class that `name` means in code that `author` wrote.
pub fn class_named(world: &World, name: Symbol, author: Owner) -> Symbol {
    class_passed_on(world, name, author, || author == Owner::Library)
}

/// As `class_named`, where the name may be `author`'s or the library's own. `is_librarys` tells
/// which, and is asked only if that matters.
#[inline]
pub fn class_passed_on(
    world: &World,
    name: Symbol,
    author: Owner,
    is_librarys: impl FnOnce() -> bool,
) -> Symbol {
    let existing = |class: Option<Symbol>| class.filter(|&it| world.class(it).is_ok());
    let own = existing(author.guest().and_then(|guest| name.guest_twin(guest)));
    let found = match (own, existing(Some(name)), existing(name.library_twin())) {
        (None, None, None) => only(guests_classes(world, name)),
        (None, None, one) | (None, one, None) | (one, None, None) => one,
        (_, hosts, librarys) if is_librarys() => librarys.or(hosts),
        (own, hosts, _) => own.or(hosts),
    };
    found.unwrap_or(name)
}

/// The classes of that name that guests have.
pub fn guests_classes(world: &World, name: Symbol) -> Vec<Symbol> {
    let mut classes = name.guest_twins();
    classes.retain(|&class| world.class(class).is_ok());
    classes
}

fn only<T: Copy>(candidates: Vec<T>) -> Option<T> {
    match candidates[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The name in `text`, which may start with its owner's, as `library::narrator` and `ann::wizard`
/// do. Nothing if no class can have it.
#[inline]
pub fn class_in_text(world: &World, text: &str) -> Option<Symbol> {
    let Some((owner, name)) = split_owner(text) else {
        return Symbol::existing(text);
    };
    let name = Symbol::existing(name)?;
    let is_meant = |class: &Symbol| class.guest().is_some_and(|it| same_name(&it.name(), owner));
    let guests = guests_classes(world, name).into_iter().find(is_meant);
    match name.library_twin() {
        twin if owner == "library" => twin.or(guests).or(Some(name)),
        _ => guests,
    }
}

/// The text by which `author`'s code can name a class.
pub fn class_spelling(world: &World, class: Symbol, author: Owner) -> Text {
    let is_owned = class.is_library_own() || class.guest().is_some();
    if !is_owned {
        return class.text();
    }
    match Symbol::existing(&class.text()) {
        Some(plain) if class_named(world, plain, author) != class => class.qualified(),
        _ => class.text(),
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
            Owner::Library | Owner::Guest(_) => class_to_declare(name, owner),
            Owner::Host if self.declaration(name).is_some() => name,
            Owner::Host => {
                let is_declared = |twin: &Symbol| self.declaration(*twin).is_some();
                let guests = || only(name.guest_twins().into_iter().filter(is_declared).collect());
                let librarys = name.library_twin().filter(is_declared);
                librarys.or_else(guests).unwrap_or(name)
            }
        }
    }

    /// The function that a name means in the file `from`.
    ///
    /// `rivals` are the functions of the name, the latest first. `is_native` says whether Rust or
    /// Rhai has one too.
    pub fn function_among<'a>(
        &self,
        rivals: impl DoubleEndedIterator<Item = &'a Rc<Definition>> + Clone,
        from: &Unit,
        is_native: impl Fn() -> bool,
    ) -> Option<&'a Rc<Definition>> {
        let by = |guest| rivals.clone().filter(move |it| it.owner().guest() == guest);
        let own =
            || self.function_of_one_owner(by(Some(from.source().owner.guest()?)), from, || false);
        let another_guests = || {
            let mut public = rivals
                .clone()
                .filter(|it| !it.is_private && it.owner().guest().is_some());
            let latest = public.next()?;
            (public.all(|it| it.owner() == latest.owner()) && !is_native()).then_some(latest)
        };
        own()
            .or_else(|| self.function_of_one_owner(by(None), from, &is_native))
            .or_else(another_guests)
    }

    /// A file's own function wins. Built-in code, and a file that seals a class, then prefer the
    /// meanings that they were written against, so that no later file can capture their calls.
    fn function_of_one_owner<'a>(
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

    /// Those of these files' methods and functions that are in force.
    pub fn definitions_in<'a>(
        &'a self,
        units: &'a [&Rc<Unit>],
    ) -> impl Iterator<Item = &'a Rc<Definition>> {
        let all = self.methods().chain(self.functions());
        all.filter(|it| units.iter().any(|unit| Rc::ptr_eq(unit, &it.unit)))
    }

    /// The files that the user can edit.
    pub fn users_units(&self) -> impl Iterator<Item = &Rc<Unit>> {
        self.units().filter(|unit| !unit.source().is_built_in())
    }
}
