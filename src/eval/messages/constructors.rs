//! Which `init` a call of `make` reaches, and the words for one that it passes over.

use std::rc::Rc;

use crate::eval::Context;
use crate::program::Definition;
use crate::report::{Fault, FaultKind, Owner};
use crate::world::Symbol;

/// What becomes of a call that has some number of arguments after the object's name.
#[derive(Clone)]
pub struct Construction {
    /// Whether `init` gets the object's name before those arguments.
    pub passes_name: bool,
    /// One of the nearest `init`s that the user wrote, if the call runs none of those.
    pub skipped: Option<Rc<Definition>>,
}

fn takes_name(init: &Definition) -> bool {
    init.params.first().is_some_and(|first| first == "name")
}

/// The call that runs `init`.
pub(in crate::eval) fn usual_call(class: Symbol, init: &Definition) -> String {
    let others = init.params.iter().skip(takes_name(init).into());
    format!(
        "make_{class}(\"name\"{})",
        others.map(|param| format!(", {param}")).collect::<String>()
    )
}

impl Context<'_> {
    pub fn construction(&self, class: Symbol, given: usize) -> Construction {
        if let Some(known) = self
            .dispatch()
            .current(self.store())
            .constructions
            .get(&(class, given))
        {
            return known.clone();
        }
        let found = self.find_construction(class, given);
        self.dispatch()
            .current(self.store())
            .constructions
            .insert((class, given), found.clone());
        found
    }

    fn find_construction(&self, class: Symbol, given: usize) -> Construction {
        let init = self.dispatch().init;
        // Every class inherits the empty one, which is there only for `super.init()` to reach.
        let is_placeholder =
            |it: &Rc<Definition>| it.owner() == Owner::Library && it.body().is_empty();
        let fitting = self
            .method_for(class, init, given)
            .filter(|it| !is_placeholder(it));
        let nearest = self
            .program()
            .methods_along(self.world().lineage(class), init)
            .into_iter()
            .next();
        let nearest_class = nearest.as_ref().and_then(|it| it.class);
        // A parent's `init(name)` is no fit for the age that was meant for a child's `init(name,
        // age)`.
        let is_misfit = |it: &Rc<Definition>| takes_name(it) && it.class != nearest_class;
        let with_name = self
            .method_for(class, init, given + 1)
            .filter(|it| takes_name(it) && fitting.as_ref().is_none_or(is_misfit));
        let passes_name = with_name.is_some();
        let running = with_name.or(fitting).and_then(|it| it.class);
        let skipped = nearest.filter(|it| !it.source.is_built_in() && it.class != running);
        Construction {
            passes_name,
            skipped,
        }
    }
}

impl Construction {
    /// A warning that shows the call which would run the skipped `init`.
    pub fn warning(&self, class: Symbol) -> Option<Fault> {
        let init = self.skipped.as_ref()?;
        let fault = Fault::of(
            FaultKind::Warning,
            format!(
                "this makes the object without running `{}`",
                init.signature()
            ),
        );
        if init.params.first().is_some_and(|first| first == "self") {
            return Some(
                fault.help("take `self` out of its parameters, and write `this` in its body"),
            );
        }
        let call = usual_call(class, init);
        Some(fault.help(format!(
            "write `{call}`; the object's name comes first, and a single map after it sets slots"
        )))
    }
}
