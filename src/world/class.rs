//! Classes: their parents in C3 order, and their slots. Methods belong to the script layer.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::journal::Change;
use super::object::Slots;
use super::{ObjectId, Symbol, Value, World, WorldError};

#[derive(Clone)]
pub struct Class {
    pub name: Symbol,
    pub parents: Vec<Symbol>,
    pub own_slots: Vec<(Symbol, Value)>,
    /// The class itself, then its ancestors in the order that a message searches them.
    pub lineage: Vec<Symbol>,
    /// Whether it does not inherit `object`. Its instances are the library's machinery, and no part
    /// of the world's cast.
    pub is_inner: bool,
    pub(super) slots: IndexMap<Symbol, Slot, FxBuildHasher>,
    /// What a new instance starts with.
    pub(super) defaults: Slots,
    /// The default that each slot had when the class gained it, which is what older instances have
    /// there.
    pub(super) first_defaults: Slots,
}

#[derive(Clone)]
pub(super) struct Slot {
    pub index: u32,
    pub default: Value,
}

impl Class {
    /// The slots that it declares or inherits, but for the library's own.
    pub fn slot_names(&self) -> impl Iterator<Item = Symbol> {
        self.slots
            .keys()
            .copied()
            .filter(|slot| !slot.is_library_own())
    }

    /// Roughly the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let own = self
            .own_slots
            .iter()
            .map(|(_, default)| default.extent().bytes as usize);
        size_of::<Self>() + self.slots.len() * 4 * size_of::<Value>() + own.sum::<usize>()
    }

    /// What a new instance would take if it shared nothing.
    pub fn default_bytes(&self) -> u64 {
        self.defaults.iter().flatten().map(Value::bytes).sum()
    }

    pub fn default_of(&self, slot: Symbol) -> Option<&Value> {
        self.slots.get(&slot).map(|it| &it.default)
    }
}

pub type Classes = IndexMap<Symbol, Rc<Class>, FxBuildHasher>;

/// Where instances keep each slot. A position is never reused, so redeclaring a class touches no
/// object.
#[derive(Default)]
pub(super) struct Layouts(FxHashMap<Symbol, IndexSet<Symbol, FxBuildHasher>>);

impl Layouts {
    pub fn index(&mut self, class: Symbol, slot: Symbol) -> u32 {
        self.0.entry(class).or_default().insert_full(slot).0 as u32
    }

    pub fn slot_at(&self, class: Symbol, index: u32) -> Option<Symbol> {
        self.0.get(&class)?.get_index(index as usize).copied()
    }

    /// For a name that is about to be freed.
    pub fn forget(&mut self, name: Symbol) {
        self.0.remove(&name);
    }

    /// Drops the positions at the end of each layout that belong to slots for which `is_gone`
    /// holds.
    pub fn trim(&mut self, is_gone: impl Fn(Symbol) -> bool) {
        for layout in self.0.values_mut() {
            if let Some(first) = layout.iter().position(|&slot| is_gone(slot)) {
                layout.truncate(first);
            }
        }
    }

    pub fn width(&self, class: Symbol) -> usize {
        self.0.get(&class).map_or(0, IndexSet::len)
    }
}

impl World {
    pub fn classes(&self) -> &Classes {
        &self.classes
    }

    pub fn class(&self, name: Symbol) -> Result<&Rc<Class>, WorldError> {
        self.classes
            .get(&name)
            .ok_or(WorldError::UnknownClass(name))
    }

    pub fn lineage(&self, class: Symbol) -> &[Symbol] {
        self.classes.get(&class).map_or(&[], |class| &class.lineage)
    }

    pub fn is_inner(&self, id: ObjectId) -> bool {
        self.class_ever(id)
            .and_then(|class| self.classes.get(&class))
            .is_some_and(|class| class.is_inner)
    }

    pub fn inherits(&self, class: Symbol, ancestor: Symbol) -> bool {
        self.lineage(class).contains(&ancestor)
    }

