//! The public face for Rust programs. Values cross it through serde, so that no type of Rhai's is
//! part of it.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{BufferedConsole, Request, Session, Setup};
use crate::eval::{Context, JsonStyle, Limits, Operand};
use crate::host::Disk;
use crate::report::{Fault, Outcome};

/// A running world. Each call that changes it happens whole or not at all.
///
/// It belongs to the thread that made it. Scripts that call `read_line` find the input at its end.
/// A question from `after_line` takes the next [`execute`](Self::execute) as its answer.
pub struct World {
    session: Session,
    buffer: Rc<RefCell<BufferedConsole>>,
}

/// An object in a [`World`]. It can be an argument or an answer, alone or inside other data.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Object {
    #[serde(rename = "$object")]
    number: usize,
    name: String,
}

/// Why a call failed. `Display` gives the whole report, as the prompt would show it.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{report}")]
pub struct Error {
    message: String,
    report: String,
}

impl World {
    /// The `empty` world, with dice that start from `seed` and the default limits.
    pub fn new(seed: u64) -> Result<Self, Error> {
        Self::with_limits(seed, Limits::default())
    }

    /// As [`new`](Self::new), with other limits.
    pub fn with_limits(seed: u64, limits: Limits) -> Result<Self, Error> {
        let buffer = Rc::new(RefCell::new(BufferedConsole::default()));
        let session = Session::start(
            Setup {
                limits,
                ..Setup::new(Rc::new(Disk::default()), seed)
            },
            buffer.clone(),
        )
        .map_err(Error::of)?;
        Ok(Self { session, buffer })
    }

    /// Loads a built-in world by its name, a `.rhai` file or a folder with `world.rhai`. A save
    /// replaces the world.
    pub fn load(&mut self, world: impl AsRef<Path>) -> Result<(), Error> {
        self.session
            .handle(Request::Load {
                world: world.as_ref().into(),
            })
            .map(drop)
            .map_err(Error::of)
    }

    /// Gives scripts a function. `A` is a tuple of its arguments, or the type of its only one.
    ///
    /// Its `Err` becomes a script error. Rollback does not undo what it does outside the world.
    pub fn register<A: DeserializeOwned, R: Serialize>(
        &mut self,
        name: &str,
        function: impl Fn(A) -> Result<R, String> + 'static,
    ) {
        let title = name.to_owned();
        let call = move |me: &Context, args: &mut [Operand]| {
            let args = args
                .iter()
                .map(|arg| export(me, arg))
                .collect::<Outcome<Vec<_>>>()?;
            let alone = (args.len() < 2).then(|| args.first().cloned().unwrap_or_default());
            let typed = alone
                .and_then(|arg| A::deserialize(arg).ok())
                .map_or_else(|| A::deserialize(Json::Array(args)), Ok);
            let typed = typed.map_err(|problem| {
                Fault::new(format!("`{title}` cannot take these arguments: {problem}"))
            })?;
            import(me, serialized(function(typed).map_err(Fault::new)?)?)
        };
        self.session
            .setup
            .host_functions
            .insert(name.into(), Rc::new(call));
        self.session
            .machine
            .set_host_functions(self.session.setup.host_functions.clone());
    }

    /// The oldest object of that name, or the only one with that part in its name.
    pub fn the(&self, name: &str) -> Result<Object, Error> {
        let id = super::words::object_called(
            name,
            &self.session.machine.outside(),
            &self.session.variables,
        )
        .map_err(Error::of)?;
        Ok(Object {
            number: id.number(),
            name: self.session.machine.world().name(id).into(),
        })
    }

