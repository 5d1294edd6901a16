//! The classes as SVG: a tree that grows to the right, with further parents dashed.

use rustc_hash::FxHashMap;
use svg::Node;
use unicode_width::UnicodeWidthStr;

use super::shapes::{ARROW, COLUMN, INK, card, document, label, stroke};
use crate::world::{Classes, Symbol};

const ROW: f64 = 34.0;
const GAP: f64 = 48.0;

/// Each class's column, and its row, which is the middle of its heirs' rows.
type Positions = FxHashMap<Symbol, (usize, f64)>;

fn generation(classes: &Classes, class: Symbol, known: &mut FxHashMap<Symbol, usize>) -> usize {
    if let Some(&depth) = known.get(&class) {
        return depth;
    }
    let depth = classes[&class].parents.iter().map(|&parent| generation(classes, parent, known) + 1).max().unwrap_or(0);
    *known.entry(class).or_insert(depth)
}

fn position(
    classes: &Classes,
    class: Symbol,
    rows: &mut usize,
    generations: &mut FxHashMap<Symbol, usize>,
    positions: &mut Positions,
) -> f64 {
    let heirs = classes.values().filter(|it| it.parents.first() == Some(&class));
    let heir_rows: Vec<_> = heirs.map(|heir| position(classes, heir.name, rows, generations, positions)).collect();
    *rows += usize::from(heir_rows.is_empty());
    let row = heir_rows.first().zip(heir_rows.last()).map_or(*rows as f64, |(first, last)| (first + last) / 2.0);
    positions.insert(class, (generation(classes, class, generations), row));
    row
}

pub fn svg(classes: &Classes) -> String {
    let (mut rows, mut positions) = (0, Positions::default());
    position(classes, Symbol::new("object"), &mut rows, &mut FxHashMap::default(), &mut positions);
    let width = classes.keys().map(|name| name.as_str().width()).max().unwrap_or(0) as f64 * COLUMN + 16.0;
    let centre = |class: &Symbol| {
        (ROW / 2.0 + width / 2.0 + positions[class].0 as f64 * (width + GAP), positions[class].1 * ROW)
    };
    let columns = positions.values().map(|(column, _)| column + 1).max().unwrap_or(1);
    let mut picture = document(columns as f64 * (width + GAP) - GAP + ROW, (rows + 1) as f64 * ROW);
    for class in classes.values() {
        for (index, parent) in class.parents.iter().enumerate() {
            let ((x, y), (parent_x, parent_y)) = (centre(&class.name), centre(parent));
            let (start, end) = (x - width / 2.0, parent_x + width / 2.0);
            let bend = end + GAP * 0.7;
            let line = stroke(format!(
                "M{start} {y}L{} {y}C{bend} {y} {bend} {parent_y} {} {parent_y}L{end} {parent_y}",
                end + GAP,
                end + 10.0
            ));
            picture
                .append(line.set("marker-end", ARROW).set("stroke-dasharray", if index == 0 { "none" } else { "5 4" }));
        }
    }
    for name in classes.keys() {
        picture.append(card(centre(name), (width, 24.0), "#eef2f7"));
        picture.append(label(name.as_str(), centre(name), INK));
    }
    picture.to_string()
}
