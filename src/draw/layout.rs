//! Puts each place on a grid, so that north is up wherever the exits allow it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::analysis::WorldMap;

/// A column and a row.
pub type GridCell = (i32, i32);

/// Where to look for a free cell when the compass does not say: the diagonals, which few exits use,
/// come first.
const AROUND: [GridCell; 8] = [
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
];

pub fn compass(way: &str) -> Option<GridCell> {
    Some(
        match way.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "north" | "n" => (0, -1),
            "south" | "s" => (0, 1),
            "east" | "e" => (1, 0),
            "west" | "w" => (-1, 0),
            "northeast" | "ne" => (1, -1),
            "northwest" | "nw" => (-1, -1),
            "southeast" | "se" => (1, 1),
            "southwest" | "sw" => (-1, 1),
            _ => return None,
        },
    )
}

/// An exit, with the exit that leads back if there is one.
pub struct Passage<'a> {
    pub from: usize,
    pub to: usize,
    pub way: &'a str,
    pub back: Option<&'a str>,
}

impl Passage<'_> {
    /// Its direction, if its two ends agree on one.
    fn bearing(&self) -> Option<GridCell> {
        compass(self.way)
            .filter(|&(x, y)| self.back.is_none_or(|back| compass(back) == Some((-x, -y))))
    }
}

pub struct Layout<'a> {
    pub cells: Vec<GridCell>,
    pub passages: Vec<Passage<'a>>,
}

impl<'a> Layout<'a> {
    pub fn of(world_map: &'a WorldMap) -> Self {
        let passages = passages(world_map);
        let mut links = vec![Vec::new(); world_map.places.len()];
        for passage in &passages {
            links[passage.from].push((passage.to, passage.bearing()));
            links[passage.to].push((passage.from, passage.bearing().map(|(x, y)| (-x, -y))));
        }
        let mut cells = vec![None; links.len()];
        let mut islands: Vec<_> = (0..links.len())
            .filter_map(|start| {
                cells[start]
                    .is_none()
                    .then_some(())
                    .map(|()| lay_out_island(start, &links, &mut cells))
            })
            .collect();
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
        let mut cells: Vec<GridCell> = cells.into_iter().flatten().collect();
        shelve(&islands, &mut cells);
        Self { cells, passages }
    }

    pub fn size(&self) -> GridCell {
        self.cells.iter().fold((0, 0), |size, cell| {
            (size.0.max(cell.0 + 1), size.1.max(cell.1 + 1))
        })
    }

    pub fn offset(&self, passage: &Passage) -> GridCell {
        let from = self.cells[passage.from];
        let to = self.cells[passage.to];
        (to.0 - from.0, to.1 - from.1)
    }

    /// Whether the picture says all that the names of its exits would.
    pub fn speaks_for_itself(&self, passage: &Passage) -> bool {
        let (x, y) = self.offset(passage);
        passage.bearing() == Some((x.signum(), y.signum()))
            && (x == 0 || y == 0 || x.abs() == y.abs())
    }
}

fn passages(world_map: &WorldMap) -> Vec<Passage<'_>> {
    let mut paired = FxHashSet::default();
    let mut passages = Vec::new();
    for (from, place) in world_map.places.iter().enumerate() {
        for (number, exit) in place.exits.iter().enumerate().rev() {
            if paired.insert((from, number)) {
                let backs = world_map.places[exit.to]
                    .exits
                    .iter()
                    .enumerate()
                    .filter(|(number, it)| it.to == from && !paired.contains(&(exit.to, *number)));
                let back = backs.max_by_key(|(_, it)| {
                    compass(&it.way).map(|(x, y)| (-x, -y)) == compass(&exit.way)
                });
                paired.extend(back.map(|(number, _)| (exit.to, number)));
                passages.push(Passage {
                    from,
                    to: exit.to,
                    way: &exit.way,
                    back: back.map(|(_, it)| it.way.as_str()),
                });
            }
        }
    }
    passages
}

/// Follows every compass exit before any other, so that a stair cannot take a corridor's cell.
fn lay_out_island(
    start: usize,
    links: &[Vec<(usize, Option<GridCell>)>],
    cells: &mut [Option<GridCell>],
) -> Vec<usize> {
    let mut island = Vec::new();
    let mut taken = FxHashSet::default();
    let mut guided = VecDeque::from([(start, (0, 0), Some((0, 0)))]);
    let mut unguided = VecDeque::new();
    while let Some((place, (x, y), bearing)) = guided.pop_front().or_else(|| unguided.pop_front()) {
        if cells[place].is_some() {
            continue;
        }
        let ahead = bearing
            .into_iter()
            .flat_map(|(dx, dy)| (1..=2).map(move |far| (x + dx * far, y + dy * far)));
        let around = (1..).flat_map(|far| AROUND.map(|(dx, dy)| (x + dx * far, y + dy * far)));
        let cell = ahead
            .chain(around)
            .find(|cell| !taken.contains(cell))
            .unwrap_or_default();
        taken.insert(cell);
        cells[place] = Some(cell);
        island.push(place);
        for &(next, bearing) in &links[place] {
            if bearing.is_some() {
                &mut guided
            } else {
                &mut unguided
            }
            .push_back((next, cell, bearing));
        }
    }
    island
}

/// Sets the islands side by side, in rows about as wide as the largest.
fn shelve(islands: &[Vec<usize>], cells: &mut [GridCell]) {
    let mut x = 0;
    let mut y = 0;
    let mut bottom = 0;
    let mut width = (cells.len().isqrt() as i32).max(4);
    for island in islands {
        let span = |axis: fn(&GridCell) -> i32| {
            let values = || island.iter().map(|&place| axis(&cells[place]));
            (values().min().unwrap_or(0), values().max().unwrap_or(0))
        };
        let ((left, right), (top, lowest)) = (span(|cell| cell.0), span(|cell| cell.1));
        width = width.max(right - left + 1);
        if x + right - left >= width {
            (x, y) = (0, bottom);
        }
        for &place in island.iter() {
            cells[place] = (cells[place].0 - left + x, cells[place].1 - top + y);
        }
        x += right - left + 1;
        bottom = bottom.max(y + lowest - top + 1);
    }
}
