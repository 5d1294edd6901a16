//! Commands that change the world or the session.

use std::path::Path;

use super::{Command, number};
use crate::runtime::{Runtime, WorldName};
use crate::script::Outcome;

pub const COMMANDS: &[Command] = &[
    Command { usage: ":load FILE", help: "Loads a script or a built-in world, or loads it again.", run: load },
    Command { usage: ":tick [N]", help: "Advances the clock, once or N times.", run: tick },
    Command { usage: ":seed [N]", help: "Tells the seed of the dice, or starts them afresh from N.", run: seed },
    Command { usage: ":quit", help: "Leaves. So does Ctrl-D.", run: quit },
];

fn load(runtime: &mut Runtime, argument: &str) -> Outcome<()> {
    let built_in = Some(WorldName(argument.into())).filter(|name| name.built_in().is_some());
    runtime.load(&built_in.unwrap_or_else(|| WorldName(runtime.path_from(argument))), Path::new(""))?;
    if runtime.is_at_terminal() { runtime.say(&format!("Loaded {argument}.")) } else { Ok(()) }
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

fn quit(runtime: &mut Runtime, _: &str) -> Outcome<()> {
    runtime.has_quit = true;
    Ok(())
}
