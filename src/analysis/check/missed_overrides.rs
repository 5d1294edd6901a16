//! Methods that were meant to take the place of a parent's, or to build on it, and do not.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::lints::warning;
use super::usage::Usage;
use crate::eval::Context;
use crate::program::{Definition, Program, Unit};
use crate::report::Fault;
use crate::syntax::{Body, Node, Root};
use crate::world::Symbol;

/// A shorter name is too easily near another by chance.
const SHORTEST_NEAR_NAME: usize = 4;

/// `used` has every message that any script sends or names.
pub fn warnings(me: &Context, checked: &[&Rc<Unit>], used: &FxHashSet<Symbol>) -> Vec<Fault> {
    let program = me.program();
    let mut usage = Usage::default();
    for unit in checked {
        unit.script.walk_statements(&mut |_, node| usage.add(node));
    }
    for it in program.definitions_in(checked) {
        it.body().walk(&mut |_, node| usage.add(node));
    }
    let complaint = |it: &Rc<Definition>| {
        let lineage = me.world().lineage(it.class?).to_vec();
        let ancestors = lineage.get(1..)?;
        let fault = match it.name.as_str() {
            "init" => skips_parents_init(&program, it, ancestors),
            _ if used.contains(&it.message()) => wrong_parameters(&program, it, ancestors, &usage),
            _ => wrong_parameters(&program, it, ancestors, &usage)
                .or_else(|| misspelt(&program, it, &lineage)),
        };
        Some(fault?.at(it.location()))
    };
    program
        .definitions_in(checked)
        .filter_map(complaint)
        .collect()
}

/// A slip for a built-in method is another lint's.
fn misspelt(program: &Program, it: &Definition, lineage: &[Symbol]) -> Option<Fault> {
    if !program
        .methods_along(&lineage[1..], it.message())
        .is_empty()
        || it.is_private
    {
        return None;
    }
    let letters = |name: &str| name.replace('_', "");
    let is_near = |name: &str| {
        let distance = strsim::osa_distance(&letters(&it.name), &letters(name));
        let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
        distance == 0 || distance == 1 && name.len() >= SHORTEST_NEAR_NAME && !is_numbered
    };
    let is_overridden = |message| program.methods_for(lineage[0], message).next().is_some();
    let methods = lineage[1..]
        .iter()
        .flat_map(|&class| program.methods_of(class));
    let abstracts = program
        .abstracts
        .iter()
        .filter(|it| lineage[1..].contains(&it.class));
    let (owner, meant) = methods
        .filter(|parent| !parent.source.is_built_in() && parent.params.len() == it.params.len())
        .filter_map(|parent| Some((parent.class?, parent.message())))
        .chain(abstracts.map(|it| (it.class, it.message)))
        .find(|&(_, message)| {
            message != it.message() && is_near(&message.text()) && !is_overridden(message)
        })?;
    let fault = warning(format!(
        "nothing sends `{}`, which is nearly `{owner}.{meant}`",
        it.name_as_written()
    ));
    Some(fault.help(format!(
        "to override that, write `fn {}.{meant}`",
        lineage[0]
    )))
}

fn wrong_parameters(
    program: &Program,
    it: &Definition,
    ancestors: &[Symbol],
    usage: &Usage,
) -> Option<Fault> {
    let arity = it.params.len();
    let inherited = program.methods_along(ancestors, it.message());
    let parent = inherited.first().filter(|parent| !parent.is_private)?;
    let own_namesakes = || {
        program
            .methods_for(it.class?, it.message())
            .find(|own| own.params.len() == parent.params.len())
    };
    let is_meant = inherited.iter().any(|parent| parent.params.len() == arity)
        || usage.sends.contains(&(it.message(), arity))
        || own_namesakes().is_some();
    let problem = format!(
        "`{}` does not override `{}`",
        it.signature(),
        parent.signature()
    );
    (!is_meant).then(|| warning(problem).help("give it the same number of parameters"))
}

/// The slots of `this` that some code assigns, and whether it passes `init` on.
fn work_of(body: &Body) -> (FxHashSet<Symbol>, bool) {
    let mut slots = FxHashSet::default();
    let mut passes_on = false;
    body.walk(&mut |body, node| match node {
        Node::Assign(it) => slots.extend(it.0.own_field().map(|field| field.slot)),
        Node::Send(it) => {
            passes_on |= it.1.name == "init" && matches!(it.0.root, Root::Super | Root::Receiver);
        }
        Node::Variable(variable) => passes_on |= body.name_of(*variable) == Body::SUPER,
        _ => {}
    });
    (slots, passes_on)
}

fn skips_parents_init(program: &Program, it: &Definition, ancestors: &[Symbol]) -> Option<Fault> {
    let inherited = program.methods_along(ancestors, it.message());
    let with_work = || inherited.iter().filter(|parent| !parent.body().is_empty());
    let parent = with_work()
        .find(|parent| parent.params.len() == it.params.len())
        .or(with_work().next())?;
    let (own_slots, passes_on) = work_of(it.body());
    let (parents_slots, _) = work_of(parent.body());
    if passes_on || !parents_slots.is_empty() && parents_slots.is_subset(&own_slots) {
        return None;
    }
    let fault = warning(format!(
        "`{}` leaves out `{}`, which then never runs",
        it.title(),
        parent.signature()
    ));
    Some(fault.help(format!("begin it with `super.{};`", parent.usage())))
}
