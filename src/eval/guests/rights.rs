//! What a guest may do to what is not its own.
//!
//! Its own code may not destroy or `put_inside` another's object, nor send it a message that is for
//! the owner only. The library, acting for it, may change or move another's object, but only where
//! one of the guest's own is at work: as far as a character could reach.

use super::GUEST_SHARE;
use crate::eval::Context;
use crate::program::refusal;
use crate::report::{Fault, FaultKind, Guest, Outcome};
use crate::world::{ObjectId, Symbol, World};

const LONGEST_NAME: usize = 80;
/// A declaration slows everyone's next messages, so it is dear. This allows a guest 500.
const STEPS_PER_DECLARATION: u64 = 2000;

/// An object whose method is in progress, and the place where it was when that began.
#[derive(Clone, Copy)]
pub(super) struct Worker {
    object: ObjectId,
    place: Option<ObjectId>,
}

/// The place that an object is, or is in.
fn place_of(world: &World, object: ObjectId) -> Option<ObjectId> {
    let place = Symbol::new("place");
    world.surroundings(object).find(|&it| world.is_a(it, place))
}

fn whose(owner: Option<Guest>) -> String {
    owner.map_or("the host's".into(), |guest| format!("{guest}'s"))
}

pub(super) fn is_fit_name(name: &str) -> bool {
    !name.trim().is_empty()
        && name.chars().count() <= LONGEST_NAME
        && !name.contains(char::is_control)
}

