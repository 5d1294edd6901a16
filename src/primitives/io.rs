//! Printing, and reading lines and files.

use std::path::Path;

use rhai::Dynamic;

use super::clock::later_send;
use crate::eval::{
    Args, Context, Notation, Operand, OutputLevel, Primitive, check_line_length, primitive,
};
use crate::program::refusal;
use crate::report::{Fault, FaultKind, Outcome, closest};
use crate::world::{Question, Text};

const QUESTION_ADVICE: &str = "let the player answer with a verb of your own class, as in `verb(\"sphinx.hear\", \"tell {this} {words:text}\")`";

pub const PRIMITIVES: &[Primitive] = &[
    primitive("print(value?)", "Writes a line, always.", |me, args| {
        me.print(args.printed(0)?).map(Operand::from)
    }),
    primitive(
        "debug(value)",
        "Writes a value as Rhai would show it.",
        |me, args| {
            me.print(
                me.store()
                    .show(&args.values[0].as_dynamic(), Notation::Rhai),
            )
            .map(Operand::from)
        },
    ),
    primitive(
        "in_words(value)",
        "A value as the word notation shows it, such as `(down north)`.",
        |me, args| {
            Ok(me
                .store()
                .show(&args.values[0].as_dynamic(), Notation::Words)
                .into())
        },
    ),
    primitive(
        "read_line(prompt?)",
        "A line of input, or `()` at its end. What the command has done so far is kept from here \
         on.",
        read_line,
    )
    .not_for_guests("read a line", QUESTION_ADVICE),
    primitive(
        "after_line(prompt, object, message, args...)",
        "Asks for a line, and returns. The next line typed, or `()` at the end of input, is sent \
         as the last argument.",
        after_line,
    )
    .acting()
    .not_for_guests("read a line", QUESTION_ADVICE),
    primitive(
        "is_waiting_for_line()",
        "Whether a question from `after_line` is still open.",
        |me, _| Ok(me.world().question().is_some().into()),
    ),
    primitive(
        "read_text(path)",
        "The text of a file that the user named, on the command line or at the prompt.",
        |me, args| Ok(read_named_file(me, &args.text(0)?)?.into()),
    ),
    primitive(
        "wrong_call(problem)",
        "As `throw`, for an argument that `main` cannot take. `askworld run` then exits 2.",
        |_, args| Err(wrong_call(args.text_of(0))),
    ),
    primitive(
        "words_in(text)",
        "The runs of letters and digits in a text, in lower case.",
        |_, args| {
            let text = args.text(0)?.to_lowercase();
            Ok(text
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(Text::from)
                .collect())
        },
    ),
    primitive(
        "closest_word(word, words)",
        "The one of `words` that `word` is most likely a slip for, or `()`.",
        closest_word,
    ),
    primitive(
        "at_terminal()",
        "Whether a person is typing, not a pipe.",
        |me, _| Ok(me.events().console.borrow().is_terminal().into()),
    ),
    primitive(
        "has_colour()",
        "Whether the output may use ANSI colours.",
        |me, _| Ok(me.events().console.borrow().has_colour().into()),
    ),
];

fn read_named_file(me: &Context, path: &str) -> Outcome<String> {
    if let Some(guest) = me.guests().paying() {
        let whole = me.surroundings().host().resolve(Path::new(path));
        if me
            .program()
            .guest_with_file(&whole)
            .is_none_or(|it| it.guest != guest)
        {
            return Err(refusal(
                "read a file that is not its own",
                "put the text in your script",
            ));
        }
    }
    if !me.surroundings().may_read(path) {
        return Err(Fault::new(format!(
            "a script may read only files that the user named, and `{path}` is not one"
        ))
        .help(
            "pass the path as an argument to `askworld run`, or write it in quotes at the prompt",
        ));
    }
    // The user gave the path, so the script is not at fault.
    me.surroundings()
        .host()
        .read_text(Path::new(path))
        .map_err(|error| wrong_call(error.to_string()))
}

fn wrong_call(problem: String) -> Fault {
    Fault::of(FaultKind::Thrown, &problem)
        .with_evidence(Dynamic::from(problem))
        .for_wrong_call()
}

fn after_line(me: &Context, args: &mut Args) -> Outcome<Operand> {
    me.confinement().forbid("ask a question")?;
    let (prompt, (target, message, args)) = (args.text_of(0), later_send(me, args)?);
    if let Some(open) = me.world().question() {
        return Err(Fault::new(format!(
            "the world already waits for a line, to send with `{}`",
            open.message
        ))
        .help("ask the next question from the method that gets the answer"));
    }

    me.world_mut().set_question(Some(Question {
        prompt,
        asker: me.activation().actor,
        target,
        message,
        args,
    }));
    Ok(Operand::NOTHING)
}

fn closest_word(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let words = args
        .list(1)?
        .into_iter()
        .map(Dynamic::try_cast::<Text>)
        .collect::<Option<Vec<_>>>();
    let words = words.ok_or_else(|| args.wrong(1, "a list of texts"))?;
    me.budget().spend(20 * words.len() as u64)?;
    Ok(closest(&args.text(0)?, words).into())
}

fn read_line(me: &Context, args: &mut Args) -> Outcome<Operand> {
    if me.imagination().is_active() {
        return Err(Fault::new(
            "nobody can answer a question that is only imagined",
        ));
    }
    if me.events().voice() == OutputLevel::Silent {
        me.search_mode().saw_input_asked_for();
        return Ok(Operand::NOTHING);
    }
    me.store().keep_so_far();
    let prompt = args.text_of(0);
    let line = me.events().console.borrow_mut().read_line(&prompt);
    // Past the end of input nothing is renewed, or a script that keeps asking would never stop.
    if line.is_some() {
        me.budget().renew();
    }
    me.budget().spend(1000)?;
    line.map_or(Ok(Operand::NOTHING), |line| {
        check_line_length(&line).map(|()| line.into())
    })
}
