//! Requests in, events out. A request happens whole or not at all, and can be undone.
//! A session knows no terminal and no disk: it has a console and a host.

mod buffered_console;
mod commands;
mod conversation;
pub mod embedding;
mod event_formatter;
#[cfg(test)]
mod generated_worlds;
mod guests;
mod history;
mod play;
#[cfg(test)]
mod property_tests;
mod relay;
mod reload;
mod reload_audit;
mod replay_saves;
mod request;
mod rerun;
mod save;
mod served;
mod setup;
mod stored_world;
mod submission;
mod variables;
mod words;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use buffered_console::BufferedConsole;
pub use commands::{Command, GuestSummary, faces_in};
pub use conversation::{CONTINUATION, Ending, Frontend, PromptMode};
pub use event_formatter::{EventFormatter, OutputItem};
pub use guests::{GuestPath, gather_guests};
pub use history::{Focus, LastChange};
pub use play::deliver_answer;
pub use request::Request;
pub use rerun::{MOST_TRACED_MESSAGES, PastCommand, Watchers};
pub use save::is_save;
pub use served::{GuestLoading, ScriptAnswer};
pub use setup::{Setup, WorldName};
pub use stored_world::{SERVED_SAVE, StoredWorld, Writes};

use crate::analysis::{self, Advice, CheckReport, LineCompleter, PromptVariables, WorldMap};
use crate::eval::{
    Console, Context, Interrupt, Machine, Notation, Operand, Store, check_line_length,
};
use crate::host::Host;
use crate::report::{Origin, Outcome};
use crate::syntax::{LineKind, ends_in_semicolon};
use crate::world::{ObjectId, Text};
use history::{History, UndoEffect};
use request::Answer;
use variables::Variables;

pub struct Session {
    machine: Rc<Machine>,
    console: Rc<RefCell<conversation::Recorder>>,
    setup: Setup,
    advice: Rc<Advice>,
    variables: Variables,
    history: History,
    passed_over: reload::PassedOver,
    replay_saves: RefCell<replay_saves::ReplaySaves>,
    mode: Option<Box<dyn PromptMode>>,
    /// Whether the latest request can be run again. A line cannot if it went to a mode, or stood for
    /// a colon command as a player's `undo` does.
    is_request_kept: bool,
    has_quit: bool,
}

impl Session {
    /// Builds the world that `setup` describes.
    pub fn start(setup: Setup, console: Rc<RefCell<dyn Console>>) -> Outcome<Self> {
        let mut session = Self::blank(
            setup,
            Rc::new(RefCell::new(conversation::Recorder::new(console))),
        );
        session.open()?;
        Ok(session)
    }

    /// For a task that has no place for a world's words.
    pub fn start_quietly(setup: Setup) -> Outcome<Self> {
        Self::start(setup, Rc::new(RefCell::new(BufferedConsole::default())))
    }

    fn blank(setup: Setup, console: Rc<RefCell<conversation::Recorder>>) -> Self {
        let advice = Rc::<Advice>::default();
        Self {
            machine: setup.machine(console.clone(), advice.clone()),
            history: History::new(&setup.limits),
            console,
            setup,
            advice,
            variables: Variables::default(),
            passed_over: Default::default(),
            replay_saves: RefCell::default(),
            mode: None,
            is_request_kept: false,
            has_quit: false,
        }
    }

    /// Makes the present the start, beyond which there is nothing to undo.
    fn forget_history(&mut self) {
        self.history = History::new(&self.setup.limits);
    }

    /// From now on, its events go to another console.
    pub fn redirect(&mut self, console: Rc<RefCell<dyn Console>>) {
        self.console.borrow_mut().console = console;
    }

