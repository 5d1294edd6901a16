//! Runs a file again for its declarations, without building its part of the world twice.
//!
//! Each statement's effect on the world is rolled back, unless the statement is new and redoes nothing.

use std::collections::VecDeque;

use rhai::Scope;

use super::deeds::{Deed, Deeds, Effect};
use super::matching::Comparison;
use super::remake::{Remaking, Running};
use super::renaming::Renaming;
use super::ripple::Ripple;
use crate::script::syntax::{Script, Statement};
use crate::script::{Interpreter, Outcome, to_dynamic, to_value};
use crate::world::{ObjectId, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Novelty {
    Unchanged,
    /// Its text is the same, but it uses a variable or a function that the edit changed.
    Affected,
    /// New, in an edit that took nothing away.
    Added,
    /// New, and perhaps in place of a statement that has already done the same work.
    Edited,
}

struct Rerun<'a> {
    interpreter: &'a Interpreter,
    scope: &'a mut Scope<'static>,
    renaming: Renaming,
    ripple: Ripple,
    /// How many unchanged statements have run.
    gap: usize,
    /// The line and the gap of each statement that waits for a replay.
    withheld: Vec<(usize, usize)>,
    /// The line of a statement whose new objects were rolled back with it.
    unmade_at: Option<usize>,
}

impl Interpreter {
    pub(super) fn run_again(&self, script: &Script, comparison: Comparison, scope: &mut Scope<'static>) -> Outcome<()> {
        let Comparison { statements, dropped, mut departed, ripple } = comparison;
        let is_edited = statements.iter().any(|it| it.is_new) || !dropped.is_empty();
        let unchanged = statements.iter().filter(|it| is_edited && !it.is_new);
        let remaking = Remaking {
            quoted: statements.iter().filter(|it| it.is_new).flat_map(|it| it.deed.quoted()).map(Into::into).collect(),
            destroyed: Default::default(),
            newest_old: self.world().ever_made().next_back(),
            orphans: dropped.iter().flat_map(|it| self.objects_of(&it.deed)).collect(),
            claimed: unchanged.flat_map(|it| self.objects_of(&it.deed)).map(ObjectId::number).collect(),
            statement: Running::Unchanged { made: VecDeque::new() },
            remade: Vec::new(),
            renamed: Vec::new(),
        };
        let if_new = if dropped.is_empty() { Novelty::Added } else { Novelty::Edited };
        let renaming = Renaming::new(dropped);
        let mut rerun =
            Rerun { interpreter: self, scope, renaming, ripple, gap: 0, withheld: Vec::new(), unmade_at: None };
        let outer = self.loader.remaking.replace(Some(remaking));
        let present: Outcome<Vec<_>> = (script.statements.iter().zip(statements))
            .map(|(statement, it)| {
                rerun.statement(statement, it.deed, if it.is_new { if_new } else { Novelty::Unchanged })
            })
            .collect();
        let claimed = self.loader.remaking.replace(outer).map(|it| it.claimed).unwrap_or_default();
        let present = present?;

        let Rerun { renaming, withheld, .. } = rerun;
        self.tell_renamings(&renaming.old_names);
        let stands = |deed: &Deed| deed.effect == Effect::Applied && !deed.objects().any(|it| claimed.contains(&it));
        let dropped: Vec<_> = renaming.unexplained().filter(|it| stands(&it.deed)).collect();
        self.tell_what_waits(&script.source, &withheld, &dropped);
        departed.extend(dropped.into_iter().map(|it| it.deed));
        script.source.deeds.replace(Deeds { present, departed });
        Ok(())
    }

    fn objects_of(&self, deed: &Deed) -> VecDeque<ObjectId> {
        deed.objects().map_while(|number| self.world().by_number(number)).collect()
    }

    fn with_remaking<T: Default>(&self, work: impl FnOnce(&mut Remaking) -> T) -> T {
        self.loader.remaking.borrow_mut().as_mut().map(work).unwrap_or_default()
    }
}

