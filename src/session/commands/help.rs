//! `:help` and `:source`, from the scripts' own comments and text.

use std::rc::Rc;

use super::{Command, columns};
use crate::analysis::{function_names, methods_of_class};
use crate::eval::Mistake;
use crate::primitives::primitives;
use crate::program::Definition;
use crate::report::{Fault, Outcome};
use crate::session::Session;
use crate::syntax::Function;
use crate::world::{Symbol, canonical};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: ":source CLASS.MESSAGE",
        help: "Shows the code of a method, a class or a function.",
        run: source,
    },
    Command {
        usage: ":help [TOPIC]",
        help: "Explains a CLASS, a CLASS.MESSAGE, a function, or all `functions`.",
        run: help,
    },
];

const KINDS_OF_LINE: &str = r#"Type any of three kinds of line:
  words  ask alyssa look            (define jt (make-person 'jt))
  Rhai   the("green").exits()       fn thing.weigh() { 3 }
  colon  one of the commands below
"#;

fn help(session: &mut Session, topic: &str) -> Outcome<()> {
    let name = canonical(topic);
    let class = session.machine.store().class_called(&name);
    let command = session
        .commands()
        .find(|command| command.name()[1..] == *name.trim_start_matches(':'));
    let primitive = primitives().find(|primitive| {
        !primitive.is_for_library && primitive.name().eq_ignore_ascii_case(&name)
    });
    let text = match (class, primitive, command) {
        _ if name.is_empty() => format!(
            "{KINDS_OF_LINE}\n{}",
            columns(
                session
                    .commands()
                    .map(|command| (command.usage.into(), command.help.into()))
            )
        ),
        _ if name == "functions" => function_list(session),
        (Some(class), ..) => class_help(session, class),
        (_, Some(primitive), _) => format!("{}\n  {}", primitive.signature, primitive.help),
        (.., Some(command)) => format!("{}\n  {}", command.usage, command.help),
        _ => definitions(session, topic)?
            .iter()
            .map(|it| function_help(session, it))
            .collect::<Vec<_>>()
            .join("\n"),
    };
    session.say(&text)
}

fn function_help(session: &Session, function: &Function) -> String {
    let comment = function.help();
    let comment = if comment.is_empty() {
        "It has no `///` comment.".into()
    } else {
        comment.replace('\n', "\n  ")
    };
    let contracts = function
        .class
        .map(|class| session.contracts(class, Some(function.message())))
        .unwrap_or_default();
    format!(
        "{}  ({})\n  {comment}\n{contracts}",
        function.signature(),
        function.location()
    )
    .trim_end()
    .into()
}

pub(super) fn summary(function: &Function) -> String {
    function.help().lines().next().unwrap_or_default().into()
}

fn function_list(session: &Session) -> String {
    let program = session.machine.program();
    let scripted = program
        .functions()
        .filter(|it| !it.is_private)
        .map(|it| (it.signature(), summary(it)));
    columns(
        primitives()
            .filter(|it| !it.is_for_library)
            .map(|it| (it.signature.into(), it.help.into()))
            .chain(scripted),
    )
}

fn class_help(session: &Session, name: Symbol) -> String {
    let program = session.machine.program();
    let world = session.machine.world();
    let ancestors: Vec<_> = world
        .lineage(name)
        .iter()
        .skip(1)
        .map(|class| class.text())
        .collect();
    let mut lines = vec![program.declaration(name).map_or_else(
        || name.to_string(),
        |it| format!("{name}  ({})", it.location),
    )];
    lines.extend(
        program
            .declaration(name)
            .map(|it| it.help())
            .filter(|help| !help.is_empty())
            .map(|help| format!("  {}", help.replace('\n', "\n  "))),
    );
    lines.extend(
        (!ancestors.is_empty()).then(|| format!("inherits from: {}", ancestors.join(", "))),
    );
    let slots: Vec<_> = program
        .declaration(name)
        .iter()
        .flat_map(|it| &it.slots)
        .filter(|(slot, _)| !slot.is_library_own())
        .map(|(slot, value)| (slot.to_string(), session.show_briefly(value)))
        .collect();
    lines.extend((!slots.is_empty()).then(|| format!("slots:\n{}", columns(slots))));
    let own = methods_of_class(session.machine.store(), name)
        .into_iter()
        .filter(|it| it.class == Some(name) && !it.is_private);
    let messages: Vec<_> = own.map(|it| (it.usage(), summary(&it))).collect();
    lines.extend((!messages.is_empty()).then(|| format!("messages:\n{}", columns(messages))));
    lines.extend(
        Some(session.contracts(name, None))
            .filter(|rows| !rows.is_empty())
            .map(|rows| format!("contracts:\n{rows}")),
    );
    lines.extend(
        program
            .is_sealed(&world, name)
            .then(|| "It is sealed.".into()),
    );
    lines.join("\n")
}

/// The methods or functions that a topic names. A class's inherited methods count, and an object
/// stands for its class.
fn definitions(session: &Session, topic: &str) -> Outcome<Vec<Rc<Definition>>> {
    let machine = &session.machine;
    let program = session.machine.program();
    let Some((owner, message)) = topic.trim_end_matches("()").split_once(['.', ' ']) else {
        let methods = program.all_methods_for(Symbol::message(topic));
        let found: Vec<_> = program
            .functions_named(&canonical(topic))
            .iter()
            .chain(methods)
            .cloned()
            .collect();
        let known = || {
            function_names(machine.store())
                .into_iter()
                .chain(
                    machine
                        .store()
                        .shown_classes()
                        .keys()
                        .map(ToString::to_string),
                )
                .collect::<Vec<_>>()
        };
        return if found.is_empty() {
            Err(Fault::new(format!(
                "no script has a class, message or function called `{topic}`"
            ))
            .suggest(topic, known()))
        } else {
            Ok(found)
        };
    };

    let of_object = || {
        session
            .object(owner)
            .ok()
            .and_then(|object| machine.world().class_of(object).ok())
    };
    let class = machine
        .store()
        .class_called(owner)
        .or_else(of_object)
        .ok_or_else(|| {
            machine
                .outside()
                .explain(Mistake::UnknownClass(Symbol::new(owner)))
        })?;
    machine
        .outside()
        .methods_named(class, Symbol::message(message))
}

fn source(session: &mut Session, topic: &str) -> Outcome<()> {
    if let Some(class) = session.machine.store().class_called(topic) {
        let own = methods_of_class(session.machine.store(), class)
            .into_iter()
            .filter(|method| method.class == Some(class));
        let declaration = session
            .machine
            .program()
            .declaration(class)
            .map(|it| format!("// {}\n{}", it.location, it.location.line_text()));
        return session.say(
            &declaration
                .into_iter()
                .chain(own.map(|method| method.text()))
                .collect::<Vec<_>>()
                .join("\n\n"),
        );
    }
    definitions(session, topic)?
        .iter()
        .try_for_each(|function| {
            session.say(&format!("// {}\n{}", function.location(), function.text()))
        })
}
