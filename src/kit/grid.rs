//! A square of cells, scanned along its rows, columns and diagonals.

pub(super) const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
pub(super) const EMPTY: u8 = b'.';
pub(super) const EDGE: u8 = b'#';

/// Row after row. A cell's number is `y * size + x`.
pub struct Grid<'a> {
    pub(super) cells: &'a [u8],
    pub(super) size: usize,
}

/// A stretch of line around one empty cell, written `*`. A lower-case letter matches all but its
/// capital, the edge included; `#` is the edge; anything else matches itself.
#[derive(PartialEq)]
pub struct Shape {
    /// Each test's distance from the `*`, with those that most often fail first.
    tests: Vec<(isize, u8)>,
    weight: i64,
}

impl Shape {
    pub const MAX_LENGTH: usize = 16;

    pub fn new(pattern: &str, weight: i64) -> Option<Self> {
        let star = pattern.find('*').filter(|_| {
            pattern.is_ascii()
                && pattern.len() <= Self::MAX_LENGTH
                && pattern.matches('*').count() == 1
        })?;
        let mut tests: Vec<_> = pattern
            .bytes()
            .zip(-(star as isize)..)
            .map(|(test, offset)| (offset, test))
            .filter(|it| it.0 != 0)
            .collect();
        tests.sort_by_key(|(_, test)| !test.is_ascii_uppercase());
        Some(Self { tests, weight })
    }

    /// How far it looks from its `*`.
    pub fn reach(&self) -> usize {
        self.tests
            .iter()
            .map(|(offset, _)| offset.unsigned_abs())
            .max()
            .unwrap_or(0)
    }

    pub(super) fn matches(&self, line: &[u8], at: usize, sign: isize) -> bool {
        self.tests.iter().all(|&(offset, test)| {
            let cell = line[at.wrapping_add_signed(offset * sign)];
            if test.is_ascii_lowercase() {
                cell != test.to_ascii_uppercase()
            } else {
                cell == test
            }
        })
    }
}

impl<'a> Grid<'a> {
    pub fn new(cells: &'a str) -> Option<Self> {
        let size = cells.len().isqrt();
        (cells.is_ascii() && size * size == cells.len()).then_some(Self {
            cells: cells.as_bytes(),
            size,
        })
    }

    /// The cell numbers of every row, column and diagonal.
    fn lines(&self) -> impl Iterator<Item = Vec<usize>> {
        let size = self.size;
        let step = move |(x, y): (usize, usize), (dx, dy): (isize, isize)| {
            Some((x.checked_add_signed(dx)?, y.checked_add_signed(dy)?))
                .filter(|&(x, y)| x < size && y < size)
        };
        DIRECTIONS.into_iter().flat_map(move |(dx, dy)| {
            let starts = (0..size)
                .flat_map(move |y| (0..size).map(move |x| (x, y)))
                .filter(move |&cell| step(cell, (-dx, -dy)).is_none());
            starts.map(move |start| {
                std::iter::successors(Some(start), |&cell| step(cell, (dx, dy)))
                    .map(|(x, y)| y * size + x)
                    .collect()
            })
        })
    }

    /// Each whole run of at least `least` cells that hold `stone`.
    pub fn runs(&self, stone: u8, least: usize) -> Vec<Vec<usize>> {
        let runs = |line: Vec<usize>| {
            line.split(|&cell| self.cells[cell] != stone)
                .filter(|run| run.len() >= least.max(1))
                .map(<[_]>::to_vec)
                .collect::<Vec<_>>()
        };
        self.lines().flat_map(runs).collect()
    }

    /// Each empty cell that some shape fits, heaviest first.
    /// Each of its four lines adds the weight of its heaviest shape.
    pub fn weigh(&self, shapes: &mut [Shape]) -> Vec<(usize, i64)> {
        shapes.sort_by_key(|shape| std::cmp::Reverse(shape.weight));
        let mut totals = vec![None::<i64>; self.cells.len()];
        let needs_stone = shapes.iter().all(|shape| {
            shape
                .tests
                .first()
                .is_some_and(|(_, test)| test.is_ascii_uppercase())
        });
        for numbers in self
            .lines()
            .filter(|line| !needs_stone || line.iter().any(|&cell| self.cells[cell] != EMPTY))
        {
            let margin = [EDGE; Shape::MAX_LENGTH];
            let line: Vec<_> = margin
                .into_iter()
                .chain(numbers.iter().map(|&cell| self.cells[cell]))
                .chain(margin)
                .collect();
            for (&cell, at) in numbers
                .iter()
                .zip(Shape::MAX_LENGTH..)
                .filter(|&(_, at)| line[at] == EMPTY)
            {
                if let Some(shape) = shapes
                    .iter()
                    .find(|shape| shape.matches(&line, at, 1) || shape.matches(&line, at, -1))
                {
                    totals[cell] = Some(totals[cell].unwrap_or(0).saturating_add(shape.weight));
                }
            }
        }
        let mut weighed: Vec<_> = totals
            .into_iter()
            .enumerate()
            .filter_map(|(cell, total)| Some((cell, total?)))
            .collect();
        weighed.sort_by_key(|&(_, total)| std::cmp::Reverse(total));
        weighed
    }
}
