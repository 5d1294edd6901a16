//! Saves: one JSON file with the world, the prompt's variables and the user's own code.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Runtime;
use super::variables::Variables;
use crate::script::{Archive, Dynamic, Fault, Interpreter, Outcome, Scope, to_dynamic, to_value};
use crate::text::{opening_of, read_file_up_to, write_file};
use crate::world::{Circumstances, ObjectRecord, Symbol, Value, World, check_references};

const FORMAT: &str = "askworld-save";
const VERSION: u64 = 1;

/// Read first, so that a newer save is called that and not damaged.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    program: Archive,
    variables: BTreeMap<String, SavedVariable>,
    world: Circumstances,
    objects: Vec<ObjectRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedVariable {
    Value(Value),
    Constant(Value),
    /// One that a closure shares.
    Captured(Value),
    /// It holds a closure, which the typed line that made it makes again.
    Code,
}

/// Whether a file that the user offered as a world is meant as a save.
pub fn is_save(path: &Path) -> bool {
    match path.extension().and_then(|it| it.to_str()) {
        Some("rhai") => false,
        Some("json" | "save") => true,
        _ => opening_of(path).starts_with('{'),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    // Values check their own depth.
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).and_then(|it| reader.end().map(|()| it)).map_err(|error| match error.is_eof() {
        true => format!("it is cut short, at line {}", error.line()),
        false => format!("it is damaged: {error}"),
    })
}

fn read_save(text: &str) -> Result<Save, String> {
    if !text.trim_start().starts_with('{') {
        return Err(if text.trim().is_empty() { "it is empty" } else { "it is not an askworld save" }.into());
    }
    match parse::<Header>(text)? {
        Header { format, .. } if format.as_deref() != Some(FORMAT) => Err("it is not an askworld save".into()),
        Header { version: Some(VERSION), .. } => parse(text),
        Header { version: Some(version), .. } if version > VERSION => {
            Err(format!("it has format version {version}, from a newer askworld; this one reads version {VERSION}"))
        }
        _ => Err("it has no format version that exists".into()),
    }
}

