//! Which statements of a file have run before: in its last text, or in a file that they were moved
//! from.
//!
//! A statement is known by its tokens, so it may move, and its comments and layout may change.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::dependents::Dependents;
use crate::program::{Effect, Loaded, StatementRecord, StatementRecords};
use crate::syntax::{Excerpt, Script, Word};

#[derive(Default)]
pub struct Plan {
    pub(super) statements: Vec<Planned>,
    /// The statements that had an effect, and that this edit changed or deleted.
    pub(super) dropped: Vec<Dropped>,
    pub(super) departed: Vec<StatementRecord>,
    pub(super) dependents: Dependents,
}

pub(super) struct Planned {
    pub record: StatementRecord,
    pub is_new: bool,
    /// Its place among the statements that the edit left alone: the count of those before it.
    pub gap: usize,
    /// For a new statement, the dropped one whose place it seems to take.
    pub replaces: Option<Predecessor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Predecessor {
    /// An index into `dropped`.
    pub at: usize,
    /// Whether the two set one variable, or differ only in what they have in quotes.
    pub is_alike: bool,
}

pub(super) struct Dropped {
    pub record: StatementRecord,
    pub gap: usize,
}

/// Another of the user's files. A statement may have moved to it, or from it.
pub struct Neighbour<'a> {
    pub statement_records: &'a StatementRecords,
    /// Its statements as it now stands on disk. Two files may well say the same thing twice, so a
    /// statement has moved only if the other file has let go of it.
    pub current_statements: &'a dyn Fn() -> HashSet<String>,
}

pub(super) fn text(record: &StatementRecord) -> &str {
    record.excerpt.as_ref().map_or("", Excerpt::text)
}

pub(super) fn words(record: &StatementRecord) -> Vec<Word> {
    record
        .excerpt
        .as_ref()
        .map(Excerpt::words)
        .unwrap_or_default()
}

/// What stays the same when only its names change: the variable that it sets, or else all outside
/// its quotes.
fn similarity_key(record: &StatementRecord) -> Vec<Word> {
    let code = || {
        words(record)
            .into_iter()
            .filter(|word| matches!(word, Word::Code(_)))
            .collect()
    };
    record
        .variable
        .clone()
        .map_or_else(code, |variable| vec![Word::Code(variable)])
}

/// One for each statement, of which nothing is known yet.
pub fn blank_records(script: &Script) -> impl Iterator<Item = StatementRecord> {
    script.statements.iter().map(|it| StatementRecord {
        excerpt: it.excerpt.clone(),
        variable: script.variable_of(it).cloned(),
        ..StatementRecord::default()
    })
}

impl Planned {
    fn take_over(&mut self, earlier: StatementRecord) {
        (self.record, self.is_new) = (
            StatementRecord {
                excerpt: self.record.excerpt.take(),
                ..earlier
            },
            false,
        );
    }
}

impl Plan {
    pub fn new(old: Option<&Loaded>, new: &Script, neighbours: &[Neighbour]) -> Self {
        let statements = blank_records(new)
            .map(|record| Planned {
                record,
                is_new: true,
                gap: 0,
                replaces: None,
            })
            .collect();
        let mut plan = Self {
            statements,
            ..Self::default()
        };
        if let Some(old) = old {
            plan.pair_with_own(&old.statement_records, neighbours);
            plan.dependents = Dependents::new(old, new);
        }
        plan.pair(&mut plan.moved_out_of(neighbours), |record| {
            text(record).to_owned()
        });
        let mut gap = 0;
        for statement in &mut plan.statements {
            statement.gap = gap;
            gap += usize::from(!statement.is_new);
        }
        plan.find_predecessors(true, similarity_key);
        plan.find_predecessors(false, |_| ());
        plan
    }

    pub fn is_all_new(&self) -> bool {
        self.statements.iter().all(|it| it.is_new)
    }

    fn pair_with_own(&mut self, statement_records: &StatementRecords, neighbours: &[Neighbour]) {
        let mut old: Vec<_> = statement_records
            .present
            .iter()
            .chain(&statement_records.departed)
            .cloned()
            .map(Some)
            .collect();
        self.pair_ends(&mut old[..statement_records.present.len()]);
        self.pair(&mut old, |record| text(record).to_owned());
        self.pair(&mut old, words);
        self.departed = old
            .split_off(statement_records.present.len())
            .into_iter()
            .flatten()
            .collect();
        // A statement that has moved is found in its new file with the same objects.
        let moved = neighbours
            .iter()
            .flat_map(|it| &it.statement_records.present)
            .map(|record| (text(record), &record.made));
        let mut gap = 0;
        let moved = LazyCell::new(|| moved.collect::<HashSet<_>>());
        for record in old {
            match record {
                None => gap += 1,
                Some(record)
                    if record.effect == Effect::None
                        || moved.contains(&(text(&record), &record.made)) => {}
                Some(record) => self.dropped.push(Dropped { record, gap }),
            }
        }
    }

    /// Pairs the statements before and after the edited part, so that of two alike the pasted one
    /// is the new one.
    fn pair_ends(&mut self, old: &mut [Option<StatementRecord>]) {
        let join = |(new, old): (&mut Planned, &mut Option<StatementRecord>)| {
            old.take_if(|old| new.is_new && text(old) == text(&new.record))
                .map(|old| new.take_over(old))
        };
        self.statements
            .iter_mut()
            .zip(old.iter_mut())
            .map_while(join)
            .for_each(drop);
        self.statements
            .iter_mut()
            .rev()
            .zip(old.iter_mut().rev())
            .map_while(join)
            .for_each(drop);
    }

