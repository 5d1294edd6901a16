//! The puzzle that stands for the game being played.

use super::puzzle::items_of;
use crate::eval::{ANY_TEXT, Context, Operand, Reusable};
use crate::report::{Fault, Origin, Outcome};
use crate::world::{Effects, ObjectId, Symbol, Text, Value};

#[derive(Clone, Copy)]
pub struct AdventurePuzzle {
    pub object: ObjectId,
    // A search sends these millions of times, so each is interned once.
    move_groups: Symbol,
    guess_groups: Symbol,
    begin_move: Symbol,
    pass_time: Symbol,
}

/// A move that has been made, but for its tick.
pub struct BegunMove {
    pub is_refused: bool,
    pub takes_time: bool,
    /// All that it changed, if that is known.
    pub effects: Option<Effects>,
}

impl AdventurePuzzle {
    /// What must be loaded before `make`.
    pub fn script() -> Origin {
        Origin::BuiltIn("scripts/play/adventure_puzzle.rhai".into())
    }

    pub fn make(me: &Context) -> Outcome<Self> {
        let made = me.call("make_adventure_puzzle", &mut [])?.as_object();
        let object = made.ok_or_else(|| Fault::new("the adventure could not be set up"))?;
        Ok(Self {
            object,
            move_groups: Symbol::new("move_groups"),
            guess_groups: Symbol::new("guess_groups"),
            begin_move: Symbol::new("begin_move"),
            pass_time: Symbol::new("pass_time"),
        })
    }

    fn ask_reusing(self, me: &Context, message: Symbol, args: &[Value]) -> Outcome<Reusable> {
        me.ask_reusing(self.object, message, args, |answer| answer.to_value())
    }

    /// The commands that make sense now, in groups.
    pub fn moves(self, me: &Context) -> Outcome<Vec<Value>> {
        items_of(&self.ask_reusing(me, self.move_groups, &[])?.answer)
    }

    /// Orders, and commands with words that the world's code mentions, in groups.
    pub fn guesses(self, me: &Context) -> Outcome<Vec<Value>> {
        items_of(&self.ask_reusing(me, self.guess_groups, &[])?.answer)
    }

    pub fn begin_move(self, me: &Context, chosen: &Value) -> Outcome<BegunMove> {
        let begun = self.ask_reusing(me, self.begin_move, std::slice::from_ref(chosen))?;
        let field = |name: &str| match &begun.answer {
            Value::Map(fields) => fields.get(name),
            _ => None,
        };
        Ok(BegunMove {
            is_refused: field("is_done") == Some(&Value::Bool(false)),
            takes_time: field("takes_time") == Some(&Value::Bool(true)),
            effects: begun.effects,
        })
    }

    pub fn pass_time(self, me: &Context) -> Outcome<()> {
        self.ask_reusing(me, self.pass_time, &[]).map(drop)
    }

    /// What a player would type for a move.
    pub fn command_for(self, me: &Context, chosen: &Value) -> Outcome<String> {
        let command = me.ask(self.object, "command_for", &mut [chosen.into()])?;
        Ok(me.store().text_of(&command.as_dynamic()))
    }

    /// Makes each of these lines a move too, just as it is typed.
    pub fn also_offer(self, me: &Context, lines: impl IntoIterator<Item = Text>) -> Outcome<()> {
        me.ask(
            self.object,
            "also_offer",
            &mut [lines.into_iter().collect()],
        )
        .map(drop)
    }

    /// Makes the parser forget the lines that it has been given.
    pub fn forget_lines(self, me: &Context) -> Outcome<()> {
        me.ask(self.object, "forget_lines", &mut []).map(drop)
    }

    /// Makes the moves all that a player could type, and with `has_lists` commands such as `take
    /// all` too.
    pub fn try_everything(self, me: &Context, has_lists: bool) -> Outcome<()> {
        me.ask(
            self.object,
            "try_everything",
            &mut [ANY_TEXT.into(), has_lists.into()],
        )
        .map(drop)
    }

    /// The world's own verbs that `actions` never offers.
    pub fn unlisted_verbs(self, me: &Context) -> Outcome<Vec<String>> {
        let verbs = me.ask(self.object, "unlisted_verbs", &mut [])?.into_items();
        Ok(verbs
            .map(|verb: Operand| verb.as_dynamic().to_string())
            .collect())
    }
}
