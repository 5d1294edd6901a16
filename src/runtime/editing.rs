//! Brings edited files into the running world, or starts again from them.

use std::path::PathBuf;

use super::Runtime;
use crate::script::{Console, Fault, Origin, Outcome};
use crate::text::{counted, read_file};

/// Texts on disk that are not to be loaded unasked: one that failed, or one that a save overrode.
pub type PassedOver = std::collections::HashMap<PathBuf, String>;

struct Edit {
    path: PathBuf,
    name: String,
    text: String,
}

impl Runtime {
    /// In the order in which they first finished loading, so that a parent class comes before its heirs.
    fn edits(&self) -> Vec<Edit> {
        let program = self.interpreter.program();
        let edit = |source: &std::rc::Rc<crate::script::Source>| {
            let Origin::File(path) = &source.origin else { return None };
            // An editor may have the file away for a moment while it saves.
            let text = read_file(path).ok().filter(|text| *text != source.text)?;
            Some(Edit { path: path.clone(), name: source.name.clone(), text })
        };
        program.files.values().filter_map(edit).collect()
    }

    pub(super) fn pass_over_edits(&mut self) {
        self.passed_over = self.edits().into_iter().map(|edit| (edit.path, edit.text)).collect();
    }

    /// Answers the names of the files that had changed.
    pub(super) fn reload(&mut self) -> Outcome<Option<String>> {
        let edits = self.edits();
        let names = edits.iter().map(|edit| edit.name.as_str()).collect::<Vec<_>>().join(", ");
        let outcome = self.run(&format!(":reload {names}"), |interpreter| {
            edits.iter().try_for_each(|edit| interpreter.load(&Origin::File(edit.path.clone())))
        });
        self.pass_over_edits();
        outcome.map(|()| (!edits.is_empty()).then_some(names)).map_err(|fault| fault.note("the old code keeps running"))
    }

    /// `:undo` is spared, so that an author can step back from a mistake and then try the mended code.
    pub(super) fn reload_before(&mut self, command: &str) {
        let is_spared = [":undo", ":redo", ":reload", ":replay", "undo", "redo"]
            .contains(&command.split_whitespace().next().unwrap_or_default());
        if !is_spared && self.edits().iter().any(|edit| self.passed_over.get(&edit.path) != Some(&edit.text)) {
            match self.reload() {
                Ok(names) => self.interpreter.note(&format!("reloaded {}", names.unwrap_or_default())),
                Err(fault) => self.console.borrow_mut().tick_error(&fault),
            }
        }
    }

    /// Every line typed so far that a fresh world would need to come to this point.
    pub fn typed_lines(&self) -> Vec<String> {
        self.console.borrow().typed.clone()
    }

    pub(super) fn replay(&mut self) -> Outcome<()> {
        let mut fresh = Self::blank(self.setup.clone(), self.console.clone());
        fresh.open().map_err(|fault| fault.note("the old world is left as it was"))?;
        let lines = std::mem::take(&mut self.console.borrow_mut().typed);
        self.console.borrow_mut().to_retype = lines.iter().cloned().collect();
        let outcome = fresh.retype();
        let mut console = self.console.borrow_mut();
        (console.typed, console.to_retype) = (lines, Default::default());
        let count = console.typed.len();
        drop(console);
        let failures = outcome?;
        self.replace_world(":replay", fresh.interpreter, fresh.variables);
        self.passed_over = fresh.passed_over;
        let failed = if failures > 0 { format!("; {failures} failed") } else { String::new() };
        self.say(&format!("Replayed {}{failed}.", counted(count, "command")))
    }

    /// Answers how many commands failed.
    fn retype(&mut self) -> Outcome<usize> {
        let mut failures = 0;
        loop {
            let Some(line) = self.console.borrow_mut().to_retype.pop_front() else { return Ok(failures) };
            self.say(&format!("> {}", line.replace('\n', "\n+ ")))?;
            match self.execute(&line) {
                Ok(answer) => self.show(answer.as_ref()).iter().try_for_each(|text| self.say(text))?,
                Err(fault) if Fault::ends_command(&fault) => return Err(fault),
                Err(fault) => {
                    failures += 1;
                    self.console.borrow_mut().tick_error(&fault);
                }
            }
        }
    }
}
