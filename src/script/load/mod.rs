//! Loads files and lines: imports first, then the functions, then the statements in order.

mod archive;
mod deeds;
mod locate;
mod matching;
mod notes;
mod remake;
mod renaming;
mod rerun;
mod ripple;

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;

use rhai::{Dynamic, Scope};

pub use archive::Archive;
pub use deeds::Deeds;
use deeds::{Deed, Effect};
use matching::Comparison;

use super::console::Voice;
use super::program::Step;
use super::source::Source;
use super::syntax::{Script, Statement};
use super::{Fault, Findings, Interpreter, Origin, Outcome, is_same_value};
use crate::world::{Symbol, Text, Value};

const MAX_IMPORT_DEPTH: usize = 200;

#[derive(Default)]
pub struct Loader {
    /// The files being loaded, each imported by the one before.
    open: RefCell<Vec<Rc<Source>>>,
    remaking: RefCell<Option<remake::Remaking>>,
    /// While a save is being restored: the only place that files come from.
    archive: RefCell<Option<Rc<Archive>>>,
    calls_on_world: Cell<u64>,
    prompt_folder: RefCell<std::path::PathBuf>,
    /// Present while files are being checked.
    pub findings: RefCell<Option<Findings>>,
    /// Known only so that an error can say why a method does not see one.
    prompt_variables: RefCell<std::collections::BTreeSet<Text>>,
}

impl Loader {
    pub fn reset(&self) {
        self.open.take();
        self.remaking.take();
    }

    /// A statement that calls no primitive and sends no message gives the same value whenever it runs.
    #[inline]
    pub fn count_call_on_world(&self) {
        self.calls_on_world.set(self.calls_on_world.get().wrapping_add(1));
    }

    fn calls_on_world(&self) -> u64 {
        self.calls_on_world.get()
    }

    fn is_restoring(&self) -> bool {
        self.archive.borrow().is_some()
    }

    pub fn is_rerunning(&self) -> bool {
        self.remaking.borrow().is_some()
    }

    pub fn is_prompt_variable(&self, name: &str) -> bool {
        self.prompt_variables.borrow().contains(name)
    }
}

/// A line of Rhai from the prompt, parsed.
pub struct Line(Script);

impl Line {
    pub fn free_names(&self) -> impl Iterator<Item = &Text> {
        self.0.free_names.iter().map(|(name, _)| name)
    }
}

impl Interpreter {
    /// Loads a file that the user named, or loads it again.
    pub fn load(&self, origin: &Origin) -> Outcome<()> {
        if matches!(origin, Origin::BuiltIn(_)) && self.program().files.contains_key(origin) {
            return Ok(());
        }
        self.load_source(self.read_source(origin)?)?;
        self.edit_program(|program| program.steps.push(Step::Load(origin.clone())));
        Ok(())
    }

    fn load_source(&self, source: Rc<Source>) -> Outcome<()> {
        let script = Script::parse(&self.engine, source.clone())?;
        self.loader.open.borrow_mut().push(source.clone());
        let outcome = self.hushed(Voice::PrintOnly, || self.install(&script));
        self.loader.open.borrow_mut().pop();
        outcome
    }

