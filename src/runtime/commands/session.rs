//! Commands that change the world or the session.

use std::path::Path;

use super::{Command, number};
use crate::runtime::{Runtime, WorldName};
use crate::script::{Fault, Outcome};

pub const COMMANDS: &[Command] = &[
    Command { usage: ":load FILE", help: "Loads a script or a built-in world, or loads it again.", run: load },
    Command {
        usage: ":reload",
        help: "Loads the files that have changed. A terminal does this before each command.",
        run: reload,
    },
    Command {
        usage: ":replay",
        help: "Starts again from the edited files and retypes the commands so far.",
        run: |runtime, _| runtime.replay(),
    },
    Command { usage: ":tick [N]", help: "Advances the clock, once or N times.", run: tick },
    Command { usage: ":seed [N]", help: "Tells the seed of the dice, or starts them afresh from N.", run: seed },
    Command {
        usage: ":dice [FACE...]",
        help: "Forces the next throws: yes or no for `chance`, a number for `roll`, indexes for `pick` and `shuffled`.",
        run: dice,
    },
    Command {
        usage: ":undo [N]",
        help: "Takes back the last command that changed anything, or the last N.",
        run: undo,
    },
    Command { usage: ":redo [N]", help: "Does again what was undone.", run: redo },
    Command { usage: ":save FILE", help: "Writes the whole world, with your own code, to one JSON file.", run: save },
    Command { usage: ":restore FILE", help: "Replaces the world with a save.", run: restore },
    Command { usage: ":quit", help: "Leaves. So does Ctrl-D.", run: quit },
];

fn load(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    let built_in = Some(WorldName(argument.into())).filter(|name| name.built_in().is_some());
    runtime.load(&built_in.unwrap_or_else(|| WorldName(runtime.path_from(argument))), Path::new(""))?;
    if runtime.is_at_terminal() { runtime.say(&format!("Loaded {argument}.")) } else { Ok(()) }
}

fn reload(runtime: &mut Runtime, _: &str) -> Outcome<()> {
    let names = runtime.reload()?;
    runtime.say(&names.map_or("No file has changed.".into(), |names| format!("Reloaded {names}.")))
}

fn tick(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    let times = if argument.is_empty() { 1 } else { number(argument, "the number of ticks")? };
    runtime.run(format!(":tick {argument}").trim_end(), |interpreter| interpreter.tick(times))
}

fn seed(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    if !argument.is_empty() {
        let seed = number(argument, "a seed")?;
        runtime.run(&format!(":seed {seed}"), |interpreter| {
            interpreter.world_mut().reseed(seed);
            Ok(())
        })?;
    }
    let seed = runtime.interpreter.world().seed();
    runtime.say(&format!("seed {seed}"))
}

fn dice(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    let face = |word: &str| match word.to_lowercase().as_str() {
        "yes" | "true" => Ok(1),
        "no" | "false" => Ok(0),
        _ => word.parse().map_err(|_| Fault::new(format!("a face is yes, no or an integer, not `{word}`"))),
    };
    let faces = argument.split_whitespace().map(face).collect::<Outcome<_>>()?;
    runtime.run(&format!(":dice {argument}"), |interpreter| {
        interpreter.world_mut().force_dice(faces);
        Ok(())
    })
}

fn undo(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    travel(runtime, argument, Runtime::undo, ("Undone", "undo"))
}

fn redo(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    travel(runtime, argument, Runtime::redo, ("Redone", "redo"))
}

fn travel(
    runtime: &mut Runtime,
    argument: &str,
    step: fn(&mut Runtime) -> Option<String>,
    (done, verb): (&str, &str),
) -> Outcome<()> {
    for _ in 0..if argument.is_empty() { 1 } else { number(argument, "the number of steps")? } {
        match step(runtime) {
            Some(label) => runtime.say(&format!("{done}: {label}"))?,
            None => return runtime.say(&format!("There is nothing to {verb}.")),
        }
    }
    Ok(())
}

fn save(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    runtime.save(&runtime.path_from(argument))?;
    runtime.say(&format!("Saved {argument}."))
}

fn restore(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    runtime.restore(&runtime.path_from(argument))?;
    runtime.say(&format!("Restored {argument}."))
}

fn quit(runtime: &mut Runtime, _: &str) -> Outcome<()> {
    runtime.has_quit = true;
    Ok(())
}