    /// Pairs new statements with those in `old` that have the same `key`, and takes these out.
    fn pair<K: Hash + Eq>(
        &mut self,
        old: &mut [Option<StatementRecord>],
        key: impl Fn(&StatementRecord) -> K,
    ) {
        let mut by_key = queues(
            old.iter()
                .enumerate()
                .filter_map(|(at, record)| Some((key(record.as_ref()?), at))),
        );
        let has_candidates = !by_key.is_empty();
        for statement in self
            .statements
            .iter_mut()
            .filter(|it| has_candidates && it.is_new)
        {
            let at = by_key
                .get_mut(&key(&statement.record))
                .and_then(VecDeque::pop_front);
            if let Some(record) = at.and_then(|at| old[at].take()) {
                statement.take_over(record);
            }
        }
    }

    fn moved_out_of(&self, neighbours: &[Neighbour]) -> Vec<Option<StatementRecord>> {
        let new: HashSet<_> = self
            .statements
            .iter()
            .filter(|it| it.is_new)
            .map(|it| text(&it.record))
            .collect();
        let is_wanted = |record: &&StatementRecord| {
            record.effect == Effect::Applied && new.contains(text(record))
        };
        let mut found = Vec::new();
        for Neighbour {
            statement_records,
            current_statements,
        } in neighbours
        {
            let on_disk = LazyCell::new(current_statements);
            let present = statement_records
                .present
                .iter()
                .filter(is_wanted)
                .filter(|record| !on_disk.contains(text(record)));
            found.extend(
                present
                    .chain(statement_records.departed.iter().filter(is_wanted))
                    .cloned()
                    .map(Some),
            );
        }
        found
    }

    /// Gives each new statement the next dropped one in its gap that has the same `key`.
    fn find_predecessors<K: Hash + Eq>(
        &mut self,
        is_alike: bool,
        key: impl Fn(&StatementRecord) -> K,
    ) {
        let taken: HashSet<_> = self
            .statements
            .iter()
            .filter_map(|it| Some(it.replaces?.at))
            .collect();
        let free = self
            .dropped
            .iter()
            .enumerate()
            .filter(|(at, _)| !taken.contains(at));
        let mut by_key = queues(free.map(|(at, it)| ((it.gap, key(&it.record)), at)));
        let has_candidates = !by_key.is_empty();
        for statement in self
            .statements
            .iter_mut()
            .filter(|it| has_candidates && it.is_new && it.replaces.is_none())
        {
            let at = by_key
                .get_mut(&(statement.gap, key(&statement.record)))
                .and_then(VecDeque::pop_front);
            statement.replaces = at.map(|at| Predecessor { at, is_alike });
        }
    }
}

pub(super) fn queues<K: Hash + Eq>(
    entries: impl Iterator<Item = (K, usize)>,
) -> HashMap<K, VecDeque<usize>> {
    let mut queues = HashMap::<_, VecDeque<_>>::new();
    for (key, at) in entries {
        queues.entry(key).or_default().push_back(at);
    }
    queues
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::program::Unit;
    use crate::report::{Origin, Source};

    /// For each statement of `new`: "same", "new", or the text of the statement that it replaces.
    fn fates(old: &str, new: &str) -> Vec<String> {
        let parse = |text: &str| {
            Script::parse(Source::new(
                Origin::File("w".into()),
                "w".into(),
                text.into(),
            ))
            .unwrap()
        };
        let old = Rc::new(parse(old));
        let present = blank_records(&old)
            .map(|record| StatementRecord {
                effect: Effect::Applied,
                ..record
            })
            .collect();
        let statement_records = Rc::new(StatementRecords {
            present,
            departed: Vec::new(),
        });
        let old = Loaded {
            unit: Unit::new(old, 1, Default::default()),
            statement_records,
            is_from_save: false,
        };
        let plan = Plan::new(Some(&old), &parse(new), &[]);
        let fate = |it: &Planned| match it.replaces {
            Some(predecessor) => text(&plan.dropped[predecessor.at].record).into(),
            None => if it.is_new { "new" } else { "same" }.into(),
        };
        plan.statements.iter().map(fate).collect()
    }

    #[test]
    fn layout_comments_and_order_are_no_edit() {
        assert_eq!(
            fates("a(1); b(`x${1}`);", "b( `x${ 1 }` ) /* ; */ ;\n// c\na(1)"),
            ["same", "same"]
        );
    }

    #[test]
    fn what_stands_in_quotes_is_no_code() {
        assert_eq!(
            fates(
                r#"a("6\"; // x"); if b { c(); }"#,
                r#"a("6\"; // y"); if b { c(); }"#
            ),
            [r#"a("6\"; // x");"#, "same"]
        );
    }

    #[test]
    fn an_edit_takes_the_place_of_the_statement_most_like_it() {
        assert_eq!(
            fates(r#"a("x"); b("x"); c();"#, r#"b("y"); d(); e(); c();"#),
            [r#"b("x");"#, r#"a("x");"#, "new", "same"]
        );
    }
}
