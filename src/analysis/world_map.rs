//! The places of a world, their exits and who is there, as the places themselves tell it.

use rustc_hash::FxHashMap;

use crate::eval::Context;
use crate::report::Outcome;
use crate::world::{ObjectId, Symbol};

pub struct WorldMap {
    pub places: Vec<Place>,
}

pub struct Place {
    pub id: ObjectId,
    pub name: String,
    /// The guest who owns it.
    pub guest: Option<String>,
    pub exits: Vec<Exit>,
    pub people: Vec<String>,
    /// In the same order.
    pub people_ids: Vec<ObjectId>,
}

impl Place {
    /// The line that says whose it is.
    pub fn byline(&self) -> Option<String> {
        self.guest.as_ref().map(|guest| format!("by {guest}"))
    }

    /// Its name, after its guest's.
    pub fn full_name(&self) -> String {
        match &self.guest {
            Some(guest) => format!("{guest}::{}", self.name),
            None => self.name.clone(),
        }
    }
}

pub struct Exit {
    pub way: String,
    /// An index into the atlas.
    pub to: usize,
}

impl WorldMap {
    /// It sends messages, so the caller should roll back what they do.
    pub fn survey(me: &Context) -> Outcome<Self> {
        let ids = me.world().instances(Symbol::new("place"));
        Self::of(me, ids)
    }

    /// Only these places, and the exits between them.
    pub fn of(me: &Context, ids: Vec<ObjectId>) -> Outcome<Self> {
        let indexes: FxHashMap<_, _> = ids.iter().copied().zip(0..).collect();
        let mut places = Vec::new();
        for id in ids {
            let mut exits = Vec::new();
            for (way, beyond) in crate::library::exits(me, id)? {
                exits.extend(
                    beyond
                        .and_then(|beyond| indexes.get(&beyond))
                        .map(|&to| Exit {
                            way: me.store().text_of(&way.as_dynamic()),
                            to,
                        }),
                );
            }
            let world = me.world();
            let people_ids = world.instances_inside(id, Symbol::new("person"));
            let people = people_ids
                .iter()
                .map(|&it| world.name(it).to_string())
                .collect();
            places.push(Place {
                id,
                name: world.name(id).to_string(),
                guest: world.guest_of(id).map(|guest| guest.to_string()),
                exits,
                people,
                people_ids,
            });
        }
        Ok(Self { places })
    }
}
