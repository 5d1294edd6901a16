//! Runs the games of a match, each entrant in a world of its own. The rules are in
//! `scripts/games/match.rhai`.

mod entrant_world;
mod replay;
mod rounds;
mod sparring;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rand::{Rng, SeedableRng};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::eval::{Console, Context, Limits, SubmissionRules};
use crate::library::{MatchGame, MatchRequest, leaf_subclasses};
use crate::load::{Loader, script_at};
use crate::report::{Fault, Origin, Outcome};
use crate::session::embedding::{import, typed};
use crate::session::{Request, Session, Setup, WorldName};
use crate::world::{ObjectId, Symbol, Value};
use entrant_world::EntrantWorld;
use replay::Recorder;
pub use replay::Replay;
#[cfg(test)]
pub use replay::ReplayFrame;
pub use rounds::{Absences, play_in_rounds};
pub use sparring::spar;

const BUILT_IN_GAMES: [&str; 3] = ["rps", "omok", "scrabble"];
/// Fitting the ratings of a large class takes far more steps than any game's referee does.
const STEPS_FOR_STANDINGS: u64 = 2_000_000_000;

/// A built-in game's name, or a script that declares a `match_game`.
pub struct Game(pub PathBuf);

pub struct Entrant {
    pub name: String,
    pub player: PlayerSource,
}

pub enum PlayerSource {
    /// A class that comes with the game.
    Class(String),
    Files(Vec<PathBuf>),
}

/// The numbers of the two entrants, and of their opening.
#[derive(Clone, Copy, Deserialize)]
pub struct Fixture(pub usize, pub usize, u64);

#[derive(Serialize, Deserialize)]
pub struct GameResult {
    #[serde(default)]
    pub seats: [usize; 2],
    /// A seat.
    pub winner: Option<usize>,
    pub forfeits: [Option<String>; 2],
    #[serde(skip_serializing)]
    pub record: String,
    /// False if either entrant was absent.
    #[serde(skip)]
    pub was_played: bool,
    #[serde(skip)]
    has_looped: [bool; 2],
}