    /// Sends a message. `args` is a tuple: `()`, `("north",)`, `(&donut, &officer)`.
    ///
    /// An answer that is not a `T` is an error, and the message is rolled back.
    pub fn ask<T: DeserializeOwned>(
        &mut self,
        receiver: &Object,
        message: &str,
        args: impl Serialize,
    ) -> Result<T, Error> {
        let sent = self.session.run(message, |me| {
            let args = match serialized(args)? {
                Json::Null => Vec::new(),
                Json::Array(args) => args,
                only => vec![only],
            };
            let args = [serialized(receiver)?, message.into()]
                .into_iter()
                .chain(args)
                .map(|arg| import(me, arg));
            typed(
                me,
                &me.call("ask", &mut args.collect::<Outcome<Vec<_>>>()?)?,
            )
        });
        sent.map_err(Error::of)
    }

    /// Runs one command as the prompt would, in words, in Rhai or after a colon, and answers its
    /// value.
    ///
    /// Ask for [`serde::de::IgnoredAny`] if the value does not matter.
    pub fn execute<T: DeserializeOwned>(&mut self, command: &str) -> Result<T, Error> {
        let answer = self
            .session
            .handle(Request::Line {
                text: command.into(),
            })
            .map_err(Error::of)?;
        typed(&self.session.machine.outside(), &answer).map_err(Error::of)
    }

    /// Advances the clock. An object whose turn fails does not fail this:
    /// see [`take_tick_errors`](Self::take_tick_errors).
    pub fn tick(&mut self, times: u64) -> Result<(), Error> {
        self.session
            .handle(Request::Tick { times })
            .map(drop)
            .map_err(Error::of)
    }

    /// The lines narrated and printed since the last call.
    pub fn take_narration(&mut self) -> Vec<String> {
        std::mem::take(&mut self.buffer.borrow_mut().lines)
    }

    /// The errors that ticks have contained since the last call.
    pub fn take_tick_errors(&mut self) -> Vec<Error> {
        self.buffer
            .borrow_mut()
            .tick_errors
            .drain(..)
            .map(Error::of)
            .collect()
    }

    /// Writes a save, which [`load`](Self::load) and the `askworld` command can open.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.session.save(path.as_ref()).map_err(Error::of)
    }
}

impl Object {
    /// The name that it was made with.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Error {
    fn of(fault: Fault) -> Self {
        Self {
            message: fault.message().into(),
            report: fault.to_string(),
        }
    }

    /// The cause alone, without the place or the advice.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// `main` prints a returned error with `Debug`, and the report is what should show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

fn serialized(value: impl Serialize) -> Outcome<Json> {
    serde_json::to_value(value)
        .map_err(|problem| Fault::new(format!("this value cannot enter the world: {problem}")))
}

fn export(me: &Context, value: &Operand) -> Outcome<Json> {
    value.to_value()?;
    let text = me
        .store()
        .json_text(&value.as_dynamic(), JsonStyle::Embedding, me.budget())?;
    serde_json::from_str(&text)
        .map_err(|problem| Fault::new(format!("this value cannot leave the world: {problem}")))
}

pub fn typed<T: DeserializeOwned>(me: &Context, value: &Operand) -> Outcome<T> {
    T::deserialize(export(me, value)?).map_err(|problem| {
        Fault::new(format!(
            "the answer is not of the type asked for: {problem}"
        ))
    })
}

pub fn import(me: &Context, value: Json) -> Outcome<Operand> {
    if let Some(Object { number, name }) = value
        .get("$object")
        .and_then(|_| Object::deserialize(&value).ok())
    {
        let world = me.world();
        let id = world.by_number(number).filter(|&id| world.name(id) == name);
        return id
            .map(Operand::from)
            .ok_or_else(|| Fault::new(format!("{name} is not in this world")));
    }
    Ok(match value {
        Json::Null => Operand::NOTHING,
        Json::Bool(truth) => truth.into(),
        Json::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or(f64::NAN).into(), Operand::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items
            .into_iter()
            .map(|item| import(me, item).map(Operand::into_dynamic))
            .collect::<Outcome<_>>()?,
        Json::Object(entries) => Operand::map_of(
            entries
                .into_iter()
                .map(|(key, item)| Ok((key, import(me, item)?))),
        )?,
    })
}
