//! Clocks, who is on them, and timers. Any object can be a clock; timers follow the world's own.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::rc::Rc;

use super::journal::Change;
use super::{Input, ObjectId, Symbol, Value, World, WorldError};
use crate::report::Guest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimerId(pub(super) u64);

impl TimerId {
    /// What every timer that has stopped is called, in a save or a state.
    pub(super) const STOPPED: Self = Self(0);
}

#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(deny_unknown_fields)]
pub struct Timer {
    /// The time on the world's clock at which it fires.
    pub due: u64,
    pub period: Option<u64>,
    pub maker: Option<ObjectId>,
    pub target: ObjectId,
    pub message: Symbol,
    pub args: Vec<Value>,
    /// The guest who set it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guest: Option<Guest>,
    /// How many times running a guest's has failed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub failures: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

#[derive(Default)]
pub(super) struct Clocks {
    pub times: BTreeMap<u32, u64>,
    /// When each (member, clock) pair was joined.
    pub joined: BTreeMap<(u32, u32), NonZeroU64>,
    /// (clock, class, member), so that a tick can pass over a whole class that has nothing to do.
    pub by_class: BTreeSet<(u32, Symbol, u32)>,
    pub timers: BTreeMap<TimerId, Timer>,
    pub by_due: BTreeSet<(u64, TimerId)>,
    pub by_target: BTreeSet<(u32, TimerId)>,
    /// Emptied whenever `joined` changes.
    pub known_memberships: OnceCell<Rc<[(u32, u32)]>>,
}

impl Clocks {
    /// Each (member, clock) pair, in order of joining.
    pub fn memberships(&self) -> Rc<[(u32, u32)]> {
        let in_order = || {
            let mut pairs: Vec<_> = self.joined.iter().collect();
            pairs.sort_by_key(|&(_, joined)| joined);
            pairs.into_iter().map(|(&pair, _)| pair).collect()
        };
        self.known_memberships.get_or_init(in_order).clone()
    }
}

/// An object's place on a clock. It lapses if the object leaves, even to join again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    joined: NonZeroU64,
    pub member: ObjectId,
}

impl World {
    pub fn main_clock(&self) -> Option<ObjectId> {
        self.find("clock")
    }

    pub fn time(&self, clock: ObjectId) -> u64 {
        self.note(Input::Time(clock.index));
        self.clocks.times.get(&clock.index).copied().unwrap_or(0)
    }

    /// The time on the world's own clock.
    pub fn now(&self) -> u64 {
        self.main_clock().map_or(0, |clock| self.time(clock))
    }

    pub fn advance(&mut self, clock: ObjectId) -> u64 {
        let time = self.time(clock).saturating_add(1);
        self.write(Change::Time(clock.index, time));
        time
    }

    pub fn is_on_clock(&self, clock: ObjectId, member: ObjectId) -> bool {
        self.note(Input::Members);
        self.clocks
            .joined
            .contains_key(&(member.index, clock.index))
    }

    pub fn join_clock(&mut self, clock: ObjectId, member: ObjectId) -> Result<(), WorldError> {
        self.living(clock)?;
        self.living(member)?;
        if !self.is_on_clock(clock, member) {
            self.join_last(clock.index, member.index);
        }
        Ok(())
    }

    pub(super) fn join_last(&mut self, clock: u32, member: u32) {
        let joined = Some(self.stamp());
        self.write(Change::Joined {
            clock,
            member,
            joined,
        });
    }

    pub fn leave_clock(&mut self, clock: ObjectId, member: ObjectId) {
        if self.is_alive(member) && self.is_on_clock(clock, member) {
            self.write(Change::Joined {
                clock: clock.index,
                member: member.index,
                joined: None,
            });
        }
    }

    /// The classes that have an instance on this clock.
    pub fn classes_on_clock(&self, clock: ObjectId) -> Vec<Symbol> {
        self.note(Input::Members);
        let first = self
            .clocks
            .by_class
            .range((clock.index, Symbol::LEAST, 0)..)
            .next();
        let entries = std::iter::successors(first, |&&(_, class, _)| {
            self.clocks
                .by_class
                .range((clock.index, class, u32::MAX)..)
                .next()
        });
        entries
            .take_while(|entry| entry.0 == clock.index)
            .map(|entry| entry.1)
            .collect()
    }

