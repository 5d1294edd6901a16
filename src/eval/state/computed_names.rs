//! The names of classes, slots and messages that scripts have made from text. They go when nothing
//! needs them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::world::{Lease, Symbol, World};

#[derive(Default)]
pub(in crate::eval) struct ComputedNames {
    /// These last as long as the world, since its history may mention them.
    kept: FxHashMap<Symbol, Lease>,
    /// First met in the running command.
    recent: FxHashMap<Symbol, Lease>,
}

impl ComputedNames {
    pub fn intern(&mut self, name: &str) -> Symbol {
        let (symbol, lease) = Lease::take(name);
        if let Some(lease) = lease.filter(|_| !self.kept.contains_key(&symbol)) {
            self.recent.insert(symbol, lease);
        }
        symbol
    }

    /// After a command that declared something.
    pub fn keep_recent(&mut self) {
        self.kept.extend(self.recent.drain());
    }

    /// After any other, when only a timer or a question can still hold one. Answers whether any was
    /// freed.
    pub fn free_recent(&mut self, world: &mut World) -> bool {
        if self.recent.is_empty() {
            return false;
        }
        let timers = world.timers().map(|(_, timer)| timer.message);
        for message in timers.chain(world.all_questions().map(|question| question.message)) {
            self.kept.extend(self.recent.remove_entry(&message));
        }
        let freed: FxHashSet<_> = std::mem::take(&mut self.recent).into_keys().collect();
        world.forget_layouts(&freed);
        !freed.is_empty()
    }
}
