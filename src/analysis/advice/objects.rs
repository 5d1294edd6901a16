//! Advice on a class, an object, a slot or a message that is not there.

use super::NAMES_COMPARED;
use crate::analysis::catalog::home_of_class;
use crate::analysis::foreign_words::with_counterpart;
use crate::analysis::missing_method::MissingMethod;
use crate::eval::{Context, Operand};
use crate::program::resolver::guests_classes;
use crate::report::{Fault, closest, with_article};
use crate::syntax::how_to_add_slot;
use crate::world::{ObjectId, Symbol, Text, Value, WorldError, same_name};

pub(super) fn unknown_class(me: &Context, class: Symbol) -> Fault {
    let mut rivals = Vec::from_iter(
        guests_classes(&me.world(), class)
            .into_iter()
            .map(Symbol::shown),
    );
    rivals.sort();
    if let [first, second, ..] = &rivals[..] {
        let fault = Fault::new(format!(
            "{} guests have a class called `{class}`",
            rivals.len()
        ));
        return fault.help(format!("say whose, as in \"{first}\" or \"{second}\""));
    }
    let fault = Fault::from(WorldError::UnknownClass(class));
    let is_students_work = me.submission_rules().is_some_and(|it| !it.own.is_empty());
    match home_of_class(me.surroundings().host(), class).filter(|_| !is_students_work) {
        Some(path) => fault.help(format!("the library has one: add `import \"{path}\";`")),
        None if let Some(owner) = class.text().strip_suffix("_class")
            && me.world().class(me.store().symbol(owner)).is_ok() =>
        {
            fault.help(format!(
                "for class methods, first write `class_side(\"{owner}\");`"
            ))
        }
        None => fault.suggest(
            &class.text(),
            me.store().shown_classes().keys().map(|name| name.text()),
        ),
    }
}

pub(super) fn unknown_object(me: &Context, name: &str) -> Fault {
    let world = me.world();
    let fault = Fault::new(format!("there is no object called `{name}`"));
    if world
        .ever_made()
        .any(|object| same_name(&world.name(object), name))
    {
        let help =
            format!("to ask whether a thing is that one, write `thing.name() == \"{name}\"`");
        return fault.note("it has been destroyed").help(help);
    }
    let names = || {
        world
            .everything()
            .take(NAMES_COMPARED)
            .map(|object| world.name(object))
    };
    // `alysa` is near one word of `alyssa-p-hacker`.
    let has_near_word =
        |whole: &Text| name.len() > 3 && closest(name, whole.split(['-', ' ', '_'])).is_some();
    match closest(name, names()).or_else(|| names().find(has_near_word)) {
        Some(right) => fault.help(format!("did you mean `{right}`?")),
        None => fault,
    }
}

pub(super) fn unknown_slot(me: &Context, class: Symbol, slot: Symbol) -> Fault {
    let fault = Fault::from(WorldError::UnknownSlot { class, slot });
    let slots: Vec<_> = me
        .world()
        .class(class)
        .map(|class| class.slot_names().map(Symbol::text).collect())
        .unwrap_or_default();
    if me.understands(class, slot) {
        fault.help(format!("`{slot}` is a message: write `{slot}()`"))
    } else if let Some(right) = closest(&slot.text(), &slots) {
        fault.help(format!("did you mean `{right}`?"))
    } else {
        let program = me.program();
        let declared = program.declaration(class).map(|it| &it.location);
        fault.help(match declared.filter(|it| !it.source.is_built_in()) {
            Some(location) => how_to_add_slot(location.line_text(), &format!("{slot}: 0")),
            None => format!("declare it with a default in a class of your own, as in `class(\"my_{class}\", \"{class}\", #{{ {slot}: 0 }});`"),
        })
    }
}

pub(super) fn foreign_slot(me: &Context, object: ObjectId, slot: Symbol) -> Fault {
    let class = match me.world().class_of(object) {
        Ok(class) => class,
        Err(error) => return error.into(),
    };
    if me.activation().this == Some(object) {
        return Fault::new(format!(
            "{} is sealed, so this method cannot reach its slot `{slot}`",
            me.store().introduce(object)
        ));
    }
    let fault = Fault::new(format!(
        "cannot reach `{slot}` inside {}: only an object's own methods use its slots",
        me.store().introduce(object)
    ));
    match me.understands(class, slot) {
        true => fault
            .help(format!("send the message instead: write `.{slot}()`"))
            .help(format!(
                "to set it, send a message that does, or make the object with `make_{class}(#{{ {slot}: ... }})`"
            )),
        false => fault.help(format!(
            "give it a method that reads or sets the slot, such as `fn {class}.{slot}() {{ \
             this.{slot} }}`, and send that"
        )),
    }
}

