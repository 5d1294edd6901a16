//! The one way into a session. Each request ends with an `Answer` or a `Failed` event.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Session, WorldName};
use crate::eval::{Console, JsonStyle, Notation, Operand};
use crate::primitives::tick;
use crate::report::{Event, Fault, Outcome};

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "request", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// What the user typed: words, Rhai, a colon line, a line of play, or the answer to a question.
    Line {
        text: String,
    },
    /// There will be no answer to the open question.
    NoAnswer,
    Load {
        world: PathBuf,
    },
    Tick {
        times: u64,
    },
    /// Calls the world's `main`.
    Main {
        args: Vec<String>,
    },
}

/// What a request answered.
#[derive(Default)]
pub struct Answer {
    pub value: Operand,
    /// With none, the value is only for programs: the script has already told the user.
    pub notation: Option<Notation>,
}

impl From<Operand> for Answer {
    fn from(value: Operand) -> Self {
        Self { value, notation: None }
    }
}

impl Session {
    pub fn handle(&mut self, request: Request) -> Outcome<Operand> {
        let answer = match request {
            Request::Line { text } => self.execute(&text),
            Request::NoAnswer => self.answer_question(None).map(Answer::from),
            Request::Load { world } => self.load(&WorldName(world), Path::new("")).map(|()| Answer::default()),
            Request::Tick { times } => self.run("tick", |me| tick(me, times)).map(|()| Answer::default()),
            Request::Main { args } => self.call_main(&args).map(Answer::from),
        };
        let told = answer.and_then(|answer| Ok((self.describe(&answer)?, answer.value)));
        if let Err(fault) = &told
            && fault.is_about_output()
        {
            return Err(fault.clone());
        }
        let outlet = &self.machine.outlet;
        let prompt = self.machine.world().question().map(|question| question.prompt.clone());
        prompt.into_iter().try_for_each(|prompt| outlet.tell(Event::Question { prompt }))?;
        match told {
            Ok((event, value)) => outlet.tell(event).map(|()| value),
            Err(fault) => outlet.tell(Event::Failed { fault: fault.clone() }).and(Err(fault)),
        }
    }

    /// The answer as the prompt shows it, if it does.
    pub(super) fn show(&self, answer: &Answer) -> Option<String> {
        let notation = answer.notation.filter(|_| !answer.value.is_nothing())?;
        Some(self.machine.show(&answer.value.as_dynamic(), notation))
    }

    fn describe(&self, answer: &Answer) -> Outcome<Event> {
        let wants_json = self.console.borrow().wants_json();
        let value = wants_json.then(|| self.to_json(&answer.value)).transpose()?;
        Ok(Event::Answer { text: self.show(answer), value })
    }

    /// As `--json` prints it. What is not data, such as a closure, becomes the text that the prompt would show.
    pub fn to_json(&self, value: &Operand) -> Outcome<Box<serde_json::value::RawValue>> {
        let machine = &self.machine;
        let data = if value.to_value().is_ok_and(|data| !data.has_behaviour()) {
            value.clone()
        } else {
            machine.show(&value.as_dynamic(), Notation::Rhai).into()
        };
        machine.budget.start_command();
        let text = machine.json_text(&data.as_dynamic(), JsonStyle::Reply, &machine.budget);
        let text = text.map_err(|fault| fault.note("the work is done, but its answer is too large to give as JSON"))?;
        serde_json::value::RawValue::from_string(text).map_err(|error| Fault::new(error.to_string()))
    }

    pub fn has_main(&self) -> bool {
        !self.machine.program().functions_named("main").is_empty()
    }

    fn call_main(&mut self, args: &[String]) -> Outcome<Operand> {
        let takes_args =
            self.machine.program().functions_named("main").last().is_some_and(|main| !main.params.is_empty());
        let values = args.iter().flat_map(|arg| [Some(arg.as_str()), arg.split_once('=').map(|(_, value)| value)]);
        self.machine.extensions.named_files.borrow_mut()[0] = values.flatten().map(String::from).collect();
        let mut passed = Vec::from_iter(takes_args.then(|| args.iter().cloned().collect()));
        self.run("main", |me| me.call("main", &mut passed)).map_err(Fault::for_player)
    }
}
