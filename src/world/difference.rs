//! What a command changed, read from the delta that would undo it.

use super::journal::Change;
use super::object::Object;
use super::{Delta, ObjectId, Symbol, Text, Timer, Value, World};

pub enum Difference {
    Made(ObjectId),
    Destroyed(ObjectId),
    Renamed {
        object: ObjectId,
        before: Text,
    },
    Slot {
        object: ObjectId,
        slot: Symbol,
        before: Option<Value>,
        after: Value,
    },
    Moved {
        object: ObjectId,
        from: Option<ObjectId>,
        to: Option<ObjectId>,
    },
    Joined {
        clock: ObjectId,
        member: ObjectId,
    },
    Left {
        clock: ObjectId,
        member: ObjectId,
    },
    Time {
        clock: ObjectId,
        before: u64,
    },
    TimerStarted(Timer),
    TimerStopped(Timer),
}

impl World {
    /// `delta` must be the latest one.
    pub fn differences(&self, delta: &Delta) -> Vec<Difference> {
        let id = |index| {
            self.objects
                .at(index)
                .map_or(ObjectId::in_fresh_world(index), Object::id)
        };
        let describe = |change: &Change| match change {
            Change::Pop(index) | Change::Alive(index, _) | Change::Slot(index, ..)
                if self.is_inner(id(*index)) =>
            {
                None
            }
            Change::Pop(index) => Some(Difference::Made(id(*index))),
            Change::Alive(index, _) => Some(Difference::Destroyed(id(*index))),
            Change::Name(index, before) => Some(Difference::Renamed {
                object: id(*index),
                before: before.clone(),
            }),
            Change::Slot(index, position, before) => {
                let slot = self
                    .layouts
                    .slot_at(self.objects.at(*index)?.class, *position);
                let slot = slot.filter(|slot| !slot.is_library_own())?;
                Some(Difference::Slot {
                    object: id(*index),
                    slot,
                    before: before.clone(),
                    after: self.slot(id(*index), slot).ok()?.clone(),
                })
            }
            Change::Place(index, before) => {
                let from = before.map(|placement| id(placement.holder));
                let to = self.location(id(*index)).ok()?;
                (from != to).then(|| Difference::Moved {
                    object: id(*index),
                    from,
                    to,
                })
            }
            &Change::Joined { clock, member, .. } => {
                let clock = id(clock);
                let member = id(member);
                self.is_alive(member).then(|| {
                    if self.is_on_clock(clock, member) {
                        Difference::Joined { clock, member }
                    } else {
                        Difference::Left { clock, member }
                    }
                })
            }
            Change::Time(clock, before) => Some(Difference::Time {
                clock: id(*clock),
                before: *before,
            }),
            Change::Timer(timer, before) => match (before, self.clocks.timers.get(timer)) {
                (None, Some(now)) => Some(Difference::TimerStarted(now.clone())),
                (Some(before), None) => Some(Difference::TimerStopped(Timer::clone(before))),
                _ => None,
            },
            _ => None,
        };
        delta.0.iter().filter_map(describe).collect()
    }
}
