//! Tells the author where a reload has left the world unlike the file.

use std::collections::HashSet;
use std::rc::Rc;

use indexmap::IndexMap;

use super::plan::{Dropped, text};
use crate::eval::Context;
use crate::program::{Definition, Program};
use crate::report::{Origin, Source};
use crate::world::{ObjectId, Symbol, Text};

/// How much of a deleted statement a note quotes.
const QUOTED_CHARS: usize = 60;

/// The command that builds the world from the edited files.
pub(super) fn fresh_start(me: &Context) -> &'static str {
    if me.program().is_restored {
        "`:restart`"
    } else {
        "`:replay`"
    }
}

pub(super) fn tell_renamings(me: &Context, old_names: &IndexMap<Text, Text>) {
    if let Some((new, old)) = old_names.first() {
        me.events().note(format!(
            "`{old}` is now called `{new}`{}",
            and_more(old_names.len())
        ));
    }
}

/// `withheld` has the line and the gap of each statement that was held back.
pub(super) fn report_withheld(
    me: &Context,
    source: &Source,
    withheld: &[(usize, usize)],
    dropped: &[Dropped],
) {
    if let Some((line, _)) = withheld.first() {
        let name = &source.name;
        let more = and_more(withheld.len());
        me.events().note(format!(
            "the edit at {name}:{line}{more} would redo what is already built, so it waits for {}",
            fresh_start(me)
        ));
    }
    // Where an edit waits, the statement that it replaced needs no note of its own.
    let gaps: HashSet<_> = withheld.iter().map(|(_, gap)| gap).collect();
    let deleted: Vec<_> = dropped
        .iter()
        .filter(|it| !gaps.contains(&it.gap))
        .collect();
    if let Some(first) = deleted.first() {
        let whole = text(&first.record)
            .lines()
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(" ");
        let quoted: String = whole.chars().take(QUOTED_CHARS).collect();
        let cut = if quoted.len() < whole.len() {
            "..."
        } else {
            ""
        };
        let name = &source.name;
        let more = and_more(deleted.len());
        me.events().note(format!(
            "{name} no longer has `{quoted}{cut}`{more}, but the effect stays until {}",
            fresh_start(me)
        ));
    }
}

/// Tells of what a reload has taken from the world without the user's asking.
pub fn tell_losses(me: &Context, before: &Program, source: &Source) {
    let program = me.program();
    let standing: HashSet<_> = program
        .methods()
        .chain(program.functions())
        .map(|it| it.serial)
        .collect();
    let is_gone =
        |it: &&Rc<Definition>| it.source.origin == Origin::Prompt && !standing.contains(&it.serial);
    for typed in before.methods().chain(before.functions()).filter(is_gone) {
        me.events().note(format!(
            "{} replaces `{}`, which was typed at the prompt",
            source.name,
            typed.title()
        ));
    }
    let is_wanted = |origin: &Origin| {
        program.loads().any(|it| it == origin)
            || program
                .units()
                .any(|unit| unit.imports.values().any(|it| it == origin))
    };
    let imported = before
        .files
        .get(&source.origin)
        .map(|old| old.unit.imports.clone())
        .unwrap_or_default();
    for (path, _) in imported
        .iter()
        .filter(|(_, origin)| matches!(origin, Origin::File(_)) && !is_wanted(origin))
    {
        me.events().note(format!(
            "{} no longer imports \"{path}\", but that stays loaded until `:replay`",
            source.name
        ));
    }
    for (name, now) in me.world().classes() {
        let Some(old) = before
            .declaration(*name)
            .filter(|it| it.location.source.origin == source.origin)
        else {
            continue;
        };
        for (slot, default) in old
            .slots
            .iter()
            .filter(|(slot, _)| now.default_of(*slot).is_none())
        {
            let world = me.world();
            let held_more = |&object: &ObjectId| {
                world
                    .stored_value(object, *slot)
                    .is_some_and(|it| it != default)
            };
            if let Some(holder) = world.instances(*name).into_iter().find(held_more) {
                let holder = world.name(holder);
                me.events().note(format!(
                    "`{name}` has no slot `{slot}` any more, so what {holder} had there is left \
                     out"
                ));
            }
        }
    }
    let undeclared = |class: &&_| {
        before.declaration(**class).is_some() && program.declaration(**class).is_none()
    };
    let classes: Vec<_> = me
        .world()
        .classes()
        .keys()
        .filter(undeclared)
        .copied()
        .collect();
    for class in classes {
        let Some(name) = me
            .world()
            .oldest_instance(class, class.guest())
            .map(|it| me.world().name(it))
        else {
            continue;
        };
        me.events().note(format!(
            "`{name}` is still of the class `{class}`, which {} no longer declares",
            source.name
        ));
    }
}

/// A class that was declared again at the prompt stays so, unless the edit is to the file's own
/// declaration of it.
pub fn spare_typed_declaration(me: &Context, before: &Program, class: Symbol, source: &Source) {
    let Some(typed) = before
        .declaration(class)
        .filter(|it| it.location.source.origin == Origin::Prompt)
    else {
        return;
    };
    let shape_in = |program: &Program| {
        let own = program
            .declarations
            .get(&class)?
            .iter()
            .find(|it| it.location.source.origin == source.origin)?;
        Some((own.parents.clone(), own.slots.clone()))
    };
    let program = me.program();
    if program
        .declaration(class)
        .is_some_and(|it| Rc::ptr_eq(it, typed))
    {
        return;
    }
    if shape_in(before) == shape_in(&program) {
        me.edit_program(|program| {
            program
                .declarations
                .get_or_insert(class, Vec::new)
                .push(typed.clone())
        });
    } else {
        me.events().note(format!(
            "{} replaces the class `{class}`, which was declared at the prompt",
            source.name
        ));
    }
}

pub(super) fn and_more(count: usize) -> String {
    if count > 1 {
        format!(" (and {} more)", count - 1)
    } else {
        String::new()
    }
}
