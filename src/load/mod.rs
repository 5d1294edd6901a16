//! Loads files and lines: imports first, then the functions, then the statements in order.

mod class_download;
mod guests;
mod locate;
mod restore;
mod saved_closures;
mod saved_paths;
mod saved_program;
mod submissions;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

pub use class_download::SubmissionSet;
pub use guests::{digest_of, dismiss, invite_all};
pub use locate::script_at;
pub use restore::{Restored, restore};
pub use saved_closures::{Heap, HeapIndex, HeapWriter};
pub use saved_paths::SavedPaths;
pub use saved_program::Archive;
pub use submissions::{Receipt, Submission, load_in_any_order};

use crate::eval::{Context, GUEST_SHARE, Local, Mistake, Occasion, Operand, OutputLevel, TopLevel};
use crate::host::Host;
use crate::primitives::{is_declaration, settle_class};
use crate::program::{
    Effect, Imports, Loaded, Program, ProgramStep, StatementRecords, Unit, refusal, resolver,
};
use crate::reload::{self, Neighbour, Plan, blank_records};
use crate::report::{FailedStatement, Fault, Origin, Outcome, Owner, Source};
use crate::syntax::{Script, Statement};
use crate::world::{Symbol, Text};

const MAX_IMPORT_DEPTH: usize = 200;

thread_local! {
    /// A test or a match opens many worlds, which all stand on the same library.
    static BUILT_IN: RefCell<HashMap<Origin, Rc<Script>>> = RefCell::default();
}

fn parsed(source: Rc<Source>, host: &dyn Host) -> Outcome<Rc<Script>> {
    if !source.is_built_in() {
        return Script::parse(source).map(Rc::new);
    }
    let known = BUILT_IN.with_borrow(|all| all.get(&source.origin).cloned());
    if let Some(known) = known.filter(|it| it.source.text == source.text) {
        return Ok(known);
    }
    // A checkout's scripts may be in the middle of an edit.
    let script = Rc::new(match host.library_checkout() {
        Some(_) => Script::parse(source)?,
        None => Script::parse_lazily(source)?,
    });
    BUILT_IN.with_borrow_mut(|all| all.insert(script.source.origin.clone(), script.clone()));
    Ok(script)
}

/// Is told of a statement that failed, and answers whether to pass over it.
pub type ErrorFilter<'a> = &'a dyn Fn(&Statement, &Fault) -> bool;

/// One piece of loading, from the file or line that starts it to the last import.
pub struct Loader<'a> {
    me: &'a Context<'a>,
    /// Where an import typed at the prompt looks first.
    folder: &'a Path,
    /// The files being loaded, each imported by the one before.
    open: Vec<Rc<Source>>,
    /// While a save is being restored: the only place that the user's files come from.
    restoring: Option<&'a restore::Saved<'a>>,
    forgiver: Option<ErrorFilter<'a>>,
}

impl<'a> Loader<'a> {
    pub fn new(me: &'a Context<'a>, folder: &'a Path) -> Self {
        Self {
            me,
            folder,
            open: Vec::new(),
            restoring: None,
            forgiver: None,
        }
    }

    pub fn forgiving(self, forgiver: ErrorFilter<'a>) -> Self {
        Self {
            forgiver: Some(forgiver),
            ..self
        }
    }

    /// Loads a file that the user named, or loads it again.
    pub fn load(&mut self, origin: &Origin) -> Outcome<()> {
        if matches!(origin, Origin::BuiltIn(_)) && self.me.program().is_loaded(origin) {
            return Ok(());
        }
        let is_named = |step: &ProgramStep| matches!(step, ProgramStep::Load(it) if it == origin);
        // A file that came by an import still does after a reload, so a restart must not load it.
        let is_imported = self.me.program().is_loaded(origin)
            && !self.me.program().loads().any(|it| it == origin);
        self.load_file(origin)?;
        self.me.edit_program(|program| {
            if !is_imported && !program.steps.last().is_some_and(is_named) {
                program.steps.push_back(ProgramStep::Load(origin.clone()));
            }
        });
        Ok(())
    }