impl Rerun<'_> {
    fn statement(&mut self, statement: &Statement, mut deed: Deed, novelty: Novelty) -> Outcome<Deed> {
        let (me, is_new) = (self.interpreter, novelty != Novelty::Unchanged);
        let novelty = if !is_new && self.ripple.reaches(&deed) { Novelty::Affected } else { novelty };
        let running = if is_new {
            let predecessor = self.renaming.predecessor(&deed, self.gap);
            Running::Edited { made_by_predecessor: predecessor.map(|it| me.objects_of(it)).unwrap_or_default() }
        } else {
            Running::Unchanged { made: me.objects_of(&deed) }
        };
        me.with_remaking(|remaking| remaking.statement = running);
        let is_withheld = self.run(statement, &mut deed, novelty)?;
        for (object, name) in me.with_remaking(|remaking| std::mem::take(&mut remaking.renamed)) {
            self.renaming.old_names.insert(name.clone(), me.world().name(object));
            me.world_mut().rename(object, name);
        }
        if is_new && self.renaming.explains(&deed) {
            deed.effect = Effect::Applied;
        } else if is_withheld {
            self.withheld.push((statement.location.line, self.gap));
        }
        if novelty != Novelty::Unchanged {
            self.ripple.spread_from(statement, statement.value_in(self.scope));
        } else if let Some(name) = &statement.variable {
            self.ripple.spare(name);
        }
        self.gap += usize::from(!is_new);
        Ok(deed)
    }

    /// Answers whether an effect that the edit meant had to be dropped.
    fn run(&mut self, statement: &Statement, deed: &mut Deed, novelty: Novelty) -> Outcome<bool> {
        let (me, is_new) = (self.interpreter, matches!(novelty, Novelty::Added | Novelty::Edited));
        let remembered = self.remembered(statement, deed).filter(|_| novelty == Novelty::Unchanged);
        let (first, variables, calls) = (me.world().made_count(), self.scope.len(), me.loader.calls_on_world());
        let savepoint = me.world_mut().begin();
        let outcome = me.run_top_level(statement, self.scope);
        let (remade, newest_old) = me.with_remaking(|it| (std::mem::take(&mut it.remade), it.newest_old));
        let has_failed = outcome.is_err();
        let is_repeatable = calls == me.loader.calls_on_world() && !has_failed;

        let mut world = me.world_mut();
        let made = first..world.made_count();
        let is_mere_throw = statement.variable.is_some() && world.has_only_thrown_dice();
        let had_effect = (world.has_changed() && !is_mere_throw || !remade.is_empty()) && !statement.is_declaration;
        let is_addition = novelty == Novelty::Added && !statement.is_declaration && !world.has_doubled_a_timer();
        let is_kept = outcome.is_ok()
            && is_new
            && remade.is_empty()
            && (is_addition || is_mere_throw || world.has_involved_younger_than(newest_old));
        if is_kept {
            world.commit(savepoint);
            deed.add(made);
        } else {
            let classes = world.classes().clone();
            world.roll_back(savepoint);
            world.set_classes(classes);
            self.unmade_at = self.unmade_at.or((!made.is_empty()).then_some(statement.location.line));
        }
        drop(world);
        if deed.made.is_empty() {
            remade.iter().for_each(|object| deed.add(object.number()..object.number() + 1));
        }
        let is_restoring = me.loader.is_restoring();
        if had_effect && (is_new || is_restoring) {
            deed.effect = if is_new && !is_kept { Effect::Withheld } else { Effect::Applied };
        }
        if let Err(fault) = outcome {
            let may_fail = !fault.ends_command()
                && if statement.is_declaration {
                    !is_new && me.declare_as_before(statement)?
                } else {
                    // An old statement may no longer fit the world.
                    !is_new || !remade.is_empty()
                };
            if !may_fail {
                return Err(self.unmade_at.iter().fold(fault, |fault, line| {
                    fault.help(format!("this may need what line {line} makes only on `:replay`"))
                }));
            }
        }
        // What came from the dice, or from the world as it once was, cannot be worked out again.
        match remembered.filter(|_| !is_repeatable || is_restoring) {
            Some(value) => self.rebind(statement, variables, &value),
            // Later statements count on the variable's place.
            None if has_failed => self.rebind(statement, variables, &Value::Nothing),
            None if !is_repeatable => deed.remember(statement, self.scope),
            None => deed.value = None,
        }
        let was_applied = novelty == Novelty::Affected && deed.effect == Effect::Applied;
        Ok(novelty != Novelty::Unchanged && !is_kept && (had_effect || was_applied))
    }

    fn remembered(&self, statement: &Statement, deed: &Deed) -> Option<Value> {
        let constants = statement.location.source.constants.borrow();
        let constant = constants.get(statement.variable.as_ref()?).filter(|_| statement.is_constant);
        constant.map_or_else(|| deed.value.clone(), |constant| to_value(constant).ok())
    }

    fn rebind(&mut self, statement: &Statement, variables: usize, value: &Value) {
        statement.bind(self.scope, variables, to_dynamic(value));
        if let Some(name) = statement.variable.as_ref().filter(|_| statement.is_constant) {
            statement.location.source.constants.borrow_mut().insert(name.clone(), to_dynamic(value));
        }
    }
}
