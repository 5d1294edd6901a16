//! Tells an edited statement that only gives its object another name from one that makes a new object.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;

use super::deeds::{Deed, Effect};
use super::matching::Placed;
use crate::world::Text;

pub struct Renaming {
    dropped: Vec<Option<Placed>>,
    /// Places in `dropped`, by gap and likeness, and by text.
    alike: HashMap<(usize, String), VecDeque<usize>>,
    by_text: HashMap<String, VecDeque<usize>>,
    /// Each new name, with the old one.
    pub old_names: IndexMap<Text, Text>,
}

impl Renaming {
    pub fn new(dropped: Vec<Placed>) -> Self {
        let (mut alike, mut by_text) = (HashMap::<_, VecDeque<_>>::new(), HashMap::<_, VecDeque<_>>::new());
        for (at, Placed { deed, gap }) in dropped.iter().enumerate() {
            alike.entry((*gap, deed.likeness())).or_default().push_back(at);
            if deed.effect == Effect::Applied {
                by_text.entry(deed.text.clone()).or_default().push_back(at);
            }
        }
        Self { dropped: dropped.into_iter().map(Some).collect(), alike, by_text, old_names: IndexMap::new() }
    }

    /// The dropped statement whose place a new one seems to take.
    pub fn predecessor(&mut self, deed: &Deed, gap: usize) -> Option<&Deed> {
        let at = self.alike.get_mut(&(gap, deed.likeness()))?.pop_front()?;
        Some(&self.dropped[at].as_ref()?.deed)
    }

    /// Whether, with the old names, this is a statement that the edit dropped. That one is then accounted for.
    pub fn explains(&mut self, deed: &Deed) -> bool {
        let old_name =
            |(at, part): (usize, _)| self.old_names.get(part).filter(|_| at % 2 == 1).map_or(part, Text::as_str);
        let old_text = deed.text.split('"').enumerate().map(old_name).collect::<Vec<_>>().join("\"");
        self.by_text.get_mut(&old_text).and_then(VecDeque::pop_front).and_then(|at| self.dropped[at].take()).is_some()
    }

    pub fn unexplained(self) -> impl Iterator<Item = Placed> {
        self.dropped.into_iter().flatten()
    }
}