    fn load_file(&mut self, origin: &Origin) -> Outcome<()> {
        let (name, text) = self.read(origin)?;
        let guest = match origin {
            Origin::File(path) => self.me.program().guest_with_file(path).map(|it| it.guest),
            _ => None,
        };
        if guest.is_some() && text.len() > GUEST_SHARE.source_bytes {
            return Err(Fault::new(format!(
                "`{name}` is longer than a guest's share"
            )));
        }
        let source = Source::by_guest(guest, origin.clone(), name, text);
        let script = parsed(source, self.me.surroundings().host())?;
        self.check_spares_host(&script)?;
        self.open.push(script.source.clone());
        let me = self.me;
        let outcome = me
            .events()
            .hushed(OutputLevel::PrintOnly, || self.install(script));
        self.open.pop();
        outcome
    }

    fn install(&mut self, script: Rc<Script>) -> Outcome<()> {
        let me = self.me;
        let source = script.source.clone();
        let saved = self.restoring.and_then(|save| save.file(&source.origin));
        let imports = self.import_all(&script, saved.map(|file| &file.imports))?;
        let before = me.program();
        let old = before.files.get(&source.origin);
        let unit = Unit::new(
            script,
            old.map_or(before.last_rank + 1, |old| old.unit.rank),
            imports,
        );
        let mut loaded = Loaded {
            unit: unit.clone(),
            statement_records: Rc::default(),
            is_from_save: saved.is_some(),
        };
        let declared_before = me.edit_program(|program| {
            let declared = old.map(|old| program.forget(&old.unit)).unwrap_or_default();
            program.files.insert(source.origin.clone(), loaded.clone());
            program.define_all(&unit);
            declared
        });
        let mut top = TopLevel::new(&unit);
        let plan = self.plan(&unit.script, &before);
        let run = || match (self.restoring, plan) {
            (Some(save), _) => save.run_file(me, &mut top),
            (None, Some(plan)) => reload::apply(me, plan, &mut top, old.map(|old| &*old.unit)),
            (None, None) => Ok(self.run_statements(&mut top)?.1),
        };
        loaded.statement_records = Rc::new(match source.owner {
            // A method on another's class is the likeliest cause of whatever else fails.
            Owner::Guest(guest) => me
                .run_for(source.owner, Some(guest), Occasion::Loading, run)
                .map_err(|fault| method_on_anothers_class(me, &unit.script).unwrap_or(fault))?,
            _ => run()?,
        });
        top.export();
        me.edit_program(|program| program.files.insert(source.origin.clone(), loaded));
        for class in declared_before {
            reload::spare_typed_declaration(me, &before, class, &source);
            settle_class(me, class)?;
        }
        if old.is_some_and(|old| old.unit.source().text != source.text) {
            reload::tell_losses(me, &before, &source);
        }
        check_owners(me, &unit.script)
    }

    /// Nothing if none of the script has run before. Only a user's file is ever edited.
    fn plan(&self, script: &Script, before: &Program) -> Option<Plan> {
        let Origin::File(own) = self.restoring.is_none().then_some(&script.source.origin)? else {
            return None;
        };
        let others = before
            .files
            .values()
            .filter_map(|file| match file.unit.origin() {
                Origin::File(path)
                    if path != own && file.unit.source().owner == script.source.owner =>
                {
                    Some((file, path))
                }
                _ => None,
            });
        let current_statements = |(file, path): (&Loaded, &std::path::PathBuf)| {
            // A save that was made in another folder knows this very file by another path.
            let is_same_file = file.is_from_save && path.file_name() == own.file_name();
            let text = self
                .me
                .surroundings()
                .host()
                .read_text(path)
                .ok()
                .filter(|_| !is_same_file)
                .unwrap_or_default();
            let script =
                Script::parse(Source::new(Origin::File(path.clone()), String::new(), text));
            let script = script.map_or_else(|_| file.unit.script.clone(), Rc::new);
            script
                .statements
                .iter()
                .filter_map(|it| Some(it.excerpt.as_ref()?.text().into()))
                .collect::<HashSet<_>>()
        };
        let readers: Vec<_> = others
            .map(|other| (other.0, move || current_statements(other)))
            .collect();
        let neighbours: Vec<_> = readers
            .iter()
            .map(|(file, current_statements)| Neighbour {
                statement_records: &file.statement_records,
                current_statements,
            })
            .collect();
        let old = before.files.get(&script.source.origin);
        Some(Plan::new(old, script, &neighbours)).filter(|plan| old.is_some() || !plan.is_all_new())
    }

