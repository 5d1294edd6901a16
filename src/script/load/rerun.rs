//! Runs a file again for its declarations, without building its part of the world twice.
//!
//! Here `make` answers the object that already has the name. Each statement's effect on the world
//! is then rolled back, unless the statement is new and concerns only objects that are new too.

use std::collections::HashSet;

use rhai::{Dynamic, Scope};

use crate::script::syntax::{Script, Statement};
use crate::script::{Interpreter, Outcome};
use crate::text::counted;
use crate::world::{ObjectId, Symbol, same_name};

#[derive(Clone, Copy)]
pub struct Rerun {
    newest_old: Option<ObjectId>,
    /// Whether the running statement has asked to make something that exists.
    remade: bool,
}

impl Interpreter {
    /// The object that an earlier run of this file made for this `make`.
    pub(in crate::script) fn made_before(&self, class: Symbol, name: Option<&str>) -> Option<ObjectId> {
        let rerun = self.loader.rerun.get()?;
        let world = self.world();
        let is_old = |object: &ObjectId| Some(*object) <= rerun.newest_old;
        let existing = match name {
            Some(name) => world
                .named(name)
                .find(is_old)
                .or_else(|| world.ever_made().filter(is_old).find(|&it| same_name(&world.name(it), name))),
            None => world.oldest_instance(class).filter(is_old),
        }?;
        self.loader.rerun.set(Some(Rerun { remade: true, ..rerun }));
        Some(existing)
    }

    pub(super) fn run_again(&self, script: &Script, old_text: &str, scope: &mut Scope<'static>) -> Outcome<()> {
        let old_lines: HashSet<_> = old_text.lines().map(str::trim).collect();
        let lines: Vec<_> = script.source.text.lines().collect();
        let newest_old = self.world().ever_made().next_back();
        let mut skipped = 0;
        for (index, statement) in script.statements.iter().enumerate() {
            let next = script.statements.get(index + 1).map_or(lines.len(), |next| next.location.line - 1);
            let span = lines.get(statement.location.line - 1..next.max(statement.location.line)).unwrap_or_default();
            let length = span
                .iter()
                .position(|line| !line.starts_with(char::is_whitespace) && line.trim_end().ends_with([';', '}']))
                .map_or(span.len(), |at| at + 1);
            let is_new = span[..length].iter().any(|line| !old_lines.contains(line.trim()));
            skipped += usize::from(self.rerun_statement(statement, is_new, newest_old, scope)?);
        }
        if skipped > 0 {
            let name = &script.source.name;
            self.note(&format!(
                "{} in {name} would rebuild what exists; `:replay` starts again with them",
                counted(skipped, "edited statement")
            ));
        }
        Ok(())
    }

    /// Answers whether a new statement's effect had to be dropped.
    fn rerun_statement(
        &self,
        statement: &Statement,
        is_new: bool,
        newest_old: Option<ObjectId>,
        scope: &mut Scope<'static>,
    ) -> Outcome<bool> {
        let source = &statement.location.source;
        let constant =
            statement.variable.as_ref().and_then(|name| Some((name, source.constants.borrow().get(name)?.clone())));
        let savepoint = self.world_mut().begin();
        let outer = self.loader.rerun.replace(Some(Rerun { newest_old, remade: false }));
        let outcome = self.run_top_level(statement, scope);
        let remade = self.loader.rerun.replace(outer).is_some_and(|rerun| rerun.remade);

        let mut world = self.world_mut();
        let had_effect = world.has_changed();
        if outcome.is_ok() && is_new && !remade && world.has_involved_younger_than(newest_old) {
            world.commit(savepoint);
            return Ok(false);
        }
        let classes = world.classes().clone();
        world.roll_back(savepoint);
        world.set_classes(classes);
        drop(world);
        // A constant that came from the dice or from the world as it once was cannot be worked out again.
        let is_unrepeatable = had_effect || remade || outcome.is_err() || self.loader.archive.borrow().is_some();
        if let Some((name, value)) = constant.filter(|_| !is_new && is_unrepeatable) {
            drop(scope.remove::<Dynamic>(name));
            scope.push_constant_dynamic(name.as_str(), value.clone());
            source.constants.borrow_mut().insert(name.clone(), value);
        }
        match outcome {
            Err(fault)
                if statement.is_declaration
                    && !is_new
                    && !fault.ends_command()
                    && self.declare_as_before(statement)? => {}
            Err(fault) if fault.ends_command() || statement.is_declaration || (is_new && !remade) => return Err(fault),
            // An old statement may no longer fit the world, but later ones count on its variable's place.
            Err(_) => {
                if let Some(name) = statement.variable.as_ref().filter(|name| !scope.contains(name)) {
                    scope.push(name.as_str(), ());
                }
            }
            Ok(_) => {}
        }
        Ok(is_new && !statement.is_declaration && (had_effect || remade))
    }
}
