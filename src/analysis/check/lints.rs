//! Code that runs, but is unlikely to do what its writer meant.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::Context;
use crate::program::{Definition, Program, Unit};
use crate::report::{Fault, FaultKind, closest};
use crate::syntax::{Call, Node, stray_interpolations};
use crate::world::{Symbol, Text};

pub fn warning(message: String) -> Fault {
    Fault::of(FaultKind::Warning, message)
}

/// Every message that any script sends, or names in quotes or in a verb.
pub fn messages_in_use(program: &Program) -> FxHashSet<Symbol> {
    let mut used: FxHashSet<_> = program.verbs.iter().map(|verb| verb.message).collect();
    used.extend(
        program
            .verbs
            .iter()
            .map(|verb| Symbol::new(&format!("why_not_{}", verb.message))),
    );
    used.extend(names_in_use(program.units()));
    used
}

/// Every name that these files call or send, or have in quotes.
pub fn names_in_use<'a>(units: impl Iterator<Item = &'a Rc<Unit>>) -> FxHashSet<Symbol> {
    let mut used = FxHashSet::default();
    let mut visit = |_: &_, node: &Node| {
        used.extend(node.call().map(|call| call.message));
        used.extend(
            node.as_text()
                .filter(|text| text.len() < 60 && !text.contains(' '))
                .map(|text| Symbol::message(&text)),
        );
    };
    for unit in units {
        unit.script.walk_statements(&mut visit);
        for function in unit.script.functions.iter() {
            function.body().walk(&mut visit);
        }
    }
    used
}

pub fn warnings(me: &Context, used: &FxHashSet<Symbol>) -> Vec<Fault> {
    let program = me.program();
    let mut found = Vec::new();
    let own = program.users_definitions();
    found.extend(own.filter_map(|it| Some(never_runs(me, it, used)?.at(it.location()))));
    for unit in program.users_units() {
        in_code(unit, &mut found);
        let mut visit = |_: &_, node: &Node| {
            let Node::Call(call) = node else { return };
            found.extend(
                skipped_init(me, call).map(|warning| warning.at(unit.source().at(call.spot))),
            );
        };
        for function in unit.script.functions.iter() {
            function.body().walk(&mut visit);
        }
    }
    found
}

/// For a `make` whose arguments show how many of them are for `init`.
fn skipped_init(me: &Context, call: &Call) -> Option<Fault> {
    let (class, args) = match (call.name.strip_prefix("make_"), &*call.args) {
        _ if !me.program().functions_named(&call.name).is_empty() => return None,
        (Some(class), args) => (Symbol::existing(class)?, args),
        (None, [class, args @ ..]) if call.name == "make" => {
            (Symbol::existing(&class.as_text()?)?, args)
        }
        _ => return None,
    };
    let is_name = |node: &Node| node.as_text().is_some() || matches!(node, Node::Interpolation(..));
    let rest = if args.first().is_some_and(is_name) {
        &args[1..]
    } else {
        args
    };
    matches!(rest, [] | [Node::Map(..)]).then(|| me.construction(class, 0).warning(class))?
}

fn never_runs(me: &Context, it: &Rc<Definition>, used: &FxHashSet<Symbol>) -> Option<Fault> {
    let title = it.title();
    let program = me.program();
    if it.class.is_some() && it.params.first().is_some_and(|first| first == "self") {
        let fault = warning(format!(
            "`{title}` takes `self` as an argument, which no message will bring"
        ));
        return Some(fault.help("take `self` out of its parameters, and write `this` in its body"));
    }
    if used.contains(&Symbol::new(&it.name)) {
        return None;
    }
    if it.is_rule() {
        return rule_for_no_verb(&program, it);
    }
    if it.is_named_as_rule() {
        return Some(
            warning(format!("nothing calls `{title}`"))
                .help("to be a rule, it must have one parameter, called `action`"),
        );
    }
    if *it.params == ["action"] && it.name.starts_with("instead") {
        return Some(
            warning(format!("nothing calls `{title}`"))
                .help("a rule's name starts with `instead_of_`"),
        );
    }
    let lineage = me.world().lineage(it.class?).to_vec();
    let inherited = lineage
        .iter()
        .flat_map(|&class| program.methods_of(class))
        .filter(|it| it.source.is_built_in());
    let hooks: Vec<_> = inherited
        .map(|it| it.name.as_str())
        .chain(["no_method", "to_string", "gives_light"])
        .collect();
    if hooks.contains(&it.name.as_str()) {
        return None;
    }
    // `make` and the clock send these, and a short name is too easily near another by chance.
    let is_slip = |hook: &&&str| {
        let distance = strsim::osa_distance(&it.name.replace('_', ""), &hook.replace('_', ""));
        let is_distinctive =
            hook.len() > 9 || hook.starts_with("on_") && it.name.starts_with(**hook);
        distance <= 1 && (hook.len() > 5 || **hook == "init") || distance == 2 && is_distinctive
    };
    match hooks.iter().find(is_slip) {
        Some(hook) => Some(
            warning(format!(
                "nothing sends `{}`, which is nearly `{hook}`",
                it.name_as_written()
            ))
            .help(format!("to override that, write `fn {}.{hook}`", it.class?)),
        ),
        None => it.name.strip_prefix("why_not_").map(|verb| {
            warning(format!("nothing asks `{}`", it.name))
                .suggest(&it.name, &hooks)
                .help(format!(
                    "have `{verb}` begin with `if refused(this.{}(...)) {{ return false; }}`",
                    it.name
                ))
        }),
    }
}

/// A rule is named after a verb's message, which is not always the word that a player types.
fn rule_for_no_verb(program: &Program, rule: &Definition) -> Option<Fault> {
    let (moment, named) = rule.moment_and_verb()?;
    let messages = || {
        program
            .verbs
            .iter()
            .map(|verb| verb.message.text())
            .chain(["action".into()])
    };
    if messages().any(|message| message == named) {
        return None;
    }
    let typed_as = |word_count: usize| {
        let is_typed = |phrase: &Text| {
            let words = phrase
                .split_whitespace()
                .filter(|word| !word.starts_with('{'))
                .take(word_count);
            words.eq(named.split('_'))
        };
        program
            .verbs
            .iter()
            .find(|verb| verb.phrases.iter().any(is_typed))
            .map(|verb| verb.message.text())
    };
    let fault = warning(format!(
        "`{}` never runs, since there is no verb `{named}`",
        rule.title()
    ));
    Some(
        match typed_as(usize::MAX)
            .or_else(|| typed_as(1))
            .or_else(|| closest(named, messages()))
        {
            Some(right) => fault.help(format!("did you mean `{moment}{right}`?")),
            None => fault.help("declare it with `verb` or `everyday_verb`"),
        },
    )
}

fn in_code(unit: &Unit, found: &mut Vec<Fault>) {
    let source = unit.source();
    found.extend(stray_interpolations(&source.text).into_iter().map(|spot| {
        warning("`${...}` is plain text inside double quotes".into())
            .help("put the text in backticks: `like ${this}`")
            .at(source.at(spot))
    }));
}
