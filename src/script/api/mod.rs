//! The functions that Rust gives to scripts. Each table here is also their reference for `:help`.

mod args;
mod attempts;
mod classes;
mod clock;
mod collections;
mod contracts;
mod dice;
mod functions;
mod grids;
mod objects;
mod speech;
mod verbs;
mod words;

use rhai::Dynamic;

pub use args::Args;
pub use speech::NamedFiles;
pub use verbs::Phrases;

use super::source::Location;
use super::{Fault, Interpreter, Outcome};

pub struct Primitive {
    /// `roll(low, high)`. A parameter that ends in `?` is optional, and one that ends in `...` takes the rest.
    pub signature: &'static str,
    pub help: &'static str,
    run: fn(&Interpreter, &mut Args) -> Outcome,
    least: usize,
    most: usize,
}

const fn primitive(
    signature: &'static str,
    help: &'static str,
    run: fn(&Interpreter, &mut Args) -> Outcome,
) -> Primitive {
    let bytes = signature.as_bytes();
    let (mut at, mut least, mut most) = (1, 0, 0usize);
    while at < bytes.len() {
        match (bytes[at - 1], bytes[at]) {
            (b'(', _) => {}
            (b'?', b',' | b')') => most += 1,
            (b'.', b')') => most = usize::MAX,
            (_, b',' | b')') => (least, most) = (least + 1, most + 1),
            _ => {}
        }
        at += 1;
    }
    Primitive { signature, help, run, least, most }
}

impl Primitive {
    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').map_or(self.signature, |(name, _)| name)
    }

    pub(super) fn check_arity(&self, given: usize) -> Outcome<()> {
        let (bound, count) = match (self.least == self.most, given < self.least) {
            _ if (self.least..=self.most).contains(&given) => return Ok(()),
            (true, _) => ("", self.least),
            (false, true) => ("at least ", self.least),
            (false, false) => ("at most ", self.most),
        };
        let wanted = crate::text::counted(count, "argument");
        Err(Fault::new(format!("`{}` takes {bound}{wanted}, but was given {given}", self.signature)))
    }

    pub(super) fn call(
        &self,
        interpreter: &Interpreter,
        values: &mut [Dynamic],
        caller: &dyn Fn() -> Location,
    ) -> Outcome {
        self.check_arity(values.len())?;
        (self.run)(interpreter, &mut Args::new(self.signature, interpreter, values, caller))
    }
}

/// The functions that add to the program, not to the world.
const DECLARATIONS: [&[Primitive]; 3] = [classes::DECLARATIONS, contracts::DECLARATIONS, verbs::DECLARATIONS];

const OTHERS: [&[Primitive]; 11] = [
    objects::PRIMITIVES,
    attempts::PRIMITIVES,
    contracts::PRIMITIVES,
    clock::PRIMITIVES,
    dice::PRIMITIVES,
    speech::PRIMITIVES,
    verbs::PRIMITIVES,
    collections::PRIMITIVES,
    words::PRIMITIVES,
    grids::PRIMITIVES,
    functions::PRIMITIVES,
];

pub fn primitives() -> impl Iterator<Item = &'static Primitive> {
    DECLARATIONS.into_iter().chain(OTHERS).flatten()
}

pub fn register_native_values(engine: &mut rhai::Engine) {
    collections::register(engine);
    words::register(engine);
}

pub fn is_declaration(name: &str) -> bool {
    DECLARATIONS.into_iter().flatten().any(|primitive| primitive.name() == name)
}
