//! Enters methods and functions in a world that has guests. When a guest's code fails in someone
//! else's turn, it is rolled back alone and the turn goes on.

use super::Occasion;
use super::answers::{harmless, is_modest, is_of_kind};
use super::shares::ShareSpent;
use crate::eval::messages::dispatch_cache::{Query, Route};
use crate::eval::{Context, Operand};
use crate::program::{AnswerKind, Definition};
use crate::report::{Fault, FaultKind, Guest, Outcome, Owner};
use crate::world::{DestroyedObject, ObjectId, Symbol};

/// What the program says about a route, in a world with guests.
#[derive(Clone, Copy)]
pub(in crate::eval) struct GuestFacts {
    pub is_owner_only: bool,
    /// Whether the library has a method for the message in the receiver's lineage.
    pub is_librarys_message: bool,
    pub is_verb: bool,
    pub answer_kind: Option<AnswerKind>,
    /// The guest who wrote one of its contracts.
    pub contracts_guest: Option<Guest>,
}

/// Whether a fault comes of one of the guest's contracts, or of its object having been destroyed.
fn is_about(fault: &Fault, guest: Guest) -> bool {
    let is_its_contract = || {
        fault
            .places()
            .any(|it| it.source.owner == Owner::Guest(guest))
    };
    fault
        .evidence::<DestroyedObject>()
        .is_some_and(|it| it.0 == Some(guest))
        || (fault.kind() == FaultKind::Violation && is_its_contract())
}

