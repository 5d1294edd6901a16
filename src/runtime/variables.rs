//! The prompt's variables. A copy of them all is cheap, so a command pays only for those that it names.

use std::rc::Rc;

use crate::script::{Dynamic, Interpreter, Line, Outcome, Scope, is_same_value, weight};
use crate::world::{Text, canonical, same_name};

#[derive(Clone)]
pub struct Variable {
    pub name: Text,
    pub value: Rc<Dynamic>,
    /// What closures see, if any has captured the variable.
    pub shared: Option<Dynamic>,
    pub is_constant: bool,
}

#[derive(Clone, Default)]
pub struct Variables {
    /// By canonical name, then by spelling, since Rhai tells `n` from `N` and the word notation does not.
    all: imbl::OrdMap<(String, Text), Variable>,
    has_shared: bool,
    /// The size of all that was ever stored, from which the history tells what a step costs.
    pub bytes_stored: usize,
}

impl Variables {
    fn find(&self, name: &str) -> Option<&Variable> {
        let key = (canonical(name), Text::from(name));
        let alike = || {
            self.all
                .range((key.0.clone(), Text::new())..)
                .next()
                .map(|(_, it)| it)
                .filter(|it| same_name(&it.name, name))
        };
        self.all.get(&key).or_else(alike)
    }

    pub fn get(&self, name: &str) -> Option<&Dynamic> {
        self.find(name).map(|variable| &*variable.value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Variable> {
        self.all.values()
    }

    /// Defines a variable as the word notation does: over any that is spelt alike.
    pub fn define(&mut self, name: &str, value: Dynamic) {
        let name = self.find(name).map_or_else(|| name.replace('-', "_").into(), |old| old.name.clone());
        self.store(name, &value, false);
    }

    pub fn store(&mut self, name: Text, value: &Dynamic, is_constant: bool) {
        let key = (canonical(&name), name.clone());
        let shared = value.is_shared().then(|| value.clone());
        if self.all.get(&key).is_some_and(|old| {
            (old.shared.is_some(), old.is_constant) == (shared.is_some(), is_constant)
                && is_same_value(&old.value, value)
        }) {
            return;
        }
        self.bytes_stored += weight(value);
        self.has_shared |= shared.is_some();
        self.all.insert(key, Variable { name, value: Rc::new(value.flatten_clone()), shared, is_constant });
    }

    pub fn run(&mut self, interpreter: &Interpreter, line: &Line) -> Outcome {
        let mut scope = Scope::new();
        let mut lent: Vec<(&str, Text)> = Vec::new();
        for (name, variable) in line.free_names().filter_map(|name| Some((name, self.find(name)?))) {
            // Two spellings of one variable share its value.
            let twin =
                lent.iter().position(|(_, other)| *other == variable.name).and_then(|at| scope.get_mut(lent[at].0));
            let value = match twin {
                Some(twin) => {
                    *twin = twin.take().into_shared();
                    twin.clone()
                }
                None => variable.shared.as_ref().unwrap_or(&variable.value).clone(),
            };
            if variable.is_constant {
                scope.push_constant_dynamic(name.as_str(), value);
            } else {
                scope.push_dynamic(name.as_str(), value);
            }
            lent.push((name, variable.name.clone()));
        }
        let value = interpreter.run_line(line, &mut scope)?;
        // The scope lists its newest variable first.
        let entries: Vec<_> = scope.iter_raw().collect();
        for (index, (name, is_constant, value)) in entries.into_iter().rev().enumerate() {
            self.store(lent.get(index).map_or_else(|| name.into(), |(_, stored)| stored.clone()), value, is_constant);
        }
        Ok(value.flatten())
    }

    /// A closure can change a variable that the command never named.
    pub fn notice_captured_changes(&mut self) {
        if self.has_shared {
            for variable in self.all.clone().values() {
                variable
                    .shared
                    .iter()
                    .for_each(|shared| self.store(variable.name.clone(), shared, variable.is_constant));
            }
        }
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.bytes_stored == other.bytes_stored
    }

    /// Goes back to an earlier copy, for closures too. Answers the variables as they were.
    pub fn reinstate(&mut self, earlier: Self) -> Self {
        for variable in earlier.all.values().take_while(|_| earlier.has_shared) {
            if let Some(mut seen) = variable.shared.clone().as_mut().and_then(Dynamic::write_lock::<Dynamic>) {
                *seen = Dynamic::clone(&variable.value);
            }
        }
        std::mem::replace(self, earlier)
    }
}
