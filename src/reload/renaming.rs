//! Accounts for the statements that an edit dropped. One may have come back with only its objects'
//! names changed.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;

use super::plan::{Dropped, queues, words};
use crate::program::{Effect, StatementRecord};
use crate::syntax::Word;
use crate::world::Text;

pub struct Renaming {
    pub dropped: Vec<Dropped>,
    is_explained: Vec<bool>,
    by_words: HashMap<Vec<Word>, VecDeque<usize>>,
    /// Each new name, with the old one.
    pub old_names: IndexMap<Text, Text>,
}

impl Renaming {
    pub fn new(dropped: Vec<Dropped>) -> Self {
        let applied = dropped
            .iter()
            .enumerate()
            .filter(|(_, it)| it.record.effect == Effect::Applied);
        let by_words = queues(applied.map(|(at, it)| (words(&it.record), at)));
        Self {
            is_explained: vec![false; dropped.len()],
            dropped,
            by_words,
            old_names: IndexMap::new(),
        }
    }

    /// Whether, with the old names, this is a statement that the edit dropped. That one is then
    /// accounted for.
    pub fn explains(&mut self, record: &StatementRecord) -> bool {
        let as_before = |word| match word {
            Word::Quoted(name) => Word::Quoted(self.old_names.get(&name).cloned().unwrap_or(name)),
            code => code,
        };
        let at = self
            .by_words
            .get_mut(&words(record).into_iter().map(as_before).collect::<Vec<_>>())
            .and_then(VecDeque::pop_front);
        at.inspect(|&at| self.account_for(at)).is_some()
    }

    pub fn account_for(&mut self, at: usize) {
        self.is_explained[at] = true;
    }

    pub fn unexplained(self) -> impl Iterator<Item = Dropped> {
        self.dropped
            .into_iter()
            .zip(self.is_explained)
            .filter_map(|(it, is_explained)| (!is_explained).then_some(it))
    }
}
