//! `:why`. The history knows which command changed something, and running that again finds the line.

use super::bindings::describe;
use super::listing::first_line;
use super::recorder::{Onlooker, OpenCall, Recorder};
use super::{Binding, WhoseCode};
use crate::eval::Store;
use crate::report::{Fault, Location, Outcome};
use crate::session::{Focus, LastChange, Session};
use crate::world::{Fact, ObjectId, Symbol};

const MOST_CALLS_SHOWN: usize = 6;
/// What may stand for the slot, to ask about an object's place.
const WORDS_FOR_PLACE: [&str; 3] = ["location", "location()", "place"];

pub struct Explanation {
    pub text: String,
    /// The line that wrote it.
    pub location: Option<Location>,
    /// Nothing if no command did.
    pub change: Option<LastChange>,
    /// Of the command's steps, the one that wrote it.
    pub step: Option<usize>,
}

/// Looks for the last write that gave a slot or a place the value that it has now.
#[derive(Default)]
struct WriteFinder {
    /// An object that the command makes has another id in each run, but the same number.
    object: usize,
    slot: Option<Symbol>,
    wanted: Option<Binding>,
    found: Option<Write>,
}

struct Write {
    /// Whether it only made the object, with the value as its default.
    is_making: bool,
    /// If it was in someone's turn.
    tick: Option<u64>,
    /// From the innermost.
    calls: Vec<(String, Location)>,
    step: Option<usize>,
}

fn fact_about(object: ObjectId, slot: Option<Symbol>) -> Fact {
    slot.map_or(Fact::Holder(object), |slot| Fact::Slot(object, slot))
}

impl Onlooker for WriteFinder {
    fn see_write(&mut self, fact: Fact, calls: &[OpenCall], store: &Store) {
        let object = fact.object();
        let asked = fact_about(object, self.slot);
        let is_making = fact == Fact::Existence(object);
        if object.number() != self.object
            || fact != asked && !is_making
            || describe(asked, store) != self.wanted
        {
            return;
        }
        let told = |call: &OpenCall| {
            let receiver = call.receiver.filter(|_| call.is_method());
            let sent_to = receiver.map(|it| format!(", sent to {}", store.world().name(it)));
            (
                call.title() + sent_to.unwrap_or_default().as_str(),
                call.location.clone(),
            )
        };
        let is_clocks = |call: &OpenCall| {
            call.receiver.is_some() && call.receiver == store.world().main_clock()
        };
        let innermost_first = calls.iter().rev();
        self.found = Some(Write {
            is_making,
            tick: calls.iter().any(is_clocks).then(|| store.world().now()),
            step: innermost_first.clone().find_map(OpenCall::step),
            calls: innermost_first
                .filter(|it| !it.is_machinery(store))
                .map(told)
                .collect(),
        });
    }

    fn needs_whole_run(&self) -> bool {
        true
    }
}

/// Why a slot has its value; or with no slot, why the object is where it is.
pub fn explain(
    session: &mut Session,
    object: ObjectId,
    slot: Option<Symbol>,
) -> Outcome<Explanation> {
    let fact = fact_about(object, slot);
    let store = session.store().clone();
    let wanted = describe(fact, &store);
    let mut lines = vec![present_state(&store, object, slot, wanted.as_ref())?];
    let recorder = Recorder::new(
        WhoseCode::Own,
        WriteFinder {
            object: object.number(),
            slot,
            wanted,
            found: None,
        },
    );
    let change = session.last_change_to(fact);
    let (write, is_cut) = match change.as_ref().map(|it| (&it.command, it.is_whole_world)) {
        Some((Some(command), false)) => {
            let (run, finder) = recorder.rerun(session, command, None)?;
            (finder.found, run.is_cut)
        }
        Some(_) => (None, false),
        None => {
            // The files may no longer open, and then no line is found.
            drop(session.reopen(recorder.watchers(None)));
            (recorder.finish().1.found, false)
        }
    };
    let calls = write.as_ref().map_or(&[][..], |it| &it.calls);
    let chain = chain_of(calls);
    let ending = if chain.is_empty() { "." } else { ":" };
    lines.push(origin_of(change.as_ref(), write.as_ref(), slot) + ending);
    lines.extend(chain);
    let own = calls.iter().find(|it| !it.1.source.is_built_in());
    Ok(Explanation {
        text: lines.join("\n"),
        location: own.or(calls.first()).map(|it| it.1.clone()),
        step: write
            .as_ref()
            .and_then(|it| it.step)
            .filter(|_| change.is_some() && !is_cut),
        change,
    })
}

