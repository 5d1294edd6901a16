//! Alpha-beta search for games of stones in a line. Forced replies cost no depth, and at its
//! horizon it still follows each chain of forcing moves to the end. It is bounded by positions, so
//! it chooses alike on any machine.

use smallvec::SmallVec;

use super::grid::Grid;
use super::line_grades::{Grading, Level};
use super::position::Position;

const WIN: i32 = 1 << 28;
/// A score beyond this is a win or a loss in so many moves.
const DECIDED: i32 = WIN - 1000;
const MOST_PLIES: i32 = 80;
/// The depth that a free choice of move costs. A reply to a threat has few choices, and costs less.
const PLY: i32 = 4;
const REPLY: i32 = 2;
/// How far past the horizon a threat is still answered.
const OVERTIME: i32 = -3 * REPLY;
const FORCING_MOVES: u32 = 10;
const MOST_MOVES: usize = 40;
const REMEMBERED: usize = 1 << 16;

type Moves = SmallVec<[(i32, usize); 64]>;

#[derive(Clone, Copy, Default)]
struct TranspositionEntry {
    hash: u64,
    depth: i32,
    /// The score lies between these.
    bounds: (i32, i32),
    cell: usize,
}

struct AlphaBetaSearch<'a> {
    position: Position<'a>,
    positions_left: i64,
    transpositions: Vec<TranspositionEntry>,
    /// The cell that each ply's move took, after two that stand for the moves before the root.
    path: Vec<usize>,
}

/// The number of the best cell for the side whose stones are written `own`. Nothing if no cell is
/// worth anything.
pub fn best_cell(grid: &Grid, own: u8, grading: &Grading, positions: u32) -> Option<usize> {
    let position = Position::new(grid, own, grading);
    let transpositions = vec![TranspositionEntry::default(); REMEMBERED];
    let mut search = AlphaBetaSearch {
        position,
        positions_left: positions.into(),
        transpositions,
        path: vec![0; 2],
    };
    search.deepen().map(|cell| search.position.number_of(cell))
}

