//! How far an edit reaches beyond its own lines: to whatever uses a variable or a function that it
//! changed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::eval::to_value;
use crate::program::{Loaded, StatementRecord};
use crate::syntax::{Body, Function, Node, Root, Script, Statement};
use crate::world::{Text, Value};

#[derive(Default)]
pub struct Dependents {
    changed: HashSet<Text>,
    functions: Vec<Rc<Function>>,
    /// For each name, the file's plain functions that use it.
    users: OnceCell<HashMap<Text, Vec<Text>>>,
    /// Of the constants, and of the variables whose values were remembered.
    old_values: HashMap<Text, Value>,
}

/// The variables, constants and functions that a node names.
fn names_in(body: &Body, node: &Node) -> Vec<Text> {
    let mut names = Vec::new();
    body.walk_from(node, &mut |body, node| {
        names.extend(match (node, node.place().map(|place| &place.root)) {
            (Node::Variable(variable), _) | (_, Some(Root::Variable(variable))) => {
                Some(body.name_of(*variable).clone())
            }
            (Node::Global(global), _) | (_, Some(Root::Global(global))) => {
                Some(global.name.clone())
            }
            (Node::Call(call), _) if call.name == "Fn" => call.args.first().and_then(Node::as_text),
            _ => None,
        });
        names.extend(node.call().map(|call| call.name.clone()));
    });
    names
}

fn is_same(old: &Function, new: &Function) -> bool {
    old.excerpt
        .as_ref()
        .zip(new.excerpt.as_ref())
        .is_some_and(|(a, b)| a.text() == b.text() || a.words() == b.words())
}

impl Dependents {
    pub fn new(old: &Loaded, new: &Script) -> Self {
        let plain = |script: &Script| {
            script
                .functions
                .iter()
                .filter(|it| it.class.is_none())
                .cloned()
                .collect::<Vec<_>>()
        };
        let before: HashMap<_, _> = plain(&old.unit.script)
            .into_iter()
            .map(|it| ((it.name.clone(), it.params.len()), it))
            .collect();
        let constants = old.unit.constants.borrow();
        let constants = constants
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), to_value(&value.borrow()).ok()?)));
        let variables = old.statement_records.present.iter().filter_map(
            |StatementRecord {
                 variable, value, ..
             }| variable.clone().zip(value.clone()),
        );
        let mut dependents = Self {
            functions: plain(new),
            old_values: constants.chain(variables).collect(),
            ..Self::default()
        };
        for function in plain(new) {
            if !before
                .get(&(function.name.clone(), function.params.len()))
                .is_some_and(|old| is_same(old, &function))
            {
                dependents.add(function.name.clone());
            }
        }
        dependents
    }

    pub fn reaches(&self, script: &Script, statement: &Statement) -> bool {
        !self.changed.is_empty()
            && names_in(&script.body, &statement.code)
                .iter()
                .any(|name| self.changed.contains(name))
    }

    /// Marks a variable as unchanged, since an unedited statement has declared it again.
    pub fn spare(&mut self, name: &str) {
        self.changed.remove(name);
    }

    /// After a statement that is new, or that the edit reaches, has given its variable `value`.
    pub fn spread_from(&mut self, name: &Text, value: Option<Value>) {
        if value.is_none() || self.old_values.get(name) != value.as_ref() {
            self.add(name.clone());
        }
    }

    /// After such a statement has assigned to variables, or has called their methods.
    pub fn spread_through(
        &mut self,
        script: &Script,
        statement: &Statement,
        holds_data: impl Fn(u32) -> bool,
    ) {
        statement.code.walk(&mut |node| {
            if let (false, Some(Root::Variable(it))) = (
                matches!(node, Node::Read(_)),
                node.place().map(|place| &place.root),
            ) && holds_data(it.index)
            {
                self.add(script.body.name_of(*it).clone());
            }
        });
    }

    fn add(&mut self, name: Text) {
        let users = self.users.get_or_init(|| {
            let mut users = HashMap::<_, Vec<_>>::new();
            for function in &self.functions {
                let used = names_in(function.body(), &function.body().code);
                for name in used {
                    users.entry(name).or_default().push(function.name.clone());
                }
            }
            users
        });
        let mut pending = vec![name];
        while let Some(name) = pending.pop() {
            if self.changed.insert(name.clone()) {
                pending.extend(users.get(&name).into_iter().flatten().cloned());
            }
        }
    }
}
