//! Commands that change the world or the session.

use std::path::Path;

use super::{Command, number};
use crate::report::{Fault, Outcome};
use crate::session::{Session, WorldName};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: ":load FILE",
        help: "Loads a script or a built-in world, or loads it again.",
        run: load,
    },
    Command {
        usage: ":reload",
        help: "Loads the files that have changed. A terminal does this before each command.",
        run: reload,
    },
    Command {
        usage: ":replay",
        help: "Starts again from the edited files and retypes the commands so far.",
        run: |session, _| session.replay(),
    },
    Command {
        usage: ":restart",
        help: "Starts the world afresh, and its game if one is being played. It can be undone.",
        run: |session, _| session.restart(),
    },
    Command {
        usage: ":as NAME LINE",
        help: "Plays a line as another person, who is then played too. Their lines show as `[to \
               NAME]`.",
        run: play_as,
    },
    Command {
        usage: ":eval CODE",
        help: "Runs `ask` or Rhai in the middle of a game, where it would be taken as a move.",
        run: evaluate,
    },
    Command {
        usage: ":tick [N]",
        help: "Advances the clock, once or N times.",
        run: tick,
    },
    Command {
        usage: ":seed [N]",
        help: "Tells the seed of the dice, or starts them afresh from N.",
        run: seed,
    },
    Command {
        usage: ":dice [FACE...]",
        help: "Forces the next throws: yes or no for `chance`, a number for `roll`, indexes for \
               `pick` and `shuffled`.",
        run: dice,
    },
    Command {
        usage: ":undo [N]",
        help: "Takes back the last command that changed anything, or the last N.",
        run: undo,
    },
    Command {
        usage: ":redo [N]",
        help: "Does again what was undone.",
        run: redo,
    },
    Command {
        usage: ":save FILE",
        help: "Writes the whole world, with your own code, to one JSON file.",
        run: save,
    },
    Command {
        usage: ":restore FILE",
        help: "Replaces the world with a save.",
        run: restore,
    },
    Command {
        usage: ":quit",
        help: "Leaves. So does Ctrl-D.",
        run: quit,
    },
];

fn load(session: &mut Session, argument: &str) -> Outcome<()> {
    let built_in =
        Some(WorldName(argument.into())).filter(|name| name.built_in(session.host()).is_some());
    session.load(
        &built_in.unwrap_or_else(|| WorldName(session.path_from(argument))),
        Path::new(""),
    )?;
    if session.is_at_terminal() {
        session.say(&format!("Loaded {argument}."))
    } else {
        Ok(())
    }
}

fn reload(session: &mut Session, _: &str) -> Outcome<()> {
    let names = session.reload()?;
    if names.is_none()
        && let Some(missing) = session.first_missing_file()
    {
        session.machine.events().note(format!(
            "there is no `{}` to reload; if it has moved, `:load` it",
            missing.display()
        ));
    }
    session.say(&names.map_or("No file has changed.".into(), |names| {
        format!(
            "Reloaded {}.",
            if names.is_empty() { "nothing" } else { &names }
        )
    }))
}

fn play_as(session: &mut Session, argument: &str) -> Outcome<()> {
    let quoted = argument
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"'));
    let (name, line) = quoted
        .or_else(|| argument.split_once(' '))
        .unwrap_or((argument, ""));
    session
        .play_as(session.object(name)?, line.trim())
        .map(drop)
}

fn evaluate(session: &mut Session, code: &str) -> Outcome<()> {
    let answer = session.evaluate(code)?;
    match session.show(&answer) {
        Some(text) => session.say(&text),
        None => Ok(()),
    }
}

fn tick(session: &mut Session, argument: &str) -> Outcome<()> {
    let times = if argument.is_empty() {
        1
    } else {
        number(argument, "the number of ticks")?
    };
    session.run(format!(":tick {argument}").trim_end(), |me| {
        crate::primitives::tick(me, times)
    })
}

fn seed(session: &mut Session, argument: &str) -> Outcome<()> {
    if !argument.is_empty() {
        let seed = number(argument, "a seed")?;
        session.run(&format!(":seed {seed}"), |me| {
            me.world_mut().reseed(seed);
            Ok(())
        })?;
    }
    let seed = session.machine.world().seed();
    session.say(&format!("seed {seed}"))
}

/// What follows `:dice`.
pub fn faces_in(argument: &str) -> Outcome<Vec<i64>> {
    let face = |word: &str| match word.to_lowercase().as_str() {
        "yes" | "true" => Ok(1),
        "no" | "false" => Ok(0),
        _ => word
            .parse()
            .map_err(|_| Fault::new(format!("a face is yes, no or an integer, not `{word}`"))),
    };
    argument.split_whitespace().map(face).collect()
}

fn dice(session: &mut Session, argument: &str) -> Outcome<()> {
    let faces = faces_in(argument)?;
    session.run(&format!(":dice {argument}"), |me| {
        me.world_mut().force_dice(faces);
        Ok(())
    })
}

fn undo(session: &mut Session, argument: &str) -> Outcome<()> {
    travel(session, argument, Session::undo, ("Undone", "undo"))
}

fn redo(session: &mut Session, argument: &str) -> Outcome<()> {
    travel(session, argument, Session::redo, ("Redone", "redo"))
}

fn travel(
    session: &mut Session,
    argument: &str,
    step: fn(&mut Session) -> Option<String>,
    (done, verb): (&str, &str),
) -> Outcome<()> {
    for _ in 0..if argument.is_empty() {
        1
    } else {
        number(argument, "the number of steps")?
    } {
        match step(session) {
            Some(label) => session.say(&format!("{done}: {label}"))?,
            None => return session.say(&format!("There is nothing to {verb}.")),
        }
    }
    Ok(())
}

fn save(session: &mut Session, argument: &str) -> Outcome<()> {
    session.save(&session.path_from(argument))?;
    session.say(&format!("Saved {argument}."))
}

fn restore(session: &mut Session, argument: &str) -> Outcome<()> {
    session.restore(&session.path_from(argument))?;
    session.say(&format!("Restored {argument}."))
}

fn quit(session: &mut Session, _: &str) -> Outcome<()> {
    session.has_quit = true;
    Ok(())
}
