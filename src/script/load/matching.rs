//! Which statements of a file have run before: in its last text, or in a file that they were moved from.
//!
//! A statement is known by its text, so it may move, and its comments and layout may change.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::deeds::{Deed, Effect, tidy};
use super::ripple::Ripple;
use crate::script::syntax::{Script, compact};
use crate::script::{Interpreter, Origin, Program, Source};
use crate::text::read_file;

#[derive(Default)]
pub struct Comparison {
    pub statements: Vec<Matched>,
    /// The statements that had an effect, and that this edit changed or deleted.
    pub dropped: Vec<Placed>,
    pub departed: Vec<Deed>,
    pub ripple: Ripple,
}

pub struct Matched {
    pub deed: Deed,
    pub is_new: bool,
}

impl Matched {
    fn take_over(&mut self, earlier: Deed) {
        *self = Self { deed: Deed { text: std::mem::take(&mut self.deed.text), ..earlier }, is_new: false };
    }
}

/// A deed, and its place among the statements that an edit left alone: the count of those before it.
pub struct Placed {
    pub deed: Deed,
    pub gap: usize,
}

impl Comparison {
    /// For a save's own copy of a script, in which nothing is new.
    pub fn with_itself(script: &Script) -> Self {
        let mut saved = script.source.deeds.take().present.into_iter();
        let same = script.blank_deeds().into_iter().map(|blank| {
            let Deed { made, value, .. } = saved.next().unwrap_or_default();
            Matched { deed: Deed { made, value, ..blank }, is_new: false }
        });
        Self { statements: same.collect(), ..Self::default() }
    }

    pub fn is_all_new(&self) -> bool {
        self.statements.iter().all(|it| it.is_new)
    }

    pub fn into_deeds(self) -> Vec<Deed> {
        self.statements.into_iter().map(|it| it.deed).collect()
    }

    /// Pairs the statements before and after the edited part, so that of two alike the pasted one is the new one.
    fn pair_ends(&mut self, old: &mut [Option<Deed>]) {
        let join = |(new, old): (&mut Matched, &mut Option<Deed>)| {
            old.take_if(|old| new.is_new && old.text == new.deed.text).map(|old| new.take_over(old))
        };
        self.statements.iter_mut().zip(old.iter_mut()).map_while(join).for_each(drop);
        self.statements.iter_mut().rev().zip(old.iter_mut().rev()).map_while(join).for_each(drop);
    }

    /// Pairs new statements with those in `old` that have the same `key`, and takes these out.
    fn pair(&mut self, old: &mut [Option<Deed>], key: impl Fn(&str) -> String) {
        let mut by_key = HashMap::<_, VecDeque<_>>::new();
        for (at, deed) in old.iter().enumerate().filter_map(|(at, deed)| Some((at, deed.as_ref()?))) {
            by_key.entry(key(&deed.text)).or_default().push_back(at);
        }
        let has_candidates = !by_key.is_empty();
        for statement in self.statements.iter_mut().filter(|it| has_candidates && it.is_new) {
            let at = by_key.get_mut(&key(&statement.deed.text)).and_then(VecDeque::pop_front);
            if let Some(deed) = at.and_then(|at| old[at].take()) {
                statement.take_over(deed);
            }
        }
    }
}

impl Interpreter {
    /// `before` is the program without this text of the file.
    pub(super) fn compare(&self, script: &Script, before: &Program) -> Comparison {
        let previous = before.files.get(&script.source.origin);
        let statements = script.blank_deeds().into_iter().map(|deed| Matched { deed, is_new: true }).collect();
        let mut comparison = Comparison { statements, ..Comparison::default() };
        if let Some(previous) = previous {
            let deeds = previous.deeds.borrow();
            let mut old: Vec<_> = deeds.present.iter().chain(&deeds.departed).cloned().map(Some).collect();
            comparison.pair_ends(&mut old[..deeds.present.len()]);
            comparison.pair(&mut old, str::to_owned);
            comparison.pair(&mut old, |text| compact(&self.engine, text));
            comparison.departed = old.split_off(deeds.present.len()).into_iter().flatten().collect();
            let (mut gap, elsewhere) = (0, LazyCell::new(|| deeds_elsewhere(previous, before)));
            for deed in old {
                match deed {
                    None => gap += 1,
                    Some(deed)
                        if deed.effect == Effect::None
                            || elsewhere.contains(&(deed.text.clone(), deed.made.clone())) => {}
                    Some(deed) => comparison.dropped.push(Placed { deed, gap }),
                }
            }
            comparison.ripple = Ripple::new(script, previous, before);
        }
        let mut given_up = given_up_elsewhere(&comparison, &script.source, before);
        comparison.pair(&mut given_up, str::to_owned);
        comparison
    }
}

fn others<'a>(source: &'a Source, program: &'a Program) -> impl Iterator<Item = &'a Source> {
    program.files.values().map(|it| &**it).filter(|it| it.origin != source.origin && !it.is_built_in())
}

/// A statement that has moved is found in its new file with the same objects.
fn deeds_elsewhere(source: &Source, program: &Program) -> HashSet<(String, Vec<Range<usize>>)> {
    let deeds = others(source, program).flat_map(|other| other.deeds.borrow().present.clone());
    deeds.map(|deed| (deed.text, deed.made)).collect()
}

/// Two files may well say the same thing twice, so a statement has moved only if the other file has let go of it.
fn given_up_elsewhere(comparison: &Comparison, source: &Source, program: &Program) -> Vec<Option<Deed>> {
    let new: HashSet<_> = comparison.statements.iter().filter(|it| it.is_new).map(|it| &it.deed.text).collect();
    let is_wanted = |deed: &&Deed| deed.effect == Effect::Applied && new.contains(&deed.text);
    let mut found = Vec::new();
    for other in others(source, program) {
        let (Origin::File(path), Origin::File(own)) = (&other.origin, &source.origin) else { continue };
        let deeds = other.deeds.borrow();
        // A save that was made in another folder knows this very file by another path.
        let is_same_file = other.is_from_save.get() && path.file_name() == own.file_name();
        let on_disk = LazyCell::new(|| read_file(path).map(|text| tidy(&text)));
        let is_given_up = |deed: &&Deed| is_same_file || !on_disk.as_ref().is_ok_and(|text| text.contains(&deed.text));
        let present = deeds.present.iter().filter(is_wanted).filter(is_given_up);
        found.extend(present.chain(deeds.departed.iter().filter(is_wanted)).cloned().map(Some));
    }
    found
}
