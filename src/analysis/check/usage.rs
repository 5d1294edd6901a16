//! What the scripts do anywhere, which excuses what would look like a mistake in one place.

use rustc_hash::FxHashSet;

use crate::syntax::{Call, Node, PathStepKind, Root};
use crate::world::{Symbol, Text};

#[derive(Default)]
pub struct Usage {
    /// Each message, with the number of arguments that it is sent with.
    pub sends: FxHashSet<(Symbol, usize)>,
    /// The fields of maps that may hold a closure.
    pub fields: FxHashSet<Text>,
    /// The messages that someone asks about before sending them.
    pub asked_about: FxHashSet<Symbol>,
}

/// The message in `ask(object, "look")` and its kin, and how many arguments follow it.
pub fn quoted_message(call: &Call) -> Option<(Text, usize)> {
    let (at, more) = match call.name.as_str() {
        "ask" | "attempt" | "confined" => (1, 0),
        "after" | "every" => (2, 0),
        "after_line" => (2, 1),
        _ => return None,
    };
    Some((
        call.args.get(at)?.as_text()?,
        call.args.len() - at - 1 + more,
    ))
}

impl Usage {
    pub fn add(&mut self, node: &Node) {
        if let Some(call) = node
            .call()
            .filter(|call| matches!(call.name.as_str(), "responds_to" | "has_method"))
        {
            self.asked_about.extend(
                call.args
                    .last()
                    .and_then(Node::as_text)
                    .map(|it| Symbol::message(&it)),
            );
        }
        match node {
            Node::Map(entries, _) => self.fields.extend(
                entries
                    .iter()
                    .filter(|it| !matches!(it.1, Node::Constant(_)))
                    .map(|it| it.0.clone()),
            ),
            Node::Send(it) => _ = self.sends.insert((it.1.message, it.1.args.len())),
            Node::Assign(it) => {
                let is_slot = matches!(it.0.root, Root::Receiver) && it.0.steps.len() == 1;
                if let Some(PathStepKind::Field(field)) =
                    it.0.steps
                        .last()
                        .map(|step| &step.kind)
                        .filter(|_| !is_slot)
                {
                    self.fields.insert(field.name.clone());
                }
            }
            Node::Call(call) => self
                .sends
                .extend(quoted_message(call).map(|(it, arity)| (Symbol::message(&it), arity))),
            _ => {}
        }
    }
}