impl Runtime {
    pub fn save(&self, path: &Path) -> Outcome<()> {
        if self.shelf.borrow().is_for_replay() {
            let mut bytes = Vec::new();
            self.write_save(&mut bytes).map_err(Fault::from_output)?;
            self.shelf.borrow_mut().set_stand_in(path, &String::from_utf8_lossy(&bytes));
            return Ok(());
        }
        if path.extension().is_some_and(|it| it == "rhai")
            || (path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) && !opening_of(path).contains(FORMAT))
        {
            return Err(Fault::new(format!("`{}` is not a save, so it is left alone", path.display()))
                .help("choose another name, such as `game.json`"));
        }
        self.shelf.borrow_mut().prepare_to_write(path, self.setup.limits.memory);
        Ok(crate::script::with_deep_stack(|| write_file(path, |file| self.write_save(file)))?)
    }

    /// Objects go one to a line as they are visited, so a large world is never held twice.
    pub(super) fn write_save(&self, out: &mut dyn Write) -> io::Result<()> {
        let world = self.interpreter.world();
        let snapshot = world.snapshot();
        let variables: BTreeMap<_, _> = self
            .variables
            .iter()
            .map(|variable| {
                let saved = match to_value(&variable.value).map(|value| snapshot.portable(&value)) {
                    Ok(value) if variable.is_constant => SavedVariable::Constant(value),
                    Ok(value) if variable.shared.is_some() => SavedVariable::Captured(value),
                    Ok(value) => SavedVariable::Value(value),
                    Err(_) => SavedVariable::Code,
                };
                (variable.name.as_str(), saved)
            })
            .collect();
        write!(out, "{{\n\"format\": \"{FORMAT}\",\n\"version\": {VERSION},\n\"program\": ")?;
        serde_json::to_writer_pretty(&mut *out, &self.interpreter.archive())?;
        write!(
            out,
            ",\n\"variables\": {},\n\"world\": {},\n\"objects\": [",
            serde_json::to_string(&variables)?,
            serde_json::to_string(&snapshot.circumstances())?
        )?;
        for (index, record) in snapshot.objects().enumerate() {
            out.write_all(if index == 0 { b"\n  " } else { b",\n  " })?;
            serde_json::to_writer(&mut *out, &record)?;
        }
        out.write_all(b"\n]\n}\n")
    }

    /// Builds the saved world beside the running one, which a failure leaves alone.
    pub fn restore(&mut self, path: &Path) -> Outcome<()> {
        let stand_in = self.shelf.borrow().stand_in(path).map(|text| text.to_string());
        let text = stand_in.map_or_else(|| read_file_up_to(path, self.setup.limits.memory), Ok)?;
        self.shelf.borrow_mut().note_opening(path);
        let cannot = |problem: &str| format!("cannot restore `{}`: {problem}", path.display());
        let save =
            crate::script::with_deep_stack(|| read_save(&text)).map_err(|problem| Fault::new(cannot(&problem)))?;
        drop(text);
        let (interpreter, variables) = self.rebuild(save).map_err(|fault| fault.reworded(cannot))?;
        self.replace_world(&format!(":restore {}", path.display()), interpreter, variables);
        if self.shelf.borrow().is_for_replay() {
            return self.reload_within_latest_step();
        }
        self.pass_over_edits();
        if self.is_at_terminal() && !self.passed_over.is_empty() {
            self.interpreter
                .note("the save runs its own copy of files that have been edited since; `:reload` brings the edits in");
        }
        Ok(())
    }

    fn rebuild(&self, save: Save) -> Outcome<(Rc<Interpreter>, Variables)> {
        let damaged = |problem| Fault::new(format!("it is damaged: {problem}"));
        for variable in save.variables.values() {
            if let SavedVariable::Value(value) | SavedVariable::Constant(value) | SavedVariable::Captured(value) =
                variable
            {
                check_references(value, save.objects.len()).map_err(damaged)?;
            }
        }
        save.program.values().try_for_each(|value| check_references(value, save.objects.len())).map_err(damaged)?;
        let interpreter = self.new_interpreter();
        *interpreter.world_mut() = World::restore(save.world, save.objects).map_err(damaged)?;
        let (scope, mut problems) = interpreter.rebuild(save.program)?;
        let mut world = interpreter.world_mut();
        for class in world.undeclared_classes() {
            world.declare(class, vec![Symbol::new("object")], Vec::new())?;
            problems
                .push(format!("no script declares the class `{class}` any more, so its instances are plain objects"));
        }
        world.settle();
        problems.extend(world.undeclared_slots().iter().map(|(class, slot)| {
            format!("the class `{class}` has no slot `{slot}` any more, so its saved values were left out")
        }));
        drop(world);
        let variables = restore_variables(save.variables, scope, &mut problems);
        problems.iter().for_each(|problem| interpreter.note(problem));
        Ok((interpreter, variables))
    }
}

fn restore_variables(
    saved: BTreeMap<String, SavedVariable>,
    mut retyped: Scope,
    problems: &mut Vec<String>,
) -> Variables {
    let mut variables = Variables::default();
    for (name, variable) in saved {
        let is_constant = matches!(variable, SavedVariable::Constant(_));
        let value = match (variable, retyped.get_mut(&name)) {
            (SavedVariable::Captured(value), Some(shared)) => {
                shared.write_lock::<Dynamic>().into_iter().for_each(|mut seen| *seen = to_dynamic(&value));
                shared.clone()
            }
            (SavedVariable::Value(value) | SavedVariable::Constant(value) | SavedVariable::Captured(value), _) => {
                to_dynamic(&value)
            }
            (SavedVariable::Code, _) => match retyped.get(&name).filter(|it| to_value(it).is_err()) {
                Some(code) => code.clone(),
                None => {
                    problems.push(format!("the variable `{name}` held a closure that could not be made again"));
                    continue;
                }
            },
        };
        variables.store(name.into(), &value, is_constant);
    }
    variables
}