impl Context<'_> {
    /// Holds for the host's code too, while a guest's has called it.
    #[inline]
    pub fn forbid_guests(&self, act: &str, advice: &str) -> Outcome<()> {
        match self.guests().paying() {
            Some(_) => Err(refusal(act, advice)),
            None => Ok(()),
        }
    }

    /// The acting guest, if the object is not its own.
    #[inline]
    fn stranger_to(&self, object: ObjectId) -> Option<Guest> {
        let guest = self.guests().acting()?;
        let is_permitted = self.guests().standing.get().is_permitted;
        (!is_permitted && self.world().guest_of(object) != Some(guest)).then_some(guest)
    }

    /// "alyssa, which is the host's".
    pub fn with_owner(&self, object: ObjectId) -> String {
        let world = self.world();
        format!(
            "{}, which is {}",
            world.name(object),
            whose(world.guest_of(object))
        )
    }

    #[inline]
    pub fn require_own(&self, object: ObjectId, act: &str, advice: &str) -> Outcome<()> {
        match self.stranger_to(object) {
            Some(_) => Err(refusal(
                &format!("{act} {}", self.with_owner(object)),
                advice,
            )),
            None => Ok(()),
        }
    }

    pub fn check_may_send(&self, receiver: ObjectId, message: Symbol) -> Outcome<()> {
        if self.stranger_to(receiver).is_none() {
            return Ok(());
        }
        let program = self.program();
        let class = self.world().class_of(receiver)?;
        let Some(rule) = program.owner_only(&self.world(), class, message).cloned() else {
            return Ok(());
        };
        Err(rule.refusal(message, &self.with_owner(receiver)))
    }

    /// `class` is the one that the declaration adds to, if there is one.
    pub fn check_declaration(&self, class: Option<Symbol>, act: &str) -> Outcome<()> {
        let Some(guest) = self.guests().paying() else {
            return Ok(());
        };
        if !self.guests().standing.get().is_loading {
            return Err(refusal(
                &format!("{act} while the world runs"),
                "do it at the top level of your file",
            ));
        }
        self.budget().spend(STEPS_PER_DECLARATION)?;
        match class.filter(|class| class.guest() != Some(guest)) {
            Some(class) => Err(self.another_owners_class(class, &format!("{act} on"))),
            None => Ok(()),
        }
    }

    pub fn another_owners_class(&self, class: Symbol, act: &str) -> Fault {
        refusal(
            &format!("{act} `{class}`, which is not its own class"),
            &format!(
                "declare a subclass, as in `class(\"my_{class}\", \"{}\");`, and use `my_{class}` \
                 here and where you make one",
                class.shown()
            ),
        )
    }

    /// Who is to own a new object.
    pub(in crate::eval) fn guest_for_new(
        &self,
        class: Symbol,
        name: Option<&str>,
    ) -> Outcome<Option<Guest>> {
        let Some(guest) = self.guests().acting() else {
            return Ok(class.guest());
        };
        let world = self.world();
        // The host's players and narrators are made when they are first needed, in anyone's turn.
        let is_machinery = self.is_in_library() && world.class(class)?.is_inner;
        let is_for_another = self
            .activation
            .this
            .is_some_and(|it| world.guest_of(it) != Some(guest));
        if self.guests().standing.get().is_permitted || (is_machinery && is_for_another) {
            return Ok(None);
        }
        if name.is_some_and(|name| !is_fit_name(name) || name.contains("::")) {
            return Err(refusal(
                "give an object that name",
                &format!("use at most {LONGEST_NAME} characters on one line, without `::`"),
            ));
        }
        Ok(Some(guest))
    }

    pub(in crate::eval) fn check_room_for_object(&self, guest: Guest) -> Outcome<()> {
        if self.guests().acting().is_none() || self.world().count_of(guest) < GUEST_SHARE.objects {
            return Ok(());
        }
        let message = format!(
            "too many objects: a guest's share is {}",
            GUEST_SHARE.objects
        );
        Err(Fault::of(FaultKind::Limit, message).help("`destroy` those that are no longer needed"))
    }

    /// Runs a method for the acting guest. If its receiver is within reach, then so is all around
    /// it, wherever the method takes it.
    pub(super) fn at_work<T>(&self, receiver: ObjectId, work: impl FnOnce() -> T) -> T {
        let Some(guest) = self.guests().acting() else {
            return work();
        };
        let place = place_of(&self.world(), receiver);
        let is_own = self.world().guest_of(receiver) == Some(guest);
        if !is_own && !place.is_some_and(|place| self.is_within_reach(guest, place)) {
            return work();
        }
        let at_work = &self.guests().at_work;
        at_work.borrow_mut().push(Worker {
            object: receiver,
            place,
        });
        let outcome = work();
        at_work.borrow_mut().pop();
        outcome
    }

    fn places_of_work(&self) -> Vec<ObjectId> {
        let world = self.world();
        let first = self.guests().standing.get().first_worker;
        let at_work = self.guests().at_work.borrow();
        let then_and_now = |worker: &Worker| [worker.place, place_of(&world, worker.object)];
        at_work
            .iter()
            .skip(first)
            .flat_map(then_and_now)
            .flatten()
            .collect()
    }

    fn is_within_reach(&self, guest: Guest, place: ObjectId) -> bool {
        self.world().guest_of(place) == Some(guest) || self.places_of_work().contains(&place)
    }

    /// A door is in one place, and can be reached from both.
    fn stands_across_exit_from_work(&self, object: ObjectId) -> bool {
        let leads_from = |place: ObjectId| {
            let way = self.ask(object, "way_from", &mut [place.into()]);
            way.is_ok_and(|way| !way.is_nothing())
        };
        self.permitted(|| self.places_of_work().into_iter().any(leads_from))
    }

    /// Before the library changes an object, or has it speak. One that is nowhere, such as a
    /// counter, is at everyone's service.
    #[inline]
    pub fn check_reach(&self, object: ObjectId, act: &str) -> Outcome<()> {
        match self.stranger_to(object) {
            Some(guest) => self.check_strangers_reach(guest, object, act),
            None => Ok(()),
        }
    }

    #[cold]
    fn check_strangers_reach(&self, guest: Guest, object: ObjectId, act: &str) -> Outcome<()> {
        let place = place_of(&self.world(), object);
        if place.is_none_or(|place| self.is_within_reach(guest, place))
            || self.stands_across_exit_from_work(object)
        {
            return Ok(());
        }
        Err(refusal(
            &format!("{act} {}, from afar", self.with_owner(object)),
            "do it in a method of one of your own objects that is in the same place",
        ))
    }

    /// As `check_reach`, but what is nowhere is out of reach, and only the library may do it.
    fn check_handling(&self, object: ObjectId, act: &str, advice: &str) -> Outcome<()> {
        if !self.is_in_library() || place_of(&self.world(), object).is_none() {
            self.require_own(object, act, advice)?;
        }
        self.check_reach(object, act)
    }

    #[inline]
    pub fn check_may_destroy(&self, object: ObjectId) -> Outcome<()> {
        let Some(guest) = self.guests().acting() else {
            return Ok(());
        };
        self.check_handling(object, "destroy", "destroy only what your own code made")?;
        if self.guests().standing.get().is_question {
            return Err(refusal(
                "destroy anything while it answers a question",
                "do it in `clock_tick`, or in a timer",
            ));
        }
        let holder = self.world().location(object)?;
        self.check_nobody_is_stranded(guest, object, holder)
    }

    #[inline]
    pub fn check_may_put(&self, object: ObjectId, holder: Option<ObjectId>) -> Outcome<()> {
        match self.guests().acting() {
            Some(guest) => self.check_guest_may_put(guest, object, holder),
            None => Ok(()),
        }
    }

    fn check_guest_may_put(
        &self,
        guest: Guest,
        object: ObjectId,
        holder: Option<ObjectId>,
    ) -> Outcome<()> {
        let advice = "have one of your own objects that is in the same place send it `move_to`, or `take` it";
        self.check_handling(object, "move", advice)?;
        let world = self.world();
        let Some(place) = holder.and_then(|holder| place_of(&world, holder)) else {
            self.require_own(object, "take out of the world", "move it to a place")?;
            return self.check_nobody_is_stranded(guest, object, None);
        };
        if world.guest_of(place) == Some(guest) {
            return Ok(());
        }
        if holder != Some(place) && !self.is_within_reach(guest, place) {
            self.require_own(
                object,
                "hide",
                "move it to a place, or put it in something that is here",
            )?;
        }
        if !world.is_a(object, Symbol::new("physical_object")) {
            let act = format!("put {} in another's place", self.store().introduce(object));
            return Err(refusal(
                &act,
                "only a thing, a person or another physical object can be there",
            ));
        }
        if place_of(&world, object) == Some(place) {
            return Ok(());
        }
        let crowd = [
            world.all_inside(place),
            world.all_inside(object),
            vec![object],
        ]
        .concat();
        self.budget().spend(crowd.len() as u64 / 4)?;
        let own = crowd
            .iter()
            .filter(|&&it| world.guest_of(it) == Some(guest));
        if own.count() > GUEST_SHARE.objects_in_a_place {
            let most = GUEST_SHARE.objects_in_a_place;
            let act = format!(
                "have more than {most} objects in {}",
                self.with_owner(place)
            );
            return Err(refusal(&act, "keep a crowd in a place of your own"));
        }
        Ok(())
    }

    /// What is inside `object` is about to be inside `holder`.
    fn check_nobody_is_stranded(
        &self,
        guest: Guest,
        object: ObjectId,
        holder: Option<ObjectId>,
    ) -> Outcome<()> {
        let world = self.world();
        if holder.is_some_and(|holder| place_of(&world, holder).is_some()) {
            return Ok(());
        }
        let mut inside = world.all_inside(object).into_iter();
        match inside.find(|&it| world.guest_of(it) != Some(guest)) {
            Some(stranger) => Err(refusal(
                &format!(
                    "do away with {} while it holds {}",
                    world.name(object),
                    self.with_owner(stranger)
                ),
                "first move out all that is not your own",
            )),
            None => Ok(()),
        }
    }
}
