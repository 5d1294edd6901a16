//! A primitive's arguments, each taken as the type that it must be.

use rhai::{Array, Dynamic};

use crate::script::source::Location;
use crate::script::{Fault, Interpreter, Notation, Outcome, as_object, to_dynamic};
use crate::world::{ObjectId, Symbol, Text, Vector};

pub struct Args<'a> {
    signature: &'a str,
    interpreter: &'a Interpreter,
    pub values: &'a mut [Dynamic],
    pub caller: &'a dyn Fn() -> Location,
}

impl<'a> Args<'a> {
    pub fn new(
        signature: &'a str,
        interpreter: &'a Interpreter,
        values: &'a mut [Dynamic],
        caller: &'a dyn Fn() -> Location,
    ) -> Self {
        Self { signature, interpreter, values, caller }
    }

    /// An optional argument, unless it is absent or `()`.
    pub fn given(&self, index: usize) -> Option<&Dynamic> {
        self.values.get(index).filter(|value| !value.is_unit())
    }

    pub fn wrong(&self, index: usize, wanted: &str) -> Fault {
        let params = self.signature.split_once('(').map_or("", |(_, params)| params);
        let param = params.split(", ").nth(index).unwrap_or("args").trim_end_matches([')', '?', '.']);
        let given = self.interpreter.glimpse(&self.values[index], Notation::Rhai);
        Fault::new(format!("in `{}`, `{param}` must be {wanted}, not {given}", self.signature))
    }

    pub fn get<T: Clone + 'static>(&self, index: usize, wanted: &str) -> Outcome<T> {
        self.values[index].read_lock::<T>().map(|value| value.clone()).ok_or_else(|| self.wrong(index, wanted))
    }

    pub fn object(&self, index: usize) -> Outcome<ObjectId> {
        as_object(&self.values[index]).ok_or_else(|| {
            let fault = self.wrong(index, "an object");
            match self.values[index].read_lock::<Text>() {
                Some(name) if self.interpreter.world().find(&name).is_some() => {
                    fault.help(format!("for the object of that name, write `the(\"{}\")`", *name))
                }
                Some(name) => self.interpreter.unknown_object(&name),
                None => fault,
            }
        })
    }

    pub fn optional_object(&self, index: usize) -> Outcome<Option<ObjectId>> {
        self.given(index).map(|_| self.object(index)).transpose()
    }

    pub fn text(&self, index: usize) -> Outcome<Text> {
        self.get(index, "text")
    }

    pub fn integer(&self, index: usize) -> Outcome<i64> {
        self.values[index].as_int().map_err(|_| self.wrong(index, "an integer"))
    }

    pub fn count(&self, index: usize, least: u64) -> Outcome<u64> {
        let count = self.values[index].as_int().ok().and_then(|count| u64::try_from(count).ok());
        count
            .filter(|&count| count >= least)
            .ok_or_else(|| self.wrong(index, &format!("a whole number, {least} or more")))
    }

    pub fn class(&self, index: usize) -> Outcome<Symbol> {
        self.interpreter.known_class(Symbol::new(&self.get::<Text>(index, "the name of a class")?))
    }

    /// The two halves of "CLASS.MESSAGE".
    pub fn method_name(&self, index: usize) -> Outcome<(Symbol, Symbol)> {
        let halves =
            self.text(index)?.split_once('.').map(|(class, message)| (Symbol::new(class), Symbol::message(message)));
        halves.ok_or_else(|| self.wrong(index, "text of the form \"CLASS.MESSAGE\""))
    }

    /// Takes the elements of an array or a vector.
    pub fn list(&mut self, index: usize) -> Outcome<Array> {
        if let Some(mut items) = self.values[index].write_lock::<Array>() {
            return Ok(std::mem::take(&mut *items));
        }
        Ok(self.get::<Vector>(index, "a list")?.iter().map(to_dynamic).collect())
    }

    /// The receiver and the message of a send that starts at `index`.
    pub fn send(&self, index: usize) -> Outcome<(ObjectId, Text)> {
        let message = self.get::<Text>(index + 1, "the name of a message")?;
        match as_object(&self.values[index]) {
            Some(receiver) => Ok((receiver, message)),
            None => Err(self.interpreter.not_an_object(&self.values[index], &message)),
        }
    }
}
