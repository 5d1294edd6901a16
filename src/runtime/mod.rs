//! One command in, one reply out. A command happens whole or not at all.

mod atlas;
mod check;
mod commands;
mod completion;
mod conversation;
mod editing;
pub mod embedding;
mod history;
mod json;
mod line;
mod notebook;
#[cfg(test)]
mod properties;
mod save;
mod setup;
mod shelf;
mod variables;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

pub use atlas::Atlas;
pub use check::Review;
pub use commands::Command;
pub use completion::Prompter;
pub use conversation::{Ending, Frontend};
pub use notebook::Notebook;
pub use setup::{Setup, WorldName};

use crate::script::{Console, Dynamic, Interpreter, Interrupt, Notation, Outcome, check_line_length};
use crate::world::{ObjectId, Role, Text};
use history::{Effect, History};
use line::LineKind;
use variables::Variables;

/// Where `save` and `restore` go in play, when the player names no file.
const DEFAULT_SAVE: &str = "askworld-save.json";

pub struct Runtime {
    interpreter: Rc<Interpreter>,
    console: Rc<RefCell<conversation::Recorder>>,
    setup: Setup,
    variables: Variables,
    history: History,
    passed_over: editing::PassedOver,
    shelf: RefCell<shelf::Shelf>,
    has_quit: bool,
}

/// What a command answered, if it answered anything.
pub type Reply = Outcome<Option<Answer>>;

pub struct Answer {
    pub value: Dynamic,
    /// With none, the value is only for programs: the script has already told the user.
    pub notation: Option<Notation>,
}

impl Answer {
    fn of(value: Dynamic, notation: Notation) -> Option<Self> {
        (!value.is_unit()).then_some(Self { value, notation: Some(notation) })
    }
}

impl Runtime {
    /// Builds the world that `setup` describes.
    pub fn start(setup: Setup, console: Rc<RefCell<dyn Console>>) -> Outcome<Self> {
        let console = Rc::new(RefCell::new(conversation::Recorder::new(console)));
        let mut runtime = Self::blank(setup, console);
        runtime.open()?;
        Ok(runtime)
    }

    fn blank(setup: Setup, console: Rc<RefCell<conversation::Recorder>>) -> Self {
        let interpreter = setup.interpreter(console.clone());
        Self {
            interpreter,
            console,
            setup,
            variables: Variables::default(),
            history: History::default(),
            passed_over: Default::default(),
            shelf: RefCell::default(),
            has_quit: false,
        }
    }

    fn new_interpreter(&self) -> Rc<Interpreter> {
        self.setup.interpreter(self.console.clone())
    }

