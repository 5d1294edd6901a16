//! The object that conducts a match's games, of which each world in the match has one.

use crate::eval::{Context, Operand};
use crate::report::{Origin, Outcome};
use crate::world::{ObjectId, Symbol, Value};

#[derive(Clone, Copy)]
pub struct MatchGame(pub ObjectId);

/// What the match itself asks. The arguments and the answer of each are plain data.
#[derive(Clone, Copy)]
pub enum MatchRequest {
    Conduct,
    ClassCalled,
    RecordExtension,
    Fixtures,
    SampledFixtures,
    SparringPartners,
    Standings,
}

impl MatchGame {
    pub const CLASS: &str = "match_game";

    pub fn ask(
        self,
        me: &Context,
        request: MatchRequest,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let message = match request {
            MatchRequest::Conduct => "conduct",
            MatchRequest::ClassCalled => "class_called",
            MatchRequest::RecordExtension => "record_extension",
            MatchRequest::Fixtures => "fixtures",
            MatchRequest::SampledFixtures => "sampled_fixtures",
            MatchRequest::SparringPartners => "sparring_partners",
            MatchRequest::Standings => "standings",
        };
        me.ask(self.0, message, args)
    }

    /// The class that an entrant's player must inherit.
    pub fn player_class(self, me: &Context) -> Outcome<String> {
        Ok(me
            .store()
            .text_of(&me.ask(self.0, "player_class", &mut [])?.as_dynamic()))
    }

    /// In an entrant's world: passes a message from the game to the player.
    pub fn deliver(
        self,
        me: &Context,
        player: ObjectId,
        message: &str,
        args: &Value,
    ) -> Outcome<Operand> {
        me.ask(
            self.0,
            "deliver",
            &mut [player.into(), message.into(), args.into()],
        )
    }

    /// In the game's world: takes a message from the player in that seat.
    pub fn hear(self, me: &Context, seat: usize, message: &str, args: &Value) -> Outcome<Operand> {
        me.ask(
            self.0,
            "hear",
            &mut [(seat as i64).into(), message.into(), args.into()],
        )
    }
}

/// The classes that inherit from `base`, were declared in a chosen file, and have no heir that was
/// too.
pub fn leaf_subclasses(
    me: &Context,
    base: &str,
    is_chosen: impl Fn(&Origin) -> bool,
) -> Vec<Symbol> {
    let world = me.world();
    let program = me.program();
    let base = Symbol::new(base);
    let is_heir = |class: &Symbol| {
        *class != base
            && world.inherits(*class, base)
            && program
                .declaration(*class)
                .is_some_and(|it| is_chosen(&it.location.source.origin))
    };
    let heirs: Vec<_> = world.classes().keys().copied().filter(is_heir).collect();
    heirs
        .iter()
        .copied()
        .filter(|&class| {
            heirs
                .iter()
                .all(|&it| it == class || !world.inherits(it, class))
        })
        .collect()
}
