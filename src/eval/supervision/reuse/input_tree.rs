//! Finds the record whose inputs all hold what they hold now.
//!
//! Work is deterministic, so two runs of it read the same inputs in the same order until one of
//! those differs. Their records share that beginning, and fork there.

use crate::world::{Heeds, Input, Reading, World};

/// A fork that has more ways drops its oldest, since they are gone through one by one.
const MOST_WAYS: usize = 200;

pub type Readings = Vec<(Input, Reading)>;

pub struct InputTree<T> {
    shared: Readings,
    end: End<T>,
}

enum End<T> {
    Unknown,
    Record(T),
    Fork(Input, Vec<(Reading, InputTree<T>)>),
}

impl<T> Default for InputTree<T> {
    fn default() -> Self {
        Self {
            shared: Vec::new(),
            end: End::Unknown,
        }
    }
}

impl<T> InputTree<T> {
    pub fn find(&self, world: &World, heeds: Heeds) -> Option<&T> {
        let mut tree = self;
        loop {
            let mut shared = tree.shared.iter();
            if !shared.all(|(input, reading)| world.still_reads(*input, reading, heeds)) {
                return None;
            }
            match &tree.end {
                End::Unknown => return None,
                End::Record(record) => return Some(record),
                End::Fork(input, ways) => {
                    let now = world.reading(*input, heeds);
                    tree = &ways.iter().rfind(|(reading, _)| *reading == now)?.1;
                }
            }
        }
    }

    /// Answers how many of the readings had to be stored.
    pub fn insert(&mut self, mut readings: Readings, record: T) -> usize {
        let mut tree = self;
        let mut at = 0;
        loop {
            let pairs = tree.shared.iter().zip(&readings[at..]);
            let alike = pairs.take_while(|(old, new)| old == new).count();
            at += alike;
            if alike < tree.shared.len() {
                tree.fork_at(alike);
            }
            let goes_on = matches!(
                (&tree.end, readings.get(at)),
                (End::Fork(input, _), Some((next, _))) if input == next
            );
            if !goes_on {
                let count = readings.len() - at;
                tree.shared.reserve_exact(count);
                tree.shared.extend(readings.drain(at..));
                tree.end = End::Record(record);
                return count;
            }
            tree = tree.way_for(&readings[at].1);
            at += 1;
        }
    }

    /// Turns the shared reading at `position` into a fork that has one way.
    fn fork_at(&mut self, position: usize) {
        let rest = Self {
            shared: self.shared.split_off(position + 1),
            end: std::mem::replace(&mut self.end, End::Unknown),
        };
        if let Some((input, reading)) = self.shared.pop() {
            self.end = End::Fork(input, vec![(reading, rest)]);
        }
        self.shared.shrink_to_fit();
    }

    /// The way of its fork that has this reading, which is added if there is none.
    fn way_for(&mut self, reading: &Reading) -> &mut Self {
        let End::Fork(_, ref mut ways) = self.end else {
            return self;
        };
        match ways.iter().rposition(|(it, _)| it == reading) {
            Some(known) => &mut ways[known].1,
            None => {
                if ways.len() >= MOST_WAYS {
                    ways.remove(0);
                }
                &mut ways.push_mut((reading.clone(), Self::default())).1
            }
        }
    }
}