impl GameResult {
    fn in_words(&self, names: &[String; 2]) -> String {
        let verdict = match self.winner {
            Some(seat) => format!("{} wins.", names[seat]),
            None if self.forfeits.iter().any(Option::is_some) => "Nobody wins.".into(),
            None => "A draw.".into(),
        };
        let forfeits = names.iter().zip(&self.forfeits);
        let forfeits =
            forfeits.filter_map(|(name, it)| Some(format!(" {name} forfeits: {}", it.as_ref()?)));
        verdict + forfeits.collect::<String>().as_str()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub forfeited: u32,
    pub rating: i32,
    pub margin: u32,
    /// Why it first forfeited.
    pub reason: Option<String>,
}

/// Numbers the entrants that have the name of an earlier one.
pub fn name_apart(entrants: &mut [Entrant]) {
    for at in 1..entrants.len() {
        let plain = entrants[at].name.clone();
        let mut names = [plain.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{plain}-{number}")));
        entrants[at].name = names
            .find(|name| entrants[..at].iter().all(|it| it.name != *name))
            .unwrap_or_default();
    }
}

fn make(me: &Context, class: Symbol, name: &str) -> Outcome<ObjectId> {
    let made = me.call("make", &mut [class.text().into(), name.into()])?;
    made.as_object()
        .ok_or_else(|| Fault::new(format!("a `{class}` could not be made")))
}

/// A world that holds a game.
pub struct GameWorld {
    session: Session,
    game: MatchGame,
}

impl Game {
    /// The world has the game's file and those of `--load`, and an entrant's files over them.
    fn open(
        &self,
        setup: &Setup,
        entrants_files: &[PathBuf],
        console: Rc<RefCell<dyn Console>>,
    ) -> Outcome<GameWorld> {
        let submission_rules = Rc::new(SubmissionRules {
            restricts_imports: true,
            ..SubmissionRules::default()
        });
        let built_in = BUILT_IN_GAMES
            .into_iter()
            .find(|name| self.0.as_os_str().eq_ignore_ascii_case(name));
        if built_in.is_none() && script_at(&*setup.host, &self.0).is_none() {
            return Err(
                Fault::new(format!("there is no game `{}`", self.0.display()))
                    .help("give rps, omok, scrabble, or a script that declares a `match_game`"),
            );
        }
        let origin = match built_in {
            Some(name) => Origin::BuiltIn(format!("scripts/games/{name}/match.rhai")),
            None => WorldName(Path::new(".").join(&self.0)).locate(&*setup.host, Path::new(""))?,
        };
        let bare = Setup {
            overlays: Vec::new(),
            submission_rules: Some(submission_rules.clone()),
            ..setup.clone()
        };
        let mut session = Session::start(bare, console)?;
        session.run("match", |me| Loader::new(me, Path::new("")).load(&origin))?;
        for file in setup.overlays.iter() {
            session
                .handle(Request::Load {
                    world: file.clone(),
                })
                .map(drop)?;
        }
        let game = session.run("match", |me| {
            match leaf_subclasses(me, MatchGame::CLASS, |it| *it == origin)[..] {
                [class] => make(me, class, "game").map(MatchGame),
                _ => Err(Fault::new(format!(
                    "`{}` must declare one subclass of `match_game`",
                    self.0.display()
                ))
                .help("start it with `import \"games/match\";`")),
            }
        })?;
        if !entrants_files.is_empty() {
            session.take_submission(&submission_rules, entrants_files.into())?;
        }
        Ok(GameWorld { session, game })
    }

    /// Opens a world for the work outside the games, such as listing fixtures and computing
    /// standings.
    pub fn admin_world(&self, setup: &Setup) -> Outcome<GameWorld> {
        let limits = Limits {
            steps: setup.limits.steps.max(STEPS_FOR_STANDINGS),
            time: None,
            ..setup.limits
        };
        self.open(
            &Setup {
                limits,
                ..setup.clone()
            },
            &[],
            Recorder::OFF.console(None),
        )
    }

    /// Why an entrant cannot play at all, if it cannot.
    pub fn why_absent(&self, setup: &Setup, entrant: &Entrant) -> Option<String> {
        EntrantWorld::admit(self, setup, entrant, Recorder::OFF.console(None)).err()
    }

    /// `absences` has what `why_absent` found, for every entrant.
    pub fn play(
        &self,
        setup: &Setup,
        entrants: &[Entrant],
        absences: &Absences,
        fixture: &Fixture,
    ) -> Outcome<GameResult> {
        self.conduct(setup, entrants, absences, fixture, &Recorder::OFF)
    }

    /// A fixture always gives the same game, so only those that are to be watched need recording.
    pub fn replay(
        &self,
        setup: &Setup,
        entrants: &[Entrant],
        fixture: &Fixture,
    ) -> Outcome<Replay> {
        let recorder = Recorder::on();
        let absences = vec![None; entrants.len()];
        let result = self.conduct(setup, entrants, &absences, fixture, &recorder)?;
        let names = result.seats.map(|it| entrants[it].name.clone());
        let frames = recorder.into_frames();
        let has_forfeit = result.forfeits.iter().any(Option::is_some);
        Ok(Replay {
            opening: if has_forfeit {
                frames.len().saturating_sub(1)
            } else {
                0
            },
            winner: result.winner,
            result: result.in_words(&names),
            frames,
            names,
        })
    }

    fn conduct(
        &self,
        setup: &Setup,
        entrants: &[Entrant],
        absences: &Absences,
        fixture: &Fixture,
        recorder: &Recorder,
    ) -> Outcome<GameResult> {
        let &Fixture(first, second, opening) = fixture;
        // An entrant that shared the referee's seed could work out its dice.
        let seed = |stream: u64| {
            let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(setup.seed);
            dice.set_stream(opening << 32 | stream);
            dice.next_u64()
        };
        // The referee's world needs larger limits, since its time and memory include the
        // entrants'.
        let steps = setup.limits.steps.max(Limits::default().steps);
        let limits = Limits {
            steps,
            time: None,
            memory: setup.limits.memory.saturating_mul(4),
            ..setup.limits
        };
        let mut game_world = self.open(
            &Setup {
                limits,
                seed: seed(0),
                ..setup.clone()
            },
            &[],
            recorder.console(None),
        )?;
        let entrant_worlds = [(0, first, second), (1, second, first)].map(|(seat, own, rival)| {
            // The seed includes the seat. Otherwise, in a symmetric game, swapping seats would
            // replay the identical game.
            let setup = Setup {
                seed: seed((1 + own as u64) << 17 | (rival as u64) << 1 | seat),
                ..setup.clone()
            };
            let console = recorder.console(Some(seat as usize));
            absences[own].clone().map_or_else(
                || EntrantWorld::admit(self, &setup, &entrants[own], console),
                Err,
            )
        });
        let forfeits = entrant_worlds
            .each_ref()
            .map(|entrant_world| entrant_world.as_ref().err().cloned());
        let mut loop_flags = None;
        if let [Ok(first), Ok(second)] = entrant_worlds {
            loop_flags = Some([first.has_looped.clone(), second.has_looped.clone()]);
            game_world.seat([first, second]);
        }
        let played: GameResult = game_world.ask(
            MatchRequest::Conduct,
            json!([[entrants[first].name, entrants[second].name], forfeits]),
        )?;
        if played.winner.is_some_and(|seat| seat > 1) {
            return Err(Fault::new("a game's winner must be seat 0 or 1, or ()"));
        }
        Ok(GameResult {
            seats: [first, second],
            was_played: loop_flags.is_some(),
            has_looped: loop_flags.unwrap_or_default().map(|it| it.get()),
            ..played
        })
    }
}

impl GameWorld {
    fn ask<T: DeserializeOwned>(
        &mut self,
        request: MatchRequest,
        args: serde_json::Value,
    ) -> Outcome<T> {
        let game = self.game;
        self.session.run("match", |me| {
            let mut args: Vec<_> = import(me, args)?.into_items().collect();
            typed(me, &game.ask(me, request, &mut args)?)
        })
    }

    fn seat(&self, entrant_worlds: [EntrantWorld; 2]) {
        for (number, entrant_world) in entrant_worlds.iter().enumerate() {
            let reentry = self.session.reentry();
            let game = self.game;
            entrant_world.connect(Rc::new(move |_, message: &str, args: &Value| {
                let args = entrant_world::portable(args)?;
                let Some(answer) =
                    reentry.run(|me| game.hear(me, number, message, args)?.to_value())
                else {
                    return Ok(Err("the game is over".into()));
                };
                Ok(answer
                    .and_then(|it| entrant_world::portable(&it).cloned())
                    .map_err(|fault| entrant_world::reason(&fault)))
            }));
        }
        let entrant_worlds = entrant_worlds.map(RefCell::new);
        self.session.connect(Rc::new(move |number, message, args| {
            let entrant_world = entrant_worlds
                .get(number)
                .and_then(|entrant_world| entrant_world.try_borrow_mut().ok());
            let mut entrant_world = entrant_world
                .ok_or_else(|| Fault::new("that seat is empty, or in the middle of an answer"))?;
            Ok(entrant_world.deliver(message, entrant_world::portable(args)?))
        }));
    }

    pub fn class_called(&mut self, name: &str) -> Outcome<String> {
        self.ask(MatchRequest::ClassCalled, json!([name]))
            .map_err(Fault::for_player)
    }

    pub fn record_extension(&mut self) -> Outcome<String> {
        self.ask(MatchRequest::RecordExtension, json!([]))
    }

    /// Each entrant meets that many `rivals`, or else all.
    pub fn fixtures(
        &mut self,
        entrants: usize,
        games: u32,
        rivals: Option<u32>,
    ) -> Outcome<Vec<Fixture>> {
        let fixtures: Vec<Fixture> = match rivals {
            Some(rivals) => self.ask(
                MatchRequest::SampledFixtures,
                json!([entrants, games, rivals]),
            )?,
            None => self.ask(MatchRequest::Fixtures, json!([entrants, games]))?,
        };
        match fixtures.iter().all(|it| it.0.max(it.1) < entrants) {
            true => Ok(fixtures),
            false => Err(Fault::new(
                "a fixture names an entrant who is not there; they are numbered from 0",
            )),
        }
    }

    pub fn standings(
        &mut self,
        entrants: &[Entrant],
        results: &[GameResult],
    ) -> Outcome<Vec<Standing>> {
        self.ask(
            MatchRequest::Standings,
            json!([
                entrants.iter().map(|it| &it.name).collect::<Vec<_>>(),
                results
            ]),
        )
    }
}
