//! Carries out a plan: each statement runs again for its declarations, and its effect on the world
//! is taken back, unless it is new and redoes nothing.

use std::rc::Rc;

use super::dependents::Dependents;
use super::plan::{Plan, Planned, words};
use super::renaming::Renaming;
use super::{ObjectReuse, RunningStatement, Trial, declared_class, notes, slot_merge};
use crate::eval::{Context, Operand, OutputLevel, TopLevel};
use crate::primitives::{declare_class, is_declaration};
use crate::program::{
    Effect, SlotWrite, StatementChanges, StatementRecord, StatementRecords, Unit, resolver,
};
use crate::report::{Fault, Outcome};
use crate::syntax::{Statement, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
enum EditStatus {
    Unchanged,
    /// Its text is the same, but it uses a variable or a function that the edit changed.
    Affected,
    /// New, in an edit that took nothing away.
    Added,
    /// New, and perhaps in place of a statement that has already done the same work.
    Edited,
}

struct Rerun<'a> {
    me: &'a Context<'a>,
    top: &'a mut TopLevel,
    old: Option<&'a Unit>,
    reuse: Rc<ObjectReuse>,
    renaming: Renaming,
    dependents: Dependents,
    /// Each statement whose effect is withheld until a replay: its line, and how many unchanged
    /// statements precede it.
    withheld: Vec<(usize, usize)>,
    /// The line of a statement whose new objects were taken back with it.
    unmade_at: Option<u32>,
}

/// `top` is the new text's, and `old` the loading that it replaces.
pub fn apply(
    me: &Context,
    plan: Plan,
    top: &mut TopLevel,
    old: Option<&Unit>,
) -> Outcome<StatementRecords> {
    let Plan {
        statements,
        dropped,
        mut departed,
        dependents,
    } = plan;
    let new = statements
        .iter()
        .filter(|it| it.is_new)
        .flat_map(|it| words(&it.record));
    let reuse = ObjectReuse::for_edit(
        &me.world(),
        new.filter_map(|word| {
            if let Word::Quoted(name) = word {
                Some(name)
            } else {
                None
            }
        })
        .collect(),
        dropped.iter().map(|it| &it.record),
        statements
            .iter()
            .filter(|it| !it.is_new)
            .map(|it| &it.record),
    );
    let unit = top.unit().clone();
    let renaming = Renaming::new(dropped);
    let mut rerun = Rerun {
        me,
        top,
        old,
        reuse,
        renaming,
        dependents,
        withheld: Vec::new(),
        unmade_at: None,
    };
    let present = unit
        .script
        .statements
        .iter()
        .zip(statements)
        .map(|(it, planned)| rerun.statement(it, planned));
    let present = present.collect::<Outcome<_>>()?;

    let Rerun {
        renaming,
        withheld,
        reuse,
        ..
    } = rerun;
    notes::tell_renamings(me, &renaming.old_names);
    let stands = |record: &StatementRecord| {
        record.effect == Effect::Applied && !record.objects().any(|it| reuse.is_claimed(it))
    };
    let dropped: Vec<_> = renaming
        .unexplained()
        .filter(|it| stands(&it.record))
        .collect();
    notes::report_withheld(me, unit.source(), &withheld, &dropped);
    departed.extend(dropped.into_iter().map(|it| StatementRecord {
        excerpt: it.record.excerpt.as_ref().map(|it| it.detached()),
        ..it.record
    }));
    Ok(StatementRecords { present, departed })
}

