//! Tells the author where a reload has left the world unlike the file.

use std::collections::HashSet;
use std::rc::Rc;

use indexmap::IndexMap;

use super::matching::Placed;
use crate::script::program::Step;
use crate::script::{Function, Interpreter, Origin, Program, Source};
use crate::world::Text;

/// How much of a deleted statement a note quotes.
const QUOTED_CHARS: usize = 60;

impl Interpreter {
    pub(super) fn tell_renamings(&self, old_names: &IndexMap<Text, Text>) {
        if let Some((new, old)) = old_names.first() {
            self.note(&format!("`{old}` is now called `{new}`{}", and_more(old_names.len())));
        }
    }

    /// `withheld` has the line and the gap of each statement that was held back.
    pub(super) fn tell_what_waits(&self, source: &Source, withheld: &[(usize, usize)], dropped: &[Placed]) {
        if let Some((line, _)) = withheld.first() {
            let (name, more) = (&source.name, and_more(withheld.len()));
            self.note(&format!(
                "the edit at {name}:{line}{more} would redo what is already built, so it waits for `:replay`"
            ));
        }
        // Where an edit waits, the statement that it replaced needs no note of its own.
        let gaps: HashSet<_> = withheld.iter().map(|(_, gap)| gap).collect();
        let deleted: Vec<_> = dropped.iter().filter(|it| !gaps.contains(&it.gap)).collect();
        if let Some(first) = deleted.first() {
            let quoted: String = first.deed.text.replace('\n', " ").chars().take(QUOTED_CHARS).collect();
            let cut = if quoted.len() < first.deed.text.len() { "..." } else { "" };
            let (name, more) = (&source.name, and_more(deleted.len()));
            self.note(&format!("{name} no longer has `{quoted}{cut}`{more}, but the effect stays until `:replay`"));
        }
    }

    /// Tells of what a reload has taken from the world without the user's asking.
    pub(super) fn tell_losses(&self, before: &Program, source: &Source) {
        let program = self.program();
        let is_gone = |typed: &&Rc<Function>| {
            typed.source.origin == Origin::Prompt
                && !program.methods().chain(program.functions()).any(|it| Rc::ptr_eq(it, typed))
        };
        for typed in before.methods().chain(before.functions()).filter(is_gone) {
            self.note(&format!("{} replaces `{}`, which was typed at the prompt", source.name, typed.title()));
        }
        let is_wanted = |origin: &Origin| {
            program.steps.iter().any(|step| matches!(step, Step::Load(it) if it == origin))
                || program.files.values().any(|file| file.imports.borrow().values().any(|it| it == origin))
        };
        let imported = before.files.get(&source.origin).map(|old| old.imports.borrow().clone()).unwrap_or_default();
        for (path, _) in imported.iter().filter(|(_, origin)| matches!(origin, Origin::File(_)) && !is_wanted(origin)) {
            self.note(&format!("{} no longer imports \"{path}\", but that stays loaded until `:replay`", source.name));
        }
        let undeclared = |class: &&_| before.declaration(**class).is_some() && program.declaration(**class).is_none();
        let classes = self.world().classes().clone();
        for &class in classes.keys().filter(undeclared) {
            let Some(name) = self.world().oldest_instance(class).map(|it| self.world().name(it)) else { continue };
            self.note(&format!("`{name}` is still of the class `{class}`, which {} no longer declares", source.name));
        }
    }
}

fn and_more(count: usize) -> String {
    if count > 1 { format!(" (and {} more)", count - 1) } else { String::new() }
}
