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

use crate::script::{Console, Dynamic, Fault, Interpreter, Interrupt, Notation, Outcome};
use crate::text::MAX_TEXT_BYTES;
use crate::world::{ObjectId, Role};
use history::{Effect, History};
use line::LineKind;
use variables::Variables;

/// Where `save` and `restore` go in play, when the player names no file.
const DEFAULT_SAVE: &str = "askworld-save.json";

/// Commands about the session, not the world. Doing one again could overwrite a file.
const NOT_RETYPED: [&str; 7] = [":save", "save", ":record", ":replay", ":reload", ":help", ":quit"];

pub struct Runtime {
    interpreter: Rc<Interpreter>,
    console: Rc<RefCell<conversation::Recorder>>,
    setup: Setup,
    variables: Variables,
    history: History,
    passed_over: editing::PassedOver,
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
        if line.len() > MAX_TEXT_BYTES {
            return Err(Fault::new(format!("that line is longer than the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
        }
        self.interpreter.allow_typed_line(line);
        let first_word = line.split_whitespace().next().unwrap_or_default().to_lowercase();
        if !first_word.is_empty() && !NOT_RETYPED.contains(&first_word.as_str()) {
            self.console.borrow_mut().typed.push(line.into());
        }
        match (LineKind::of(line), self.player()) {
            (LineKind::Blank, _) => Ok(None),
            (LineKind::Colon, _) => self.run_colon_line(line).map(|()| None),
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

    fn play(&mut self, player: ObjectId, line: &str) -> Reply {
        let words: Vec<_> = line.split_whitespace().collect();
        let is = |word: &str, commands: [&str; 2]| commands.iter().any(|command| command.eq_ignore_ascii_case(word));
        let colon_line = match words[..] {
            [word] if is(word, ["undo", "redo"]) => Some(format!(":{word}")),
            [word] if is(word, ["save", "restore"]) => Some(format!(":{word} {DEFAULT_SAVE}")),
            [word, ..] if is(word, ["save", "restore"]) => Some(format!(":{}", line.trim())),
            _ => None,
        };
        if let Some(colon_line) = colon_line {
            return self.run_colon_line(&colon_line).map(|()| None);
        }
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

    pub fn show(&self, answer: Option<&Answer>) -> Option<String> {
        answer.and_then(|answer| Some(self.interpreter.show(&answer.value, answer.notation?)))
    }
}
