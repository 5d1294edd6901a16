//! Commands that show the world and change nothing.

use super::{Command, columns};
use crate::analysis::{allowed_next, messages_by_interest, slots_by_interest};
use crate::eval::Trace;
use crate::library;
use crate::report::{Outcome, counted, on_one_line};
use crate::session::Session;
use crate::world::{Classes, ObjectId, Symbol};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: ":objects [CLASS]",
        help: "Lists the objects, or those of one class.",
        run: objects,
    },
    Command {
        usage: ":classes [CLASS]",
        help: "Shows the classes as a tree.",
        run: classes,
    },
    Command {
        usage: ":inspect OBJECT [all]",
        help: "Shows an object's slots, ancestry and messages.",
        run: inspect,
    },
    Command {
        usage: ":mind OBJECT",
        help: "Shows a character's goal, plan and memories.",
        run: mind,
    },
    Command {
        usage: ":trace on|off|all|OBJECT",
        help: "Shows each message, the classes tried, and the answer.",
        run: trace,
    },
    Command {
        usage: ":diff",
        help: "Shows what the last command changed.",
        run: super::diff::run,
    },
];

/// A longer list would only scroll away.
pub(super) const MAX_ROWS: usize = 200;

fn class_or_root(session: &Session, argument: &str) -> Outcome<Symbol> {
    let name = if argument.is_empty() {
        "object"
    } else {
        argument
    };
    let class = session.store().class_called(name);
    class.map_or_else(
        || session.machine.outside().known_class(Symbol::new(name)),
        Ok,
    )
}

fn objects(session: &mut Session, argument: &str) -> Outcome<()> {
    let world = session.machine.world();
    let all = world.instances(class_or_root(session, argument)?);
    let row = |&object: &ObjectId| {
        let holder = world
            .location(object)
            .ok()
            .flatten()
            .map(|holder| format!(", in {}", world.name(holder)));
        (
            world.name_for_host(object),
            format!("{}{}", world.label(object), holder.unwrap_or_default()),
        )
    };
    session.say(&if all.is_empty() {
        "There are none.".into()
    } else {
        columns(all.iter().take(MAX_ROWS).map(row))
    })?;
    if all.len() > MAX_ROWS {
        session.say(&format!("  and {} more", all.len() - MAX_ROWS))
    } else {
        Ok(())
    }
}

fn classes(session: &mut Session, argument: &str) -> Outcome<()> {
    let root = class_or_root(session, argument)?;
    let mut lines = vec![root.shown().to_string()];
    draw_heirs(
        session.machine.world().classes(),
        root,
        root,
        "",
        &mut lines,
    );
    session.say(&lines.join("\n"))
}

