//! Work whose result is thrown away: a value that is not the answer, or a change to a copy.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lints::warning;
use crate::eval::Context;
use crate::program::{Definition, Unit};
use crate::report::{Fault, Spot};
use crate::syntax::{Body, DelegatedKind, Node, Op, PathStepKind, Place, Root};
use crate::world::Value;

/// Rhai's functions that change a list, a map or a text in place, and answer nothing.
const CHANGERS: [&str; 14] = [
    "append",
    "clear",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "push",
    "replace",
    "reverse",
    "set",
    "sort",
    "trim",
    "truncate",
];
/// These answer something too, so taking that from a copy may be meant.
const TAKERS: [&str; 5] = ["drain", "pop", "remove", "retain", "shift"];

pub fn warnings(me: &Context, checked: &[&Rc<Unit>]) -> Vec<Fault> {
    let program = me.program();
    let mut found = Vec::new();
    for unit in checked {
        let mut add = |(fault, spot): (Fault, Spot)| found.push(fault.at(unit.source().at(spot)));
        let mut visit = |_: &Body, node: &Node| dropped_values(node).into_iter().for_each(&mut add);
        unit.script.walk_statements(&mut visit);
        for function in &unit.script.functions {
            function.body().walk(&mut visit);
        }
        unit.script
            .statements
            .iter()
            .filter_map(|it| idle_comparison(&it.code))
            .for_each(add);
    }
    for it in program.definitions_in(checked) {
        let faults = changed_copies(me, it).into_iter();
        found.extend(faults.map(|(fault, spot)| fault.at(it.source.at(spot))));
    }
    found
}

fn idle_comparison(node: &Node) -> Option<(Fault, Spot)> {
    let Node::Binary(it) = node else { return None };
    let fault = warning("this comparison does nothing".into()).help("to assign, write one `=`");
    (it.1.op == Op::Equal).then_some((fault, it.1.spot))
}

/// In a block, only the last statement's value counts; and in a loop, not even that.
fn dropped_values(node: &Node) -> Vec<(Fault, Spot)> {
    let (statements, spot) = match node {
        Node::Block(statements, spot) => (&statements[..statements.len().saturating_sub(1)], *spot),
        Node::While(it) => (std::slice::from_ref(&it.1), it.0.1),
        Node::Delegated(it) if matches!(it.form, DelegatedKind::For { .. }) => {
            (&it.holes[..], it.spot)
        }
        _ => return Vec::new(),
    };
    statements
        .iter()
        .filter_map(|it| dropped_value(it, spot))
        .collect()
}

/// `around` is the nearest place that is known, since a constant has none.
fn dropped_value(node: &Node, around: Spot) -> Option<(Fault, Spot)> {
    let spot = match node {
        Node::If(it) => {
            return dropped_value(&it.1, it.0.1).or_else(|| dropped_value(&it.2, it.0.1));
        }
        Node::Block(statements, spot) => return dropped_value(statements.last()?, *spot),
        Node::Binary(it) if it.1.op == Op::Equal => return idle_comparison(node),
        Node::Constant(value) if !value.is_unit() => around,
        Node::Variable(it) => it.spot,
        Node::Read(it) => it.spot,
        Node::Binary(it) => it.1.spot,
        Node::Unary(it) => it.0.spot,
        Node::List(_, spot) | Node::Map(_, spot) | Node::Interpolation(_, spot) => *spot,
        _ => return None,
    };
    let fault = warning("a value here is dropped, and the code goes on".into());
    Some((
        fault.help(
            "only a function's last statement is its answer: to answer sooner, write `return`",
        ),
        spot,
    ))
}

/// Where a variable's value was copied from.
#[derive(Clone, Copy)]
enum Original<'a> {
    Slot(&'a Place),
    Argument,
    /// An item of a `for`, or another variable.
    Other,
}

/// What a function does with one variable, in the order of its source.
#[derive(Clone, Copy)]
enum Use {
    Read,
    Change(Spot),
}

struct CopyFinder<'a> {
    me: &'a Context<'a>,
    function: &'a Definition,
    originals: FxHashMap<u32, Original<'a>>,
    uses: Vec<(u32, Use)>,
}

