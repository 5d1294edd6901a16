//! A map that keeps the order of its keys, and whose copies share their contents.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxBuildHasher;

type Shared<K, V> = imbl::GenericHashMap<K, V, FxBuildHasher, imbl::shared_ptr::RcK>;

#[derive(Clone)]
pub struct OrderedMap<K, V> {
    entries: Shared<K, (u32, V)>,
    added: u32,
}

impl<K, V> Default for OrderedMap<K, V> {
    fn default() -> Self {
        Self {
            entries: Shared::default(),
            added: 0,
        }
    }
}

impl<K: Clone + Hash + Eq, V: Clone> OrderedMap<K, V> {
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.entries.get(key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key).map(|(_, value)| value)
    }

    pub fn get_or_insert(&mut self, key: K, value: impl FnOnce() -> V) -> &mut V {
        self.added += 1;
        &mut self
            .entries
            .entry(key)
            .or_insert_with(|| (self.added, value()))
            .1
    }

    /// A key that is there keeps its place.
    pub fn insert(&mut self, key: K, value: V) {
        *self.get_or_insert(key, || value.clone()) = value.clone();
    }

    pub fn remove(&mut self, key: &K) {
        self.entries.remove(key);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// In the order in which the keys first came.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_unstable_by_key(|(_, (order, _))| order);
        entries.into_iter().map(|(key, (_, value))| (key, value))
    }

    pub fn unordered_values(&self) -> impl Iterator<Item = &V> {
        self.entries.values().map(|(_, value)| value)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }
}
