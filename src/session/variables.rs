//! The prompt's variables. A copy of them all is cheap, so a command pays only for those that it
//! names.

use std::path::Path;
use std::rc::Rc;

use crate::analysis::Advice;
use crate::eval::{CapturedVariable, Context, Local, Operand, is_same_value, weight};
use crate::load::Loader;
use crate::report::Outcome;
use crate::world::{Text, World, canonical, same_name};

/// A list or a map of more bytes than this is lent to a line where it lies, and not as a copy.
const MOST_COPIED: usize = 4096;

#[derive(Clone)]
pub struct PromptVariable {
    pub name: Text,
    /// One that is large, or that a closure has captured, is changed in place, and the world's
    /// journal keeps its past.
    pub local: Rc<Local>,
}

#[derive(Clone, Default)]
pub struct Variables {
    /// By canonical name, then by spelling, since Rhai tells `n` from `N` and the word notation
    /// does not.
    all: imbl::OrdMap<(String, Text), PromptVariable>,
    /// The size of all that was ever stored, from which the history tells what a step costs.
    pub bytes_stored: usize,
}

fn is_same(a: &Local, b: &Local) -> bool {
    match (a, b) {
        (Local::Own(a), Local::Own(b)) => is_same_value(&a.as_dynamic(), &b.as_dynamic()),
        (Local::Shared(a), Local::Shared(b)) => Rc::ptr_eq(a, b),
        (Local::Constant(a), Local::Constant(b)) => {
            Rc::ptr_eq(a, b) || is_same_value(&a.borrow(), &b.borrow())
        }
        _ => false,
    }
}

/// The variable as the prompt keeps it between lines.
fn for_keeping(local: Local, world: &World) -> Local {
    match local {
        Local::Own(Operand::Plain(value)) if !value.is_string() && weight(&value) > MOST_COPIED => {
            let variable = CapturedVariable::new(world, value);
            variable.is_captured.set(false);
            Local::Shared(variable)
        }
        other => other,
    }
}

impl Variables {
    fn find(&self, name: &str) -> Option<&PromptVariable> {
        let key = (canonical(name), Text::from(name));
        let first_alike = || {
            self.all
                .range((key.0.clone(), Text::new())..)
                .next()
                .map(|(_, it)| it)
        };
        self.all
            .get(&key)
            .or_else(|| first_alike().filter(|it| same_name(&it.name, name)))
    }

    pub fn get(&self, name: &str) -> Option<Operand> {
        self.find(name)?.local.get()
    }

    pub fn iter(&self) -> impl Iterator<Item = &PromptVariable> {
        self.all.values()
    }

    /// A copy of each, after its name.
    pub fn values(&self) -> Vec<(String, Operand)> {
        let with_value = |it: &PromptVariable| Some((it.name.to_string(), it.local.get()?));
        self.iter().filter_map(with_value).collect()
    }

    /// Defines a variable as the word notation does: over any that is spelt alike.
    pub fn define(&mut self, name: &str, value: Operand, world: &World) {
        let name = self
            .find(name)
            .map_or_else(|| name.replace('-', "_").into(), |old| old.name.clone());
        self.store(name, Local::Own(value), world);
    }

    pub fn store(&mut self, name: Text, local: Local, world: &World) {
        let local = for_keeping(local, world);
        let key = (canonical(&name), name.clone());
        if !self
            .all
            .get(&key)
            .is_some_and(|old| is_same(&old.local, &local))
        {
            self.bytes_stored += match &local {
                Local::Own(value) => weight(&value.as_dynamic()),
                Local::Shared(variable) => weight(&variable.value.borrow()),
                Local::Constant(value) => weight(&value.borrow()),
                Local::Unset => 1,
            };
            self.all.insert(
                key,
                PromptVariable {
                    name,
                    local: Rc::new(local),
                },
            );
        }
    }

    pub fn run(
        &mut self,
        me: &Context,
        line: &str,
        folder: &Path,
        advice: &Advice,
    ) -> Outcome<Operand> {
        let mut lent = Vec::new();
        let (value, top) = Loader::new(me, folder).run_line(line, |names| {
            let found: Vec<_> = names.iter().map(|name| self.find(name)).collect();
            lent = found.iter().flatten().map(|it| it.name.clone()).collect();
            let mut locals: Vec<_> = found
                .iter()
                .map(|it| it.map(|it| Local::clone(&it.local)).unwrap_or_default())
                .collect();
            // Two spellings of one variable share its value.
            for (at, variable) in found
                .iter()
                .enumerate()
                .filter_map(|(at, it)| Some((at, (*it)?)))
            {
                if let Some(twin) = found[..at]
                    .iter()
                    .position(|it| it.is_some_and(|it| it.name == variable.name))
                {
                    locals[at] = locals[twin].share(me);
                }
            }
            locals
        })?;
        for (index, (name, local)) in top.into_variables().into_iter().enumerate() {
            advice.prompt_variables.borrow_mut().insert(name.clone());
            self.store(lent.get(index).cloned().unwrap_or(name), local, &me.world());
        }
        Ok(value)
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.bytes_stored == other.bytes_stored
    }

    /// Those that are not as they are in `earlier`.
    pub fn changed_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = &'a PromptVariable> {
        self.all
            .iter()
            .filter(|(key, it)| {
                !earlier
                    .all
                    .get(*key)
                    .is_some_and(|old| is_same(&old.local, &it.local))
            })
            .map(|(_, it)| it)
    }
}
