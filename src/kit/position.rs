//! A grid that keeps each empty cell's prospects up to date as stones come and go. The sides are 0
//! and 1.

use super::grid::{DIRECTIONS, EMPTY, Grid};
use super::line_grades::{CellEvaluation, Grading, Level, REACH, Threat, WALL};

#[derive(Clone, Copy, Default)]
struct Square {
    /// What lies around it along each line.
    windows: [u32; 4],
    /// For each side, the four lines' grades.
    codes: [u16; 2],
}

pub(super) struct Position<'a> {
    grading: &'a Grading,
    /// With the walls on both sides.
    width: usize,
    /// 0 for none, a side plus 1, or a wall.
    stones: Vec<u8>,
    squares: Vec<Square>,
    /// For each side. A cell that is taken has none.
    pub prospects: [Vec<CellEvaluation>; 2],
    pub totals: [i32; 2],
    counts: [[u16; 8]; 2],
    pub hash: u64,
}

/// Where a cell that lies `distance` further along a line stands in a window.
fn shift(distance: isize) -> isize {
    2 * (distance + REACH as isize - isize::from(distance > 0))
}

/// Splitmix, which spares a table of random numbers.
fn stone_hash(cell: usize, side: usize) -> u64 {
    let mut bits = ((2 * cell + side + 1) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl<'a> Position<'a> {
    /// Side 0 has the stones that are written `own`.
    pub fn new(grid: &Grid, own: u8, grading: &'a Grading) -> Self {
        // One row's right wall is the next one's left.
        let width = grid.size + REACH;
        let area = width * (grid.size + 2 * REACH + 1);
        let mut position = Self {
            grading,
            width,
            stones: vec![WALL; area],
            squares: vec![Square::default(); area],
            prospects: [(); 2].map(|()| vec![CellEvaluation::default(); area]),
            totals: [0; 2],
            counts: [[0; 8]; 2],
            hash: 0,
        };
        let cells: Vec<_> = (0..grid.cells.len())
            .map(|at| (at / grid.size + REACH) * width + at % grid.size + REACH)
            .collect();
        for (&cell, &stone) in cells.iter().zip(grid.cells) {
            position.stones[cell] = if stone == EMPTY {
                0
            } else {
                1 + u8::from(stone != own)
            };
        }
        for &cell in &cells {
            for (direction, step) in position.steps().into_iter().enumerate() {
                let seen = |distance: isize| {
                    u32::from(position.stones[cell.wrapping_add_signed(distance * step)])
                        << shift(distance)
                };
                position.squares[cell].windows[direction] = position.distances().map(seen).sum();
                position.regrade(cell, direction);
            }
            position.refresh(cell);
        }
        position
    }

    /// The number that the grid has for a cell.
    pub fn number_of(&self, cell: usize) -> usize {
        (cell / self.width - REACH) * (self.width - REACH) + cell % self.width - REACH
    }

    /// Every cell of the grid, and some walls.
    pub fn span(&self) -> std::ops::Range<usize> {
        REACH * self.width + REACH..self.width * self.width
    }

    fn steps(&self) -> [isize; 4] {
        DIRECTIONS.map(|(dx, dy)| dy * self.width as isize + dx)
    }

    fn distances(&self) -> impl Iterator<Item = isize> + use<> {
        let reach = self.grading.reach as isize;
        (-reach..0).chain(1..reach + 1)
    }

    #[inline]
    fn regrade(&mut self, cell: usize, direction: usize) -> bool {
        let square = &mut self.squares[cell];
        let grades = u16::from(self.grading.of_line(square.windows[direction]));
        let before = square.codes;
        let with =
            |code: u16, grade: u16| code & !(15 << (4 * direction)) | grade << (4 * direction);
        square.codes = [with(before[0], grades & 15), with(before[1], grades >> 4)];
        square.codes != before
    }

    #[inline]
    fn refresh(&mut self, cell: usize) {
        for side in 0..2 {
            let code = if self.stones[cell] == 0 {
                self.squares[cell].codes[side]
            } else {
                0
            };
            let new = self.grading.prospect(code);
            let old = std::mem::replace(&mut self.prospects[side][cell], new);
            self.totals[side] += i32::from(new.worth) - i32::from(old.worth);
            let counts = &mut self.counts[side];
            counts[old.level as usize] = counts[old.level as usize].wrapping_sub(1);
            counts[new.level as usize] = counts[new.level as usize].wrapping_add(1);
        }
    }

    /// Puts a side's stone on an empty cell, or takes its latest stone off again.
    pub fn toggle(&mut self, cell: usize, side: usize) {
        let stone = side as u8 + 1;
        self.stones[cell] ^= stone;
        self.hash ^= stone_hash(cell, side);
        self.refresh(cell);
        for (direction, step) in self.steps().into_iter().enumerate() {
            for distance in self.distances() {
                let other = cell.wrapping_add_signed(-distance * step);
                // Occupied cells are skipped: stones come off in reverse order, so this change
                // is undone before such a cell is empty again.
                if self.stones[other] == 0 {
                    self.squares[other].windows[direction] ^= u32::from(stone) << shift(distance);
                    if self.regrade(other, direction) {
                        self.refresh(other);
                    }
                }
            }
        }
    }

    pub fn count(&self, side: usize, level: Level) -> u16 {
        self.counts[side][level as usize]
    }

    pub fn has_any_from(&self, side: usize, least: Level) -> bool {
        self.counts[side][least as usize..]
            .iter()
            .any(|&count| count > 0)
    }

    pub fn cells_from(&self, side: usize, least: Level) -> impl Iterator<Item = usize> {
        let wanted = self.counts[side][least as usize..]
            .iter()
            .map(|&count| usize::from(count))
            .sum();
        let cells = self.span().zip(&self.prospects[side][self.span()]);
        cells
            .filter(move |(_, it)| it.level >= least)
            .map(|(cell, _)| cell)
            .take(wanted)
    }

    pub fn is_open_to(&self, side: usize, cell: usize) -> bool {
        self.stones[cell] == 0 && self.prospects[side][cell].level != Level::Barred
    }

    /// The cells that may have a part in what `side` would force from `cell`, that one included.
    pub fn cells_in_threat(&self, side: usize, cell: usize) -> impl Iterator<Item = usize> {
        let forces = move |cell: usize, direction| {
            self.stones[cell] == 0
                && self
                    .grading
                    .threat(self.squares[cell].codes[side], direction)
                    >= Threat::Forces
        };
        let lines = self
            .steps()
            .into_iter()
            .enumerate()
            .filter(move |&(direction, _)| forces(cell, direction));
        let along = move |(direction, step): (usize, isize)| {
            let cells = self
                .distances()
                .map(move |distance| cell.wrapping_add_signed(distance * step));
            cells.filter(move |&other| forces(other, direction))
        };
        lines.flat_map(along).chain([cell])
    }

    /// Whether one cell is within reach of another, along a line.
    pub fn are_in_line(&self, a: usize, b: usize) -> bool {
        let is_along = |step: isize| {
            (1..=self.grading.reach).any(|distance| distance * step.unsigned_abs() == a.abs_diff(b))
        };
        self.steps().into_iter().any(is_along)
    }
}
