//! What could come next on a half-typed line, for Tab and for hints.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{function_names, methods_of_class};
use crate::eval::Machine;
use crate::host::built_in_worlds;
use crate::program::Definition;
use crate::syntax::LineKind;
use crate::world::{ObjectId, Role, Symbol, Text, canonical};

const MAX_OFFERS: usize = 300;

/// What the prompt's own variables add to the world's names.
pub trait PromptVariables {
    fn variable_names(&self) -> Vec<Text>;
    fn object_called(&self, word: &str, machine: &Machine) -> Option<ObjectId>;
}

pub struct LineCompleter {
    machine: Rc<Machine>,
    /// Of the colon commands.
    usages: Vec<&'static str>,
    vocabulary: Box<dyn PromptVariables>,
}

pub struct Completions {
    /// The byte at which the text to replace starts.
    pub start: usize,
    pub words: Vec<String>,
    pub wants_paths: bool,
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn last_name(text: &str) -> &str {
    &text[text.trim_end_matches(is_name_character).len()..]
}

/// The words of the innermost open call, the last of them unfinished.
fn open_words(line: &str) -> Vec<&str> {
    line.rsplit('(')
        .next()
        .unwrap_or(line)
        .trim_start()
        .split(' ')
        .map(|word| word.trim_start_matches('\''))
        .collect()
}

fn dashed(name: impl AsRef<str>) -> String {
    name.as_ref().replace('_', "-")
}

fn name_in(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or_default()
}

impl LineCompleter {
    pub fn new(
        machine: Rc<Machine>,
        usages: Vec<&'static str>,
        vocabulary: Box<dyn PromptVariables>,
    ) -> Self {
        Self {
            machine,
            usages,
            vocabulary,
        }
    }

    pub fn complete(&self, line: &str) -> Completions {
        let player = self.machine.world().role(Role::Player);
        let command = line
            .trim_start()
            .split_once(' ')
            .and_then(|(name, _)| self.usage(name));
        let wants_paths = command.is_some_and(|usage| usage.contains("FILE"));
        let (stem, words) = match (LineKind::of(line), player) {
            (LineKind::Colon, _) => self.complete_colon(line.trim_start()),
            (_, Some(player)) => (line.trim_start(), self.actions(player)),
            (LineKind::Words, _) if line.contains([' ', '(']) => self.complete_words(line),
            _ => self.complete_rhai(line),
        };
        let wanted = canonical(stem);
        let words: BTreeSet<_> = words
            .into_iter()
            .filter(|word| canonical(word).starts_with(&wanted))
            .take(MAX_OFFERS)
            .collect();
        Completions {
            start: line.len() - stem.len(),
            words: words.into_iter().collect(),
            wants_paths,
        }
    }

    fn complete_colon<'a>(&self, line: &'a str) -> (&'a str, Vec<String>) {
        let Some((name, argument)) = line.split_once(' ') else {
            return (
                line,
                self.usages
                    .iter()
                    .map(|usage| name_in(usage).into())
                    .collect(),
            );
        };
        let usage = self.usage(name).unwrap_or_default();
        let words = match (name, argument.split_once('.')) {
            (":load", _) => built_in_worlds().into_iter().map(String::from).collect(),
            (":trace", _) => ["on".into(), "off".into()]
                .into_iter()
                .chain(self.object_names(argument))
                .collect(),
            _ if usage.contains("OBJECT") => self.object_names(argument),
            (":help" | ":source", Some((class, _))) => self
                .messages(Symbol::new(class))
                .iter()
                .map(|it| format!("{class}.{}", it.name))
                .collect(),
            (":help" | ":source", None) => self
                .class_names()
                .into_iter()
                .chain(function_names(self.machine.store()))
                .collect(),
            _ if usage.contains("CLASS") => self.class_names(),
            _ => Vec::new(),
        };
        (argument, words)
    }

