//! Describes a world for the page's panels. Nothing here changes it.

use super::page_wording::for_page;
use super::project;
use super::protocol::{
    Class, Guest, Inspection, Method, MindSection, Passage, Place, Share, Slot, Suggestions, Survey,
};
use crate::analysis::{WorldMap, methods_of_class, slots_by_interest};
use crate::draw::Layout;
use crate::eval::{Notation, Store, WantedPictures, to_dynamic};
use crate::library;
use crate::report::{Fault, Mention, Origin, Outcome};
use crate::session::{GuestSummary, Session};
use crate::syntax::{Balance, LineKind};
use crate::world::{Difference, ObjectId, Symbol, Value};
use std::path::Path;

const MOST_OBJECTS: usize = 2000;
const MOST_MENTIONS: usize = 200;
const LONGEST_VALUE: usize = 50_000;

pub fn chart(store: &Store, world_map: &WorldMap) -> (Vec<Place>, Vec<Passage>) {
    let layout = Layout::of(world_map);
    let places = world_map
        .places
        .iter()
        .zip(&layout.cells)
        .map(|(place, &(column, row))| Place {
            object: store.mention(place.id),
            guest: place.guest.clone(),
            column,
            row,
            people: place
                .people_ids
                .iter()
                .take(MOST_MENTIONS)
                .map(|&it| store.mention(it))
                .collect(),
        });
    let passages = layout.passages.iter().map(|it| Passage {
        from: it.from,
        to: it.to,
        label: (!layout.speaks_for_itself(it)).then(|| {
            [it.way]
                .into_iter()
                .chain(it.back)
                .collect::<Vec<_>>()
                .join(" / ")
        }),
        is_one_way: it.back.is_none(),
    });
    (places.collect(), passages.collect())
}

/// A world's own `play_game` may make the person to play. The homework's refuses until a class is
/// written, so a built-in one is tried. A user's is not, since it might run for long.
fn can_play(session: &Session) -> bool {
    let mut starts = session
        .store()
        .program()
        .functions_named("play_game")
        .to_vec();
    starts.retain(|it| it.owner().guest().is_none());
    match &starts[..] {
        [] | [_] => !session
            .store()
            .world()
            .instances(Symbol::new("person"))
            .is_empty(),
        [.., own] => !own.source.is_built_in() || session.peek(library::play_game).is_ok(),
    }
}

pub fn guests(session: &Session) -> Vec<Guest> {
    let store = session.store();
    let root = session.host().resolve(Path::new(""));
    let mentions = |objects: &[ObjectId]| {
        objects
            .iter()
            .take(MOST_MENTIONS)
            .map(|&it| store.mention(it))
            .collect()
    };
    let share = |&(unit, used, most): &(&str, u64, u64)| Share {
        unit: unit.into(),
        used: used as f64,
        most: most as f64,
    };
    let describe = |summary: GuestSummary| Guest {
        name: summary.guest.to_string(),
        path: project::relative_to(&root, &summary.root),
        left_out: summary.left_out.as_ref().map(Into::into),
        places: mentions(&summary.places),
        objects: mentions(&summary.objects),
        share: summary.share.iter().map(share).collect(),
        skipped_turns: summary.skipped_turns as u32,
        dropped_lines: summary.dropped_lines as u32,
        faults: summary
            .faults
            .iter()
            .map(|(fault, _)| fault.into())
            .collect(),
        classes: summary.classes,
    };
    session
        .guest_summaries()
        .into_iter()
        .map(describe)
        .collect()
}

pub fn of(session: &Session) -> Survey {
    // A map that a script cannot give is no reason to show nothing else.
    let world_map = session
        .world_map()
        .unwrap_or(WorldMap { places: Vec::new() });
    let prompt = session.prompt();
    let is_in_game = session.player().is_some() || session.has_question();
    let can_play = !is_in_game && can_play(session);
    let choices = session.peek(library::open_choices).unwrap_or_default();
    let picture = session.picture_on_view(WantedPictures::All);
    let store = session.store();
    let (world, program, (timeline, done)) = (store.world(), store.program(), session.timeline());
    let (places, passages) = chart(store, &world_map);
    let shown = store.shown_classes();
    let classes = shown.values().map(|class| {
        let declared = program.declaration(class.name).map(|it| &it.location);
        Class {
            name: class.name.shown().to_string(),
            parents: class
                .parents
                .iter()
                .map(|it| it.shown().to_string())
                .collect(),
            is_own: declared.is_none_or(|it| !it.source.is_built_in()),
            declared: declared.map(|it| it.span()),
        }
    });
    let objects = world
        .ever_made()
        .rev()
        .filter(|&it| world.is_alive(it))
        .take(MOST_OBJECTS);
    let loaded = program
        .units()
        .filter(|it| matches!(it.origin(), Origin::File(_)));
    Survey {
        prompt,
        has_player: session.player().is_some(),
        has_question: session.has_question(),
        choices,
        can_play,
        has_main: !is_in_game && session.has_main(),
        project: project::of(&program, &session.host().resolve(Path::new(""))),
        time: world.now() as usize,
        picture_problem: picture.as_ref().err().map(Into::into),
        picture: picture.unwrap_or_default(),
        places,
        passages,
        classes: classes.collect(),
        guests: guests(session),
        objects: objects.map(|it| store.mention(it)).collect(),
        loaded: loaded.map(|it| it.source().name.clone()).collect(),
        timeline: timeline.map(for_page).collect(),
        done,
    }
}

