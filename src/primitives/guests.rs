//! Whose an object is, and what the library says about guests' rights.

use std::rc::Rc;

use rhai::{Dynamic, Map};

use crate::eval::{Args, Context, Operand, Primitive, primitive};
use crate::program::{AnswerKind, OwnerOnly, VerbListing, refusal, resolver};
use crate::report::{Guest, Outcome, Owner};
use crate::world::{Text, same_name};

pub const DECLARATIONS: &[Primitive] = &[
    primitive(
        "owner_only(class, messages, advice?)",
        "Keeps guests from sending these messages to any instance but their own.",
        declare_owner_only,
    ),
    primitive(
        "hidden_from_guests(classes)",
        "Keeps guests from finding any instance of these classes but their own.",
        |me, args| {
            for name in texts_in(args, 0)? {
                let class = resolver::class_to_declare(me.store().symbol(&name), Owner::Library);
                me.edit_program(|program| program.hidden_classes.push_back(class));
            }
            Ok(Operand::NOTHING)
        },
    )
    .for_library(),
    primitive(
        "expected_answers(kinds)",
        "What a guest's object must answer to each of the library's questions.",
        declare_answers,
    )
    .for_library(),
];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "guest_of(object)",
        "The name of the guest who owns an object, or `()` if it is the host's.",
        |me, args| Ok(name_of(me.world().guest_of(args.object(0)?))),
    ),
    primitive(
        "guests()",
        "The names of the guests that have loaded, in the order that they did.",
        |me, _| {
            let program = me.program();
            Ok(program
                .present_guests()
                .map(|it| it.guest.to_string())
                .collect())
        },
    ),
    primitive(
        "acting_guest()",
        "The name of the guest for whom the library is acting, or `()`.",
        |me, _| Ok(name_of(me.guests().acting())),
    )
    .for_library(),
    primitive(
        "permitted(closure)",
        "Calls a closure that may change any object, once the library has seen that the guest may.",
        |me, args| {
            let closure = args.get(0, "a closure")?;
            let spot = args.spot();
            me.permitted(|| me.call_procedure(&closure, None, &mut [], spot))
        },
    )
    .for_library(),
    primitive(
        "refuse_guest(act, advice)",
        "Fails, saying what a guest may not do and what to write instead.",
        |_, args| Err(refusal(&args.text(0)?, &args.text(1)?)),
    )
    .for_library(),
    primitive("note(text)", "Gives a remark to the author.", |me, args| {
        me.note(args.text_of(0));
        Ok(Operand::NOTHING)
    })
    .for_library(),
    primitive(
        "is_whole_command(words)",
        "Whether these words alone are a phrase of one of the host's verbs.",
        |me, args| {
            let words = args.text(0)?.replace(' ', "_");
            let program = me.program();
            let verbs = program.verbs.iter().filter(|verb| {
                matches!(verb.standing, VerbListing::Listed | VerbListing::Unlisted)
            });
            let mut phrases = verbs.flat_map(|verb| &verb.phrases);
            let is_it = |phrase: &Text| {
                phrase.len() == words.len() && same_name(&phrase.replace(' ', "_"), &words)
            };
            Ok(phrases.any(is_it).into())
        },
    )
    .for_library(),
];

fn name_of(guest: Option<Guest>) -> Operand {
    guest.map(|guest| guest.to_string()).into()
}

fn texts_in(args: &mut Args, index: usize) -> Outcome<Vec<Text>> {
    if args.is::<Text>(index) {
        return Ok(vec![args.text(index)?]);
    }
    let texts = args.list(index)?.into_iter().map(Dynamic::try_cast);
    let texts = texts.collect::<Option<_>>();
    texts.ok_or_else(|| args.wrong(index, "the name of a message, or a list of names"))
}

fn declare_owner_only(me: &Context, args: &mut Args) -> Outcome<Operand> {
    me.confinement().forbid("keep a message for its owner")?;
    let location = args.caller();
    let class = match location.source.owner {
        // The library speaks for its classes whether or not they are loaded.
        Owner::Library => {
            resolver::class_to_declare(me.store().symbol(&args.text(0)?), Owner::Library)
        }
        _ => args.class(0)?,
    };
    me.check_declaration(Some(class), "put `owner_only`")?;
    let messages = texts_in(args, 1)?;
    me.budget().spend(100 * messages.len() as u64)?;
    let rule = OwnerOnly {
        class,
        messages: messages.iter().map(|it| me.store().message(it)).collect(),
        advice: args.given(2).map(|_| args.text(2)).transpose()?,
        location,
    };
    me.edit_program(|program| program.owner_only.push_back(Rc::new(rule)));
    Ok(Operand::NOTHING)
}

fn declare_answers(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let wanted = "a map from kinds of answer to lists of messages";
    for (words, messages) in args.get::<Map>(0, wanted)? {
        let kind = AnswerKind::called(&words).ok_or_else(|| args.wrong(0, wanted))?;
        for message in Operand::from(messages).into_items() {
            let message = me.store().message(&message.as_dynamic().to_string());
            me.edit_program(|program| program.answer_kinds.insert(message, kind));
        }
    }
    Ok(Operand::NOTHING)
}
