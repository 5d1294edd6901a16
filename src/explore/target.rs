//! What is searched: a puzzle object, or else the world's own game through its player's `actions`.

use crate::analysis::mentions;
use crate::eval::Trace;
use crate::library::{self, AdventurePuzzle, Puzzle};
use crate::load::Loader;
use crate::report::Owner;
use crate::report::{Fault, Outcome};
use crate::session::{Request, Session};
use crate::world::{ObjectId, Symbol, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TargetKind {
    Puzzle,
    Adventure,
}

/// How much of what a player could type an adventure's moves take in, beyond its `actions`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CommandCoverage {
    /// Every phrase with every noun, whatever the reasons against it.
    Commands,
    /// Also several nouns in one turn, as in `take all`.
    Lists,
}

pub struct SearchTarget {
    pub(super) puzzle: Puzzle,
    pub(super) kind: TargetKind,
    /// In an adventure.
    pub(super) player: Option<ObjectId>,
}

impl SearchTarget {
    pub fn find(
        session: &mut Session,
        name: Option<&str>,
        character: Option<&str>,
    ) -> Outcome<Self> {
        if character.is_some() {
            return Self::adventure(session, character);
        }
        let store = session.store();
        let puzzles = store.world().instances(Symbol::new(Puzzle::CLASS));
        let names: Vec<_> = puzzles
            .iter()
            .map(|&it| store.world().name(it).to_string())
            .collect();
        let puzzle = match (name, &puzzles[..]) {
            (None, []) => return Self::adventure(session, None),
            (None, &[only]) => only,
            (None, _) => {
                return Err(Fault::new(format!(
                    "this world has several puzzles: {}",
                    names.join(", ")
                ))
                .help("choose one with `--puzzle NAME`"));
            }
            (Some(name), _) => {
                let named = store.world().named(name).find(|it| puzzles.contains(it));
                named.ok_or_else(|| {
                    Fault::new(format!("this world has no puzzle called `{name}`"))
                        .suggest(name, &names)
                })?
            }
        };
        Ok(Self {
            puzzle: Puzzle::of(puzzle),
            kind: TargetKind::Puzzle,
            player: None,
        })
    }

    fn adventure(session: &mut Session, character: Option<&str>) -> Outcome<Self> {
        let program = session.store().program();
        let mut own_files = program
            .units()
            .filter(|unit| unit.source().owner == Owner::Host);
        if !own_files.any(|unit| {
            library::WINNING_MESSAGES
                .iter()
                .any(|it| mentions(&unit.script, Symbol::new(it)))
        }) {
            return Err(
                Fault::new("this world has no puzzle, and no way to win").help(
                    "make an instance of a subclass of `puzzle`, have a script send `win_game` to \
                     the player, or override `has_won()`",
                ),
            );
        }
        session.perform(Request::Play {
            character: character.map(String::from),
        })?;
        let AdventurePuzzle(puzzle) = session.run("explore", |me| {
            Loader::new(me, "".as_ref()).load(&AdventurePuzzle::script())?;
            AdventurePuzzle::make(me)
        })?;
        Ok(Self {
            puzzle: Puzzle::of(puzzle),
            kind: TargetKind::Adventure,
            player: session.player(),
        })
    }

    pub(super) fn as_adventure(&self) -> Option<AdventurePuzzle> {
        (self.kind == TargetKind::Adventure).then_some(AdventurePuzzle(self.puzzle.object))
    }

    pub(super) fn wider_reaches(&self) -> &[CommandCoverage] {
        if self.kind == TargetKind::Adventure {
            &[CommandCoverage::Commands, CommandCoverage::Lists]
        } else {
            &[]
        }
    }

    pub(super) fn widen(&self, session: &mut Session, reach: CommandCoverage) -> Outcome<()> {
        session.run("explore", |me| {
            // From here on, some moves hold a word that stands for any text at all.
            me.tracer().setting.set(Trace::FreeText);
            AdventurePuzzle(self.puzzle.object).try_everything(me, reach == CommandCoverage::Lists)
        })
    }

    /// Whether the player's lines go to a method that the search cannot see through.
    pub(super) fn has_own_parser(&self, session: &Session) -> bool {
        let Some(player) = session
            .player()
            .filter(|_| self.kind == TargetKind::Adventure)
        else {
            return false;
        };
        let method = session.peek(|me| {
            Ok(me.method_for(me.world().class_of(player)?, Symbol::new(library::OBEY), 1))
        });
        method
            .ok()
            .flatten()
            .is_some_and(|method| method.owner() == Owner::Host)
    }

    /// The world's own verbs that `actions` never offers.
    pub(super) fn unlisted_verbs(&self, session: &Session) -> Vec<String> {
        self.as_adventure()
            .and_then(|it| session.peek(|me| it.unlisted_verbs(me)).ok())
            .unwrap_or_default()
    }

    /// How a line typed at the prompt names the puzzle.
    pub(super) fn expression(&self, session: &Session) -> String {
        let world = session.store().world();
        let name = world.name(self.puzzle.object);
        match super::narrated_steps::literal(&Value::Text(name.clone()))
            .filter(|_| world.find(&name) == Some(self.puzzle.object))
        {
            Some(name) => format!("the({name})"),
            None => format!(
                "objects(\"puzzle\")[{}]",
                world
                    .instances(Symbol::new(Puzzle::CLASS))
                    .iter()
                    .take_while(|&&it| it != self.puzzle.object)
                    .count()
            ),
        }
    }
}
