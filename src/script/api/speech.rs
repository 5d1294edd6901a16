//! Words out and words in.

use std::path::Path;

use rhai::Dynamic;

use super::{Args, Primitive, primitive};
use crate::script::console::{Voice, check_line_length};
use crate::script::convert::optional_object;
use crate::script::fault::Kind;
use crate::script::{Fault, Interpreter, Notation, Outcome, as_object};
use crate::text::{closest, read_file};
use crate::world::{Role, Symbol, Text};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "narrate(text, where?)",
        "Tells what happens, unless a file is loading. `where` is an object or a list; the default is where the speaker is.",
        narrate,
    ),
    primitive("print(value?)", "Writes a line, always.", |me, args| {
        me.print(&args.given(0).map(|it| me.text_of(it)).unwrap_or_default()).map(Dynamic::from)
    }),
    primitive("debug(value)", "Writes a value as Rhai would show it.", |me, args| {
        me.print(&me.show(&args.values[0], Notation::Rhai)).map(Dynamic::from)
    }),
    primitive("in_words(value)", "A value as the word notation shows it, such as `(down north)`.", |me, args| {
        Ok(me.show(&args.values[0], Notation::Words).into())
    }),
    primitive(
        "read_line(prompt?)",
        "A line of input, or `()` at its end. What the command has done so far is kept from here on.",
        read_line,
    ),
    primitive(
        "read_text(path)",
        "The text of a file that the user named, on the command line or at the prompt.",
        |me, args| Ok(me.read_named_file(&args.text(0)?)?.into()),
    ),
    primitive("words_in(text)", "The runs of letters and digits in a text, in lower case.", |_, args| {
        let text = args.text(0)?.to_lowercase();
        Ok(text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(Text::from).collect())
    }),
    primitive(
        "closest_word(word, words)",
        "The one of `words` that `word` is most likely a slip for, or `()`.",
        closest_word,
    ),
    primitive("at_terminal()", "Whether a person is typing, not a pipe.", |me, _| {
        Ok(me.console.borrow().is_terminal().into())
    }),
    primitive("has_colour()", "Whether the output may use ANSI colours.", |me, _| {
        Ok(me.console.borrow().has_colour().into())
    }),
    primitive(
        "set_player(object)",
        "Puts the prompt in play: each line goes to `object.obey(line)`. `()` ends play.",
        |me, args| assign(me, args, Role::Player),
    ),
    primitive("current_player()", "The character being played, or `()`.", |me, _| {
        Ok(optional_object(me.world().role(Role::Player)))
    }),
    primitive(
        "set_listener(object)",
        "Limits narration to the place where `object` is. `()` lets all of it through.",
        |me, args| assign(me, args, Role::Listener),
    ),
];

#[derive(Default)]
pub struct NamedFiles {
    arguments: Vec<String>,
    typed_line: String,
}

impl Interpreter {
    pub fn allow_arguments(&self, arguments: &[String]) {
        let values = arguments
            .iter()
            .flat_map(|argument| [Some(argument.as_str()), argument.split_once('=').map(|(_, value)| value)]);
        self.named_by_user.borrow_mut().arguments.extend(values.flatten().map(String::from));
    }

    pub fn allow_typed_line(&self, line: &str) {
        line.clone_into(&mut self.named_by_user.borrow_mut().typed_line);
    }

    pub(super) fn read_named_file(&self, path: &str) -> Outcome<String> {
        let named = self.named_by_user.borrow();
        if !named.arguments.iter().any(|it| it == path) && !named.typed_line.contains(&format!("{path:?}")) {
            return Err(Fault::new(format!(
                "a script may read only files that the user named, and `{path}` is not one"
            ))
            .help("pass the path as an argument to `askworld run`, or write it in quotes at the prompt"));
        }
        // The user gave the path, so the script is not at fault.
        read_file(Path::new(path)).map_err(|error| Fault::of(Kind::Thrown(error.to_string().into()), error.to_string()))
    }
}

fn assign(me: &Interpreter, args: &Args, role: Role) -> Outcome {
    me.confinement.forbid("take over the prompt")?;
    let object = args.optional_object(0)?;
    me.world_mut().set_role(role, object);
    Ok(Dynamic::UNIT)
}

fn narrate(me: &Interpreter, args: &mut Args) -> Outcome {
    let witnesses = match args.given(1) {
        _ if me.world().role(Role::Listener).is_none() => Vec::new(),
        Some(one) if !one.is_array() => vec![args.object(1)?],
        Some(_) => args.list(1)?.iter().filter_map(as_object).collect(),
        // A speaker that is nowhere, such as the clock, is heard everywhere.
        None => {
            let world = me.world();
            let is_somewhere =
                |&actor: &_| matches!(world.location(actor), Ok(Some(_))) || world.is_a(actor, Symbol::new("place"));
            me.activation.get().actor.filter(is_somewhere).into_iter().collect()
        }
    };
    match args.values[0].read_lock::<Text>() {
        Some(text) => me.narrate(&text, &witnesses),
        None => me.narrate(&me.text_of(&args.values[0]), &witnesses),
    }
    .map(Dynamic::from)
}

fn closest_word(me: &Interpreter, args: &mut Args) -> Outcome {
    let words = args.list(1)?.into_iter().map(Dynamic::try_cast::<Text>).collect::<Option<Vec<_>>>();
    let words = words.ok_or_else(|| args.wrong(1, "a list of texts"))?;
    me.budget.spend(20 * words.len() as u64)?;
    Ok(closest(&args.text(0)?, words).map_or(Dynamic::UNIT, Dynamic::from))
}

fn read_line(me: &Interpreter, args: &mut Args) -> Outcome {
    if me.voice.get() == Voice::Silent {
        me.rehearsal.saw_input_asked_for();
        return Ok(Dynamic::UNIT);
    }
    me.keep_so_far();
    let prompt = args.given(0).map(|prompt| me.text_of(prompt)).unwrap_or_default();
    let line = me.console.borrow_mut().read_line(&prompt);
    // Past the end of input nothing is renewed, or a script that keeps asking would never stop.
    if line.is_some() {
        me.budget.renew();
    }
    me.budget.spend(1000)?;
    line.map_or(Ok(Dynamic::UNIT), |line| check_line_length(&line).map(|()| line.into()))
}
