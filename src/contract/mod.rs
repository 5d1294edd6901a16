//! Protocols: regular expressions over messages, such as `open (deposit | withdraw)* close`.
//!
//! Each mention of a message is a position, and a state is the set of positions that the latest
//! message may have been. That is Glushkov's automaton, and its states are plain data for the world
//! to hold.

mod parse;

use crate::world::Symbol;

/// Position 0 stands before the first message.
pub type ProtocolPosition = u8;
pub const START: [ProtocolPosition; 1] = [0];

#[derive(Clone, Debug)]
pub struct Protocol {
    /// As declared, with single spaces.
    pub text: String,
    /// The message at each position from 1.
    messages: Vec<Symbol>,
    follow: Vec<Vec<ProtocolPosition>>,
    ends: Vec<ProtocolPosition>,
}

impl Protocol {
    pub fn messages(&self) -> &[Symbol] {
        &self.messages
    }

    fn next_positions(&self, state: &[ProtocolPosition]) -> Vec<ProtocolPosition> {
        let mut next: Vec<_> = state
            .iter()
            .filter_map(|&at| self.follow.get(usize::from(at)))
            .flatten()
            .copied()
            .collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    /// The state after `message`, unless it is not allowed now.
    pub fn advance(
        &self,
        state: &[ProtocolPosition],
        message: Symbol,
    ) -> Option<Vec<ProtocolPosition>> {
        let mut next = self.next_positions(state);
        next.retain(|&at| self.messages[usize::from(at) - 1] == message);
        (!next.is_empty()).then_some(next)
    }

    pub fn allowed(&self, state: &[ProtocolPosition]) -> Vec<Symbol> {
        let messages = self
            .next_positions(state)
            .into_iter()
            .map(|at| self.messages[usize::from(at) - 1]);
        messages
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn is_complete(&self, state: &[ProtocolPosition]) -> bool {
        state.iter().any(|at| self.ends.contains(at))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn patterns() -> impl Strategy<Value = String> {
        "[abc]".prop_recursive(4, 16, 2, |inner| {
            prop_oneof![
                (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a} {b}")),
                (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a} | {b}")),
                (inner, "[*+?]").prop_map(|(a, times)| format!("({a}){times}")),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_protocol_completes_on_what_a_regex_matches(
            pattern in patterns(),
            words in prop::collection::vec("[abc]{0,5}", 20),
        ) {
            let protocol = Protocol::parse(&pattern, &Symbol::new).unwrap();
            let regex = regex_lite::Regex::new(&format!("^(?:{})$", pattern.replace(' ', ""))).unwrap();
            for word in words {
                let mut messages = word.chars().map(|c| Symbol::new(&c.to_string()));
                let end = messages.try_fold(START.to_vec(), |state, message| protocol.advance(&state, message));
                let is_complete = end.is_some_and(|state| protocol.is_complete(&state));
                prop_assert_eq!(is_complete, regex.is_match(&word), "{}", word);
            }
        }
    }
}
