//! What is searched: a puzzle object, or else the world's own game through its player's `actions`.

use indexmap::IndexSet;

use super::Walkthrough;
use crate::analysis::mentions;
use crate::eval::{Context, Trace};
use crate::library::{self, AdventurePuzzle, Puzzle};
use crate::load::Loader;
use crate::primitives::words_awaited_by;
use crate::report::{Fault, Outcome, Owner};
use crate::session::{Request, Session};
use crate::world::{ObjectId, Question, Symbol, Text, Value};

/// Tried at every question, whatever its code mentions.
const USUAL_ANSWERS: [&str; 2] = ["yes", "no"];

/// Which of an adventure's moves a search tries. The guesses come last in a list of moves, so a
/// move has the same number with them as without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    Sensible,
    /// Also orders, and commands with words that the world's code mentions.
    WithGuesses,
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
    pub(super) adventure: Option<AdventurePuzzle>,
    /// In an adventure.
    pub(super) player: Option<ObjectId>,
    /// Without the lines that set the game up.
    pub(super) walkthrough: Option<Walkthrough>,
    /// What the walkthrough says to questions.
    pub(super) known_answers: Vec<Text>,
}

impl SearchTarget {
    fn new(puzzle: ObjectId) -> Self {
        Self {
            puzzle: Puzzle::of(puzzle),
            adventure: None,
            player: None,
            walkthrough: None,
            known_answers: Vec::new(),
        }
    }

    /// The moves in the world as it is, in groups. At an open question they are answers to it.
    pub(super) fn move_groups(&self, me: &Context, breadth: Breadth) -> Outcome<Vec<Value>> {
        let question = me.world().question().cloned();
        if let Some(question) = question {
            return Ok(vec![self.answers_to(me, &question)]);
        }
        let Some(adventure) = self.adventure else {
            return Ok(vec![Value::list(self.puzzle.moves(me)?)]);
        };
        let mut groups = adventure.moves(me)?;
        if breadth == Breadth::WithGuesses {
            groups.extend(adventure.guesses(me)?);
        }
        Ok(groups)
    }

    fn answers_to(&self, me: &Context, question: &Question) -> Value {
        let mut answers: IndexSet<_> = self.known_answers.iter().cloned().collect();
        answers.extend(words_awaited_by(
            me,
            Some(question.target),
            &[question.message],
        ));
        let numbers = question.prompt.split(|c: char| !c.is_ascii_digit());
        answers.extend(numbers.filter(|it| !it.is_empty()).map(Text::from));
        answers.extend(USUAL_ANSWERS.map(Text::from));
        Value::list(answers.into_iter().map(Value::Text))
    }
    pub(super) fn find(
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
        Ok(Self::new(puzzle))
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
        let adventure = session.run("explore", |me| {
            Loader::new(me, "".as_ref()).load(&AdventurePuzzle::script())?;
            AdventurePuzzle::make(me)
        })?;
        Ok(Self {
            adventure: Some(adventure),
            player: session.player(),
            ..Self::new(adventure.object)
        })
    }

    pub(super) fn widen(&self, session: &mut Session, reach: CommandCoverage) -> Outcome<()> {
        let Some(adventure) = self.adventure else {
            return Ok(());
        };
        session.run("explore", |me| {
            // From here on, some moves hold a word that stands for any text at all.
            me.tracer().setting.set(Trace::FreeText);
            adventure.try_everything(me, reach == CommandCoverage::Lists)
        })
    }

    /// Whether the player's lines go to a method that the search cannot see through.
    pub(super) fn has_own_parser(&self, session: &Session) -> bool {
        let Some(player) = self.player else {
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
        self.adventure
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

pub(super) fn moves_in(groups: &[Value]) -> impl Iterator<Item = &Value> {
    groups.iter().filter_map(Value::items).flatten()
}

/// The message of an adventure's move. A puzzle's move is a verb by itself.
pub(super) fn verb_of(action: &Value) -> &Value {
    match action {
        Value::Map(fields) => fields.get("message").unwrap_or(action),
        _ => action,
    }
}