/// A class with several parents stands under the first of them that is in the tree.
fn draw_heirs(
    classes: &Classes,
    root: Symbol,
    parent: Symbol,
    indent: &str,
    lines: &mut Vec<String>,
) {
    let mut heirs: Vec<_> = classes
        .values()
        .filter(|class| {
            class
                .parents
                .iter()
                .find(|it| classes[*it].lineage.contains(&root))
                == Some(&parent)
        })
        .collect();
    heirs.sort_by_key(|class| class.name.shown());
    for (index, heir) in heirs.iter().enumerate() {
        let (branch, trunk) = if index + 1 == heirs.len() {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        let others: Vec<_> = heir
            .parents
            .iter()
            .filter(|&&it| it != parent)
            .map(|it| it.shown())
            .collect();
        let also = if others.is_empty() {
            String::new()
        } else {
            format!(" (also {})", others.join(", "))
        };
        lines.push(format!("{indent}{branch}{}{also}", heir.name.shown()));
        draw_heirs(classes, root, heir.name, &format!("{indent}{trunk}"), lines);
    }
}

fn inspect(session: &mut Session, argument: &str) -> Outcome<()> {
    let whole = session.object(argument);
    let unfolded = argument.strip_suffix(" all").filter(|_| whole.is_err());
    let object = unfolded.map_or(whole, |name| session.object(name))?;
    let world = session.machine.world();
    let class = world.class_of(object)?;
    let mut slots = slots_by_interest(session.machine.store(), object);
    let mut methods = messages_by_interest(session.machine.store(), class);
    if unfolded.is_some() {
        slots.notable.append(&mut slots.folded);
        slots.notable.extend(world.library_slots(object));
        methods.notable.append(&mut methods.folded);
    }
    let counts = [
        (slots.folded.len(), "slot"),
        (methods.folded.len(), "message"),
    ];
    let counts: Vec<_> = counts
        .into_iter()
        .filter(|it| it.0 > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    let folded = format!(
        "{}, which `:inspect {argument} all` lists",
        counts.join(" and ")
    );
    let names = |objects: &[ObjectId]| {
        objects
            .iter()
            .take(MAX_ROWS)
            .map(|&it| world.name(it).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let ancestry: Vec<_> = world.lineage(class).iter().map(|it| it.shown()).collect();
    let timers = world.timers().filter(|(_, timer)| timer.target == object);
    let timers = timers.map(|(_, timer)| {
        (
            timer.message.to_string(),
            format!(
                "in {}",
                counted(timer.due.saturating_sub(world.now()) as usize, "tick")
            ),
        )
    });
    let messages = methods.notable.iter().map(|method| {
        let supplier = method.class.map(Symbol::text).unwrap_or_default();
        (
            method.usage(),
            format!(
                "{supplier}{}",
                if method.is_private { " (private)" } else { "" }
            ),
        )
    });
    let sections = [
        ("ancestry: ", ancestry.join(" > ")),
        (
            "guest: ",
            world
                .guest_of(object)
                .map(|it| it.to_string())
                .unwrap_or_default(),
        ),
        ("in: ", names(world.location(object)?.as_slice())),
        ("holds: ", names(&world.contents(object))),
        (
            "slots:\n",
            columns(
                slots
                    .notable
                    .iter()
                    .map(|(slot, value)| (slot.to_string(), session.show_briefly(value))),
            ),
        ),
        ("timers:\n", columns(timers.take(MAX_ROWS))),
        ("contracts:\n", session.contracts(class, None)),
        (
            "protocol allows next: ",
            allowed_next(&session.machine.outside(), object),
        ),
        ("messages:\n", columns(messages)),
        (
            "from the library: ",
            if counts.is_empty() {
                String::new()
            } else {
                folded
            },
        ),
    ];
    session.say(&session.machine.store().introduce(object))?;
    sections
        .iter()
        .filter(|(_, body)| !body.is_empty())
        .try_for_each(|(title, body)| session.say(&format!("{title}{body}")))
}

fn mind(session: &mut Session, argument: &str) -> Outcome<()> {
    let object = session.object(argument)?;
    let sections = session.peek(|me| library::mind_of(me, object))?;
    session.say(&session.store().introduce(object))?;
    if sections.is_empty() {
        return session
            .say("  has no goal, plan or memories: it is no `planner`, `witness` or `talker`");
    }
    for (heading, lines) in sections {
        let lines: String = lines
            .iter()
            .map(|line| format!("\n  {}", on_one_line(line)))
            .collect();
        session.say(&format!("{heading}:{lines}"))?;
    }
    Ok(())
}

fn trace(session: &mut Session, argument: &str) -> Outcome<()> {
    let (trace, confirmation) = match argument.to_lowercase().as_str() {
        "on" => (Trace::All, "Tracing every message.".into()),
        "off" => (Trace::Off, "Tracing is off.".into()),
        "all" if session.machine.world().find("all").is_none() => (
            Trace::WithInner,
            "Tracing every message, the library's inner ones too.".into(),
        ),
        _ => session.object(argument).map(|it| {
            (
                Trace::Only(it),
                format!(
                    "Tracing the messages to and from {}.",
                    session.machine.world().name(it)
                ),
            )
        })?,
    };
    session.machine.tracer().setting.set(trace);
    session.say(&confirmation)
}
