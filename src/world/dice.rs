//! The only randomness. Every throw is a choice among finitely many outcomes.
//!
//! A seed must mean the same in every release. So the generator is ChaCha8 by name,
//! and the step from its bits to an outcome is ours, not a library's.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::journal::Change;
use super::{World, WorldError};
use crate::report::Guest;

/// Confined code and each guest have dice of their own, so that their throws neither change nor
/// tell anything about anyone else's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stream {
    Open,
    Confined,
    Guest(Guest),
}

impl Stream {
    fn generator(self, seed: u64) -> ChaCha8Rng {
        let mut key = [0; 32];
        let (for_seed, for_name) = key.split_at_mut(8);
        for_seed.copy_from_slice(&seed.to_le_bytes());
        let number = match self {
            Self::Open => 0,
            Self::Confined => 1,
            Self::Guest(guest) => {
                for (at, byte) in guest.name().bytes().enumerate() {
                    for_name[at % for_name.len()] ^= byte;
                }
                2
            }
        };
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(number);
        generator
    }
}

/// One throw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// Outcome 1 with this probability, else outcome 0.
    Chance(f64),
    /// A number from the first to the second, each as likely as another. Outcome 0 is the first.
    Between(i64, i64),
}

impl Distribution {
    pub fn last(self) -> u64 {
        match self {
            Self::Chance(_) => 1,
            Self::Between(low, high) => high.abs_diff(low),
        }
    }

    pub fn probability(self, outcome: u64) -> f64 {
        match self {
            Self::Chance(p) if outcome == 1 => p,
            Self::Chance(p) => 1.0 - p,
            Self::Between(..) => 1.0 / (self.last() as f64 + 1.0),
        }
    }

    /// The number that an outcome shows.
    pub fn face(self, outcome: u64) -> i64 {
        if let Self::Between(low, _) = self {
            low
        } else {
            0
        }
        .wrapping_add_unsigned(outcome)
    }

    pub fn outcome(self, bits: u64) -> u64 {
        match self {
            Self::Chance(p) => u64::from(((bits >> 11) as f64) < p * (1u64 << 53) as f64),
            Self::Between(..) => ((u128::from(bits) * (u128::from(self.last()) + 1)) >> 64) as u64,
        }
    }

    /// A throw with only one possible outcome uses no dice.
    pub fn only_outcome(self) -> Option<u64> {
        match self {
            Self::Chance(p) if p >= 1.0 => Some(1),
            Self::Chance(p) if p <= 0.0 => Some(0),
            Self::Between(low, high) if low == high => Some(0),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DicePosition {
    pub seed: u64,
    /// How many throws the open and the confined stream have made.
    pub throws: [u64; 2],
}

pub(super) struct Dice {
    pub position: DicePosition,
    /// The faces that the next throws must show.
    pub forced: std::rc::Rc<Vec<i64>>,
    pub guests_throws: FxHashMap<Guest, u64>,
    /// Each generator, with the seed and count of throws at which it stands.
    generators: FxHashMap<Stream, (u64, u64, ChaCha8Rng)>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            position: DicePosition {
                seed,
                throws: [0; 2],
            },
            forced: Default::default(),
            guests_throws: FxHashMap::default(),
            generators: FxHashMap::default(),
        }
    }

    pub fn throws(&self, stream: Stream) -> u64 {
        match stream {
            Stream::Open => self.position.throws[0],
            Stream::Confined => self.position.throws[1],
            Stream::Guest(guest) => self.guests_throws.get(&guest).copied().unwrap_or(0),
        }
    }

    pub fn throws_mut(&mut self, stream: Stream) -> &mut u64 {
        match stream {
            Stream::Open => &mut self.position.throws[0],
            Stream::Confined => &mut self.position.throws[1],
            Stream::Guest(guest) => self.guests_throws.entry(guest).or_default(),
        }
    }

    /// For a save.
    pub fn throws_by_guests_name(&self) -> BTreeMap<String, u64> {
        let thrown = self.guests_throws.iter().filter(|(_, count)| **count > 0);
        thrown
            .map(|(guest, &count)| (guest.to_string(), count))
            .collect()
    }

    fn next_bits(&mut self, stream: Stream) -> u64 {
        let seed = self.position.seed;
        let throws = self.throws(stream);
        let fresh = || {
            let mut generator = stream.generator(seed);
            generator.set_word_pos(u128::from(throws) * 2);
            (seed, throws, generator)
        };
        let cached = self.generators.entry(stream).or_insert_with(fresh);
        if (cached.0, cached.1) != (seed, throws) {
            *cached = fresh();
        }
        let (_, count, generator) = cached;
        *count = count.wrapping_add(1);
        generator.next_u64()
    }
}

impl World {
    pub fn seed(&self) -> u64 {
        self.dice.position.seed
    }

    /// Of the open and the confined stream.
    pub fn throw_counts(&self) -> [u64; 2] {
        self.dice.position.throws
    }

    pub fn restart_dice_of(&mut self, guest: Guest) {
        self.write(Change::Throws(Stream::Guest(guest), 0));
    }

    pub fn reseed(&mut self, seed: u64) {
        self.set_dice(DicePosition {
            seed,
            throws: [0; 2],
        });
        for guest in Vec::from_iter(self.dice.guests_throws.keys().copied()) {
            self.restart_dice_of(guest);
        }
    }

    pub(super) fn set_dice(
        &mut self,
        DicePosition {
            seed,
            throws: [open, confined],
        }: DicePosition,
    ) {
        [
            Change::Seed(seed),
            Change::Throws(Stream::Open, open),
            Change::Throws(Stream::Confined, confined),
        ]
        .into_iter()
        .for_each(|change| self.write(change));
    }

    pub fn force_dice(&mut self, faces: Vec<i64>) {
        self.write(Change::ForcedDice(faces.into()));
    }

    pub fn throw(&mut self, distribution: Distribution, stream: Stream) -> Result<u64, WorldError> {
        if let Some((&face, rest)) = self.dice.forced.split_first() {
            let low = distribution.face(0);
            let high = distribution.face(distribution.last());
            self.force_dice(rest.into());
            return if (low..=high).contains(&face) {
                Ok(face.abs_diff(low))
            } else {
                Err(WorldError::NoSuchFace { face, low, high })
            };
        }
        let bits = self.dice.next_bits(stream);
        self.write(Change::Throws(
            stream,
            self.dice.throws(stream).wrapping_add(1),
        ));
        Ok(distribution.outcome(bits))
    }
}
