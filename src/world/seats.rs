//! Who is being played, and the question that each has been asked.
//!
//! The main seat is the prompt's own, whether or not anyone is played from it. Each further player
//! has another.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::journal::Change;
use super::{ObjectId, Symbol, Value, World};

/// A part that one object has for the main seat.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The character that each typed line commands, while the shell is in play.
    Player,
    /// Whose surroundings limit the narration. With nobody in this role, all of it is heard.
    Listener,
}

/// Where lines come from, and where narration goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    #[default]
    Main,
    Of(ObjectId),
}

/// The world waits for a line, which is to follow `args` in this message.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub prompt: String,
    pub asker: Option<ObjectId>,
    pub target: ObjectId,
    pub message: Symbol,
    pub args: Vec<Value>,
}

pub(super) type Questions = BTreeMap<Seat, Rc<Question>>;

impl World {
    pub fn role(&self, role: Role) -> Option<ObjectId> {
        self.roles
            .get(&role)
            .copied()
            .filter(|&object| self.is_alive(object))
    }

    pub fn set_role(&mut self, role: Role, object: Option<ObjectId>) {
        self.write(Change::Role(role, object));
        if let (Role::Player, Some(player)) = (role, object) {
            self.unseat(player);
        }
    }

    /// The seat whose command is running. Between commands it is the main one.
    pub fn acting_seat(&self) -> Seat {
        self.acting_seat
    }

    pub fn set_acting_seat(&mut self, seat: Seat) {
        self.acting_seat = seat;
    }

    /// The person whose command is running, or else the only one who is played.
    pub fn current_player(&self) -> Option<ObjectId> {
        match self.acting_seat {
            Seat::Of(player) => Some(player).filter(|&it| self.is_alive(it)),
            Seat::Main => self.role(Role::Player).or_else(|| {
                self.seated_players()
                    .next()
                    .filter(|_| self.seated.len() == 1)
            }),
        }
    }

    /// Those who are played from a seat of their own, oldest first.
    pub fn seated_players(&self) -> impl Iterator<Item = ObjectId> {
        self.seated
            .iter()
            .copied()
            .filter(|&player| self.is_alive(player))
    }

    pub fn seat_of(&self, person: ObjectId) -> Option<Seat> {
        if self.seated.contains(&person) {
            Some(Seat::Of(person))
        } else {
            (self.role(Role::Player) == Some(person)).then_some(Seat::Main)
        }
    }

    pub fn seat(&mut self, person: ObjectId) {
        if self.seat_of(person).is_none() {
            self.write(Change::Seated(person, true));
        }
    }

    pub fn unseat(&mut self, person: ObjectId) {
        if self.seated.contains(&person) {
            self.set_question_at(Seat::Of(person), None);
            self.write(Change::Seated(person, false));
        }
    }

    /// The acting seat's.
    pub fn question(&self) -> Option<&Rc<Question>> {
        self.question_at(self.acting_seat)
    }

    /// A question lapses with the object that was to hear the answer.
    pub fn question_at(&self, seat: Seat) -> Option<&Rc<Question>> {
        self.questions
            .get(&seat)
            .filter(|question| self.is_alive(question.target))
    }

    pub fn all_questions(&self) -> impl Iterator<Item = &Rc<Question>> {
        self.questions.values()
    }

    pub fn set_question(&mut self, question: Option<Question>) {
        self.set_question_at(self.acting_seat, question);
    }

    pub(super) fn set_question_at(&mut self, seat: Seat, question: Option<Question>) {
        self.write(Change::Question(seat, question.map(Rc::new)));
    }
}
