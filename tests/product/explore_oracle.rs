//! Compares the search with a solver that shares none of its methods, on random small puzzles with
//! dice.

use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::explore::explored;

/// Each state's moves, and each move's equally likely targets. State 1 is won and state 2 is lost.
type Puzzle = Vec<Vec<Vec<usize>>>;

/// The fewest moves after which `wins` holds of some move's targets, by trying every horizon.
fn horizon(puzzle: &Puzzle, wins: fn(&[usize], &[bool]) -> bool) -> Option<usize> {
    let mut is_won: Vec<_> = (0..puzzle.len()).map(|state| state == 1).collect();
    (1..=puzzle.len()).find(|_| {
        is_won = (0..puzzle.len())
            .map(|state| {
                state == 1
                    || (state != 2 && puzzle[state].iter().any(|targets| wins(targets, &is_won)))
            })
            .collect();
        is_won[0]
    })
}

/// Tries every policy, and squares its matrix of chances until only the far future is left.
fn best_chance(puzzle: &Puzzle) -> f64 {
    let size = puzzle.len();
    let policies = puzzle.iter().map(Vec::len).product();
    let chance = |mut policy: usize| {
        let mut matrix = vec![vec![0.0; size]; size];
        for (state, moves) in puzzle.iter().enumerate() {
            let targets = if matches!(state, 1 | 2) {
                &vec![state]
            } else {
                &moves[policy % moves.len()]
            };
            targets
                .iter()
                .for_each(|&target| matrix[state][target] += 1.0 / targets.len() as f64);
            policy /= moves.len();
        }
        for _ in 0..16 {
            matrix = matrix
                .iter()
                .map(|row| {
                    (0..size)
                        .map(|to| (0..size).map(|via| row[via] * matrix[via][to]).sum())
                        .collect()
                })
                .collect();
        }
        matrix[0][1]
    };
    (0..policies).map(chance).fold(0.0, f64::max)
}

fn random_puzzle(dice: &mut impl RngExt) -> Puzzle {
    let size = dice.random_range(4..8);
    let mut some = |most| dice.random_range(1..=most);
    (0..size)
        .map(|_| {
            (0..some(2))
                .map(|_| (0..some(3)).map(|_| some(size) - 1).collect())
                .collect()
        })
        .collect()
}

fn script_of(puzzle: &Puzzle) -> String {
    format!(
        "class(\"maze\", \"puzzle\", #{{ at: 0 }}); make_maze(); fn maze.moves() {{ {puzzle:?}[this.at] }}
         fn maze.perform(targets) {{ this.at = if targets.len() == 2 {{ shuffled(targets)[0] }} else {{ pick(targets) }}; }}
         fn maze.is_won() {{ this.at == 1 }} fn maze.is_lost() {{ this.at == 2 }}"
    )
}

/// Forty idle moves, each of which makes a new state, keep the exhaustive search from getting past
/// the second move.
const NOISE: &str = r#"class("noisy", "maze", #{ scribbles: 0 }); destroy(the("maze-1")); make_noisy();
    fn noisy.moves() { let moves = []; for idle in 1..=40 { moves.push(idle); } moves + super.moves() }
    fn noisy.perform(move) {
        if type_of(move) == "array" { return super.perform(move); }
        this.scribbles *= 41;
        this.scribbles %= 1000003;
        this.scribbles += move;
    }"#;

#[test]
fn the_search_by_novelty_finds_each_win_and_claims_no_more_than_is_true() {
    let (mut dice, mut by_novelty) = (rand_chacha::ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..60 {
        let puzzle = random_puzzle(&mut dice);
        let found = explored(&(script_of(&puzzle) + NOISE), &["--max-states", "400"]);
        let Some(shortest) = horizon(&puzzle, |targets, is_won| {
            targets.iter().any(|&it| is_won[it])
        }) else {
            assert_eq!(
                json!([found["answer"], found["shortest"]]),
                json!(["unknown", false]),
                "{puzzle:?}"
            );
            continue;
        };
        let mut reached = vec![0];
        for step in found["steps"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|step| step["move"].is_array())
        {
            let targets: Vec<usize> = serde_json::from_value(step["move"].clone()).unwrap();
            assert!(
                reached
                    .iter()
                    .any(|&state| puzzle[state].contains(&targets)),
                "{puzzle:?}: {found}"
            );
            reached = targets;
        }
        assert!(
            found["answer"] == "yes" && reached.contains(&1),
            "{puzzle:?}: {found}"
        );
        assert!(
            found["shortest"] == false || found["steps"].as_array().unwrap().len() == shortest,
            "{puzzle:?}: {found}"
        );
        let is_certain = horizon(&puzzle, |targets, is_won| {
            targets.iter().all(|&it| is_won[it])
        })
        .is_some();
        assert!(
            found["certain"].is_null() || found["certain"] == is_certain,
            "{puzzle:?}: {found}"
        );
        by_novelty += usize::from(shortest > 1);
    }
    assert!(by_novelty > 10, "{by_novelty}");
}

#[test]
fn the_search_agrees_on_answer_length_certainty_and_chance() {
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut kinds = std::collections::HashSet::new();
    for _ in 0..100 {
        let puzzle = random_puzzle(&mut dice);
        let script = script_of(&puzzle);
        let found = explored(&script, &[]);
        let shortest = horizon(&puzzle, |targets, is_won| {
            targets.iter().any(|&it| is_won[it])
        });
        let is_certain = horizon(&puzzle, |targets, is_won| {
            targets.iter().all(|&it| is_won[it])
        })
        .is_some();
        let expected = json!([
            if shortest.is_some() { "yes" } else { "no" },
            shortest.unwrap_or(0),
            is_certain
        ]);
        assert_eq!(
            json!([
                found["answer"],
                found["steps"].as_array().unwrap().len(),
                found["certain"]
            ]),
            expected,
            "{puzzle:?}"
        );
        assert_eq!(found["shortest"], shortest.is_some(), "{puzzle:?}");
        let chance = best_chance(&puzzle);
        assert!(
            (found["best_chance"].as_f64().unwrap() - chance).abs() < 1e-9,
            "{puzzle:?}: {found} against {chance}"
        );
        kinds.insert((shortest.is_some(), is_certain, chance > 0.999_999));
    }
    assert_eq!(
        kinds.len(),
        4,
        "no, a chance, almost sure and certain must all occur"
    );
}
