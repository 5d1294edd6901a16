//! The puzzle that stands for the game being played.

use crate::eval::{ANY_TEXT, Context, Operand};
use crate::report::{Fault, Origin, Outcome};
use crate::world::{ObjectId, Text};

#[derive(Clone, Copy)]
pub struct AdventurePuzzle(pub ObjectId);

impl AdventurePuzzle {
    /// What must be loaded before `make`.
    pub fn script() -> Origin {
        Origin::BuiltIn("scripts/play/adventure_puzzle.rhai".into())
    }

    pub fn make(me: &Context) -> Outcome<Self> {
        let made = me.call("make_adventure_puzzle", &mut [])?.as_object();
        made.map(Self)
            .ok_or_else(|| Fault::new("the adventure could not be set up"))
    }

    /// Makes each of these lines a move too, just as it is typed.
    pub fn also_offer(self, me: &Context, lines: impl IntoIterator<Item = Text>) -> Outcome<()> {
        me.ask(self.0, "also_offer", &mut [lines.into_iter().collect()])
            .map(drop)
    }

    /// Makes the parser forget the lines that it has been given.
    pub fn forget_lines(self, me: &Context) -> Outcome<()> {
        me.ask(self.0, "forget_lines", &mut []).map(drop)
    }

    /// Makes the moves all that a player could type, and with `has_lists` commands such as `take
    /// all` too.
    pub fn try_everything(self, me: &Context, has_lists: bool) -> Outcome<()> {
        me.ask(
            self.0,
            "try_everything",
            &mut [ANY_TEXT.into(), has_lists.into()],
        )
        .map(drop)
    }

    /// The world's own verbs that `actions` never offers.
    pub fn unlisted_verbs(self, me: &Context) -> Outcome<Vec<String>> {
        let verbs = me.ask(self.0, "unlisted_verbs", &mut [])?.into_items();
        Ok(verbs
            .map(|verb: Operand| verb.as_dynamic().to_string())
            .collect())
    }
}
