//! The four messages through which a search knows a puzzle.

use crate::eval::{Context, Operand};
use crate::report::{Fault, Outcome};
use crate::world::{ObjectId, Symbol, Value};

#[derive(Clone, Copy)]
pub struct Puzzle {
    pub object: ObjectId,
    // A search sends these millions of times, so each is interned once.
    moves: Symbol,
    perform: Symbol,
    is_won: Symbol,
    is_lost: Symbol,
}

pub(super) fn items_of(moves: &Value) -> Outcome<Vec<Value>> {
    let items = moves
        .items()
        .ok_or_else(|| Fault::new("`moves` must answer a list"))?;
    Ok(items.cloned().collect())
}

impl Puzzle {
    pub const CLASS: &str = "puzzle";

    pub fn of(object: ObjectId) -> Self {
        let [moves, perform, is_won, is_lost] =
            ["moves", "perform", "is_won", "is_lost"].map(Symbol::new);
        Self {
            object,
            moves,
            perform,
            is_won,
            is_lost,
        }
    }

    pub fn moves(self, me: &Context) -> Outcome<Vec<Value>> {
        let moves = me.ask_as(None, self.object, self.moves, &mut [])?;
        items_of(&moves.to_value()?)
    }

    pub fn perform(self, me: &Context, chosen: &Value) -> Outcome<Operand> {
        me.ask_as(None, self.object, self.perform, &mut [chosen.into()])
    }

    pub fn is_won(self, me: &Context) -> Outcome<bool> {
        self.holds(me, self.is_won)
    }

    pub fn is_lost(self, me: &Context) -> Outcome<bool> {
        self.holds(me, self.is_lost)
    }

    fn holds(self, me: &Context, question: Symbol) -> Outcome<bool> {
        let answer = me.ask_as(None, self.object, question, &mut [])?;
        answer
            .as_bool()
            .ok_or_else(|| Fault::new(format!("`{question}` must answer true or false")))
    }
}
