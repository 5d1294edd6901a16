//! What each guest may use, and what it has used.
//!
//! Steps and lines are counted afresh for each command and each tick. A guest's own turns and its
//! answers to each caller are counted apart, so that nobody can spend a guest's share for it.

use std::cell::RefMut;

use rustc_hash::FxHashMap;

use super::standing::Voice;
use crate::eval::{Context, Operand, OutputLevel};
use crate::host::bytes_held;
use crate::report::{
    Event, Fault, FaultKind, Guest, Location, Outcome, Owner, unshielded, without_controls,
};
use crate::world::Seat;

/// The bounds that are not among the `Limits`.
pub struct Share {
    pub objects: usize,
    /// In one place that is another's.
    pub objects_in_a_place: usize,
    pub timers: usize,
    pub lines: usize,
    pub stored_bytes: u64,
    /// What it may hold for a moment, beyond that.
    pub working_bytes: usize,
    /// What it may add to other owners' objects, in a tick or a command.
    pub bytes_elsewhere: u64,
    pub phrases: usize,
    pub files: usize,
    pub source_bytes: usize,
}

pub const GUEST_SHARE: Share = Share {
    objects: 1000,
    objects_in_a_place: 40,
    timers: 100,
    lines: 40,
    stored_bytes: 4 << 20,
    working_bytes: 16 << 20,
    bytes_elsewhere: 16 << 10,
    phrases: 100,
    files: 50,
    source_bytes: 512 << 10,
};

/// A longer line counts as several.
const LINE_BYTES: usize = 400;
/// A guest's faults at further places are neither kept nor told.
const MOST_FAULTS: usize = 10;

/// Why a guest's code is entered, which decides how many steps it gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Loading,
    /// One of its objects' turns, or one of its timers.
    Turn,
    /// The library asks it something during someone else's turn.
    Hook,
    /// A player types one of its verbs, or a character sends it a message.
    Request,
    /// The host sends it a message between ticks.
    HostsRequest,
}

impl Occasion {
    fn steps(self, share: u64) -> u64 {
        match self {
            Self::Hook => share / 5,
            Self::Turn | Self::Request => share,
            Self::Loading | Self::HostsRequest => share.saturating_mul(10),
        }
    }
}

/// What a guest's steps are counted under.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Loading,
    Turns,
    Answering(Option<Guest>),
    /// Being imagined by someone who makes a plan.
    Imagined(Option<Guest>),
}

/// What a guest has used in one command or tick.
#[derive(Clone, Default)]
pub(super) struct Spending {
    period: u64,
    steps: FxHashMap<Purpose, u64>,
    lines: FxHashMap<(Seat, bool), usize>,
    pub bytes_elsewhere: u64,
}

#[derive(Clone, Default)]
pub struct Account {
    pub(super) spending: Spending,
    /// At least what it stores, or nothing before the first count.
    pub(super) stored_at_most: Option<u64>,
    /// The most that its turns have taken in one tick.
    pub most_steps: u64,
    pub skipped_turns: u64,
    pub dropped_lines: u64,

    /// The first fault at each place, with how often one came there.
    pub faults: Vec<(Fault, u64)>,
}

/// The evidence in a fault that only says that a share has run out.
pub(super) struct ShareSpent;

pub enum TurnOutcome {
    Done,
    /// The guest's share is spent.
    Skipped,
    Failed(Fault),
}

pub(super) fn lines_in(text: &str) -> usize {
    text.split('\n')
        .map(|line| 1 + line.len() / LINE_BYTES)
        .sum()
}

