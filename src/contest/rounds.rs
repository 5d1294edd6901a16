//! Plays a match's games in rounds, between which an entrant that keeps looping is withdrawn.
//! The rounds follow from the fixtures alone, so the number of cores cannot change a result.

use super::{Fixture, GameResult};
use crate::report::Outcome;

/// An entrant is withdrawn once it has run out of steps this often, and in most of its games.
const LOOPS_TO_WITHDRAW: usize = 3;

/// Why each entrant does not play, if it does not.
pub type Absences = [Option<String>];

#[derive(Clone, Default)]
struct Conduct {
    games: usize,
    loops: usize,
    first_reason: Option<String>,
}

impl Conduct {
    fn why_withdrawn(&self) -> Option<String> {
        let keeps_looping = self.loops >= LOOPS_TO_WITHDRAW && 2 * self.loops > self.games;
        let reason = self.first_reason.as_ref().filter(|_| keeps_looping)?;
        Some(format!(
            "it was withdrawn after {} games: {reason}",
            self.games
        ))
    }
}

/// Moves the next round out of `waiting`, in which no entrant has more than `most` games.
fn next_round(waiting: &mut Vec<usize>, fixtures: &[Fixture], most: usize) -> Vec<usize> {
    let mut games = rustc_hash::FxHashMap::<usize, usize>::default();
    let has_room = |number: &mut usize| {
        let Fixture(first, second, _) = fixtures[*number];
        let fits = [first, second]
            .iter()
            .all(|it| games.get(it).is_none_or(|&n| n < most));
        for entrant in [first, second].into_iter().filter(|_| fits) {
            *games.entry(entrant).or_default() += 1;
        }
        fits
    };
    waiting.extract_if(.., has_room).collect()
}

/// `play` answers the results of some fixtures, in their order, as this does of them all.
pub fn play_in_rounds(
    fixtures: &[Fixture],
    mut absences: Vec<Option<String>>,
    play: impl Fn(&[Fixture], &Absences) -> Outcome<Vec<GameResult>>,
) -> Outcome<Vec<GameResult>> {
    let mut conduct = vec![Conduct::default(); absences.len()];
    let mut waiting: Vec<_> = (0..fixtures.len()).collect();
    let mut results = Vec::new();
    let mut rounds_so_far = 0;
    while !waiting.is_empty() {
        // Rounds grow, so that a long match seldom waits for the last game of one.
        let most = LOOPS_TO_WITHDRAW << (rounds_so_far / 2).min(20);
        let numbers = next_round(&mut waiting, fixtures, most);
        let round: Vec<_> = numbers.iter().map(|&it| fixtures[it]).collect();
        for (number, result) in numbers.into_iter().zip(play(&round, &absences)?) {
            for (seat, &entrant) in result.seats.iter().enumerate() {
                let has_looped = result.has_looped[seat] && result.forfeits[seat].is_some();
                let conduct = &mut conduct[entrant];
                // A rival's forfeit may have ended the game before this one could fail.
                conduct.games += usize::from(has_looped || result.forfeits[1 - seat].is_none());
                conduct.loops += usize::from(has_looped);
                if has_looped && conduct.first_reason.is_none() {
                    conduct.first_reason.clone_from(&result.forfeits[seat]);
                }
            }
            results.push((number, result));
        }
        for (absence, conduct) in absences.iter_mut().zip(&conduct) {
            *absence = absence.take().or_else(|| conduct.why_withdrawn());
        }
        rounds_so_far += 1;
    }
    results.sort_by_key(|it| it.0);
    Ok(results.into_iter().map(|it| it.1).collect())
}
