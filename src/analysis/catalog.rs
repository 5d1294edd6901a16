//! What there is to call and to send, for help, completion and suggestions.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use crate::eval::{Context, Store};
use crate::host::{Host, library_paths};
use crate::program::{Contract, Definition, Program, Term};
use crate::reload::declared_class;
use crate::report::{Origin, Source};
use crate::syntax::{Node, Script};
use crate::world::{ObjectId, Symbol};

/// The methods that answer for instances of `class`: its own first, and each class's in order of
/// definition.
pub fn methods_of_class(store: &Store, class: Symbol) -> Vec<Rc<Definition>> {
    let program = store.program();
    let mut seen = HashSet::new();
    let mut methods = Vec::new();
    for &supplier in store.world().lineage(class) {
        let start = methods.len();
        let visible = program
            .methods_of(supplier)
            .filter(|it| !it.message().is_library_own());
        methods.extend(
            visible
                .filter(|it| seen.insert((it.message(), it.params.len())))
                .cloned(),
        );
        methods[start..].reverse();
    }
    methods
}

/// What `now` defines and `before` did not, a line for each.
pub fn new_definitions(before: &Program, now: &Program) -> Vec<String> {
    let files = now
        .files_unlike(before)
        .map(|unit| format!("loaded {}", unit.source().name));
    let classes = now.declarations.iter().filter(|&(&class, rivals)| {
        let typed = rivals
            .last()
            .map(|it| &it.location.source)
            .filter(|source| source.origin == Origin::Prompt);
        typed.is_some_and(|source| {
            before
                .declaration(class)
                .is_none_or(|old| !Rc::ptr_eq(&old.location.source, source))
        })
    });
    let is_newly_typed = |it: &&Rc<Definition>| {
        it.source.origin == Origin::Prompt && it.serial >= before.definition_count
    };
    let functions = now.methods().chain(now.functions()).filter(is_newly_typed);
    files
        .chain(classes.map(|(class, _)| format!("declared {class}")))
        .chain(functions.map(|it| format!("defined {}", it.signature())))
        .collect()
}

/// Every function but Rhai's own.
pub fn function_names(store: &Store) -> BTreeSet<String> {
    let program = store.program();
    let mut names: BTreeSet<_> = crate::primitives::public_primitives()
        .map(|it| it.name().to_owned())
        .collect();
    names.extend(
        program
            .functions()
            .filter(|function| !function.is_private)
            .map(|function| function.name.to_string()),
    );
    names.extend(
        store
            .shown_classes()
            .keys()
            .map(|class| format!("make_{class}")),
    );
    names
}

/// The messages that an object's protocols allow now, for display.
pub fn allowed_next(me: &Context, object: ObjectId) -> String {
    let contracts = me
        .world()
        .class_of(object)
        .map(|class| me.program().contracts_of(&me.world(), class))
        .unwrap_or_default();
    let allowed = |contract: &Rc<Contract>| {
        let Term::Protocol { protocol, key, .. } = &contract.term else {
            return None;
        };
        let names: Vec<_> = protocol
            .allowed(&me.protocol_state(object, key))
            .into_iter()
            .map(Symbol::text)
            .collect();
        Some(if names.is_empty() {
            "nothing".into()
        } else {
            names.join(", ")
        })
    };
    contracts
        .iter()
        .filter_map(allowed)
        .collect::<Vec<_>>()
        .join("; ")
}

/// Whether a script defines a message, sends it, or has its name in quotes.
pub fn mentions(script: &Script, message: Symbol) -> bool {
    let mut is_found = script
        .functions
        .iter()
        .any(|function| function.message() == message);
    let mut visit = |_: &_, node: &Node| {
        is_found |= node.call().is_some_and(|call| call.message == message)
            || node
                .as_text()
                .is_some_and(|text| crate::world::same_name(&text, &message.text()));
    };
    script.walk_statements(&mut visit);
    for function in script.functions.iter() {
        function.body().walk(&mut visit);
    }
    is_found
}

thread_local! {
    static HOMES: OnceCell<HashMap<Symbol, String>> = const { OnceCell::new() };
}

/// What to import for a class of the library's.
pub(super) fn home_of_class(host: &dyn Host, class: Symbol) -> Option<String> {
    let classes_in = |path: String| {
        let text = host.built_in_text(&format!("scripts/{path}.rhai"))?;
        let statements = Script::parse(Source::typed(&text)).ok()?.statements;
        Some(
            statements
                .iter()
                .filter_map(declared_class)
                .map(|class| (class, path.clone()))
                .collect::<Vec<_>>(),
        )
    };
    HOMES.with(|homes| {
        homes
            .get_or_init(|| {
                library_paths()
                    .into_iter()
                    .rev()
                    .filter_map(classes_in)
                    .flatten()
                    .collect()
            })
            .get(&class)
            .cloned()
    })
}
