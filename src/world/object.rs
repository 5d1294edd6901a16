//! Objects and their slots.

use std::ops::Range;
use std::rc::Rc;

use super::containment::Placement;
use super::journal::Change;
use super::name::name_hash;
use super::{Fact, Input, Symbol, Text, Value, World, WorldError, same_name};
use crate::report::Guest;

/// Older objects have smaller ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(super) index: u32,
    /// Tells this object from a later one that took its index after a rollback.
    pub(super) birth: u32,
}

impl ObjectId {
    /// How many objects were made before it.
    pub fn number(self) -> usize {
        self.index as usize
    }

    /// The id that the object at `index` has in a world where nothing was ever rolled back.
    pub(super) fn in_fresh_world(index: u32) -> Self {
        Self {
            index,
            birth: index.wrapping_add(1),
        }
    }
}

/// Where the instances of one class keep a slot.
#[derive(Clone, Copy)]
pub struct SlotIndex(pub u32);

pub(super) type Slots = Rc<[Option<Value>]>;

#[derive(Clone, PartialEq)]
pub(super) struct Object {
    pub index: u32,
    pub name: Text,
    pub class: Symbol,
    pub birth: u32,
    /// The 2 in `counter-2`: one more than the newest living instance of the class had.
    pub ordinal: u32,
    pub alive: bool,
    pub guest: Option<Guest>,
    pub placement: Option<Placement>,
    /// A slot gained after the object was made is absent, and reads as the default that it came
    /// with. Until one is written, they are shared with the class's other instances.
    pub slots: Slots,
}

impl Object {
    pub fn id(&self) -> ObjectId {
        ObjectId {
            index: self.index,
            birth: self.birth,
        }
    }
}

fn usual_name(class: Symbol, ordinal: u32) -> Text {
    format!("{}-{ordinal}", class.text().replace('_', "-")).into()
}

/// What errors call a destroyed object that has been forgotten.
const FORGOTTEN_NAME: &str = "an object from long ago";

impl World {
    pub fn make(&mut self, class: Symbol, name: Option<Text>) -> Result<ObjectId, WorldError> {
        self.make_for(class.guest(), class, name)
    }

    pub fn make_for(
        &mut self,
        guest: Option<Guest>,
        class: Symbol,
        name: Option<Text>,
    ) -> Result<ObjectId, WorldError> {
        let slots = self.class(class)?.defaults.clone();
        let newest = self.objects.of_class(class).next_back();
        let ordinal = newest.map_or(1, |index| self.objects[index].ordinal.saturating_add(1));
        let name = name.unwrap_or_else(|| usual_name(class, ordinal));
        let index = self.objects.made;
        if index == u32::MAX {
            return Err(WorldError::TooManyObjects);
        }
        self.objects.births = self.objects.births.wrapping_add(1);
        let birth = self.objects.births;
        self.add(Object {
            index,
            name,
            class,
            birth,
            ordinal,
            alive: true,
            guest,
            placement: None,
            slots,
        });
        let id = ObjectId { index, birth };
        self.list_write(Fact::Existence(id));
        Ok(id)
    }

    pub(super) fn add(&mut self, object: Object) {
        // The count is one cell, so only its first change since a savepoint needs an entry.
        if self.objects.made == self.journal.first_new() {
            self.write(Change::MadeCount(self.objects.made));
        }
        self.objects.made = object.index + 1;
        self.write(Change::Push(Box::new(object)));
    }

    /// Removes an object, with its timers and its place on every clock. What it held drops to where
    /// it was.
    pub fn destroy(&mut self, id: ObjectId) -> Result<(), WorldError> {
        let outside = self.location(id)?;
        for inner in self.contents(id) {
            self.put(inner, outside)?;
        }
        self.put(id, None)?;
        self.release_from_clocks(id);
        self.unseat(id);
        if self.time(id) > 0 {
            self.write(Change::Time(id.index, 0));
        }

        self.write(Change::Alive(id.index, false));
        self.list_write(Fact::Existence(id));
        Ok(())
    }

    /// Scripts cannot do this. It follows an edit to the file that made the object.
    pub fn rename(&mut self, id: ObjectId, name: Text) {
        self.write(Change::Name(id.index, name));
    }

