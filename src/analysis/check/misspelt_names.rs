//! Names in quotes that no object has, though one has nearly that name.

use rustc_hash::FxHashSet;

use super::lints::warning;
use crate::program::Program;
use crate::report::{Fault, closest};
use crate::syntax::Node;
use crate::world::{Text, World, canonical};

/// The names that objects have, or that a script might yet give one.
pub struct KnownNames<'a> {
    world: &'a World,
    quoted: FxHashSet<String>,
}

impl<'a> KnownNames<'a> {
    pub fn of(world: &'a World, program: &Program) -> Self {
        let mut quoted = FxHashSet::default();
        for function in program.users_definitions() {
            function.body().walk(&mut |_, node| {
                let making = node.call().filter(|call| call.name != "the");
                let names = making.into_iter().flat_map(|call| call.args.iter());
                quoted.extend(names.filter_map(Node::as_text).map(|it| canonical(&it)));
            });
        }
        Self { world, quoted }
    }

    pub fn has(&self, name: &str) -> bool {
        self.world.find(name).is_some() || self.quoted.contains(&canonical(name))
    }

    pub fn nearest(&self, name: &str) -> Option<Text> {
        let names = self.world.everything().map(|it| self.world.name(it));
        // An object that is made later may be the next of a numbered series.
        closest(name, names).filter(|_| !name.ends_with(|c: char| c.is_ascii_digit()))
    }
}

/// At the top level a wrong name fails as the file loads, so only functions are read.
pub fn in_functions(program: &Program, known: &KnownNames) -> Vec<Fault> {
    let mut found = Vec::new();
    // A guest's names are its own, and its faults are found by running it.
    for function in program
        .users_definitions()
        .filter(|it| it.owner().guest().is_none())
    {
        function.body().walk(&mut |_, node| {
            let Some(call) = node.call().filter(|call| call.name == "the") else {
                return;
            };
            let name = call.args.first().and_then(Node::as_text);
            found.extend(name.filter(|it| !known.has(it)).and_then(|name| {
                let right = known.nearest(&name)?;
                let fault = warning(format!("there is no object called `{name}`"));
                let fault = fault.help(format!("did you mean `{right}`?"));
                Some(fault.at(function.source.at(call.spot)))
            }));
        });
    }
    found
}
