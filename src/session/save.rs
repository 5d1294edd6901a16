//! Saves: one JSON file with the world, the prompt's variables and the user's own code.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Session;
use super::guests::invite_setups;
use super::variables::Variables;
use crate::eval::{
    Context, Local, Machine, Operand, OutputLevel, PROTOCOL_STATES, with_deep_stack,
};
use crate::host::{Entry, Host};
use crate::library;
use crate::load::{Archive, Heap, HeapIndex, HeapWriter, Restored, SavedPaths, restore};
use crate::report::{Fault, Guest, Outcome};
use crate::world::{
    ObjectId, ObjectRecord, PROTOCOL_PASTS, Patch, PatchedWorld, Snapshot, Symbol, Text, TimerIds,
    Value, World, WorldRecord,
};

const FORMAT: &str = "askworld-save";
const VERSION: u64 = 3;

/// Read when the whole cannot be, so that a newer save is called that and not damaged.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Save {
    format: String,
    version: u64,
    program: Archive,
    variables: BTreeMap<String, SavedVariable>,
    #[serde(default)]
    closures: Heap,
    world: WorldRecord,
    objects: Vec<ObjectRecord>,
}

/// All of a save that is not the world.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCode {
    program: Archive,
    variables: BTreeMap<String, SavedVariable>,
    closures: Option<Heap>,
}

/// What some commands wrote. It has the code only if they changed that.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavePatch {
    pub world: Patch,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<SavedCode>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedVariable {
    Value(Value),
    Constant(Value),
    /// It is not plain data, and is among the `closures`.
    Held(HeapIndex),
    /// It is itself among their variables.
    Shared(usize),
    /// In format 1: one that a closure shares.
    Captured(Value),
    /// In format 1: it holds a closure, which the typed line that made it makes again.
    Code,
}

/// All the values that a save has outside its world.
fn values_of_code<'a>(
    program: &'a mut Archive,
    variables: &'a mut BTreeMap<String, SavedVariable>,
    closures: &'a mut Heap,
) -> impl Iterator<Item = &'a mut Value> {
    let variables = variables
        .values_mut()
        .filter_map(|variable| match variable {
            SavedVariable::Value(value)
            | SavedVariable::Constant(value)
            | SavedVariable::Captured(value) => Some(value),
            _ => None,
        });
    variables
        .chain(program.values_mut())
        .chain(closures.values_mut())
}

impl Save {
    fn values_outside_world(&mut self) -> impl Iterator<Item = &mut Value> {
        values_of_code(&mut self.program, &mut self.variables, &mut self.closures)
    }

    /// Brings it up to date. `timer_ids` are those of the world that it was made of.
    pub(super) fn patched(
        mut self,
        timer_ids: &TimerIds,
        patches: &[String],
    ) -> Result<Self, String> {
        for value in self.values_outside_world() {
            timer_ids.restore_in(value);
        }
        let mut world = PatchedWorld::new(self.world, self.objects, timer_ids);
        for text in patches {
            let patch = parse::<SavePatch>(text)?;
            world.apply(patch.world);
            if let Some(code) = patch.code {
                self.program = code.program;
                self.variables = code.variables;
                self.closures = code.closures.unwrap_or_default();
            }
        }
        let outside = values_of_code(&mut self.program, &mut self.variables, &mut self.closures);
        (self.world, self.objects) = world.finish(outside);
        Ok(self)
    }

    pub(super) fn leave_out_code_of(&mut self, guest: Guest) {
        self.program.leave_out_code_of(guest);
    }

    pub(super) fn respell_paths(&mut self, paths: &SavedPaths) {
        self.program.respell_paths(paths);
        self.closures.respell_paths(paths);
        let respell =
            |value: &mut Value| *value = value.with_paths(&|home| paths.function_home(home));
        self.values_outside_world().for_each(respell);
        self.world.values_mut().for_each(respell);
        self.objects
            .iter_mut()
            .flat_map(ObjectRecord::values_mut)
            .for_each(respell);
    }
}

/// Forgets the destroyed objects that a save would not hold, once there are many.
pub(super) fn forget_destroyed(machine: &Context, variables: &Variables) {
    if !machine.world().has_much_to_forget() || !machine.world().has_destroyed() {
        return;
    }
    let mentions = {
        let world = machine.world();
        let program = machine.program();
        let snapshot = world.snapshot(&Text::clone);
        let mut heap = HeapWriter::new(&snapshot, &program);
        saved_variables(variables, &mut heap, |_| {});
        Archive::of(&program, &world, &mut heap);
        drop(heap);
        snapshot.into_mentions()
    };
    machine.world_mut().forget_destroyed(mentions);
}

