//! `:diff`.

use super::seeing::MAX_ROWS;
use crate::runtime::Runtime;
use crate::runtime::history::Effect;
use crate::script::{Notation, Outcome, is_same_value};
use crate::world::Difference;

pub fn run(runtime: &mut Runtime, _: &str) -> Outcome<()> {
    let Some(step) = runtime.history.latest() else { return runtime.say("No command has changed anything yet.") };
    let Effect::Changes(changes) = &step.effect else {
        return runtime.say(&format!("`{}` replaced the whole world.", step.label));
    };
    let differences = runtime.interpreter.world().differences(&changes.world);
    let mut lines = runtime.interpreter.new_definitions(changes);
    lines.extend(differences.iter().take(MAX_ROWS).map(|difference| describe(runtime, difference)));
    lines.extend((differences.len() > MAX_ROWS).then(|| format!("and {} more", differences.len() - MAX_ROWS)));
    let assigned = runtime
        .variables
        .iter()
        .filter(|it| !step.variables.get(&it.name).is_some_and(|before| is_same_value(before, &it.value)));
    lines
        .extend(assigned.map(|it| format!("{} = {}", it.name, runtime.interpreter.glimpse(&it.value, Notation::Rhai))));
    if lines.is_empty() {
        lines.push("only the dice, or the state of play".into());
    }
    runtime.say(&format!("`{}` changed:\n  {}", step.label, lines.join("\n  ")))
}

fn describe(runtime: &Runtime, difference: &Difference) -> String {
    let world = runtime.interpreter.world();
    let name = |object: &_| world.name(*object);
    let place = |holder: &Option<_>| holder.as_ref().map_or("nowhere".into(), name);
    match difference {
        Difference::Made(object) => {
            let class = world.class_of(*object).and_then(|class| world.class(class)).ok();
            let slots = world.slots(*object);
            let given = slots.iter().filter(|(slot, value)| class.and_then(|it| it.default_of(*slot)) != Some(value));
            let given: String = given.map(|(slot, value)| format!(", {slot}: {}", runtime.glimpse(value))).collect();
            format!("made {}{given}", runtime.interpreter.introduce(*object))
        }
        Difference::Renamed { object, before } => format!("renamed {before} to {}", name(object)),
        Difference::Destroyed(object) => format!("destroyed {}", name(object)),
        Difference::Slot { object, slot, before, after } => {
            let before = before.as_ref().map_or("its default".into(), |value| runtime.glimpse(value));
            format!("{}.{slot}: {before} -> {}", name(object), runtime.glimpse(after))
        }
        Difference::Moved { object, from, to } => format!("{} moved: {} -> {}", name(object), place(from), place(to)),
        Difference::Joined { clock, member } => format!("{} is on {}", name(member), name(clock)),
        Difference::Left { clock, member } => format!("{} is off {}", name(member), name(clock)),
        Difference::Time { clock, before } => format!("time on {}: {before} -> {}", name(clock), world.time(*clock)),
        Difference::TimerStarted(timer) => {
            format!("timer set: {}.{} on tick {}", name(&timer.target), timer.message, timer.due)
        }
        Difference::TimerStopped(timer) => format!("timer gone: {}.{}", name(&timer.target), timer.message),
    }
}
