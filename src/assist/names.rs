//! The names that make sense at a cursor, each with where it comes from.

use std::path::Path;
use std::rc::Rc;

use super::cursor::{Cursor, CursorContext};
use super::{NameInfo, NameKind};
use crate::analysis::methods_of_class;
use crate::eval::Store;
use crate::host::{Host, library_paths};
use crate::program::Declaration;
use crate::report::{Origin, Spot};
use crate::syntax::Function;
use crate::world::{Class, Symbol, Value};

const MOST_OBJECTS: usize = 500;

pub fn of_function(function: &Function) -> NameInfo {
    let role = if function.class.is_some() {
        NameKind::Method
    } else {
        NameKind::Function
    };
    NameInfo {
        signature: function.signature(),
        help: function.help(),
        ..NameInfo::new(&function.name, role)
    }
    .at(function.location())
}

fn classes(store: &Store, prefix: &str, role: NameKind) -> Vec<NameInfo> {
    let program = store.program();
    let classes = store.shown_classes();
    let of_class = |class: &Rc<Class>| {
        let declaration = program.declaration(class.name)?;
        let lineage = class.lineage.iter().map(|it| it.text());
        let signature = lineage.collect::<Vec<_>>().join(" > ");
        let help = declaration.help();
        Some(
            NameInfo {
                signature,
                help,
                ..NameInfo::new(format!("{prefix}{}", class.name), role)
            }
            .at(declaration.location.clone()),
        )
    };
    classes.values().filter_map(of_class).collect()
}

fn messages(store: &Store, class: Option<Symbol>) -> Vec<NameInfo> {
    let program = store.program();
    let shown = store.shown_classes();
    let methods = match class.filter(|class| shown.contains_key(class)) {
        Some(class) => methods_of_class(store, class),
        None => program
            .methods()
            .filter(|it| it.class.is_some_and(|class| shown.contains_key(&class)))
            .cloned()
            .collect(),
    };
    methods
        .iter()
        .filter(|it| !it.is_private)
        .map(|it| of_function(it))
        .collect()
}

fn slots(store: &Store, class: Symbol) -> Vec<NameInfo> {
    let world = store.world();
    let program = store.program();
    let declarations = world
        .lineage(class)
        .iter()
        .filter_map(|&owner| Some((owner, program.declaration(owner)?)));
    let slots = declarations.flat_map(|(owner, it)| {
        it.slots
            .iter()
            .map(move |(slot, default)| (owner, it, slot, default))
    });
    let of_slot = |(owner, it, slot, default): (Symbol, &Rc<Declaration>, &Symbol, &Value)| {
        let help = format!(
            "A slot, which starts as `{}`.",
            store.show_briefly(&default.into())
        );
        NameInfo {
            signature: format!("{owner}.{slot}"),
            help,
            ..NameInfo::new(slot, NameKind::Slot)
        }
        .at(it.location.clone())
    };
    slots.map(of_slot).collect()
}

/// What `super` reaches from a method of `class`: in its own lineage, and then in those of its
/// heirs.
fn above(store: &Store, class: Symbol) -> Vec<NameInfo> {
    let world = store.world();
    let program = store.program();
    let mut seen = std::collections::HashSet::new();
    let heirs = world
        .classes()
        .values()
        .filter(|it| it.lineage.contains(&class));
    let mut lineages: Vec<_> = heirs.map(|it| &it.lineage).collect();
    lineages.sort_by_key(|lineage| lineage.len());
    let later = lineages
        .into_iter()
        .flat_map(|lineage| lineage.iter().skip_while(|&&it| it != class).skip(1));
    let methods = later.flat_map(|&it| program.methods_of(it));
    methods
        .filter(|it| seen.insert((it.message(), it.params.len())))
        .map(|it| of_function(it))
        .collect()
}

fn imports(store: &Store, host: &dyn Host, cursor: &Cursor) -> Vec<NameInfo> {
    let program = store.program();
    let known = program
        .files
        .get(&cursor.source.origin)
        .into_iter()
        .flat_map(|file| &file.unit.imports);
    let loaded = known.filter_map(|(path, origin)| {
        let source = program.files.get(origin)?.unit.source();
        Some(
            NameInfo {
                signature: source.name.clone(),
                help: source.introduction(),
                ..NameInfo::new(path, NameKind::Text)
            }
            .at(source.at(Spot::START)),
        )
    });
    let folder = if let Origin::File(path) = &cursor.source.origin {
        path.parent()
    } else {
        None
    };
    let beside = host
        .files_under(folder.unwrap_or(Path::new("")), 1)
        .into_iter();
    let beside = beside.filter_map(|path| {
        Some(
            path.file_name()?
                .to_str()?
                .strip_suffix(".rhai")?
                .to_owned(),
        )
    });
    loaded
        .chain(
            beside
                .chain(library_paths())
                .map(|path| NameInfo::new(path, NameKind::Text)),
        )
        .collect()
}

fn functions(store: &Store, cursor: &Cursor) -> Vec<NameInfo> {
    let program = store.program();
    let is_visible = |it: &Function| !it.is_private || it.source.origin == cursor.source.origin;
    let mut defined: Vec<_> = program.functions().filter(|it| is_visible(it)).collect();
    defined.sort_by_key(|it| {
        (
            it.source.origin != cursor.source.origin,
            std::cmp::Reverse(it.unit.rank),
        )
    });
    let mut primitives: Vec<_> = crate::primitives::public_primitives().collect();
    primitives.sort_by_key(|it| it.name());
    let primitives = primitives.into_iter().map(|it| NameInfo {
        signature: it.signature.into(),
        help: it.help.into(),
        ..NameInfo::new(it.name(), NameKind::Function)
    });
    defined
        .into_iter()
        .map(|it| of_function(it))
        .chain(primitives)
        .chain(classes(store, "make_", NameKind::Function))
        .collect()
}

pub fn in_scope(store: &Store, host: &dyn Host, cursor: &Cursor) -> Vec<NameInfo> {
    let world = store.world();
    match (&cursor.context, cursor.class) {
        (CursorContext::Comment, _) | (CursorContext::Super, None) => Vec::new(),
        (CursorContext::Super, Some(class)) => above(store, class),
        (CursorContext::This, Some(class)) => {
            let methods = methods_of_class(store, class);
            methods
                .iter()
                .map(|it| of_function(it))
                .chain(slots(store, class))
                .collect()
        }
        (CursorContext::This, None) => messages(store, None),
        (CursorContext::Named(name), _) => messages(
            store,
            world.find(name).and_then(|it| world.class_of(it).ok()),
        ),
        (&CursorContext::Instance(class), _) => messages(store, class),
        (&(CursorContext::MethodName(class) | CursorContext::QuotedMessage(class)), _) => {
            messages(store, Some(class))
        }
        (CursorContext::Header | CursorContext::Quoted, _) => classes(store, "", NameKind::Class),
        (CursorContext::Import, _) => imports(store, host, cursor),
        (CursorContext::ObjectName, _) => {
            let named = |it| NameInfo {
                signature: store.introduce(it),
                ..NameInfo::new(world.name(it), NameKind::Text)
            };
            world.everything().take(MOST_OBJECTS).map(named).collect()
        }
        (CursorContext::Code, _) => {
            let variables = cursor
                .variables
                .iter()
                .map(|name| NameInfo::new(name, NameKind::Variable));
            variables.chain(functions(store, cursor)).collect()
        }
    }
}
