//! The program as a save holds it: the user's own text, and the steps that loaded it.
//!
//! Built-in scripts are only named, so a save gets their fixes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexMap;
use rhai::{Dynamic, Scope};
use serde::{Deserialize, Serialize};

use super::deeds::Deed;
use super::matching::Comparison;
use crate::script::console::Voice;
use crate::script::program::Step;
use crate::script::source::Source;
use crate::script::syntax::{Script, Statement};
use crate::script::{Interpreter, Origin, Outcome, to_dynamic, to_value};
use crate::world::{Snapshot, Symbol, Text, Value};

type Imports = BTreeMap<String, Origin>;
/// A statement's number, and the ids of the first and the last of a run of objects that it made.
type Made = Vec<[usize; 3]>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    steps: Vec<ArchivedStep>,
    files: Vec<ArchivedFile>,
    built_in: Vec<String>,
    #[serde(default)]
    classes: Vec<ArchivedClass>,
}

/// A user's class as it stood. Its defaults may have come from the dice, or from objects that are now gone.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ArchivedClass {
    name: Symbol,
    parents: Vec<Symbol>,
    slots: IndexMap<Symbol, Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ArchivedStep {
    Load(Origin),
    Typed {
        text: String,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        imports: Imports,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        variables: BTreeMap<String, Value>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        made: Made,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ArchivedFile {
    path: PathBuf,
    name: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    imports: Imports,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    constants: BTreeMap<String, Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    made: Made,
    /// By the number of the statement: what a `let` got from the world or the dice.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<usize, Value>,
    lines: Vec<String>,
}

/// A source that remembers what its imports meant, so that none is looked for on disk.
fn source(origin: Origin, name: &str, text: String, imports: &Imports, made: &Made) -> Rc<Source> {
    let source = Source::new(origin, name.into(), text);
    source.imports.replace(imports.clone());
    source.is_from_save.set(true);
    for &[statement, first, last] in made {
        edit_deed(&source, statement, |deed| deed.add(first..last.saturating_add(1)));
    }
    source
}

fn edit_deed(source: &Source, statement: usize, edit: impl FnOnce(&mut Deed)) {
    let deeds = &mut source.deeds.borrow_mut().present;
    // A damaged save may give any number.
    if statement < source.text.len() {
        deeds.resize(deeds.len().max(statement + 1), Deed::default());
        edit(&mut deeds[statement]);
    }
}

/// A variable that holds just what its statement made is found again through `made`.
fn values_of(source: &Source, snapshot: &Snapshot) -> BTreeMap<usize, Value> {
    let is_own = |deed: &Deed, value: &Value| matches!(value, Value::Object(it) if deed.objects().eq([it.number()]));
    let value = |deed: &Deed| deed.value.as_ref().filter(|it| !is_own(deed, it)).map(|it| snapshot.portable(it));
    source.deeds.borrow().present.iter().enumerate().filter_map(|(at, deed)| Some((at, value(deed)?))).collect()
}

fn made_by(source: &Source) -> Made {
    let deeds = source.deeds.borrow();
    let runs = deeds.present.iter().enumerate().flat_map(|(at, deed)| deed.made.iter().map(move |run| (at, run)));
    runs.map(|(statement, run)| [statement, run.start, run.end - 1]).collect()
}

impl Archive {
    /// Every value that it holds.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let typed = self
            .steps
            .iter()
            .filter_map(|step| if let ArchivedStep::Typed { variables, .. } = step { Some(variables) } else { None });
        let named = typed.chain(self.files.iter().map(|file| &file.constants)).flat_map(BTreeMap::values);
        named
            .chain(self.files.iter().flat_map(|file| file.values.values()))
            .chain(self.classes.iter().flat_map(|class| class.slots.values()))
    }

    pub(super) fn source(&self, path: &PathBuf) -> Option<Rc<Source>> {
        let file = self.files.iter().find(|file| file.path == *path)?;
        let source = source(Origin::File(path.clone()), &file.name, file.lines.join("\n"), &file.imports, &file.made);
        source.constants.replace(file.constants.iter().map(|(name, value)| (name.into(), to_dynamic(value))).collect());
        for (&statement, value) in &file.values {
            edit_deed(&source, statement, |deed| deed.value = Some(value.clone()));
        }
        Some(source)
    }
}

impl Interpreter {
    pub fn archive(&self) -> Archive {
        let (program, world) = (self.program(), self.world());
        let snapshot = world.snapshot();
        let steps = program.steps.iter().map(|step| match step {
            Step::Load(origin) => ArchivedStep::Load(origin.clone()),
            Step::Typed(source, variables) => ArchivedStep::Typed {
                text: source.text.clone(),
                imports: source.imports.borrow().clone(),
                made: made_by(source),
                variables: variables.iter().map(|(name, value)| (name.to_string(), snapshot.portable(value))).collect(),
            },
        });
        let mut own: Vec<_> = world
            .classes()
            .values()
            .filter(|class| program.declaration(class.name).is_none_or(|it| !it.location.source.is_built_in()))
            .collect();
        own.sort_by_key(|class| (class.lineage.len(), class.name.as_str()));
        let classes = own.into_iter().map(|class| ArchivedClass {
            name: class.name,
            parents: class.parents.clone(),
            slots: class.own_slots.iter().map(|(slot, default)| (*slot, snapshot.portable(default))).collect(),
        });
        let portable =
            |(name, value): (&Text, &Dynamic)| Some((name.to_string(), snapshot.portable(&to_value(value).ok()?)));
        let mut archive =
            Archive { steps: steps.collect(), files: Vec::new(), built_in: Vec::new(), classes: classes.collect() };
        for source in program.files.values() {
            match &source.origin {
                Origin::BuiltIn(path) => archive.built_in.push(path.clone()),
                Origin::File(path) => archive.files.push(ArchivedFile {
                    path: path.clone(),
                    name: source.name.clone(),
                    imports: source.imports.borrow().clone(),
                    constants: source.constants.borrow().iter().filter_map(portable).collect(),
                    made: made_by(source),
                    values: values_of(source, &snapshot),
                    lines: source.text.split('\n').map(String::from).collect(),
                }),
                Origin::Prompt => {}
            }
        }
        archive
    }

    /// Defines everything again around a restored world, and leaves that world as it is.
    ///
    /// Answers the variables that the typed lines left, and what could not be defined.
    pub fn rebuild(&self, archive: Archive) -> Outcome<(Scope<'static>, Vec<String>)> {
        let archive = Rc::new(archive);
        self.loader.archive.replace(Some(archive.clone()));
        let outcome = self.hushed(Voice::Silent, || self.take_steps(&archive));
        self.loader.archive.take();
        outcome
    }

    fn take_steps(&self, archive: &Archive) -> Outcome<(Scope<'static>, Vec<String>)> {
        let (mut scope, mut problems) = (Scope::new(), Vec::new());
        for (index, step) in archive.steps.iter().enumerate() {
            match step {
                ArchivedStep::Load(origin) => {
                    let outcome = self.transact(|| self.load(origin)).0;
                    // The save has only a file's last text, which may need what came after its first loading.
                    if !archive.steps[index + 1..]
                        .iter()
                        .any(|later| matches!(later, ArchivedStep::Load(it) if it == origin))
                    {
                        outcome?;
                    }
                }
                ArchivedStep::Typed { text, imports, variables, made } => {
                    let source = source(Origin::Prompt, "prompt", text.clone(), imports, made);
                    if let Err(fault) = self.transact(|| self.retype(source, variables, &mut scope)).0 {
                        problems.push(format!(
                            "`{}` was left out: {}",
                            text.lines().next().unwrap_or_default(),
                            fault.message()
                        ));
                    }
                }
            }
        }
        // A file stays loaded after the import of it is edited away.
        let files = archive.files.iter().map(|file| Origin::File(file.path.clone()));
        for origin in archive.built_in.iter().cloned().map(Origin::BuiltIn).chain(files) {
            if !self.program().files.contains_key(&origin) {
                self.transact(|| self.load(&origin)).0?;
            }
        }
        self.transact(|| archive.classes.iter().try_for_each(|class| self.reinstate(class))).0?;
        Ok((scope, problems))
    }

    /// Gives a class the defaults that it had, or declares it if no script does any more.
    fn reinstate(&self, saved: &ArchivedClass) -> Outcome<()> {
        if self.program().declaration(saved.name).is_none() {
            return Ok(self.world_mut().declare(
                saved.name,
                saved.parents.clone(),
                saved.slots.clone().into_iter().collect(),
            )?);
        }
        self.edit_program(|program| {
            let slots = program
                .declarations
                .get_mut(&saved.name)
                .and_then(|rivals| rivals.last_mut())
                .into_iter()
                .flat_map(|it| &mut it.slots);
            slots.for_each(|(slot, default)| *default = saved.slots.get(slot).unwrap_or(default).clone());
        });
        self.settle_class(saved.name)
    }

    /// For an unchanged `class(...)` whose arguments can no longer be worked out. Answers whether it was one.
    pub(super) fn declare_as_before(&self, statement: &Statement) -> Outcome<bool> {
        let location = &statement.location;
        let call: String = location.line_text().chars().skip(location.column - 1).collect();
        let Some(name) = call.strip_prefix("class(").and_then(|rest| rest.split('"').nth(1)).map(Symbol::new) else {
            return Ok(false);
        };
        let saved = self.loader.archive.borrow().as_ref().and_then(|archive| {
            archive
                .classes
                .iter()
                .find(|class| class.name == name)
                .map(|class| (class.parents.clone(), class.slots.clone().into_iter().collect()))
        });
        let running = || self.world().class(name).ok().map(|class| (class.parents.clone(), class.own_slots.clone()));
        let Some((parents, slots)) = saved.or_else(running) else { return Ok(false) };
        self.declare_class(name, parents, slots, location.clone()).map(|()| true)
    }

    fn retype(
        &self,
        source: Rc<Source>,
        variables: &BTreeMap<String, Value>,
        scope: &mut Scope<'static>,
    ) -> Outcome<()> {
        for (name, value) in variables {
            // A variable that one closure has captured is the same variable for the next.
            if !scope.get(name).is_some_and(Dynamic::is_shared) {
                scope.push_dynamic(name.as_str(), to_dynamic(value));
            }
        }
        let script = Script::parse(&self.engine, source.clone())?;
        self.define_line(&script)?;
        self.run_again(&script, Comparison::with_itself(&script), scope)?;
        let variables = variables.iter().map(|(name, value)| (name.into(), value.clone())).collect();
        self.edit_program(|program| program.steps.push(Step::Typed(source, variables)));
        Ok(())
    }
}
