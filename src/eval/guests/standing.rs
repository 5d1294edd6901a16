//! Whom the running code acts for.
//!
//! The library acts for its caller. Any other method acts for its receiver's guest, so that a guest
//! gains no rights by subclassing; and if the receiver is the host's, for its writer. A function
//! acts for the guest that calls it, and a closure for whoever made it.

use super::Occasion;
use crate::eval::Context;
use crate::report::{Guest, Outcome, Owner};

#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// Who wrote the nearest code that is not the library's. Names mean what they mean to them.
    pub author: Owner,
    /// Whose rights apply, and who owns what is made.
    pub guest: Option<Guest>,
    /// Whose share is being spent.
    pub payer: Option<Guest>,
    /// Whose lines are being spent: a guest that asks another's object to act pays for what is said.
    pub voice: Option<Voice>,
    /// Whether the library is asking a question, which should only be answered.
    pub is_question: bool,
    /// Whether the guest's files are being loaded, which is when it may declare.
    pub is_loading: bool,
    /// Whether the library has checked for itself that the guest may do what follows.
    pub is_permitted: bool,
    /// Where this guest's entries start among the objects at work.
    pub first_worker: usize,
}

/// A guest's lines in its own turns are counted apart, so that nobody can use them up.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    pub guest: Guest,
    pub is_in_own_turn: bool,
}

impl Context<'_> {
    /// Whose names the running code uses.
    #[inline]
    pub fn author(&self) -> Owner {
        match self.unit().source().owner {
            guest @ Owner::Guest(_) => guest,
            _ => self.guests().standing.get().author,
        }
    }

    pub(super) fn is_in_library(&self) -> bool {
        self.unit().source().owner == Owner::Library
    }

    fn with_standing<T>(&self, standing: Standing, work: impl FnOnce() -> T) -> T {
        let outer = self.guests().standing.replace(standing);
        let outcome = work();
        self.guests().standing.set(outer);
        outcome
    }

    /// Runs code that `author` wrote with the rights of `guest`, or with none, of the host.
    pub fn run_for<T>(
        &self,
        author: Owner,
        guest: Option<Guest>,
        occasion: Occasion,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let outer = self.guests().standing.get();
        let mut inner = Standing {
            author,
            guest,
            payer: guest.or(outer.payer),
            is_permitted: false,
            ..outer
        };
        if guest != outer.guest {
            inner.first_worker = self.guests().at_work.borrow().len();
            inner.is_loading = occasion == Occasion::Loading;
        }
        if let Some(guest) = guest.filter(|&it| outer.payer != Some(it)) {
            let own = Voice {
                guest,
                is_in_own_turn: occasion == Occasion::Turn,
            };
            inner.voice = outer
                .voice
                .filter(|_| occasion == Occasion::Request)
                .or(Some(own));
        }
        let run = || self.with_standing(inner, work);
        match guest {
            Some(guest) if outer.payer != Some(guest) => self
                .within_share(guest, occasion, run)
                .map_err(|fault| fault.blaming(guest)),
            _ => run(),
        }
    }

    pub(super) fn as_question<T>(&self, work: impl FnOnce() -> T) -> T {
        let standing = Standing {
            is_question: true,
            ..self.guests().standing.get()
        };
        self.with_standing(standing, work)
    }

    /// For the library, when it has checked that a guest may change another's object in some way.
    pub fn permitted<T>(&self, work: impl FnOnce() -> T) -> T {
        let standing = Standing {
            is_permitted: true,
            ..self.guests().standing.get()
        };
        self.with_standing(standing, work)
    }
}
