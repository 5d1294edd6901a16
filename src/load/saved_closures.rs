//! The values in a save that are not plain data: closures, with the variables that they share, and
//! what holds them.
//!
//! All is in flat tables, since closures can form chains of any length, and circles.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use indexmap::IndexMap;
use rhai::{Array, Dynamic, Map};
use serde::{Deserialize, Serialize};

use super::SavedPaths;
use crate::eval::{
    Activation, CapturedVariable, DefiningFile, Local, Procedure, Routine, Target, check_nesting,
    to_dynamic, to_value,
};
use crate::kit::Lexicon;
use crate::program::{Imports, Program, Unit};
use crate::report::{Fault, Guest, Origin, Outcome, Source, Spot};
use crate::syntax::Script;
use crate::world::{ObjectId, Snapshot, Value, World};

/// An index into a heap's `parts`.
pub type HeapIndex = usize;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heap {
    /// Each comes after those inside it.
    parts: Vec<HeapValue>,
    functions: Vec<Function>,
    variables: Vec<Variable>,
    scripts: Vec<SavedScript>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum HeapValue {
    Data(Value),
    List(Vec<HeapIndex>),
    Map(BTreeMap<String, HeapIndex>),
    Range(i64, i64),
    InclusiveRange(i64, i64),
    Lexicon(Option<String>),
    /// An iterator, which comes back as nothing.
    Lost,
    Function {
        function: usize,
        curried: Vec<HeapIndex>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Function {
    Closure {
        script: usize,
        at: Spot,
        captured: BTreeMap<String, usize>,
        written_for: Activation,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        guest: Option<Guest>,
    },
    Named {
        name: String,
        script: usize,
    },
    /// As `Named`, for one that has been in a slot.
    Kept {
        name: String,
        file: String,
    },
    Bound {
        object: ObjectId,
        message: String,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Variable {
    Shared(HeapIndex),
    Constant(HeapIndex),
}

/// A closure keeps the code that it was written with, even if its file is edited, or is built in
/// and changes.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedScript {
    origin: Origin,
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    guest: Option<Guest>,
    /// Absent if it is among the save's files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    rank: u32,
    imports: Imports,
    constants: BTreeMap<String, HeapIndex>,
}

pub struct HeapWriter<'a> {
    heap: Heap,
    pub snapshot: &'a Snapshot<'a>,
    program: &'a Program,
    functions: IndexMap<*const Target, Rc<Target>>,
    variables: IndexMap<*const (), Local>,
    scripts: IndexMap<*const Unit, Rc<Unit>>,
    /// How many values so far could not be kept, and were written as nothing.
    pub losses: usize,
}

impl<'a> HeapWriter<'a> {
    pub fn new(snapshot: &'a Snapshot<'a>, program: &'a Program) -> Self {
        let (heap, functions, variables, scripts) = Default::default();
        Self {
            heap,
            snapshot,
            program,
            functions,
            variables,
            scripts,
            losses: 0,
        }
    }

    pub fn add(&mut self, value: &Dynamic) -> HeapIndex {
        let held = self.part(value);
        self.catch_up();
        held
    }

    /// Answers an index into the heap's `variables`.
    pub fn add_variable(&mut self, variable: &Local) -> Option<usize> {
        self.variable(variable).inspect(|_| self.catch_up())
    }

    pub(super) fn is_whole(&self, held: HeapIndex) -> bool {
        match &self.heap.parts[held] {
            HeapValue::List(inside)
            | HeapValue::Function {
                curried: inside, ..
            } => inside.iter().all(|&it| self.is_whole(it)),
            HeapValue::Map(inside) => inside.values().all(|&it| self.is_whole(it)),
            part => !matches!(part, HeapValue::Lost),
        }
    }

    pub fn finish(self) -> Option<Heap> {
        Some(self.heap).filter(|heap| !heap.parts.is_empty())
    }

    fn part(&mut self, value: &Dynamic) -> HeapIndex {
        let part = if let Ok(data) = to_value(value) {
            HeapValue::Data(self.snapshot.portable(&data))
        } else if let Some(items) = value.read_lock::<Array>() {
            HeapValue::List(items.iter().map(|item| self.part(item)).collect())
        } else if let Some(entries) = value.read_lock::<Map>() {
            HeapValue::Map(
                entries
                    .iter()
                    .map(|(key, item)| (key.to_string(), self.part(item)))
                    .collect(),
            )
        } else if let Some(it) = value.read_lock::<Procedure>() {
            let function = self
                .functions
                .insert_full(Rc::as_ptr(&it.target), it.target.clone())
                .0;
            HeapValue::Function {
                function,
                curried: it.curried.iter().map(|arg| self.part(arg)).collect(),
            }
        } else if let Some(range) = value.read_lock::<Range<i64>>() {
            HeapValue::Range(range.start, range.end)
        } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
            HeapValue::InclusiveRange(*range.start(), *range.end())
        } else if let Some(lexicon) = value.read_lock::<Rc<Lexicon>>() {
            HeapValue::Lexicon(lexicon.list.as_ref().map(ToString::to_string))
        } else {
            self.losses += 1;
            HeapValue::Lost
        };
        self.heap.parts.push(part);
        self.heap.parts.len() - 1
    }

    fn variable(&mut self, variable: &Local) -> Option<usize> {
        let address = match variable {
            Local::Shared(shared) => Rc::as_ptr(shared).cast(),
            Local::Constant(constant) => Rc::as_ptr(constant).cast(),
            _ => return None,
        };
        Some(self.variables.insert_full(address, variable.clone()).0)
    }

    fn script(&mut self, unit: &Rc<Unit>) -> usize {
        self.scripts.insert_full(Rc::as_ptr(unit), unit.clone()).0
    }

    /// Writes all that has been given a number but no entry.
    fn catch_up(&mut self) {
        loop {
            if let Some((_, target)) = self.functions.get_index(self.heap.functions.len()) {
                let function = self.function(&target.clone());
                self.heap.functions.push(function);
            } else if let Some((_, variable)) = self.variables.get_index(self.heap.variables.len())
            {
                let kind = if matches!(variable, Local::Constant(_)) {
                    Variable::Constant
                } else {
                    Variable::Shared
                };
                let held = self.part(&variable.get().unwrap_or_default().into_dynamic());
                self.heap.variables.push(kind(held));
            } else if let Some((_, unit)) = self.scripts.get_index(self.heap.scripts.len()) {
                let script = self.saved_script(&unit.clone());
                self.heap.scripts.push(script);
            } else {
                return;
            }
        }
    }

    fn function(&mut self, target: &Target) -> Function {
        match target {
            Target::Closure {
                routine,
                captured,
                activation,
                guest,
            } => {
                let names = routine
                    .body
                    .free
                    .iter()
                    .map(|free| routine.body.name_of(free.variable).to_string());
                let captured = names
                    .zip(captured)
                    .filter_map(|(name, it)| Some((name, self.variable(it)?)))
                    .collect();
                let there = |object: Option<_>| {
                    object
                        .filter(|&it| self.snapshot.portable(&Value::Object(it)) != Value::Nothing)
                };
                let [this, actor, sender] =
                    [activation.this, activation.actor, activation.sender].map(there);
                let written_for = Activation {
                    this,
                    actor,
                    sender,
                    ..*activation
                };
                Function::Closure {
                    script: self.script(&routine.unit),
                    at: routine.body.spot,
                    captured,
                    written_for,
                    guest: *guest,
                }
            }
            Target::Named {
                name,
                unit: DefiningFile::Unit(unit),
            } => Function::Named {
                name: name.to_string(),
                script: self.script(unit),
            },
            Target::Named {
                name,
                unit: DefiningFile::Key(file),
            } => Function::Kept {
                name: name.to_string(),
                file: file.to_string(),
            },
            Target::Bound { object, message } => {
                self.snapshot.mention(*object);
                Function::Bound {
                    object: *object,
                    message: message.to_string(),
                }
            }
        }
    }

    fn saved_script(&mut self, unit: &Rc<Unit>) -> SavedScript {
        let Source {
            origin, name, text, ..
        } = &**unit.source();
        let is_saved = matches!(origin, Origin::File(_))
            && self
                .program
                .files
                .get(origin)
                .is_some_and(|it| it.unit.source().text == *text);
        let constants: BTreeMap<_, _> = unit.constants.borrow().clone().into_iter().collect();
        SavedScript {
            origin: origin.clone(),
            name: name.clone(),
            guest: unit.source().owner.guest(),
            text: (!is_saved).then(|| text.clone()),
            rank: unit.rank,
            imports: unit.imports.clone(),
            constants: constants
                .iter()
                .map(|(name, value)| (name.to_string(), self.part(&value.borrow())))
                .collect(),
        }
    }
}

/// A heap, as values again.
#[derive(Default)]
pub struct RestoredHeap {
    parts: Vec<Dynamic>,
    variables: Vec<Local>,
}

fn missing(what: &str, index: usize) -> Fault {
    Fault::new(format!(
        "it is damaged: its closures have no {what} {index}"
    ))
}

fn entry<T: Clone>(table: &[T], index: usize, what: &str) -> Outcome<T> {
    table
        .get(index)
        .cloned()
        .ok_or_else(|| missing(what, index))
}

impl RestoredHeap {
    pub fn value(&self, held: HeapIndex) -> Outcome<Dynamic> {
        entry(&self.parts, held, "part")
    }

    pub fn variable(&self, index: usize) -> Outcome<Local> {
        entry(&self.variables, index, "variable")
    }

    /// A part is inside at most one other, so a damaged save cannot make a value that doubles and
    /// doubles.
    fn take(&mut self, held: HeapIndex) -> Outcome<Dynamic> {
        self.parts
            .get_mut(held)
            .map(Dynamic::take)
            .ok_or_else(|| missing("part", held))
    }

    fn take_all(&mut self, parts: &[HeapIndex]) -> Outcome<Array> {
        parts.iter().map(|&held| self.take(held)).collect()
    }
}

impl Heap {
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.parts.iter_mut().filter_map(|part| {
            if let HeapValue::Data(data) = part {
                Some(data)
            } else {
                None
            }
        })
    }

    /// The objects that its functions name.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        let named = self.functions.iter().flat_map(|function| match *function {
            Function::Closure {
                written_for: it, ..
            } => [it.this, it.actor, it.sender],
            Function::Bound { object, .. } => [Some(object), None, None],
            Function::Named { .. } | Function::Kept { .. } => [None; 3],
        });
        named.flatten()
    }

    pub fn respell_paths(&mut self, paths: &SavedPaths) {
        for script in &mut self.scripts {
            paths.origin(&mut script.origin);
            paths.name(&mut script.name);
            paths.imports(&mut script.imports);
        }
        for function in &mut self.functions {
            if let Function::Kept { file, .. } = function {
                *file = paths.function_home(&file.as_str().into()).to_string();
            }
        }
    }

    pub(super) fn revive(
        &self,
        world: &World,
        text_of: impl Fn(&Origin) -> Outcome<String>,
    ) -> Outcome<RestoredHeap> {
        let unit = |it: &SavedScript| {
            let text = it.text.clone().map_or_else(|| text_of(&it.origin), Ok)?;
            let script = Script::parse(Source::by_guest(
                it.guest,
                it.origin.clone(),
                it.name.clone(),
                text,
            ))?;
            Ok(Unit::new(Rc::new(script), it.rank, it.imports.clone()))
        };
        let units = self.scripts.iter().map(unit).collect::<Outcome<Vec<_>>>()?;
        let blank = |it: &Variable| match it {
            Variable::Shared(_) => Local::Shared(CapturedVariable::new(world, Dynamic::UNIT)),
            Variable::Constant(_) => Local::Constant(Rc::default()),
        };
        let mut revived = RestoredHeap {
            parts: Vec::new(),
            variables: self.variables.iter().map(blank).collect(),
        };
        let targets = self
            .functions
            .iter()
            .map(|it| it.revive(&units, &revived).map(Rc::new))
            .collect::<Outcome<Vec<_>>>()?;
        for part in &self.parts {
            let value = match part {
                HeapValue::Data(data) => to_dynamic(data),
                HeapValue::Lost => Dynamic::UNIT,
                HeapValue::List(items) => revived.take_all(items)?.into(),
                HeapValue::Map(entries) => entries
                    .iter()
                    .map(|(key, &it)| Ok((key.into(), revived.take(it)?)))
                    .collect::<Outcome<Map>>()?
                    .into(),
                &HeapValue::Range(start, end) => Dynamic::from(start..end),
                &HeapValue::InclusiveRange(start, end) => Dynamic::from(start..=end),
                HeapValue::Lexicon(list) => {
                    Dynamic::from(Rc::new(Lexicon::new(list.as_ref().map(Into::into))))
                }
                HeapValue::Function { function, curried } => Dynamic::from(Procedure {
                    target: entry(&targets, *function, "function")?,
                    curried: revived.take_all(curried)?,
                }),
            };
            check_nesting(revived.parts.push_mut(value))?;
        }
        for (Variable::Shared(held) | Variable::Constant(held), local) in
            self.variables.iter().zip(revived.variables.clone())
        {
            match local {
                Local::Shared(variable) => drop(variable.value.replace(revived.take(*held)?)),
                Local::Constant(constant) => drop(constant.replace(revived.take(*held)?)),
                _ => {}
            }
        }
        for (script, unit) in self.scripts.iter().zip(units) {
            for (name, &it) in script.constants.iter() {
                revived
                    .take(it)
                    .map(|it| unit.set_constant(&name.into(), it))?;
            }
        }
        Ok(revived)
    }
}

impl Function {
    fn revive(&self, units: &[Rc<Unit>], revived: &RestoredHeap) -> Outcome<Target> {
        Ok(match self {
            Self::Closure {
                script,
                at,
                captured,
                written_for,
                guest,
            } => {
                let unit = entry(units, *script, "script")?;
                let body = unit
                    .script
                    .closure_at(*at)
                    .ok_or_else(|| missing("code at line", at.line as usize))?;
                let indexes = body
                    .free
                    .iter()
                    .map(|free| captured.get(body.name_of(free.variable).as_str()));
                let captured = indexes
                    .map(|it| it.map_or(Ok(Local::Unset), |&it| revived.variable(it)))
                    .collect::<Outcome<_>>()?;
                Target::Closure {
                    routine: Routine::new(&unit, body),
                    captured,
                    activation: *written_for,
                    guest: *guest,
                }
            }
            Self::Named { name, script } => Target::Named {
                name: name.into(),
                unit: DefiningFile::Unit(entry(units, *script, "script")?),
            },
            Self::Kept { name, file } => Target::Named {
                name: name.into(),
                unit: DefiningFile::Key(file.into()),
            },
            Self::Bound { object, message } => Target::Bound {
                object: *object,
                message: message.into(),
            },
        })
    }
}
