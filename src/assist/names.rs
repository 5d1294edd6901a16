//! The names that make sense at a cursor, each with where it comes from.

use std::path::Path;
use std::rc::Rc;

use super::cursor::{Context, Cursor};
use super::{Meaning, Role};
use crate::analysis::repertoire;
use crate::eval::Store;
use crate::host::{Host, library_paths};
use crate::program::Declaration;
use crate::report::{Origin, Spot};
use crate::syntax::Function;
use crate::world::{Class, Symbol, Value};

const MOST_OBJECTS: usize = 500;

pub fn of_function(function: &Function) -> Meaning {
    let role = if function.class.is_some() { Role::Method } else { Role::Function };
    Meaning { signature: function.signature(), help: function.help(), ..Meaning::new(&function.name, role) }
        .at(function.location())
}

fn classes(store: &Store, prefix: &str, role: Role) -> Vec<Meaning> {
    let (program, classes) = (store.program(), store.shown_classes());
    let of_class = |class: &Rc<Class>| {
        let (declaration, lineage) = (program.declaration(class.name)?, class.lineage.iter().map(|it| it.text()));
        let (signature, help) = (lineage.collect::<Vec<_>>().join(" > "), declaration.help());
        Some(
            Meaning { signature, help, ..Meaning::new(format!("{prefix}{}", class.name), role) }
                .at(declaration.location.clone()),
        )
    };
    classes.values().filter_map(of_class).collect()
}

fn messages(store: &Store, class: Option<Symbol>) -> Vec<Meaning> {
    let (program, shown) = (store.program(), store.shown_classes());
    let methods = match class.filter(|class| shown.contains_key(class)) {
        Some(class) => repertoire(store, class),
        None => {
            program.methods().filter(|it| it.class.is_some_and(|class| shown.contains_key(&class))).cloned().collect()
        }
    };
    methods.iter().filter(|it| !it.is_private).map(|it| of_function(it)).collect()
}

fn slots(store: &Store, class: Symbol) -> Vec<Meaning> {
    let (world, program) = (store.world(), store.program());
    let declarations = world.lineage(class).iter().filter_map(|&owner| Some((owner, program.declaration(owner)?)));
    let slots =
        declarations.flat_map(|(owner, it)| it.slots.iter().map(move |(slot, default)| (owner, it, slot, default)));
    let of_slot = |(owner, it, slot, default): (Symbol, &Rc<Declaration>, &Symbol, &Value)| {
        let help = format!("A slot, which starts as `{}`.", store.glimpse(&default.into()));
        Meaning { signature: format!("{owner}.{slot}"), help, ..Meaning::new(slot, Role::Slot) }.at(it.location.clone())
    };
    slots.map(of_slot).collect()
}

/// What `super` reaches from a method of `class`: in its own lineage, and then in those of its heirs.
fn above(store: &Store, class: Symbol) -> Vec<Meaning> {
    let (world, program, mut seen) = (store.world(), store.program(), std::collections::HashSet::new());
    let heirs = world.classes().values().filter(|it| it.lineage.contains(&class));
    let mut lineages: Vec<_> = heirs.map(|it| &it.lineage).collect();
    lineages.sort_by_key(|lineage| lineage.len());
    let later = lineages.into_iter().flat_map(|lineage| lineage.iter().skip_while(|&&it| it != class).skip(1));
    let methods = later.flat_map(|&it| program.methods_of(it));
    methods.filter(|it| seen.insert((it.message(), it.params.len()))).map(|it| of_function(it)).collect()
}

fn imports(store: &Store, host: &dyn Host, cursor: &Cursor) -> Vec<Meaning> {
    let program = store.program();
    let known = program.files.get(&cursor.source.origin).into_iter().flat_map(|file| &file.unit.imports);
    let loaded = known.filter_map(|(path, origin)| {
        let source = program.files.get(origin)?.unit.source();
        Some(
            Meaning { signature: source.name.clone(), help: source.introduction(), ..Meaning::new(path, Role::Text) }
                .at(source.at(Spot::START)),
        )
    });
    let folder = if let Origin::File(path) = &cursor.source.origin { path.parent() } else { None };
    let beside = host.files_under(folder.unwrap_or(Path::new("")), 1).into_iter();
    let beside = beside.filter_map(|path| Some(path.file_name()?.to_str()?.strip_suffix(".rhai")?.to_owned()));
    loaded.chain(beside.chain(library_paths()).map(|path| Meaning::new(path, Role::Text))).collect()
}

fn functions(store: &Store, cursor: &Cursor) -> Vec<Meaning> {
    let program = store.program();
    let is_visible = |it: &Function| !it.is_private || it.source.origin == cursor.source.origin;
    let mut defined: Vec<_> = program.functions().filter(|it| is_visible(it)).collect();
    defined.sort_by_key(|it| (it.source.origin != cursor.source.origin, std::cmp::Reverse(it.unit.rank)));
    let mut primitives: Vec<_> = crate::primitives::public_primitives().collect();
    primitives.sort_by_key(|it| it.name());
    let primitives = primitives.into_iter().map(|it| Meaning {
        signature: it.signature.into(),
        help: it.help.into(),
        ..Meaning::new(it.name(), Role::Function)
    });
    defined
        .into_iter()
        .map(|it| of_function(it))
        .chain(primitives)
        .chain(classes(store, "make_", Role::Function))
        .collect()
}

pub fn in_scope(store: &Store, host: &dyn Host, cursor: &Cursor) -> Vec<Meaning> {
    let world = store.world();
    match (&cursor.context, cursor.class) {
        (Context::Comment, _) | (Context::Super, None) => Vec::new(),
        (Context::Super, Some(class)) => above(store, class),
        (Context::This, Some(class)) => {
            let methods = repertoire(store, class);
            methods.iter().map(|it| of_function(it)).chain(slots(store, class)).collect()
        }
        (Context::This, None) => messages(store, None),
        (Context::Named(name), _) => messages(store, world.find(name).and_then(|it| world.class_of(it).ok())),
        (&Context::Instance(class), _) => messages(store, class),
        (&(Context::MethodName(class) | Context::QuotedMessage(class)), _) => messages(store, Some(class)),
        (Context::Header | Context::Quoted, _) => classes(store, "", Role::Class),
        (Context::Import, _) => imports(store, host, cursor),
        (Context::ObjectName, _) => {
            let named = |it| Meaning { signature: store.introduce(it), ..Meaning::new(world.name(it), Role::Text) };
            world.everything().take(MOST_OBJECTS).map(named).collect()
        }
        (Context::Code, _) => {
            let variables = cursor.variables.iter().map(|name| Meaning::new(name, Role::Variable));
            variables.chain(functions(store, cursor)).collect()
        }
    }
}