    /// The turns of the members that belong to `classes`, newest first.
    pub fn turns(&self, clock: ObjectId, classes: &[Symbol]) -> Vec<Turn> {
        let members = classes.iter().flat_map(|&class| {
            self.clocks
                .by_class
                .range((clock.index, class, 0)..=(clock.index, class, u32::MAX))
        });
        let turn = |&(_, _, member): &(u32, Symbol, u32)| Turn {
            joined: self.clocks.joined[&(member, clock.index)],
            member: self.objects.id(member),
        };
        let mut turns: Vec<_> = members.map(turn).collect();
        turns.sort();
        turns.reverse();
        turns
    }

    /// Everything on a clock, oldest first.
    pub fn members(&self, clock: ObjectId) -> Vec<ObjectId> {
        self.turns(clock, &self.classes_on_clock(clock))
            .into_iter()
            .rev()
            .map(|turn| turn.member)
            .collect()
    }

    pub fn still_has_turn(&self, clock: ObjectId, turn: Turn) -> bool {
        self.clocks.joined.get(&(turn.member.index, clock.index)) == Some(&turn.joined)
    }

    pub fn start_timer(&mut self, timer: Timer) -> Result<TimerId, WorldError> {
        self.living(timer.target)?;
        let id = TimerId(self.stamp().get());
        self.write(Change::Timer(id, Some(Box::new(timer))));
        Ok(id)
    }

    pub fn is_running(&self, id: TimerId) -> bool {
        self.timer(id).is_some()
    }

    /// Answers whether the timer was still running.
    pub fn cancel_timer(&mut self, id: TimerId) -> bool {
        let running = self.is_running(id);
        if running {
            self.write(Change::Timer(id, None));
        }
        running
    }

    pub fn timers(&self) -> impl Iterator<Item = (TimerId, &Timer)> {
        self.note(Input::Timers);
        self.clocks.timers.iter().map(|(&id, timer)| (id, timer))
    }

    pub fn timer(&self, id: TimerId) -> Option<&Timer> {
        self.note(Input::Timers);
        self.clocks.timers.get(&id)
    }

    pub fn timers_of(&self, guest: Guest) -> impl Iterator<Item = (TimerId, &Timer)> {
        self.timers()
            .filter(move |(_, timer)| timer.guest == Some(guest))
    }

    pub fn set_timer_failures(&mut self, id: TimerId, failures: u8) {
        if let Some(timer) = self.timer(id).filter(|timer| timer.failures != failures) {
            let counted = Timer {
                failures,
                ..timer.clone()
            };
            self.write(Change::Timer(id, Some(Box::new(counted))));
        }
    }

    /// Takes the next timer that is due by `now`, and sets it again if it repeats.
    pub fn take_due_timer(&mut self, now: u64) -> Option<(TimerId, Timer)> {
        self.note(Input::Timers);
        let &(_, id) = self.clocks.by_due.first().filter(|&&(due, _)| due <= now)?;
        let timer = self.clocks.timers[&id].clone();
        let again = timer
            .period
            .and_then(|period| now.checked_add(period))
            .map(|due| {
                Box::new(Timer {
                    due,
                    ..timer.clone()
                })
            });
        self.write(Change::Timer(id, again));
        Some((id, timer))
    }

    pub(super) fn release_from_clocks(&mut self, id: ObjectId) {
        self.note(Input::Timers);
        let member = id.index;
        let memberships = self
            .clocks
            .joined
            .range((member, 0)..=(member, u32::MAX))
            .map(|(&pair, _)| pair);
        let own_members = self
            .members(id)
            .into_iter()
            .map(|member| (member.index, id.index));
        for (member, clock) in memberships.chain(own_members).collect::<Vec<_>>() {
            self.write(Change::Joined {
                clock,
                member,
                joined: None,
            });
        }
        while let Some(&(_, timer)) = self
            .clocks
            .by_target
            .range((member, TimerId(0))..=(member, TimerId(u64::MAX)))
            .next()
        {
            self.cancel_timer(timer);
        }
    }
}
