//! Defines a save's program again around its restored world, and leaves that world as it is.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::saved_closures::RestoredHeap;
use super::saved_program::{
    ArchivedClass, ArchivedContract, ArchivedFile, ArchivedStep, Named, records_from_made,
};
use super::{Archive, Heap, Loader};
use crate::eval::{Context, Local, Machine, Operand, OutputLevel, TopLevel, to_dynamic};
use crate::library;
use crate::primitives::{declare_class, is_declaration, settle_class};
use crate::program::{
    Declaration, Effect, GuestRecord, Loaded, ProgramStep, StatementChanges, StatementRecord,
    StatementRecords, Term, resolver,
};
use crate::reload::{ObjectReuse, RunningStatement, Trial, declared_class};
use crate::report::{Fault, Origin, Outcome, Source};
use crate::syntax::{Script, Statement};
use crate::world::{Symbol, Text};

/// A damaged save could have a class that inherits from itself.
const MOST_GENERATIONS: usize = 100;

pub(super) struct Saved<'a> {
    archive: &'a Archive,
    heap: &'a RestoredHeap,
}

pub struct Restored {
    pub heap: RestoredHeap,
    /// The variables that the typed lines left. Format 1 has no other record of a closure.
    pub retyped: BTreeMap<Text, Local>,
    /// What could not be defined.
    pub problems: Vec<String>,
}

pub fn restore(machine: &Machine, archive: &Archive, heap: &Heap) -> Outcome<Restored> {
    let none = RestoredHeap::default();
    let text_of = |origin: &Origin| match origin {
        Origin::File(path) => Saved {
            archive,
            heap: &none,
        }
        .text_of(path)
        .map(|(_, text)| text),
        _ => Err(Fault::new("it is damaged: a closure has no text")),
    };
    let heap = heap.revive(&machine.world(), text_of)?;
    let (mut retyped, mut problems) = Default::default();
    let saved = Saved {
        archive,
        heap: &heap,
    };
    machine.events().hushed(OutputLevel::Silent, || {
        saved.take_steps(machine, &mut retyped, &mut problems)
    })?;
    Ok(Restored {
        heap,
        retyped,
        problems,
    })
}