/// `tell_loss` hears of each variable that holds something which no save can keep.
fn saved_variables(
    variables: &Variables,
    heap: &mut HeapWriter,
    tell_loss: impl Fn(&str),
) -> BTreeMap<String, SavedVariable> {
    let mut saved = BTreeMap::new();
    for variable in variables.iter() {
        let local = &*variable.local;
        let losses = heap.losses;
        let value = local.get().unwrap_or_default();
        let data = value.to_value().map(|data| heap.snapshot.portable(&data));
        let entry = match (local, data) {
            (Local::Constant(_), Ok(data)) => Some(SavedVariable::Constant(data)),
            _ if local.is_captured() || matches!(local, Local::Constant(_)) => {
                heap.add_variable(local).map(SavedVariable::Shared)
            }
            (_, Ok(data)) => Some(SavedVariable::Value(data)),
            (_, Err(_)) => Some(SavedVariable::Held(heap.add(&value.into_dynamic()))),
        };
        if heap.losses > losses {
            tell_loss(&variable.name);
        }
        saved.extend(entry.map(|entry| (variable.name.to_string(), entry)));
    }
    saved
}

/// Whether a file that the user offered as a world is meant as a save.
pub fn is_save(host: &dyn Host, path: &Path) -> bool {
    match path.extension().and_then(|it| it.to_str()) {
        Some("rhai") => false,
        Some("json" | "save") => true,
        _ => host.opening_of(path).starts_with('{'),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    // Values check their own depth.
    reader.disable_recursion_limit();
    T::deserialize(&mut reader)
        .and_then(|it| reader.end().map(|()| it))
        .map_err(|error| match error.is_eof() {
            true => format!("it is cut short, at line {}", error.line()),
            false => format!("it is damaged: {error}"),
        })
}

pub(super) fn read_save(text: &str) -> Result<Save, String> {
    if !text.trim_start().starts_with('{') {
        return Err(if text.trim().is_empty() {
            "it is empty"
        } else {
            "it is not an askworld save"
        }
        .into());
    }
    let save = parse::<Save>(text);
    let header = match &save {
        Ok(save) => Header {
            format: Some(save.format.clone()),
            version: Some(save.version),
        },
        Err(_) => parse(text)?,
    };
    match header {
        Header { format, .. } if format.as_deref() != Some(FORMAT) => {
            Err("it is not an askworld save".into())
        }
        Header {
            version: Some(1..=VERSION),
            ..
        } => save,
        Header {
            version: Some(version),
            ..
        } if version > VERSION => Err(format!(
            "it has format version {version}, from a newer askworld; this one reads up to \
             {VERSION}"
        )),
        _ => Err("it has no format version that exists".into()),
    }
}

/// Whether a file may be written over. A save that is cut short or damaged has still begun as one.
fn begins_as_save(opening: &str) -> bool {
    let mut tokens = opening
        .trim_start()
        .strip_prefix('{')
        .into_iter()
        .flat_map(|rest| rest.splitn(2, ':'));
    let mut next = || {
        serde_json::Deserializer::from_str(tokens.next()?)
            .into_iter::<String>()
            .next()?
            .ok()
    };
    next().as_deref() == Some("format") && next().as_deref() == Some(FORMAT)
}

impl Session {
    /// Where saves are read and written.
    fn save_host(&self) -> Rc<dyn Host> {
        self.replay_saves
            .borrow()
            .stand_in
            .clone()
            .unwrap_or_else(|| self.setup.host.clone())
    }

    pub fn save(&self, path: &Path) -> Outcome<()> {
        let host = self.save_host();
        let limit = self.setup.limits.memory;
        let is_empty = || host.read(path, 1).is_ok_and(|start| start.is_empty());
        // A tool may have put the keys in another order.
        let is_whole_save = || {
            host.read_text_up_to(path, limit).is_ok_and(|text| {
                with_deep_stack(|| parse::<Header>(&text))
                    .is_ok_and(|header| header.format.as_deref() == Some(FORMAT))
            })
        };
        let is_other_work = host.entry(path) == Some(Entry::File)
            && !is_empty()
            && !begins_as_save(&host.opening_of(path))
            && !is_whole_save();
        if is_other_work || path.extension().is_some_and(|it| it == "rhai") {
            return Err(Fault::new(format!(
                "`{}` is not a save, so it is left alone",
                path.display()
            ))
            .help("choose another name, such as `game.json`"));
        }
        self.replay_saves
            .borrow_mut()
            .prepare_to_write(&*host, path, limit);
        Ok(with_deep_stack(|| {
            host.write_with(path, &mut |file| self.write_save(path, file))
        })?)
    }

    pub(super) fn saved_code(&self, snapshot: &Snapshot, paths: &SavedPaths) -> SavedCode {
        let program = self.machine.program();
        let mut heap = HeapWriter::new(snapshot, &program);
        let tell_loss = |name: &str| {
            self.machine.events().note(format!(
                "a save cannot keep the iterator in `{name}`, which comes back as `()`"
            ))
        };
        let variables = saved_variables(&self.variables, &mut heap, tell_loss);
        let mut archive = Archive::of(&program, &self.machine.world(), &mut heap);
        archive.respell_paths(paths);
        let mut closures = heap.finish();
        if let Some(closures) = &mut closures {
            closures.respell_paths(paths);
        }
        SavedCode {
            program: archive,
            variables,
            closures,
        }
    }

    /// Objects go one to a line as they are visited, so a large world is never held twice.
    pub(super) fn write_save(&self, path: &Path, out: &mut dyn Write) -> io::Result<()> {
        let world = self.machine.world();
        let paths = SavedPaths::for_writing(self.host(), path);
        let respell_path = |home: &Text| paths.function_home(home);
        let snapshot = world.snapshot(&respell_path);
        let code = self.saved_code(&snapshot, &paths);
        let variables = serde_json::to_string(&code.variables)?;
        write!(
            out,
            "{{\n\"format\": \"{FORMAT}\",\n\"version\": {VERSION},\n\"program\": "
        )?;
        serde_json::to_writer_pretty(&mut *out, &code.program)?;
        write!(out, ",\n\"variables\": {variables},\n")?;
        if let Some(heap) = code.closures {
            writeln!(out, "\"closures\": {},", serde_json::to_string(&heap)?)?;
        }
        write!(
            out,
            "\"world\": {},\n\"objects\": [",
            serde_json::to_string(&snapshot.circumstances())?
        )?;
        for (index, record) in snapshot.objects().enumerate() {
            out.write_all(if index == 0 { b"\n  " } else { b",\n  " })?;
            serde_json::to_writer(&mut *out, &record)?;
        }
        out.write_all(b"\n]\n}\n")
    }

    /// Builds the saved world beside the running one, which a failure leaves alone.
    fn restore_as_saved(&mut self, path: &Path) -> Outcome<()> {
        let text = self
            .save_host()
            .read_text_up_to(path, self.setup.limits.memory)?;
        self.replay_saves
            .borrow_mut()
            .note_opening(self.host(), path);
        let cannot = |problem: &str| format!("cannot restore `{}`: {problem}", path.display());
        let mut save =
            with_deep_stack(|| read_save(&text)).map_err(|problem| Fault::new(cannot(&problem)))?;
        drop(text);
        save.respell_paths(&SavedPaths::for_reading(self.host(), path));
        for paths in self.move_to_overlays(&save).into_iter().flatten() {
            save.respell_paths(&paths);
        }
        let (machine, variables) = self.rebuild(save).map_err(|fault| fault.reworded(cannot))?;
        self.replace_world(&format!(":restore {}", path.display()), machine, variables);
        Ok(())
    }

    /// A file that is loaded over a save, and has the name of one in it, shows where its scripts
    /// are now.
    fn move_to_overlays(&self, save: &Save) -> Option<[SavedPaths; 2]> {
        let overlays: Vec<_> = self
            .setup
            .overlays
            .iter()
            .map(|file| self.host().resolve(file))
            .collect();
        if save.program.paths().any(|saved| overlays.contains(saved)) {
            return None;
        }
        overlays.iter().find_map(|overlay| {
            let saved = save
                .program
                .paths()
                .find(|saved| saved.file_name() == overlay.file_name())?;
            Some(SavedPaths::for_moving(saved, overlay))
        })
    }

    /// Goes on from a save, which may be an earlier edition's, with this edition's code. A failure
    /// changes nothing.
    pub(super) fn adopt(&mut self, save: &Path, is_own: bool) -> Outcome<()> {
        let identity = |session: &Self| {
            let program = session.machine.program();
            let fact = |name| program.title_page().and_then(|page| page.text(name));
            (fact("title"), fact("ifid"), program.first_world().cloned())
        };
        let mark = self.mark();
        let (title, ifid, world) = identity(self);
        let outcome = self.restore_as_saved(save).and_then(|()| {
            let (its_title, its_ifid, its_world) = identity(self);
            let has_another_title = its_title.is_some_and(|it| Some(it) != title);
            let has_same_ifid = ifid.is_some() && its_ifid == ifid;
            if its_world != world || has_another_title && !has_same_ifid && !is_own {
                return Err(Fault::new("it is a save of another game"));
            }
            self.reload_within_latest_step()?;
            self.machine.transact(|me| invite_setups(me, &self.setup)).0
        });
        outcome.inspect_err(|_| self.take_back_to(mark))
    }

    pub(super) fn restore(&mut self, path: &Path) -> Outcome<()> {
        self.restore_as_saved(path)?;
        if self.replay_saves.borrow().stand_in.is_some() {
            return self.reload_within_latest_step();
        }
        self.pass_over_edits();
        if self.is_at_terminal() && !self.passed_over.is_empty() {
            self.machine.events().note(
                "the save runs its own copy of files that have been edited since; `:reload` \
                 brings the edits in",
            );
        }
        Ok(())
    }

    pub(super) fn rebuild(&self, mut save: Save) -> Outcome<(Rc<Machine>, Variables)> {
        let damaged = |problem| Fault::new(format!("it is damaged: {problem}"));
        let mut mentioned: Vec<_> = save.closures.objects().map(Value::Object).collect();
        mentioned.extend(save.values_outside_world().map(|value| value.clone()));
        let marks: Vec<_> = save
            .objects
            .iter_mut()
            .flat_map(ObjectRecord::take_marks)
            .collect();
        mentioned.extend(marks.iter().map(|(.., value)| value.clone()));
        let world = World::restore(save.world, save.objects).map_err(damaged)?;
        mentioned
            .iter()
            .try_for_each(|value| world.check_references(value))
            .map_err(damaged)?;
        let machine = self
            .setup
            .machine(self.console.clone(), self.advice.clone());
        *machine.outside().world_mut() = world;
        let mut restored = restore(&machine, &save.program, &save.closures)?;
        let mut problems = std::mem::take(&mut restored.problems);
        let mut world = machine.outside().world_mut();
        for class in world.undeclared_classes() {
            world.declare(class, vec![Symbol::new("object")], Vec::new())?;
            problems.push(format!(
                "no script declares the class `{class}` any more, so its instances are plain \
                 objects"
            ));
        }
        world.settle();
        problems.extend(world.undeclared_slots().iter().map(|(class, slot)| {
            format!(
                "the class `{class}` has no slot `{slot}` any more, so its saved values were left \
                 out"
            )
        }));
        drop(world);
        machine.store().invalidate_caches();
        if save.version < VERSION {
            machine.transact(|me| upgrade_marks(me, marks)).0?;
        }
        let variables =
            restore_variables(save.variables, restored, &machine.world(), &mut problems)?;
        machine.store().invalidate_caches();
        for problem in problems.iter() {
            machine.events().note(problem);
        }
        Ok((machine, variables))
    }
}

/// Before format 3, the runtime and the library kept facts about an object beside its slots.
fn upgrade_marks(me: &Context, marks: Vec<(ObjectId, Text, Value)>) -> Outcome<()> {
    let mut for_library = BTreeMap::<ObjectId, BTreeMap<Text, Value>>::new();
    for (object, key, value) in marks {
        match (key.strip_prefix("past of "), value) {
            (Some(key), past) => {
                me.set_protocol_entry(object, PROTOCOL_PASTS, &key.into(), past)?
            }
            (None, state @ Value::Blob(_)) => {
                me.set_protocol_entry(object, PROTOCOL_STATES, &key, state)?
            }
            (None, value) => drop(for_library.entry(object).or_default().insert(key, value)),
        }
    }
    me.events().hushed(OutputLevel::Silent, || {
        library::upgrade_old_save(me, for_library)
    })
}

fn restore_variables(
    saved: BTreeMap<String, SavedVariable>,
    restored: Restored,
    world: &World,
    problems: &mut Vec<String>,
) -> Outcome<Variables> {
    let mut variables = Variables::default();
    for (name, variable) in saved {
        let local = match (variable, restored.retyped.get(name.as_str())) {
            (SavedVariable::Captured(value), Some(Local::Shared(shared))) => {
                *shared.value.borrow_mut() = Operand::from(&value).into_dynamic();
                Local::Shared(shared.clone())
            }
            (SavedVariable::Value(value) | SavedVariable::Captured(value), _) => {
                Local::Own((&value).into())
            }
            (SavedVariable::Constant(value), _) => Local::constant((&value).into()),
            (SavedVariable::Held(held), _) => Local::Own(restored.heap.value(held)?.into()),
            (SavedVariable::Shared(index), _) => restored.heap.variable(index)?,
            (SavedVariable::Code, Some(code))
                if code
                    .get()
                    .is_some_and(|it| !it.to_value().is_ok_and(|data| !data.has_behaviour())) =>
            {
                code.clone()
            }
            (SavedVariable::Code, _) => {
                problems.push(format!(
                    "the variable `{name}` held a closure that could not be made again"
                ));
                continue;
            }
        };
        variables.store(name.into(), local, world);
    }
    Ok(variables)
}