impl Rerun<'_> {
    fn statement(&mut self, statement: &Statement, planned: Planned) -> Outcome<StatementRecord> {
        let me = self.me;
        let script = self.top.unit().script.clone();
        let Planned {
            mut record,
            is_new,
            gap,
            replaces,
        } = planned;
        let novelty = match is_new {
            true if self.renaming.dropped.is_empty() => EditStatus::Added,
            true => EditStatus::Edited,
            false if self.dependents.reaches(&script, statement) => EditStatus::Affected,
            false => EditStatus::Unchanged,
        };
        let predecessor = replaces.map(|it| self.renaming.dropped[it.at].record.clone());
        let alike = predecessor
            .as_ref()
            .filter(|_| replaces.is_some_and(|it| it.is_alike));
        let running = if is_new {
            RunningStatement::Edited { predecessor: alike }
        } else {
            RunningStatement::Unchanged(&record)
        };
        let earlier = predecessor
            .as_ref()
            .or((novelty == EditStatus::Affected).then_some(&record));
        let earlier = earlier
            .filter(|it| it.effect != Effect::None)
            .map(|it| it.work.clone());
        self.reuse.begin(&me.world(), running);

        let variables = earlier
            .is_some()
            .then(|| self.top.copy_variables_in(statement));
        let mut is_waiting = self.try_out(statement, &mut record, novelty)?;
        for (object, name) in self.reuse.take_renamed() {
            self.renaming
                .old_names
                .insert(name.clone(), me.world().name(object));
            me.world_mut().rename(object, name);
        }
        if let Some((earlier, before)) = earlier.zip(variables).filter(|_| is_waiting) {
            let after = self.top.swap_variables(before);
            is_waiting = !self.update_slots(statement, &mut record, earlier)?;
            self.top.swap_variables(after);
            self.top.publish(statement);
            if let Some(it) = replaces.filter(|_| !is_waiting) {
                self.renaming.account_for(it.at);
            }
        }
        if is_new && self.renaming.explains(&record) {
            record.effect = Effect::Applied;
        } else if is_waiting {
            self.withheld.push((statement.spot.line as usize, gap));
        }
        match (novelty, &record.variable) {
            (EditStatus::Unchanged, Some(name)) => self.dependents.spare(name),
            (EditStatus::Unchanged, None) => {}
            (_, Some(name)) => self.dependents.spread_from(
                name,
                self.top
                    .value_of(statement)
                    .and_then(|it| it.to_value().ok()),
            ),
            (_, None) => self
                .dependents
                .spread_through(&script, statement, |index| self.top.holds_data(index)),
        }
        Ok(record)
    }

    /// Answers whether an effect that the edit meant had to be taken back.
    fn try_out(
        &mut self,
        statement: &Statement,
        record: &mut StatementRecord,
        novelty: EditStatus,
    ) -> Outcome<bool> {
        let me = self.me;
        let is_new = matches!(novelty, EditStatus::Added | EditStatus::Edited);
        let mut trial = Trial::run(me, self.top, statement, &self.reuse, &[]);
        let is_addition = || {
            novelty == EditStatus::Added
                && !is_declaration(statement)
                && !me.world().has_doubled_a_timer()
        };
        let is_kept = is_new
            && trial.fault.is_none()
            && trial.remade.is_empty()
            && (is_addition()
                || trial.is_mere_throw
                || me.world().has_involved_younger_than(self.reuse.newest_old));
        if is_kept {
            trial.keep(me, record);
            record.work = std::mem::take(&mut trial.work);
        } else {
            trial.take_back(me, record);
            self.unmade_at = self
                .unmade_at
                .or((!trial.made.is_empty()).then_some(statement.spot.line));
        }
        if trial.had_effect && is_new {
            record.effect = if is_kept {
                Effect::Applied
            } else {
                Effect::Withheld
            };
        }
        if let Some(fault) = &trial.fault {
            // An old statement may no longer fit the world.
            let may_fail = !fault.ends_command()
                && if is_declaration(statement) {
                    !is_new && self.declare_as_before(statement)?
                } else {
                    !is_new || !trial.remade.is_empty()
                };
            if !may_fail {
                let help = self
                    .unmade_at
                    .map(|line| format!("this may need what line {line} makes only on `:replay`"));
                return Err(help.into_iter().fold(fault.clone(), Fault::help));
            }
        }
        let remembered = (novelty == EditStatus::Unchanged)
            .then(|| self.remembered(statement, record, &trial))
            .flatten();
        trial.bind(self.top, statement, record, remembered);
        let was_applied = novelty == EditStatus::Affected && record.effect == Effect::Applied;
        Ok(novelty != EditStatus::Unchanged && !is_kept && (trial.had_effect || was_applied))
    }

    /// Runs an edited statement once more, from where the `earlier` one started, to see which slots
    /// the edit changes. Answers whether that is all that it changes, and all of them could be
    /// written.
    fn update_slots(
        &mut self,
        statement: &Statement,
        record: &mut StatementRecord,
        earlier: StatementChanges,
    ) -> Outcome<bool> {
        let me = self.me;
        self.reuse.begin_again();
        let mut trial = me.events().hushed(OutputLevel::Silent, || {
            Trial::run(me, self.top, statement, &self.reuse, &earlier.slot_writes)
        });
        trial.take_back(me, record);
        if trial.fault.is_some() || !trial.made.is_empty() {
            record.work = earlier;
            return trial
                .fault
                .filter(|fault| fault.ends_command())
                .map_or(Ok(false), Err);
        }
        // A statement with other actions, which writes only to other objects, merely took the
        // old one's position and is not an edit of it.
        let is_unrelated = |new: &SlotWrite| {
            earlier
                .slot_writes
                .iter()
                .all(|old| old.object != new.object)
        };
        if trial.work.acts != earlier.acts && trial.work.slot_writes.iter().all(is_unrelated) {
            record.work = earlier;
            return Ok(false);
        }
        let update = slot_merge::update(&me.world(), &earlier.slot_writes, &trial.work.slot_writes);
        let is_whole =
            !update.is_partial && !update.writes.is_empty() && trial.work.acts == earlier.acts;
        for (object, slot, value) in update.writes {
            me.world_mut().set_slot(object, slot, value)?;
        }
        record.work = StatementChanges {
            slot_writes: update.slot_writes,
            acts: earlier.acts,
        };
        record.effect = if is_whole {
            Effect::Applied
        } else {
            record.effect
        };
        Ok(is_whole)
    }

    fn remembered(
        &self,
        statement: &Statement,
        record: &StatementRecord,
        trial: &Trial,
    ) -> Option<Operand> {
        let constant = || {
            Some(Operand::copy_of(
                &self
                    .old?
                    .constants
                    .borrow()
                    .get(record.variable.as_ref()?)?
                    .borrow(),
            ))
        };
        let value = statement
            .is_constant()
            .then(constant)
            .flatten()
            .filter(|it| it.to_value().is_ok());
        value
            .or_else(|| record.value.as_ref().map(Operand::from))
            .filter(|_| !trial.is_repeatable)
    }

    /// For an unchanged `class(...)` whose arguments can no longer be worked out. Answers whether
    /// it was one.
    fn declare_as_before(&self, statement: &Statement) -> Outcome<bool> {
        let me = self.me;
        let unit = self.top.unit();
        let name =
            declared_class(statement).map(|it| resolver::class_to_declare(it, unit.source().owner));
        let Some(class) = name.and_then(|name| me.world().class(name).ok().cloned()) else {
            return Ok(false);
        };
        let shape = (class.parents.clone(), class.own_slots.clone());
        declare_class(
            me,
            class.name,
            shape,
            unit.source().at(statement.spot),
            unit.rank,
        )
        .map(|()| true)
    }
}
