//! What a stone would make of the four lines through a cell, by a script's own table of shapes.

use std::cell::Cell;

use super::grid::{EDGE, EMPTY, Shape};

/// A line's window has this many cells on each side, of two bits each.
pub(super) const REACH: usize = 5;
pub(super) const WALL: u8 = 3;
const UNKNOWN: u8 = u8::MAX;
/// So that both sides' grades of a line fit in a byte.
const MOST_GRADES: usize = 14;

/// What a shape obliges the other side to do, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Idle,
    /// One more stone would make a threat.
    Prepares,
    /// One more stone would be unstoppable.
    Threatens,
    /// One more stone would win.
    Forces,
    /// There would be two ways to win.
    Unstoppable,
    Wins,
}

/// Shapes that count alike. They are written with `O` for one's own stones, and `X` for the other
/// side's.
#[derive(PartialEq)]
pub struct Grade {
    pub shapes: Vec<Shape>,
    pub threat: Threat,
    pub worth: i32,
    /// Each pair of lines through a cell adds the product of their synergies to the cell's
    /// worth.
    pub synergy: i32,
}

/// What the four lines of a cell come to together.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    #[default]
    Quiet,
    Barred,
    TwoThreats,
    Forces,
    ForcesAndPrepares,
    ForcesAndThreatens,
    Unstoppable,
    Wins,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellEvaluation {
    pub worth: i16,
    pub level: Level,
}

pub struct Grading {
    /// From the weakest. A line gets the number, from 1, of the last that fits it.
    pub grades: Vec<Grade>,
    /// Whether a stone may not make two threats, unless it wins.
    pub bars_two_threats: bool,
    pub(super) reach: usize,
    /// By window, and filled as they are met, since few of them ever are.
    lines: Vec<Cell<u8>>,
    /// By the four lines' grades.
    prospects: Vec<CellEvaluation>,
}

impl Grading {
    /// Nothing if there are too many grades, or a shape looks too far.
    pub fn new(grades: Vec<Grade>, bars_two_threats: bool) -> Option<Self> {
        let reach = grades
            .iter()
            .flat_map(|it| &it.shapes)
            .map(Shape::reach)
            .max()?;
        (grades.len() <= MOST_GRADES && reach <= REACH).then(|| {
            let lines = vec![Cell::new(UNKNOWN); 1 << (4 * REACH)];
            let prospects = (0..=u16::MAX)
                .map(|code| combine(&grades, code, bars_two_threats))
                .collect();
            Self {
                grades,
                bars_two_threats,
                reach,
                lines,
                prospects,
            }
        })
    }

    /// The first side's grade in the low half, and the second's in the high.
    #[inline]
    pub(super) fn of_line(&self, window: u32) -> u8 {
        let known = &self.lines[window as usize];
        if known.get() == UNKNOWN {
            known.set(self.grade(window, *b"OX") | self.grade(window, *b"XO") << 4);
        }
        known.get()
    }

    #[cold]
    fn grade(&self, window: u32, [first, second]: [u8; 2]) -> u8 {
        let cell = |at: usize| [EMPTY, first, second, EDGE][(window >> (2 * at) & 3) as usize];
        let line: Vec<_> = (0..REACH)
            .map(cell)
            .chain([EMPTY])
            .chain((REACH..2 * REACH).map(cell))
            .collect();
        let fits =
            |shape: &Shape| shape.matches(&line, REACH, 1) || shape.matches(&line, REACH, -1);
        self.grades
            .iter()
            .rposition(|grade| grade.shapes.iter().any(fits))
            .map_or(0, |at| at as u8 + 1)
    }

    #[inline]
    pub(super) fn prospect(&self, code: u16) -> CellEvaluation {
        self.prospects[usize::from(code)]
    }

    pub(super) fn threat(&self, code: u16, direction: usize) -> Threat {
        grade_in(&self.grades, code, direction).map_or(Threat::Idle, |grade| grade.threat)
    }
}

fn grade_in(grades: &[Grade], code: u16, direction: usize) -> Option<&Grade> {
    grades.get(usize::from(code >> (4 * direction) & 15).checked_sub(1)?)
}

fn combine(grades: &[Grade], code: u16, bars_two_threats: bool) -> CellEvaluation {
    let mut worth = 0;
    let mut synergy = 0;
    let mut counts = [0; 6];
    for grade in (0..4).filter_map(|direction| grade_in(grades, code, direction)) {
        worth += grade.worth + synergy * grade.synergy;
        synergy += grade.synergy;
        counts[grade.threat as usize] += 1;
    }
    let [_, prepares, threatens, forces, unstoppable, wins] = counts;
    let level = match (forces, threatens, prepares) {
        _ if wins > 0 => Level::Wins,
        (_, 2.., _) if bars_two_threats => {
            return CellEvaluation {
                worth: 0,
                level: Level::Barred,
            };
        }
        _ if unstoppable > 0 || forces > 1 => Level::Unstoppable,
        (1, 1.., _) => Level::ForcesAndThreatens,
        (1, _, 1..) => Level::ForcesAndPrepares,
        (1, _, _) => Level::Forces,
        (_, 2.., _) => Level::TwoThreats,
        _ => Level::Quiet,
    };
    CellEvaluation {
        worth: worth.min(i16::MAX.into()) as i16,
        level,
    }
}