    fn install(&self, script: &Script) -> Outcome<()> {
        let source = &script.source;
        if let Some(findings) = &mut *self.loader.findings.borrow_mut() {
            findings.top_level_sites.extend(script.sites.iter().cloned());
            findings.free_names.extend(script.free_names.iter().map(|(name, at)| (name.clone(), source.at(*at))));
        }
        self.import_all(script)?;
        let previous = self.program().files.get(&source.origin).cloned();
        let before_edit = previous.as_ref().filter(|previous| previous.text != source.text).map(|_| self.program());
        let comparison = match source.origin {
            _ if self.loader.is_restoring() => Comparison::with_itself(script),
            Origin::File(_) => self.compare(script, &self.program()),
            // Only a user's file is ever edited.
            _ => Comparison::default(),
        };
        let declared_before = self.edit_program(|program| {
            let declared = if previous.is_some() { program.forget(&source.origin) } else { Vec::new() };
            program.files.insert(source.origin.clone(), source.clone());
            declared
        });
        self.define_all(script, previous.as_ref().map(|previous| previous.rank.get()));
        if let Some(previous) = &previous {
            let is_still_there =
                |name: &Text| script.statements.iter().any(|statement| statement.variable.as_ref() == Some(name));
            source
                .constants
                .borrow_mut()
                .extend(previous.constants.borrow().clone().into_iter().filter(|(name, _)| is_still_there(name)));
        }
        if previous.is_none() && comparison.is_all_new() && !self.loader.is_restoring() {
            self.run_statements(script, comparison.into_deeds(), &mut Scope::new()).map(drop)?;
        } else {
            self.run_again(script, comparison, &mut Scope::new())?;
        }
        declared_before.into_iter().try_for_each(|class| self.settle_class(class))?;
        if let Some(before) = before_edit {
            self.tell_losses(&before, source);
        }
        self.check_owners(script)
    }

    fn import_all(&self, script: &Script) -> Outcome<()> {
        script.imports.iter().try_for_each(|(path, location)| {
            self.import(path, &script.source).map_err(|fault| fault.at(location.clone()))
        })
    }

    fn import(&self, path: &str, from: &Source) -> Outcome<()> {
        let known = from.imports.borrow().get(path).cloned();
        let origin = known.map_or_else(|| self.locate_import(path, from), Ok)?;
        from.imports.borrow_mut().insert(path.into(), origin.clone());
        let open = self.loader.open.borrow().clone();
        if let Some(start) = open.iter().position(|source| source.origin == origin) {
            let names: Vec<_> = open[start..].iter().chain([&open[start]]).map(|source| source.name.as_str()).collect();
            return Err(Fault::new(format!("import cycle: {}", names.join(" imports "))).help(
                "methods may use each other's classes without an import; only a parent class must be loaded first",
            ));
        }
        if open.len() > MAX_IMPORT_DEPTH {
            return Err(Fault::new(format!("imports are nested too deep: the limit is {MAX_IMPORT_DEPTH} files")));
        }
        if self.program.borrow().files.contains_key(&origin) {
            Ok(())
        } else {
            self.load_source(self.read_source(&origin)?)
        }
    }

    fn define_all(&self, script: &Script, rank: Option<u32>) {
        self.edit_program(|program| {
            program.last_rank += 1;
            script.source.rank.set(rank.unwrap_or(program.last_rank));
            script.functions.iter().for_each(|function| program.define(function.clone()));
        });
    }

    /// `deeds` has a blank for each statement, or none if the script cannot be edited.
    fn run_statements(&self, script: &Script, deeds: Vec<Deed>, scope: &mut Scope<'static>) -> Outcome {
        let (mut value, mut deeds) = (Dynamic::UNIT, deeds.into_iter());
        for statement in &script.statements {
            let (first, writes, calls) =
                (self.world().made_count(), self.world().write_count(), self.loader.calls_on_world());
            let flow = self.run_top_level(statement, scope).or_else(|fault| self.forgive(fault, statement, scope))?;
            let mut deed = deeds.next().unwrap_or_default();
            if self.world().write_count() != writes && !statement.is_declaration {
                deed.effect = Effect::Applied;
            }
            if deed.variable.is_some() && self.loader.calls_on_world() != calls {
                deed.remember(statement, scope);
            }
            deed.add(first..self.world().made_count());
            script.source.deeds.borrow_mut().present.push(deed);
            match flow {
                ControlFlow::Continue(latest) => value = latest,
                ControlFlow::Break(last) => return Ok(last),
            }
        }
        Ok(value)
    }

