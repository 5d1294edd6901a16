//! The places of a world, their exits and who is there, as the places themselves tell it.

use rustc_hash::FxHashMap;

use super::Runtime;
use crate::script::{Dynamic, Interpreter, Outcome, as_object};
use crate::world::{ObjectId, Symbol};

pub struct Atlas {
    pub places: Vec<Place>,
}

pub struct Place {
    pub id: ObjectId,
    pub name: String,
    pub exits: Vec<Exit>,
    pub people: Vec<String>,
}

pub struct Exit {
    pub way: String,
    /// An index into the atlas.
    pub to: usize,
}

impl Runtime {
    pub fn atlas(&self) -> Outcome<Atlas> {
        self.interpreter.peek(|| survey(&self.interpreter))
    }
}

fn survey(interpreter: &Interpreter) -> Outcome<Atlas> {
    let ids = interpreter.world().instances(Symbol::new("place"));
    let indexes: FxHashMap<_, _> = ids.iter().copied().zip(0..).collect();
    let mut places = Vec::new();
    for id in ids {
        let mut exits = Vec::new();
        for way in interpreter.ask(id, "exits", &mut [])?.try_cast::<Vec<Dynamic>>().unwrap_or_default() {
            let beyond = interpreter.ask(id, "neighbor_towards", &mut [way.clone()])?;
            exits.extend(
                as_object(&beyond)
                    .and_then(|beyond| indexes.get(&beyond))
                    .map(|&to| Exit { way: interpreter.text_of(&way), to }),
            );
        }
        let world = interpreter.world();
        let people = world
            .contents(id)
            .into_iter()
            .filter(|&it| world.is_a(it, Symbol::new("person")))
            .map(|it| world.name(it).to_string());
        places.push(Place { id, name: world.name(id).to_string(), exits, people: people.collect() });
    }
    Ok(Atlas { places })
}
