//! Codes and tokens, and the slowing of those who guess at them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// None of these is easily taken for another.
const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";

const DELAY_PER_GUESS: Duration = Duration::from_millis(100);
/// A whole classroom may share the guesser's address, and must still get in.
const LONGEST_DELAY: Duration = Duration::from_secs(2);
const GUESSES_REMEMBERED_FOR: Duration = Duration::from_secs(60);

fn random_text(length: usize) -> String {
    let letter = |_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())]);
    (0..length).map(letter).collect()
}

/// 59 bits, in groups that can be copied from a projector.
pub fn new_code() -> String {
    [4, 4, 4].map(random_text).join("-")
}

/// 128 bits.
pub fn new_token() -> String {
    random_text(26)
}

/// Letter case, spaces and dashes do not count, and nor does where the first difference is.
pub fn is_same_secret(typed: &str, secret: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(['-', ' '], "").into_bytes();
    let typed = plain(typed);
    let secret = plain(secret);
    let differences = typed.iter().zip(&secret).map(|(a, b)| a ^ b);
    typed.len() == secret.len() && differences.fold(0, |all, it| all | it) == 0
}

/// The recent wrong guesses from each address.
#[derive(Default)]
pub struct Guesses(HashMap<IpAddr, (u32, Instant)>);

impl Guesses {
    /// A right guess waits as long as a wrong one, or a quick answer would give it away.
    pub fn delay_for(&mut self, address: IpAddr) -> Duration {
        self.0
            .retain(|_, (_, latest)| latest.elapsed() < GUESSES_REMEMBERED_FOR);
        let count = self.0.get(&address).map_or(0, |it| it.0);
        DELAY_PER_GUESS.saturating_mul(count).min(LONGEST_DELAY)
    }

    pub fn add(&mut self, address: IpAddr) {
        let count = self.0.get(&address).map_or(0, |it| it.0);
        self.0
            .insert(address, (count.saturating_add(1), Instant::now()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_slow_their_own_address_but_never_shut_it_out() {
        let mut guesses = Guesses::default();
        let (classroom, home) = ([10, 0, 0, 1].into(), [10, 0, 0, 2].into());
        guesses.add(classroom);
        assert_eq!(guesses.delay_for(classroom), DELAY_PER_GUESS);
        (0..1000).for_each(|_| guesses.add(classroom));
        assert_eq!(guesses.delay_for(classroom), LONGEST_DELAY);
        assert_eq!(guesses.delay_for(home), Duration::ZERO);
    }

    #[test]
    fn a_code_may_be_typed_loosely_but_not_in_part() {
        assert!(is_same_secret("ABCD efgh", "abcd-efgh"));
        assert!(!is_same_secret("abcd", "abcd-efgh"));
        assert!(!is_same_secret("", "abcd-efgh"));
    }
}