    fn complete_words<'a>(&self, line: &'a str) -> (&'a str, Vec<String>) {
        match open_words(line)[..] {
            [stem] => (
                stem,
                function_names(self.machine.store())
                    .into_iter()
                    .chain(["define".into(), "list".into()])
                    .map(dashed)
                    .collect(),
            ),
            [ask, receiver, stem] if ask.eq_ignore_ascii_case("ask") => (
                stem,
                self.messages_of(receiver)
                    .iter()
                    .map(|it| dashed(&it.name))
                    .collect(),
            ),
            [_, receiver, message, stem] if let Some(ways) = self.ways_for(receiver, message) => {
                (stem, ways)
            }
            [.., stem] => (
                stem,
                [self.object_names(stem), self.variable_names()].concat(),
            ),
            [] => ("", Vec::new()),
        }
    }

    fn complete_rhai<'a>(&self, line: &'a str) -> (&'a str, Vec<String>) {
        if let Some((before, stem)) = line
            .rsplit_once('"')
            .filter(|_| line.matches('"').count() % 2 == 1)
        {
            return (
                stem,
                if before.ends_with("the(") {
                    self.object_names(stem)
                } else {
                    self.class_names()
                },
            );
        }
        let stem = last_name(line);
        match line[..line.len() - stem.len()].strip_suffix('.') {
            Some(receiver) => (
                stem,
                self.messages_before_dot(receiver)
                    .iter()
                    .map(|it| it.name.to_string())
                    .collect(),
            ),
            None => (
                stem,
                function_names(self.machine.store())
                    .into_iter()
                    .chain(self.variable_names())
                    .collect(),
            ),
        }
    }

    /// The parameters that the call being typed still needs.
    pub fn hint(&self, line: &str) -> Option<String> {
        let gap = if line.ends_with(' ') { "" } else { " " };
        match (LineKind::of(line), self.machine.world().role(Role::Player)) {
            (LineKind::Colon, _) => Some(format!(
                "{gap}{}",
                self.usage(line.trim())?.split_once(' ')?.1
            )),
            (LineKind::Words, None) => {
                let words = open_words(line.trim_end());
                let [_, receiver, message, given @ ..] = &words[..] else {
                    return None;
                };
                let methods = self.messages_of(receiver);
                let method = methods.iter().find(|it| {
                    it.message() == Symbol::message(message) && it.params.len() > given.len()
                })?;
                Some(format!(
                    "{gap}{}",
                    method.params[given.len()..]
                        .iter()
                        .map(|param| param.to_uppercase())
                        .collect::<Vec<_>>()
                        .join(" ")
                ))
            }
            (LineKind::Rhai, None) => {
                let before = line.strip_suffix('(')?;
                let name = last_name(before);
                let signature = match before[..before.len() - name.len()].strip_suffix('.') {
                    Some(receiver) => self
                        .messages_before_dot(receiver)
                        .iter()
                        .find(|it| it.name == name)?
                        .signature(),
                    None => {
                        let primitive = || {
                            crate::primitives::public_primitive(name).map(|it| it.signature.into())
                        };
                        self.machine
                            .program()
                            .functions_named(name)
                            .last()
                            .map(|it| it.signature())
                            .or_else(primitive)?
                    }
                };
                Some(signature.split_once('(')?.1.into())
            }
            _ => None,
        }
    }

    fn usage(&self, name: &str) -> Option<&'static str> {
        self.usages
            .iter()
            .copied()
            .find(|usage| name_in(usage) == name)
    }

    fn messages(&self, class: Symbol) -> Vec<Rc<Definition>> {
        methods_of_class(self.machine.store(), class)
            .into_iter()
            .filter(|method| !method.is_private && method.name != "init")
            .collect()
    }

    fn messages_of(&self, word: &str) -> Vec<Rc<Definition>> {
        let class = self
            .vocabulary
            .object_called(word, &self.machine)
            .and_then(|object| self.machine.world().class_of(object).ok());
        class.map(|class| self.messages(class)).unwrap_or_default()
    }

    /// The exits where the receiver is, if the message takes a `way` first.
    fn ways_for(&self, receiver: &str, message: &str) -> Option<Vec<String>> {
        let takes_way = |it: &Rc<Definition>| {
            it.message() == Symbol::message(message)
                && it.params.first().is_some_and(|first| first == "way")
        };
        self.messages_of(receiver).into_iter().find(takes_way)?;
        let object = self.vocabulary.object_called(receiver, &self.machine)?;
        let place = *self
            .machine
            .world()
            .surroundings(object)
            .collect::<Vec<_>>()
            .last()?;
        let ways = self.machine.peek(|me| {
            let exits = crate::library::exits(me, place)?;
            Ok(exits
                .iter()
                .map(|(way, _)| me.store().text_of(&way.as_dynamic()))
                .collect())
        });
        ways.ok()
    }

    /// For a variable or `the("name")`. Anything else would have to be run to be known.
    fn messages_before_dot(&self, receiver: &str) -> Vec<Rc<Definition>> {
        match receiver
            .strip_suffix("\")")
            .and_then(|it| it.rsplit_once("the(\""))
        {
            Some((_, name)) => self.messages_of(name),
            None if self
                .variable_names()
                .iter()
                .any(|it| canonical(it) == canonical(last_name(receiver))) =>
            {
                self.messages_of(last_name(receiver))
            }
            None => Vec::new(),
        }
    }

    fn object_names(&self, stem: &str) -> Vec<String> {
        let world = self.machine.world();
        let wanted = canonical(stem);
        world
            .everything()
            .map(|it| world.name(it))
            .filter(|name| canonical(name).starts_with(&wanted))
            .take(MAX_OFFERS)
            .map(String::from)
            .collect()
    }

    fn class_names(&self) -> Vec<String> {
        self.machine
            .store()
            .shown_classes()
            .keys()
            .map(ToString::to_string)
            .collect()
    }

    fn variable_names(&self) -> Vec<String> {
        self.vocabulary
            .variable_names()
            .iter()
            .map(Text::to_string)
            .collect()
    }

    fn actions(&self, player: ObjectId) -> Vec<String> {
        self.machine
            .peek(|me| crate::library::actions(me, player))
            .unwrap_or_default()
    }
}
