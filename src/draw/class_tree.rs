//! The classes as SVG: a tree that grows to the right, with further parents dashed.

use rustc_hash::FxHashMap;
use svg::Node;
use unicode_width::UnicodeWidthStr;

use super::Members;
use super::svg_shapes::{ARROW, COLUMN, INK, card, document, label, stroke};
use crate::world::{Classes, Symbol};

const ROW: f64 = 34.0;
const GAP: f64 = 48.0;

/// The height of one slot or method.
const LINE: f64 = 17.0;

/// Each class's column, and the middle of its box.
type Positions = FxHashMap<Symbol, (usize, f64)>;

fn generation(classes: &Classes, class: Symbol, known: &mut FxHashMap<Symbol, usize>) -> usize {
    if let Some(&depth) = known.get(&class) {
        return depth;
    }
    let depth = classes[&class]
        .parents
        .iter()
        .map(|&parent| generation(classes, parent, known) + 1)
        .max()
        .unwrap_or(0);
    *known.entry(class).or_insert(depth)
}

struct Tree<'a> {
    classes: &'a Classes,
    members: &'a Members,
    generations: FxHashMap<Symbol, usize>,
    positions: Positions,
    /// How far down the picture is taken.
    bottom: f64,
}

fn height_of(compartments: Option<&[Vec<String>; 2]>) -> f64 {
    24.0 + compartments
        .into_iter()
        .flatten()
        .map(|lines| lines.len() as f64 * LINE + 8.0)
        .sum::<f64>()
}

impl Tree<'_> {
    /// A class stands beside the middle of its heirs, within the band that they and it need.
    fn place(&mut self, class: Symbol) -> f64 {
        let top = self.bottom;
        let room = height_of(self.members.get(&class)) + ROW - 24.0;
        let heirs = self
            .classes
            .values()
            .filter(|it| it.parents.first() == Some(&class));
        let middles: Vec<_> = heirs.map(|heir| self.place(heir.name)).collect();
        let middle = middles
            .first()
            .zip(middles.last())
            .map_or(top, |(first, last)| (first + last) / 2.0)
            .max(top + room / 2.0);
        self.bottom = self.bottom.max(middle + room / 2.0);
        self.positions.insert(
            class,
            (
                generation(self.classes, class, &mut self.generations),
                middle,
            ),
        );
        middle
    }
}

pub fn svg(classes: &Classes, members: &Members) -> String {
    let (generations, positions) = Default::default();
    let mut tree = Tree {
        classes,
        members,
        generations,
        positions,
        bottom: ROW / 2.0,
    };
    tree.place(Symbol::new("object"));
    let Tree {
        positions, bottom, ..
    } = tree;
    let names = classes.keys().map(|name| name.shown().width());
    let lines = members
        .values()
        .flatten()
        .flatten()
        .map(|line| line.width());
    let width = names.chain(lines).max().unwrap_or(0) as f64 * COLUMN + 16.0;
    let centre = |class: &Symbol| {
        (
            ROW / 2.0 + width / 2.0 + positions[class].0 as f64 * (width + GAP),
            positions[class].1,
        )
    };
    let columns = positions
        .values()
        .map(|(column, _)| column + 1)
        .max()
        .unwrap_or(1);
    let mut picture = document(
        columns as f64 * (width + GAP) - GAP + ROW,
        bottom + ROW / 2.0,
    );
    for class in classes.values() {
        for (index, parent) in class.parents.iter().enumerate() {
            let ((x, y), (parent_x, parent_y)) = (centre(&class.name), centre(parent));
            let start = x - width / 2.0;
            let end = parent_x + width / 2.0;
            let bend = end + GAP * 0.7;
            let line = stroke(format!(
                "M{start} {y}L{} {y}C{bend} {y} {bend} {parent_y} {} {parent_y}L{end} {parent_y}",
                end + GAP,
                end + 10.0
            ));
            picture.append(
                line.set("marker-end", ARROW)
                    .set("stroke-dasharray", if index == 0 { "none" } else { "5 4" }),
            );
        }
    }
    for name in classes.keys() {
        let ((x, middle), height) = (centre(name), height_of(members.get(name)));
        let left = x - width / 2.0;
        let mut y = middle - height / 2.0 + 24.0;
        picture.append(card((x, middle), (width, height), "#eef2f7"));
        picture.append(label(&name.shown(), (x, y - 12.0), INK));
        for lines in members.get(name).into_iter().flatten() {
            picture.append(stroke(format!("M{left} {y}h{width}")));
            for (row, line) in lines.iter().enumerate() {
                let at = (left + 8.0, y + 4.0 + (row as f64 + 0.5) * LINE);
                picture.append(label(line, at, INK).set("text-anchor", "start"));
            }
            y += lines.len() as f64 * LINE + 8.0;
        }
    }
    picture.to_string()
}
