//! Which guest owns which objects, and which object a name means to each owner.

use super::{ObjectId, World, same_name, split_owner};
use crate::report::Guest;

impl World {
    /// With none, the object is the host's or the library's.
    #[inline]
    pub fn guest_of(&self, id: ObjectId) -> Option<Guest> {
        self.objects.get(id)?.guest
    }

    /// A guest's living objects, oldest first.
    pub fn objects_of(&self, guest: Guest) -> impl Iterator<Item = ObjectId> {
        let indexes = self.objects.by_guest.get(&guest).into_iter().flatten();
        indexes.map(|&index| self.objects.id(index))
    }

    pub fn count_of(&self, guest: Guest) -> usize {
        self.objects.by_guest.get(&guest).map_or(0, |all| all.len())
    }

    /// The object that the host means by a name.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.find_for(None, name)
    }

    /// The oldest of that name: the asker's own, or else the host's, or else any guest's.
    /// `ann::key` is Ann's.
    pub fn find_for(&self, asker: Option<Guest>, name: &str) -> Option<ObjectId> {
        let owned_by = |guest| self.named(name).find(|&it| self.guest_of(it) == guest);
        // A guest's grandfather clock must not be taken for the world's.
        let own = || owned_by(Some(asker.filter(|_| !same_name(name, "clock"))?));
        own()
            .or_else(|| owned_by(None))
            .or_else(|| self.named(name).next())
            .or_else(|| self.find_qualified(name))
    }

    fn find_qualified(&self, name: &str) -> Option<ObjectId> {
        let (owner, name) = split_owner(name)?;
        let is_meant = |guest: Guest| same_name(&guest.name(), owner);
        self.named(name)
            .find(|&it| self.guest_of(it).is_some_and(is_meant))
    }

    /// A name by which the host finds the object, unless an older one of its owner's has it too.
    pub fn name_for_host(&self, id: ObjectId) -> String {
        let name = self.name(id);
        match self.guest_of(id) {
            Some(guest) if self.find(&name) != Some(id) => format!("{guest}::{name}"),
            _ => name.to_string(),
        }
    }

    /// All that is inside an object, at any depth, the outer before the inner.
    pub fn all_inside(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut all = self.contents(id);
        let mut next = 0;
        while let Some(&holder) = all.get(next) {
            all.extend(self.contents(holder));
            next += 1;
        }
        all
    }

    /// What a guest's objects hold in their slots, and its timers in their arguments.
    pub fn bytes_stored_by(&self, guest: Guest) -> u64 {
        let objects = self.objects_of(guest).map(|id| &self.objects[id.index]);
        let slots = objects.flat_map(|object| object.slots.iter().flatten());
        let timers = self.timers_of(guest).flat_map(|(_, timer)| &timer.args);
        slots.chain(timers).map(|value| value.bytes()).sum()
    }
}
