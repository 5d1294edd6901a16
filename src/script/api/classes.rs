//! Declaring classes, and what happens when one is declared twice.

use rhai::{Dynamic, Map};

use super::{Args, Primitive, primitive};
use crate::script::program::Declaration;
use crate::script::source::Location;
use crate::script::{Fault, Interpreter, Origin, Outcome, to_value};
use crate::world::{Symbol, Text, Value, WorldError};

pub const DECLARATIONS: &[Primitive] = &[primitive(
    "class(name, parents?, slots?)",
    "Declares a class. `parents` is a name or a list, and `slots` maps names to defaults.",
    declare,
)];

/// The runtime and the whole library stand on the classes declared in this folder.
const CORE: &str = "scripts/core/";

pub(super) fn slot_values(args: &Args, index: usize) -> Outcome<Vec<(Symbol, Value)>> {
    let Some(slots) = args.given(index) else { return Ok(Vec::new()) };
    let slots = slots.read_lock::<Map>().ok_or_else(|| args.wrong(index, "a map such as `#{ count: 0 }`"))?;
    let mut values = indexmap::IndexMap::with_capacity_and_hasher(slots.len(), rustc_hash::FxBuildHasher);
    for (spelling, value) in slots.iter() {
        let slot = Symbol::new(spelling);
        if values.insert(slot, to_value(value)?).is_some() {
            return Err(
                Fault::new(format!("the slot `{slot}` is given twice")).note("names of slots ignore letter case")
            );
        }
    }
    Ok(values.into_iter().collect())
}

fn declare(me: &Interpreter, args: &mut Args) -> Outcome {
    me.confinement.forbid("declare a class")?;
    let name = Symbol::new(&args.text(0)?);
    if !rhai::is_valid_identifier(name.as_str()) {
        return Err(args.wrong(0, "a word such as \"police_officer\""));
    }
    let slots_at = if args.values.len() == 2 && args.values[1].is_map() { 1 } else { 2 };
    let mut parents = match args.given(1).filter(|_| slots_at == 2).cloned() {
        Some(parents) if parents.is_array() => parents.cast::<rhai::Array>(),
        other => other.into_iter().collect(),
    };
    if parents.is_empty() && name.as_str() != "object" {
        parents.push("object".into());
    }
    let parents = parents
        .into_iter()
        .map(|parent| parent.try_cast::<Text>().map(|parent| Symbol::new(&parent)))
        .collect::<Option<_>>();
    let parents = parents.ok_or_else(|| args.wrong(1, "the name of a class, or a list of names"))?;
    let parents = me.forgive_unknown_parents(name, parents, args);
    me.declare_class(name, parents, slot_values(args, slots_at)?, (args.caller)())?;
    Ok(Dynamic::UNIT)
}

impl Interpreter {
    /// While checking, an unknown parent is noted and passed over, so that later mistakes are found too.
    fn forgive_unknown_parents(&self, name: Symbol, parents: Vec<Symbol>, args: &Args) -> Vec<Symbol> {
        let mut findings = self.loader.findings.borrow_mut();
        let (Some(findings), Some(&unknown)) =
            (&mut *findings, parents.iter().find(|&&it| self.world().class(it).is_err()))
        else {
            return parents;
        };
        findings.faults.push(self.unknown_class(unknown).at((args.caller)()));
        findings.orphans.push(name);
        vec![Symbol::new("object")]
    }

    pub(in crate::script) fn declare_class(
        &self,
        name: Symbol,
        parents: Vec<Symbol>,
        slots: Vec<(Symbol, Value)>,
        location: Location,
    ) -> Outcome<()> {
        let source = location.source.clone();
        let mut lowest_rank = 0;
        if let Some(old) = self.program().declaration(name) {
            let old_source = &old.location.source;
            if matches!(&old_source.origin, Origin::BuiltIn(path) if path.starts_with(CORE)) {
                return Err(Fault::new(format!("`{name}` can be extended, but not replaced"))
                    .help(format!("add methods with `fn {name}.message() {{ ... }}`, or declare a subclass: `class(\"my_{name}\", \"{name}\")`")));
            }
            let shuts_out = |(sealed, by): &&(Symbol, Location)| {
                self.world().inherits(*sealed, name) && by.source.origin != source.origin
            };
            if let Some((sealed, _)) =
                self.program().seals.iter().find(shuts_out).filter(|_| old_source.origin != source.origin)
            {
                return Err(Fault::new(format!("`{sealed}` is sealed, so `{name}` cannot be replaced"))
                    .help(format!("declare a subclass: `class(\"my_{name}\", \"{name}\")`")));
            }
            lowest_rank = old.lowest_rank;
            if ![&Origin::Prompt, &old_source.origin].contains(&&source.origin)
                && old_source.rank.get() <= source.rank.get()
            {
                lowest_rank = source.rank.get();
                if !self.loader.is_rerunning() {
                    self.note(&format!("{} replaces the class `{name}` from {}", source.name, old_source.name));
                }
            }
        }
        let before = self.program();
        self.edit_program(|program| {
            let rivals = program.declarations.entry(name).or_default();
            rivals.retain(|old| ![&Origin::Prompt, &source.origin].contains(&&old.location.source.origin));
            let at = rivals.partition_point(|old| old.location.source.rank.get() <= source.rank.get());
            rivals.insert(at, Declaration { parents, slots, location, lowest_rank });
        });
        // A script may catch the error, so a refused declaration must leave no trace.
        self.settle_class(name).inspect_err(|_| drop(self.set_program(before)))
    }

    /// Makes the world's class agree with the declaration that is in force, if any is left.
    pub(in crate::script) fn settle_class(&self, name: Symbol) -> Outcome<()> {
        self.dispatch.forget();
        let Some(Declaration { parents, slots, .. }) = self.program().declaration(name).cloned() else {
            self.world_mut().retire(name);
            return Ok(());
        };
        let outcome = self.world_mut().declare(name, parents, slots);
        outcome.map_err(|error| {
            if let WorldError::UnknownClass(parent) = error { self.unknown_class(parent) } else { error.into() }
        })
    }
}