    /// A save knows what each import meant, so that none is looked for on disk.
    fn import_all(&mut self, script: &Script, known: Option<&Imports>) -> Outcome<Imports> {
        let import = |import: &crate::syntax::Import| {
            let origin = known.and_then(|known| known.get(import.path.as_str()).cloned());
            let origin =
                origin.map_or_else(|| self.locate_import(&import.path, &script.source), Ok);
            let origin = origin.and_then(|origin| self.import(&origin).map(|()| origin));
            Ok((
                import.path.to_string(),
                origin.map_err(|fault| fault.at(script.source.at(import.spot)))?,
            ))
        };
        script.imports.iter().map(import).collect()
    }

    fn import(&mut self, origin: &Origin) -> Outcome<()> {
        let open = &self.open;
        if let Some(start) = open.iter().position(|source| source.origin == *origin) {
            let names: Vec<_> = open[start..]
                .iter()
                .chain([&open[start]])
                .map(|source| source.name.as_str())
                .collect();
            return Err(
                Fault::new(format!("import cycle: {}", names.join(" imports "))).help(
                    "methods may use each other's classes without an import; only a parent class \
                     must be loaded first",
                ),
            );
        }
        if open.len() > MAX_IMPORT_DEPTH {
            return Err(Fault::new(format!(
                "imports are nested too deep: the limit is {MAX_IMPORT_DEPTH} files"
            )));
        }
        if self.me.program().is_loaded(origin) {
            Ok(())
        } else {
            self.load_file(origin)
        }
    }

    /// Answers the last statement's value, and what each did.
    fn run_statements(&self, top: &mut TopLevel) -> Outcome<(Operand, StatementRecords)> {
        let me = self.me;
        let script = top.unit().script.clone();
        let mut value = Operand::NOTHING;
        let mut present = Vec::new();
        for (statement, mut record) in script.statements.iter().zip(blank_records(&script)) {
            let first = me.world().made_count();
            let writes = me.world().write_count();
            let calls = me.load_watch().calls_on_world();
            let flow;
            (flow, record.work) = match record.excerpt {
                Some(_) => me.with_write_log(|| top.run(me, statement)),
                None => (top.run(me, statement), record.work),
            };
            let flow = flow.or_else(|fault| match self.forgiver {
                Some(forgives) if !fault.ends_command() && forgives(statement, &fault) => {
                    top.bind(statement, Operand::NOTHING);
                    Ok(ControlFlow::Continue(Operand::NOTHING))
                }
                _ if statement.excerpt.is_none() => Err(fault),
                _ => Err(fault.in_statement(FailedStatement {
                    location: script.source.at(statement.spot),
                    is_declaration: is_declaration(statement),
                })),
            })?;
            if me.world().write_count() != writes && !is_declaration(statement) {
                record.effect = Effect::Applied;
            }
            if me.load_watch().calls_on_world() != calls
                && !statement.is_constant()
                && record.excerpt.is_some()
            {
                record.value = top
                    .value_of(statement)
                    .and_then(|value| value.to_value().ok());
            }
            record.add(first..me.world().made_count());
            present.push(record);
            let is_last = flow.is_break();
            let (ControlFlow::Continue(latest) | ControlFlow::Break(latest)) = flow;
            value = latest;
            if is_last {
                break;
            }
        }
        Ok((
            value,
            StatementRecords {
                present,
                departed: Vec::new(),
            },
        ))
    }

    fn define_line(&mut self, script: Rc<Script>, known: Option<&Imports>) -> Outcome<TopLevel> {
        let imports = self.import_all(&script, known)?;
        let unit = Unit::new(script, self.me.program().last_rank + 1, imports);
        let aliases = unit
            .script
            .imports
            .iter()
            .filter_map(|it| it.alias.as_ref());
        let modules: Vec<_> = aliases
            .filter_map(|alias| Some((alias.clone(), unit.module(alias)?.clone())))
            .collect();
        if !unit.script.functions.is_empty() || !modules.is_empty() {
            self.me.edit_program(|program| {
                program.define_all(&unit);
                for (alias, origin) in modules {
                    program.typed_modules.insert(alias, origin);
                }
            });
        }
        Ok(TopLevel::new(&unit))
    }