impl Saved<'_> {
    pub fn file(&self, origin: &Origin) -> Option<&ArchivedFile> {
        self.archive
            .files
            .iter()
            .find(|file| matches!(origin, Origin::File(path) if *path == file.path))
    }

    /// A file's name and text.
    pub fn text_of(&self, path: &Path) -> Outcome<(String, String)> {
        let file = self
            .file(&Origin::File(path.into()))
            .map(|file| (file.name.clone(), file.lines.join("\n")));
        file.ok_or_else(|| Fault::new(format!("it lacks the text of `{}`", path.display())))
    }

    fn take_steps(
        &self,
        machine: &Machine,
        retyped: &mut BTreeMap<Text, Local>,
        problems: &mut Vec<String>,
    ) -> Outcome<()> {
        let steps = &self.archive.steps;
        let load = |origin: &Origin| machine.transact(|me| self.loader(me).load(origin)).0;
        for (index, step) in steps.iter().enumerate() {
            match step {
                // The save has only a file's last text, which may need what came after its first
                // loading.
                ArchivedStep::Load(origin) => load(origin).or_else(|fault| {
                    let is_again = |later: &ArchivedStep| matches!(later, ArchivedStep::Load(it) if it == origin);
                    if steps[index + 1..].iter().any(is_again) { Ok(()) } else { Err(fault) }
                })?,
                ArchivedStep::Invite { guest, root, files } => {
                    let record = GuestRecord {
                        guest: *guest,
                        root: root.clone(),
                        files: Vec::new(),
                        left_out: None,
                    };
                    let admit = |me: &Context| {
                        let mut loader = self.loader(me);
                        loader.import(&library::guests_script())?;
                        loader.admit(record, files.clone())
                    };
                    machine.transact(admit).0?;
                }
                ArchivedStep::Typed { text, .. } => {
                    if let Err(fault) = machine.transact(|me| self.retype(me, step, retyped)).0 {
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
        let files = self
            .archive
            .files
            .iter()
            .map(|file| Origin::File(file.path.clone()));
        for origin in self
            .archive
            .built_in
            .iter()
            .cloned()
            .map(Origin::BuiltIn)
            .chain(files)
        {
            if !machine.program().is_loaded(&origin) {
                load(&origin)?;
            }
        }
        let finish = |me: &Context| {
            me.edit_program(|program| program.is_restored = true);
            for class in self.archive.classes.iter() {
                reinstate(me, class)?;
            }
            for contract in self.archive.contracts.iter() {
                self.reinstate_condition(me, contract)?;
            }
            self.archive
                .files
                .iter()
                .try_for_each(|file| self.reinstate_exports(me, file))
        };
        machine.transact(finish).0
    }

    fn loader<'a>(&'a self, me: &'a Context) -> Loader<'a> {
        Loader {
            restoring: Some(self),
            ..Loader::new(me, Path::new(""))
        }
    }

    fn values(
        &self,
        data: &Named<crate::world::Value>,
        held: &Named<super::HeapIndex>,
    ) -> Outcome<BTreeMap<Text, rhai::Dynamic>> {
        let data = data
            .iter()
            .map(|(name, value)| Ok((name.into(), to_dynamic(value))));
        data.chain(
            held.iter()
                .map(|(name, &held)| Ok((name.into(), self.heap.value(held)?))),
        )
        .collect()
    }

    pub fn run_file(&self, me: &Context, top: &mut TopLevel) -> Outcome<StatementRecords> {
        let script = top.unit().script.clone();
        let file = self.file(top.unit().origin());
        let mut statement_records = records_from_made(&script, file.map_or(&[], |file| &file.made));
        for (&at, value) in file.iter().flat_map(|file| &file.values) {
            if let Some(record) = statement_records.get_mut(at) {
                record.value = Some(value.clone());
            }
        }
        let constants = file
            .map(|file| self.values(&file.constants, &file.held_constants))
            .transpose()?;
        self.run_again(me, top, statement_records, &constants.unwrap_or_default())
    }

    /// Runs each statement for its declarations, and takes back its effect on the world.
    fn run_again(
        &self,
        me: &Context,
        top: &mut TopLevel,
        mut present: Vec<StatementRecord>,
        constants: &BTreeMap<Text, rhai::Dynamic>,
    ) -> Outcome<StatementRecords> {
        let script = top.unit().script.clone();
        let reuse = ObjectReuse::new(&me.world());
        for (statement, record) in script.statements.iter().zip(&mut present) {
            reuse.begin(&me.world(), RunningStatement::Unchanged(record));
            let mut trial = Trial::run(me, top, statement, &reuse, &[]);
            trial.take_back(me, record);
            record.effect = if trial.had_effect {
                Effect::Applied
            } else {
                Effect::None
            };
            // The statement's slot writes cannot be recovered from a world that has since been
            // played. A fresh load supplies them before any reload.
            record.work = StatementChanges {
                slot_writes: Vec::new(),
                acts: trial.work.acts,
            };
            // A guest's verb or contract may name another guest's class, which has gone.
            let is_essential = is_declaration(statement)
                && (me.guests().paying().is_none() || declared_class(statement).is_some());
            if let Some(fault) = &trial.fault
                && (fault.ends_command()
                    || (is_essential && !self.declare_as_saved(me, top, statement)?))
            {
                return Err(fault.clone());
            }
            let constant = record
                .variable
                .as_ref()
                .filter(|_| statement.is_constant())
                .and_then(|name| constants.get(name));
            let remembered = constant
                .map(Operand::copy_of)
                .or_else(|| record.value.as_ref().map(Operand::from));
            trial.bind(top, statement, record, remembered);
        }
        Ok(StatementRecords {
            present,
            departed: Vec::new(),
        })
    }

    /// For a `class(...)` whose arguments can no longer be worked out. Answers whether it was one.
    fn declare_as_saved(
        &self,
        me: &Context,
        top: &TopLevel,
        statement: &Statement,
    ) -> Outcome<bool> {
        let owner = top.unit().source().owner;
        let name = declared_class(statement).map(|name| resolver::class_to_declare(name, owner));
        let Some(class) = name.and_then(|name| self.class(name)) else {
            return Ok(false);
        };
        self.declare_parents(me, class, MOST_GENERATIONS)?;
        let shape = (
            class.parents.clone(),
            class.slots.clone().into_iter().collect(),
        );
        let unit = top.unit();
        declare_class(
            me,
            class.name,
            shape,
            unit.source().at(statement.spot),
            unit.rank,
        )
        .map(|()| true)
    }

    fn class(&self, name: Symbol) -> Option<&ArchivedClass> {
        self.archive.classes.iter().find(|class| class.name == name)
    }

    /// A guest's class may inherit from that of a guest who has since been replaced or sent away.
    fn declare_parents(
        &self,
        me: &Context,
        class: &ArchivedClass,
        generations: usize,
    ) -> Outcome<()> {
        for &parent in &class.parents {
            let is_missing = parent.guest().is_some() && me.world().class(parent).is_err();
            if let Some(parent) = self.class(parent).filter(|_| is_missing && generations > 0) {
                self.declare_parents(me, parent, generations - 1)?;
                reinstate(me, parent)?;
            }
        }
        Ok(())
    }

    fn retype(
        &self,
        me: &Context,
        step: &ArchivedStep,
        scope: &mut BTreeMap<Text, Local>,
    ) -> Outcome<()> {
        let ArchivedStep::Typed {
            text,
            imports,
            variables,
            held_variables,
            constants,
            held_constants,
            made,
        } = step
        else {
            return Ok(());
        };
        let script = Rc::new(Script::parse(Source::typed(text))?);
        let used = self.values(variables, held_variables)?;
        for (name, value) in &used {
            // A variable that one closure has captured is the same variable for the next.
            if !matches!(scope.get(name), Some(Local::Shared(_))) {
                scope.insert(name.clone(), Local::Own(Operand::copy_of(value)));
            }
        }
        let mut top = self.loader(me).define_line(script.clone(), Some(imports))?;
        for free in &script.body.free {
            *top.variable(free.variable.index) = scope
                .get(script.body.name_of(free.variable))
                .cloned()
                .unwrap_or_default();
        }
        let statement_records = Rc::new(self.run_again(
            me,
            &mut top,
            records_from_made(&script, made),
            &self.values(constants, held_constants)?,
        )?);
        let line = Loaded {
            unit: top.unit().clone(),
            statement_records,
            is_from_save: true,
        };
        scope.extend(top.into_variables());
        me.edit_program(|program| {
            program
                .steps
                .push_back(ProgramStep::Typed(line, used.into_iter().collect()))
        });
        Ok(())
    }

    /// A condition gets back the variables that it had captured.
    fn reinstate_condition(&self, me: &Context, saved: &ArchivedContract) -> Outcome<()> {
        let closure = self.heap.value(saved.condition)?;
        me.edit_program(|program| {
            let contract = program
                .contracts
                .get_mut(&saved.class)
                .into_iter()
                .flatten()
                .filter(|it| !it.location.source.is_built_in());
            if let Some(contract) = contract
                .filter(|it| it.promise == saved.promise)
                .nth(saved.nth)
                && let Term::Requires(_, it) | Term::Ensures(_, it) | Term::Invariant(it) =
                    &mut Rc::make_mut(contract).term
            {
                it.closure = closure;
            }
        });
        Ok(())
    }

    fn reinstate_exports(&self, me: &Context, file: &ArchivedFile) -> Outcome<()> {
        let exports = self
            .values(&file.exports, &file.held_exports)?
            .into_iter()
            .map(|(name, it)| (name, Rc::new(it.into())));
        if let Some(loaded) = me.program().files.get(&Origin::File(file.path.clone())) {
            loaded.unit.exports.borrow_mut().extend(exports);
        }
        Ok(())
    }
}

/// Gives a class the defaults that it had, or declares it if no script does any more.
fn reinstate(me: &Context, saved: &ArchivedClass) -> Outcome<()> {
    if me.program().declaration(saved.name).is_none() {
        me.store().invalidate_caches();
        return Ok(me.world_mut().declare(
            saved.name,
            saved.parents.clone(),
            saved.slots.clone().into_iter().collect(),
        )?);
    }
    me.edit_program(|program| {
        // An edit to the class's file overrode what was typed, but the save has only that file's
        // last text.
        let is_as_saved = |it: &Rc<Declaration>| {
            it.parents == saved.parents
                && it.slots.iter().map(|(slot, _)| slot).eq(saved.slots.keys())
        };
        if let Some(rivals) = program.declarations.get_mut(&saved.name)
            && let [.., from_file, typed] = &rivals[..]
            && typed.location.source.origin == Origin::Prompt
            && !is_as_saved(typed)
            && is_as_saved(from_file)
        {
            rivals.pop();
        }
        let latest = program
            .declarations
            .get_mut(&saved.name)
            .and_then(|rivals| rivals.last_mut());
        let slots = latest
            .into_iter()
            .flat_map(|it| &mut Rc::make_mut(it).slots);
        for (slot, default) in slots {
            *default = saved.slots.get(slot).unwrap_or(default).clone();
        }
    });
    settle_class(me, saved.name)
}
