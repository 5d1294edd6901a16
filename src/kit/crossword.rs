//! Every way to lay tiles from a rack in one line so that all runs of letters are words.
//!
//! From each square where a word could start, the search walks the trie and the line together.
//! Each empty square knows beforehand which letters its crossing word allows.

use std::collections::BTreeMap;

use super::Lexicon;
use super::lexicon::{ROOT, Trie, TrieNodeId, letter_number};

const BLANK: usize = 26;

/// An (x, y) pair.
type Square = (usize, usize);

/// Some empty squares, and each way to fill exactly those. A lower-case letter is a blank.
pub struct Spot {
    pub squares: Vec<Square>,
    pub fills: Vec<String>,
}

#[derive(Clone, Copy)]
enum Cell {
    Letter(u8),
    /// A bit for each letter that fits, and whether a tile here would touch the rest.
    Empty {
        allowed: u32,
        is_anchor: bool,
    },
}

struct PlaySearch<'a> {
    trie: &'a Trie,
    rack: [usize; 27],
    line: Vec<(Square, Cell)>,
    squares: Vec<Square>,
    fill: String,
    found: BTreeMap<Vec<Square>, Vec<String>>,
}

impl Lexicon {
    /// `rows` is a square board in which anything but a letter is empty. On an empty one, a play
    /// covers the middle.
    pub fn fits(&self, rows: &[Vec<u8>], rack: &str) -> Vec<Spot> {
        let mut search = PlaySearch {
            trie: self.trie(),
            rack: [0; 27],
            line: Vec::new(),
            squares: Vec::new(),
            fill: String::new(),
            found: BTreeMap::new(),
        };
        for tile in rack.bytes() {
            search.rack[if tile.is_ascii_alphabetic() {
                letter_number(tile).into()
            } else {
                BLANK
            }] += 1;
        }
        let size = rows.len();
        let is_opening = !rows.iter().flatten().any(u8::is_ascii_alphabetic);
        for square in
            [|line, at| (at, line), |line, at| (line, at)] as [fn(usize, usize) -> Square; 2]
        {
            let letter = |line, at| {
                Some(square(line, at))
                    .and_then(|(x, y)| rows.get(y)?.get(x))
                    .filter(|it| it.is_ascii_alphabetic())
                    .map(|&it| letter_number(it))
            };
            for line in 0..size {
                let cell = |at| {
                    letter(line, at).map_or_else(
                        || {
                            let mut before: Vec<_> = (0..line)
                                .rev()
                                .map_while(|other| letter(other, at))
                                .collect();
                            before.reverse();
                            let after: Vec<_> = (line + 1..size)
                                .map_while(|other| letter(other, at))
                                .collect();
                            empty_cell(
                                self.trie(),
                                &before,
                                &after,
                                is_opening && (line, at) == (size / 2, size / 2),
                            )
                        },
                        Cell::Letter,
                    )
                };
                search.line = (0..size).map(|at| (square(line, at), cell(at))).collect();
                search.scan(is_opening);
            }
        }
        let spot = |(squares, mut fills): (_, Vec<_>)| {
            // A lone tile is found both across and down.
            fills.sort_unstable();
            fills.dedup();
            Spot { squares, fills }
        };
        search.found.into_iter().map(spot).collect()
    }
}

fn empty_cell(trie: &Trie, before: &[u8], after: &[u8], is_middle: bool) -> Cell {
    if before.is_empty() && after.is_empty() {
        return Cell::Empty {
            allowed: u32::MAX,
            is_anchor: is_middle,
        };
    }
    let next = trie
        .walk(ROOT, before.iter().copied())
        .into_iter()
        .flat_map(|node| trie.children(node));
    let fitting = next.filter(|&(_, node)| {
        trie.walk(node, after.iter().copied())
            .is_some_and(|end| trie.ends_word(end))
    });
    Cell::Empty {
        allowed: fitting.map(|(letter, _)| 1 << letter).sum(),
        is_anchor: true,
    }
}