impl Context<'_> {
    /// Why the running code enters a guest's.
    pub(in crate::eval) fn occasion(&self) -> Occasion {
        if self.is_in_library() {
            Occasion::Hook
        } else if self.budget().is_isolated() {
            Occasion::Request
        } else {
            Occasion::HostsRequest
        }
    }

    /// `deliver` checks the contracts around the method's body, which it is given to run.
    pub(in crate::eval) fn invoke_among_guests(
        &self,
        (receiver, route, facts): (ObjectId, &Route, GuestFacts),
        args: &mut [Operand],
        deliver: impl Fn(
            &mut [Operand],
            &dyn Fn(&mut [Operand]) -> Outcome<Operand>,
        ) -> Outcome<Operand>,
        body: impl Fn(&mut [Operand]) -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        let method = &*route.method;
        if facts.is_owner_only && !self.is_in_library() {
            self.check_may_send(receiver, method.message())?;
        }
        // The host's rules of play hold for whoever is played.
        let is_played =
            self.guests().paying().is_none() && self.world().seat_of(receiver).is_some();
        let is_hosts_play = is_played && method.owner() == Owner::Host;
        let receivers_guest = self.world().guest_of(receiver).filter(|_| !is_hosts_play);
        let occasion = match self.occasion() {
            Occasion::Hook if facts.is_verb && facts.answer_kind.is_none() => Occasion::Request,
            Occasion::Request if facts.is_librarys_message && self.guests().paying().is_some() => {
                Occasion::Hook
            }
            other => other,
        };
        let guest = receivers_guest.or(method.owner().guest());
        let enter = |args: &mut [Operand]| {
            let mut run = || self.at_work(receiver, || body(args));
            match method.owner() {
                Owner::Library => run(),
                author => self.run_for(author, guest, occasion, run),
            }
        };
        let is_expected = self.is_in_library() || facts.is_librarys_message;
        let kind = facts.answer_kind.filter(|_| is_expected);
        let is_guests_doing = method.owner() != Owner::Library || kind.is_some();
        // A player's command happens whole or not at all.
        let is_typed = facts.is_verb && !facts.is_librarys_message && !self.budget().is_isolated();
        let is_contained =
            kind.is_some() || (is_expected && occasion != Occasion::HostsRequest && !is_typed);
        // The library's method can stumble on what the guest's code or slots have done to the object.
        let may_stumble = self.is_in_library() && !is_played;
        let suspect = guest
            .filter(|_| is_guests_doing || may_stumble)
            .or(facts.contracts_guest);
        let Some(suspect) =
            suspect.filter(|&it| is_contained && Some(it) != self.guests().acting())
        else {
            return deliver(args, &enter);
        };
        let mut spare_args = kind.map(|_| args.to_vec());
        let answer = self.contain(occasion, || {
            let answer = match kind {
                Some(_) => self.as_question(|| deliver(args, &enter)),
                None => deliver(args, &enter),
            };
            let answer = answer.map_err(|fault| {
                let is_suspects = is_guests_doing || is_about(&fault, suspect);
                if is_suspects {
                    fault.blaming(suspect)
                } else {
                    fault
                }
            })?;
            if !is_guests_doing {
                return Ok(answer);
            }
            self.check_answer((receiver, method), answer, kind)
                .map_err(|fault| {
                    fault
                        .note(format!(
                            "it was sent to {}",
                            self.store().introduce(receiver)
                        ))
                        .blaming(suspect)
                })
        })?;
        Ok(match (answer, kind.zip(spare_args.as_mut())) {
            (Some(answer), _) => answer,
            (None, Some((kind, args))) => self.librarys_answer(receiver, route, args, kind)?,
            (None, None) => Operand::NOTHING,
        })
    }

    fn check_answer(
        &self,
        (receiver, method): (ObjectId, &Definition),
        answer: Operand,
        kind: Option<AnswerKind>,
    ) -> Outcome<Operand> {
        let name = &method.name;
        let problem = match kind {
            _ if !is_modest(&answer) => {
                format!("`{name}` must answer data that is short enough to tell")
            }
            Some(kind) if !is_of_kind(&self.world(), receiver, &answer, kind) => {
                let given = self.store().show_briefly(&answer);
                format!("`{name}` must answer {}, not {given}", kind.words())
            }
            _ => return Ok(answer),
        };
        Err(Fault::new(problem).at(method.location()))
    }

    /// What the receiver would have answered without its guest's method and contracts.
    fn librarys_answer(
        &self,
        receiver: ObjectId,
        failed: &Route,
        args: &mut [Operand],
        kind: AnswerKind,
    ) -> Outcome<Operand> {
        let query = Query {
            class: self.world().class_of(receiver)?,
            message: failed.method.message(),
            arity: args.len() as u32,
            after: None,
        };
        let is_other = failed.method.owner() != Owner::Library || !failed.contracts.is_empty();
        let librarys =
            is_other.then(|| self.search_among(query, |it| it.owner() == Owner::Library));
        let Some(mut route) = librarys.flatten() else {
            return Ok(harmless(kind));
        };
        route.contracts.clear();
        if let Some(facts) = &mut route.guest_facts {
            facts.contracts_guest = None;
        }
        self.invoke(receiver, &route, None, args)
    }

    /// Nothing if a guest's code failed.
    fn contain(
        &self,
        occasion: Occasion,
        work: impl FnOnce() -> Outcome<Operand>,
    ) -> Outcome<Option<Operand>> {
        match self.isolate(work)? {
            Ok(answer) => Ok(Some(answer)),
            Err(fault) if fault.guest().is_none() => Err(fault),
            Err(fault) => self.tell_of_contained(fault, occasion).map(|()| None),
        }
    }

    /// A hook runs unasked and often, so its fault is told once.
    fn tell_of_contained(&self, fault: Fault, occasion: Occasion) -> Outcome<()> {
        if fault.evidence::<ShareSpent>().is_some() {
            return Ok(());
        }
        let fault = fault.note("only that was rolled back");
        let was_asked_for = occasion == Occasion::HostsRequest;
        if self.count_guests_fault(&fault) || was_asked_for {
            self.events().tell_contained(fault)?;
        }
        Ok(())
    }

    /// What the library gets when a guest's object has just been destroyed, or has no method that
    /// the library counts on.
    #[cold]
    pub(in crate::eval) fn excuse_guests_object(
        &self,
        receiver: ObjectId,
        message: Symbol,
        fault: Fault,
    ) -> Outcome<Operand> {
        let guest = self.world().guest_of(receiver);
        let is_hook = self.is_in_library() && guest != self.guests().acting();
        let Some(guest) = guest.filter(|_| is_hook) else {
            return Err(fault);
        };
        if self.world().is_alive(receiver) {
            self.tell_of_contained(fault.blaming(guest), Occasion::Hook)?;
        }
        Ok(self
            .program()
            .answer_kind(message)
            .map_or(Operand::NOTHING, harmless))
    }

    /// Runs a function that is not the library's.
    #[inline(never)]
    pub(in crate::eval) fn call_among_guests(
        &self,
        function: &Definition,
        run: impl FnOnce() -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        let author = function.owner();
        let guest = self.guests().acting().or(author.guest());
        self.run_for(author, guest, self.occasion(), run)
    }

    /// Runs a closure that was made for `guest`, or with none, for the host.
    #[inline(never)]
    pub(in crate::eval) fn run_closure_among_guests(
        &self,
        author: Owner,
        guest: Option<Guest>,
        run: impl FnOnce() -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        match author {
            Owner::Library => run(),
            _ => self.run_for(author, guest, self.occasion(), run),
        }
    }

    /// Calls a function by the name that a guest wrote, which is how the library follows its rules.
    pub(in crate::eval) fn call_as_guest(
        &self,
        guest: Guest,
        call: impl FnOnce(&Context) -> Outcome<Operand>,
    ) -> Outcome<Operand> {
        let occasion = self.occasion();
        // The name may be a primitive's, which must not take its caller for the library.
        let outside = self.in_routine(&self.dispatch().outside);
        let run = || {
            self.run_for(Owner::Guest(guest), Some(guest), occasion, || {
                call(&outside)
            })
        };
        if occasion != Occasion::Hook || self.guests().acting() == Some(guest) {
            return run();
        }
        let modest = |answer: Operand| match is_modest(&answer) {
            true => Ok(answer),
            false => Err(
                Fault::new("a rule must answer data that is short enough to tell").blaming(guest),
            ),
        };
        Ok(self
            .contain(occasion, || run().and_then(modest))?
            .unwrap_or_default())
    }
}
