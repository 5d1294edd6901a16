//! Runs guests' code so that it costs the others next to nothing.
//!
//! `standing` knows whom the running code acts for, and changes that at each call. `rights` says
//! what a guest may do, `shares` how much, and `hooks` contains its failures in someone else's turn.
//! In a world with no guests none of this runs.

mod answers;
mod hoards;
mod hooks;
mod native_work;
mod prompt;
mod rights;
mod shares;
mod standing;

use std::cell::{Cell, RefCell};
use std::rc::Weak;

use rustc_hash::FxHashMap;

pub(in crate::eval) use hooks::GuestFacts;

pub use shares::{Account, GUEST_SHARE, Occasion, TurnOutcome};

use crate::eval::CapturedVariable;
use crate::report::Guest;

#[derive(Default)]
pub struct Guests {
    standing: Cell<standing::Standing>,
    /// The objects whose methods are in progress for a guest, outermost first.
    at_work: RefCell<Vec<rights::Worker>>,
    /// The variables that closures have captured since a guest's code was entered.
    captured: RefCell<Vec<Weak<CapturedVariable>>>,
    /// No part of the world, so no rollback gives a share back.
    accounts: RefCell<FxHashMap<Guest, Account>>,
}

impl Guests {
    /// The guest whose rights the running code has.
    #[inline]
    pub fn acting(&self) -> Option<Guest> {
        self.standing.get().guest
    }

    /// The innermost guest whose code is in progress, even if it has called the host's.
    #[inline]
    pub fn paying(&self) -> Option<Guest> {
        self.standing.get().payer
    }

    /// The guest who has set off what is being said.
    pub fn speaking(&self) -> Option<Guest> {
        self.standing.get().voice.map(|it| it.guest)
    }

    pub fn account(&self, guest: Guest) -> Account {
        let accounts = self.accounts.borrow();
        accounts.get(&guest).cloned().unwrap_or_default()
    }

    /// For a guest whose code has changed, or gone.
    pub fn close_account(&self, guest: Guest) {
        self.accounts.borrow_mut().remove(&guest);
    }

    /// A panic may have left the last command's standing behind.
    pub(in crate::eval) fn start_command(&self) {
        self.standing.take();
        self.at_work.borrow_mut().clear();
        self.captured.borrow_mut().clear();
    }
}
