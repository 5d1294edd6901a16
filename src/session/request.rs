//! A front end's one way to change a session.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Session, WorldName};
use crate::eval::{Console, JsonStyle, Notation, Operand, WantedPictures};
use crate::library;
use crate::primitives::tick;
use crate::report::{Event, Fault, Outcome, Picture};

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
    /// Starts play as that character, or else as the world's own `play_game` chooses.
    Play {
        character: Option<String>,
    },
    /// Loads the files that have been edited, unless the line that is to follow would rather not
    /// have that.
    ReloadBefore {
        line: String,
    },
    /// Undoes or redoes, until this many steps are done.
    Travel {
        to: usize,
    },
    /// Opens a save, and loads over it the files as they are now.
    Adopt {
        /// Whether it is known to be this game's, whatever its title was.
        is_own: bool,
        save: PathBuf,
    },
    /// Makes the present the start, beyond which there is nothing to undo.
    ForgetHistory,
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
        Self {
            value,
            notation: None,
        }
    }
}

impl Session {
    /// Carries out a request, and ends it with an `Answer` or a `Failed` event.
    pub fn handle(&mut self, request: Request) -> Outcome<Operand> {
        let told = self
            .remembering(request, Self::answer)
            .and_then(|answer| Ok((self.describe(&answer)?, answer.value)));
        if let Err(fault) = &told
            && fault.is_about_output()
        {
            return Err(fault.clone());
        }
        self.tell_picture()?;
        let events = self.machine.events();
        let prompt = self
            .machine
            .world()
            .question()
            .map(|question| question.prompt.clone());
        if let Some(prompt) = prompt {
            events.tell(Event::Question { prompt })?;
        }
        match told {
            Ok((event, value)) => events.tell(event).map(|()| value),
            Err(fault) => events
                .tell(Event::Failed {
                    fault: fault.clone(),
                })
                .and(Err(fault)),
        }
    }

    /// Tells the console of the picture on view, if it wants that, or of why it cannot be drawn.
    pub(super) fn tell_picture(&self) -> Outcome<()> {
        let wanted = self.console.borrow().wanted_pictures();
        if wanted == WantedPictures::None || self.setup.interrupt.is_raised() {
            return Ok(());
        }
        let event = match self.picture_on_view(wanted) {
            Ok(None) => return Ok(()),
            Ok(Some(picture)) => Event::Picture { picture },
            Err(fault) => Event::Fault { fault },
        };
        self.machine.events().tell(event)
    }

    pub fn picture_on_view(&self, wanted: WantedPictures) -> Outcome<Option<Picture>> {
        self.peek(|me| me.run_and_roll_back(|| library::picture_on_view(me, wanted)))
    }

    /// Carries out a request that is no command of the user's, so that no event ends it.
    pub fn perform(&mut self, request: Request) -> Outcome<()> {
        self.answer(request).map(drop)
    }

    fn answer(&mut self, request: Request) -> Outcome<Answer> {
        match request {
            Request::Line { text } => return self.execute(&text),
            Request::NoAnswer => return self.answer_question(None).map(Answer::from),
            Request::Main { args } => return self.call_main(&args).map(Answer::from),
            Request::Load { world } => self.load(&WorldName(world), Path::new(""))?,
            Request::Tick { times } => self.run("tick", |me| tick(me, times))?,
            Request::Play { character } => self.begin_play(character.as_deref())?,
            Request::ReloadBefore { line } => self.reload_before(&line),
            Request::Travel { to } => self.travel_to(to),
            Request::Adopt { save, is_own } => self.adopt(&save, is_own)?,
            Request::ForgetHistory => self.forget_history(),
        }
        Ok(Answer::default())
    }

    /// The answer as the prompt shows it, if it does.
    pub(super) fn show(&self, answer: &Answer) -> Option<String> {
        let notation = answer.notation.filter(|_| !answer.value.is_nothing())?;
        Some(
            self.machine
                .store()
                .show(&answer.value.as_dynamic(), notation),
        )
    }

    fn describe(&self, answer: &Answer) -> Outcome<Event> {
        let wants_json = self.console.borrow().wants_json();
        let value = wants_json
            .then(|| self.to_json(&answer.value))
            .transpose()?;
        Ok(Event::Answer {
            text: self.show(answer),
            value,
        })
    }

    /// As `--json` prints it. What is not data, such as a closure, becomes the text that the prompt
    /// would show.
    pub fn to_json(&self, value: &Operand) -> Outcome<Box<serde_json::value::RawValue>> {
        let machine = &self.machine;
        let data = if value.to_value().is_ok_and(|data| !data.has_behaviour()) {
            value.clone()
        } else {
            machine
                .store()
                .show(&value.as_dynamic(), Notation::Rhai)
                .into()
        };
        machine.budget().start_command();
        let text =
            machine
                .store()
                .json_text(&data.as_dynamic(), JsonStyle::Reply, machine.budget());
        let text = text.map_err(|fault| {
            fault.note("the work is done, but its answer is too large to give as JSON")
        })?;
        serde_json::value::RawValue::from_string(text)
            .map_err(|error| Fault::new(error.to_string()))
    }

    pub fn has_main(&self) -> bool {
        self.machine.program().hosts_function("main").is_some()
    }

    /// A built-in game takes a player's file wherever it takes a player's name.
    fn load_scripts_among(&mut self, args: &[String]) -> Outcome<()> {
        let program = self.machine.program();
        let main = program.hosts_function("main");
        if !main.is_some_and(|it| it.source.is_built_in()) {
            return Ok(());
        }
        for arg in args {
            let option = arg.strip_prefix("--").and_then(|it| it.split_once('='));
            let path = option.map_or(arg.as_str(), |(_, value)| value);
            if path.to_lowercase().ends_with(".rhai") {
                self.load(&WorldName(path.into()), Path::new(""))?;
            }
        }
        Ok(())
    }

    fn call_main(&mut self, args: &[String]) -> Outcome<Operand> {
        self.load_scripts_among(args)?;
        let takes_args = self
            .machine
            .program()
            .hosts_function("main")
            .is_some_and(|main| !main.params.is_empty());
        let values = args.iter().flat_map(|arg| {
            [
                Some(arg.as_str()),
                arg.split_once('=').map(|(_, value)| value),
            ]
        });
        self.machine
            .surroundings()
            .allow_paths_in_arguments(values.flatten().map(String::from).collect());
        let mut passed = Vec::from_iter(takes_args.then(|| args.iter().cloned().collect()));
        self.run("main", |me| me.call("main", &mut passed))
            .map_err(Fault::for_player)
    }
}
