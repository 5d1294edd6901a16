//! Variables and objects as boxes, and the references between them. The library's objects are
//! folded: they have a box if something refers to them, but no rows.

use indexmap::IndexSet;

use super::slots_by_interest;
use crate::eval::{Operand, Store};
use crate::report::Owner;
use crate::world::{ObjectId, Value};

/// The title of the prompt's variables.
pub const PROMPT: &str = "the prompt";

const MOST_OBJECTS: usize = 30;
const MOST_ROWS: usize = 14;
const MOST_ARROWS_FROM_A_ROW: usize = 8;

/// Those of the prompt, or of one call.
pub struct Variables {
    pub title: String,
    pub values: Vec<(String, Operand)>,
}

pub struct ObjectGraph {
    /// The variables come first, and then the objects, nearest first.
    pub boxes: Vec<GraphBox>,
    /// How many objects had no room.
    pub left_out: usize,
}

pub struct GraphBox {
    pub kind: BoxKind,
    pub title: String,
    pub rows: Vec<GraphRow>,
    /// How many arrows lead to it from the variables, at the fewest.
    pub distance: usize,
    pub is_new: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoxKind {
    Variables,
    Object(ObjectId),
    Folded(ObjectId),
}

pub struct GraphRow {
    pub name: String,
    pub value: String,
    /// The boxes that it refers to, by number.
    pub targets: Vec<usize>,
    pub is_changed: bool,
}

struct Builder<'a> {
    store: &'a Store,
    first_object: usize,
    objects: IndexSet<ObjectId>,
    distances: Vec<usize>,
    left_out: IndexSet<ObjectId>,
}

fn is_own(store: &Store, object: ObjectId) -> bool {
    let program = store.program();
    let class = store.world().class_of(object).ok();
    let declaration = class.and_then(|it| program.declaration(it));
    declaration.is_some_and(|it| it.location.source.owner != Owner::Library)
}

impl Builder<'_> {
    fn box_for(&mut self, object: ObjectId, distance: usize) -> Option<usize> {
        if !self.objects.contains(&object) {
            if self.objects.len() == MOST_OBJECTS {
                self.left_out.insert(object);
                return None;
            }
            self.distances.push(distance);
        }
        Some(self.first_object + self.objects.insert_full(object).0)
    }

    fn row(&mut self, name: &str, value: &Operand, distance: usize) -> GraphRow {
        let mut objects = IndexSet::new();
        let data = value.to_value().unwrap_or_default();
        data.any(&mut |part| {
            if let Value::Object(object) = part {
                objects.insert(*object);
            }
            objects.len() == MOST_ARROWS_FROM_A_ROW
        });
        let world = self.store.world();
        let mut text = self.store.glimpse(&value.as_dynamic());
        for &object in &objects {
            text = text.replace(
                &self.store.show_briefly(&object.into()),
                &world.name(object),
            );
        }
        GraphRow {
            name: name.into(),
            value: text,
            targets: objects
                .into_iter()
                .filter_map(|it| self.box_for(it, distance + 1))
                .collect(),
            is_changed: false,
        }
    }

    fn object_box(&mut self, number: usize) -> GraphBox {
        let object = self.objects[number];
        let distance = self.distances[number];
        let world = self.store.world();
        let is_own = is_own(self.store, object);
        let mut rows = Vec::new();
        if is_own {
            for (slot, value) in slots_by_interest(self.store, object)
                .notable
                .iter()
                .take(MOST_ROWS)
            {
                rows.push(self.row(&slot.text(), &value.into(), distance));
            }
            if let Ok(Some(holder)) = world.location(object) {
                rows.push(self.row("location()", &holder.into(), distance));
            }
        }
        GraphBox {
            kind: if is_own {
                BoxKind::Object(object)
            } else {
                BoxKind::Folded(object)
            },
            title: format!("{} : {}", world.name(object), world.label(object)),
            rows,
            distance,
            is_new: false,
        }
    }
}

impl ObjectGraph {
    /// All that the variables lead to, and then the user's other objects.
    pub fn of(store: &Store, frames: &[Variables]) -> Self {
        let frames: Vec<_> = frames.iter().filter(|it| !it.values.is_empty()).collect();
        let mut builder = Builder {
            store,
            first_object: frames.len(),
            objects: IndexSet::new(),
            distances: Vec::new(),
            left_out: IndexSet::new(),
        };
        let mut boxes = Vec::new();
        for frame in frames {
            let latest = &frame.values[frame.values.len().saturating_sub(MOST_ROWS)..];
            boxes.push(GraphBox {
                kind: BoxKind::Variables,
                title: frame.title.clone(),
                rows: latest
                    .iter()
                    .map(|(name, value)| builder.row(name, value, 0))
                    .collect(),
                distance: 0,
                is_new: false,
            });
        }
        let world = store.world();
        let mut others = world.everything().filter(|&it| is_own(store, it));
        loop {
            while boxes.len() < builder.first_object + builder.objects.len() {
                boxes.push(builder.object_box(boxes.len() - builder.first_object));
            }
            let Some(other) = others.next() else { break };
            builder.box_for(other, 1);
        }
        Self {
            boxes,
            left_out: builder.left_out.len(),
        }
    }

    pub fn mark_changes_since(&mut self, before: &Self) {
        let mut earlier: Vec<_> = before.boxes.iter().collect();
        for now in &mut self.boxes {
            let found = earlier
                .iter()
                .position(|it| it.kind == now.kind && it.title == now.title);
            let old = found.map(|at| earlier.remove(at));
            now.is_new = old.is_none();
            for row in &mut now.rows {
                let is_as_it_was = |old: &GraphRow| old.name == row.name && old.value == row.value;
                row.is_changed = old.is_some_and(|old| !old.rows.iter().any(is_as_it_was));
            }
        }
    }

    /// For a reader who cannot see the picture.
    pub fn in_words(&self) -> String {
        let row = |it: &GraphRow| {
            format!(
                "{} = {}{}",
                it.name,
                it.value,
                if it.is_changed { " (changed)" } else { "" }
            )
        };
        let sentence = |it: &GraphBox| match it.rows.iter().map(row).collect::<Vec<_>>().join(", ")
        {
            rows if rows.is_empty() => format!("{}.", it.title),
            rows => format!("{}, with {rows}.", it.title),
        };
        self.boxes
            .iter()
            .map(sentence)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