    /// While checking, a failed statement is noted and passed over.
    fn forgive(
        &self,
        fault: Fault,
        statement: &Statement,
        scope: &mut Scope,
    ) -> Outcome<ControlFlow<Dynamic, Dynamic>> {
        let mut findings = self.loader.findings.borrow_mut();
        let Some(findings) = findings.as_mut().filter(|_| !fault.ends_command()) else { return Err(fault) };
        // Once a statement has failed, or a class has lost its parent, later failures mostly follow from that.
        if statement.is_declaration || findings.faults.is_empty() {
            findings.faults.push(fault);
        }
        statement.bind(scope, scope.len(), Dynamic::UNIT);
        Ok(ControlFlow::Continue(Dynamic::UNIT))
    }

    fn run_top_level(
        &self,
        statement: &Statement,
        scope: &mut Scope<'static>,
    ) -> Outcome<ControlFlow<Dynamic, Dynamic>> {
        let source = &statement.location.source;
        let flow =
            self.run_statement(&statement.code, source, scope).map_err(|fault| fault.at(statement.location.clone()))?;
        if let Some((name, value)) = statement
            .variable
            .as_ref()
            .filter(|name| scope.is_constant(name) == Some(true))
            .and_then(|name| Some((name, scope.get(name)?)))
        {
            source.constants.borrow_mut().insert(name.clone(), value.flatten_clone());
        }
        Ok(flow)
    }

    /// A method may stand above its class's declaration, so this waits for the end of the script.
    fn check_owners(&self, script: &Script) -> Outcome<()> {
        let is_unknown = |class: &Symbol| self.world().class(*class).is_err();
        match script.functions.iter().find_map(|function| Some((function, function.class.filter(is_unknown)?))) {
            Some((method, class)) if matches!(class.as_str(), "string" | "array" | "map" | "bool" | "char") => {
                let fault = Fault::new(format!(
                    "there is no class called `{class}`, and of Rhai's own types only `int` and `float` take methods"
                ));
                Err(fault.help("a plain function that uses `this` can be called on any value").at(method.location()))
            }
            Some((method, class)) => Err(self
                .unknown_class(class)
                .note(format!("a method needs its class: `class(\"{class}\");`"))
                .at(method.location())),
            None => Ok(()),
        }
    }

    pub fn parse_line(&self, text: &str) -> Outcome<Line> {
        Script::parse(&self.engine, Source::new(Origin::Prompt, "prompt".into(), text.into())).map(Line)
    }

    fn define_line(&self, script: &Script) -> Outcome<()> {
        self.import_all(script)?;
        if script.functions.is_empty() {
            script.source.rank.set(self.program.borrow().last_rank + 1);
        } else {
            self.define_all(script, None);
        }
        Ok(())
    }

    /// Runs a line with the prompt's variables in `scope`. A line that defines something is remembered for saves.
    pub fn run_line(&self, Line(script): &Line, scope: &mut Scope<'static>) -> Outcome {
        let before = self.program();
        let (used, code) = data_and_code(scope);
        self.define_line(script)?;
        let value = self.run_statements(script, Vec::new(), scope)?;
        self.check_owners(script)?;
        let variables = script.source.outline.get().map_or(&[][..], |outline| &outline.top_level_variables);
        self.loader.prompt_variables.borrow_mut().extend(variables.iter().cloned());
        let is_old =
            |(name, now): &(Text, Dynamic)| code.iter().any(|old| old.0 == *name && is_same_value(&old.1, now));
        if !data_and_code(scope).1.iter().all(is_old) || !Rc::ptr_eq(&before, &self.program.borrow()) {
            self.edit_program(|program| program.steps.push(Step::Typed(script.source.clone(), used)));
        }
        Ok(value)
    }
}

type Variables<T> = Vec<(Text, T)>;

/// Sets apart the variables that hold closures. A save cannot hold those, only the lines that made them.
fn data_and_code(scope: &Scope) -> (Variables<Value>, Variables<Dynamic>) {
    let (mut data, mut code) = (Vec::new(), Vec::new());
    for (name, _, value) in scope.iter_raw() {
        match super::to_value(value) {
            Ok(value) => data.push((name.into(), value)),
            Err(_) => code.push((name.into(), value.flatten_clone())),
        }
    }
    (data, code)
}