pub(super) fn not_understood(
    me: &Context,
    object: ObjectId,
    spelling: &str,
    arity: usize,
    searched: &[Symbol],
) -> Fault {
    let message = me.store().message(spelling);
    let program = me.program();
    if let Some(method) = program.methods_along(searched, message).first() {
        let fault = Fault::wrong_count(&method.signature(), method.params.len(), arity);
        let has_self = method.params.first().is_some_and(|it| it == "self");
        return if has_self {
            fault.help("take `self` out of its parameters, and write `this` in its body")
        } else {
            fault
        };
    }
    let names: Vec<_> = searched.iter().map(|class| class.text()).collect();
    let is_super = searched.first().copied() != me.world().class_of(object).ok();
    let problem = if is_super {
        format!(
            "`super` finds no `{spelling}` for {}",
            me.store().introduce(object)
        )
    } else {
        format!(
            "{} does not understand `{spelling}`",
            me.store().introduce(object)
        )
    };
    let mut fault = Fault::new(problem).note(format!("looked in: {}", names.join(", ")));
    if let Some(&class) = searched.first().filter(|_| !is_super) {
        fault = fault.with_evidence(MissingMethod::new(me, class, message, arity));
    }
    if let Ok(held) = me.world().slot(object, message) {
        let calling = match held {
            Value::Int(_) | Value::Bool(_) | Value::Text(_) | Value::List(_) => String::new(),
            _ => format!(", or calls what it holds with `this.{message}.call()`"),
        };
        return fault
            .help(format!(
                "`{message}` is a slot: a method reads it as `this.{message}`{calling}"
            ))
            .help(format!(
                "to let others ask for it, write `fn {}.{message}() {{ this.{message} }}`",
                me.world().label(object)
            ));
    }
    let known = searched
        .iter()
        .flat_map(|&class| program.methods_of(class))
        .filter(|method| !method.is_private && !method.message().is_library_own())
        .map(|method| method.name.clone());
    if let Some(right) = closest(&message.text(), known) {
        // Under test, it is the submission that has the wrong spelling.
        let is_submitted = |origin| {
            me.submission_rules()
                .is_some_and(|it| it.is_submitted(origin))
        };
        let mut methods = searched.iter().flat_map(|&class| program.methods_of(class));
        if methods.any(|it| it.name == right && is_submitted(&it.source.origin))
            && !is_submitted(me.unit().origin())
        {
            return fault.help(format!(
                "your method is called `{right}`, but the test needs `{message}`"
            ));
        }
        return fault.help(format!("did you mean `{right}`?"));
    }
    let elsewhere = program
        .all_methods_for(message)
        .next()
        .and_then(|method| method.class);
    match (elsewhere, program.functions_named(spelling).is_empty()) {
        _ if is_super => fault.help(
            "`super` looks only in the classes after the one that defines the running method",
        ),
        (Some(class), _) => fault.help(format!(
            "{} understands it, but this is not one",
            with_article(&class.text())
        )),
        (None, false) => fault.help(format!(
            "`{spelling}` is a plain function; a method is written `fn {}.{message}(...)`",
            class_as_written(me, object)
        )),
        (None, true) => fault.help(format!(
            "teach it with `fn {}.{message}(...) {{ ... }}`",
            class_as_written(me, object)
        )),
    }
}

/// Only its own guest can give a guest's class a method, and writes it without the owner's name.
fn class_as_written(me: &Context, object: ObjectId) -> Text {
    match me.world().class_of(object) {
        Ok(class) if class.guest().is_some() => class.text(),
        _ => me.world().label(object),
    }
}

pub(super) fn not_an_object(me: &Context, value: &Operand, message: &str) -> Fault {
    let fault = Fault::new(format!(
        "cannot send `{message}` to {}, which is not an object",
        me.store().show_briefly(value)
    ));
    match value.read::<Text>() {
        Some(name) if me.world().find(&name).is_some() => fault.help(format!(
            "for the object of that name, write `the(\"{}\")`",
            *name
        )),
        Some(name) => fault.suggest(
            &name,
            me.world()
                .everything()
                .take(NAMES_COMPARED)
                .map(|object| me.world().name(object)),
        ),
        _ if value.is_nothing() => fault.help(
            "`()` is what a method answers when it has nothing, such as the location of something \
             not yet installed",
        ),
        _ => with_counterpart(fault, message),
    }
}
