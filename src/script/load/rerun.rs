//! Runs a file again for its declarations, without building its part of the world twice.
//!
//! Each statement's effect on the world is rolled back, unless the statement is new and redoes nothing.

use std::collections::VecDeque;

use rhai::{Dynamic, Scope};

use super::deeds::{Comparison, Deed, Deeds, Effect};
use super::remake::{Remaking, Running};
use crate::script::source::Source;
use crate::script::syntax::{Script, Statement};
use crate::script::{Interpreter, Outcome};
use crate::world::ObjectId;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Novelty {
    Unchanged,
    /// New, in an edit that took nothing away.
    Added,
    /// New, and perhaps in place of a statement that has already done the same work.
    Edited,
}

impl Interpreter {
    /// With no `previous` text, this is a save's own copy, in which nothing is new.
    pub(super) fn run_again(
        &self,
        script: &Script,
        previous: Option<&Source>,
        scope: &mut Scope<'static>,
    ) -> Outcome<()> {
        let texts = script.statement_texts();
        let comparison = match previous {
            Some(previous) => previous.deeds.borrow().compare(&texts),
            None => {
                let mut saved = script.source.deeds.take().present;
                saved.resize(texts.len(), Deed::default());
                Comparison { earlier: saved.into_iter().map(Some).collect(), dropped: Vec::new(), departed: Vec::new() }
            }
        };
        let is_edited = comparison.earlier.iter().any(Option::is_none) || !comparison.dropped.is_empty();
        let unchanged = comparison.earlier.iter().flatten().filter(|_| is_edited);
        let remaking = Remaking {
            source: script.source.clone(),
            newest_old: self.world().ever_made().next_back(),
            orphans: comparison.dropped.iter().flat_map(|it| self.objects_of(&it.deed)).collect(),
            claimed: unchanged.flat_map(|deed| self.objects_of(deed)).map(ObjectId::number).collect(),
            statement: Running::Unchanged { made: VecDeque::new() },
            remade: Vec::new(),
            renamed: Vec::new(),
        };
        let outer = self.loader.remaking.replace(Some(remaking));
        let outcome = self.rerun_statements(script, texts, comparison, scope);
        self.loader.remaking.replace(outer);
        outcome
    }

    fn objects_of(&self, deed: &Deed) -> VecDeque<ObjectId> {
        deed.objects().map_while(|number| self.world().by_number(number)).collect()
    }

    fn with_remaking<T: Default>(&self, work: impl FnOnce(&mut Remaking) -> T) -> T {
        self.loader.remaking.borrow_mut().as_mut().map(work).unwrap_or_default()
    }

    fn rerun_statements(
        &self,
        script: &Script,
        texts: Vec<String>,
        Comparison { earlier, mut dropped, mut departed }: Comparison,
        scope: &mut Scope<'static>,
    ) -> Outcome<()> {
        dropped.retain(|it| it.deed.effect != Effect::None);
        let if_new = if dropped.is_empty() { Novelty::Added } else { Novelty::Edited };
        let (mut present, mut withheld, mut gap) = (Vec::new(), Vec::new(), 0);
        for ((statement, text), earlier) in script.statements.iter().zip(texts).zip(earlier) {
            let novelty = if earlier.is_some() { Novelty::Unchanged } else { if_new };
            let mut deed = Deed { text, ..earlier.unwrap_or_default() };
            let likes = || dropped.iter().filter(|it| it.gap == gap && it.deed.has_shape_of(&deed)).map(|it| &it.deed);
            let running = match novelty {
                Novelty::Unchanged => Running::Unchanged { made: self.objects_of(&deed) },
                _ => Running::Edited { made_by_likeness: likes().flat_map(|it| self.objects_of(it)).collect() },
            };
            let likes: Vec<_> = likes().map(|it| it.text.clone()).collect();
            self.with_remaking(|remaking| remaking.statement = running);
            self.rerun_statement(statement, novelty, &mut deed, scope)?;
            if likes.contains(&self.carry_out_renaming(&deed.text)) {
                deed.effect = Effect::Applied;
            }
            match novelty {
                Novelty::Unchanged => gap += 1,
                _ if deed.effect == Effect::Withheld => withheld.push((statement.location.line, gap)),
                _ => {}
            }
            present.push(deed);
        }
        let is_claimed =
            |deed: &Deed| self.with_remaking(|it| deed.objects().any(|number| it.claimed.contains(&number)));
        dropped.retain(|it| it.deed.effect == Effect::Applied && !is_claimed(&it.deed));
        self.tell_what_waits(&script.source, &withheld, &dropped);
        departed.extend(dropped.into_iter().map(|it| it.deed));
        script.source.deeds.replace(Deeds { present, departed });
        Ok(())
    }

