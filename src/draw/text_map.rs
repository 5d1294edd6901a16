//! The map as text. Exits that a straight line cannot show are listed below it.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::layout::{GridCell, Layout};
use super::svg_shapes::{roll_call, shortened};
use crate::analysis::WorldMap;

const MAX_COLUMNS: usize = 20;
const MAX_PEOPLE: usize = 3;

fn centred(text: &str, width: usize, (before, after): (&str, &str)) -> String {
    let spare = width.saturating_sub(text.width());
    format!(
        "{}{text}{}",
        before.repeat(spare / 2),
        after.repeat(spare - spare / 2)
    )
}

pub fn text(world_map: &WorldMap) -> String {
    let layout = Layout::of(world_map);
    // The mark to the right of a cell, and the mark below it.
    let mut across = FxHashMap::default();
    let mut down = FxHashMap::default();
    let mut listed = Vec::new();
    for passage in &layout.passages {
        let offset = layout.offset(passage);
        let is_two_way = passage.back.is_some();
        let corner = layout.cells[passage.from].min(layout.cells[passage.to]);
        match offset {
            (1 | -1, 0) if layout.speaks_for_itself(passage) => drop(across.insert(
                corner,
                if is_two_way {
                    "─"
                } else if offset.0 > 0 {
                    "→"
                } else {
                    "←"
                },
            )),
            (0, 1 | -1) if layout.speaks_for_itself(passage) => drop(down.insert(
                corner,
                if is_two_way {
                    "│"
                } else if offset.1 > 0 {
                    "↓"
                } else {
                    "↑"
                },
            )),
            _ => {
                let back = passage
                    .back
                    .map(|back| format!(", {back} back"))
                    .unwrap_or_default();
                listed.push(format!(
                    "{}: {} to {}{back}",
                    world_map.places[passage.from].full_name(),
                    passage.way,
                    world_map.places[passage.to].full_name()
                ));
            }
        }
    }
    let cards: FxHashMap<GridCell, Vec<String>> = layout
        .cells
        .iter()
        .zip(&world_map.places)
        .map(|(&cell, place)| {
            let people = roll_call(&place.people, MAX_PEOPLE)
                .into_iter()
                .map(|person| shortened(&person, MAX_COLUMNS));
            (
                cell,
                [format!("[{}]", shortened(&place.name, MAX_COLUMNS))]
                    .into_iter()
                    .chain(place.byline().map(|it| shortened(&it, MAX_COLUMNS)))
                    .chain(people)
                    .collect(),
            )
        })
        .collect();
    let (columns, rows) = layout.size();
    let mut widths = vec![0; columns as usize];
    for (&(column, _), card) in &cards {
        widths[column as usize] = card
            .iter()
            .map(|line| line.width())
            .fold(widths[column as usize], usize::max);
    }
    let mut lines = Vec::new();
    for row in 0..rows {
        let height = (0..columns)
            .filter_map(|column| cards.get(&(column, row)))
            .map(Vec::len)
            .max()
            .unwrap_or(0);
        for line in 0..=height {
            let piece = |column: i32| {
                let link = |column| across.get(&(column, row)).copied().filter(|_| line == 0);
                let fill = |column| link(column).map_or(" ", |_| "─");
                let text = cards
                    .get(&(column, row))
                    .and_then(|card| card.get(line))
                    .map(String::as_str)
                    .or(down.get(&(column, row)).copied());
                centred(
                    text.unwrap_or_default(),
                    widths[column as usize],
                    (fill(column - 1), fill(column)),
                ) + link(column).unwrap_or(" ")
            };
            lines.push(
                (0..columns)
                    .map(piece)
                    .collect::<String>()
                    .trim_end()
                    .to_owned(),
            );
        }
    }
    lines.extend(listed);
    lines.join("\n").trim_end().into()
}
