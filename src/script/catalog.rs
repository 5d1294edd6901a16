//! What there is to call and to send, for help, completion and suggestions.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::api::primitives;
use super::{Changes, Fault, Function, Interpreter, Origin, Outcome, Source};
use crate::world::Symbol;

impl Interpreter {
    /// Whether instances of `class` have a method for `message`, with any number of arguments.
    pub fn understands(&self, class: Symbol, message: Symbol) -> bool {
        let program = self.program.borrow();
        self.world()
            .lineage(class)
            .iter()
            .flat_map(|&it| program.methods_of(it))
            .any(|method| method.message() == message)
    }

    /// The methods that answer for instances of `class`: its own first, and each class's in order of definition.
    pub fn repertoire(&self, class: Symbol) -> Vec<Rc<Function>> {
        let program = self.program();
        let mut methods: Vec<Rc<Function>> = Vec::new();
        for &supplier in self.world().lineage(class) {
            let start = methods.len();
            for method in program.methods_of(supplier) {
                if !methods.iter().any(|nearer| nearer.has_signature_of(method)) {
                    methods.push(method.clone());
                }
            }
            methods[start..].reverse();
        }
        methods
    }

    /// The methods with which a class answers a message. It is an error if there is none.
    pub fn methods_named(&self, class: Symbol, message: Symbol) -> Outcome<Vec<Rc<Function>>> {
        self.known_class(class)?;
        let program = self.program();
        let all = || self.world().lineage(class).to_vec().into_iter().flat_map(|it| program.methods_of(it));
        if !all().any(|method| method.message() == message) {
            return Err(Fault::new(format!("`{class}` has no message `{message}`"))
                .suggest(message.as_str(), all().map(|method| &method.name)));
        }
        let mut methods: Vec<_> = all().filter(|method| method.message() == message).cloned().collect();
        let mut arities = BTreeSet::new();
        methods.retain(|method| arities.insert(method.params.len()));
        Ok(methods)
    }

    /// What the latest command defined, a line for each.
    pub fn new_definitions(&self, changes: &Changes) -> Vec<String> {
        let (Some(before), now) = (&changes.program, self.program()) else { return Vec::new() };
        let is_new = |source: &Rc<Source>, old: Option<&Rc<Source>>| old.is_none_or(|old| !Rc::ptr_eq(old, source));
        let files = now
            .files
            .values()
            .filter(|source| is_new(source, before.files.get(&source.origin)))
            .map(|source| format!("loaded {}", source.name));
        let classes = now.declarations.keys().filter(|&&class| {
            let source =
                now.declaration(class).map(|it| &it.location.source).filter(|source| source.origin == Origin::Prompt);
            source.is_some_and(|source| is_new(source, before.declaration(class).map(|it| &it.location.source)))
        });
        let typed = now.methods().chain(now.functions()).filter(|it| it.source.origin == Origin::Prompt);
        let functions = typed.filter(|it| !before.methods().chain(before.functions()).any(|old| Rc::ptr_eq(old, it)));
        files
            .chain(classes.map(|class| format!("declared {class}")))
            .chain(functions.map(|it| format!("defined {}", it.signature())))
            .collect()
    }

    /// Every function but Rhai's own.
    pub fn function_names(&self) -> BTreeSet<String> {
        let program = self.program();
        let mut names: BTreeSet<_> = primitives().map(|primitive| primitive.name().to_owned()).collect();
        names.extend(
            program.functions().filter(|function| !function.is_private).map(|function| function.name.to_string()),
        );
        names.extend(self.world().classes().keys().map(|class| format!("make_{class}")));
        names
    }

    pub(super) fn rhai_functions(&self) -> &BTreeSet<String> {
        self.templates.rhai_functions.get_or_init(|| {
            self.engine.collect_fn_metadata(None, |it| Some(it.metadata.name.to_string()), true).into_iter().collect()
        })
    }
}
