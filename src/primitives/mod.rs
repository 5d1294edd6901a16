//! The functions that Rust gives to scripts. Each table here is also their reference for `:help`.

mod assertions;
mod attempts;
mod classes;
mod clock;
mod collections;
mod contracts;
mod dice;
mod functions;
mod grids;
mod guests;
mod imagination;
mod io;
mod lexicon;
mod library_state;
mod narration;
mod objects;
mod phrase_filling;
mod pictures;
mod prose;
mod refereeing;
mod searching;
mod verbs;

pub use classes::{declare_class, settle_class};
pub use clock::{return_to_clock, tick};
pub use searching::words_awaited_by;

use crate::eval::Primitive;

/// The functions that add to the program, not to the world.
const DECLARATIONS: [&[Primitive]; 5] = [
    guests::DECLARATIONS,
    prose::DECLARATIONS,
    classes::DECLARATIONS,
    contracts::DECLARATIONS,
    verbs::DECLARATIONS,
];

const OTHERS: [&[Primitive]; 22] = [
    pictures::PRIMITIVES,
    searching::PRIMITIVES,
    imagination::PRIMITIVES,
    guests::PRIMITIVES,
    refereeing::PRIMITIVES,
    assertions::PRIMITIVES,
    classes::PRIMITIVES,
    objects::PRIMITIVES,
    attempts::PRIMITIVES,
    contracts::PRIMITIVES,
    clock::PRIMITIVES,
    dice::PRIMITIVES,
    narration::PRIMITIVES,
    io::PRIMITIVES,
    verbs::PRIMITIVES,
    phrase_filling::PRIMITIVES,
    collections::PRIMITIVES,
    lexicon::PRIMITIVES,
    grids::PRIMITIVES,
    functions::PRIMITIVES,
    prose::PRIMITIVES,
    library_state::PRIMITIVES,
];

pub fn primitives() -> impl Iterator<Item = &'static Primitive> {
    DECLARATIONS.into_iter().chain(OTHERS).flatten()
}

/// Those that any script may call.
pub fn public_primitives() -> impl Iterator<Item = &'static Primitive> {
    primitives().filter(|primitive| !primitive.is_for_library)
}

pub fn public_primitive(name: &str) -> Option<&'static Primitive> {
    public_primitives().find(|primitive| primitive.name() == name)
}

pub fn register_native_values(engine: &mut rhai::Engine) {
    collections::register(engine);
    lexicon::register(engine);
}

/// Whether a statement is a plain call of `class`, `requires` or the like.
pub fn is_declaration(statement: &crate::syntax::Statement) -> bool {
    statement.as_call().is_some_and(|call| {
        DECLARATIONS
            .into_iter()
            .flatten()
            .any(|it| it.name() == call.name)
    })
}