fn present_state(
    store: &Store,
    object: ObjectId,
    slot: Option<Symbol>,
    now: Option<&Binding>,
) -> Outcome<String> {
    let world = store.world();
    let name = world.name(object);
    match (slot, now) {
        (Some(_), Some(now)) => Ok(format!("{} is {}.", now.name, now.value)),
        (Some(slot), None) => {
            let slots = world.slots(object).into_iter().map(|it| it.0.text());
            Err(
                Fault::new(format!("{} has no slot `{slot}`", store.introduce(object)))
                    .suggest(&slot.text(), slots)
                    .help(format!("`:inspect {name}` lists its slots")),
            )
        }
        (None, _) => Ok(match world.location(object)? {
            Some(holder) => format!("{name} is in {}.", world.name(holder)),
            None => format!("{name} is in no place."),
        }),
    }
}

fn origin_of(change: Option<&LastChange>, write: Option<&Write>, slot: Option<Symbol>) -> String {
    let deed = match (write, slot) {
        (
            Some(Write {
                is_making: true, ..
            }),
            _,
        ) => "Nothing has changed that since it was made",
        (_, Some(_)) => "That was written",
        (_, None) => "It was moved there",
    };
    let tick = write
        .and_then(|it| it.tick)
        .map(|it| format!(" on tick {it}"));
    let deed = format!("{deed}{}", tick.unwrap_or_default());
    match change {
        None if write.is_some() => format!("{deed}, when the world was opened"),
        None => "That was so before the oldest command that can be undone".into(),
        Some(change) if change.is_whole_world => {
            format!("That came with the whole world, by `{}`", change.label)
        }
        Some(change) => {
            let when = match change.steps_ago {
                0 => "the latest change".into(),
                count => format!("{} changes ago", count + 1),
            };
            format!("{deed} by `{}`, {when}", first_line(&change.label))
        }
    }
}

/// The user's own calls are never left out for the library's.
fn chain_of(calls: &[(String, Location)]) -> Vec<String> {
    let first_own = calls.iter().position(|it| !it.1.source.is_built_in());
    let mut lines = Vec::new();
    let mut left_out = 0;
    for (depth, (title, location)) in calls.iter().enumerate() {
        if depth >= MOST_CALLS_SHOWN && Some(depth) != first_own {
            left_out += 1;
        } else if title != crate::analysis::PROMPT {
            let is_file = *title == location.source.name;
            lines.push(if is_file {
                format!("  at {location}")
            } else {
                format!("  in {title}, at {location}")
            });
            if depth == 0 || Some(depth) == first_own {
                lines.push(format!("      {}", first_line(location.line_text())));
            }
        }
    }
    lines.extend((left_out > 0).then(|| format!("  and {left_out} more")));
    lines
}

/// An object's name may have spaces, and a slot may follow it after a space or a dot.
fn subject_of(session: &Session, argument: &str) -> Outcome<(ObjectId, Option<Symbol>)> {
    let whole = session.object(argument);
    let (Err(_), Some((name, slot))) = (&whole, argument.rsplit_once([' ', '.'])) else {
        return whole.map(|object| (object, None));
    };
    let object = session.object(name.trim())?;
    let symbol = session.store().symbol(slot);
    let is_place =
        WORDS_FOR_PLACE.contains(&slot) && session.store().world().slot(object, symbol).is_err();
    Ok((object, (!is_place).then_some(symbol)))
}

pub fn run(session: &mut Session, argument: &str) -> Outcome<()> {
    let (object, slot) = subject_of(session, argument)?;
    let explanation = explain(session, object, slot)?;
    session.say(&explanation.text)?;
    let Some(command) = explanation
        .change
        .filter(|it| !it.is_whole_world)
        .and_then(|it| it.command)
    else {
        return Ok(());
    };
    session.set_focus(Focus {
        command,
        step: explanation.step,
    });
    session.say(&match explanation.step {
        Some(step) => format!("`:debug` opens that command there, at step {}.", step + 1),
        None => "`:steps all` and `:debug all` go through that command.".into(),
    })
}
