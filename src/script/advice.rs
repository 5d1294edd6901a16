//! The words of the errors that people meet most, each with its fix.

use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::fault::Kind;
use super::source::Source;
use super::syntax::unreserved;
use super::{Fault, Interpreter, Notation, Origin, Outcome};
use crate::text::{closest, counted, lower_first};
use crate::world::{ObjectId, Symbol, WorldError};

impl Interpreter {
    /// "alyssa-p-hacker (a student)".
    pub fn introduce(&self, object: ObjectId) -> String {
        let world = self.world();
        format!("{} ({})", world.name(object), with_article(world.label(object)))
    }

    /// Turns an error of Rhai's, met while running code from `source`, into a fault.
    pub(super) fn explain(&self, error: EvalAltResult, source: Option<&Rc<Source>>) -> Fault {
        let (fault, position) = self.translate(error);
        match source {
            Some(source) if !position.is_none() && fault.location().is_none() => fault.at(source.at(position)),
            _ => fault,
        }
    }

    fn translate(&self, mut error: EvalAltResult) -> (Fault, Position) {
        let position = error.take_position();
        let fault = match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => {
                let (fault, inner_position) = self.translate(*inner);
                return (fault, position.or_else(inner_position));
            }
            EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _) => value
                .try_cast_result::<Fault>()
                .unwrap_or_else(|thrown| Fault::of(Kind::Thrown(thrown.clone()), self.text_of(&thrown))),
            EvalAltResult::ErrorUnboundThis(_) => unbound_this(),
            EvalAltResult::ErrorFunctionNotFound(problem, _) if problem.ends_with("cannot be sorted") => {
                Fault::new("these items have no order of their own, so `sort` needs a closure that compares two")
                    .help("it answers below, at or above 0, as in `sort(|a, b| a.score() - b.score())`")
            }
            EvalAltResult::ErrorFunctionNotFound(signature, _) => self.no_such_function(&signature),
            EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => {
                Fault::new(format!("a condition must be true or false, not {}", type_in_words(&found)))
                    .help("compare it with something, as in `there != ()`")
            }
            EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
                let fault = Fault::new(format!("this needs {}, not {}", type_in_words(&wanted), type_in_words(&found)));
                match wanted.as_str() {
                    "string" => fault.help("a map's keys are text; in a `table()` any data can be a key, objects too"),
                    _ => fault,
                }
            }
            EvalAltResult::ErrorDotExpr(problem, _) => {
                let mut quoted = problem.split('\'').skip(1).step_by(2);
                match (quoted.next(), quoted.next()) {
                    (Some(field), Some(owner)) => {
                        Fault::new(format!("{} has no field `{}`", type_in_words(owner), unreserved(field)))
                    }
                    _ => Fault::new(problem),
                }
            }
            EvalAltResult::ErrorFor(_) => Fault::new("`for` needs a list, a range or a string")
                .help("for a map or a table, go through its `keys()` or `values()`"),
            EvalAltResult::Exit(..) => Fault::new("a script cannot `exit`")
                .help("use `return`; the integer that `main` answers is the exit status"),
            other => Fault::new(lower_first(&other.to_string())),
        };
        (fault, position)
    }

    pub(super) fn no_such_function(&self, signature: &str) -> Fault {
        let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
        let types: Vec<_> = types
            .strip_suffix(')')
            .unwrap_or(types)
            .split(", ")
            .filter(|it| !it.is_empty())
            .map(type_in_words)
            .collect();
        let given = if types.is_empty() { "no arguments".into() } else { types.join(" and ") };
        if name.starts_with("anon$") {
            return Fault::new("this closure does not take the number of arguments that it was given");
        }
        let program = self.program();
        if let Some(function) = program.functions_named(name).last() {
            return match function.is_private {
                true if function.params.len() == types.len() => {
                    Fault::new(format!("`{name}` is private to {}", function.source.name))
                }
                _ => wrong_count(&function.signature(), function.params.len(), types.len()),
            };
        }
        if !name.starts_with(char::is_alphabetic) || self.rhai_functions().contains(name) {
            let fault = Fault::new(format!("`{name}` does not work on {given}"));
            return if given.starts_with("a vector") {
                fault.help("`to_array()` gives an array, which can do more")
            } else {
                fault
            };
        }
        if let Some(class) = name.strip_prefix("make_") {
            return self.unknown_class(Symbol::new(class));
        }
        let fault = Fault::new(format!("there is no function `{name}`"));
        if program.methods().any(|method| method.name == name) {
            return fault.help(format!("`{name}` is a message, so it needs a receiver, as in `this.{name}(...)`"));
        }
        if let Some(ours) = counterpart(name) {
            return fault.help(format!("here that is {ours}"));
        }
        // Rhai's functions include constants such as `E`, which is one slip from any letter.
        if name.len() < 2 {
            return fault;
        }
        fault.suggest(
            name,
            self.function_names()
                .into_iter()
                .chain(self.rhai_functions().iter().filter(|it| it.starts_with(char::is_alphabetic)).cloned()),
        )
    }

    /// In other languages a variable that holds a closure is called like a function.
    #[cold]
    pub(super) fn explain_call(&self, fault: Fault, name: &str, scope: &rhai::Scope) -> Fault {
        let is_variable = scope.get(name).is_some_and(rhai::Dynamic::is_fnptr) || self.loader.is_prompt_variable(name);
        let is_function = || self.function_names().iter().any(|it| it == name) || self.rhai_functions().contains(name);
        if !is_variable || fault.location().is_some() || is_function() {
            return fault;
        }
        Fault::new(format!("`{name}` is a variable, not a function"))
            .help(format!("if it holds a closure, write `{name}.call(...)`"))
    }

    pub fn known_class(&self, class: Symbol) -> Outcome<Symbol> {
        if self.world().class(class).is_ok() { Ok(class) } else { Err(self.unknown_class(class)) }
    }

    pub fn unknown_class(&self, class: Symbol) -> Fault {
        let fault = Fault::from(WorldError::UnknownClass(class));
        match super::library::home_of_class(class.as_str()) {
            Some(path) => fault.help(format!("the library has one: add `import \"{path}\";`")),
            None => fault.suggest(class.as_str(), self.world().classes().keys().map(|name| name.as_str())),
        }
    }

    pub fn unknown_object(&self, name: &str) -> Fault {
        let world = self.world();
        let fault = Fault::new(format!("there is no object called `{name}`"));
        if world.ever_made().any(|object| crate::world::same_name(&world.name(object), name)) {
            return fault.note("it has been destroyed");
        }
        fault.suggest(name, world.everything().take(10_000).map(|object| world.name(object)))
    }

    pub(super) fn unknown_variable(&self, name: &str, source: &Source, in_scope: Vec<String>) -> Fault {
        let name = unreserved(name);
        let fault = Fault::new(format!("there is no variable `{name}` here"));
        let is_top_level =
            source.outline.get().is_some_and(|outline| outline.top_level_variables.iter().any(|it| it == name));
        let this = self.activation.get().this;
        if name == "super" {
            Fault::new("`super` is not a value").help("send it a message from a method, as in `super.look()`")
        } else if this.is_some_and(|this| self.world().slot(this, Symbol::new(name)).is_ok()) {
            fault.help(format!("it is a slot: write `this.{name}`"))
        } else if source.constants.borrow().contains_key(name) {
            fault.help(format!("inside a function, a top-level constant is written `global::{name}`"))
        } else if let Some(ours) = counterpart(name) {
            fault.help(format!("here that is {ours}"))
        } else if is_top_level || (source.origin == Origin::Prompt && self.loader.is_prompt_variable(name)) {
            fault
                .note("a top-level variable is invisible inside methods and functions")
                .help("pass it as an argument, keep it in a slot, or find an object by its name with `the(\"name\")`")
        } else if source.origin == Origin::Prompt && matches!(name, "help" | "quit" | "exit" | "undo") {
            fault.help(format!("the command is `:{}`, with a colon", if name == "exit" { "quit" } else { name }))
        } else if let Some(object) = self.world().find(name) {
            fault.help(format!("for the object of that name, write `the(\"{}\")`", self.world().name(object)))
        } else if source.text.trim() == name && self.program().methods().any(|method| method.name == name) {
            fault.help(format!("`{name}` is a message: send it with `ask NAME {name}`, or type it in `askworld play`"))
        } else if closest(name, &in_scope).is_none() && super::primitives().any(|it| it.name() == name) {
            fault.help(format!("for the function of that name as a value, write `Fn(\"{name}\")`"))
        } else {
            fault.suggest(name, in_scope)
        }
    }

    pub(super) fn slot_fault(&self, error: WorldError) -> Fault {
        let WorldError::UnknownSlot { class, slot } = error else { return error.into() };
        let fault = Fault::from(error);
        let slots: Vec<_> =
            self.world().class(class).map(|class| class.slot_names().map(Symbol::as_str).collect()).unwrap_or_default();
        if self.understands(class, slot) {
            fault.help(format!("`{slot}` is a message: write `{slot}()`"))
        } else if let Some(right) = closest(slot.as_str(), &slots) {
            fault.help(format!("did you mean `{right}`?"))
        } else {
            fault.help(format!("declare it with a default, as in `class(\"{class}\", parents, #{{ {slot}: 0 }})`"))
        }
    }

    pub(super) fn foreign_slot(&self, object: ObjectId, slot: Symbol) -> Fault {
        let class = match self.world().class_of(object) {
            Ok(class) => class,
            Err(error) => return error.into(),
        };
        if self.activation.get().this == Some(object) {
            return Fault::new(format!(
                "{} is sealed, so this method cannot reach its slot `{slot}`",
                self.introduce(object)
            ));
        }
        let fault = Fault::new(format!(
            "cannot reach `{slot}` inside {}: only an object's own methods use its slots",
            self.introduce(object)
        ));
        match self.understands(class, slot) {
            true => fault.help(format!("send the message instead: write `.{slot}()`")),
            false => {
                fault.help(format!("give it a method, such as `fn {class}.{slot}() {{ this.{slot} }}`, and send that"))
            }
        }
    }

    /// `searched` holds the classes that were tried. `spelling` is the message as it was written.
    pub(super) fn not_understood(&self, object: ObjectId, spelling: &str, arity: usize, searched: &[Symbol]) -> Fault {
        let message = Symbol::message(spelling);
        let program = self.program();
        let mut methods = searched.iter().flat_map(|&class| program.methods_of(class));
        if let Some(method) = methods.find(|method| method.message() == message) {
            return wrong_count(&method.signature(), method.params.len(), arity);
        }
        let names: Vec<_> = searched.iter().map(|class| class.as_str()).collect();
        let is_super = searched.first().copied() != self.world().class_of(object).ok();
        let problem = if is_super {
            format!("`super` finds no `{spelling}` for {}", self.introduce(object))
        } else {
            format!("{} does not understand `{spelling}`", self.introduce(object))
        };
        let fault = Fault::new(problem).note(format!("looked in: {}", names.join(", ")));
        let known = searched
            .iter()
            .flat_map(|&class| program.methods_of(class))
            .filter(|method| !method.is_private)
            .map(|method| method.name.clone());
        if let Some(right) = closest(message.as_str(), known) {
            return fault.help(format!("did you mean `{right}`?"));
        }
        let elsewhere = program.methods().find(|method| method.message() == message).and_then(|method| method.class);
        match (elsewhere, program.functions_named(spelling).is_empty()) {
            _ if is_super => {
                fault.help("`super` looks only in the classes after the one that defines the running method")
            }
            (Some(class), _) => {
                fault.help(format!("{} understands it, but this is not one", with_article(class.as_str())))
            }
            (None, false) => fault.help(format!(
                "`{spelling}` is a plain function; a method is written `fn {}.{message}(...)`",
                self.world().label(object)
            )),
            (None, true) => {
                fault.help(format!("teach it with `fn {}.{message}(...) {{ ... }}`", self.world().label(object)))
            }
        }
    }

    pub fn not_an_object(&self, value: &rhai::Dynamic, message: &str) -> Fault {
        let fault = Fault::new(format!(
            "cannot send `{message}` to {}, which is not an object",
            self.glimpse(value, Notation::Rhai)
        ));
        match value.read_lock::<crate::world::Text>() {
            Some(name) if self.world().find(&name).is_some() => {
                fault.help(format!("for the object of that name, write `the(\"{}\")`", *name))
            }
            Some(name) => {
                fault.suggest(&name, self.world().everything().take(10_000).map(|object| self.world().name(object)))
            }
            _ if value.is_unit() => fault.help(
                "`()` is what a method answers when it has nothing, \
                 such as the location of something not yet installed",
            ),
            _ => fault,
        }
    }
}

