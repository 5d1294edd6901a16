//! The word notation: calls, `define`, `list` and quote. It is one small reader, not a Scheme.

mod reader;

use super::variables::Variables;
use crate::analysis::function_names;
use crate::eval::{Context, Mistake, Operand, Procedure};
use crate::report::{Fault, Outcome};
use crate::syntax::habit_in;
use crate::world::{ObjectId, Symbol, Text, canonical};
use reader::Form;

const NAMES_OFFERED: usize = 8;

pub fn evaluate(line: &str, me: &Context, variables: &mut Variables) -> Outcome<Operand> {
    let mut forms = reader::read(line)?;
    if matches!(forms.first(), Some(Form::Word(_))) {
        forms = vec![Form::List(forms)];
    }
    let mut evaluator = Evaluator {
        me,
        variables,
        line,
    };
    forms
        .iter()
        .try_fold(Operand::NOTHING, |_, form| evaluator.value(form))
}

/// The object that a variable holds, or that has this name, or whose name alone has this part.
pub fn object_called(word: &str, me: &Context, variables: &Variables) -> Outcome<ObjectId> {
    let world = me.world();
    if let Some(object) = variables
        .get(word)
        .and_then(|it| it.as_object())
        .or_else(|| me.find(word))
    {
        return Ok(object);
    }
    let part = canonical(word);
    let mut candidates: Vec<_> = world
        .everything()
        .filter(|&object| !me.is_hidden(object))
        .map(|object| (canonical(&world.name(object)), object))
        .filter(|(name, _)| name.contains(&part))
        .collect();
    let has_whole_words =
        |name: &str| format!("_{}_", name.replace(' ', "_")).contains(&format!("_{part}_"));
    if candidates.iter().any(|(name, _)| has_whole_words(name)) {
        candidates.retain(|(name, _)| has_whole_words(name));
    }
    for owner in [me.author().guest(), None] {
        let is_theirs = |(_, object): &(String, ObjectId)| world.guest_of(*object) == owner;
        if candidates.iter().any(is_theirs) {
            candidates.retain(is_theirs);
        }
    }
    match &candidates[..] {
        [] => Err(me.explain(Mistake::UnknownObject(word))),
        [(first, object), others @ ..] if others.iter().all(|(name, _)| name == first) => {
            Ok(*object)
        }
        _ => {
            let names: Vec<_> = candidates
                .iter()
                .take(NAMES_OFFERED)
                .map(|(_, object)| world.name(*object).to_string())
                .collect();
            let more = if candidates.len() > NAMES_OFFERED {
                ", ..."
            } else {
                ""
            };
            Err(Fault::new(format!(
                "`{word}` is ambiguous: it could be {}{more}",
                names.join(" or ")
            ))
            .help("type more of the name"))
        }
    }
}

struct Evaluator<'a> {
    me: &'a Context<'a>,
    variables: &'a mut Variables,
    line: &'a str,
}

impl Evaluator<'_> {
    fn value(&mut self, form: &Form) -> Outcome<Operand> {
        match form {
            Form::Word(word) => {
                let object = || self.me.find(word).map(Operand::from);
                Ok(self
                    .variables
                    .get(word)
                    .or_else(object)
                    .unwrap_or_else(|| word.as_str().into()))
            }
            Form::Quoted(inner) => Ok(literal(inner)),
            Form::List(items) => match &items[..] {
                [] => Ok(literal(form)),
                [Form::Word(head), rest @ ..] => self.call(head, rest),
                [head, rest @ ..] => {
                    let mut args: Vec<_> = [self.value(head)?]
                        .into_iter()
                        .chain(self.values(rest)?)
                        .collect();
                    self.me.call("call", &mut args)
                }
            },
            _ => Ok(literal(form)),
        }
    }

    fn values(&mut self, forms: &[Form]) -> Outcome<Vec<Operand>> {
        forms.iter().map(|form| self.value(form)).collect()
    }

    fn call(&mut self, head: &str, rest: &[Form]) -> Outcome<Operand> {
        let name = canonical(head.trim_end_matches(['?', '!']));
        match (name.as_str(), rest) {
            ("ask", [receiver, message, args @ ..]) => self.ask(receiver, message, args),
            ("ask", _) => Err(Fault::new("`ask` needs an object and a message")
                .help("for example, `ask alyssa look`; `:objects` lists who is there")),
            ("define", [Form::Word(name), value]) => self
                .value(value)
                .map(|value| self.variables.define(name, value, &self.me.world()))
                .map(Operand::from),
            ("define", [Form::List(_), ..]) if let Some(fault) = habit_in(self.line) => Err(fault),
            ("define" | "lambda" | "let" | "if" | "cond", _) => Err(Fault::new(
                "the word notation has only calls, `list`, quote and `(define name value)`",
            )
            .help("write functions and methods in Rhai, as in `fn thing.weigh() { 3 }`")),
            ("quote", [form]) => Ok(literal(form)),
            ("list", _) => Ok(self
                .values(rest)?
                .into_iter()
                .map(Operand::into_dynamic)
                .collect()),
            _ => {
                let mut args = self.values(rest)?;
                match self.variables.get(head) {
                    Some(function) if function.read::<Procedure>().is_some() => {
                        args.insert(0, function);
                        self.me.call("call", &mut args)
                    }
                    Some(value)
                        if rest.is_empty() && !function_names(self.me.store()).contains(&name) =>
                    {
                        Ok(value)
                    }
                    _ => self.me.call(&name, &mut args),
                }
            }
        }
    }

    fn ask(&mut self, receiver: &Form, message: &Form, args: &[Form]) -> Outcome<Operand> {
        let receiver = match self.value(receiver)? {
            name if is_text(&name) => Operand::from(object_called(
                &name.as_dynamic().to_string(),
                self.me,
                self.variables,
            )?),
            other => other,
        };
        // A message is never an object, even if one has its name.
        let message = match message {
            Form::Word(word) => self
                .variables
                .get(word)
                .filter(is_text)
                .unwrap_or_else(|| word.as_str().into()),
            other => self.value(other)?,
        };
        let mut args: Vec<_> = [receiver, message]
            .into_iter()
            .chain(self.values(args)?)
            .collect();
        let is_prose = args.len() > 3 && args[2..].iter().all(is_text);
        let receiver = args[0].as_object();
        let message = args[1].clone();
        self.me.call("ask", &mut args).map_err(|fault| {
            let class = receiver.and_then(|it| self.me.world().class_of(it).ok());
            let methods = class.and_then(|it| {
                self.me
                    .methods_named(it, Symbol::message(&message.as_dynamic().to_string()))
                    .ok()
            });
            match is_prose && methods.is_some_and(|all| all.iter().all(|it| it.params.len() == 1)) {
                true => {
                    fault.help("to pass several words as one text, put them in \"double quotes\"")
                }
                false => fault,
            }
        })
    }
}

fn is_text(value: &Operand) -> bool {
    value.read::<Text>().is_some()
}

fn literal(form: &Form) -> Operand {
    match form {
        Form::Word(word) => word.to_lowercase().into(),
        Form::Text(text) => text.as_str().into(),
        Form::Int(number) => (*number).into(),
        Form::Float(number) => (*number).into(),
        Form::Bool(truth) => (*truth).into(),
        Form::Quoted(inner) => literal(inner),
        Form::List(items) => items
            .iter()
            .map(|item| literal(item).into_dynamic())
            .collect(),
    }
}