    /// Makes the present the start, beyond which there is nothing to undo.
    fn forget_history(&mut self) {
        self.history = History::default();
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn interpreter(&self) -> &Interpreter {
        &self.interpreter
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.setup.interrupt
    }

    fn is_at_terminal(&self) -> bool {
        self.console.borrow().is_terminal()
    }

    /// The character being played, while the prompt is in play.
    pub fn player(&self) -> Option<ObjectId> {
        self.interpreter.world().role(Role::Player)
    }

    /// Runs what the user typed: words, Rhai, a colon line, or a line of play.
    pub fn execute(&mut self, line: &str) -> Reply {
        let (at, steps) = (self.console.borrow().typed.len(), self.history.steps_ever());
        let reply = self.dispatch(line);
        let mut console = self.console.borrow_mut();
        if self.history.steps_ever() > steps && console.typed.len() > at {
            console.steps.insert(at);
        }
        reply
    }

    fn dispatch(&mut self, line: &str) -> Reply {
        check_line_length(line)?;
        self.interpreter.allow_typed_line(line);
        let kind = LineKind::of(line);
        let colon_line = if kind == LineKind::Colon { Some(line.into()) } else { self.colon_line_in_play(line) };
        if let Some(colon_line) = colon_line {
            return self.run_colon_line(&colon_line).map(|()| None);
        }
        if !line.trim().is_empty() {
            self.keep_typed(line);
        }
        match (kind, self.player()) {
            (LineKind::Blank | LineKind::Colon, _) => Ok(None),
            (_, Some(player)) => self.play(player, &words::plain_punctuation(line)),
            (LineKind::Words, None) => {
                let value = self.step(line, |interpreter, variables| words::evaluate(line, interpreter, variables))?;
                Ok(Answer::of(value, Notation::Words))
            }
            (LineKind::Rhai, None) => {
                let value = self
                    .step(line, |interpreter, variables| variables.run(interpreter, &interpreter.parse_line(line)?))?;
                Ok(Answer::of(value, Notation::Rhai).filter(|_| !line::ends_in_semicolon(line)))
            }
        }
    }

    /// Starts play as `character`, or else as the world's own `play_game` chooses.
    ///
    /// It types the lines that a user would, so that a recording or a replay starts the same way.
    pub fn begin_play(&mut self, character: Option<&str>) -> Outcome<()> {
        let cast = |runtime: &Self, name| words::object_called(name, &runtime.interpreter, &runtime.variables);
        let needs_scene = character.is_none_or(|name| cast(self, name).is_err());
        if self.player().is_none() && needs_scene {
            self.execute(if character.is_some() { "play_game(); set_player(());" } else { "play_game();" })?;
        }
        if let Some(character) = character.map(|name| cast(self, name)).transpose()? {
            let name = serde_json::Value::from(self.interpreter.world().name(character).as_str());
            self.run("play", |interpreter| interpreter.call("set_player", &mut [Dynamic::UNIT])).map(drop)?;
            self.execute(&format!("play_interactively_as(the({name}));"))?;
        }
        self.forget_history();
        Ok(())
    }

    /// A player may leave the colon off `undo`, `redo`, `save` and `restore`, unless the world has such a verb.
    fn colon_line_in_play(&self, line: &str) -> Option<String> {
        self.player()?;
        let line = words::plain_punctuation(line);
        let mut words = line.split_whitespace();
        let (first, has_more) = (words.next()?.to_lowercase(), words.next().is_some());
        let colon_line = match (first.as_str(), has_more) {
            ("undo" | "redo", false) | ("save" | "restore", true) => format!(":{}", line.trim()),
            ("save" | "restore", false) => format!(":{first} {DEFAULT_SAVE}"),
            _ => return None,
        };
        let is_alike = |phrase: &Text| {
            let mut words = phrase.split_whitespace();
            words.next().is_some_and(|word| word.eq_ignore_ascii_case(&first)) && words.next().is_some() == has_more
        };
        (!self.interpreter.program().verbs.iter().flat_map(|verb| &verb.phrases).any(is_alike)).then_some(colon_line)
    }

    fn play(&mut self, player: ObjectId, line: &str) -> Reply {
        let value = self.step(line, |interpreter, _| interpreter.ask(player, "obey", &mut [line.trim().into()]))?;
        Ok((!value.is_unit()).then_some(Answer { value, notation: None }))
    }

    /// Runs one transaction of Rust's own, such as the call of `main`.
    pub fn run<T>(&mut self, label: &str, work: impl FnOnce(&Interpreter) -> Outcome<T>) -> Outcome<T> {
        self.step(label, |interpreter, _| work(interpreter))
    }

    fn step<T>(&mut self, label: &str, work: impl FnOnce(&Interpreter, &mut Variables) -> Outcome<T>) -> Outcome<T> {
        let before = self.variables.clone();
        let (outcome, changes) = self.interpreter.transact(|| work(&self.interpreter, &mut self.variables));
        match outcome {
            Ok(_) => self.variables.notice_captured_changes(),
            Err(_) => drop(self.variables.reinstate(before.clone())),
        }
        if !changes.is_empty() || !self.variables.is_copy_of(&before) {
            let variable_bytes = self.variables.bytes_stored - before.bytes_stored;
            self.history.record(label, Effect::Changes(changes), before, variable_bytes);
        }
        outcome
    }

    /// The first word of an object's name, or else all of it, if the word notation finds the object by that.
    pub fn short_name(&self, object: ObjectId) -> Option<String> {
        let name = self.interpreter.world().name(object);
        let finds_it = |word: &&str| {
            !word.contains(' ') && words::object_called(word, &self.interpreter, &self.variables).ok() == Some(object)
        };
        name.split([' ', '-']).take(1).chain([name.as_str()]).find(finds_it).map(String::from)
    }

    pub fn show(&self, answer: Option<&Answer>) -> Option<String> {
        answer.and_then(|answer| Some(self.interpreter.show(&answer.value, answer.notation?)))
    }
}
