//! An entrant in its own world, for one game.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Entrant, Game, GameWorld, PlayerSource, make};
use crate::eval::{Console, Context, Limits, OutOfSteps, Relay, Violation};
use crate::host::bytes_held;
use crate::library::{MatchGame, leaf_subclasses};
use crate::report::{Fault, Origin, Outcome, abridge, on_one_line};
use crate::session::Setup;
use crate::world::{ObjectId, Symbol, Value, same_name};

const MOST_BYTES_SENT: u64 = 1 << 20;

pub struct EntrantWorld {
    game_world: GameWorld,
    player: ObjectId,
    /// What the thread would hold if no other world had grown since this one was made.
    bytes: usize,
    /// Whether it has run out of steps. The match reads this when the world is gone.
    pub has_looped: Rc<Cell<bool>>,
}

/// Checks that a value can be sent to another world: it must be small, and hold no object,
/// timer or function.
pub fn portable(value: &Value) -> Outcome<&Value> {
    if value.bytes() > MOST_BYTES_SENT {
        return Err(Fault::new(
            "a message between a game and a player can hold at most 1 MiB",
        ));
    }
    if value.any(&mut |it| matches!(it, Value::Object(_) | Value::Timer(_) | Value::Behaviour(_))) {
        return Err(Fault::new(
            "only data can pass between a game and a player, and this holds an object or a \
             function",
        ));
    }
    Ok(value)
}

/// In one line.
pub fn reason(fault: &Fault) -> String {
    let cause = fault
        .evidence::<Violation>()
        .map_or(fault.message().into(), |it| {
            format!("the rule is: {}", it.promise)
        });
    let place = fault
        .place_in_users_file()
        .map(|it| format!(" (at {}:{})", it.source.name, it.line));
    on_one_line(&format!("{}{}", abridge(cause), place.unwrap_or_default()))
}

pub fn own_player_classes(me: &Context, game: MatchGame) -> Outcome<Vec<Symbol>> {
    let is_own = |origin: &Origin| {
        me.submission_rules()
            .is_some_and(|it| it.is_submitted(origin))
    };
    Ok(leaf_subclasses(me, &game.player_class(me)?, is_own))
}

/// Finds the entrant's player class. If there are several, the one named after the entrant is
/// chosen.
fn players_class(me: &Context, game: MatchGame, name: &str) -> Outcome<Symbol> {
    let base = game.player_class(me)?;
    match &own_player_classes(me, game)?[..] {
        [] => Err(Fault::new(format!("it declares no subclass of `{base}`"))),
        &[only] => Ok(only),
        several => several
            .iter()
            .copied()
            .find(|it| same_name(&it.text(), name))
            .ok_or_else(|| {
                Fault::new(format!(
                    "it declares several subclasses of `{base}`; give the player its file's name"
                ))
            }),
    }
}

impl EntrantWorld {
    pub fn admit(
        game: &Game,
        setup: &Setup,
        entrant: &Entrant,
        console: Rc<RefCell<dyn Console>>,
    ) -> Result<Self, String> {
        let before = bytes_held();
        let files = if let PlayerSource::Files(files) = &entrant.player {
            &files[..]
        } else {
            &[]
        };
        let limits = Limits {
            memory: setup.limits.memory.saturating_add(before),
            ..setup.limits
        };
        let mut game_world = game
            .open(
                &Setup {
                    limits,
                    ..setup.clone()
                },
                files,
                console,
            )
            .map_err(|fault| reason(&fault))?;
        let game = game_world.game;
        let player = game_world.session.run("player", |me| {
            me.isolate(|| {
                let class = match &entrant.player {
                    PlayerSource::Class(class) => Symbol::new(class),
                    PlayerSource::Files(_) => players_class(me, game, &entrant.name)?,
                };
                make(me, class, &entrant.name)
            })?
        });
        Ok(Self {
            player: player.map_err(|fault| reason(&fault))?,
            game_world,
            bytes: bytes_held(),
            has_looped: Rc::default(),
        })
    }

    pub fn connect(&self, referee: Relay) {
        self.game_world.session.connect(referee);
    }

    pub fn deliver(&mut self, message: &str, args: &Value) -> Result<Value, String> {
        let before = bytes_held();
        let GameWorld { session, game } = &self.game_world;
        // Inside an isolation every step counts, even one in an `attempt` or a tick.
        let answer = session.run_relayed(before.saturating_sub(self.bytes), |me| {
            me.isolate(|| game.deliver(me, self.player, message, args))?
        });
        self.bytes = (self.bytes + bytes_held()).saturating_sub(before);
        let is_loop = |fault: &Fault| fault.evidence::<OutOfSteps>().is_some();
        if answer.as_ref().is_err_and(is_loop) {
            self.has_looped.set(true);
        }
        answer
            .and_then(|it| portable(&it.to_value()?).cloned())
            .map_err(|fault| reason(&fault))
    }
}
