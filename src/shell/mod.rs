//! The runtime's console at a terminal or on a pipe.

mod editor;
mod helper;
mod output;

use std::io::{self, IsTerminal};

use serde_json::{Value as Json, json};

use crate::runtime::{Frontend, Reply, Runtime};
use crate::script::{Console, Fault, Interrupt};
use crate::text::Lines;
use editor::Editor;
pub use output::{Output, report};

const BANNER: &str = "askworld: a world of objects that talk by messages. Try:";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    /// One line for each command.
    Json,
}

enum Input {
    Terminal(Box<Editor>),
    Pipe(Lines<io::StdinLock<'static>>),
}

/// What the running command has said so far, when that goes into its line of JSON.
#[derive(Default)]
struct Gathered {
    output: Vec<String>,
    tick_errors: Vec<Json>,
}

pub struct Shell {
    input: Input,
    output: Output,
    gathered: Option<Gathered>,
}

impl Shell {
    pub fn new(format: Format, interrupt: Interrupt) -> Self {
        let editor = (format == Format::Text && io::stdin().is_terminal()).then(|| Editor::new(interrupt)).flatten();
        let input = editor
            .map_or_else(|| Input::Pipe(Lines::new(io::stdin().lock())), |editor| Input::Terminal(Box::new(editor)));
        let output = Output::new(matches!(input, Input::Terminal(_)));
        Self { input, output, gathered: (format == Format::Json).then(Gathered::default) }
    }

    pub fn greet(&mut self, runtime: &Runtime) {
        if self.is_terminal() && runtime.player().is_none() {
            let world = runtime.interpreter().world();
            let is_person = |&it: &_| world.is_a(it, crate::world::Symbol::new("person"));
            let first_try = match world.everything().find(is_person).and_then(|person| runtime.short_name(person)) {
                Some(name) => format!("ask {name} look"),
                None => "(define bill (make-object 'bill))".into(),
            };
            drop(self.output.line(&format!("{BANNER}\n  {first_try}\n  :tick 3\n  :help")));
        }
    }

    /// Sends what was said outside any command, such as while the world loaded, to standard error.
    pub fn set_aside_gathered(&mut self) {
        for line in self.gathered.as_mut().map(std::mem::take).into_iter().flat_map(|gathered| gathered.output) {
            self.output.aside(&line);
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Console for Shell {
    fn write_line(&mut self, line: &str) -> io::Result<()> {
        match &mut self.gathered {
            Some(gathered) => gathered.output.push(line.into()),
            None => self.output.line(line)?,
        }
        Ok(())
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        self.output.flush().ok()?;
        match &mut self.input {
            Input::Terminal(editor) => editor.read_line(prompt),
            Input::Pipe(lines) => lines.next_line(),
        }
    }

    fn tick_error(&mut self, fault: &Fault) {
        match &mut self.gathered {
            Some(gathered) => gathered.tick_errors.push(Runtime::fault_to_json(fault)),
            None => self.output.fault(fault),
        }
    }

    fn note(&mut self, note: &str) {
        match &mut self.gathered {
            Some(gathered) => gathered.output.push(format!("note: {note}")),
            None => self.output.aside(&format!("note: {note}")),
        }
    }

    fn is_terminal(&self) -> bool {
        matches!(self.input, Input::Terminal(_))
    }

    fn has_colour(&self) -> bool {
        self.output.has_colour()
    }

    fn progress(&mut self, done: u64, total: u64) {
        self.output.progress(done, total);
    }
}

impl Frontend for Shell {
    fn offer_help(&mut self, runtime: Option<&Runtime>) {
        if let Input::Terminal(editor) = &mut self.input {
            editor.set_helper(helper::Helper {
                prompter: runtime.map(Runtime::prompter),
                has_colour: self.output.has_colour(),
            });
        }
    }

    fn reply(&mut self, runtime: &Runtime, reply: &Reply) -> io::Result<()> {
        let Some(Gathered { output, tick_errors }) = self.gathered.as_mut().map(std::mem::take) else {
            match reply {
                Ok(answer) => runtime.show(answer.as_ref()).iter().try_for_each(|text| self.output.line(text))?,
                Err(fault) => self.output.fault(fault),
            }
            return self.output.flush();
        };
        let answer = reply.as_ref().map_err(Fault::clone);
        let mut line = match answer.and_then(|answer| answer.as_ref().map(|it| runtime.to_json(&it.value)).transpose())
        {
            Ok(value) => json!({ "ok": true, "output": output, "value": value }),
            Err(fault) => json!({ "ok": false, "output": output, "error": Runtime::fault_to_json(&fault) }),
        };
        if !tick_errors.is_empty() {
            line["tick_errors"] = tick_errors.into();
        }
        self.output.line(&line.to_string())?;
        self.output.flush()
    }
}