    /// Answers the statement's text as it would be with the old names.
    fn carry_out_renaming(&self, text: &str) -> String {
        let (mut text, mut changes) = (text.to_owned(), Vec::new());
        for (object, name) in self.with_remaking(|remaking| std::mem::take(&mut remaking.renamed)) {
            let old = self.world().name(object);
            text = text.replace(&format!("\"{name}\""), &format!("\"{old}\""));
            if self.world().is_alive(object) {
                changes.push((old, name.clone()));
            }
            self.world_mut().rename(object, name);
        }
        self.tell_renamings(&changes);
        text
    }

    fn rerun_statement(
        &self,
        statement: &Statement,
        novelty: Novelty,
        deed: &mut Deed,
        scope: &mut Scope<'static>,
    ) -> Outcome<()> {
        let (source, is_new) = (&statement.location.source, novelty != Novelty::Unchanged);
        let constant =
            statement.variable.as_ref().and_then(|name| Some((name, source.constants.borrow().get(name)?.clone())));
        let first = self.world().made_count();
        let savepoint = self.world_mut().begin();
        let outcome = self.run_top_level(statement, scope);
        let (remade, newest_old) = self.with_remaking(|it| (std::mem::take(&mut it.remade), it.newest_old));

        let mut world = self.world_mut();
        let had_effect = world.has_changed() || !remade.is_empty();
        let is_addition = novelty == Novelty::Added && !statement.is_declaration && !world.has_doubled_a_timer();
        if outcome.is_ok()
            && is_new
            && remade.is_empty()
            && (is_addition || world.has_involved_younger_than(newest_old))
        {
            world.commit(savepoint);
            deed.add(first..world.made_count());
            deed.effect = if had_effect && !statement.is_declaration { Effect::Applied } else { Effect::None };
            return Ok(());
        }
        let classes = world.classes().clone();
        world.roll_back(savepoint);
        world.set_classes(classes);
        drop(world);
        if deed.made.is_empty() {
            remade.iter().for_each(|object| deed.add(object.number()..object.number() + 1));
        }
        let is_restoring = self.loader.archive.borrow().is_some();
        if had_effect && !statement.is_declaration && (is_new || is_restoring) {
            deed.effect = if is_new { Effect::Withheld } else { Effect::Applied };
        }
        // A constant that came from the dice or from the world as it once was cannot be worked out again.
        if let Some((name, value)) = constant.filter(|_| !is_new && (had_effect || outcome.is_err() || is_restoring)) {
            drop(scope.remove::<Dynamic>(name));
            scope.push_constant_dynamic(name.as_str(), value.clone());
            source.constants.borrow_mut().insert(name.clone(), value);
        }
        match outcome {
            Err(fault)
                if statement.is_declaration
                    && !is_new
                    && !fault.ends_command()
                    && self.declare_as_before(statement)? => {}
            Err(fault) if fault.ends_command() || statement.is_declaration || (is_new && remade.is_empty()) => {
                return Err(fault);
            }
            // An old statement may no longer fit the world, but later ones count on its variable's place.
            Err(_) => {
                if let Some(name) = statement.variable.as_ref().filter(|name| !scope.contains(name)) {
                    scope.push(name.as_str(), ());
                }
            }
            Ok(_) => {}
        }
        Ok(())
    }
}
