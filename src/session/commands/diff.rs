//! `:diff`.

use super::seeing::MAX_ROWS;
use crate::analysis::new_definitions;
use crate::eval::Local;
use crate::report::Outcome;
use crate::session::Session;
use crate::session::history::UndoEffect;
use crate::session::variables::PromptVariable;
use crate::world::Difference;

pub fn run(session: &mut Session, _: &str) -> Outcome<()> {
    let Some(step) = session.history.latest() else {
        return session.say("No command has changed anything yet.");
    };
    let UndoEffect::Changes(changes) = &step.effect else {
        return session.say(&format!("`{}` replaced the whole world.", step.label));
    };
    let differences = session.latest_differences();
    let mut lines = changes
        .program
        .iter()
        .flat_map(|before| new_definitions(before, &session.machine.program()))
        .collect::<Vec<_>>();
    lines.extend(
        differences
            .iter()
            .take(MAX_ROWS)
            .map(|difference| describe(session, difference)),
    );
    lines.extend(
        (differences.len() > MAX_ROWS)
            .then(|| format!("and {} more", differences.len() - MAX_ROWS)),
    );
    let is_captured = |it: &&PromptVariable| matches!(&*it.local, Local::Shared(it) if changes.world.touches(&**it));
    let assigned = session
        .variables
        .changed_since(&step.variables)
        .chain(session.variables.iter().filter(is_captured));
    lines.extend(assigned.map(|it| {
        format!(
            "{} = {}",
            it.name,
            session
                .machine
                .store()
                .show_briefly(&it.local.get().unwrap_or_default())
        )
    }));
    if lines.is_empty() {
        lines.push(
            "only the dice, the state of play, or a variable that only a closure sees".into(),
        );
    }
    session.say(&format!(
        "`{}` changed:\n  {}",
        step.label,
        lines.join("\n  ")
    ))
}

fn describe(session: &Session, difference: &Difference) -> String {
    let world = session.machine.world();
    let name = |object: &_| world.name(*object);
    let place = |holder: &Option<_>| holder.as_ref().map_or("nowhere".into(), name);
    match difference {
        Difference::Made(object) => {
            let class = world
                .class_of(*object)
                .and_then(|class| world.class(class))
                .ok();
            let slots = world.slots(*object);
            let given = slots
                .iter()
                .filter(|(slot, value)| class.and_then(|it| it.default_of(*slot)) != Some(value));
            let given: String = given
                .map(|(slot, value)| format!(", {slot}: {}", session.show_briefly(value)))
                .collect();
            format!("made {}{given}", session.machine.store().introduce(*object))
        }
        Difference::Renamed { object, before } => format!("renamed {before} to {}", name(object)),
        Difference::Destroyed(object) => format!("destroyed {}", name(object)),
        Difference::Slot {
            object,
            slot,
            before,
            after,
        } => {
            let before = before
                .as_ref()
                .map_or("its default".into(), |value| session.show_briefly(value));
            format!(
                "{}.{slot}: {before} -> {}",
                name(object),
                session.show_briefly(after)
            )
        }
        Difference::Moved { object, from, to } => {
            format!("{} moved: {} -> {}", name(object), place(from), place(to))
        }
        Difference::Joined { clock, member } => format!("{} is on {}", name(member), name(clock)),
        Difference::Left { clock, member } => format!("{} is off {}", name(member), name(clock)),
        Difference::Time { clock, before } => format!(
            "time on {}: {before} -> {}",
            name(clock),
            world.time(*clock)
        ),
        Difference::TimerStarted(timer) => {
            format!(
                "timer set: {}.{} on tick {}",
                name(&timer.target),
                timer.message,
                timer.due
            )
        }
        Difference::TimerStopped(timer) => {
            format!("timer gone: {}.{}", name(&timer.target), timer.message)
        }
    }
}
