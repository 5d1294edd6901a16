//! What the layers above hand to the evaluator: the functions written in Rust, and the words for
//! mistakes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::{Adviser, Context, Operand, Primitive};
use crate::report::{Outcome, Owner};

pub(in crate::eval) type HostFunction = Rc<dyn Fn(&Context, &mut [Operand]) -> Outcome<Operand>>;
/// What a program that embeds askworld has registered, by name.
pub type HostFunctions = BTreeMap<String, HostFunction>;

pub struct Builtins {
    primitives: FxHashMap<&'static str, &'static Primitive>,
    pub(in crate::eval) host_functions: RefCell<HostFunctions>,
    pub(in crate::eval) register_values: fn(&mut rhai::Engine),
    pub(in crate::eval) adviser: Rc<dyn Adviser>,
}

impl Builtins {
    pub fn new(
        primitives: impl Iterator<Item = &'static Primitive>,
        host_functions: HostFunctions,
        register_values: fn(&mut rhai::Engine),
        adviser: Rc<dyn Adviser>,
    ) -> Self {
        let primitives = primitives
            .map(|primitive| (primitive.name(), primitive))
            .collect();
        Self {
            primitives,
            host_functions: host_functions.into(),
            register_values,
            adviser,
        }
    }

    pub(in crate::eval) fn primitive(
        &self,
        name: &str,
        caller: Owner,
    ) -> Option<&'static Primitive> {
        self.primitives
            .get(name)
            .copied()
            .filter(|primitive| !primitive.is_for_library || caller == Owner::Library)
    }
}
