//! How far an edit reaches beyond its own lines: to whatever names a variable or a function that it changed.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::deeds::{Deed, tidy};
use crate::script::syntax::{Script, Statement};
use crate::script::{Function, Program, Source, to_value};
use crate::world::{Text, Value};

#[derive(Default)]
pub struct Ripple {
    changed: HashSet<Text>,
    /// The file's plain functions that are the same so far, each with its text.
    functions: Vec<(Text, String)>,
    /// Of the constants, and of the variables whose values were remembered.
    old_values: HashMap<Text, Value>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = text.split('"').step_by(2);
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

/// Each function's name and its lines, from that of its opening brace.
fn codes<'a>(
    source: &'a Source,
    functions: impl Iterator<Item = &'a Rc<Function>>,
) -> impl Iterator<Item = (Text, String)> {
    let lines: Vec<_> = source.text.lines().collect();
    functions.map(move |function| {
        let body = lines.get(function.body_start().0 - 1..function.last_line()).unwrap_or_default();
        (function.name.clone(), tidy(&body.join("\n")))
    })
}

impl Ripple {
    pub fn new(script: &Script, previous: &Source, before: &Program) -> Self {
        let old = before.functions().filter(|it| it.source.origin == previous.origin);
        let old: HashSet<_> = codes(previous, old).collect();
        let own = codes(&script.source, script.functions.iter().filter(|it| it.class.is_none()));
        let (functions, edited): (Vec<_>, Vec<_>) = own.partition(|function| old.contains(function));
        let constants = previous.constants.borrow();
        let constants = constants.iter().filter_map(|(name, value)| Some((name.clone(), to_value(value).ok()?)));
        let deeds = previous.deeds.borrow();
        let variables =
            deeds.present.iter().filter_map(|Deed { variable, value, .. }| variable.clone().zip(value.clone()));
        let mut ripple = Self { changed: HashSet::new(), functions, old_values: constants.chain(variables).collect() };
        edited.into_iter().for_each(|(name, _)| ripple.add(name));
        ripple
    }

    pub fn reaches(&self, Deed { text, variable, .. }: &Deed) -> bool {
        let used = text.split_once('=').filter(|_| variable.is_some()).map_or(text.as_str(), |(_, value)| value);
        !self.changed.is_empty() && words(used).any(|word| self.changed.contains(word))
    }

    /// For a variable that is declared again, as it always was.
    pub fn spare(&mut self, name: &str) {
        self.changed.remove(name);
    }

    /// After a statement that is new, or that the edit reaches. `value` is what its variable now holds.
    pub fn spread_from(&mut self, statement: &Statement, value: Option<Value>) {
        if let Some(name) =
            statement.variable.as_ref().filter(|name| value.is_none() || self.old_values.get(*name) != value.as_ref())
        {
            self.add(name.clone());
        }
    }

    fn add(&mut self, name: Text) {
        let mut pending = vec![name];
        while let Some(name) = pending.pop() {
            let callers = self.functions.extract_if(.., |(_, text)| words(text).any(|word| word == name));
            pending.extend(callers.map(|(name, _)| name));
            self.changed.insert(name);
        }
    }
}