/// What to write for a word from another language.
fn counterpart(word: &str) -> Option<&'static str> {
    Some(match word {
        "self" => "`this`",
        "True" => "`true`",
        "False" => "`false`",
        "None" | "null" | "nil" | "undefined" => "`()`",
        "join" => "`joined(list, separator)`",
        "length" | "size" => "`len()`",
        "str" | "toString" => "`to_string()`",
        "println" | "display" => "`print(text)`",
        "random" | "rand" | "randint" => "`roll(low, high)`, `chance(p)` or `pick(list)`",
        "input" => "`read_line(prompt)`",
        _ => return None,
    })
}

pub(super) fn unbound_this() -> Fault {
    Fault::new("`this` has no meaning here: it belongs to methods, and a closure does not inherit it")
        .help("write `let me = this;` before the closure, and use `me` inside it")
}

pub(super) fn wrong_count(signature: &str, wanted: usize, given: usize) -> Fault {
    Fault::new(format!("`{signature}` takes {}, but was given {given}", counted(wanted, "argument")))
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn type_in_words(name: &str) -> String {
    match name {
        "()" => "nothing, `()`".into(),
        "i64" => "an integer".into(),
        "f64" => "a float".into(),
        "Fn" => "a closure".into(),
        _ if name.contains("String") => "a string".into(),
        _ if name.ends_with("::ObjectId") => "an object".into(),
        _ if name.ends_with("::TimerId") => "a timer".into(),
        _ => with_article(&name.rsplit("::").next().unwrap_or(name).to_lowercase()),
    }
}
