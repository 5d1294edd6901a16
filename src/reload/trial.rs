//! Runs one statement in a savepoint, so that its effect can be looked at and then kept or taken
//! back.

use std::ops::Range;
use std::rc::Rc;

use super::ObjectReuse;
use crate::eval::{Context, Operand, TopLevel};
use crate::primitives::is_declaration;
use crate::program::{SlotWrite, StatementChanges, StatementRecord};
use crate::report::Fault;
use crate::syntax::{Node, Statement};
use crate::world::{ObjectId, Savepoint, Symbol};

pub struct Trial {
    pub fault: Option<Fault>,
    /// The numbers of the objects that it made, and the objects that stood in for others.
    pub made: Range<usize>,
    pub remade: Vec<ObjectId>,
    pub work: StatementChanges,
    pub had_effect: bool,
    /// A `let` that only threw dice.
    pub is_mere_throw: bool,
    /// Whether it asked nothing of the world, and so gives the same value whenever it runs.
    pub is_repeatable: bool,
    savepoints: Vec<Savepoint>,
    since: u64,
}

/// The class that a statement declares, if it says so in quotes.
pub fn declared_class(statement: &Statement) -> Option<Symbol> {
    let call = statement.as_call().filter(|call| call.name == "class")?;
    call.args
        .first()
        .and_then(Node::as_text)
        .map(|name| Symbol::new(&name))
}

impl Trial {
    /// Runs the statement in a savepoint, with each slot in `taken_back` first reset to its
    /// value from before that write.
    pub fn run(
        me: &Context,
        top: &mut TopLevel,
        statement: &Statement,
        reuse: &Rc<ObjectReuse>,
        taken_back: &[SlotWrite],
    ) -> Self {
        let outer = me.world_mut().begin();
        for slot_write in taken_back.iter() {
            drop(me.world_mut().set_slot(
                slot_write.object,
                slot_write.slot,
                slot_write.before.clone(),
            ))
        }
        let first = me.world().made_count();
        let calls = me.load_watch().calls_on_world();
        let inner = me.world_mut().begin();
        let (outcome, work) = me.load_watch().watched_by(reuse.clone(), || {
            me.with_write_log(|| top.run(me, statement))
        });
        let world = me.world();
        let remade = reuse.remade();
        let is_mere_throw = statement.variable().is_some() && world.has_only_thrown_dice();
        let has_changed =
            (world.has_changed_more_than_variables() && !is_mere_throw) || !remade.is_empty();
        Self {
            is_repeatable: calls == me.load_watch().calls_on_world() && outcome.is_ok(),
            fault: outcome.err(),
            made: first..world.made_count(),
            remade,
            work,
            had_effect: has_changed && !is_declaration(statement),
            is_mere_throw,
            savepoints: vec![inner, outer],
            since: reuse.since,
        }
    }

    /// Only for a trial with nothing taken back.
    pub fn keep(&mut self, me: &Context, record: &mut StatementRecord) {
        for savepoint in std::mem::take(&mut self.savepoints) {
            me.world_mut().commit(savepoint);
        }
        record.add(self.made.clone());
    }

    /// Rolls back the statement's effect on the world, but keeps its declarations.
    pub fn take_back(&mut self, me: &Context, record: &mut StatementRecord) {
        for savepoint in std::mem::take(&mut self.savepoints) {
            me.world_mut()
                .roll_back_sparing_declarations(savepoint, self.since);
        }
        if record.made.is_empty() {
            for object in self.remade.iter() {
                record.add(object.number()..object.number() + 1);
            }
        }
    }

    /// Settles the statement's variable. What came from the dice, or from the world as it once was,
    /// cannot be worked out again, and is `remembered`.
    pub fn bind(
        &self,
        top: &mut TopLevel,
        statement: &Statement,
        record: &mut StatementRecord,
        remembered: Option<Operand>,
    ) {
        match remembered {
            Some(value) => top.bind(statement, value),
            None if self.fault.is_some() => top.bind(statement, Operand::NOTHING),
            None if self.is_repeatable || statement.is_constant() => record.value = None,
            None => {
                record.value = top
                    .value_of(statement)
                    .and_then(|value| value.to_value().ok())
            }
        }
    }
}
