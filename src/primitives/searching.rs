//! What the library needs in order to offer a search its moves, and to make them quickly.

use indexmap::IndexSet;

use crate::eval::{Args, Context, Operand, Primitive, Slip, primitive, to_value};
use crate::program::{Definition, Program};
use crate::report::{Outcome, Owner};
use crate::syntax::{Node, could_be_typed};
use crate::world::{ObjectId, Symbol, Text, Value};

/// The fields of a rule's `action` that are no noun of the command.
const CIRCUMSTANCES: [&str; 3] = ["verb", "actor", "place"];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "reusing(object, message, args...)",
        "As `ask`, for data. In a search or an imagining, an earlier result serves while all that \
         it read is unchanged.",
        |me, args| {
            let values = args.values[2..].iter().map(Operand::to_value);
            let values = values.collect::<Outcome<Vec<_>>>()?;
            let to_data = |answer: Operand| answer.to_value();
            let reusable = me.ask_reusing(args.object(0)?, args.message(1)?, &values, to_data)?;
            Ok((&reusable.answer).into())
        },
    )
    .for_library(),
    primitive(
        "note_slip(is_understood)",
        "Tells a search that a typed command was refused, or else not understood.",
        |me, args| {
            let slip = match args.truth(0)? {
                true => Slip::Refused,
                false => Slip::NotUnderstood,
            };
            me.search_mode().saw_slip(slip);
            Ok(Operand::NOTHING)
        },
    )
    .for_library(),
    primitive(
        "rules_read_nouns(holder, verb)",
        "Whether a rule of the holder's for the verb, or with `()` the world's, may ask which \
         things the action is about.",
        rules_read_nouns,
    )
    .for_library(),
    primitive(
        "words_awaited_by(object, messages)",
        "The short texts in the user's methods for these messages, or with `()` in the functions.",
        |me, args| {
            let names = args.list(1)?.into_iter().map(|it| it.to_string());
            let messages: Vec<_> = names.filter_map(|it| Symbol::existing(&it)).collect();
            let words = words_awaited_by(me, args.optional_object(0)?, &messages);
            Ok(words.into_iter().collect())
        },
    )
    .for_library(),
];

/// The user's methods of an object, or with none, the user's plain functions.
fn users_code<'a>(
    me: &Context,
    program: &'a Program,
    object: Option<ObjectId>,
) -> Vec<&'a Definition> {
    let world = me.world();
    let all: Vec<_> = match object.and_then(|it| world.living_class(it)) {
        Some(class) => {
            let lineage = world.lineage(class).iter();
            lineage.flat_map(|&it| program.methods_of(it)).collect()
        }
        None => program.functions().collect(),
    };
    let is_users = |it: &&Definition| it.owner() != Owner::Library;
    all.into_iter().map(|it| &**it).filter(is_users).collect()
}

fn rules_read_nouns(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let verb = args.text(1)?;
    let program = me.program();
    let is_for_verb = |rule: &&Definition| {
        rule.is_rule() && rule.moment_and_verb().is_some_and(|(_, it)| it == verb)
    };
    let reads_nouns = |rule: &Definition| {
        let fields = rule.body().fields_read_from(0);
        fields.is_none_or(|fields| {
            fields
                .iter()
                .any(|it| !CIRCUMSTANCES.contains(&it.as_str()))
        })
    };
    let code = users_code(me, &program, args.optional_object(0)?);
    Ok(code.into_iter().filter(is_for_verb).any(reads_nouns).into())
}

/// What a player might have to type for these methods to take notice: the short texts in them, in
/// the user's code that they call, and in the slots and constants that all those read.
pub fn words_awaited_by(
    me: &Context,
    object: Option<ObjectId>,
    messages: &[Symbol],
) -> IndexSet<Text> {
    let program = me.program();
    let own = users_code(me, &program, object);
    let functions = users_code(me, &program, None);
    let is_named = |it: &&&Definition| messages.iter().any(|message| message.text() == it.name);
    let mut pending: Vec<&Definition> = own.iter().filter(is_named).copied().collect();
    let mut words = IndexSet::new();
    let mut at = 0;
    while let Some(&definition) = pending.get(at) {
        at += 1;
        words.extend(definition.short_texts());
        definition.body().walk(&mut |_, node| {
            let called = node.call().map(|call| &call.name);
            for &callee in own.iter().chain(&functions) {
                let is_new = pending.iter().all(|it| it.serial != callee.serial);
                if called == Some(&callee.name) && is_new {
                    pending.push(callee);
                }
            }
            if let Some(value) = value_read_by(me, node, definition, object) {
                add_short_texts(&value, &mut words);
            }
        });
    }
    words
}

/// What the slot or the constant that `node` names holds now.
fn value_read_by(
    me: &Context,
    node: &Node,
    definition: &Definition,
    object: Option<ObjectId>,
) -> Option<Value> {
    if let Some(global) = node.global() {
        let constants = definition.unit.constants.borrow();
        return to_value(&constants.get(&global.name)?.borrow()).ok();
    }
    let slot = node.place()?.first_own_field()?.slot;
    me.world().slot(object?, slot).ok().cloned()
}

fn add_short_texts(value: &Value, words: &mut IndexSet<Text>) {
    value.any(&mut |part| {
        match part {
            Value::Text(text) => words.extend(Some(text.clone()).filter(|it| could_be_typed(it))),
            Value::Int(number) => _ = words.insert(number.to_string().into()),
            Value::Map(entries) => {
                words.extend(entries.keys().filter(|it| could_be_typed(it)).cloned())
            }
            _ => {}
        }
        false
    });
}