    #[inline(always)]
    pub(super) fn living(&self, id: ObjectId) -> Result<&Object, WorldError> {
        match self.objects.get(id) {
            Some(object) if object.alive => Ok(object),
            _ => Err(self.why_not_living(id)),
        }
    }

    #[cold]
    fn why_not_living(&self, id: ObjectId) -> WorldError {
        match self.objects.get(id) {
            Some(object) => WorldError::Destroyed(object.name.clone(), object.guest),
            None if self.is_forgotten(id) => WorldError::Destroyed(FORGOTTEN_NAME.into(), None),
            None => WorldError::NeverMade,
        }
    }

    fn is_forgotten(&self, id: ObjectId) -> bool {
        id.index < self.objects.made && self.objects.at(id.index).is_none()
    }

    pub fn is_alive(&self, id: ObjectId) -> bool {
        self.objects.get(id).is_some_and(|object| object.alive)
    }

    #[inline]
    pub fn class_of(&self, id: ObjectId) -> Result<Symbol, WorldError> {
        Ok(self.living(id)?.class)
    }

    #[inline(always)]
    pub fn living_class(&self, id: ObjectId) -> Option<Symbol> {
        let object = self.objects.get(id)?;
        object.alive.then_some(object.class)
    }

    /// The class that an object has, or had when it was destroyed.
    pub fn class_ever(&self, id: ObjectId) -> Option<Symbol> {
        self.objects.get(id).map(|object| object.class)
    }

    pub fn is_a(&self, id: ObjectId, class: Symbol) -> bool {
        self.living_class(id)
            .is_some_and(|own| self.inherits(own, class))
    }

    pub fn name(&self, id: ObjectId) -> Text {
        match self.objects.get(id) {
            Some(object) => object.name.clone(),
            None if self.is_forgotten(id) => FORGOTTEN_NAME.into(),
            None => "(rolled back)".into(),
        }
    }

    /// Its name; or if that is only its class's with a number, the class's.
    pub fn unnumbered_name(&self, id: ObjectId) -> Text {
        match self.objects.get(id) {
            Some(object) if object.name == usual_name(object.class, object.ordinal) => {
                object.class.text()
            }
            _ => self.name(id),
        }
    }

    /// The class to show for an object, which may be gone.
    pub fn label(&self, id: ObjectId) -> Text {
        self.class_of(id)
            .map_or_else(|_| "destroyed".into(), Symbol::shown)
    }