/// The objects in a value, or at the start of a large one.
pub fn mentions_in(store: &Store, value: &Value) -> Vec<Mention> {
    let mut waiting = vec![value];
    let mut found = Vec::new();
    for _ in 0..10 * MOST_MENTIONS {
        let start = waiting.len().saturating_sub(1);
        match waiting.pop() {
            Some(&Value::Object(object)) => found.push(store.mention(object)),
            Some(Value::List(items)) => waiting.extend(items.iter().take(MOST_MENTIONS)),
            Some(Value::Vector(items)) => waiting.extend(items.iter().take(MOST_MENTIONS)),
            Some(Value::Map(entries)) => waiting.extend(entries.values().take(MOST_MENTIONS)),
            Some(Value::Table(entries)) => {
                waiting.extend(entries.iter().take(MOST_MENTIONS).flat_map(<[_; 2]>::from))
            }
            Some(_) => {}
            None => break,
        }
        waiting[start..].reverse();
    }
    found
}

fn slot(store: &Store, name: Symbol, value: &Value) -> Slot {
    Slot {
        name: name.to_string(),
        value: store.show_briefly(&value.into()),
        long_value: None,
        objects: mentions_in(store, value),
    }
}

fn long_slot(store: &Store, name: Symbol, value: &Value) -> Slot {
    let brief = slot(store, name, value);
    let long = store.show_up_to(&to_dynamic(value), Notation::Rhai, LONGEST_VALUE);
    Slot {
        long_value: (long != brief.value).then_some(long),
        ..brief
    }
}

pub fn slots_of(store: &Store, object: ObjectId) -> Vec<Slot> {
    described_slots(store, object, slot)
}

fn described_slots(
    store: &Store,
    object: ObjectId,
    slot: fn(&Store, Symbol, &Value) -> Slot,
) -> Vec<Slot> {
    let slots = slots_by_interest(store, object);
    slots
        .notable
        .iter()
        .chain(
            slots
                .folded
                .iter()
                .filter(|(_, value)| *value != Value::Nothing),
        )
        .map(|(name, value)| slot(store, *name, value))
        .collect()
}

pub fn inspect(session: &Session, id: usize) -> Outcome<Inspection> {
    let store = session.store();
    let object = store.world().by_number(id);
    let object = object.ok_or_else(|| Fault::new("that object has not been made"))?;
    // A mind that a script cannot give is no reason to show nothing else.
    let mind = session
        .peek(|me| library::mind_of(me, object))
        .unwrap_or_default();
    let world = store.world();
    let class = world.class_of(object)?;
    let name = world.name_for_host(object);
    let methods = methods_of_class(store, class)
        .into_iter()
        .filter(|it| !it.is_private && it.name != "init")
        .map(|it| Method {
            class: it
                .class
                .map_or_else(String::new, |class| class.shown().to_string()),
            name: it.name.to_string(),
            params: it.params.iter().map(ToString::to_string).collect(),
            help: it.help(),
            is_own: !it.source.is_built_in(),
            at: it.location().span(),
        });
    let expression = match world.find(&name) == Some(object) {
        true => format!("the({})", serde_json::Value::from(name.as_str())),
        false => format!(
            "objects({})[{}]",
            serde_json::Value::from(class.shown().as_str()),
            world.instances(class).partition_point(|&it| it < object)
        ),
    };
    let before =
        session
            .latest_differences()
            .into_iter()
            .filter_map(|difference| match difference {
                Difference::Slot {
                    object: owner,
                    slot: name,
                    before,
                    ..
                } if owner == object => {
                    let before =
                        before.or_else(|| world.class(class).ok()?.default_of(name).cloned())?;
                    Some(long_slot(store, name, &before))
                }
                _ => None,
            });
    Ok(Inspection {
        object: store.mention(object),
        guest: world.guest_of(object).map(|it| it.to_string()),
        mind: mind
            .into_iter()
            .map(|(heading, lines)| MindSection { heading, lines })
            .collect(),
        ancestry: world
            .lineage(class)
            .iter()
            .map(|it| it.shown().to_string())
            .collect(),
        holder: world.location(object)?.map(|it| store.mention(it)),
        contents: world
            .contents(object)
            .into_iter()
            .take(MOST_MENTIONS)
            .map(|it| store.mention(it))
            .collect(),
        slots: described_slots(store, object, long_slot),
        slots_before: before.collect(),
        methods: methods.collect(),
        expression,
    })
}

pub fn suggest(session: &Session, line: &str) -> Suggestions {
    let completer = session.completer();
    let mut balance = Balance::new(LineKind::of(line));
    for line in line.lines() {
        balance.read(line);
    }
    let offers = completer.complete(line);
    Suggestions {
        stem: line[offers.start..].into(),
        words: offers.words,
        hint: completer.hint(line),
        is_unfinished: session.player().is_none()
            && !session.has_question()
            && balance.is_unfinished(),
    }
}
