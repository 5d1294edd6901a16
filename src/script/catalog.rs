//! What there is to call and to send, for help, completion and suggestions.

use std::collections::BTreeSet;

use super::Interpreter;
use super::api::primitives;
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
