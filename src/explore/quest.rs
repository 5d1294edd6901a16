//! What is searched: a puzzle object, or else the world's own game through its player's `actions`.

use crate::analysis::mentions;
use crate::eval::{Local, Operand, Trace};
use crate::load::Loader;
use crate::report::Owner;
use crate::report::{Fault, Outcome};
use crate::session::Session;
use crate::world::{ObjectId, Symbol, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Puzzle,
    Adventure,
}

/// How much of what a player could type an adventure's moves take in, beyond its `actions`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Every phrase with every noun, whatever the reasons against it.
    Commands,
    /// Also several nouns in one turn, as in `take all`.
    Lists,
}

pub struct Quest {
    pub(super) puzzle: ObjectId,
    pub(super) kind: Kind,
    /// In an adventure.
    pub(super) player: Option<ObjectId>,
}

impl Quest {
    pub fn find(session: &mut Session, name: Option<&str>, character: Option<&str>) -> Outcome<Self> {
        if character.is_some() {
            return Self::adventure(session, character);
        }
        let machine = session.machine();
        let puzzles = machine.world().instances(Symbol::new("puzzle"));
        let names: Vec<_> = puzzles.iter().map(|&it| machine.world().name(it).to_string()).collect();
        let puzzle = match (name, &puzzles[..]) {
            (None, []) => return Self::adventure(session, None),
            (None, &[only]) => only,
            (None, _) => {
                return Err(Fault::new(format!("this world has several puzzles: {}", names.join(", ")))
                    .help("choose one with `--puzzle NAME`"));
            }
            (Some(name), _) => {
                let named = machine.world().named(name).find(|it| puzzles.contains(it));
                named.ok_or_else(|| {
                    Fault::new(format!("this world has no puzzle called `{name}`")).suggest(name, &names)
                })?
            }
        };
        Ok(Self { puzzle, kind: Kind::Puzzle, player: None })
    }

    fn adventure(session: &mut Session, character: Option<&str>) -> Outcome<Self> {
        let program = session.machine().program();
        let mut own_files = program.units().filter(|unit| unit.source().owner == Owner::Host);
        if !own_files.any(|unit| ["win_game", "has_won"].iter().any(|it| mentions(&unit.script, Symbol::new(it)))) {
            return Err(Fault::new("this world has no puzzle, and no way to win")
                .help("make an instance of a subclass of `puzzle`, or have a script send `win_game` to the player"));
        }
        session.begin_play(character)?;
        let line = "import \"play/adventure_puzzle\"; make_adventure_puzzle()";
        let made = session.run("explore", |me| Loader::new(me, "".as_ref()).run_line(line, |_| Vec::<Local>::new()))?.0;
        let puzzle = made.as_object().ok_or_else(|| Fault::new("the adventure could not be set up"))?;
        Ok(Self { puzzle, kind: Kind::Adventure, player: session.player() })
    }

    pub(super) fn wider_reaches(&self) -> &[Reach] {
        if self.kind == Kind::Adventure { &[Reach::Commands, Reach::Lists] } else { &[] }
    }

    pub(super) fn widen(&self, session: &mut Session, reach: Reach) -> Outcome<()> {
        // From here on, some moves hold a word that stands for any text at all.
        session.machine().tracer.setting.set(Trace::FreeText);
        let args = &mut [crate::eval::ANY_TEXT.into(), (reach == Reach::Lists).into()];
        session.run("explore", |me| me.ask(self.puzzle, "try_everything", args).map(drop))
    }

    /// Whether the player's lines go to a method that the search cannot see through.
    pub(super) fn has_own_parser(&self, session: &Session) -> bool {
        let (me, player) = (session.machine().outside(), session.player().filter(|_| self.kind == Kind::Adventure));
        let class = player.and_then(|player| me.world().class_of(player).ok());
        class
            .and_then(|class| me.method_for(class, Symbol::new("obey"), 1))
            .is_some_and(|it| it.source.owner == Owner::Host)
    }

    /// The world's own verbs that `actions` never offers.
    pub(super) fn unlisted_verbs(&self, session: &Session) -> Vec<String> {
        let verbs = (self.kind == Kind::Adventure)
            .then(|| session.machine().peek(|me| me.ask(self.puzzle, "unlisted_verbs", &mut [])));
        match verbs.and_then(|verbs| verbs.as_ref().map(Operand::to_value).ok()) {
            Some(Ok(Value::List(verbs))) => verbs.iter().map(|it| Operand::from(it).as_dynamic().to_string()).collect(),
            _ => Vec::new(),
        }
    }

    /// How a line typed at the prompt names the puzzle.
    pub(super) fn expression(&self, session: &Session) -> String {
        let world = session.machine().world();
        let name = world.name(self.puzzle);
        match super::story::literal(&Value::Text(name.clone())).filter(|_| world.find(&name) == Some(self.puzzle)) {
            Some(name) => format!("the({name})"),
            None => format!(
                "objects(\"puzzle\")[{}]",
                world.instances(Symbol::new("puzzle")).iter().take_while(|&&it| it != self.puzzle).count()
            ),
        }
    }
}
