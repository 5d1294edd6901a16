//! The guests whose files are in the program, and what has been declared about their rights.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Program, ProgramStep, Unit};
use crate::report::{Fault, Guest, Location, Origin, Owner};
use crate::world::{Symbol, Text, World, same_name};

#[derive(Clone)]
pub struct GuestRecord {
    pub guest: Guest,
    /// Its script, folder or zip, as an absolute path.
    pub root: PathBuf,
    /// The scripts that loaded, in order.
    pub files: Vec<PathBuf>,
    pub left_out: Option<LeftOut>,
}

/// Why a guest did not load.
#[derive(Clone)]
pub struct LeftOut {
    pub fault: Fault,
    /// Of the texts that failed, so that an edit to them is noticed.
    pub digest: u64,
}

/// Messages that a guest may send only to its own instances of a class.
pub struct OwnerOnly {
    pub class: Symbol,
    pub messages: Vec<Symbol>,
    /// What to write instead.
    pub advice: Option<Text>,
    pub location: Location,
}

/// The error for what a guest may not do. `advice` says what to write instead.
pub fn refusal(act: &str, advice: &str) -> Fault {
    let fault = Fault::new(format!("a guest may not {act}"));
    if advice.is_empty() {
        fault
    } else {
        fault.help(advice)
    }
}

impl OwnerOnly {
    pub fn refusal(&self, message: Symbol, receiver: &str) -> Fault {
        let advice = self
            .advice
            .as_deref()
            .unwrap_or("send it to an object of your own");
        refusal(&format!("send `{message}` to {receiver}"), advice)
    }
}

/// What the library needs a guest's object to answer to one of its questions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerKind {
    Name,
    Names,
    Text,
    TextOrNothing,
    /// Of a `why_not_` message.
    Reason,
    Truth,
    Number,
    Objects,
    /// Objects that are really inside the receiver.
    Contents,
    PersonOrNothing,
    PlaceOrNothing,
}

impl AnswerKind {
    /// As `scripts/guests/rights.rhai` and errors call each.
    const WORDS: [(Self, &str); 11] = [
        (Self::Name, "a name"),
        (Self::Names, "a list of names"),
        (Self::Text, "text"),
        (Self::TextOrNothing, "text or ()"),
        (Self::Reason, "a reason as text, or ()"),
        (Self::Truth, "true or false"),
        (Self::Number, "a number"),
        (Self::Objects, "a list of physical objects"),
        (Self::Contents, "a list of what it holds"),
        (Self::PersonOrNothing, "a person or ()"),
        (Self::PlaceOrNothing, "a place or ()"),
    ];

    pub fn called(words: &str) -> Option<Self> {
        Self::WORDS.iter().find(|it| it.1 == words).map(|it| it.0)
    }

    pub fn words(self) -> &'static str {
        Self::WORDS
            .iter()
            .find(|it| it.0 == self)
            .map_or("", |it| it.1)
    }
}

impl Program {
    #[inline]
    pub fn has_guests(&self) -> bool {
        !self.guests.is_empty()
    }

    /// Those that loaded and those that were left out, in order of name.
    pub fn guests_by_name(&self) -> Vec<&GuestRecord> {
        let mut records: Vec<_> = self.guests.values().collect();
        records.sort_by_cached_key(|record| record.guest.name().to_lowercase());
        records
    }

    /// Those that loaded, in the order that they did.
    pub fn present_guests(&self) -> impl Iterator<Item = &GuestRecord> {
        self.steps.iter().filter_map(|step| match step {
            ProgramStep::Invite(guest) => self.guests.get(guest),
            _ => None,
        })
    }

    pub fn guest_called(&self, name: &str) -> Option<&GuestRecord> {
        self.guests
            .values()
            .find(|record| same_name(&record.guest.name(), name))
    }

    /// The guest that a file belongs to, whether or not it is loaded.
    pub fn guest_with_file(&self, path: &Path) -> Option<&GuestRecord> {
        match self.files.get(&Origin::File(path.into())) {
            Some(file) => self.guests.get(&file.unit.source().owner.guest()?),
            None => self
                .guests
                .values()
                .find(|it| it.left_out.is_none() && path.starts_with(&it.root)),
        }
    }

    pub fn units_of(&self, guest: Guest) -> impl Iterator<Item = &Rc<Unit>> {
        self.units()
            .filter(move |unit| unit.source().owner == Owner::Guest(guest))
    }

    pub fn owner_only(
        &self,
        world: &World,
        class: Symbol,
        message: Symbol,
    ) -> Option<&Rc<OwnerOnly>> {
        self.owner_only
            .iter()
            .find(|it| it.messages.contains(&message) && world.inherits(class, it.class))
    }

    pub fn answer_kind(&self, message: Symbol) -> Option<AnswerKind> {
        let is_objection = || message.text().starts_with("why_not_");
        let declared = self.answer_kinds.get(&message).copied();
        declared.or_else(|| is_objection().then_some(AnswerKind::Reason))
    }

    /// Drops a guest's files and all that they defined. Answers the classes that it had declared.
    pub fn forget_guest(&mut self, guest: Guest) -> Vec<Symbol> {
        let mut classes = Vec::new();
        for unit in Vec::from_iter(self.units_of(guest).cloned()) {
            classes.extend(self.forget(&unit));
            self.files.remove(unit.origin());
        }
        self.steps
            .retain(|step| !matches!(step, ProgramStep::Invite(it) if *it == guest));
        self.guests.remove(&guest);
        classes
    }
}