impl AlphaBetaSearch<'_> {
    fn deepen(&mut self) -> Option<usize> {
        if let Some(cell) = self.position.cells_from(0, Level::Wins).next() {
            return Some(cell);
        }
        let mut moves = self.moves(0, 0);
        for depth in (2..MOST_PLIES / 2).map(|plies| plies * PLY) {
            if moves.len() < 2 || self.positions_left <= 0 {
                break;
            }
            let mut best = -WIN;
            let mut lost = Vec::new();
            for at in 0..moves.len() {
                let score =
                    self.try_move(moves[at].1, 0, depth - PLY, reduction(at) / 2, (best, WIN));
                if self.positions_left <= 0 {
                    break;
                }
                lost.extend((score < -DECIDED).then_some(moves[at].1));
                if score > best {
                    best = score;
                    moves[..=at].rotate_right(1);
                }
            }
            if best > DECIDED || lost.len() == moves.len() {
                break;
            }
            moves.retain(|(_, cell)| !lost.contains(cell));
        }
        moves.first().map(|&(_, cell)| cell)
    }

    /// The likeliest first, led by `favourite`.
    fn moves(&self, side: usize, favourite: usize) -> Moves {
        let position = &self.position;
        let other = 1 - side;
        let [own, theirs] = [side, other].map(|side| &position.prospects[side]);
        let rank = |cell: usize| {
            (
                3 * i32::from(own[cell].worth) + 2 * i32::from(theirs[cell].worth),
                cell,
            )
        };
        let mut moves = Moves::new();
        if position.count(other, Level::Wins) > 0 {
            moves.extend(position.cells_from(other, Level::Wins).map(rank));
        } else if let Some(threat) = position.cells_from(other, Level::Unstoppable).next() {
            moves.extend(
                position
                    .cells_in_threat(other, threat)
                    .chain(position.cells_from(side, Level::Forces))
                    .map(rank),
            );
        } else {
            // The best of many are far above the average cell, so the rest need not be sorted.
            let floor = if self.path.len() > 2 {
                (3 * position.totals[side] + 2 * position.totals[other]) / 100
            } else {
                0
            };
            moves.extend(
                position
                    .span()
                    .map(rank)
                    .filter(|&(worth, _)| worth > floor),
            );
        }
        moves.retain(|&mut (_, cell)| position.is_open_to(side, cell));
        moves.sort_unstable_by_key(|&(worth, cell)| (cell != favourite, -worth, cell));
        moves.dedup();
        moves.truncate(MOST_MOVES);
        moves
    }

    fn place(&mut self, cell: usize, side: usize) {
        self.positions_left -= 1;
        self.position.toggle(cell, side);
        self.path.push(cell);
    }

    fn take_back(&mut self, side: usize) {
        if let Some(cell) = self.path.pop() {
            self.position.toggle(cell, side);
        }
    }

    /// Late move reduction: a later move is first searched to a lower depth, which is usually
    /// enough to reject it.
    fn try_move(
        &mut self,
        cell: usize,
        side: usize,
        depth: i32,
        reduction: i32,
        (alpha, beta): (i32, i32),
    ) -> i32 {
        self.place(cell, side);
        let mut score = alpha + 1;
        if reduction > 0 {
            score = -self.score(1 - side, depth - reduction, (-alpha - 1, -alpha));
        }
        if score > alpha {
            score = -self.score(1 - side, depth, (-beta, -alpha));
        }
        self.take_back(side);
        score
    }

    /// In how many moves the side to move wins whatever the other does, if that is plain to see.
    fn plain_win(&self, side: usize) -> Option<i32> {
        let position = &self.position;
        let other = 1 - side;
        let has_two_threats = || {
            position.count(side, Level::ForcesAndThreatens)
                + position.count(side, Level::TwoThreats)
                > 0
        };
        if position.count(side, Level::Wins) > 0 {
            Some(1)
        } else if position.count(other, Level::Wins) > 0 {
            None
        } else if position.count(side, Level::Unstoppable) > 0 {
            Some(3)
        } else {
            (has_two_threats() && !position.has_any_from(other, Level::Forces)).then_some(5)
        }
    }

    /// As `plain_win`, after forcing moves that each lie in line with the last.
    fn forced_win(&mut self, side: usize, left: u32, last: Option<usize>) -> Option<i32> {
        if let Some(moves) = self.plain_win(side) {
            return Some(moves);
        }
        let position = &self.position;
        let other = 1 - side;
        let attacks: SmallVec<[usize; 16]> = match position.count(other, Level::Wins) {
            _ if left == 0 || self.positions_left <= 0 => return None,
            0 => {
                let attacks = position.cells_from(side, Level::ForcesAndPrepares);
                attacks
                    .filter(|&cell| last.is_none_or(|last| position.are_in_line(last, cell)))
                    .collect()
            }
            1 => position
                .cells_from(other, Level::Wins)
                .filter(|&it| position.prospects[side][it].level >= Level::Forces)
                .collect(),
            _ => return None,
        };
        attacks.into_iter().find_map(|cell| {
            self.place(cell, side);
            let block = self.position.cells_from(side, Level::Wins).next();
            let rest = block.and_then(|block| {
                self.place(block, other);
                let rest = self.forced_win(side, left - 1, Some(cell));
                self.take_back(other);
                rest
            });
            self.take_back(side);
            rest.map(|moves| moves + 2)
        })
    }

    fn score(&mut self, side: usize, depth: i32, (mut alpha, beta): (i32, i32)) -> i32 {
        let other = 1 - side;
        let ply = self.path.len() as i32;
        if let Some(moves) = self.plain_win(side) {
            return WIN - ply - moves;
        }
        let must_block = self.position.count(other, Level::Wins);
        if must_block > 1 {
            return ply + 2 - WIN;
        }
        let is_pressed = must_block > 0 || self.position.count(other, Level::Unstoppable) > 0;
        // The side to move gets to use its prospects first.
        let estimate = self.position.totals[side] * 5 / 4 - self.position.totals[other];
        if self.positions_left <= 0 || ply > MOST_PLIES {
            return estimate;
        }
        if must_block == 0 && depth <= if is_pressed { OVERTIME } else { 0 } {
            let win = (estimate < beta)
                .then(|| self.forced_win(side, FORCING_MOVES, None))
                .flatten();
            return win.map_or(estimate, |moves| WIN - ply - moves);
        }
        let hash = self.position.hash;
        let slot = self.position.hash as usize % REMEMBERED;
        let memory = Some(self.transpositions[slot]).filter(|it| it.hash == hash);
        match memory.map(|it| (it.bounds, it.depth >= depth)) {
            Some(((least, _), is_deep)) if least >= beta && (is_deep || least > DECIDED) => {
                return least;
            }
            Some(((_, most), is_deep)) if most <= alpha && (is_deep || most < -DECIDED) => {
                return most;
            }
            _ => {}
        }
        let cost = if must_block > 0 {
            0
        } else if is_pressed {
            REPLY
        } else {
            PLY
        };
        let moves = self.moves(side, memory.map_or(0, |it| it.cell));
        let first_alpha = alpha;
        let mut best = (
            if moves.is_empty() && !is_pressed {
                0
            } else {
                ply + 2 - WIN
            },
            0,
        );
        for (at, &(_, cell)) in moves.iter().enumerate() {
            // Skip the low-ranked moves, unless every move tried so far loses.
            if !is_pressed && at as i32 >= 6 + depth / 2 && best.0 > -DECIDED {
                break;
            }
            let is_idle_force =
                self.position.prospects[side][cell].level == Level::Forces && must_block == 0;
            let reduction = if is_pressed {
                i32::from(at > 0)
            } else {
                reduction(at)
            };
            let score = self.try_move(
                cell,
                side,
                depth - cost - i32::from(is_idle_force),
                reduction,
                (alpha, beta),
            );
            if score > best.0 {
                (best, alpha) = ((score, cell), alpha.max(score));
            }
            if alpha >= beta {
                break;
            }
        }
        let bounds = (
            if best.0 > first_alpha { best.0 } else { -WIN },
            if best.0 < beta { best.0 } else { WIN },
        );
        self.transpositions[slot] = TranspositionEntry {
            hash,
            depth,
            bounds,
            cell: best.1,
        };
        best.0
    }
}

/// How much less deep a move of that rank is looked at, at first.
fn reduction(rank: usize) -> i32 {
    match rank {
        0 => 0,
        1..3 => 2,
        3..8 => PLY,
        _ => 2 * PLY,
    }
}
