//! The program as a save holds it: the user's own text, and the steps that loaded it.
//!
//! Built-in scripts are only named, so a save gets their fixes.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use indexmap::IndexMap;
use rhai::Dynamic;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{HeapIndex, HeapWriter, SavedPaths};
use crate::eval::{Procedure, Target, to_value};
use crate::program::{Constant, Imports, Loaded, Program, ProgramStep, StatementRecord};
use crate::reload::blank_records;
use crate::report::{Guest, Origin};
use crate::syntax::Script;
use crate::world::{Symbol, Text, Value, World};

pub(super) type Named<T> = BTreeMap<String, T>;
/// A statement's number, and the ids of the first and the last of a run of objects that it made.
type Made = Vec<[usize; 3]>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    pub(super) steps: Vec<ArchivedStep>,
    pub(super) files: Vec<ArchivedFile>,
    pub(super) built_in: Vec<String>,
    #[serde(default)]
    pub(super) classes: Vec<ArchivedClass>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) contracts: Vec<ArchivedContract>,
}

/// A user's class as it stood. Its defaults may have come from the dice, or from objects that are
/// now gone.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArchivedClass {
    pub name: Symbol,
    pub parents: Vec<Symbol>,
    pub slots: IndexMap<Symbol, Value>,
}

/// A user's contract whose condition has captured variables.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArchivedContract {
    pub class: Symbol,
    pub promise: String,
    /// Among those of the class with that promise.
    pub nth: usize,
    pub condition: HeapIndex,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum ArchivedStep {
    Load(Origin),
    Invite {
        guest: Guest,
        root: PathBuf,
        files: Vec<PathBuf>,
    },
    Typed {
        text: String,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        imports: Imports,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        variables: Named<Value>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        held_variables: Named<HeapIndex>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        constants: Named<Value>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        held_constants: Named<HeapIndex>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        made: Made,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArchivedFile {
    pub path: PathBuf,
    pub name: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub imports: Imports,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub constants: Named<Value>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub held_constants: Named<HeapIndex>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub exports: Named<Value>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub held_exports: Named<HeapIndex>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub made: Made,
    /// By the number of the statement: what a `let` got from the world or the dice.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<usize, Value>,
    pub lines: Vec<String>,
}

/// Builds a record for each statement, with the objects that it made. The numbers come from a
/// save, so they may be out of range.
pub(super) fn records_from_made(script: &Script, made: &[[usize; 3]]) -> Vec<StatementRecord> {
    let mut statement_records: Vec<_> = blank_records(script).collect();
    for &[statement, first, last] in made {
        if let Some(record) = statement_records.get_mut(statement) {
            record.add(first..last.saturating_add(1));
        }
    }
    statement_records
}

fn made_by(loaded: &Loaded) -> Made {
    let runs = loaded
        .statement_records
        .present
        .iter()
        .enumerate()
        .flat_map(|(at, record)| record.made.iter().map(move |run| (at, run)));
    runs.map(|(statement, run)| [statement, run.start, run.end - 1])
        .collect()
}

/// Splits values into plain data, which a save stores inline, and the rest, which goes in the
/// save's heap.
fn sorted<'a>(
    values: impl Iterator<Item = (&'a Text, Dynamic)>,
    heap: &mut HeapWriter,
) -> (Named<Value>, Named<HeapIndex>) {
    let mut data = Named::new();
    let mut held = Named::new();
    for (name, value) in values.collect::<BTreeMap<_, _>>() {
        match to_value(&value) {
            Ok(value) => drop(data.insert(name.to_string(), heap.snapshot.portable(&value))),
            Err(_) => drop(held.insert(name.to_string(), heap.add(&value))),
        }
    }
    (data, held)
}

fn sorted_constants(
    constants: &FxHashMap<Text, Constant>,
    heap: &mut HeapWriter,
) -> (Named<Value>, Named<HeapIndex>) {
    let (data, mut held) = sorted(
        constants
            .iter()
            .map(|(name, value)| (name, value.borrow().clone())),
        heap,
    );
    // A constant that the heap cannot keep is worked out again.
    held.retain(|_, held| heap.is_whole(*held));
    (data, held)
}

impl ArchivedStep {
    fn of(step: &ProgramStep, program: &Program, heap: &mut HeapWriter) -> Self {
        match step {
            &ProgramStep::Invite(guest) => {
                let record = program.guests.get(&guest);
                Self::Invite {
                    guest,
                    root: record.map(|it| it.root.clone()).unwrap_or_default(),
                    files: record.map(|it| it.files.clone()).unwrap_or_default(),
                }
            }
            ProgramStep::Load(origin) => Self::Load(origin.clone()),
            ProgramStep::Typed(line, used) => {
                let (variables, held_variables) =
                    sorted(used.iter().map(|(name, value)| (name, value.clone())), heap);
                let (constants, held_constants) =
                    sorted_constants(&line.unit.constants.borrow(), heap);
                let text = line.unit.source().text.clone();
                let imports = line.unit.imports.clone();
                Self::Typed {
                    text,
                    imports,
                    variables,
                    held_variables,
                    constants,
                    held_constants,
                    made: made_by(line),
                }
            }
        }
    }
}

impl ArchivedFile {
    fn of(path: PathBuf, file: &Loaded, heap: &mut HeapWriter) -> Self {
        let (constants, held_constants) = sorted_constants(&file.unit.constants.borrow(), heap);
        let (exports, held_exports) = sorted_constants(&file.unit.exports.borrow(), heap);
        // A variable that holds just what its statement made is found again through `made`.
        let is_own = |record: &StatementRecord, value: &Value| matches!(value, Value::Object(it) if record.objects().eq([it.number()]));
        let value = |record: &StatementRecord| {
            record
                .value
                .as_ref()
                .filter(|it| !is_own(record, it))
                .map(|it| heap.snapshot.portable(it))
        };
        Self {
            path,
            name: file.unit.source().name.clone(),
            imports: file.unit.imports.clone(),
            constants,
            held_constants,
            exports,
            held_exports,
            made: made_by(file),
            values: file
                .statement_records
                .present
                .iter()
                .enumerate()
                .filter_map(|(at, record)| Some((at, value(record)?)))
                .collect(),
            lines: file
                .unit
                .source()
                .text
                .split('\n')
                .map(String::from)
                .collect(),
        }
    }
}

fn contracts_with_state(program: &Program, heap: &mut HeapWriter) -> Vec<ArchivedContract> {
    let (mut saved, mut seen) = (Vec::new(), HashMap::<_, usize>::new());
    let captures = |it: &Procedure| matches!(&*it.target, Target::Closure { captured, .. } if !captured.is_empty());
    for contract in program
        .contracts
        .values()
        .flatten()
        .filter(|it| !it.location.source.is_built_in())
    {
        let count = seen.entry((contract.class, &contract.promise)).or_default();
        let class = contract.class;
        let promise = contract.promise.to_string();
        let nth = std::mem::replace(count, *count + 1);
        let condition = contract
            .condition()
            .filter(|it| it.closure.read_lock().is_some_and(|it| captures(&it)));
        saved.extend(condition.map(|it| ArchivedContract {
            class,
            promise,
            nth,
            condition: heap.add(&it.closure),
        }));
    }
    saved
}

impl Archive {
    pub fn of(program: &Program, world: &World, heap: &mut HeapWriter) -> Self {
        let is_own = |class: Symbol| {
            program
                .declaration(class)
                .is_none_or(|it| !it.location.source.is_built_in())
        };
        let mut own: Vec<_> = world
            .classes()
            .values()
            .filter(|class| is_own(class.name))
            .collect();
        own.sort_by_key(|class| (class.lineage.len(), class.name.shown()));
        let classes = own.into_iter().map(|class| ArchivedClass {
            name: class.name,
            parents: class.parents.clone(),
            slots: class
                .own_slots
                .iter()
                .map(|(slot, default)| (*slot, heap.snapshot.portable(default)))
                .collect(),
        });
        let mut archive = Self {
            classes: classes.collect(),
            steps: program
                .steps
                .iter()
                .map(|step| ArchivedStep::of(step, program, heap))
                .collect(),
            files: Vec::new(),
            built_in: Vec::new(),
            contracts: contracts_with_state(program, heap),
        };
        let typed = program.steps.iter().filter_map(|it| {
            if let ProgramStep::Typed(line, _) = it {
                Some(line)
            } else {
                None
            }
        });
        for statement_records in program
            .files
            .values()
            .chain(typed)
            .map(|loaded| &loaded.statement_records)
        {
            let described = statement_records
                .present
                .iter()
                .chain(&statement_records.departed)
                .filter(|record| !record.makes_many_objects());
            for object in described.flat_map(|record| record.objects_in(world)) {
                heap.snapshot.mention(object);
            }
        }
        for file in program.files.values() {
            match file.unit.origin() {
                Origin::BuiltIn(path) => archive.built_in.push(path.clone()),
                Origin::File(path) => {
                    archive
                        .files
                        .push(ArchivedFile::of(path.clone(), file, heap))
                }
                Origin::Prompt => {}
            }
        }
        archive
    }

    /// Every value that it holds.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let typed = self.steps.iter_mut().flat_map(|step| match step {
            ArchivedStep::Typed {
                variables,
                constants,
                ..
            } => variables
                .values_mut()
                .chain(constants.values_mut())
                .collect(),
            ArchivedStep::Load(_) | ArchivedStep::Invite { .. } => Vec::new(),
        });
        let in_files = self.files.iter_mut().flat_map(|file| {
            file.constants
                .values_mut()
                .chain(file.exports.values_mut())
                .chain(file.values.values_mut())
        });
        typed.chain(in_files).chain(
            self.classes
                .iter_mut()
                .flat_map(|class| class.slots.values_mut()),
        )
    }

    /// Empties a guest's files. Its classes and objects stay, without their methods.
    pub fn leave_out_code_of(&mut self, guest: Guest) {
        let root = self.steps.iter().find_map(|step| match step {
            ArchivedStep::Invite {
                guest: it, root, ..
            } if *it == guest => Some(root),
            _ => None,
        });
        let is_its = |file: &&mut ArchivedFile| root.is_some_and(|it| file.path.starts_with(it));
        for file in self.files.iter_mut().filter(is_its) {
            file.lines.clear();
        }
        self.contracts.retain(|it| it.class.guest() != Some(guest));
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|file| &file.path)
    }

    pub fn respell_paths(&mut self, paths: &SavedPaths) {
        for step in &mut self.steps {
            match step {
                ArchivedStep::Load(origin) => paths.origin(origin),
                ArchivedStep::Invite { root, files, .. } => {
                    for path in files.iter_mut().chain([root]) {
                        *path = paths.path(path);
                    }
                }
                ArchivedStep::Typed { imports, .. } => paths.imports(imports),
            }
        }
        for file in &mut self.files {
            file.path = paths.path(&file.path);
            paths.name(&mut file.name);
            paths.imports(&mut file.imports);
        }
    }
}
