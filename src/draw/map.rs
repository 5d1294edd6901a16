//! The map as SVG.

use svg::Node;
use svg::node::element::{Group, Title};
use unicode_width::UnicodeWidthStr;

use super::layout::{Layout, Passage};
use super::svg_shapes::{ARROW, COLUMN, INK, card, document, label, roll_call, shortened, stroke};
use crate::analysis::WorldMap;

const MAX_COLUMNS: usize = 26;
const MAX_PEOPLE: usize = 3;
const LINE: f64 = 16.0;
const GAP: Point = (76.0, 46.0);
const ACCENT: &str = "#a3410a";

type Point = (f64, f64);

struct MapCanvas<'a> {
    layout: Layout<'a>,
    card: Point,
}

pub fn svg(world_map: &WorldMap) -> String {
    let widest = world_map
        .places
        .iter()
        .flat_map(|place| {
            place
                .people
                .iter()
                .cloned()
                .chain([place.name.clone()])
                .chain(place.byline())
        })
        .map(|name| name.width())
        .max();
    let crowd = world_map
        .places
        .iter()
        .map(|place| place.people.len().min(MAX_PEOPLE) + usize::from(place.guest.is_some()))
        .max()
        .unwrap_or(0);
    let size = (
        widest.unwrap_or(0).clamp(7, MAX_COLUMNS) as f64 * COLUMN + 16.0,
        LINE * (crowd + 2) as f64,
    );
    let sheet = MapCanvas {
        layout: Layout::of(world_map),
        card: size,
    };
    let (columns, rows) = sheet.layout.size();
    let mut picture = document(
        f64::from(columns) * (size.0 + GAP.0) + GAP.0,
        f64::from(rows) * (size.1 + GAP.1) + GAP.1,
    );
    let mut names_of_ways = Group::new()
        .set("font-size", 11)
        .set("font-style", "italic");
    let mut pairs = Vec::new();
    for passage in &sheet.layout.passages {
        let pair = (passage.from.min(passage.to), passage.from.max(passage.to));
        let earlier = if sheet.layout.speaks_for_itself(passage) {
            0
        } else {
            pairs.iter().filter(|&&it| it == pair).count()
        };
        pairs.push(pair);
        sheet.draw_passage(passage, earlier, &mut picture, &mut names_of_ways);
    }
    for (index, place) in world_map.places.iter().enumerate() {
        let (x, y) = sheet.centre(index);
        let people = roll_call(&place.people, MAX_PEOPLE);
        let mut group = Group::new().add(Title::new(&place.name)).add(card(
            (x, y),
            size,
            if people.is_empty() {
                "#eef2f7"
            } else {
                "#fff3d6"
            },
        ));
        let mut top = y - LINE * (people.len() + usize::from(place.guest.is_some())) as f64 / 2.0;
        group.append(label(&shortened(&place.name, MAX_COLUMNS), (x, top), INK));
        if let Some(byline) = place.byline() {
            top += LINE;
            let byline = label(&shortened(&byline, MAX_COLUMNS), (x, top), INK);
            group.append(byline.set("font-size", 11).set("font-style", "italic"));
        }
        for (person, line) in people.iter().zip(1..) {
            group.append(
                label(
                    &shortened(person, MAX_COLUMNS),
                    (x, top + LINE * f64::from(line)),
                    ACCENT,
                )
                .set("font-size", 12),
            );
        }
        picture.append(group);
    }
    picture.add(names_of_ways).to_string()
}

impl MapCanvas<'_> {
    fn centre(&self, place: usize) -> Point {
        let (column, row) = self.layout.cells[place];
        (
            GAP.0 + self.card.0 / 2.0 + f64::from(column) * (self.card.0 + GAP.0),
            GAP.1 + self.card.1 / 2.0 + f64::from(row) * (self.card.1 + GAP.1),
        )
    }

    /// Where the line from a card's centre towards a point leaves the card.
    fn rim(&self, (x, y): Point, towards: Point) -> Point {
        let dx = towards.0 - x;
        let dy = towards.1 - y;
        let share = (self.card.0 / 2.0 / dx.abs()).min(self.card.1 / 2.0 / dy.abs());
        (x + dx * share, y + dy * share)
    }

    /// `earlier` counts the passages already drawn between the same two places.
    fn draw_passage(
        &self,
        passage: &Passage,
        earlier: usize,
        picture: &mut svg::Document,
        names: &mut Group,
    ) {
        let from = self.centre(passage.from);
        let to = self.centre(passage.to);
        let (columns, rows) = self.layout.offset(passage);
        if (columns, rows) == (0, 0) {
            let x = from.0 + self.card.0 / 2.0;
            let y = from.1 - self.card.1 / 2.0;
            picture.append(
                stroke(format!(
                    "M{} {y}C{} {} {} {} {x} {}",
                    x - 14.0,
                    x - 14.0,
                    y - 28.0,
                    x + 28.0,
                    y + 14.0,
                    y + 14.0
                ))
                .set("marker-end", ARROW),
            );
            return names.append(label(
                &shortened(passage.way, 12),
                (x + 22.0, y - 16.0),
                INK,
            ));
        }
        // A line that would run through other places, or over another line, bows aside.
        let is_long = columns.abs().max(rows.abs()) > 1
            && (columns == 0 || rows == 0 || columns.abs() == rows.abs());
        let bow = if is_long {
            self.card.1 + GAP.1 + f64::from(rows.abs().min(1)) * self.card.0 * 0.7
        } else {
            0.0
        } + 40.0 * earlier as f64;
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let bend = (
            (from.0 + to.0) / 2.0 - (to.1 - from.1) / length * bow,
            (from.1 + to.1) / 2.0 + (to.0 - from.0) / length * bow,
        );
        let start = self.rim(from, bend);
        let end = self.rim(to, bend);
        let mut line = stroke(format!(
            "M{:.0} {:.0}Q{:.0} {:.0} {:.0} {:.0}",
            start.0, start.1, bend.0, bend.1, end.0, end.1
        ));
        if passage.back.is_none() {
            line.assign("marker-end", ARROW);
        }
        if is_long || !self.layout.speaks_for_itself(passage) {
            line.assign("stroke-dasharray", "5 4");
            for (way, rim, side) in [(Some(passage.way), start, -1.0), (passage.back, end, 1.0)] {
                let Some(way) = way else { continue };
                let reach = (20.0 / (bend.0 - rim.0).hypot(bend.1 - rim.1).max(1.0)).min(0.6);
                let beside = if rows == 0 {
                    (0.0, 9.0 * side)
                } else {
                    (0.0, 0.0)
                };
                let at = (
                    rim.0 + (bend.0 - rim.0) * reach + beside.0,
                    rim.1 + (bend.1 - rim.1) * reach + beside.1,
                );
                let text = shortened(way, 12);
                names.append(
                    card(at, (text.width() as f64 * 6.2 + 2.0, 12.0), "white")
                        .set("stroke", "none"),
                );
                names.append(label(&text, at, INK));
            }
        }
        picture.append(line);
    }
}