impl PlaySearch<'_> {
    fn scan(&mut self, is_opening: bool) {
        let tiles: usize = self.rack.iter().sum();
        for start in 0..self.line.len() {
            let follows_letter = start > 0 && matches!(self.line[start - 1].1, Cell::Letter(_));
            let can_touch = self.line[start..].iter().take(tiles + 1).any(|(_, cell)| {
                !matches!(
                    cell,
                    Cell::Empty {
                        is_anchor: false,
                        ..
                    }
                )
            });
            if !follows_letter && can_touch {
                self.extend(start + usize::from(!is_opening), start, ROOT, false);
            }
        }
    }

    /// A word counts only if it ends beyond `least_end`: after the opening, one letter is no word.
    fn extend(&mut self, least_end: usize, at: usize, node: TrieNodeId, touches: bool) {
        let next = self.line.get(at).copied();
        if let Some((_, Cell::Letter(letter))) = next {
            return self
                .trie
                .walk(node, [letter])
                .into_iter()
                .for_each(|child| self.extend(least_end, at + 1, child, true));
        }
        if touches && at > least_end && !self.fill.is_empty() && self.trie.ends_word(node) {
            self.found
                .entry(self.squares.clone())
                .or_default()
                .push(self.fill.clone());
        }
        let Some((square, Cell::Empty { allowed, is_anchor })) = next else {
            return;
        };
        self.squares.push(square);
        for (letter, child) in self
            .trie
            .children(node)
            .filter(|(letter, _)| allowed & (1 << letter) != 0)
        {
            for (tile, shown) in [(usize::from(letter), b'A' + letter), (BLANK, b'a' + letter)] {
                if self.rack[tile] > 0 {
                    self.rack[tile] -= 1;
                    self.fill.push(shown.into());
                    self.extend(least_end, at + 1, child, touches || is_anchor);
                    self.fill.pop();
                    self.rack[tile] += 1;
                }
            }
        }
        self.squares.pop();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    const SIZE: usize = 5;
    type Play = (Vec<Square>, String);

    fn with_play(rows: &[Vec<u8>], (squares, fill): &Play) -> Vec<Vec<u8>> {
        let mut rows = rows.to_vec();
        for (&(x, y), tile) in squares.iter().zip(fill.bytes()) {
            rows[y][x] = tile;
        }
        rows
    }

    fn is_legal(rows: &[Vec<u8>], play: &Play, words: &BTreeSet<String>) -> bool {
        let after = with_play(rows, play);
        let columns = (0..SIZE).map(|x| after.iter().map(|row| row[x]).collect());
        let lines: Vec<_> = after
            .iter()
            .cloned()
            .chain(columns)
            .map(|line| String::from_utf8(line).unwrap().to_uppercase())
            .collect();
        let all_are_words = lines
            .iter()
            .flat_map(|line| line.split('.'))
            .all(|run| run.len() < 2 || words.contains(run));
        let is_filled = |x: usize, y: usize| {
            rows.get(y)
                .and_then(|row| row.get(x))
                .is_some_and(|&it| it != b'.')
        };
        let touches = |&(x, y): &Square| {
            is_filled(x + 1, y)
                || is_filled(x, y + 1)
                || is_filled(x.wrapping_sub(1), y)
                || is_filled(x, y.wrapping_sub(1))
        };
        let is_opening = rows.concat().iter().all(|&it| it == b'.');
        let opens = is_opening
            && play.0.contains(&(SIZE / 2, SIZE / 2))
            && words.contains(&play.1.to_uppercase());
        all_are_words && (opens || play.0.iter().any(touches))
    }

    fn arrangements(rack: &str, count: usize) -> Vec<String> {
        if count == 0 {
            return vec![String::new()];
        }
        let starting_with = |(at, tile): (usize, char)| {
            let rests = arrangements(&[&rack[..at], &rack[at + 1..]].concat(), count - 1);
            let faces = if tile == '?' {
                vec!['a', 'b', 'c']
            } else {
                vec![tile]
            };
            faces
                .into_iter()
                .flat_map(|face| rests.iter().map(move |rest| format!("{face}{rest}")))
                .collect::<Vec<_>>()
        };
        rack.char_indices().flat_map(starting_with).collect()
    }

    fn brute_force(rows: &[Vec<u8>], rack: &str, words: &BTreeSet<String>) -> BTreeSet<Play> {
        let mut plays = BTreeSet::new();
        for line in (0..SIZE).flat_map(|line| {
            [
                (0..SIZE).map(|at| (at, line)).collect::<Vec<_>>(),
                (0..SIZE).map(|at| (line, at)).collect(),
            ]
        }) {
            let empty: Vec<_> = line
                .into_iter()
                .filter(|&(x, y)| rows[y][x] == b'.')
                .collect();
            for squares in (1..=rack.len()).flat_map(|count| empty.windows(count)) {
                plays.extend(
                    arrangements(rack, squares.len())
                        .into_iter()
                        .map(|fill| (squares.to_vec(), fill))
                        .filter(|play| is_legal(rows, play, words)),
                );
            }
        }
        plays
    }

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn the_search_agrees_with_brute_force(
            words in prop::collection::btree_set("[ABC]{1,4}", 5..40),
            turns in prop::collection::vec(("[ABC?]{1,3}", any::<prop::sample::Index>()), 5),
        ) {
            let lexicon = Lexicon::new(Some(Vec::from_iter(words.clone()).join("\n").into()));
            let mut rows = vec![vec![b'.'; SIZE]; SIZE];
            for (rack, choice) in turns {
                let plays = |Spot { squares, fills }| fills.into_iter().map(move |fill| (squares.clone(), fill));
                let found: Vec<Play> = lexicon.fits(&rows, &rack).into_iter().flat_map(plays).collect();
                prop_assert_eq!(&found, &Vec::from_iter(brute_force(&rows, &rack, &words)));
                if !found.is_empty() {
                    rows = with_play(&rows, choice.get(&found));
                }
            }
        }
    }
}