impl Context<'_> {
    pub(super) fn account(&self, guest: Guest) -> RefMut<'_, Account> {
        let period = self.budget().period();
        RefMut::map(self.guests().accounts.borrow_mut(), |accounts| {
            let account = accounts.entry(guest).or_default();
            if account.spending.period != period {
                account.spending = Spending {
                    period,
                    ..Spending::default()
                };
            }
            account
        })
    }

    /// A search, or a look at what would happen, is no part of a guest's record.
    fn is_for_real(&self) -> bool {
        self.events().voice() != OutputLevel::Silent
    }

    /// While any of the share is left, the work gets its whole allowance. So whether it fails does
    /// not depend on what ran before it.
    pub(super) fn within_share<T>(
        &self,
        guest: Guest,
        occasion: Occasion,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let share = self.budget().limits.guest_steps;
        let allowance = occasion.steps(share);
        let purpose = match occasion {
            Occasion::Loading => Purpose::Loading,
            Occasion::Turn => Purpose::Turns,
            _ if self.imagination().is_active() => Purpose::Imagined(self.guests().paying()),
            _ => Purpose::Answering(self.guests().paying()),
        };
        if occasion == Occasion::HostsRequest {
            self.account(guest).spending = Spending::default();
        }
        let spent = self.account(guest).spending.steps.get(&purpose).copied();
        if spent.is_some_and(|spent| spent >= share.max(allowance)) {
            let message = format!("the guest `{guest}` has used up its share of steps");
            return Err(Fault::of(FaultKind::Limit, message).with_evidence(ShareSpent));
        }
        let held = bytes_held();
        let first_captured = self.guests().captured.borrow().len();
        let (outcome, steps) = self
            .budget()
            .shared(allowance, GUEST_SHARE.working_bytes, || {
                let answer = work()?;
                self.check_hoard(guest, bytes_held().saturating_sub(held))?;
                Ok(answer)
            });
        self.free_captured_since(first_captured, occasion);
        let is_for_real = self.is_for_real();
        let mut account = self.account(guest);
        let spent = *account
            .spending
            .steps
            .entry(purpose)
            .and_modify(|it| *it += steps)
            .or_insert(steps);
        if is_for_real && purpose == Purpose::Turns {
            account.most_steps = account.most_steps.max(spent);
        }
        outcome
    }

    /// Runs the turn of a guest's object or timer, and rolls it back if it fails.
    pub fn take_guests_turn(
        &self,
        guest: Guest,
        turn: impl FnOnce() -> Outcome<Operand>,
    ) -> Outcome<TurnOutcome> {
        let run = || self.run_for(Owner::Guest(guest), Some(guest), Occasion::Turn, turn);
        Ok(match self.isolate(run)? {
            Ok(_) => TurnOutcome::Done,
            Err(fault) if fault.evidence::<ShareSpent>().is_none() => TurnOutcome::Failed(fault),
            Err(_) => {
                self.count_skipped_turn(guest);
                TurnOutcome::Skipped
            }
        })
    }

    fn count_skipped_turn(&self, guest: Guest) {
        if !self.is_for_real() {
            return;
        }
        let mut account = self.account(guest);
        account.skipped_turns += 1;
        if account.skipped_turns == 1 {
            self.events().note_for(Some(guest), format!(
                "the guest `{guest}` has used up its steps for this tick, so its oldest objects \
                 miss their turns"
            ));
        }
    }

    /// Counts a fault against its guest. Answers whether it is news.
    pub fn count_guests_fault(&self, fault: &Fault) -> bool {
        let Some(guest) = fault.guest().filter(|_| self.is_for_real()) else {
            return false;
        };
        let place = |fault: &Fault| Vec::from_iter(fault.places().map(Location::span));
        let mut account = self.account(guest);

        let has_room = account.faults.len() < MOST_FAULTS;
        match account
            .faults
            .iter_mut()
            .find(|(old, _)| place(old) == place(fault))
        {
            Some((_, times)) => *times += 1,
            None if has_room => {
                account.faults.push((fault.clone(), 1));
                return true;
            }
            None => {}
        }
        false
    }

    /// A note about a guest's turns, which counts among its lines.
    pub fn note_about(&self, guest: Guest, text: String) {
        if self.take_lines(
            Voice {
                guest,
                is_in_own_turn: true,
            },
            Seat::Main,
            1,
        ) {
            self.events().note_for(Some(guest), text);
        }
    }

    /// Whether a guest may give one seat that many more lines.
    fn take_lines(
        &self,
        Voice {
            guest,
            is_in_own_turn,
        }: Voice,
        seat: Seat,
        count: usize,
    ) -> bool {
        if !self.is_for_real() {
            return false;
        }
        let mut account = self.account(guest);
        let lines = account
            .spending
            .lines
            .entry((seat, is_in_own_turn))
            .or_default();
        *lines += count;
        if *lines <= GUEST_SHARE.lines {
            return true;
        }
        if account.dropped_lines == 0 {
            self.events().note_for(
                Some(guest),
                format!(
                    "the guest `{guest}` may give {} lines in a tick or a command, so the rest are \
                 left out",
                    GUEST_SHARE.lines
                ),
            );
        }
        account.dropped_lines += count as u64;
        false
    }

    /// A line of narration as a seat is to get it, or nothing if it is beyond a guest's share.
    /// A guest's text may have got into anyone's line, and a terminal would obey its control
    /// characters.
    #[inline]
    pub fn narration_for(&self, seat: Seat, text: String) -> Option<String> {
        if !self.store().has_guests() {
            return Some(text);
        }
        let is_allowed = |voice| self.take_lines(voice, seat, lines_in(&text));

        let voice = self.guests().standing.get().voice;
        voice
            .is_none_or(is_allowed)
            .then(|| without_controls(&text))
    }

    /// As `print` does.
    pub fn print(&self, text: String) -> Outcome<()> {
        let text = match self.guests().paying() {
            Some(_) => self.narration_for(Seat::Main, text),
            None => Some(text),
        };
        let Some(text) = text.map(unshielded) else {
            return Ok(());
        };
        let guest = self.guests().paying();
        self.events().tell_from(guest, Event::Print { text })
    }

    /// As the sink's `note`, within a guest's share.
    pub fn note(&self, text: String) {
        if let Some(text) = self.narration_for(Seat::Main, text) {
            self.events().note_for(self.guests().paying(), text);
        }
    }
}