    /// Runs a line typed at the prompt. `lend` gives it a variable for each name that it does not
    /// declare. Answers its value and its variables. A line that defines something is remembered
    /// for saves.
    pub fn run_line(
        &mut self,
        text: &str,
        lend: impl FnOnce(&[Text]) -> Vec<Local>,
    ) -> Outcome<(Operand, TopLevel)> {
        let me = self.me;
        let before = self.me.program();
        let guest = me.unit().source().owner.guest();
        let source = Source::by_guest(
            guest,
            me.unit().origin().clone(),
            "prompt".into(),
            text.into(),
        );
        let script = Rc::new(Script::parse(source)?);
        let defines = !script.functions.is_empty() || !script.imports.is_empty();
        if guest.is_some() && defines {
            return Err(guests_definition());
        }
        let mut top = self.define_line(script.clone(), None)?;
        let names: Vec<_> = script
            .body
            .free
            .iter()
            .map(|free| script.body.name_of(free.variable).clone())
            .collect();
        let lent = lend(&names);
        for (free, local) in script.body.free.iter().zip(&lent) {
            *top.variable(free.variable.index) = local.clone();
        }
        let (value, statement_records) = self.run_statements(&mut top)?;
        check_owners(me, &script)?;
        if !Rc::ptr_eq(&before, &me.program()) {
            // A save would run it again as the host's.
            if guest.is_some() {
                return Err(guests_definition());
            }
            let line = Loaded {
                unit: top.unit().clone(),
                statement_records: Rc::new(statement_records),
                is_from_save: false,
            };
            let value_at_start = |local: &Local| match local {
                Local::Shared(variable) => Some(variable.value_at_start(&me.world())),
                other => other.get().map(Operand::into_dynamic),
            };
            let used = names
                .into_iter()
                .zip(&lent)
                .filter_map(|(name, it)| Some((name, value_at_start(it)?)))
                .collect();
            me.edit_program(|program| program.steps.push_back(ProgramStep::Typed(line, used)));
        }
        Ok((value, top))
    }
}

fn guests_definition() -> Fault {
    refusal(
        "define or import anything at the prompt",
        "write it in one of your files, and send those",
    )
}

/// The refusal of a guest's first method on a class that it neither has nor declares.
fn method_on_anothers_class(me: &Context, script: &Script) -> Option<Fault> {
    let owner = script.source.owner;
    let guest = owner.guest()?;
    let world = me.world();
    script.functions.iter().find_map(|method| {
        let name = method.class?;
        let class = resolver::class_named(&world, name, owner);
        let is_declared = || {
            script
                .statements
                .iter()
                .any(|it| reload::declared_class(it) == Some(name))
        };
        let is_anothers =
            world.class(class).is_ok() && class.guest() != Some(guest) && !is_declared();
        is_anothers.then(|| {
            me.another_owners_class(class, "add a method to")
                .at(method.location())
        })
    })
}

/// A method may stand above its class's declaration, so this waits for the end of the script.
fn check_owners(me: &Context, script: &Script) -> Outcome<()> {
    if let Some(refusal) = method_on_anothers_class(me, script) {
        return Err(refusal);
    }
    let world = me.world();
    let is_unknown = |&name: &Symbol| {
        world
            .class(resolver::class_named(&world, name, script.source.owner))
            .is_err()
    };
    match script
        .functions
        .iter()
        .find_map(|function| Some((function, function.class.filter(is_unknown)?)))
    {
        Some((method, class))
            if matches!(
                class.text().as_str(),
                "string" | "array" | "map" | "bool" | "char"
            ) =>
        {
            let fault = Fault::new(format!(
                "there is no class called `{class}`, and of Rhai's own types only `int` and \
                 `float` take methods"
            ));
            Err(fault
                .help("a plain function that uses `this` can be called on any value")
                .at(method.location()))
        }
        Some((method, class)) => Err(me
            .explain(Mistake::UnknownClass(class))
            .note(format!("a method needs its class: `class(\"{class}\");`"))
            .at(method.location())),
        None => Ok(()),
    }
}
