//! What is searched: a puzzle object, or else the world's own game through its player's `actions`.

use crate::runtime::Runtime;
use crate::script::{Dynamic, Fault, Outcome, as_object};
use crate::world::{ObjectId, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Puzzle,
    Adventure,
}

pub struct Quest {
    pub(super) puzzle: ObjectId,
    pub(super) kind: Kind,
}

impl Quest {
    pub fn find(runtime: &mut Runtime, name: Option<&str>, character: Option<&str>) -> Outcome<Self> {
        if character.is_some() {
            return Self::adventure(runtime, character);
        }
        let interpreter = runtime.interpreter();
        let puzzles = interpreter.world().instances(Symbol::new("puzzle"));
        let names: Vec<_> = puzzles.iter().map(|&it| interpreter.world().name(it).to_string()).collect();
        let puzzle = match (name, &puzzles[..]) {
            (None, []) => return Self::adventure(runtime, None),
            (None, &[only]) => only,
            (None, _) => {
                return Err(Fault::new(format!("this world has several puzzles: {}", names.join(", ")))
                    .help("choose one with `--puzzle NAME`"));
            }
            (Some(name), _) => {
                let named = interpreter.world().named(name).find(|it| puzzles.contains(it));
                named.ok_or_else(|| {
                    Fault::new(format!("this world has no puzzle called `{name}`")).suggest(name, &names)
                })?
            }
        };
        Ok(Self { puzzle, kind: Kind::Puzzle })
    }

    fn adventure(runtime: &mut Runtime, character: Option<&str>) -> Outcome<Self> {
        let program = runtime.interpreter().program();
        let mut own_files = program.files.values().filter(|source| !source.is_library());
        if !own_files.any(|source| source.text.contains("win_game") || source.text.contains("has_won")) {
            return Err(Fault::new("this world has no puzzle, and no way to win")
                .help("make an instance of a subclass of `puzzle`, or have a script send `win_game` to the player"));
        }
        runtime.begin_play(character)?;
        let made = runtime.run("explore", |interpreter| {
            interpreter.run_line(
                &interpreter.parse_line("import \"play/adventure_puzzle\"; make_adventure_puzzle()")?,
                &mut Default::default(),
            )
        });
        let puzzle = made
            .as_ref()
            .map(as_object)
            .map_err(Fault::clone)?
            .ok_or_else(|| Fault::new("the adventure could not be set up"))?;
        Ok(Self { puzzle, kind: Kind::Adventure })
    }

    /// The verbs that `actions` leaves out, where the world has given them a meaning of its own.
    pub(super) fn untried_verbs(&self, runtime: &Runtime) -> Vec<String> {
        let (program, world) = (runtime.interpreter().program(), runtime.interpreter().world());
        let Some(player) = runtime.player().filter(|_| self.kind == Kind::Adventure) else { return Vec::new() };
        let is_overridden = |message| {
            let mut own = program.methods().filter(|it| it.message() == message && !it.source.is_library());
            own.any(|it| it.class.is_some_and(|class| world.is_a(player, class)))
        };
        let left_out = program.verbs.iter().filter(|verb| !verb.is_among_actions());
        let untried = left_out.filter(|verb| !verb.location.source.is_library() || is_overridden(verb.message));
        untried.map(|verb| format!("{}.{}", verb.class, verb.message)).collect()
    }

    /// How a line typed at the prompt names the puzzle.
    pub(super) fn expression(&self, runtime: &Runtime) -> String {
        let world = runtime.interpreter().world();
        let name = world.name(self.puzzle);
        match super::story::literal(&Dynamic::from(name.clone())).filter(|_| world.find(&name) == Some(self.puzzle)) {
            Some(name) => format!("the({name})"),
            None => format!(
                "objects(\"puzzle\")[{}]",
                world.instances(Symbol::new("puzzle")).iter().take_while(|&&it| it != self.puzzle).count()
            ),
        }
    }
}