    /// The living objects of that name, oldest first.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = ObjectId> {
        let hash = name_hash(name);
        let alike = self
            .objects
            .by_name
            .range((hash, 0)..)
            .take_while(move |entry| entry.0 == hash);
        alike
            .filter(move |entry| same_name(&self.objects[entry.1].name, name))
            .map(|entry| self.objects.id(entry.1))
            .filter(|&id| !self.is_inner(id))
    }

    pub fn by_number(&self, number: usize) -> Option<ObjectId> {
        self.objects.at(number.try_into().ok()?).map(Object::id)
    }

    /// Those that have these numbers and are not forgotten, oldest first.
    pub fn numbered(&self, numbers: Range<usize>) -> impl Iterator<Item = ObjectId> {
        let [start, end] =
            [numbers.start, numbers.end].map(|number| number.try_into().unwrap_or(u32::MAX));
        self.objects.numbered(start..end).iter().map(Object::id)
    }

    pub fn made_count(&self) -> usize {
        self.objects.made as usize
    }

    /// The living objects, and the destroyed ones that are not forgotten, oldest first.
    pub fn ever_made(&self) -> impl DoubleEndedIterator<Item = ObjectId> {
        self.objects.all().iter().map(Object::id)
    }

    /// The living objects, but for the inner ones.
    pub fn everything(&self) -> impl Iterator<Item = ObjectId> {
        self.ever_made()
            .filter(|&id| self.is_alive(id) && !self.is_inner(id))
    }

    /// The oldest of exactly this class that belongs to this guest, or with none, to the host.
    pub fn oldest_instance(&self, class: Symbol, guest: Option<Guest>) -> Option<ObjectId> {
        self.objects
            .of_class(class)
            .find(|&index| self.objects[index].guest == guest)
            .map(|index| self.objects.id(index))
    }

    /// The instances of a class and of its subclasses, oldest first.
    pub fn instances(&self, class: Symbol) -> Vec<ObjectId> {
        let family = self
            .classes
            .values()
            .filter(|it| it.lineage.contains(&class));
        let mut found: Vec<_> = family
            .flat_map(|it| self.objects.of_class(it.name))
            .map(|index| self.objects.id(index))
            .collect();
        found.sort();
        found
    }

    pub fn slot_index(&self, class: Symbol, slot: Symbol) -> Result<SlotIndex, WorldError> {
        self.class(class)?
            .slots
            .get(&slot)
            .map(|it| SlotIndex(it.index))
            .ok_or(WorldError::UnknownSlot { class, slot })
    }

    /// `id` must be alive, and `index` be for its class.
    #[inline]
    pub fn slot_at(&self, id: ObjectId, index: SlotIndex) -> &Value {
        self.note(Input::Slot(id.index, index.0));
        self.stored_at(id.index, index)
    }

    #[inline]
    pub(super) fn stored_at(&self, object: u32, index: SlotIndex) -> &Value {
        let object = &self.objects[object];
        match object.slots.get(index.0 as usize) {
            Some(Some(stored)) => stored,
            _ => self.default_at(object.class, index),
        }
    }

    #[cold]
    fn default_at(&self, class: Symbol, index: SlotIndex) -> &Value {
        let default = self
            .classes
            .get(&class)
            .and_then(|class| class.first_defaults.get(index.0 as usize)?.as_ref());
        default.unwrap_or(&Value::Nothing)
    }

    pub fn slot(&self, id: ObjectId, slot: Symbol) -> Result<&Value, WorldError> {
        Ok(self.slot_at(id, self.slot_index(self.class_of(id)?, slot)?))
    }

    /// The library's own slots of a living object, where they have been given a value.
    pub fn library_slots(&self, id: ObjectId) -> Vec<(Symbol, Value)> {
        let Ok(class) = self.class_of(id).and_then(|class| self.class(class)) else {
            return Vec::new();
        };
        let own = class.slots.iter().filter(|(name, _)| name.is_library_own());
        let values =
            own.map(|(&name, slot)| (name, self.slot_at(id, SlotIndex(slot.index)), &slot.default));
        values
            .filter(|(_, value, default)| value != default)
            .map(|(name, value, _)| (name, value.clone()))
            .collect()
    }

    /// Every other slot, with its value.
    pub fn slots(&self, id: ObjectId) -> Vec<(Symbol, Value)> {
        let Ok(class) = self.class_of(id).and_then(|class| self.class(class)) else {
            return Vec::new();
        };
        class
            .slot_names()
            .filter_map(|slot| Some((slot, self.slot(id, slot).ok()?.clone())))
            .collect()
    }

    /// What a slot holds, even one that the class no longer declares.
    pub fn stored_value(&self, id: ObjectId, slot: Symbol) -> Option<&Value> {
        let object = self.living(id).ok()?;
        let mut stored = (0..).zip(&*object.slots);
        stored
            .find(|&(index, _)| self.layouts.slot_at(object.class, index) == Some(slot))?
            .1
            .as_ref()
    }

    pub fn set_slot(&mut self, id: ObjectId, slot: Symbol, value: Value) -> Result<(), WorldError> {
        let index = self.slot_index(self.class_of(id)?, slot)?;
        *self.slot_mut(id, index) = value;
        Ok(())
    }

    /// Lends a slot to be changed in place, so that appending to a list does not copy it each time.
    #[inline]
    pub fn slot_mut(&mut self, id: ObjectId, index: SlotIndex) -> &mut Value {
        self.note(Input::Slot(id.index, index.0));
        if self.watched_writes.is_some() {
            self.list_slot_write(id, index);
        }
        let is_stored = matches!(
            self.objects[id.index].slots.get(index.0 as usize),
            Some(Some(_))
        );
        if !is_stored {
            let default = self.slot_at(id, index).clone();
            return self.open_slot(id.index, index.0).insert(default);
        }
        self.open_slot(id.index, index.0).get_or_insert_default()
    }

    /// Roughly the memory that the objects take.
    pub fn bytes(&self) -> usize {
        let slots = self
            .objects
            .all()
            .iter()
            .filter(|object| Rc::strong_count(&object.slots) == 1);
        let held = slots
            .flat_map(|object| object.slots.iter().flatten())
            .map(|value| value.extent().bytes as usize);
        self.objects.all().len() * 4 * size_of::<Object>() + held.sum::<usize>()
    }
}