fn changed_copies(me: &Context, function: &Definition) -> Vec<(Fault, Spot)> {
    let body = function.body();
    let mut finder = CopyFinder {
        me,
        function,
        originals: (0..body.params as u32)
            .map(|it| (it, Original::Argument))
            .collect(),
        uses: Vec::new(),
    };
    finder.visit(&body.code);
    let last_uses: FxHashMap<_, _> = finder.uses.iter().copied().collect();
    let captured: Vec<_> = body
        .closures
        .iter()
        .flat_map(|it| &it.free)
        .filter_map(|it| it.outer)
        .collect();
    let complaint = |(index, last): (u32, Use)| {
        let Use::Change(spot) = last else { return None };
        let original = finder
            .originals
            .get(&index)
            .filter(|_| !captured.contains(&index))?;
        let name = &body.names[index as usize];
        let help = match original {
            Original::Slot(place) => {
                let slot = &place.first_own_field()?.name;
                format!(
                    "only objects are shared: change `this.{slot}` itself, or assign `{name}` back to it"
                )
            }
            Original::Argument => {
                format!("only objects are shared: answer `{name}`, and have the caller keep that")
            }
            Original::Other => {
                "only objects are shared: change the original itself, as in `rows[i].push(n)`"
                    .into()
            }
        };
        Some((
            warning(format!(
                "this changes `{name}`, which is a copy, and then drops it"
            ))
            .help(help),
            spot,
        ))
    };
    last_uses.into_iter().filter_map(complaint).collect()
}

impl<'a> CopyFinder<'a> {
    fn visit(&mut self, node: &'a Node) {
        let first_use = self.uses.len();
        match node {
            Node::Let(index, value) => match &**value {
                Node::Read(place) if place.first_own_field().is_some() => {
                    _ = self.originals.insert(*index, Original::Slot(place))
                }
                Node::Read(_) | Node::Variable(_) => {
                    _ = self.originals.insert(*index, Original::Other)
                }
                _ => {}
            },
            Node::Delegated(it) if let DelegatedKind::For { item, .. } = it.form => {
                self.originals.insert(item, Original::Other);
            }
            _ => {}
        }
        for child in node.children() {
            self.visit(child);
        }
        match (node, node.place().map(|it| &it.root)) {
            (Node::Variable(variable), _) => self.uses.push((variable.index, Use::Read)),
            (_, Some(Root::Variable(variable))) => {
                let is_change = self.is_change(node, variable.index);
                self.uses.push((
                    variable.index,
                    if is_change {
                        Use::Change(variable.spot)
                    } else {
                        Use::Read
                    },
                ));
            }
            (Node::While(_) | Node::Delegated(_), _) => self.repeat_reads(node, first_use),
            _ => {}
        }
    }

    /// A loop's next turn may read what this one changed, unless the variable is the turn's own.
    fn repeat_reads(&mut self, the_loop: &Node, first_use: usize) {
        let mut own = Vec::new();
        the_loop.walk(&mut |node| match node {
            Node::Let(index, _) => own.push(*index),
            Node::Delegated(it) if let DelegatedKind::For { item, .. } = it.form => own.push(item),
            _ => {}
        });
        let inside = self.uses[first_use..].iter().copied();
        let reads: Vec<_> = inside
            .filter(|it| matches!(it.1, Use::Read) && !own.contains(&it.0))
            .collect();
        self.uses.extend(reads);
    }

    /// Whether it surely changes data in the variable, and is no message to an object there.
    fn is_change(&self, node: &Node, variable: u32) -> bool {
        let original = self.originals.get(&variable);
        let slot = match original {
            Some(Original::Slot(place)) => Some(place),
            _ => None,
        };
        match node {
            Node::Assign(_) | Node::Update(_) if self.may_be_objects_slot(node) => false,
            Node::Assign(it) => !it.0.steps.is_empty(),
            Node::Update(_) => true,
            Node::Send(it) => {
                let name = it.1.name.as_str();
                let is_a_message = self
                    .me
                    .program()
                    .all_methods_for(it.1.message)
                    .next()
                    .is_some();
                (CHANGERS.contains(&name) || slot.is_some() && TAKERS.contains(&name))
                    && (!is_a_message
                        || it.0.steps.is_empty()
                            && slot.is_some_and(|it| self.holds_collection(it)))
            }
            _ => false,
        }
    }

    /// To write another object's slot is a different mistake, which fails with advice of its own.
    fn may_be_objects_slot(&self, node: &Node) -> bool {
        let first_step = node.place().and_then(|it| it.steps.first());
        let Some(PathStepKind::Field(field)) = first_step.map(|it| &it.kind) else {
            return false;
        };
        let world = self.me.world();
        let mut classes = world.classes().values();
        classes.any(|it| !it.is_inner && it.default_of(field.slot).is_some())
    }

    fn holds_collection(&self, place: &Place) -> bool {
        let world = self.me.world();
        let class = self.function.class.and_then(|it| world.class(it).ok());
        let default = class
            .zip(place.own_field())
            .and_then(|(class, it)| class.default_of(it.slot));
        matches!(
            default,
            Some(Value::List(_) | Value::Map(_) | Value::Vector(_) | Value::Table(_))
        )
    }
}