    /// Declares a class, or declares it again, which also reorders all that inherits from it.
    pub fn declare(
        &mut self,
        name: Symbol,
        parents: Vec<Symbol>,
        own_slots: Vec<(Symbol, Value)>,
    ) -> Result<(), WorldError> {
        for &parent in &parents {
            if parent == name || self.class(parent)?.lineage.contains(&name) {
                return Err(WorldError::InheritsItself(name));
            }
        }
        let mut heirs: Vec<_> = match self.classes.get(&name) {
            Some(old) if old.parents == parents && old.own_slots == own_slots => return Ok(()),
            Some(_) => self
                .classes
                .values()
                .filter(|class| class.lineage[1..].contains(&name))
                .cloned()
                .collect(),
            None => Vec::new(),
        };
        heirs.sort_by_key(|class| class.lineage.len());
        let declared = Class {
            name,
            parents,
            own_slots,
            lineage: Vec::new(),
            is_inner: false,
            slots: IndexMap::default(),
            defaults: Slots::default(),
            first_defaults: self
                .classes
                .get(&name)
                .map(|old| old.first_defaults.clone())
                .unwrap_or_default(),
        };

        // Nothing is written until every heir is known to have an order.
        let mut changed = Classes::default();
        for mut class in [declared]
            .into_iter()
            .chain(heirs.into_iter().map(Rc::unwrap_or_clone))
        {
            let latest =
                |name: &Symbol| &**changed.get(name).unwrap_or_else(|| &self.classes[name]);
            class.lineage = linearize(&class, class.parents.iter().map(latest))?;
            class.is_inner = !class.lineage.contains(&Symbol::new("object"));
            class.slots.clear();
            let inherited = class.lineage[1..]
                .iter()
                .rev()
                .flat_map(|ancestor| &latest(ancestor).own_slots);
            for (slot, default) in inherited.chain(&class.own_slots) {
                class.slots.insert(
                    *slot,
                    Slot {
                        index: self.layouts.index(class.name, *slot),
                        default: default.clone(),
                    },
                );
            }
            let mut defaults = vec![None; self.layouts.width(class.name)];
            for slot in class.slots.values() {
                defaults[slot.index as usize] = Some(slot.default.clone());
            }
            let first_default = |(index, default): (usize, &Option<Value>)| {
                let earlier = class.first_defaults.get(index).and_then(Option::as_ref);
                default
                    .as_ref()
                    .map(|default| earlier.unwrap_or(default).clone())
            };
            class.first_defaults = defaults.iter().enumerate().map(first_default).collect();
            class.defaults = defaults.into();
            changed.insert(class.name, Rc::new(class));
        }
        for (name, class) in changed {
            self.write(Change::Class(
                name,
                Some((self.classes.len() as u32, class)),
            ));
        }
        Ok(())
    }

    /// Drops every trace of names that only rolled-back declarations used.
    pub fn forget_layouts(&mut self, names: &FxHashSet<Symbol>) {
        for &name in names.iter() {
            self.layouts.forget(name);
        }
        self.layouts.trim(|slot| names.contains(&slot));
    }

    /// Forgets a class, unless an object or another class still needs it.
    pub fn retire(&mut self, name: Symbol) {
        let has_heirs = self
            .classes
            .values()
            .any(|class| class.parents.contains(&name));
        if !has_heirs && self.objects.of_class(name).next().is_none() {
            self.write(Change::Class(name, None));
        }
    }
}

/// C3: repeatedly take the first head that no other list has in its tail.
fn linearize<'a>(
    class: &Class,
    parents: impl Iterator<Item = &'a Class>,
) -> Result<Vec<Symbol>, WorldError> {
    let mut lists: Vec<&[Symbol]> = parents.map(|parent| parent.lineage.as_slice()).collect();
    if let [only] = lists[..] {
        return Ok([&[class.name], only].concat());
    }
    lists.push(&class.parents);
    let mut lineage = vec![class.name];
    loop {
        lists.retain(|list| !list.is_empty());
        if lists.is_empty() {
            return Ok(lineage);
        }
        let mut heads = lists.iter().map(|list| list[0]);
        let next = heads.find(|head| lists.iter().all(|list| !list[1..].contains(head)));
        let next = next.ok_or(WorldError::UnorderableParents(class.name))?;
        lineage.push(next);
        for list in &mut lists {
            *list = list.strip_prefix(&[next]).unwrap_or(list);
        }
    }
}