    /// Whether any command has changed anything.
    pub fn has_work(&self) -> bool {
        self.history.steps_ever() > 0
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The world and its program, to read.
    pub fn store(&self) -> &Rc<Store> {
        self.machine.store()
    }

    /// Runs scripts for their answer alone: nothing is said, and nothing stays changed.
    pub fn peek<T>(&self, question: impl FnOnce(&Context) -> Outcome<T>) -> Outcome<T> {
        self.machine.peek(question)
    }

    /// As `peek`, but the console hears what the scripts say.
    pub fn preview<T>(&self, work: impl FnOnce(&Context) -> Outcome<T>) -> Outcome<T> {
        self.machine.preview(work)
    }

    pub fn host(&self) -> &dyn Host {
        &*self.setup.host
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.setup.interrupt
    }

    pub fn has_colour(&self) -> bool {
        self.console.borrow().has_colour()
    }

    fn is_at_terminal(&self) -> bool {
        self.console.borrow().is_terminal()
    }

    fn execute(&mut self, line: &str) -> Outcome<Answer> {
        let at = self.console.borrow().typed.len();
        let steps = self.history.steps_ever();
        let answer = self.dispatch(line);
        let mut console = self.console.borrow_mut();
        if self.history.steps_ever() > steps && console.typed.len() > at {
            console.steps.insert(at);
        }
        answer
    }

    fn dispatch(&mut self, line: &str) -> Outcome<Answer> {
        check_line_length(line)?;
        self.machine
            .surroundings()
            .allow_paths_in_line(crate::syntax::quoted_in(line));
        if let Some(outcome) = self.offer_to_mode(line) {
            return outcome.map(|()| Answer::default());
        }
        let kind = LineKind::of(line);
        let colon_line = if kind == LineKind::Colon {
            Some(line.into())
        } else {
            self.colon_line_in_play(line)
        };
        if let Some(colon_line) = colon_line {
            self.is_request_kept &= kind == LineKind::Colon;
            if kind != LineKind::Colon && colon_line.eq_ignore_ascii_case(":undo") {
                let done = self.timeline().1;
                self.travel_to(done - self.trailing_reports());
            }
            return self.run_colon_line(&colon_line).map(|()| Answer::default());
        }
        if !line.trim().is_empty() || self.has_question() {
            self.keep_typed(line);
        }
        match (kind, self.player()) {
            _ if self.has_question() => self.answer_question(Some(line)).map(Answer::from),
            (LineKind::Blank | LineKind::Colon, _) => Ok(Answer::default()),
            (_, Some(player)) => self.obey(player, line).map(Answer::from),
            (_, None) => self.evaluate(line),
        }
    }

    /// Runs words or Rhai, whether or not a game is waiting for a line.
    fn evaluate(&mut self, line: &str) -> Outcome<Answer> {
        if LineKind::of(line) == LineKind::Words {
            let value = self.step(line, |me, variables| words::evaluate(line, me, variables))?;
            return Ok(Answer {
                value,
                notation: Some(Notation::Words),
            });
        }
        let folder = self.setup.folder.clone();
        let advice = self.advice.clone();
        let value = self.step(line, |me, variables| {
            variables.run(me, line, &folder, &advice)
        })?;
        Ok(if ends_in_semicolon(line) {
            Answer::default()
        } else {
            Answer {
                value,
                notation: Some(Notation::Rhai),
            }
        })
    }

    /// Runs one transaction, as a step that can be undone. It is for a tool that has a session to
    /// itself, such as a search or a match. A front end makes a `Request`.
    pub fn run<T>(&mut self, label: &str, work: impl FnOnce(&Context) -> Outcome<T>) -> Outcome<T> {
        self.step(label, |me, _| work(me))
    }

    fn step<T>(
        &mut self,
        label: &str,
        work: impl FnOnce(&Context, &mut Variables) -> Outcome<T>,
    ) -> Outcome<T> {
        let before = self.variables.clone();
        let (outcome, changes) = self.machine.transact(|me| {
            let answer = work(me, &mut self.variables)?;
            save::forget_destroyed(me, &self.variables);
            Ok(answer)
        });
        if outcome.is_err() {
            self.variables = before.clone();
        }
        if !changes.is_empty() || !self.variables.is_copy_of(&before) {
            let bytes = self.machine.store().bytes_of(&changes) + self.variables.bytes_stored
                - before.bytes_stored;
            self.history
                .record(label, UndoEffect::Changes(changes), before, bytes);
        }
        outcome
    }

    /// The first word of an object's name, or else all of it, if the word notation finds the object
    /// by that.
    pub fn short_name(&self, object: ObjectId) -> Option<String> {
        let name = self.machine.world().name(object);
        let finds_it = |word: &&str| {
            !word.contains(' ')
                && words::object_called(word, &self.machine.outside(), &self.variables).ok()
                    == Some(object)
        };
        name.split([' ', '-'])
            .take(1)
            .chain([name.as_str()])
            .find(finds_it)
            .map(String::from)
    }

    pub fn prompt_variables(&self) -> Vec<(String, Operand)> {
        self.variables.values()
    }

    pub fn world_map(&self) -> Outcome<WorldMap> {
        self.machine.peek(WorldMap::survey)
    }

    /// Loads a file into this world, and the overlays and guests after it, and finds their mistakes.
    pub fn check(
        &mut self,
        file: &Path,
        overlays: &[PathBuf],
        guests: &[GuestPath],
    ) -> Outcome<CheckReport> {
        let submissions = gather_guests(self.host(), guests)?.submissions;
        let locate =
            |path: &Path| match WorldName(path.into()).locate(self.host(), Path::new(""))? {
                Origin::File(path) => Ok(self
                    .host()
                    .built_in_twin(&path)
                    .map_or(Origin::File(path), Origin::BuiltIn)),
                other => Ok(other),
            };
        let origin = locate(file)?;
        let overlays = overlays
            .iter()
            .map(|path| locate(path))
            .collect::<Outcome<Vec<_>>>()?;
        self.run("check", |me| {
            analysis::check(me, origin, &overlays, &submissions)
        })
    }

    pub fn check_as_loaded(&mut self) -> Outcome<CheckReport> {
        self.run("check", analysis::check_as_loaded)
    }

    /// A view of the session that a line editor can keep while the user types.
    pub fn completer(&self) -> LineCompleter {
        LineCompleter::new(
            self.machine.clone(),
            self.commands().map(|it| it.usage).collect(),
            Box::new(self.variables.clone()),
        )
    }
}

impl PromptVariables for Variables {
    fn variable_names(&self) -> Vec<Text> {
        self.iter().map(|variable| variable.name.clone()).collect()
    }

    fn object_called(&self, word: &str, machine: &Machine) -> Option<ObjectId> {
        words::object_called(word, &machine.outside(), self).ok()
    }
}
