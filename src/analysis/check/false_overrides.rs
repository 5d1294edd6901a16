//! Functions and methods that are named like something of the library's, and yet override nothing.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::lints::{names_in_use, warning};
use crate::eval::Context;
use crate::program::{Definition, Program};
use crate::report::{Fault, Owner};
use crate::world::{Symbol, World};

const MINDS: [&str; 6] = [
    "scripts/people/constable",
    "scripts/people/listener",
    "scripts/people/planner",
    "scripts/people/routine_keeper",
    "scripts/people/talker",
    "scripts/people/witness",
];

pub fn warnings(me: &Context) -> Vec<Fault> {
    let program = me.program();
    let world = me.world();
    let used_by_users = names_in_use(program.users_units());
    let used_by_anyone = names_in_use(program.units());
    let verbs: FxHashSet<_> = program.verbs.iter().map(|verb| verb.message).collect();
    let is_unused = |it: &&Rc<Definition>| {
        let name = Symbol::message(&it.name);
        !used_by_users.contains(&name) && !verbs.contains(&name) && !it.is_named_as_rule()
    };
    let complaint = |it: &Rc<Definition>| match it.class {
        None => about_function(&program, it),
        Some(class) => about_method(&program, &world, it, class, &used_by_anyone),
    };
    let unused = program.users_definitions().filter(is_unused);
    unused
        .filter_map(|it| Some(complaint(it)?.at(it.location())))
        .chain(
            program
                .users_definitions()
                .filter_map(|it| skipped_turn(&program, &world, it)),
        )
        .collect()
}

fn library_methods(program: &Program, message: Symbol) -> impl Iterator<Item = &Rc<Definition>> {
    program
        .all_methods_for(message)
        .filter(|it| it.owner() == Owner::Library && !it.is_private)
}

fn library_function<'a>(program: &'a Program, name: &str) -> Option<&'a Rc<Definition>> {
    let mut functions = program.functions_named(name).iter();
    functions.find(|it| it.owner() == Owner::Library && !it.is_private)
}

/// The library calls only its own functions, so a user's one of the same name changes nothing.
fn about_function(program: &Program, it: &Definition) -> Option<Fault> {
    let method = library_methods(program, Symbol::message(&it.name)).min_by_key(|it| it.serial);
    let function = library_function(program, &it.name);
    let help = match (method, function) {
        (Some(method), Some(_)) => how_to_override(method),
        (Some(method), None) if method.params.len() == it.params.len() || it.name.contains('_') => {
            how_to_override(method)
        }
        (None, Some(function)) if function.source.is_built_in_under("scripts/released/") => {
            format!("override a method instead; `:help {}` names it", it.name)
        }
        _ => return None,
    };
    let problem = format!(
        "nothing calls `{}`: a function overrides nothing of the library's",
        it.name
    );
    Some(warning(problem).help(help))
}

/// A method whose namesake has other parameters, belongs to an unrelated class, or is a function.
fn about_method(
    program: &Program,
    world: &World,
    it: &Definition,
    class: Symbol,
    used: &FxHashSet<Symbol>,
) -> Option<Fault> {
    let namesakes: Vec<_> = library_methods(program, Symbol::message(&it.name)).collect();
    let is_inherited = |method: &&&Rc<Definition>| {
        method
            .class
            .is_some_and(|owner| world.inherits(class, owner))
    };
    let inherited: Vec<_> = namesakes.iter().filter(is_inherited).collect();
    if let Some(method) = inherited.first() {
        let fits = inherited
            .iter()
            .any(|method| method.params.len() == it.params.len());
        let problem = format!(
            "`{}` does not override `{}`",
            it.signature(),
            method.signature()
        );
        return (is_decision(method) && !fits)
            .then(|| warning(problem).help("give it the same number of parameters"));
    }
    let is_out_of_reach = |method: &&Rc<Definition>| {
        let Some(owner) = method.class else {
            return false;
        };
        let is_inner = world.class(owner).is_ok_and(|it| it.is_inner);
        // The class may be a mixin, or above the one that is asked.
        let mut classes = world.classes().keys();
        (is_inner || is_decision(method))
            && !classes.any(|&heir| world.inherits(heir, class) && world.inherits(heir, owner))
    };
    let fault = warning(format!(
        "the library never sends `{}` to a `{class}`",
        it.name
    ));
    match namesakes.iter().min_by_key(|it| it.serial) {
        Some(method) => (it.name.contains('_') && namesakes.iter().all(is_out_of_reach))
            .then(|| fault.help(how_to_override(method))),
        None => library_function(program, &it.name)
            .filter(|function| function.source.is_built_in_under("scripts/released/"))
            .filter(|_| !used.contains(&Symbol::message(&it.name)))
            .map(|_| fault.help(format!("`:help {}` names the method to override", it.name))),
    }
}

/// Whether the library asks it only of the class that has it, and never of whatever responds.
fn is_decision(method: &Definition) -> bool {
    method.source.is_built_in_under("scripts/prose/")
        || matches!(method.name.as_str(), "has_won" | "has_lost")
        || is_of_a_mind(method) && method.name.contains('_')
}

fn is_of_a_mind(method: &Definition) -> bool {
    MINDS.iter().any(|it| method.source.is_built_in_under(it))
}

/// A character plans and looks around in its turn.
fn skipped_turn(program: &Program, world: &World, it: &Definition) -> Option<Fault> {
    let class = it.class.filter(|_| it.name == "clock_tick")?;
    let skipped = library_methods(program, Symbol::message(&it.name))
        .filter(|method| is_of_a_mind(method))
        .filter_map(|method| method.class)
        .find(|&owner| world.inherits(class, owner))?;
    let mut passes_it_on = false;
    it.body().walk(&mut |_, node| {
        passes_it_on |= node.call().is_some_and(|call| call.name == "clock_tick");
    });
    let fault = warning(format!(
        "`{}` replaces all that a `{skipped}` does in its turn",
        it.title()
    ));
    (!passes_it_on).then(|| {
        fault
            .help("call `super.clock_tick()` in it")
            .at(it.location())
    })
}

fn how_to_override(method: &Definition) -> String {
    let signature = method.signature();
    if method.source.is_built_in_under("scripts/prose/") && signature.contains("narrator.") {
        return format!(
            "override `{signature}` in a subclass of `story_narrator`, and answer that class from \
             your person's `narrator_class()`"
        );
    }
    format!("override the method `{signature}` in a class of your own")
}
